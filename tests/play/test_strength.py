"""What makes a win rate evidence: heuristic/2 is strong, and no order of lines or choice of edge sways it."""

import random

import numpy as np
import pytest

from enfilade import _core, load_battle
from tools import arenas, measure_players, tune
from tools.measure_players import points

pytestmark = pytest.mark.bulk


@pytest.fixture(scope="module", params=["helldorado", "legion-2026"])
def example(request):
    return load_battle(arenas.EXAMPLES / f"{request.param}-battle.toml").to_dict()


@pytest.fixture(scope="module")
def mirror(example):
    first, second = example["sides"]
    return load_battle(example | {"sides": [first, first | {"name": second["name"]}]})


def test_it_wins_seven_mirror_games_in_ten_against_the_first_version(mirror):
    assert points(mirror, 200, 1, "heuristic/2", "heuristic/1").mean() >= 0.7


def test_shuffling_the_lines_moves_no_win_rate(example):
    rng, games = random.Random(1), 400
    runs = [points(measure_players.shuffled(example, rng), games, seed, "heuristic/2") for seed in range(4)]
    noise = np.mean([run.std() for run in runs]) / games**0.5
    assert np.ptp([run.mean() for run in runs]) < 5 * noise


def test_tuning_mends_a_weight_that_is_far_off():
    [battle, *_] = arenas.for_measuring("helldorado")
    timid = np.array(list((_core.play.weights(battle._setup.engine)[0] | {"prudence": 3.0}).values()))
    assert tune.tune_weights([tune.retuned(battle, timid, timid)], 100, 0.1, 1)["prudence"] < 2.5
