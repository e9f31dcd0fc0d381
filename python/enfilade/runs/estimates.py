"""Means with 95% confidence intervals, from exact integer sums."""

from __future__ import annotations

import math
from typing import NamedTuple

Z = 1.959963984540054  # the normal distribution's 97.5% point
_FEW_DEGREES = (12.7062047, 4.3026527, 3.1824463, 2.7764451)


class Estimate(NamedTuple):
    """A mean or a rate, and its 95% confidence interval. One game gives a mean no interval."""

    mean: float
    low: float | None
    high: float | None

    def to_dict(self) -> dict[str, float | None]:
        return self._asdict()


def exact(value: float) -> Estimate:
    return Estimate(value, value, value)


def mean(n: int, total: int, squares: int) -> Estimate:
    """Student's interval for the mean of n numbers."""
    middle = total / n
    if n == 1:
        return Estimate(middle, None, None)
    reach = _student(n - 1) * math.sqrt((n * squares - total**2) / (n * n * (n - 1)))
    return Estimate(middle, middle - reach, middle + reach)


def count(n: int, total: int, squares: int) -> Estimate:
    """The same for numbers that are never negative, so that the interval stops at 0."""
    found = mean(n, total, squares)
    return found if found.low is None else found._replace(low=max(found.low, 0.0))


def rate(n: int, hits: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    middle = (hits + Z**2 / 2) / (n + Z**2)
    reach = Z * math.sqrt(hits * (n - hits) / n + Z**2 / 4) / (n + Z**2)
    return Estimate(hits / n, middle - reach if hits else 0.0, middle + reach if hits < n else 1.0)


def rate_difference(n: int, net: int, unlike: int) -> Estimate:
    """Bonett and Price's interval for two rates from the same n trials.

    The two differed in `unlike` trials, and `net` is the gains less the losses among those.
    """
    middle = net / (n + 2)
    reach = Z * math.sqrt(((unlike + 2) / (n + 2) - middle**2) / (n + 2))
    return Estimate(net / n, max(middle - reach, -1.0), min(middle + reach, 1.0))


def _student(degrees: int) -> float:
    """The t distribution's 97.5% point, by Fisher's expansion where that is within 0.02%."""
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / degrees**power for power, term in enumerate(terms, 1))
