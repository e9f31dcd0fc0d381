"""Actions and events: how they cross into the core, and how they read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from enfilade._common import values
from enfilade.errors import Error, quoted, unknown
from enfilade.play.setup import Setup

Numbers: TypeAlias = tuple[int, ...]

_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_LIST = re.compile(r"@(\w+)(?:\[(\w+)\])?")
_LARGEST = 2**31 - 1


class Action(NamedTuple):
    """A player's choice, or one outcome of a die or a draw. Fields that its kind does not use are 0."""

    kind: str
    unit: int = 0
    target: int = 0
    option: int = 0
    x: int = 0
    y: int = 0
    facing: int = 0


class Event(NamedTuple):
    """Something that happened, and the sentence that tells it."""

    kind: str
    unit: int = 0
    target: int = 0
    option: int = 0
    x: int = 0
    y: int = 0
    facing: int = 0
    text: str = ""

    def __str__(self) -> str:
        return self.text


class Vocabulary:
    """One battle's kinds of action and event, with the names that their texts use."""

    def __init__(self, setup: Setup) -> None:
        facts = setup.engine.facts()
        self.action_texts = dict(facts["action_kinds"])
        self.event_texts = dict(facts["event_kinds"])
        self._actions = [name for name, _ in facts["action_kinds"]]
        self._events = facts["event_kinds"]
        self._numbers = {name: number for number, name in enumerate(self._actions)}
        self._numbers |= {
            word: self._numbers[kind] for word, kind in setup.synonyms.items() if kind in self._numbers
        }
        self._board = setup.board
        self._names = {"units": [unit.name for unit in setup.units], "sides": setup.sides, **setup.names}

    def action(self, numbers: Numbers) -> Action:
        return tuple.__new__(Action, (self._actions[numbers[0]], *numbers[1:]))

    def event(self, numbers: Numbers) -> Event:
        kind, template = self._events[numbers[0]]
        return tuple.__new__(Event, (kind, *numbers[1:], self._tell(template, numbers)))

    def numbers(self, action: Any) -> Numbers:
        """What the core takes, from an Action or a plain sequence of its fields."""
        if type(action) is not Action:
            if isinstance(getattr(action, "action", None), Action):
                raise Error("must be an Action: pass this one's `.action`", "action")
            if not isinstance(action, tuple | list) or not 1 <= len(action) <= len(Action._fields):
                raise Error(f"must be an Action, not {quoted(action)}", "action")
            action = Action(*action)
        kind = self._numbers.get(values.fold(action.kind)) if isinstance(action.kind, str) else None
        if kind is None:
            raise unknown("kind of action", action.kind, self._numbers, "action.kind")
        numbers = [kind, *action[1:]]
        for place, number in enumerate(numbers):
            if type(number) is not int or not -_LARGEST <= number <= _LARGEST:
                numbers[place] = values.whole(number, f"action.{Action._fields[place]}", -_LARGEST, _LARGEST)
        return tuple(numbers)

    def describe(self, action: Action) -> str:
        numbers = self.numbers(action)
        return self._tell(self.action_texts[self._actions[numbers[0]]], numbers)

    def units_named(self, event: Event) -> list[int]:
        """The units that an event's text names: its own first, then its target."""
        slots = _SLOT.findall(self.event_texts[event.kind])
        named = {field for field, form in slots if _form(field, form) == "@units"}
        return [getattr(event, field) for field in Action._fields if field in named]

    def _tell(self, template: str, numbers: Numbers) -> str:
        return _SLOT.sub(lambda slot: self._spell(slot[1], _form(slot[1], slot[2]), numbers), template)

    def _spell(self, field: str, form: str, numbers: Numbers) -> str:
        number = numbers[Action._fields.index(field)]
        if form == "number":
            return str(number)
        if form == "plural":
            return "" if number == 1 else "s"
        if form == "length":
            return f"{number / self._board.scale:.1f}"
        if form == "angle":
            return f"{round(number * 360 / self._board.turn)}\N{DEGREE SIGN}"
        words: Sequence[Any] = form.split("|")
        if listed := _LIST.fullmatch(form):
            words = self._names[listed[1]]
            if listed[2]:
                words = _item(words, numbers[Action._fields.index(listed[2])], ())
        return str(_item(words, number, f"#{number}"))


def _form(field: str, given: str | None) -> str:
    return given or ("@units" if field in ("unit", "target") else "number")


def _item(items: Sequence[Any], index: int, otherwise: Any) -> Any:
    return items[index] if 0 <= index < len(items) else otherwise
