"""The Legion game of docs/spec/legion-battle-rules.md, written to be read beside that page.

Each rule is a generator that yields a question and is sent the answer, so a battle reads from top to
bottom: `rounds` runs `deployment`, `orders`, `activation` and `scoring`; an activation runs `actions`;
and those run `moving`, `declaring`, `resolving` and `wounds`. Abilities, as docs/spec/legion-abilities.md
defines them, are found by `powers`, judged by `conditions` and played by `playing` and `steps`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from enfilade.cards.model import RANKS
from enfilade.legion.battles import inputs
from enfilade.play.actions import Action
from enfilade.reference.legion.battle import actions, overrunning, playing, powers, rounds
from enfilade.reference.legion.battle.questions import Question
from enfilade.reference.legion.battle.world import DAMAGE, Side, Unit, World

__all__ = ["Game", "State"]


class State:
    """A battle under way, stopped at a question. There is none once it is over."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._flow = rounds.battle(world)
        self.question: Question | None = next(self._flow, None)

    def answer(self, action: Action) -> None:
        try:
            self.question = self._flow.send(action)
        except StopIteration:
            self.question = None

    def take_events(self) -> list[Action]:
        events, self.world.events = self.world.events, []
        return events


class Game:
    """One battle's rules, as `enfilade.reference.lockstep` drives them."""

    candidate_kinds: frozenset[str] = frozenset()

    def __init__(self, data: dict[str, Any]) -> None:
        self.inputs = inputs(data)

    def start(self, swapped: bool) -> tuple[State, list[Action]]:
        state = State(
            World(
                self.inputs,
                swapped,
                playing.announce,
                powers.standing_effects,
                actions.react,
                overrunning.overrun,
            )
        )
        return state, state.take_events()

    def actor(self, state: State) -> int | str | None:
        return state.question.actor if state.question else None

    def menu(self, state: State) -> Mapping[Action, int]:
        return state.question.menu() if state.question else {}

    def refusal(self, state: State, action: tuple[Any, ...]) -> str:
        return "" if state.question and state.question.allows(Action(*action)) else "illegal"

    def apply(self, state: State, action: tuple[Any, ...]) -> list[Action]:
        state.answer(Action(*action))
        return state.take_events()

    def fields(self, state: State) -> dict[str, Any]:
        world = state.world
        fields: dict[str, Any] = {
            "round": world.round,
            "blue": world.blue,
            "priority": world.priority,
            "activations": world.activations,
            "finished": state.question is None,
            "winner": -1 if world.winner is None else world.winner,
            "sides": [_side_fields(side) for side in world.sides],
            "units": [_unit_fields(unit) for unit in world.units],
            "mission": world.goals.fields(len(world.units)),
            "markers": [dict(zip("xy", marker.place, strict=True)) for marker in world.markers],
        }
        if "cards_act_in_full" not in self.inputs.switches:  # a core without that switch lacks these
            for part in (fields, *fields["sides"], *fields["units"]):
                for name in ("mission", "markers", "in_play", "expended", "shield", "observation"):
                    part.pop(name, None)
        return fields

    def outcome(self, state: State) -> dict[str, Any]:
        world = state.world
        return {
            "winner": world.winner,
            "rounds": world.round,
            "activations": world.activations,
            "score": [side.score for side in world.sides],
            "damage": [unit.dealt for unit in world.units],
            "survived": [unit.alive for unit in world.units],
        }


def _bits(numbers: set[int]) -> int:
    return sum(1 << number for number in numbers)


def _side_fields(side: Side) -> dict[str, Any]:
    return {
        "score": side.score,
        "destroyed": side.destroyed,
        "hand": _bits(side.hand),
        "card": -1 if side.card is None else side.card,
        "in_play": _bits(side.in_play),
        "pool": [side.pool[rank] for rank in RANKS],
        "passes": side.passes,
    }


def _unit_fields(unit: Unit) -> dict[str, Any]:
    return {
        "presence": int(unit.presence),
        "minis": [{"x": mini.place[0], "y": mini.place[1], "health": mini.health} for mini in unit.roster],
        "facing": unit.facing,
        "rank": RANKS.index(unit.rank),
        "order": int(unit.order),
        **unit.tokens,
        "damage": DAMAGE.index(unit.damage),
        "lost_weapons": _bits(unit.lost_weapons),
        "exhausted": _bits(unit.exhausted),
        "expended": _bits(unit.expended),
        "melee": _bits({enemy.number for enemy in unit.melee}),
        "bounty": unit.bounty,
        "dealt": unit.dealt,
    }
