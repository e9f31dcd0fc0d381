"""The twin of `enfilade.duel`."""

from __future__ import annotations

from typing import Any

from enfilade._common import values
from enfilade.distribution import Distribution
from enfilade.helldorado.duels import read_duel
from enfilade.reference.common import results
from enfilade.reference.common.options import indices
from enfilade.reference.common.sources import dice_in_turn
from enfilade.reference.common.tree import Deadline, drive
from enfilade.reference.helldorado import exchange
from enfilade.reference.helldorado.duel import Duel


class DuelOdds(results.Result):
    __slots__ = ("_duel",)

    def __init__(self, duel: Duel) -> None:
        (first, second, both, stalemate), mean = duel.ends()
        lengths = None if mean is None else Distribution(duel.lengths(1 - stalemate))
        super().__init__(
            wins=(first, second), both_die=both, stalemate=stalemate, mean_exchanges=mean, exchanges=lengths
        )
        self._duel = duel

    def roll(
        self,
        n: int,
        *,
        seed: int | None = None,
        start: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> results.Result:
        """`n` duels, with the dice that the core gets from the same seed."""
        values.threads(threads)
        seed = values.seed(seed)
        self._duel.deadline = Deadline(timeout)
        fought = [drive(self._duel.play(), dice_in_turn(seed, index)) for index in indices(n, start)]
        return results.Result(
            outcomes=results.array((end for end, _ in fought), "uint8"),
            exchanges=results.array((length for _, length in fought), "int64"),
        )


def duel(first: object, second: object = None, *, timeout: float | None = None, **options: Any) -> DuelOdds:
    """The exact odds of a fight to the death, in fractions."""
    values.only_keys(options, read_duel.__kwdefaults__ or (), "")
    return DuelOdds(Duel(exchange.read(read_duel(first, second, **options).to_dict()), timeout))
