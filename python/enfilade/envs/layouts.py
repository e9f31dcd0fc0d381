"""The versions of menus and observations, on which a trained model depends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from enfilade import _core
from enfilade._common import digests, limits, values
from enfilade.errors import Error
from enfilade.play.actions import Action
from enfilade.play.battle import Battle, BattleSource, State, load_battle

Start: TypeAlias = "BattleSource | State"
Starts: TypeAlias = "Start | Sequence[Start]"

NEWEST = 2
PARTS = ("game", "units", "areas")


def menu(state: State, version: int = NEWEST) -> list[Action]:
    """The actions that an environment offers. Version 2 begins with that of heuristic/2."""
    version = values.whole(version, "version", 1, NEWEST)
    offered = values.instance(state, State, "state")._position.menu(version)[0]
    return list(map(state.battle._words.action, offered))


def read_starts(given: Starts) -> list[Battle | State]:
    """Battles and states, all of one game."""
    several: Sequence[Any] = (
        values.listed(given, "battle", limits.MIXED_BATTLES) if isinstance(given, list | tuple) else [given]
    )
    starts = [start.copy() if isinstance(start, State) else load_battle(start) for start in several]
    if len({battle_of(start).game for start in starts}) != 1:
        raise Error("must be one or more battles or states, all of Legion or all of Hell Dorado", "battle")
    return starts


def battle_of(start: Battle | State) -> Battle:
    return start.battle if isinstance(start, State) else start


class ObservationLayout:
    """What the numbers of an observation mean, for one battle or for a mix.

    Store `name` with a trained model: it changes whenever the numbers change meaning. In version 2, `columns`
    names the numbers of each part, and `rows` counts its rows.
    """

    def __init__(self, battle: Starts, version: int = NEWEST) -> None:
        battles = list(map(battle_of, read_starts(battle)))
        self.version = values.whole(version, "version", 1, NEWEST)
        self.name = f"{battles[0].game}/{self.version}"
        self.size = max(battle._facts["observation_size"] for battle in battles)
        self.columns: dict[str, list[str]] = {}
        self.rows: dict[str, int] = {}
        self._battles = battles
        if self.version > 1:
            self._core = _core.play.FeatureLayout([battle.start()._position for battle in battles])
            self.columns = dict(zip(PARTS, self._core.names, strict=True))
            self.rows = dict(zip(PARTS, self._core.rows, strict=True))
            self.size = sum(len(self.columns[part]) * self.rows[part] for part in PARTS)
            # The columns follow the core's tables, which grow as keywords and stages are added.
            self.name += f".{digests.digest(self.columns)[:6]}"

    def observe(self, state: State, side: int) -> NDArray[np.float32]:
        """What a side may know of a position, as an environment with this layout shows it."""
        state, side = values.instance(state, State, "state"), values.whole(side, "side", 0, 1)
        return state.observation(side) if self.version == 1 else self._core.observe(state._position, side)

    def split(self, observations: ArrayLike) -> dict[str, NDArray[np.float32]]:
        """Views of one observation or a batch: `game` by column, `units` and `areas` by row and column."""
        if self.version == 1:
            raise Error("only version 2 has parts", "version")
        if not isinstance(observations, np.ndarray) or observations.shape[-1:] != (self.size,):
            raise Error(f"must be an array with {self.size} numbers in its last axis", "observations")
        parts, begin = {}, 0
        for part in PARTS:
            rows, width = self.rows[part], len(self.columns[part])
            shape = (*observations.shape[:-1], *[rows] * (part != "game"), width)
            parts[part] = observations[..., begin : begin + rows * width].reshape(shape)
            begin += rows * width
        return parts

    def __reduce__(self) -> tuple[object, ...]:
        return ObservationLayout, (self._battles, self.version)

    def __repr__(self) -> str:
        return f"<ObservationLayout {self.name}, {self.size} numbers>"
