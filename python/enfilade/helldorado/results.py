"""The exact odds of an exchange."""

from __future__ import annotations

from enfilade.distribution import Distribution, from_core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from enfilade._core.helldorado import Odds
    from enfilade.helldorado.exchange import Exchange

DISTRIBUTIONS = ("damage_to_defender", "damage_to_attacker", "attacker_hits", "defender_hits")
DEATHS = ("defender_dies", "attacker_dies", "both_die", "either_dies")


class ExchangeOdds:
    """Damage is after PR and is not capped at life. A chance of death is None if a life is not given."""

    __slots__ = ("_odds", "at_least", "exchange", "play")

    def __init__(self, exchange: Exchange, odds: Odds, play: str, at_least: int | None) -> None:
        self.exchange = exchange
        self.play = play
        self._odds = odds
        self.at_least = at_least

    @property
    def damage_to_attacker(self) -> Distribution:
        return from_core(self._odds.damage(0))

    @property
    def damage_to_defender(self) -> Distribution:
        return from_core(self._odds.damage(1))

    @property
    def bystanders(self) -> list[Distribution]:
        """The damage to each bystander."""
        return [from_core(self._odds.damage(who)) for who in range(2, len(self.exchange.names))]

    @property
    def attacker_hits(self) -> Distribution:
        return from_core(self._odds.hits(0))

    @property
    def defender_hits(self) -> Distribution:
        return from_core(self._odds.hits(1))

    @property
    def attacker_dies(self) -> float | None:
        return self._odds.death(0)

    @property
    def defender_dies(self) -> float | None:
        return self._odds.death(1)

    @property
    def bystanders_die(self) -> list[float | None]:
        return [self._odds.death(who) for who in range(2, len(self.exchange.names))]

    @property
    def both_die(self) -> float | None:
        first, second = self.attacker_dies, self.defender_dies
        return None if first is None or second is None else first * second

    @property
    def either_dies(self) -> float | None:
        """The chance that at least one of the two dies."""
        first, second = self.attacker_dies, self.defender_dies
        return None if first is None or second is None else first + second - first * second

    @property
    def chance(self) -> float | None:
        """The chance of the `at_least` damage to the defender that was asked about."""
        return None if self.at_least is None else self.damage_to_defender.at_least(self.at_least)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.exchange.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.exchange._provenance(play=self.play, at_least=self.at_least)

    def to_dict(self) -> dict[str, Any]:
        bystanders = zip(self.exchange.names[2:], self.bystanders, self.bystanders_die, strict=True)
        return {
            **{name: getattr(self, name).to_dict() for name in DISTRIBUTIONS},
            "bystanders": [{"name": name, **harm.to_dict(), "dies": dies} for name, harm, dies in bystanders],
            **{name: getattr(self, name) for name in DEATHS},
            "at_least": self.at_least,
            "chance": self.chance,
            **self.exchange._report(self.provenance),
        }

    def __reduce__(self) -> tuple[Callable[..., ExchangeOdds], tuple[object, ...]]:
        return self.exchange._odds, (self.play, self.at_least)

    def __repr__(self) -> str:
        means = self.damage_to_defender.mean, self.damage_to_attacker.mean
        return "<ExchangeOdds: mean damage {:.6g} to the defender, {:.6g} to the attacker>".format(*means)
