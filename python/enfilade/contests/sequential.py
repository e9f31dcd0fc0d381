"""A test of two entrants that may be looked at after every cycle of games, and stopped at any look.

To test a score m, a gambler stakes a fixed share of a purse on each game's result less m. If m is right the
purse cannot be expected to grow, so it ever reaches 40 times its size with a chance of at most 1 in 40. The
scores that neither a high nor a low gambler has ruled out make a 95% interval at all looks together.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from enfilade.contests.records import Record, bounds
from enfilade.runs.estimates import Estimate

RISK = 0.05
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)  # the purse is split among these; each suits a gap of a quarter of it
_GROWTH = 1.25  # from one look to the next


def interval(record: Record) -> Estimate:
    return Estimate(record.score.mean, _lowest(record), 1 - _lowest(record.reversed()))


def verdict(record: Record, margin: float) -> str:
    """Either "first" or "second" is better, they are "even" to within the margin, or it is "undecided"."""
    _, low, high = bounds(interval(record))
    if low > 0.5 or high < 0.5:
        return "first" if low > 0.5 else "second"
    return "even" if low > 0.5 - margin and high < 0.5 + margin else "undecided"


def looks(cycle: int, most: int) -> Iterator[range]:
    """The games between one look and the next. Only whole cycles weigh every setting alike."""
    played, least = 0, math.ceil(16 / cycle)
    while played < most:
        cycles = max(math.ceil(played / cycle * _GROWTH), least)
        end = min(cycles * cycle, most)
        yield range(played, end)
        played = end


def _lowest(record: Record) -> float:
    low, high = 0.0, record.score.mean
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_ruled_out(record, middle) else (low, middle)
    return low


def _is_ruled_out(record: Record, score: float) -> bool:
    results = ((record.wins, 1.0), (record.draws, 0.5), (record.losses, 0.0))
    logs = (sum(n * math.log1p(stake * (result - score)) for n, result in results) for stake in _STAKES)
    return sum(math.exp(min(log, 50)) for log in logs) / len(_STAKES) >= 2 / RISK
