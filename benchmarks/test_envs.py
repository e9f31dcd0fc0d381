"""`VectorEnv`: its steps against the core's own loop, both choosing at random on one thread."""

from functools import cache
from time import perf_counter

import numpy as np
import pytest

import enfilade
from benchmarks.yardsticks import HERE, Ratio, best_seconds
from enfilade.envs import VectorEnv
from enfilade.play import Dice, play_games

BATTLES = ["legion-2026-battle", "helldorado-battle"]
SIZE = 2048


@cache
def battle(name):
    return enfilade.load_battle(HERE.parent / "examples" / f"{name}.toml")


def core_seconds_a_game(name, games=512):
    return (
        best_seconds(lambda: play_games(battle(name), games, seed=1, players="random", threads=1), 3) / games
    )


def step_seconds_a_game(name, observations):
    """Steps until every row has finished one game, so both sides of the ratio cover whole games.

    Time goes to a game by its share of the choices, and leaves out the caller's own choosing.
    """
    env = VectorEnv(battle(name), SIZE, seed=1, observations=observations, threads=1)
    batch, generator = env.reset(), np.random.default_rng(1)
    seconds, steps, lengths = 0.0, 0, np.zeros(SIZE, int)
    while not lengths.all():
        choices = generator.integers(batch.offered)
        began = perf_counter()
        batch = env.step(choices)
        seconds += perf_counter() - began
        steps += 1
        lengths[batch.done & (lengths == 0)] = steps
    return seconds / (steps * SIZE) * float(lengths.mean())


@pytest.mark.parametrize("observations", [False, True])
@pytest.mark.parametrize("name", BATTLES)
def test_vector_steps(benchmark, name, observations):
    env = VectorEnv(battle(name), SIZE, seed=1, observations=observations, threads=1)
    steps = 100

    def play():
        batch = env.reset()
        for step in range(steps):
            batch = env.step(step % batch.offered)

    benchmark.pedantic(play, rounds=3)
    state, dice = battle(name).start(), Dice(1, 0)
    dice.roll(state)
    for step in range(steps):
        menu = state.legal_actions()
        state.apply(menu[step % len(menu)])
        dice.roll(state)
    assert env.state(0) == state


def ratios():
    for name in BATTLES:
        core = core_seconds_a_game(name)
        unit = "times the core's stepping"
        yield Ratio(
            f"{SIZE:,} states a call, `{name}`", step_seconds_a_game(name, False) / core, unit, 2, True
        )
        yield Ratio("The same with observations", step_seconds_a_game(name, True) / core, unit)
