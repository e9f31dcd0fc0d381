"""Thousands of games, stepped in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enfilade import _core
from enfilade._common import limits, values
from enfilade.errors import Error
from enfilade.play import players as seats
from enfilade.play.battle import Battle, BattleSource, State, load_battle


class Batch(NamedTuple):
    """Where every game stands, a row for each. `rewards` and `done` tell of the step just taken."""

    game: NDArray[np.uint64]
    side: NDArray[np.int8]
    offered: NDArray[np.int32]
    mask: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    observations: NDArray[np.float32] | None = None


def observation_version(battle: Battle) -> str:
    """Names the meaning of an observation's numbers, which a trained model depends on."""
    return f"{battle.game}/{battle._facts['state_version']}"


class VectorEnv:
    """`size` games of one battle. The core rolls the dice, and each game waits at a choice for the caller.

    A choice is a place in that game's menu of legal actions. A game that ends gives way at once to the next:
    row i plays games `start + i`, `start + i + size` and so on of the seed's run. `players` names, for each
    side, the built-in player that plays it, or None if the caller does.
    """

    def __init__(
        self,
        battle: BattleSource,
        size: int,
        *,
        seed: int | None = None,
        start: int = 0,
        players: Sequence[str | None] = (None, None),
        swap: bool = False,
        observations: bool = False,
        threads: int | None = None,
    ) -> None:
        self.battle = load_battle(battle)
        self.size = values.whole(size, "size", 1, _core.play.MAX_TABLES)
        self.seed = values.seed(seed)
        self.menu_size = _core.play.MAX_MENU
        self.observation_size = self.battle._facts["observation_size"]
        self.observation_version = observation_version(self.battle)
        self._observe = values.flag(observations, "observations")
        self._threads = values.threads(threads)
        both = [None if player is None else seats.checked(player) for player in seats.both_sides(players)]
        if any(map(callable, both)):
            raise Error("must each be a built-in player, or None for a side that you play", "players")
        start = values.whole(start, "start", 0, limits.LAST_INDEX)
        run = seats.run(self.seed, start, both, swap)
        self._tables = _core.play.Tables(self.battle._setup.engine, run, self.size)

    def reset(self, *, timeout: float | None = None) -> Batch:
        """Go back to the start of the first games."""
        return self._step(None, timeout)

    def step(self, choices: ArrayLike, *, timeout: float | None = None) -> Batch:
        """Play one choice in every game. If any is not on offer, this raises Error and no game changes."""
        try:
            given = np.asarray(choices)
        except (TypeError, ValueError, MemoryError):
            given = np.empty(0)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise Error(f"must be {self.size} whole numbers, one for each game", "choices")
        return self._step(np.ascontiguousarray(given, np.int64), timeout)

    def menus(self) -> NDArray[np.int32]:
        """The actions on offer, by game, place and field, padded with -1 to the longest menu.

        The fields are those of an Action, with the kind as its place in `battle.action_kinds`.
        """
        return self._tables.menus()

    def state(self, index: int) -> State:
        """A copy of one row's position, whose `legal_actions` are that row's menu."""
        return State(self.battle, self._tables.state(values.whole(index, "index", 0, self.size - 1)))

    def _step(self, choices: NDArray[np.int64] | None, timeout: float | None) -> Batch:
        return Batch(**self._tables.step(choices, self._observe, self._threads, values.timeout(timeout)))

    def __reduce__(self) -> tuple[object, ...]:
        raise Error("a VectorEnv cannot be saved or copied: make one in each process, with its own seed")

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.size} games of {self.battle.title!r}, seed {self.seed}>"
