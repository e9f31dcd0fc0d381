"""A battle of either game, and a state of play in it. Each makes the other."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from enfilade import _core
from enfilade._common import files, rule_sets, values
from enfilade._common.digests import check_digest, digest
from enfilade._common.file_kinds import explained
from enfilade._common.provenance import provenance
from enfilade.errors import Error
from enfilade.play import built_in, drawing, paths
from enfilade.play import state as states
from enfilade.play.actions import Action, Event, Vocabulary
from enfilade.play.reading import read_setup
from enfilade.play.setup import Setup, View
from enfilade.play.state import Outcome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BattleSource: TypeAlias = "files.Path | Mapping[str, Any] | Battle"

PICKLE_VERSION = 1
_UNUSED_DICE = _core.play.Playout(0, 0)  # a heuristic draws nothing
_READERS_KEPT = 20_000
_ACTORS: tuple[Literal["first", "second", "chance"] | None, ...] = ("first", "second", "chance", None)


class Battle:
    """Everything that is fixed before the first die is rolled. `load_battle` makes one.

    A battle never changes and refers to no file, so it can go to another process or into a replay.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._json = json.dumps(setup.data, allow_nan=False)
        self._words = Vocabulary(setup)
        self._facts = setup.engine.facts()
        self._readers: dict[str, Callable[[_core.play.State], Any]] = {}  # of fields, by path
        self.rules = setup.rules
        self.title = setup.title
        self.sides = tuple(setup.sides)
        self.units = tuple(setup.units)
        self.board = setup.board
        self.unmodelled = tuple(setup.unmodelled)
        self.notes = tuple(setup.notes)

    @property
    def game(self) -> str:
        """Either "legion" or "helldorado"."""
        return rule_sets.GAMES[self.rules]

    def to_dict(self) -> dict[str, Any]:
        """The battle as plain JSON with its cards and switches written in, which `load_battle` takes."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits that change when anything in `to_dict()` does."""
        return digest(self.to_dict())

    @property
    def action_kinds(self) -> dict[str, str]:
        """Each kind of action, with the text that shows which fields it uses."""
        return dict(self._words.action_texts)

    @property
    def event_kinds(self) -> dict[str, str]:
        """Each kind of event, with the text that shows which fields it uses."""
        return dict(self._words.event_texts)

    @property
    def provenance(self) -> dict[str, object]:
        """What a result of this battle depends on, besides its seed and players."""
        return provenance(self.rules, json.loads(json.dumps(self._setup.switches)), battle=self.hash)

    def start(self, swapped: bool = False) -> State:
        """The opening position. If `swapped`, the sides exchange table edges and keep their numbers."""
        return self.opening(swapped)[0]

    def opening(self, swapped: bool = False) -> tuple[State, list[Event]]:
        """The opening position, and the events that lead up to its first choice or die."""
        position, events = _core.play.start(self._setup.engine, values.flag(swapped, "swapped"))
        return State(self, position), [self._words.event(event) for event in events]

    def _state(self, position: _core.play.State) -> State:
        return State(self, position)

    def describe(self, action: Action) -> str:
        """An action in words."""
        return self._words.describe(action)

    def changed(self, changes: Mapping[str, Any]) -> Battle:
        """The battle with some values replaced, by path: `changed({"cards.Stormtroopers.health": 2})`.

        A new value for "rules" brings that rule set's switches, except those that this battle has set itself.
        """
        data = self.to_dict()
        if isinstance(changes, Mapping) and any(values.fold(str(path)) == "rules" for path in changes):
            switches = data.pop("switches", {})
            presets = load_battle(data).to_dict().get("switches", {})
            data["switches"] = {name: value for name, value in switches.items() if presets.get(name) != value}
        paths.change(data, changes, new_keys=True, spellings=self._setup.spellings)
        return load_battle(data)

    def __eq__(self, other: object) -> bool:
        return self.hash == other.hash if isinstance(other, Battle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hash)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (PICKLE_VERSION, self._json, self.hash)

    def __repr__(self) -> str:
        return (
            f"<Battle {self.title!r}: {' against '.join(self.sides)}, {len(self.units)} units, {self.rules}>"
        )

    def _repr_svg_(self) -> str:
        return self.start().svg()


class State:
    """Everything that changes in a game. `Battle.start` makes one.

    Chance is a player: when it acts, the action is the outcome of one die or one draw.
    """

    __slots__ = ("_battle", "_position")

    def __init__(self, battle: Battle, position: _core.play.State) -> None:
        self._battle = battle
        self._position = position

    @property
    def battle(self) -> Battle:
        return self._battle

    @property
    def actor(self) -> Literal["first", "second", "chance"] | None:
        """Who acts next; None once the game is over."""
        return _ACTORS[self._position.actor()]

    @property
    def side(self) -> int | None:
        """The side that acts next, 0 or 1; None if chance does, or nobody."""
        actor = self._position.actor()
        return actor if actor < 2 else None

    @property
    def finished(self) -> bool:
        return self.actor is None

    @property
    def outcome(self) -> Outcome:
        winner, score, rounds, activations, damage, survived = self._position.outcome()
        won = None if winner < 0 else winner
        return Outcome(won, tuple(score), rounds, activations, tuple(damage), tuple(survived))

    def legal_actions(self) -> list[Action]:
        """What the actor may do. Moves are a short list of candidates: `apply` takes any legal point."""
        return list(map(self._battle._words.action, self._position.menu()[0]))

    def chance_outcomes(self) -> list[tuple[Action, Fraction]]:
        """What the die or the draw may give, each with its exact probability; nothing unless chance acts."""
        if self.actor != "chance":
            return []
        weights = self._position.menu()[1]
        total = sum(weights)
        return [(action, Fraction(w, total)) for action, w in zip(self.legal_actions(), weights, strict=True)]

    def refusal(self, action: Action) -> str | None:
        """The rule that an action breaks, or None if it is legal."""
        return self._position.refusal(self._battle._words.numbers(action)) or None

    def apply(self, action: Action) -> list[Event]:
        """Play an action, and tell what happened. An illegal one raises Error and changes nothing."""
        words = self._battle._words
        return list(map(words.event, self._position.apply(words.numbers(action))))

    def heuristic(self, version: int | None = None) -> Action:
        """What the heuristic player would do here: the newest, unless a version is given."""
        if self.actor == "chance":
            raise Error("chance acts next, and not a player", "state")
        code = built_in.HEURISTICS[
            -1 if version is None else values.whole(version, "version", 1, len(built_in.HEURISTICS)) - 1
        ]
        return self._battle._words.action(self._position.choose(code, _UNUSED_DICE))

    def observation(self, side: int) -> NDArray[np.float32]:
        """What one side may know of the position, as the learning environments show it."""
        return self._position.observe(values.whole(side, "side", 0, 1))

    def copy(self) -> State:
        return State(self._battle, self._position.copy())

    @property
    def fields(self) -> dict[str, Any]:
        """A copy of every field, hidden ones too, as nested dicts and lists of numbers."""
        return self._position.fields()

    def __getitem__(self, path: str) -> Any:
        """One field, by its dotted path: `state["units.3"]`."""
        readers = self._battle._readers
        if type(path) is not str or (read := readers.get(path)) is None:
            read = _core.play.Field(self._battle._setup.engine, paths.route(self.fields, path)).read
            if len(readers) < _READERS_KEPT:
                readers[path] = read
        return read(self._position)

    @property
    def hash(self) -> int:
        """A 64-bit number that equal states share. Another version of Enfilade may give another."""
        return self._position.hash()

    def changed(self, changes: Mapping[str, Any]) -> State:
        """The position with some fields replaced, by dotted path. An impossible one is refused."""
        fields = self.fields
        paths.change(fields, changes)
        return states.from_fields(self._battle, fields)

    def view(self) -> View:
        """The minis, their notes and the markers, for drawing."""
        return self._battle._setup.view(self.fields | {"holders": self._position.holders()})

    def svg(self) -> str:
        """A picture of the table, which is also how a notebook shows a state."""
        battle = self._battle
        return drawing.picture(battle.board, battle.sides, battle.units, self.view())

    def to_dict(self) -> dict[str, Any]:
        """The position and its battle as plain JSON, which `State.from_dict` takes."""
        battle = self._battle
        return {
            "format": states.FORMAT,
            **self._saved(),
            "battle": battle.to_dict(),
            "battle_digest": battle.hash,
        }

    @staticmethod
    def from_dict(saved: Mapping[str, Any]) -> State:
        """The state that `to_dict` saved. One that has been cut short or altered is refused."""
        return states._unpickle(load_battle(states.saved_battle(saved)), saved)

    def _saved(self) -> dict[str, Any]:
        return states.saved_form(self._battle, self.fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return states._unpickle, (self._battle, self._saved())

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._battle == other._battle and self.fields == other.fields

    def __repr__(self) -> str:
        side = self.side
        who = self.actor if side is None else self._battle.sides[side]
        return (
            f"<State of {self._battle.title!r}: {self.view().caption}; {f'{who} to act' if who else 'over'}>"
        )

    def _repr_svg_(self) -> str:
        return self.svg()


def load_battle(battle: BattleSource, *, cards: Any = None, strict: bool = False) -> Battle:
    """Read a battle from a TOML or JSON file, or from the same as a dict.

    `cards` is where its units are looked up, if not among the built-in cards. With `strict`, a card or a
    keyword that is not modelled is an error, and not just an entry in `unmodelled`.
    """
    if isinstance(battle, Battle):
        if cards is not None:
            raise Error("cannot be given for a battle that is already loaded", "cards")
        loaded = battle
    elif isinstance(battle, Mapping):
        try:
            loaded = Battle(read_setup(battle, lambda rules: cards, None))
        except Error as error:
            raise explained(error, battle, "battle") from None
    else:
        loaded = from_file(battle, lambda rules: cards)
    values.strict(strict, loaded.unmodelled)
    return loaded


def from_file(path: files.Path, cards_for: Callable[[str], object]) -> Battle:
    """Read a battle whose cards are chosen once its rule set is known."""
    try:
        return Battle(read_setup(files.read_data(path), cards_for, Path(path).parent))
    except Error as error:
        raise explained(error, path, "battle") from None


def _unpickle(version: object, text: object, saved_digest: object) -> Battle:
    values.version(version, PICKLE_VERSION, "battle")
    if not isinstance(text, str) or not isinstance(saved_digest, str):
        raise Error("the saved battle is damaged", "battle")
    return _restore(text, saved_digest)


@lru_cache(maxsize=16)
def _restore(text: str, saved_digest: str) -> Battle:
    """A worker that is sent many states of one battle reads that battle only once."""
    data = files.parse_data(text, "saved battle")
    check_digest("battle", data, saved_digest)
    return load_battle(values.table(data, "battle"))
