"""A Legion attack's outcomes, gathered into exact odds, rolls and single throws."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Generator, Mapping
from fractions import Fraction
from operator import attrgetter
from typing import Any

from enfilade.reference.common import results
from enfilade.reference.common.sources import legion_dice
from enfilade.reference.common.tree import Deadline, End, Wanted, Worth
from enfilade.reference.legion import (
    START,
    VEHICLE_DAMAGE,
    Attack,
    Outcome,
    aftermath,
    attacking,
    cancelling,
    defending,
    tree_of,
)
from enfilade.reference.legion.state import State

COUNTS = ("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left")

# The steps that change how many dice are in play, by the names that `removed` gives them.
REMOVERS: dict[object, str] = {
    attacking.convert_surges: "misses",
    attacking.improve_results: "marksman",
    attacking.choose_sniper_wound: "sniper_team",
    cancelling.apply_cover: "cover",
    cancelling.spend_dodges: "dodge",
    cancelling.modify_by_attacker: "ram",
    cancelling.apply_armor: "armor",
    cancelling.apply_backup: "backup",
    cancelling.flip_shields: "shields",
    cancelling.use_guardian: "guardian",
    defending.convert_surges: "blocks",
    defending.compare: "pierce",
    aftermath.suffer_wounds: "overkill",
}


def _in_play(state: State) -> int:
    """The attack dice that would deal a wound if nothing more happened; before surges, all of them."""
    if state.step is attacking.convert_surges:
        return len(state.roll)
    return max(0, state.results - state.blocks) + state.wounds


def damage_chances(outcomes: Mapping[Any, Fraction]) -> dict[str, Fraction]:
    chances = results.pmf(outcomes, attrgetter("vehicle_damage"), len(VEHICLE_DAMAGE) - 1)
    return dict(zip(VEHICLE_DAMAGE, chances, strict=True))


def reported(attack: Attack, **found: Any) -> dict[str, Any]:
    """The results, with None for those that the scenario gives no meaning."""
    minis, resilience = attack.defender.minis, attack.defender.resilience
    needs = {"minis_lost": minis, "kill_chance": minis, "vehicle_damage": resilience}
    return {name: value if needs.get(name, True) else None for name, value in found.items()}


class Answers:
    main_result = "wounds"
    seeded_dice = staticmethod(legion_dice)

    def __init__(self, scenario: Any, objective: Callable[[int], Worth] | None, deadline: Deadline) -> None:
        self._attack = Attack(scenario.values, scenario.switches)
        worth = None if objective is None else lambda outcome: objective(outcome.wounds)
        self._tree = tree_of(self._attack, worth, deadline)

    def play(self) -> Generator[Wanted, Any, Outcome]:
        return self._tree.play(START)

    def odds(self) -> dict[str, Any]:
        outcomes: dict[Outcome, Fraction] = defaultdict(Fraction)
        removed: dict[str, Fraction] = defaultdict(Fraction)
        for state, after, chance in self._tree.moves(START):
            if isinstance(after, End):
                outcomes[after.result] += chance
            elif state.step in REMOVERS and (fewer := _in_play(state) - _in_play(after)):
                removed[REMOVERS[state.step]] += chance * fewer
        tokens = [name for name, count in aftermath.tokens_for_a_wound(self._attack).items() if count]
        return reported(
            self._attack,
            **{name: results.distribution(outcomes, attrgetter(name)) for name in COUNTS},
            kill_chance=results.chance(outcomes, attrgetter("defeated")),
            vehicle_damage=damage_chances(outcomes),
            tokens={name: results.distribution(outcomes, attrgetter(name)) for name in tokens},
            removed=dict(removed),
        )

    def rolls(self, outcomes: list[Outcome]) -> dict[str, Any]:
        names = (*COUNTS, "vehicle_damage")
        return reported(
            self._attack, **{name: results.array(map(attrgetter(name), outcomes), "uint8") for name in names}
        )

    def throw(self, outcome: Outcome) -> dict[str, Any]:
        counts = {name: getattr(outcome, name) for name in COUNTS}
        return reported(self._attack, **counts, vehicle_damage=VEHICLE_DAMAGE[outcome.vehicle_damage])
