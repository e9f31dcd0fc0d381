"""The best attack of each of some units on each of some others, solved in one batch.

Python works once for each unit, and not for each pair: a question is an attacker's table joined with a
defender's, and the joining is done on arrays.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from enfilade.cards import CardSet, FieldedUnit
from enfilade.errors import Error
from enfilade.legion.analysis.questions import Numbers, Questions
from enfilade.legion.pools import sides
from enfilade.legion.pools.bearing import Account, account
from enfilade.legion.pools.forming import Pool
from enfilade.legion.pools.named import TIE, attacker_of, take_unit
from enfilade.legion.pools.options import scenario_of
from enfilade.legion.pools.situation import Situation, Target, read_situation, target_of


class _Option(NamedTuple):
    """A pool that one attacker could use against some of the defenders."""

    attacker: int
    defenders: Numbers
    pool: Pool
    questions: Numbers


class _Front:
    """The defenders as they stand against one kind of attack."""

    def __init__(self, units: list[FieldedUnit], tables: list[dict[str, Any]], numbers: list[int]) -> None:
        self.numbers = np.array(numbers, dtype=np.intp)
        self._targets = [target_of(table, unit) for table, unit in zip(tables, units, strict=True)]
        self._groups: dict[tuple[bool, ...], dict[Target, Numbers]] = {}

    def groups(self, sees: tuple[bool, ...]) -> dict[Target, Numbers]:
        """The defenders that look alike to an attacker who sees only these fields of a Target."""
        if sees not in self._groups:
            groups: dict[Target, list[int]] = {}
            seen = {target: target.through(sees) for target in set(self._targets)}
            for place, target in enumerate(self._targets):
                groups.setdefault(seen[target], []).append(place)
            self._groups[sees] = {target: np.array(places) for target, places in groups.items()}
        return self._groups[sees]


class Grid:
    """After `solve`, each matrix has a row for each attacker and a column for each defender."""

    def __init__(
        self,
        attackers: list[FieldedUnit],
        defenders: list[FieldedUnit],
        cards: CardSet,
        options: Mapping[str, Any],
    ) -> None:
        if options.get("weapons") is not None:
            raise Error("can be chosen only for a single attack", "weapons")
        self.attackers, self.defenders, self.cards = attackers, defenders, cards
        self._scenario = scenario = scenario_of(options)
        self._situation = situation = read_situation(scenario)
        guardian = take_unit(scenario.get("guardian", {}), "guardian", cards)
        if guardian:
            scenario["guardian"] = sides.guardian_table(guardian, situation, scenario["guardian"])
        self._questions = Questions(scenario)
        self._fronts: dict[tuple[bool, ...], _Front] = {}
        self._options: list[_Option] = []
        self.bands: list[int] = []
        ours = [self._add(place, unit) for place, unit in enumerate(attackers)]
        theirs = [account(unit, "defender", situation) for unit in defenders]
        self.doubts = [[one.unmodelled for one in side] for side in (ours, theirs)]
        guardians = [account(guardian, "guardian", situation)] if guardian else []
        self.said = Account.of_all(ours + theirs + guardians)

        self.healths = np.array([sum(mini.health for mini in unit.minis) for unit in defenders])
        self._usual = situation._replace(band=sides.USUAL_BANDS[0]) if situation.band is None else situation
        nearest = " or the nearest in reach" * (
            situation.band is None and set(self.bands) != {self._usual.band}
        )
        self.setting = _in_words(options, self._usual.where + nearest)

    def _add(self, place: int, unit: FieldedUnit) -> Account:
        given = dict(self._scenario["attacker"])
        shooter = attacker_of(unit, self._situation, given)
        situation = shooter.situation
        front = self._front(situation, unit.card.is_vehicle)
        self.bands.append(situation.band or 0)
        self._questions.ask(
            given, situation, front.numbers[:0]
        )  # checks the options even if nothing is in range
        for target, places in front.groups(shooter.sees()).items():
            for pool in shooter.pools(target):
                table = shooter.table(pool, target) | given
                questions = self._questions.ask(table, situation, front.numbers[places])
                self._options.append(_Option(place, places, pool, questions))
        return account(unit, "attacker", situation, shooter.usable(Target(), shooter.aim))

    def _front(self, situation: Situation, by_vehicle: bool) -> _Front:
        given = self._scenario["defender"]
        kind = (
            situation.melee,
            situation.melee and by_vehicle,
            "backup" in given and (situation.band or 0) > 2,
        )
        if kind not in self._fronts:
            tables = [
                sides.defender_table(unit, situation, given, attacker_is_vehicle=by_vehicle)
                for unit in self.defenders
            ]
            self._fronts[kind] = _Front(self.defenders, tables, list(map(self._questions.defender, tables)))
        return self._fronts[kind]

    def solve(self, threads: int | None, timeout: float | None) -> None:
        shape = (len(self.attackers), len(self.defenders))
        odds, rows = self._questions.solve(self._asked(), threads, timeout)
        self.solves = len(odds)
        self.provenance = odds.provenance
        self._pmfs = odds.wounds.pmf
        self.mean_wounds = np.full(shape, -1.0)
        self._chosen = np.full(shape, -1)  # which option
        self._rows = np.zeros(shape, np.intp)
        start = 0
        for number, option in enumerate(self._options):
            found = rows[start : (start := start + len(option.defenders))]
            means = odds.mean_wounds[found]
            better = means > self.mean_wounds[option.attacker, option.defenders] + TIE
            cells = option.attacker, option.defenders[better]
            self.mean_wounds[cells], self._chosen[cells], self._rows[cells] = (
                means[better],
                number,
                found[better],
            )
        self.can_attack = self._chosen >= 0
        self.mean_wounds[~self.can_attack] = 0
        self.kill_chance = np.zeros(shape)
        self.kill_chance[self.can_attack] = odds.kill_chance[self._rows[self.can_attack]]

    def _asked(self) -> Numbers:
        return np.concatenate([np.zeros(0, np.intp), *(option.questions for option in self._options)])

    def candidates(self) -> dict[str, NDArray[Any]]:
        """Every distinct attack that is weighed, as columns for `odds_many` or `roll_many`."""
        return self._questions.columns(np.unique(self._asked()))

    def pmf(self) -> NDArray[np.float64]:
        """The chance of each number of wounds, along a third axis."""
        pmf = np.zeros((*self._rows.shape, self._pmfs.shape[1]))
        pmf[~self.can_attack, 0] = 1
        pmf[self.can_attack] = self._pmfs[self._rows[self.can_attack]]
        return pmf

    def weapons(self) -> list[str]:
        """Each cell's weapons, row after row."""
        names = [
            "; ".join(f"{n} x {weapon.name}" for weapon, n in option.pool.volley) for option in self._options
        ]
        return [names[number] if number >= 0 else "" for number in self._chosen.ravel().tolist()]

    def remark(self, attacker: int) -> str:
        """An attacker's range in brackets, if it is not the usual one."""
        band = self.bands[attacker]
        return "" if band == self._usual.band else f" (range {band})" if band else " (melee)"


def _in_words(options: Mapping[str, Any], where: str) -> str:
    """A question's options as a caption: "at range 3, cover heavy, aim 1, legion-2026"."""
    said = [
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in options.items()
        if value not in (None, False, "none") and key not in ("range", "melee", "overrun", "rules")
    ]
    return ", ".join([where, *said, options["rules"]])
