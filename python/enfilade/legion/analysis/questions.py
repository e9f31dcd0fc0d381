"""A batch of attacks, each an attacker's table joined with a defender's, in which repeats are solved once."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from enfilade.batches import odds_many
from enfilade.legion.batch import columns
from enfilade.legion.pools.named import plain_scenario
from enfilade.legion.pools.situation import Situation
from enfilade.legion.scenario import Attack

Numbers: TypeAlias = NDArray[np.intp]

# A question's number is its attacker's times this, plus its defender's.
_DEFENDERS = 2**16


class Questions:
    def __init__(self, scenario: dict[str, Any]) -> None:
        self._scenario: dict[str, Any] = scenario | {"defender": {}}
        self._attackers: dict[Attack, int] = {}
        self._defenders: dict[Attack, int] = {}

    def defender(self, table: dict[str, Any]) -> int:
        """A number that is the same for defenders who cannot be told apart."""
        return self._defenders.setdefault(Attack({"defender": table}), len(self._defenders))

    def ask(self, attacker: dict[str, Any], situation: Situation, defenders: Numbers) -> Numbers:
        """The numbers of one attacker's questions against these defenders."""
        half = Attack(plain_scenario(self._scenario, situation) | {"attacker": attacker})
        return self._attackers.setdefault(half, len(self._attackers)) * _DEFENDERS + defenders

    def columns(self, questions: Numbers) -> dict[str, NDArray[Any]]:
        """These questions as `odds_many` and `roll_many` take them."""
        attackers, defenders = np.divmod(questions, _DEFENDERS)
        joined = {path: column[attackers] for path, column in columns(self._attackers).items()}
        return joined | {path: column[defenders] for path, column in columns(self._defenders).items()}

    def solve(self, questions: Numbers, threads: int | None, timeout: float | None) -> tuple[Any, Numbers]:
        """The odds of the distinct questions, and the row of those odds for each one given."""
        distinct, rows = np.unique(questions, return_inverse=True)
        edition: Any = {key: self._scenario.get(key) for key in ("rules", "switches")}
        return odds_many(self.columns(distinct), threads=threads, timeout=timeout, **edition), rows
