"""Many games of one battle, a row for each."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from enfilade import _core
from enfilade._common import limits, values
from enfilade._common.long_calls import Deadline
from enfilade.play import players as seats
from enfilade.play.battle import Battle, BattleSource, load_battle
from enfilade.play.players import Dice, Pair, Players, pair

if TYPE_CHECKING:
    from numpy.typing import NDArray


def play_games(
    battle: BattleSource,
    games: int,
    *,
    seed: int,
    start: int = 0,
    players: Players = "heuristic",
    swap: bool = False,
    flat: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> dict[str, NDArray[Any]]:
    """Play games `start` to `start + games - 1` of a seed's run. A row depends on no other game.

    The columns are `game`, `swapped`, `winner` (-1 for a draw), `score` (by side), `rounds`, `activations`,
    `steps`, `damage` and `survived` (by unit), and `hash` (of the game's index and all its actions).
    With `swap`, the sides exchange table edges in the odd games. Python players run on the calling thread.
    With `flat`, each side and each unit has columns of its own, as pandas and Polars take them.
    """
    battle, flat = load_battle(battle), values.flag(flat, "flat")
    games = values.whole(games, "games", 0, limits.GAMES_IN_MEMORY)
    start = values.whole(start, "start", 0, limits.LAST_INDEX - games)
    seed = values.whole(seed, "seed", 0, 2**64 - 1)
    both, threads, timeout = pair(players), values.threads(threads), values.timeout(timeout)
    engine = battle._setup.engine
    run = seats.run(seed, start, both, swap)
    if not any(map(callable, both)):
        columns = _core.play.play_games(engine, run, games, threads, timeout)
        return _flat(columns, battle) if flat else columns

    import numpy as np

    # A run of no games gives each column's type and width.
    empty = _core.play.play_games(engine, _core.play.Run(0, 0, (0, 0), False), 0, 1, None)
    columns = {name: np.empty((games, *column.shape[1:]), column.dtype) for name, column in empty.items()}
    deadline = Deadline(timeout)
    for row, game in enumerate(range(start, start + games)):
        for name, value in _row(battle, Dice(seed, game), run.swapped(game), both, threads, deadline).items():
            columns[name][row] = value
    return _flat(columns, battle) if flat else columns


def _flat(columns: dict[str, NDArray[Any]], battle: Battle) -> dict[str, NDArray[Any]]:
    score, damage, survived = columns.pop("score"), columns.pop("damage"), columns.pop("survived")
    return {
        **columns,
        "first_score": score[:, 0],
        "second_score": score[:, 1],
        **{f"damage.{unit.name}": damage[:, i] for i, unit in enumerate(battle.units)},
        **{f"survived.{unit.name}": survived[:, i] for i, unit in enumerate(battle.units)},
    }


def _row(
    battle: Battle, dice: Dice, swapped: bool, both: Pair, threads: int, deadline: Deadline
) -> dict[str, Any]:
    outcome = dice._finish(battle.start(swapped), both, threads, deadline)
    return outcome._asdict() | {
        "game": dice.game,
        "swapped": swapped,
        "winner": -1 if outcome.winner is None else outcome.winner,
        "steps": dice._playout.steps,
        "hash": dice._playout.hash,
    }
