"""What a player may ask of a position: its best actions, and how games from it end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade import _core
from enfilade._common import limits, values
from enfilade.errors import Error
from enfilade.play import players as seats
from enfilade.play.actions import Action
from enfilade.play.battle import State

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Choice(NamedTuple):
    """An action, and the share of its `rollouts` that the acting side won. A draw counts half."""

    action: Action
    win_chance: float
    rollouts: int


def best_actions(
    state: State,
    budget: int = 1000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Choice]:
    """The acting side's most promising actions, the best first, from about `budget` whole games.

    Weak actions drop out early, so the later chances are rougher. Nothing hidden from the side is used.
    """
    rows = _core.play.best_actions(
        values.instance(state, State, "state")._position,
        values.whole(budget, "budget", 1, _core.play.MAX_BUDGET),
        values.seed(seed),
        values.threads(threads),
        values.timeout(timeout),
    )
    return [Choice(state.battle._words.action(action), won, played) for action, won, played in rows]


def rollouts(
    state: State,
    games: int,
    *,
    seed: int | None = None,
    players: seats.Players = "heuristic",
    seen_by: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> dict[str, NDArray[Any]]:
    """Play many games on from a state, which is left as it is. The columns are those of `play_games`.

    With `seen_by`, each game first draws again what that side cannot see.
    """
    both = seats.pair(players)
    if any(map(callable, both)):
        raise Error("must be built-in players: `Dice.finish` plays on with your own", "players")
    columns = _core.play.play_from(
        values.instance(state, State, "state")._position,
        -1 if seen_by is None else values.whole(seen_by, "seen_by", 0, 1),
        seats.run(values.seed(seed), 0, both, False),
        values.whole(games, "games", 0, limits.GAMES_IN_MEMORY),
        values.threads(threads),
        values.timeout(timeout),
    )
    del columns["swapped"]
    return columns


def redrawn(state: State, side: int, *, seed: int | None = None) -> State:
    """A copy in which whatever the side cannot see has been drawn again at random."""
    position = values.instance(state, State, "state")._position
    drawn = _core.play.redrawn(position, values.whole(side, "side", 0, 1), values.seed(seed))
    return State(state.battle, drawn)
