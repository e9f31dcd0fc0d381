"""Many different attacks at once: columns in, arrays out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade._common import arrays
from enfilade._common.lanes import path_number
from enfilade._common.provenance import provenance
from enfilade._core import legion_attack as _core
from enfilade.columns import Distributions, Floats
from enfilade.errors import Error, quoted
from enfilade.legion import keywords
from enfilade.legion.keywords import FIELDS
from enfilade.legion.results import COUNTS
from enfilade.legion.rolls import Counts
from enfilade.legion.scenario import Attack


@dataclass(frozen=True, eq=False, repr=False)
class BatchOdds:
    """The exact odds of each row: whole distributions for wounds, and means for the other counts.

    `damage_chance` is that of a vehicle being newly damaged and surviving. It, `kill_chance` and
    `mean_minis_lost` are 0 in a row that gives no resilience or no minis.
    """

    wounds: Distributions
    mean_wounds: Floats
    mean_minis_lost: Floats
    mean_suppression: Floats
    mean_wounds_back: Floats
    mean_guardian_wounds: Floats
    mean_dodges_left: Floats
    damage_chance: Floats
    kill_chance: Floats
    provenance: dict[str, object]

    def columns(self) -> dict[str, Floats]:
        """The means and chances, as pandas and Polars take them."""
        return {field.name: getattr(self, field.name) for field in fields(self)[1:-1]}

    def to_dict(self) -> dict[str, Any]:
        listed = {name: column.tolist() for name, column in self.columns().items()}
        return {"wounds": self.wounds.to_dict(), **listed, "provenance": self.provenance}

    def __len__(self) -> int:
        return len(self.wounds)

    def __repr__(self) -> str:
        return f"<BatchOdds: {len(self):,} attacks>"


@dataclass(frozen=True, eq=False, repr=False)
class BatchRolls:
    """One roll of each row. `vehicle_damage` is numbered as in `AttackRolls`."""

    wounds: NDArray[Any]
    minis_lost: Counts
    suppression: Counts
    wounds_back: Counts
    guardian_wounds: Counts
    dodges_left: Counts
    vehicle_damage: Counts
    seed: int
    start: int
    provenance: dict[str, object]

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every result, as pandas and Polars take them."""
        return {name: getattr(self, name) for name in _core.RESULTS}

    def to_dict(self) -> dict[str, Any]:
        return {name: column.tolist() for name, column in self.columns().items()} | {
            "provenance": self.provenance
        }

    def __len__(self) -> int:
        return len(self.wounds)

    def __repr__(self) -> str:
        return f"<BatchRolls: {len(self):,} attacks from seed {self.seed}>"


def columns(attacks: Iterable[Attack]) -> dict[str, Counts]:
    """Attacks as columns for `odds_many` and `roll_many`. That call sets the rules and switches."""
    rows = []
    for attack in attacks if np.iterable(attacks) else [attacks]:
        if not isinstance(attack, Attack):
            raise Error(f"must be Legion attacks, not {quoted(attack)}", "attacks")
        rows.append(attack._question.values())
    table = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), len(FIELDS))
    return {
        path: table[:, field.index].copy()
        for path, field in FIELDS.items()
        if path == "defender.courage" or table[:, field.index].any()
    }


class Rows:
    """Checked columns, ready to be solved or rolled."""

    def __init__(
        self, given: Mapping[str, object], rules: str, switches: object, play: str, at_least: object
    ) -> None:
        read = {"defender.courage": np.array(1)}
        for path, column in given.items():
            if path not in FIELDS:
                raise keywords.unknown_key(path)
            single = isinstance(column, str | bool) or (column is None and FIELDS[path].kind == "stat")
            read[path] = arrays.column(
                FIELDS[path].read(column) if single else column, path, FIELDS[path].words
            )
        if "defender.shields" in read:
            read.pop("defender.keywords.shielded", None)
        wanted = arrays.column(0 if at_least is None else at_least, "at_least")
        self.count = arrays.row_count(read | {"at_least": wanted})

        quick, _ = keywords.read_goal(play, None)
        chosen = keywords.read_switches(rules, switches)
        numbered = {FIELDS[path].index: column for path, column in read.items()}
        self._batch = _core.Batch(
            self.count, bytes(len(FIELDS)), bytes(chosen.values()), numbered, quick, wanted
        )
        self._provenance = provenance(rules, chosen, play="quick" if quick else "best")

    def odds(self, threads: int, timeout: float | None) -> BatchOdds:
        def table(width: int) -> Floats:
            return arrays.new(self.count * width, np.float64, field="columns").reshape(self.count, width)

        pmf, figures = table(self._batch.most_wounds(threads, timeout) + 1), table(len(COUNTS) + 2)
        self._batch.solve(pmf, figures, threads, timeout)
        names = [field.name for field in fields(BatchOdds)[1:-1]]
        return BatchOdds(
            Distributions(pmf), **dict(zip(names, figures.T, strict=True)), provenance=self._provenance
        )

    def roll(
        self, seed: int, start: int, threads: int, lanes: str | None, out: object, timeout: float | None
    ) -> BatchRolls:
        # One block for the rest, since fresh memory costs more than the dice do.
        rest = arrays.new(self.count * (len(_core.RESULTS) - 1), field="columns")
        results = [arrays.output(out, self.count), *rest.reshape(len(_core.RESULTS) - 1, self.count)]
        self._batch.roll(dict(enumerate(results)), seed, start, threads, path_number(lanes), timeout)
        made = self._provenance | {"seed": seed, "start": start}
        return BatchRolls(
            **dict(zip(_core.RESULTS, results, strict=True)), seed=seed, start=start, provenance=made
        )
