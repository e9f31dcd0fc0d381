"""The vector environment behind Gymnasium's interface."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from enfilade._common import values
from enfilade.envs import vector
from enfilade.envs.layouts import Starts
from enfilade.errors import Error
from enfilade.play.actions import Action

Observations = dict[str, NDArray[Any]]
_INT32 = np.iinfo(np.int32)


class _Games(vector.VectorEnv):
    _show_endings = True


class GymnasiumEnv(VectorEnv[Observations, NDArray[Any], NDArray[Any]]):
    """You play `side` against a built-in player. `games` is the `VectorEnv` beneath."""

    def __init__(
        self, battle: Starts, size: int, side: int, opponent: str, off_menu: str, **options: Any
    ) -> None:
        self.side = values.whole(side, "side", 0, 1)
        opponent = values.instance(opponent, str, "opponent")
        players = (opponent, None) if self.side else (None, opponent)
        self._forgives = values.word(off_menu, "off_menu", ("refuse", "first")) == "first"
        self.games = _Games(battle, size, players=players, observations=True, **options)
        self._offered: NDArray[np.int32] | None = None
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = self.games.size
        places = self.games.menu_size
        self.single_action_space = spaces.Discrete(places)
        self.single_observation_space = spaces.Dict(
            observation=spaces.Box(-1, 1, (self.games.observation_size,), np.float32),
            action_mask=spaces.Box(0, 1, (places,), np.int8),
            menu=spaces.Box(_INT32.min, _INT32.max, (places, len(Action._fields)), np.int32),
        )
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """With a seed, begin that seed's run. Without one, begin games that have not been played."""
        if options is not None and values.table(options, "options"):
            raise Error("are not taken: every row is reset at once", "options")
        if seed is not None:
            seed = values.seed(seed)
            super().reset(seed=seed)
            self.games._begin_run(seed, 0)
        elif self._offered is not None:
            self.games._begin_run(self.games.seed, self._last_game + 1)
        return self._shown(self.games.reset())

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        choices = self.games._checked(actions)
        if self._forgives and self._offered is not None:
            choices = np.where((choices >= 0) & (choices < self._offered), choices, 0)
        batch = self.games.step(choices)
        observations, info = self._shown(batch)
        rewards = batch.rewards[:, self.side].astype(np.float64)
        return observations, rewards, batch.done, np.zeros_like(batch.done), info

    def _shown(self, batch: vector.Batch) -> tuple[Observations, dict[str, Any]]:
        self._offered, self._last_game = batch.offered, int(batch.game.max())
        mask = batch.mask.view(np.int8)
        mask[:, 0] = 1  # a game that has just ended ignores its action, but a policy must have one to pick
        offered = self.games.menus()
        menus = np.full((*mask.shape, offered.shape[2]), -1, np.int32)
        menus[:, : offered.shape[1]] = offered
        observations = {"action_mask": mask, "menu": menus, "observation": np.asarray(batch.observations)}
        return observations, {"game": batch.game, "_game": np.ones(self.num_envs, bool)}
