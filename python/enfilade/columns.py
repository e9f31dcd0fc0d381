"""Results with one entry for each row of a batch."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade._common import values
from enfilade.distribution import Distribution

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False, repr=False)
class Distributions:
    """A distribution for each row: `pmf[row, n]` is the chance of exactly n. Indexing gives one row's."""

    pmf: Floats

    @cached_property
    def mean(self) -> Floats:
        return np.asarray((self.pmf * np.arange(self.pmf.shape[1])).sum(axis=1))

    def at_least(self, n: int) -> Floats:
        return np.asarray(self.pmf[:, max(values.whole(n, "n", -(2**31), 2**31), 0) :].sum(axis=1))

    def to_dict(self) -> dict[str, Any]:
        return {"pmf": self.pmf.tolist(), "mean": self.mean.tolist()}

    def __getitem__(self, row: int) -> Distribution:
        return Distribution(np.trim_zeros(self.pmf[row], "b").tolist())

    def __len__(self) -> int:
        return len(self.pmf)

    def __repr__(self) -> str:
        return f"<Distributions: {len(self):,} rows>"


def histogram(rolled: NDArray[Any]) -> Distribution:
    """The share of the rolls that gave each number. There must be at least one."""
    counts = np.zeros(int(rolled.max()) + 1, np.int64)
    # In parts, since counting widens each entry to eight bytes.
    for part in np.array_split(rolled, 1 + len(rolled) // 2**20):
        counts += np.bincount(part.astype(np.intp), minlength=len(counts))
    return Distribution((counts / len(rolled)).tolist())


def summary(rolled: NDArray[Any]) -> dict[str, Any]:
    """The histogram as plain data, with the standard error of its mean."""
    if not len(rolled):
        return {"pmf": [], "mean": None, "standard_error": None}
    shares = histogram(rolled)
    return shares.to_dict() | {"standard_error": shares.std / len(rolled) ** 0.5}
