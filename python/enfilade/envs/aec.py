"""One game at a time, behind PettingZoo's agent-environment cycle."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from enfilade import _core
from enfilade._common import values
from enfilade.envs.layouts import NEWEST, ObservationLayout, menu
from enfilade.errors import Error
from enfilade.play.actions import Action
from enfilade.play.battle import Battle, State
from enfilade.play.players import Dice

_MENU_SHAPE = (_core.play.MAX_MENU, len(Action._fields))
_INT32 = np.iinfo(np.int32)


class BattleEnv(AECEnv):  # type: ignore[misc]
    """An action is a place in the menu of legal actions. Winning is worth 1, and losing -1.

    `reset(seed=s)` starts game 0 of that seed's run, and each plain `reset()` the next game.
    """

    def __init__(
        self,
        battle: Battle,
        *,
        swap: bool = False,
        render_mode: str | None = None,
        menu_version: int = 1,
        observation_version: int = 1,
        skip_forced: bool = False,
    ) -> None:
        super().__init__()
        self.battle = battle
        self.menu_version = values.whole(menu_version, "menu_version", 1, NEWEST)
        self.layout = ObservationLayout(
            battle, values.whole(observation_version, "observation_version", 1, NEWEST)
        )
        self.observation_version = self.layout.name
        self._skip_forced = values.flag(skip_forced, "skip_forced")
        self.metadata = {
            "name": f"enfilade_{battle.game}_v{self.layout.version}",
            "render_modes": ["ansi", "svg"],
            "is_parallelizable": False,
        }
        self.render_mode = (
            None if render_mode is None else values.word(render_mode, "render_mode", ("ansi", "svg"))
        )
        self.possible_agents = ["side_0", "side_1"]
        self.action_spaces = {agent: spaces.Discrete(_MENU_SHAPE[0]) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._swap = values.flag(swap, "swap")
        self._game: tuple[State, Dice] | None = None

    @property
    def position(self) -> State:
        """A copy of the whole state, hidden information and all."""
        return self._playing()[0].copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[values.word(agent, "agent", self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[values.word(agent, "agent", self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None and self._game is not None:
            dice = Dice(self._game[1].seed, self._game[1].game + 1)
        else:
            dice = Dice(seed)
        self._game = self.battle.start(dice._swapped(self._swap)), dice
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._settle()

    def step(self, action: int | None) -> None:
        state, dice = self._playing()
        if not self.agents:
            raise Error("the game is over: call reset")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        offered = menu(state, self.menu_version)
        dice._apply(state, offered[values.whole(action, "action", 0, len(offered) - 1)])
        self._settle()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        state = self._playing()[0]
        side = self.possible_agents.index(values.word(agent, "agent", self.possible_agents))
        # The other side's menu would give away its hand.
        offered = state._position.menu(self.menu_version)[0] if state.side == side else []
        mask = (np.arange(_MENU_SHAPE[0]) < len(offered)).astype(np.int8)
        actions = np.full(_MENU_SHAPE, -1, np.int32)
        actions[: len(offered)] = np.reshape(offered, (-1, _MENU_SHAPE[1]))
        return {"observation": self.layout.observe(state, side), "action_mask": mask, "menu": actions}

    def render(self) -> str | None:
        state = self._playing()[0]
        if self.render_mode != "ansi":
            return state.svg() if self.render_mode else None
        view = state.view()
        notes = (f"{unit.name}: {note}" for unit, note in zip(self.battle.units, view.notes, strict=True))
        return "\n".join([view.caption, *notes])

    def close(self) -> None:
        """There is nothing to release."""

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-1, 1, (self.layout.size,), np.float32),
            action_mask=spaces.Box(0, 1, _MENU_SHAPE[:1], np.int8),
            menu=spaces.Box(_INT32.min, _INT32.max, _MENU_SHAPE, np.int32),
        )

    def _playing(self) -> tuple[State, Dice]:
        if self._game is None:
            raise Error("the environment needs a reset before its first use")
        return self._game

    def _settle(self) -> None:
        """Roll on to the next choice, or hand out the rewards."""
        state, dice = self._playing()
        dice.roll(state)
        while self._skip_forced and len(offered := menu(state, self.menu_version)) == 1:
            dice._apply(state, offered[0])
            dice.roll(state)
        if state.side is not None:
            self.agent_selection = self.possible_agents[state.side]
            return
        winner = state.outcome.winner
        for side, agent in enumerate(self.agents):
            self.terminations[agent] = True
            self.rewards[agent] = 0.0 if winner is None else 1.0 if side == winner else -1.0
        self._accumulate_rewards()
