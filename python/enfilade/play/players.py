"""Who makes the choices in a game, and where its dice come from."""

from __future__ import annotations

import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from enfilade import _core
from enfilade._common import limits, values
from enfilade.errors import Error, quoted, unknown
from enfilade.play.actions import Action, Event

if TYPE_CHECKING:
    from enfilade.play.battle import Battle
    from enfilade.play.state import Outcome, State

Player: TypeAlias = "str | Callable[[State], Action]"
Players: TypeAlias = "Player | Sequence[Player]"

BUILT_IN = ("random", "heuristic")  # in the core's order; any other player is one past them


class Dice:
    """The dice of game number `game` in the run of `seed`, and the whims of its random players.

    Given the same players, they lead to the very game that `simulate` and `play_games` play.
    """

    def __init__(self, seed: int | None = None, game: int = 0) -> None:
        self.seed = values.seed(seed)
        self.game = values.whole(game, "game", 0, limits.LAST_INDEX)
        self._playout = _core.play.Playout(self.seed, self.game)

    def choose(self, state: State, players: Players = "heuristic") -> Action:
        """The next action, without playing it: a roll if chance acts, or else the acting player's choice."""
        player = pair(players)[_checked(state).side or 0]
        if callable(player) and state.side is not None:
            # The player gets a copy, so it can search from there without disturbing the game.
            numbers = state.battle._words.numbers(player(state.copy()))
        else:
            numbers = state._position.choose(_code(player), self._playout)
        return state.battle._words.action(numbers)

    def step(self, state: State, players: Players = "heuristic") -> tuple[Action, list[Event]]:
        """Play the next action. Gives that action, and what happened."""
        action = self.choose(state, players)
        return action, self._apply(state, action)

    def roll(self, state: State) -> None:
        """Roll whatever dice are due, until a player is to act or the game is over."""
        _checked(state)._position.advance(codes((None, None)), self._playout)

    def finish(self, state: State, players: Players = "heuristic") -> Outcome:
        """Play the state on to the end of its game."""
        return self._finish(_checked(state), pair(players), lambda: None)

    def _swapped(self, swap: bool) -> bool:
        """Whether the sides exchange table edges in this game."""
        return _core.play.Run(self.seed, 0, (0, 0), values.flag(swap, "swap")).swapped(self.game)

    def _finish(self, state: State, both: tuple[Player, Player], check: Callable[[], object]) -> Outcome:
        seats = codes(both)
        while state._position.advance(seats, self._playout) < 2:
            check()
            self.step(state, both)
        return state.outcome

    def _apply(self, state: State, action: Action) -> list[Event]:
        battle = state.battle
        if rule := state.refusal(action):
            raise Error(f'"{battle.describe(action)}" is not legal: {rule}', "action")
        self._playout.note(battle._words.numbers(action))
        return state.apply(action)

    def __reduce__(self) -> tuple[Any, ...]:
        return Dice, (self.seed, self.game), self._playout.progress()

    def __setstate__(self, progress: Any) -> None:
        try:
            self._playout.resume(*progress[:5])
        except (TypeError, LookupError):
            raise Error("the saved dice are damaged", "dice") from None

    def __repr__(self) -> str:
        return f"Dice(seed={self.seed}, game={self.game})"


def pair(players: Players) -> tuple[Player, Player]:
    """The players of the two sides. One player stands for both."""
    first, second = both_sides(players)
    return checked(first), checked(second)


def both_sides(players: Any) -> Sequence[Any]:
    given = list(players) if isinstance(players, list | tuple) else [players]
    if len(given) not in (1, 2):
        raise Error(f"must be one player or two, not {len(given)}", "players")
    return given[0], given[-1]


def checked(player: Player) -> Player:
    if callable(player):
        return player
    if isinstance(player, str) and values.fold(player) in BUILT_IN:
        return values.fold(player)
    raise unknown("player", player, BUILT_IN, "players")


def codes(both: Sequence[Player | None]) -> tuple[int, int]:
    """How the core knows two players."""
    return _code(both[0]), _code(both[1])


def versions(battle: Battle, players: Players) -> list[str]:
    """How a result names its players: "heuristic/1", or a callable's module and name.

    A callable with a `version` attribute has that after its name.
    """
    built_in = {"random": _core.play.RANDOM_VERSION, "heuristic": battle._facts["heuristic_version"]}

    def name(player: Player) -> str:
        if isinstance(player, str):
            return f"{player}/{built_in[player]}"
        named: Any = player if hasattr(player, "__qualname__") else type(player)
        version = getattr(player, "version", None)
        return f"{named.__module__}:{named.__qualname__}" + ("" if version is None else f"/{version}")

    return [name(player) for player in pair(players)]


def load(name: str) -> Player:
    """A player as the command line names it: "random", "heuristic", or "module:function".

    The module may be in the current folder.
    """
    if ":" not in name:
        return checked(name)
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        player: Player = pkgutil.resolve_name(name.strip())
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise Error(f"{quoted(name)} cannot be loaded: {error}", "players") from None
    if not callable(player):
        raise Error(f"{quoted(name)} is not a function", "players")
    return player


def _code(player: Player | None) -> int:
    return BUILT_IN.index(player) if isinstance(player, str) else len(BUILT_IN)


def _checked(state: State) -> State:
    if not hasattr(state, "_position"):
        raise Error(f"must be a State, not {quoted(state)}", "state")
    return state
