"""Thousands of games, stepped in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enfilade import _core
from enfilade._common import limits, values
from enfilade.envs.layouts import NEWEST, ObservationLayout, Starts, battle_of, read_starts
from enfilade.errors import Error
from enfilade.play import players as seats
from enfilade.play.battle import Battle, State


class Batch(NamedTuple):
    """Where every game stands, a row for each. `rewards` and `done` tell of the step just taken."""

    game: NDArray[np.uint64]
    side: NDArray[np.int8]
    offered: NDArray[np.int32]
    mask: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    observations: NDArray[np.float32] | None = None


class VectorEnv:
    """`size` games. The core rolls the dice, and each game waits at a choice for the caller.

    A choice is a place in that game's menu of legal actions. A game that ends gives way at once to the next:
    row i plays games `start + i`, `start + i + size` and so on of the seed's run. `players` names, for each
    side, the built-in player that plays it, or None if the caller does.

    `battle` may be a state to start from, or a list of battles and states, which the games take in turn.
    With `skip_forced`, a menu of one action is played without asking.
    """

    _show_endings = False

    def __init__(
        self,
        battle: Starts,
        size: int,
        *,
        seed: int | None = None,
        start: int = 0,
        players: Sequence[str | None] = (None, None),
        swap: bool = False,
        observations: bool = False,
        threads: int | None = None,
        menu_version: int = 1,
        observation_version: int = 1,
        skip_forced: bool = False,
    ) -> None:
        starts = read_starts(battle)
        self.battles = tuple(map(battle_of, starts))
        self.battle = self.battles[0]
        self.size = values.whole(size, "size", 1, _core.play.MAX_TABLES)
        self.menu_size = _core.play.MAX_MENU
        self.menu_version = values.whole(menu_version, "menu_version", 1, NEWEST)
        self.layout = ObservationLayout(
            starts, values.whole(observation_version, "observation_version", 1, NEWEST)
        )
        self.observation_size = self.layout.size
        self.observation_version = self.layout.name
        self._observe = values.flag(observations, "observations")
        if self._observe and self.layout.version == 1 and len(set(self.battles)) > 1:
            raise Error("must be 2 to mix battles, since version 1 differs with each", "observation_version")
        if self._observe and 4 * self.size * self.layout.size > limits.ARRAY_BYTES // 4:
            raise Error(f"is too large for observations of {self.layout.size:,} numbers each", "size")
        self._skip_forced = values.flag(skip_forced, "skip_forced")
        self._swap = values.flag(swap, "swap")
        self._threads = values.threads(threads)
        both = [None if player is None else seats.checked(player) for player in seats.both_sides(players)]
        if any(map(callable, both)):
            raise Error("must each be a built-in player, or None for a side that you play", "players")
        self._players = both
        edges = (False, True)[: 1 + self._swap]
        self._openings = [_opening(one, swapped) for one in starts for swapped in edges]
        self.seed = values.seed(seed)
        self._begin_run(self.seed, values.whole(start, "start", 0, limits.LAST_INDEX))

    def _begin_run(self, seed: int, start: int) -> None:
        self.seed = seed
        self._tables = _core.play.Tables(
            [opening._position for opening in self._openings],
            seats.run(seed, start, self._players, self._swap),
            self.size,
            self.menu_version,
            self.layout.version,
            self._skip_forced,
            self._show_endings,
        )

    def reset(self, *, timeout: float | None = None) -> Batch:
        """Go back to the start of the first games."""
        return self._step(None, timeout)

    def step(self, choices: ArrayLike, *, timeout: float | None = None) -> Batch:
        """Play one choice in every game. If any is not on offer, this raises Error and no game changes."""
        return self._step(self._checked(choices), timeout)

    def _checked(self, choices: ArrayLike) -> NDArray[np.int64]:
        try:
            given = np.asarray(choices)
        except (TypeError, ValueError, MemoryError):
            given = np.empty(0)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise Error(f"must be {self.size} whole numbers, one for each game", "choices")
        return np.ascontiguousarray(given, np.int64)

    def menus(self) -> NDArray[np.int32]:
        """The actions on offer, by game, place and field, padded with -1 to the longest menu.

        The fields are those of an Action, with the kind as its place in `battle.action_kinds`.
        """
        return self._tables.menus()

    def state(self, index: int) -> State:
        """A copy of one row's position."""
        position, game = self._tables.state(values.whole(index, "index", 0, self.size - 1))
        return State(self._openings[game % len(self._openings)].battle, position)

    def _step(self, choices: NDArray[np.int64] | None, timeout: float | None) -> Batch:
        return Batch(**self._tables.step(choices, self._observe, self._threads, values.timeout(timeout)))

    def __reduce__(self) -> tuple[object, ...]:
        raise Error("a VectorEnv cannot be saved or copied: make one in each process, with its own seed")

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.size} games of {self.battle.title!r}, seed {self.seed}>"


def _opening(start: Battle | State, swapped: bool) -> State:
    if isinstance(start, Battle):
        return start.start(swapped)
    if swapped:
        raise Error("cannot exchange the edges of a state, whose game has begun", "swap")
    return start
