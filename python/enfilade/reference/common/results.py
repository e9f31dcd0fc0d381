"""The reference's answers, under the names that the core's have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from enfilade.distribution import Distribution
from enfilade.reference.common.tree import R


class Result(SimpleNamespace):
    """Named results: distributions and chances as fractions, rolls as arrays, one throw as plain numbers."""

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in vars(self).items()}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Distribution):
        return value.to_dict()
    if isinstance(value, Fraction):
        return float(value)
    return value.tolist() if hasattr(value, "tolist") else value


def pmf(outcomes: Mapping[R, Fraction], measure: Callable[[R], int], top: int = 0) -> list[Fraction]:
    """The chance of each value of one measure of the outcomes, from 0 to at least `top`."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for outcome, share in outcomes.items():
        chances[measure(outcome)] += share
    return [chances[n] for n in range(max(top, *chances) + 1)]


def distribution(outcomes: Mapping[R, Fraction], measure: Callable[[R], int], top: int = 0) -> Distribution:
    return Distribution(pmf(outcomes, measure, top))


def chance(outcomes: Mapping[R, Fraction], happens: Callable[[R], object]) -> Fraction:
    return sum((share for outcome, share in outcomes.items() if happens(outcome)), Fraction(0))


def array(numbers: Iterable[Any], dtype: str) -> Any:
    import numpy as np

    return np.array(list(numbers), dtype)
