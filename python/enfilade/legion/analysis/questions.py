"""A batch of attacks, each an attacker's table joined with a defender's, in which repeats are solved once."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from enfilade._common import rule_sets, values
from enfilade.legion.batch import Rows, columns
from enfilade.legion.pools.named import plain_scenario
from enfilade.legion.pools.situation import Situation
from enfilade.legion.scenario import Attack

Numbers: TypeAlias = NDArray[np.intp]

# A question's number is its attacker's times this, plus its defender's.
_DEFENDERS = 2**16


class _Halves:
    """Numbers the distinct attackers, or defenders, each held as an attack with its other side left empty."""

    def __init__(self) -> None:
        self._by_text: dict[str, int] = {}
        self._by_value: dict[Attack, int] = {}

    def number(self, scenario: dict[str, Any]) -> int:
        try:
            text = repr(scenario)  # spares the checking of a scenario that has been seen
        except ValueError:  # a number too long to print, which the checks refuse by name
            text = repr(Attack(scenario))
        if text not in self._by_text:
            self._by_text[text] = self._by_value.setdefault(Attack(scenario), len(self._by_value))
        return self._by_text[text]

    def columns(self, numbers: Numbers) -> dict[str, NDArray[Any]]:
        return {path: column[numbers] for path, column in columns(self._by_value).items()}


class Questions:
    def __init__(self, scenario: dict[str, Any]) -> None:
        self._scenario: dict[str, Any] = scenario | {"defender": {}}
        self._attackers, self._defenders = _Halves(), _Halves()

    def defender(self, table: dict[str, Any]) -> int:
        """A number that is the same for defenders who cannot be told apart."""
        return self._defenders.number({"defender": table})

    def ask(self, attacker: dict[str, Any], situation: Situation, defenders: Numbers) -> Numbers:
        """The numbers of one attacker's questions against these defenders."""
        half = plain_scenario(self._scenario, situation) | {"attacker": attacker}
        return self._attackers.number(half) * _DEFENDERS + defenders

    def columns(self, questions: Numbers) -> dict[str, NDArray[Any]]:
        """These questions as `odds_many` and `roll_many` take them."""
        attackers, defenders = np.divmod(questions, _DEFENDERS)
        return self._attackers.columns(attackers) | self._defenders.columns(defenders)

    def solve(self, questions: Numbers, threads: int | None, timeout: float | None) -> tuple[Any, Numbers]:
        """The odds of the distinct questions, and the row of those odds for each one given."""
        distinct, rows = np.unique(questions, return_inverse=True)
        rules, switches = rule_sets.read_legion(self._scenario["rules"]), self._scenario.get("switches")
        batch = Rows(self.columns(distinct), rules, switches, "best", None)
        return batch.odds(values.threads(threads), values.timeout(timeout)), rows
