"""One game, recorded with its dice: to read, to watch, to save, and to check against today's rules."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import zip_longest
from typing import Any

import msgspec

from enfilade import _core
from enfilade._common import files, values
from enfilade._common.long_calls import Deadline
from enfilade._common.words import printable
from enfilade.errors import Error
from enfilade.play import page, replay_file, story
from enfilade.play.actions import Action, Event
from enfilade.play.battle import Battle, BattleSource, State, load_battle
from enfilade.play.players import Dice, Players, pair, versions
from enfilade.play.recorder import Recorder, waive
from enfilade.play.replay_file import Deed, Ending, Header, Step
from enfilade.play.state import Outcome


class Replay:
    """A finished game. It shows from its own record; only `battle`, `states` and the check need the rules."""

    def __init__(self, header: Header, steps: list[Step], ending: Ending) -> None:
        self._header, self._steps, self._ending = header, steps, ending
        self.seed = header.seed
        self.game = header.game
        self.swapped = header.swapped
        self.players = header.players
        self.provenance = header.provenance
        self.unmodelled = tuple(header.unmodelled)
        self.outcome = Outcome._make(getattr(ending, name) for name in Outcome._fields)

    @cached_property
    def battle(self) -> Battle:
        return load_battle(self._header.battle)

    @property
    def actions(self) -> list[Action]:
        """Every choice and every die, in order."""
        return [Action(*step.action.facts) for step in self._steps if step.action]

    @property
    def events(self) -> list[Event]:
        return [Event._make((*event.facts, event.text)) for step in self._steps for event in step.events]

    def states(self) -> Iterator[State]:
        """The opening position, and the position after each action."""
        state = self.battle.start(self.swapped)
        for action in (None, *self.actions):
            if action is not None:
                state.apply(action)
            if self._waiving:
                waive(state)
            yield state.copy()

    @property
    def _waiving(self) -> bool:
        return bool(self.provenance.get("version") == "0.1.0")

    @cached_property
    def difference(self) -> str | None:
        """Where today's rules first part from the record, or None if they give the same game."""
        return self._first_difference(Deadline())

    @property
    def matches(self) -> bool:
        return self.difference is None

    def text(self) -> str:
        """The game as a readable playthrough."""
        return story.text(self._header, self._steps, self._ending)

    def html(self) -> str:
        """A page that steps through the game on its table, and needs no other file."""
        return page.page(self._header, story.lines(self._header, self._steps, self._ending))

    def save(self, path: files.Path) -> None:
        """Write the game as JSON Lines, which `replay` reads."""
        files.write_atomically(path, replay_file.write(self._header, self._steps, self._ending))

    def to_dict(self) -> dict[str, Any]:
        header = self._header
        summary: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._ending))
        return {
            "matches": self.matches,
            "difference": self.difference,
            "title": header.title,
            "sides": list(header.sides),
            "players": list(self.players),
            "seed": self.seed,
            "game": self.game,
            "swapped": self.swapped,
            **summary,
            "steps": len(self._steps) - 1,
            "events": [event._asdict() for event in self.events],
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _parse, (replay_file.write(self._header, self._steps, self._ending).decode(), "saved replay")

    def __repr__(self) -> str:
        ending = story.result(self._header, self._ending)
        return f"<Replay of {self._header.title!r}, game {self.game} of seed {self.seed}: {ending}>"

    def _repr_html_(self) -> str:
        return page.framed(self.html())

    def _first_difference(self, deadline: Deadline) -> str | None:
        try:
            return next(map(printable, self._differences(deadline)), None)
        except Error as error:
            deadline.left()
            return printable(f"the game can no longer be played: {error}")

    def _differences(self, deadline: Deadline) -> Iterator[str]:
        recorder = Recorder(self.battle, Dice(self.seed, self.game), self.swapped, waiving=self._waiving)
        state = recorder.state
        # Another version may word an event or draw the table differently, and still play the same game.
        to_the_letter = self.provenance.get("version") == _core.VERSION
        same_stream = self.provenance.get("dice_stream") == _core.STREAM_VERSION
        for step in self._steps:
            deadline.left()
            if step.action is not None:
                action = Action(*step.action.facts)
                if rule := state.refusal(action):
                    yield f'step {step.step}: "{self.battle.describe(action)}" is not legal: {rule}'
                if state.actor != step.actor:
                    yield f"step {step.step}: the actor is {state.actor}, and not {step.actor}"
                if same_stream and state.actor == "chance" and recorder.dice.choose(state) != action:
                    yield f"step {step.step}: this is not the die that seed {self.seed} rolls here"
                recorder.play(action)
            now = recorder.steps[-1]
            for old, new in zip_longest(step.events, now.events):
                if old is None or new is None or old.facts != new.facts or (to_the_letter and old != new):
                    yield f"step {step.step}: the record has {_told(old)}, and the rules give {_told(new)}"
            if to_the_letter and step.table != now.table:
                yield f"step {step.step}: the table is not as the record shows it"
        if not state.finished:
            yield "the record ends before the game does"
        for name in Ending.__struct_fields__:
            recorded, played = getattr(self._ending, name), getattr(recorder.ending(), name)
            if recorded != played:
                yield f"the record gives {name} as {recorded}, and the rules give {played}"
        if to_the_letter and _cast(self._header) != _cast(recorder.header(self.players)):
            yield "the header does not describe the battle that it holds"


def _told(event: Deed | None) -> str:
    return "nothing more" if event is None else f'"{event.text}"'


def _cast(header: Header) -> object:
    """The part of a header that follows from its battle."""
    return msgspec.json.decode(msgspec.json.encode([header.title, header.sides, header.units, header.board]))


def record(
    battle: BattleSource,
    game: int = 0,
    *,
    seed: int,
    players: Players = "heuristic",
    swap: bool = False,
    timeout: float | None = None,
) -> Replay:
    """Play and record the game of this index in the run that `simulate` makes from the same arguments."""
    battle, both, dice = load_battle(battle), pair(players), Dice(seed, game)
    deadline, recorder = Deadline(timeout), Recorder(battle, dice, dice._swapped(swap))
    while not recorder.state.finished:
        deadline.left()
        recorder.play(dice._choose(recorder.state, both, None, deadline))
    first, second = versions(battle, both)
    played = Replay(recorder.header((first, second)), recorder.steps, recorder.ending())
    played.difference = None  # these very rules have just played it
    return played


def replay(
    source: BattleSource,
    *,
    game: int | None = None,
    seed: int | None = None,
    players: Players | None = None,
    swap: bool = False,
    cards: Any = None,
    timeout: float | None = None,
) -> Replay:
    """Open a saved replay; or, given a battle and a seed, play one game of that seed's run again.

    The result's `matches` and `difference` say whether today's rules still give the recorded game.
    """
    if seed is not None:
        players = "heuristic" if players is None else players
        battle = load_battle(source, cards=cards)
        return record(
            battle, 0 if game is None else game, seed=seed, players=players, swap=swap, timeout=timeout
        )
    options = (game, players, cards, values.flag(swap, "swap") or None)
    if isinstance(source, Battle | Mapping) or any(option is not None for option in options):
        raise Error("is needed to play a game of a battle again; a saved replay takes no options", "seed")
    path: str | os.PathLike[str] = source
    deadline = Deadline(timeout)
    opened = _parse(files.read_text(path), files.name_of(path))
    if timeout is not None:  # otherwise the check waits until it is asked for
        opened.difference = opened._first_difference(deadline)
    return opened


def _parse(text: str, source: str) -> Replay:
    return Replay(
        *replay_file.read(values.instance(text, str, "replay"), values.instance(source, str, "source"))
    )
