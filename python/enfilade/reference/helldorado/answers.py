"""An exchange's outcomes, gathered into exact odds, rolls and single throws."""

from __future__ import annotations

from collections.abc import Callable, Generator
from operator import attrgetter
from typing import Any

from enfilade.reference.common import results
from enfilade.reference.common.sources import dice_in_turn
from enfilade.reference.common.tree import Wanted
from enfilade.reference.helldorado import exchange as exchanges
from enfilade.reference.helldorado.exchange import MOST_DICE, Outcome

COUNTS = ("damage_to_defender", "damage_to_attacker", "attacker_hits", "defender_hits")


class Answers:
    main_result = "damage_to_defender"
    seeded_dice = staticmethod(dice_in_turn)

    def __init__(self, scenario: Any) -> None:
        self._exchange = exchanges.read(scenario.to_dict())
        self._bystanders = range(len(self._exchange.bystanders))

    def play(self) -> Generator[Wanted, Any, Outcome]:
        return exchanges.play(self._exchange)

    def odds(self) -> dict[str, Any]:
        outcomes = exchanges.outcomes(self._exchange)
        tops = (*exchanges.most_inflicted(self._exchange), MOST_DICE, MOST_DICE)
        return {
            **{
                name: results.distribution(outcomes, attrgetter(name), top)
                for name, top in zip(COUNTS, tops, strict=True)
            },
            "bystanders": [results.distribution(outcomes, _damage_to(n)) for n in self._bystanders],
            **self._deaths(lambda happens: results.chance(outcomes, happens)),
        }

    def rolls(self, outcomes: list[Outcome]) -> dict[str, Any]:
        rows = [list(map(_damage_to(n), outcomes)) for n in self._bystanders]
        return {
            **{name: results.array(map(attrgetter(name), outcomes), "uint8") for name in COUNTS},
            "bystanders": results.array(rows, "uint8").reshape(len(rows), len(outcomes)),
            **self._deaths(lambda happens: results.array(map(happens, outcomes), "bool")),
        }

    def throw(self, outcome: Outcome) -> dict[str, Any]:
        return outcome._asdict() | {"bystanders": list(outcome.bystanders)}

    def _deaths(self, gather: Callable[[Callable[[Outcome], bool]], Any]) -> dict[str, Any]:
        """Each kind of death, gathered over the outcomes; None where it needs a life that is not given."""
        attacker, defender = self._exchange.attacker.life_left, self._exchange.defender.life_left
        to_attacker, to_defender = attrgetter("damage_to_attacker"), attrgetter("damage_to_defender")

        def deaths(
            how_many: Callable[..., bool], *fighters: tuple[int | None, Callable[[Outcome], Any]]
        ) -> Any:
            if any(life is None for life, _ in fighters):
                return None
            return gather(lambda outcome: how_many(damage(outcome) >= life for life, damage in fighters))

        return {
            "defender_dies": deaths(all, (defender, to_defender)),
            "attacker_dies": deaths(all, (attacker, to_attacker)),
            "both_die": deaths(all, (defender, to_defender), (attacker, to_attacker)),
            "either_dies": deaths(any, (defender, to_defender), (attacker, to_attacker)),
            "bystanders_die": [
                deaths(all, (bystander.life_left, _damage_to(n)))
                for n, bystander in enumerate(self._exchange.bystanders)
            ],
        }


def _damage_to(bystander: int) -> Callable[[Outcome], int]:
    return lambda outcome: outcome.bystanders[bystander]
