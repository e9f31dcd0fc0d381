"""The game in the vocabulary that `enfilade.reference.lockstep` compares with the core."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from enfilade.helldorado.battle_file import read_plan
from enfilade.play.actions import Action
from enfilade.reference.helldorado.battle import sequence
from enfilade.reference.helldorado.battle.activation import NAMING_A_POINT
from enfilade.reference.helldorado.battle.position import Company, Figure, Position, Status
from enfilade.reference.helldorado.battle.questions import Question


class State:
    """A position, and the question at which its game is paused: None once it is over."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._game = sequence.battle(position)
        self.question: Question | None = next(self._game)

    def answer(self, action: Action) -> None:
        try:
            self.question = self._game.send(action)
        except StopIteration:
            self.question = None

    def take_events(self) -> list[Action]:
        events, self.position.events = self.position.events, []
        return events


class Game:
    """The rules of one battle, from its `Battle.to_dict()`."""

    candidate_kinds = NAMING_A_POINT | {"deploy"}

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.plan = read_plan(data)

    def start(self, swapped: bool = False) -> tuple[State, list[Action]]:
        state = State(Position(self.plan, swapped))
        return state, state.take_events()

    def actor(self, state: State) -> int | str | None:
        return state.question.actor if state.question else None

    def menu(self, state: State) -> dict[tuple[Any, ...], int]:
        return dict.fromkeys(state.question.menu if state.question else (), 1)

    def refusal(self, state: State, action: Sequence[Any]) -> str:
        """Nothing if the action is legal. The twin does not name the rule that is broken."""
        question, answer = state.question, Action(*action)
        return "" if question and (answer in question.menu or question.allows(answer)) else "illegal"

    def apply(self, state: State, action: Sequence[Any]) -> list[Action]:
        """Play a legal action, and tell what happened."""
        state.answer(Action(*action))
        return state.take_events()

    def fields(self, state: State) -> dict[str, Any]:
        position = state.position
        return {
            "round": position.turn,
            "activations": position.activations,
            "dominance": -1 if position.dominance is None else position.dominance,
            "zone": -1 if position.zone is None else position.zone,
            "companies": [_company_fields(company) for company in position.companies],
            "units": [_figure_fields(figure) for figure in position.figures],
            "orders_given": _bits(position.orders_given),
        }

    def outcome(self, state: State) -> dict[str, Any]:
        position = state.position
        return {
            "winner": None if state.question else sequence.winner(position),
            "rounds": position.turn,
            "activations": position.activations,
            "score": [company.score for company in position.companies],
            "damage": [figure.dealt for figure in position.figures],
            "survived": [figure.status not in (Status.FALLEN, Status.DEAD) for figure in position.figures],
        }


def _company_fields(company: Company) -> dict[str, Any]:
    return vars(company) | {"base": vars(company.base), "current": vars(company.current)}


def _figure_fields(figure: Figure) -> dict[str, Any]:
    return {
        "status": figure.status,
        "at": {"x": figure.at[0], "y": figure.at[1]},
        "life": figure.life,
        "activated": figure.activated,
        "cursed": figure.cursed,
        "cursed_turns": figure.cursed_turns,
        "orders": _bits(figure.orders),
        "dealt": figure.dealt,
    }


def _bits(numbers: set[int]) -> int:
    return sum(2**number for number in numbers)
