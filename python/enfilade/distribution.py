"""The chance of each whole number from 0 up: wounds, hits, damage."""

from __future__ import annotations

from operator import length_hint

from enfilade._common import limits, values
from enfilade.errors import Error, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    import numpy as np
    from numpy.typing import NDArray

_LONGEST = 10**9  # a range can be longer than any memory
_ROUNDING = 1e-12
_ANY = 2**63
_UNORDERED = (dict, set)


class Distribution:
    """An immutable distribution over 0, 1, 2 and so on. `pmf[n]` is the chance of exactly n.

    The chances are floats, or Fractions, which stay exact through every method but `std`.
    """

    __slots__ = ("_chances", "_mean")

    def __init__(self, pmf: Iterable[Any]) -> None:
        try:
            listed = pmf.tolist() if hasattr(pmf, "tolist") else pmf
            self._chances: tuple[float, ...] = tuple(listed) if length_hint(listed) <= _LONGEST else ()
            sound = abs(sum(self._chances) - 1) < 1e-6 and min(self._chances) > -_ROUNDING
        except (TypeError, ValueError, ArithmeticError):
            sound = False
        if not sound or isinstance(pmf, _UNORDERED):
            raise Error("must be a list of chances, none negative, that total 1", "pmf")
        self._mean: float | None = None

    @property
    def pmf(self) -> list[float]:
        """The chance of each number from 0, as a new list."""
        return list(self._chances)

    @property
    def mean(self) -> float:
        if self._mean is None:
            # Not sum(), which rounds differently from the core, and from one Python to the next.
            total = self._chances[0] * 0
            for n, chance in enumerate(self._chances):
                total += n * chance
            self._mean = total
        return self._mean

    @property
    def variance(self) -> float:
        mean = self.mean
        return sum((n - mean) ** 2 * chance for n, chance in enumerate(self._chances))

    @property
    def std(self) -> float:
        return float(max(self.variance, 0) ** 0.5)

    def at_least(self, n: int) -> float:
        """The chance of n or more."""
        return self._total(self._chances[max(values.whole(n, "n", -_ANY, _ANY), 0) :])

    def at_most(self, n: int) -> float:
        """The chance of n or fewer."""
        return self._total(self._chances[: max(values.whole(n, "n", -_ANY, _ANY) + 1, 0)])

    def quantile(self, q: float) -> int:
        """The smallest possible number whose `at_most` reaches q. The median is `quantile(0.5)`."""
        if isinstance(q, bool) or not hasattr(q, "as_integer_ratio") or q != q or not 0 <= q <= 1:
            raise Error(f"must be a number between 0 and 1, not {quoted(q)}", "q")
        possible = [n for n, chance in enumerate(self._chances) if chance > 0]
        if q < 1:
            reached: float = 0
            for n in possible:
                reached += self._chances[n]
                if reached >= (q - _ROUNDING if isinstance(reached, float) else q):
                    return n
        return possible[-1]

    def sample(self, n: int, *, seed: int | None = None) -> NDArray[np.int64]:
        """n independent draws. The same seed gives the same draws on every machine."""
        from enfilade._core import dice

        weights = [max(float(chance), 0.0) for chance in self._chances]
        return dice.sample(weights, values.whole(n, "n", 0, limits.SAMPLES), values.seed(seed))

    def then(self, follow: Callable[[int], Distribution | int]) -> Distribution:
        """The result of a second roll that depends on this one: `follow(n)` is its distribution after n.

        `follow` may also give a plain number, as a cap or a table does.
        """
        if not callable(follow):
            raise Error(f"must be a function of the first result, not {quoted(follow)}", "follow")
        zero = self._chances[0] * 0
        total = [zero]
        for n, chance in enumerate(self._chances):
            if chance:
                after = follow(n)
                if isinstance(after, Distribution):
                    weights: dict[int, float] = dict(enumerate(after._chances))
                else:
                    weights = {values.whole(after, "follow", 0, 10**6): 1}
                total += [zero] * (max(weights) + 1 - len(total))
                for result, weight in weights.items():
                    total[result] += chance * weight
        return Distribution(total)

    def to_dict(self) -> dict[str, Any]:
        return {"pmf": [float(chance) for chance in self._chances], "mean": float(self.mean)}

    def __add__(self, other: Distribution) -> Distribution:
        """The sum of two independent draws."""
        if not isinstance(other, Distribution):
            return NotImplemented
        total = [self._chances[0] * 0] * (len(self._chances) + len(other._chances) - 1)
        for a, first in enumerate(self._chances):
            if first:
                for b, second in enumerate(other._chances, a):
                    total[b] += first * second
        return Distribution(total)

    def __radd__(self, other: int) -> Distribution:
        """Lets the built-in `sum` start from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._trimmed() == other._trimmed() if isinstance(other, Distribution) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._trimmed())

    def __reduce__(self) -> tuple[type[Distribution], tuple[list[float]]]:
        return Distribution, (self.pmf,)

    def __repr__(self) -> str:
        chances = self._trimmed()
        shown = ", ".join(f"{float(chance):.4g}" for chance in chances[:12])
        return f"Distribution(mean={float(self.mean):.6g}, pmf=[{shown}{', ...' * (len(chances) > 12)}])"

    def _total(self, chances: tuple[float, ...]) -> float:
        total = sum(chances, self._chances[0] * 0)
        return 1.0 if total > 1 else total

    def _trimmed(self) -> tuple[float, ...]:
        last = max(n for n, chance in enumerate(self._chances) if chance)
        return self._chances[: last + 1]


def from_core(found: tuple[tuple[float, ...], float]) -> Distribution:
    """From chances and their mean. Checking them would cost a fifth as much as a small solve."""
    made = object.__new__(Distribution)
    made._chances, made._mean = found
    return made
