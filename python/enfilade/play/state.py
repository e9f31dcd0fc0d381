"""A position in a battle."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from enfilade import _core
from enfilade._common import values
from enfilade._common.digests import check_digest, digest
from enfilade.errors import Error, quoted
from enfilade.play import drawing, paths, players
from enfilade.play.actions import Action, Event

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from enfilade.play.battle import Battle
    from enfilade.play.setup import View

FORMAT = "enfilade-state"
VERSION = 1
_ACTORS: tuple[Literal["first", "second", "chance"] | None, ...] = ("first", "second", "chance", None)


class Outcome(NamedTuple):
    """How a game stands. `winner` is None in a draw and before the end; the last two go by unit."""

    winner: int | None
    score: tuple[int, ...]
    rounds: int
    activations: int
    damage: tuple[int, ...]
    survived: tuple[bool, ...]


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

    def heuristic(self) -> Action:
        """What the heuristic player would do here."""
        if self.actor == "chance":
            raise Error("chance acts next, and not a player", "state")
        return players.Dice(0).choose(self, "heuristic")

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
        return paths.get(self.fields, path)

    def changed(self, changes: Mapping[str, Any]) -> State:
        """The position with some fields replaced, by dotted path. An impossible one is refused."""
        fields = self.fields
        paths.change(fields, changes)
        return _from_fields(self._battle, fields)

    def view(self) -> View:
        """The minis, their notes and the markers, for drawing."""
        return self._battle._setup.view(self.fields)

    def svg(self) -> str:
        """A picture of the table, which is also how a notebook shows a state."""
        battle = self._battle
        return drawing.picture(battle.board, battle.sides, battle.units, self.view())

    def to_dict(self) -> dict[str, Any]:
        """The position and its battle as plain JSON, which `State.from_dict` takes."""
        battle = self._battle
        return {"format": FORMAT, **self._saved(), "battle": battle.to_dict(), "battle_digest": battle.hash}

    @staticmethod
    def from_dict(saved: Mapping[str, Any]) -> State:
        """The state that `to_dict` saved. One that has been cut short or altered is refused."""
        from enfilade.play.battle import load_battle

        if not isinstance(saved, Mapping) or not _is_our_format(saved.get("format")):
            raise Error(f"must be what State.to_dict gives, not {quoted(saved)}", "saved")
        values.version(saved.get("version"), VERSION, "state")
        check_digest("battle", saved.get("battle"), saved.get("battle_digest"))
        return _unpickle(load_battle(values.table(saved.get("battle"), "battle")), saved)

    def _saved(self) -> dict[str, Any]:
        fields = self.fields
        return {
            "version": VERSION,
            "fields_version": self._battle._facts["state_version"],
            "fields": fields,
            "fields_digest": digest(fields),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._battle, self._saved())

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


def _is_our_format(name: object) -> bool:
    return isinstance(name, str) and name == FORMAT


def _from_fields(battle: Battle, fields: object, *, saved: bool = False) -> State:
    """A saved state may be older than some fields, which then keep their defaults."""
    try:
        return State(battle, _core.play.from_fields(battle._setup.engine, fields, saved))
    except Error as error:
        raise Error(error.cause, error.field or "fields") from None


def _unpickle(battle: object, saved: object) -> State:
    from enfilade.play.battle import Battle

    if not isinstance(battle, Battle) or not isinstance(saved, Mapping):
        raise Error("is damaged", "saved")
    values.version(saved.get("version"), VERSION, "state")
    values.version(saved.get("fields_version"), battle._facts["state_version"], "position")
    state = _from_fields(battle, saved.get("fields"), saved=True)
    check_digest("fields", saved["fields"], saved.get("fields_digest"))
    return state
