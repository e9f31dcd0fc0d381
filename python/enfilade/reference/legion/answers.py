"""A Legion attack's outcomes, gathered into exact odds, rolls and single throws."""

from __future__ import annotations

from collections.abc import Callable, Generator
from operator import attrgetter
from typing import Any

from enfilade.reference import results
from enfilade.reference.legion import START, VEHICLE_DAMAGE, Attack, Outcome, tree_of
from enfilade.reference.legion.aftermath import tokens_for_a_wound
from enfilade.reference.sources import legion_dice
from enfilade.reference.tree import Wanted, Worth

COUNTS = ("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left")


class Answers:
    seeded_dice = staticmethod(legion_dice)

    def __init__(
        self, scenario: Any, objective: Callable[[int], Worth] | None, timeout: float | None
    ) -> None:
        self._attack = Attack(scenario.values, scenario.switches)
        worth = None if objective is None else lambda outcome: objective(outcome.wounds)
        self._tree = tree_of(self._attack, worth, timeout)

    def play(self) -> Generator[Wanted, Any, Outcome]:
        return self._tree.play(START)

    def odds(self) -> dict[str, Any]:
        outcomes = self._tree.results(START)
        damage = dict(
            zip(VEHICLE_DAMAGE, results.pmf(outcomes, attrgetter("vehicle_damage"), 4), strict=True)
        )
        tokens = [name for name, count in tokens_for_a_wound(self._attack).items() if count]
        return self._reported(
            {name: results.distribution(outcomes, attrgetter(name)) for name in COUNTS},
            vehicle_damage=damage,
            tokens={name: results.distribution(outcomes, attrgetter(name)) for name in tokens},
        )

    def rolls(self, outcomes: list[Outcome]) -> dict[str, Any]:
        names = (*COUNTS, "vehicle_damage")
        return self._reported(
            {name: results.array(map(attrgetter(name), outcomes), "uint8") for name in names}
        )

    def throw(self, outcome: Outcome) -> dict[str, Any]:
        return self._reported({name: getattr(outcome, name) for name in (*COUNTS, "vehicle_damage")})

    def _reported(self, found: dict[str, Any], **more: Any) -> dict[str, Any]:
        """The results, with None for those that the scenario gives no meaning."""
        defender = self._attack.defender
        meaningless = {"minis_lost": not defender.health, "vehicle_damage": not defender.resilience}
        return {name: None if meaningless.get(name) else value for name, value in (found | more).items()}
