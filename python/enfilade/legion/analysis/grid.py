"""The best attack of each of some units on each of some others, solved in one batch."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade._common import rule_sets, values
from enfilade._core import legion_pools as _core
from enfilade.cards import CardSet, FieldedUnit
from enfilade.errors import Error
from enfilade.legion.batch import Rows
from enfilade.legion.keywords import FIELDS
from enfilade.legion.pools.keys import plain_keys
from enfilade.legion.pools.options import scenario_of
from enfilade.legion.pools.units import faults, take_unit
from enfilade.legion.scenario import SIDES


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
        scenario = scenario_of(options)
        tables = {side: scenario.get(side, {}) for side in SIDES}
        guardian = take_unit(tables["guardian"], "guardian", cards)
        ours, theirs = ([unit._in_core for unit in side] for side in (attackers, defenders))
        rules, fewest = rule_sets.read_legion(scenario["rules"]), min(len(unit.minis()) for unit in ours)
        self._keys, left_out = plain_keys(scenario, tables, rules, fewest)
        self._matchups = _core.Matchups(ours, theirs, guardian._in_core if guardian else None, self._keys)
        self.bands = self._matchups.bands

        *self.doubts, unmodelled, notes = self._matchups.accounts()
        self.unmodelled = [*unmodelled, *left_out]
        units = [*attackers, *defenders, *filter(None, [guardian])]
        self.notes = [
            *dict.fromkeys(fault for unit in units if unit.upgrades for fault in faults(unit)),
            *notes,
        ]
        self.healths = np.array([sum(health for _, health, _ in unit.minis()) for unit in theirs])
        self._usual_band, where = _core.where(self._keys)
        nearest = " or the nearest in reach" * (set(self.bands) != {self._usual_band})
        self.setting = _in_words(options, where + nearest)

    def __getstate__(self) -> dict[str, Any]:
        """A solved grid goes to another process without the core's part, which only solving needs."""
        return {name: value for name, value in vars(self).items() if name != "_matchups"}

    def candidates(self) -> dict[str, NDArray[Any]]:
        """Every distinct attack that is weighed, as columns for `odds_many` or `roll_many`."""
        table = np.frombuffer(self._matchups.attacks(), np.uint8).reshape(-1, len(FIELDS))
        used = np.bitwise_or.reduce(table)
        return {
            path: table[:, field.index].copy()
            for path, field in FIELDS.items()
            if path == "defender.courage" or used[field.index]
        }

    def solve(self, threads: int | None, timeout: float | None) -> None:
        shape = (len(self.attackers), len(self.defenders))
        batch = Rows(self.candidates(), self._keys["rules"], self._keys.get("switches"), "best", None)
        odds = batch.odds(values.threads(threads), values.timeout(timeout))
        self.solves = len(odds)
        self.provenance = odds.provenance
        self._pmfs = odds.wounds.pmf
        cells = np.frombuffer(self._matchups.best(odds.mean_wounds.tolist()), np.intc).reshape(*shape, 2)
        self._rows, self._salvos = cells[..., 0], cells[..., 1]
        self._salvo_names = [*self._matchups.salvos, ""]
        self.can_attack = self._rows >= 0
        # A pair with no attack has row -1, and so takes the 0 at the end.
        self.mean_wounds = np.append(odds.mean_wounds, 0)[self._rows]
        self.kill_chance = np.append(odds.kill_chance, 0)[self._rows]

    def pmf(self) -> NDArray[np.float64]:
        """The chance of each number of wounds, along a third axis."""
        pmf = np.zeros((*self._rows.shape, self._pmfs.shape[1]))
        pmf[~self.can_attack, 0] = 1
        pmf[self.can_attack] = self._pmfs[self._rows[self.can_attack]]
        return pmf

    def weapons(self) -> list[str]:
        """Each cell's weapons, row after row."""
        return [self._salvo_names[number] for number in self._salvos.ravel().tolist()]

    def remark(self, attacker: int) -> str:
        """An attacker's range in brackets, if it is not the usual one."""
        band = self.bands[attacker]
        return "" if band == self._usual_band else f" (range {band})" if band else " (melee)"


def _in_words(options: Mapping[str, Any], where: str) -> str:
    """A question's options as a caption: "at range 3, cover heavy, aim 1, legion-2026"."""
    said = [
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in options.items()
        if value not in (None, False, "none") and key not in ("range", "melee", "overrun", "rules")
    ]
    return ", ".join([where, *said, options["rules"]])
