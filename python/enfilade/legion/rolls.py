"""One attack, rolled many times."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from enfilade._common import arrays
from enfilade._common.lanes import path_number
from enfilade._core import legion_attack as _core
from enfilade.columns import histogram, summary
from enfilade.legion.results import COUNTS, damage_chances

if TYPE_CHECKING:
    from enfilade.legion.scenario import Attack

Counts = NDArray[np.uint8]


class AttackRolls:
    """Arrays with an entry for each attack.

    Only `wounds` takes memory at first. Any other result is rolled from the same dice when it is asked for.
    """

    def __init__(
        self,
        attack: Attack,
        n: int,
        seed: int,
        start: int,
        goal: tuple[bool, int],
        threads: int,
        lanes: str | None,
        out: object,
        timeout: float | None,
    ) -> None:
        self.attack, self.seed, self.start = attack, seed, start
        self._goal, self._threads, self._lanes, self._timeout = goal, threads, lanes, timeout
        self.wounds: NDArray[Any] = arrays.output(out, n)
        self._rolled: dict[str, NDArray[Any]] = {}
        self._fill({"wounds": self.wounds})

    @property
    def minis_lost(self) -> Counts | None:
        """None unless the defender's minis are given."""
        return self._columns("minis_lost").get("minis_lost")

    @property
    def suppression(self) -> Counts:
        return self._columns("suppression")["suppression"]

    @property
    def wounds_back(self) -> Counts:
        return self._columns("wounds_back")["wounds_back"]

    @property
    def guardian_wounds(self) -> Counts:
        return self._columns("guardian_wounds")["guardian_wounds"]

    @property
    def dodges_left(self) -> Counts:
        return self._columns("dodges_left")["dodges_left"]

    @property
    def vehicle_damage(self) -> Counts | None:
        """0 none, 1 damaged, 2 disabled, 3 weapon destroyed, 4 destroyed. None without a resilience."""
        return self._columns("vehicle_damage").get("vehicle_damage")

    @property
    def play(self) -> str:
        return "quick" if self._goal[0] else "best"

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.attack.unmodelled

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every result that the attack has, as pandas and Polars take them."""
        return self._columns(*_core.RESULTS)

    @property
    def provenance(self) -> dict[str, object]:
        return self.attack._provenance(*self._goal, seed=self.seed, start=self.start)

    def to_dict(self) -> dict[str, Any]:
        """Histograms and shares, in the shape of the exact odds."""
        rolled = self.columns()
        kill_chance = damage = None
        if len(self) and "minis_lost" in rolled:
            kill_chance = histogram(rolled["minis_lost"]).at_least(self.attack.values["defender.minis"])
        if len(self) and "vehicle_damage" in rolled:
            damage = damage_chances(histogram(rolled["vehicle_damage"]).pmf)
        return {
            "rolls": len(self),
            **{name: summary(rolled[name]) if name in rolled else None for name in COUNTS},
            "kill_chance": kill_chance,
            "vehicle_damage": damage,
            **self.attack._report(self.provenance),
        }

    def __len__(self) -> int:
        return len(self.wounds)

    def __repr__(self) -> str:
        return f"<AttackRolls: {len(self):,} attacks from seed {self.seed} at {self.play} play>"

    def _columns(self, *names: str) -> dict[str, NDArray[Any]]:
        known = [name for name in names if self.attack._has(name)]
        if missing := [name for name in known if name not in self._rolled]:
            self._fill({name: arrays.new(len(self)) for name in missing})
        return {name: self._rolled[name] for name in known}

    def _fill(self, outputs: dict[str, NDArray[Any]]) -> None:
        _, numbers, switches = self.attack._identity()
        quick, at_least = self._goal
        batch = _core.Batch(len(self), numbers, switches, {}, quick, np.array(at_least))
        numbered = {_core.RESULTS.index(name): array for name, array in outputs.items()}
        batch.roll(numbered, self.seed, self.start, self._threads, path_number(self._lanes), self._timeout)
        self._rolled |= outputs
