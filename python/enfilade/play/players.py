"""Who makes the choices in a game, and where its dice come from."""

from __future__ import annotations

import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from enfilade import _core
from enfilade._common import limits, values
from enfilade._common.long_calls import Deadline
from enfilade.errors import Error, quoted, unknown
from enfilade.play import built_in
from enfilade.play.actions import Action, Event

if TYPE_CHECKING:
    from enfilade.play.battle import Battle, State
    from enfilade.play.state import Outcome

Player: TypeAlias = "str | Callable[[State], Action]"
Players: TypeAlias = "Player | Sequence[Player]"
Pair: TypeAlias = "tuple[Player, Player]"

BUILT_IN = ("random", "heuristic", "search")


class Dice:
    """The dice of game number `game` in the run of `seed`, and the choices of its random players.

    Given the same players, they lead to the very game that `simulate` and `play_games` play.
    """

    def __init__(self, seed: int | None = None, game: int = 0) -> None:
        self.seed = values.seed(seed)
        self.game = values.whole(game, "game", 0, limits.LAST_INDEX)
        self._playout = _core.play.Playout(self.seed, self.game)

    def choose(self, state: State, players: Players = "heuristic") -> Action:
        """The next action, without playing it: a roll if chance acts, or else the acting player's choice."""
        return self._choose(_checked(state), pair(players), None, Deadline())

    def step(self, state: State, players: Players = "heuristic") -> tuple[Action, list[Event]]:
        """Play the next action. Gives that action, and what happened."""
        action = self.choose(state, players)
        return action, self._apply(state, action)

    def roll(self, state: State) -> None:
        """Roll whatever dice are due, until a player is to act or the game is over."""
        _checked(state)._position.advance(codes((None, None)), self._playout)

    def finish(self, state: State, players: Players = "heuristic") -> Outcome:
        """Play the state on to the end of its game."""
        return self._finish(_checked(state), pair(players), None, Deadline())

    def _swapped(self, swap: bool) -> bool:
        """Whether the sides exchange table edges in this game."""
        return _core.play.Run(self.seed, 0, (0, 0), values.flag(swap, "swap")).swapped(self.game)

    def _choose(self, state: State, both: Pair, threads: int | None, deadline: Deadline) -> Action:
        side, words = state.side, state.battle._words
        if side is None:
            return words.action(state._position.choose(built_in.OUTSIDE, self._playout))
        if callable(player := both[side]):
            return self._ask(player, state)
        seat = built_in.read(player)
        if seat.code != built_in.SEARCH:
            return words.action(state._position.choose(seat.code, self._playout))
        threads = values.threads(threads)
        return words.action(
            _core.play.search(state._position, seat.budget, self._playout, threads, deadline.left())
        )

    def _ask(self, player: Callable[[State], Action], state: State) -> Action:
        """A Python player's choice. Whatever goes wrong names the player, and the game to replay."""
        words = state.battle._words
        try:
            # The player gets a copy, so it can search from there without disturbing the game.
            answer = player(state.copy())
        except SystemExit as end:
            raise Error(f"{self._culprit(player)} exited with {quoted(end.code)}", "players") from None
        except Exception as failure:
            failure.add_note(f"{self._culprit(player)} raised this")
            raise
        try:
            action = words.action(words.numbers(answer))
        except Error as error:
            cause = f"{self._culprit(player)} returned no action: {error.cause}"
            raise Error(cause, error.field, error.suggestions) from None
        if rule := state.refusal(action):
            cause = f'{self._culprit(player)} chose "{words.describe(action)}", which is not legal: {rule}'
            raise Error(cause, "action")
        return action

    def _culprit(self, player: Player) -> str:
        return f"in game {self.game} of seed {self.seed}, the player {name_of(player)}"

    def _finish(self, state: State, both: Pair, threads: int | None, deadline: Deadline) -> Outcome:
        seats = codes(both)
        while state._position.advance(seats, self._playout) < 2:
            deadline.left()
            self._apply(state, self._choose(state, both, threads, deadline))
        return state.outcome

    def _apply(self, state: State, action: Action) -> list[Event]:
        battle = state.battle
        if rule := state.refusal(action):
            raise Error(f'"{battle.describe(action)}" is not legal: {rule}', "action")
        if (numbers := battle._words.numbers(action))[0] != battle._facts["waiver"]:
            self._playout.note(numbers)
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
    if isinstance(player, str):
        return str(built_in.read(player))
    raise unknown("player", player, BUILT_IN, "players")


def codes(both: Sequence[Player | None]) -> tuple[int, int]:
    """How the core knows two players."""
    return _code(both[0]), _code(both[1])


def run(seed: int, start: int, both: Sequence[Player | None], swap: bool) -> _core.play.Run:
    first, second = (built_in.read(player).budget if isinstance(player, str) else 0 for player in both)
    return _core.play.Run(seed, start, codes(both), values.flag(swap, "swap"), (first, second))


def searches(both: Sequence[Player | None]) -> bool:
    return built_in.SEARCH in codes(both)


def as_stored(players: Players, stored: object) -> Pair:
    """The players, where a name with no version takes the one that a stored result gives it."""
    both = list(pair(players))
    for side, name in enumerate(stored[:2] if isinstance(stored, list | tuple) else ()):
        player = both[side]
        if isinstance(player, str) and "/" not in player and str(name).startswith(player.split("@")[0] + "/"):
            both[side] = str(built_in.read(player)._replace(version=built_in.read(name).version))
    return both[0], both[1]


def versions(battle: Battle, players: Players) -> list[str]:
    """How a result names its two players."""
    return [name_of(player) for player in pair(players)]


def name_of(player: Player) -> str:
    """A built-in player with its version, or a callable's module and name, and any `version` attribute."""
    if isinstance(player, str):
        return str(built_in.read(player).pinned())
    named: Any = player if hasattr(player, "__qualname__") else type(player)
    version = getattr(player, "version", None)
    return f"{named.__module__}:{named.__qualname__}" + ("" if version is None else f"/{version}")


def load(name: str) -> Player:
    """A player as the command line names it: a built-in one, or "module:function".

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
    except SystemExit:
        raise Error(f"{quoted(name)} cannot be loaded: its module exits", "players") from None
    if not callable(player):
        raise Error(f"{quoted(name)} is not a function", "players")
    return player


def _code(player: Player | None) -> int:
    return built_in.read(player).code if isinstance(player, str) else built_in.OUTSIDE


def _checked(state: State) -> State:
    if not hasattr(state, "_position"):
        raise Error(f"must be a State, not {quoted(state)}", "state")
    return state
