"""What a run keeps of its games: whole-number sums, which come out the same in any order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from enfilade.runs import estimates
from enfilade.runs.estimates import Estimate

Columns: TypeAlias = Mapping[str, NDArray[Any]]


@dataclass
class Tally:
    """The sums of one cell's measures, and of their differences from the first cell's in the same games."""

    games: int = 0
    hashes: int = 0
    rates: set[str] = field(default_factory=set)  # the measures that are true or false
    totals: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    squared_gaps: Counter[str] = field(default_factory=Counter)

    def count(self, measures: Columns, first: Columns, hashes: NDArray[np.uint64] | None) -> None:
        """Add some games. `first` holds the same games' measures in the first cell."""
        numbers = np.array(list(measures.values()), np.int64)
        self.games += numbers.shape[1]
        if hashes is not None:
            self.hashes += int(hashes.sum())
        self.rates.update(name for name, column in measures.items() if column.dtype.kind == "b")
        self.totals.update(dict(zip(measures, numbers.sum(axis=1).tolist(), strict=True)))
        self.squares.update(_sums_of_squares(measures, numbers))
        if first is not measures:
            shared = [name for name in measures if name in first]
            gaps = np.array([np.subtract(measures[name], first[name], dtype=np.int64) for name in shared])
            self.squared_gaps.update(_sums_of_squares(shared, gaps))

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.hashes += other.hashes
        self.rates |= other.rates
        self.totals.update(other.totals)
        self.squares.update(other.squares)
        self.squared_gaps.update(other.squared_gaps)

    @property
    def signature(self) -> str:
        return f"{self.hashes % 2**64:016x}"

    def measures(self) -> dict[str, Estimate]:
        return {
            name: estimates.rate(self.games, total)
            if name in self.rates
            else estimates.count(self.games, total, self.squares[name])
            for name, total in self.totals.items()
        }

    def differences(self, first: Tally) -> dict[str, Estimate]:
        """Each measure less the first cell's, paired game by game."""
        found = {}
        for name, squares in self.squared_gaps.items():
            interval = estimates.rate_difference if name in self.rates else estimates.mean
            found[name] = interval(self.games, self.totals[name] - first.totals[name], squares)
        return found


def _sums_of_squares(names: Iterable[str], rows: NDArray[np.int64]) -> dict[str, int]:
    return dict(zip(names, np.einsum("ij,ij->i", rows, rows).tolist(), strict=True))
