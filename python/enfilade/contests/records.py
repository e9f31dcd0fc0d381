"""Wins, draws and losses, and what may be concluded from them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from enfilade.runs import estimates
from enfilade.runs.estimates import Estimate


class Record(NamedTuple):
    """Some games, as one side sees them. `tie_breaks` counts the wins and losses that a tie-break decided."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    tie_breaks: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> Estimate:
        """The share of the games won, with a draw as half. Draws make the interval a little too wide."""
        return (
            estimates.rate(self.games, self.wins + self.draws / 2) if self.games else Estimate(0.5, 0.0, 1.0)
        )

    def reversed(self) -> Record:
        """The same games, as the other side sees them."""
        return self._replace(wins=self.losses, losses=self.wins)

    def to_dict(self) -> dict[str, Any]:
        return {"games": self.games, **self._asdict(), "score": self.score.to_dict()}


def total(records: Iterable[Record]) -> Record:
    return Record(*map(sum, zip(*records, strict=True)))


def gain(before: Record, after: Record) -> Estimate:
    """The change in score between two independent samples, with Newcombe's interval."""
    (old, old_low, old_high), (new, new_low, new_high) = (bounds(one.score) for one in (before, after))
    change = new - old
    return Estimate(
        change,
        change - math.hypot(new - new_low, old_high - old),
        change + math.hypot(new_high - new, old - old_low),
    )


def bounds(estimate: Estimate) -> tuple[float, float, float]:
    """An estimate's three numbers, for those that always have an interval."""
    mean, low, high = estimate
    return mean, -math.inf if low is None else low, math.inf if high is None else high
