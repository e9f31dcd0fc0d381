"""Two fighters, exchange after exchange, until one or both are dead."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from enfilade._common import files, values
from enfilade._common.file_kinds import explained
from enfilade.distribution import Distribution
from enfilade.errors import Error, quoted
from enfilade.helldorado.exchange import Exchange, read_exchange
from enfilade.helldorado.library import fighter_keys
from enfilade.helldorado.rules import Rules, read_rules
from enfilade.helldorado.stats import ROLES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class DuelRolls:
    """`outcomes` holds 0 or 1 for the winner, 2 where both die and 3 for a stalemate."""

    outcomes: NDArray[np.uint8]
    exchanges: NDArray[np.int64]
    seed: int
    start: int
    provenance: dict[str, object]
    unmodelled: tuple[str, ...]

    def columns(self) -> dict[str, NDArray[Any]]:
        """Both results, as pandas and Polars take them."""
        return {"outcomes": self.outcomes, "exchanges": self.exchanges}

    def to_dict(self) -> dict[str, Any]:
        """How many duels ended in each way."""
        first, second, both, stalemates = (int((self.outcomes == ending).sum()) for ending in range(4))
        ended = self.exchanges[self.outcomes != 3]
        return {
            "rolls": len(self.outcomes),
            "wins": [first, second],
            "both_die": both,
            "stalemate": stalemates,
            "mean_exchanges": float(ended.mean()) if len(ended) else None,
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __len__(self) -> int:
        return len(self.outcomes)

    def __repr__(self) -> str:
        return f"<DuelRolls: {len(self):,} duels from seed {self.seed}>"


@dataclass(frozen=True, repr=False)
class DuelOdds:
    """Exact chances. `mean_exchanges` and `exchanges` are of the duels that end in a death, if any does."""

    exchange: Exchange
    wins: tuple[float, float]
    both_die: float
    stalemate: float
    mean_exchanges: float | None
    exchanges: Distribution | None

    @property
    def names(self) -> tuple[str, ...]:
        return self.exchange.names

    @property
    def verdict(self) -> str:
        """Who is likelier to win, or "even", or "stalemate" if nobody can die."""
        if self.exchanges is None:
            return "stalemate"
        first, second = self.wins
        which = ("the first ", "the second ")[second > first] if len(set(self.names)) == 1 else ""
        return "even" if abs(first - second) < 1e-12 else f"{which}{self.names[second > first]} is favoured"

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.exchange.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.exchange._provenance()

    def roll(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        start: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> DuelRolls:
        """Fight n duels with dice. Entry i depends on the seed and on `start + i` alone."""
        from enfilade._common import arrays

        n, seed = values.whole(n, "n", 0, 2**63), values.seed(seed)
        start = values.whole(start, "start", 0, 2**64 - n - 1)
        limits = values.threads(threads), values.timeout(timeout)
        exchanges, outcomes = arrays.new(n, "int64"), arrays.new(n)
        self.exchange._scene.duel_roll(outcomes, exchanges, seed, start, *limits)
        made = self.exchange._provenance(seed=seed, start=start)
        return DuelRolls(outcomes, exchanges, seed, start, made, self.unmodelled)

    def to_dict(self) -> dict[str, Any]:
        return {
            "fighters": list(self.names),
            "verdict": self.verdict,
            "wins": list(self.wins),
            "both_die": self.both_die,
            "stalemate": self.stalemate,
            "mean_exchanges": self.mean_exchanges,
            "exchanges": self.exchanges and self.exchanges.to_dict(),
            **self.exchange._report(self.provenance),
        }

    def __repr__(self) -> str:
        wins = ", ".join(f"{name} {chance:.2%}" for name, chance in zip(self.names, self.wins, strict=True))
        return f"<DuelOdds: {wins}, both die {self.both_die:.2%}, stalemate {self.stalemate:.2%}>"


def duel(
    first: object,
    second: object = None,
    *,
    cards: object = None,
    rules: object = None,
    vae_victis: Sequence[int] | None = None,
    cmd: Sequence[int] | None = None,
    cursed: Sequence[int | str] | None = None,
    strict: bool = False,
    timeout: float | None = None,
) -> DuelOdds:
    """The exact odds of a fight to the death.

    Each fighter is the name of a profile, a file that holds one, or a dict of a fighter's keys; or `first`
    alone is a melee scenario. `cards` adds profiles, and `rules` is a rule file. `vae_victis` (the bonus
    bought in each exchange), `cmd` (what there is to spend on it) and `cursed` are pairs, one value each.
    """
    exchange = read_duel(
        first, second, cards=cards, rules=rules, vae_victis=vae_victis, cmd=cmd, cursed=cursed, strict=strict
    )
    (*wins, both, stalemate), mean, lengths = exchange._scene.duel_odds(values.timeout(timeout))
    ended = (mean, Distribution(lengths)) if lengths else (None, None)
    return DuelOdds(exchange, (wins[0], wins[1]), both, stalemate, *ended)


def read_duel(
    first: object,
    second: object = None,
    *,
    cards: object = None,
    rules: object = None,
    vae_victis: Sequence[int] | None = None,
    cmd: Sequence[int] | None = None,
    cursed: Sequence[int | str] | None = None,
    strict: bool = False,
) -> Exchange:
    """The first exchange of the duel that these arguments of `duel` describe."""
    changed = read_rules(rules)
    if second is None:
        scenario = _scenario(first, cards, None if rules is None else changed)
    else:
        scenario = {"switches": changed.switches, "effects": changed.effects}
        for role, given, name in zip(ROLES, (first, second), "AB", strict=True):
            scenario[role] = {"name": name} | fighter_keys(given, role, cards, changed.effects)
    for key, pair in {"vae_victis": vae_victis, "cmd": cmd, "cursed": cursed}.items():
        if pair is not None:
            if not isinstance(pair, list | tuple) or len(pair) != 2:
                raise Error(f"must be two values, one for each fighter, not {quoted(pair)}", key)
            for role, value in zip(ROLES, pair, strict=True):
                scenario[role][key] = value
    exchange = read_exchange(scenario, strict)
    exchange._scene.check_duel()
    return exchange


def _scenario(given: Any, cards: object, changed: Rules | None) -> dict[str, Any]:
    if isinstance(given, str | os.PathLike):
        if not os.path.exists(given) and given != "-" and not os.path.splitext(given)[1]:
            raise Error("is missing: a duel needs two fighters, or one scenario file", "second")
        try:
            return _scenario(values.table(files.read_data(given), ""), cards, changed)
        except Error as error:
            raise explained(error, given, "attack") from None
    if not isinstance(given, Exchange):
        given = read_exchange(given, cards=cards)
    scenario: dict[str, Any] = given.to_dict()
    if scenario["bystanders"]:
        raise Error("cannot take part in a duel", "bystanders")
    return (
        scenario if changed is None else scenario | {"switches": changed.switches, "effects": changed.effects}
    )
