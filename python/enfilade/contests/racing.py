"""Successive halving: many candidates play a few games each, and the best third go on to play more."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from enfilade.contests.records import Record

_CUT = 3
_FIRST_GAMES = 32  # for each candidate, if the budget allows
_MOST_CANDIDATES = 243
_GAMES_TO_A_FIXTURE = 16  # since reading its battle costs about as much
_WEIGHT_OF_LEAD = 0.5


def candidates_for(budget: int) -> int:
    """How many a race of so many games can tell apart."""
    return min(max(budget // (3 * _FIRST_GAMES), 3), _MOST_CANDIDATES)


class Race:
    """Each round costs the same share of the budget. A candidate is judged on all its games so far.

    Wins alone say little in a few games, so the lead in points left standing counts too.
    """

    def __init__(self, candidates: int, budget: int) -> None:
        self._sizes = [candidates]
        while self._sizes[-1] > _CUT + 2:
            self._sizes.append(math.ceil(self._sizes[-1] / _CUT))
        self._budget = budget
        self._left = list(range(candidates))
        self._merits = [0.0] * candidates

    @property
    def winner(self) -> int:
        return self._left[0]

    def rounds(self) -> Iterator[tuple[list[int], int, int]]:
        """Who is left, the games for each, and over how many fixtures. `enter` must follow each."""
        for size in self._sizes:
            self._left = self._left[:size]
            games = max(self._budget // len(self._sizes) // size // 2, 1) * 2
            yield self._left, games, max(games // _GAMES_TO_A_FIXTURE, 1)

    def enter(self, results: Sequence[Record], leads: Sequence[float]) -> None:
        """`leads` are summed over the games, as shares of an army's points."""
        for candidate, record, lead in zip(self._left, results, leads, strict=True):
            self._merits[candidate] += record.wins + record.draws / 2 + _WEIGHT_OF_LEAD * lead
        self._left = sorted(self._left, key=lambda candidate: -self._merits[candidate])
