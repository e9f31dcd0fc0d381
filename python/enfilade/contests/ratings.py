"""Bradley and Terry's ratings from a cross table, on Elo's scale."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from enfilade.contests.records import Record, bounds
from enfilade.runs.estimates import Estimate, Z

_ELO = 400 / math.log(10)


def fit(count: int, records: Mapping[tuple[int, int], Record]) -> list[Estimate]:
    """Each entrant's likeliest rating, as a distance from the mean of all, with Wald's interval.

    Each pair is given one draw besides its games, so that an entrant that never loses has a finite rating.
    """
    points = np.zeros((count, count))
    for (first, second), record in records.items():
        points[first, second] = record.wins + (record.draws + 1) / 2
        points[second, first] = record.losses + (record.draws + 1) / 2
    games, strengths = points + points.T, np.zeros(count)
    for _ in range(200):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = games * expected * (1 - expected)
        # Only differences count, so the information has no inverse until the mean is pinned.
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count) - 1 / count
        step = covariance @ (points - games * expected).sum(axis=1)
        longest = float(np.abs(step).max())
        strengths += step / max(longest, 1)
        if longest < 1e-9:
            break
    reaches = Z * np.sqrt(np.diag(covariance))
    return [
        Estimate(*(round(_ELO * value, 3) + 0.0 for value in (strength, strength - reach, strength + reach)))
        for strength, reach in zip(strengths.tolist(), reaches.tolist(), strict=True)
    ]


def of_score(score: Estimate, games: int) -> Estimate:
    """The rating of one of two entrants, from its score against the other and that score's own interval."""
    shares = ((share * games + 0.5) / (games + 1) for share in bounds(score))
    return Estimate(*(round(_ELO / 2 * math.log(share / (1 - share)), 3) + 0.0 for share in shares))
