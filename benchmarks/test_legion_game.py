"""Legion battles: an activation's cost, and how it grows with the armies."""

import tomllib
from functools import partial
from itertools import product
from pathlib import Path

import pytest

import enfilade
from benchmarks.real_cards import OUTSIDE, full_set
from benchmarks.yardsticks import Ratio, best_seconds, plain_roll, seconds_of_each
from enfilade.play import Dice, play_games

EXAMPLES = Path(__file__).parents[1] / "examples"
YEARS = (2018, 2026)
GAMES = 50
PLAYERS = {"heuristic/1": 150, "heuristic/2": 70}  # the most plain rolls for an activation


def example(year):
    return enfilade.load_battle(EXAMPLES / f"legion-{year}-battle.toml")


def with_armies_of(size):
    """The 2026 battle with so many units a side, in the same mix at every size."""
    data = example(2026).to_dict()
    for side, picks in zip(data["sides"], ((0, 1, 4, 9), (0, 1, 4, 6)), strict=True):
        side["units"] = [side["units"][pick] for pick in picks] * (size // len(picks))
    return enfilade.load_battle(data)


def real_battles():
    """Each Rebel tournament list against each Imperial one, on the 2026 example's table."""
    cards, data = full_set(), tomllib.loads((EXAMPLES / "legion-2026-battle.toml").read_text("utf-8"))
    armies = (sorted(OUTSIDE.glob(f"lists/*-{faction}-*.json")) for faction in ("rebel", "empire"))
    return [
        enfilade.load_battle(data | {"sides": [{"list": str(path)} for path in pair]}, cards=cards)
        for pair in (product(*armies) if cards else ())
    ]


def play(battle, players, games=GAMES):
    return play_games(battle, games, seed=1, players=players, threads=1)


def activation_seconds(battles, players, games=GAMES):
    plays = [partial(play, battle, players, games) for battle in battles]
    return sum(seconds_of_each(plays)) / sum(played()["activations"].sum() for played in plays)


def reference_seconds(battle, games=2):
    """Seconds that the reference takes to replay the core's games. It is spared the choosing."""
    from enfilade.reference.legion.battle import Game

    twin, seconds = Game(battle.to_dict()), 0.0
    for game in range(games):
        state, dice, actions = battle.start(), Dice(1, game), []
        while not state.finished:
            actions.append(tuple(dice.step(state, "heuristic/1")[0]))

        def replay(actions=actions, score=state.outcome.score):
            position, _ = twin.start(False)
            for action in actions:
                twin.apply(position, action)
            assert tuple(twin.outcome(position)["score"]) == score

        seconds += best_seconds(replay, runs=2)
    return seconds


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("year", YEARS)
def test_games(benchmark, year, players):
    games = benchmark(play, example(year), players, 100)
    assert games["activations"].mean() > 60
    assert 0.1 < (games["winner"] == 0).mean() < 0.9


def test_real_lists(benchmark):
    battles = real_battles() or pytest.skip("there are no real lists")
    played = benchmark(lambda: [play(battle, "heuristic/2", 10) for battle in battles])
    for battle, games in zip(battles, played, strict=True):
        state, dice = battle.start(), Dice(1, 0)
        while not state.finished:
            dice.step(state, "heuristic/2")
        assert games["winner"][0] == (-1 if state.outcome.winner is None else state.outcome.winner)
        assert games["activations"].mean() > 50


def ratios():
    for year, (players, most) in product(YEARS, PLAYERS.items()):
        cost = activation_seconds([example(year)], players) / plain_roll()
        yield Ratio(f"An activation of the {year} example with `{players}`", cost, "plain rolls", most, True)
    if battles := real_battles():
        cost = activation_seconds(battles, "heuristic/2", 10) / plain_roll()
        work = "An activation between tournament lists with `heuristic/2`"
        yield Ratio(work, cost, "plain rolls", PLAYERS["heuristic/2"], at_most=True)
    core = best_seconds(partial(play, example(2026), "heuristic/1", 2))
    yield Ratio("The 2026 example", reference_seconds(example(2026)) / core, "times as fast as the reference")
    large, small = (activation_seconds([with_armies_of(size)], "heuristic/1", 20) for size in (32, 8))
    yield Ratio("An activation among 64 units", large / small, "times as long as among 16", 4, at_most=True)
