"""Whole Legion battles between heuristic players: an activation's cost, and how it grows with the armies."""

from pathlib import Path

import pytest

import enfilade
from benchmarks.yardsticks import Ratio, best_seconds, plain_roll
from enfilade.play import Dice, play_games

EXAMPLES = Path(__file__).parents[1] / "examples"
YEARS = (2018, 2026)
GAMES = 500


def example(year):
    return enfilade.load_battle(EXAMPLES / f"legion-{year}-battle.toml")


def with_armies_of(size):
    """The 2026 battle with so many units a side, in the same mix at every size."""
    data = example(2026).to_dict()
    for side, picks in zip(data["sides"], ((0, 1, 4, 9), (0, 1, 4, 6)), strict=True):
        side["units"] = [side["units"][pick] for pick in picks] * (size // len(picks))
    return enfilade.load_battle(data)


def play(battle, games=GAMES):
    return play_games(battle, games, seed=1, threads=1)


def activation_seconds(battle, games=GAMES):
    return best_seconds(lambda: play(battle, games), runs=3) / play(battle, games)["activations"].sum()


def reference_seconds(battle, games=2):
    """Seconds that the reference takes to replay the core's games. It is spared the choosing."""
    from enfilade.reference.legion.battle import Game

    twin, seconds = Game(battle.to_dict()), 0.0
    for game in range(games):
        state, dice, actions = battle.start(), Dice(1, game), []
        while not state.finished:
            actions.append(tuple(dice.step(state, "heuristic")[0]))

        def replay(actions=actions, score=state.outcome.score):
            position, _ = twin.start(False)
            for action in actions:
                twin.apply(position, action)
            assert tuple(twin.outcome(position)["score"]) == score

        seconds += best_seconds(replay, runs=1)
    return seconds


@pytest.mark.parametrize("year", YEARS)
def test_games(benchmark, year):
    games = benchmark(play, example(year), 100)
    assert games["activations"].mean() > 60
    assert 0.1 < (games["winner"] == 0).mean() < 0.9


def ratios():
    for year in YEARS:
        battle = example(year)
        cost = activation_seconds(battle) / plain_roll()
        yield Ratio(f"Legion {year} activation, heuristic players", cost, "plain rolls", 150, at_most=True)
        core = best_seconds(lambda battle=battle: play(battle, 2), calls=20)
        yield Ratio(
            f"Legion {year} games, against the reference", reference_seconds(battle) / core, "times as fast"
        )
    growth = activation_seconds(with_armies_of(32), 100) / activation_seconds(with_armies_of(8), 400)
    yield Ratio("Legion activation, 64 units against 16", growth, "times as long", 4, at_most=True)
