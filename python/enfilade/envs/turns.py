"""The way in to the PettingZoo environment, which imports without PettingZoo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from enfilade.errors import Error, how_to_install
from enfilade.play.battle import BattleSource, load_battle

if TYPE_CHECKING:
    from enfilade.envs.aec import BattleEnv


def aec_env(battle: BattleSource, *, swap: bool = False, render_mode: str | None = None) -> BattleEnv:
    """A PettingZoo AEC environment. Its agents are "side_0" and "side_1", and it rolls the dice itself."""
    try:
        from enfilade.envs.aec import BattleEnv
    except ModuleNotFoundError as missing:
        raise Error(f"this environment needs {missing.name}: {how_to_install('learn')}") from None
    return BattleEnv(load_battle(battle), swap=swap, render_mode=render_mode)
