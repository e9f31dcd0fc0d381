"""Hell Dorado: an exact exchange called from Python, rolled exchanges, a duel, and whole games."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

import enfilade
from benchmarks.yardsticks import Ratio, best_seconds, plain_roll, two_thread_gain

EXAMPLES = Path(__file__).parents[1] / "examples"
MEAN_DAMAGE = 4.542464732679639
ROLLS = 500_000
ROWS = 1_000_000
GAMES = 200


def exchange():
    return enfilade.load(EXAMPLES / "helldorado-exchange.toml")


def play(battle, players):
    return enfilade.play.play_games(battle, GAMES, seed=1, players=players, swap=True, threads=1)


def batch(threads):
    rows = np.arange(ROWS)
    columns = {"attacker.cbt": 1 + rows % 10, "attacker.damage": [1, 2, 3, 4, 5], "defender.defense": 4}
    return partial(enfilade.odds_many, columns, rules="helldorado-1635", threads=threads)


def test_exact_exchange(benchmark):
    assert benchmark(enfilade.odds, exchange()).damage_to_defender.mean == pytest.approx(MEAN_DAMAGE)


def test_rolled_exchanges(benchmark):
    rolls = benchmark(enfilade.roll, exchange(), ROLLS, seed=1, threads=1)
    assert rolls.damage_to_defender.mean() == pytest.approx(MEAN_DAMAGE, abs=0.02)


def test_exact_batch(benchmark):
    assert benchmark(batch(1)).damage_to_defender.mean[[0, 4, 9]] == pytest.approx([0.5, 2.5, 3.75])


def test_duel(benchmark):
    duel = benchmark(enfilade.duel, enfilade.load(EXAMPLES / "helldorado-duel.toml"))
    assert duel.wins == pytest.approx((0.4478, 0.3690), abs=1e-4)


@pytest.mark.parametrize("players", ["heuristic/1", "heuristic/2"])
def test_games(benchmark, players):
    games = benchmark(play, enfilade.load_battle(EXAMPLES / "helldorado-battle.toml"), players)
    assert games["activations"].mean() > 50
    assert 0.3 < (games["winner"] == 0).mean() < 0.7


def ratios():
    loaded, roll = exchange(), plain_roll()
    assert enfilade.odds(loaded).damage_to_defender.mean == pytest.approx(MEAN_DAMAGE)
    exact = best_seconds(lambda: enfilade.odds(loaded), calls=500)
    yield Ratio("An exchange's exact odds", exact / roll, "plain rolls", 40, at_most=True)
    read = best_seconds(lambda: enfilade.odds(loaded).damage_to_defender.mean, calls=500)
    yield Ratio("The same, and reading its mean", read / roll, "plain rolls")
    rolled = best_seconds(lambda: enfilade.roll(loaded, ROLLS, seed=1, threads=1), runs=3) / ROLLS
    yield Ratio("An exchange, rolled", rolled / roll, "plain rolls", 0.3, at_most=True)
    batches = {threads: batch(threads) for threads in (1, 2)}
    scaling = two_thread_gain(lambda threads: batches[threads]())
    yield Ratio("`odds_many` on two threads", scaling, "times one thread", 1.7)
    battle = enfilade.load_battle(EXAMPLES / "helldorado-battle.toml")
    for players in ("heuristic/1", "heuristic/2"):
        games = partial(play, battle, players)
        cost = best_seconds(games, runs=5) / games()["activations"].sum() / roll
        yield Ratio(f"An activation with `{players}`", cost, "plain rolls", 15, at_most=True)
