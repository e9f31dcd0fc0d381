"""The ways in to the PettingZoo and Gymnasium environments, which import without those packages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from enfilade.envs.layouts import NEWEST, Starts
from enfilade.errors import Error, how_to_install
from enfilade.play.battle import BattleSource, load_battle

if TYPE_CHECKING:
    from enfilade.envs.aec import BattleEnv
    from enfilade.envs.gym import GymnasiumEnv


def aec_env(
    battle: BattleSource,
    *,
    swap: bool = False,
    render_mode: str | None = None,
    menu_version: int = 1,
    observation_version: int = 1,
    skip_forced: bool = False,
) -> BattleEnv:
    """A PettingZoo AEC environment. Its agents are "side_0" and "side_1", and it rolls the dice itself."""
    with _needing_the_extra():
        from enfilade.envs.aec import BattleEnv
    return BattleEnv(
        load_battle(battle),
        swap=swap,
        render_mode=render_mode,
        menu_version=menu_version,
        observation_version=observation_version,
        skip_forced=skip_forced,
    )


def gymnasium_env(
    battle: Starts,
    size: int,
    *,
    side: int = 0,
    opponent: str = "heuristic",
    seed: int | None = None,
    swap: bool = False,
    menu_version: int = NEWEST,
    observation_version: int = NEWEST,
    skip_forced: bool = True,
    off_menu: str = "refuse",
    threads: int | None = None,
) -> GymnasiumEnv:
    """A Gymnasium vector environment, in which you play one side against a built-in player.

    With `off_menu="first"`, an action that is not on offer plays the menu's first in place of an Error.
    """
    with _needing_the_extra():
        from enfilade.envs.gym import GymnasiumEnv
    return GymnasiumEnv(
        battle,
        size,
        side,
        opponent,
        off_menu,
        seed=seed,
        swap=swap,
        menu_version=menu_version,
        observation_version=observation_version,
        skip_forced=skip_forced,
        threads=threads,
    )


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as missing:
        raise Error(f"this environment needs {missing.name}: {how_to_install('learn')}") from None
