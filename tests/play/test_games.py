import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from enfilade import Error
from enfilade.play import Action, Dice, play_games, players
from tests.play.support import BATTLES, path_of, same_rows


@pytest.mark.threads
def test_a_row_depends_on_neither_threads_nor_shards(battle):
    options = {"seed": 5, "players": ("heuristic", "random"), "swap": True}
    whole = play_games(battle, 21, threads=1, **options)
    parts = [
        play_games(battle, n, start=start, threads=3, **options) for start, n in ((0, 7), (7, 0), (7, 14))
    ]
    assert same_rows(whole, {name: np.concatenate([part[name] for part in parts]) for name in whole})
    assert whole["game"].tolist() == list(range(21))
    assert whole["swapped"].tolist() == [game % 2 == 1 for game in range(21)]
    assert whole["damage"].shape == whole["survived"].shape == (21, len(battle.units))


def test_the_hash_tells_games_apart(battle):
    runs = [{"seed": 1}, {"seed": 2}, {"seed": 1, "players": "random"}]
    assert len({hash for run in runs for hash in play_games(battle, 10, threads=1, **run)["hash"]}) == 30


def test_swapping_changes_the_odd_games_alone(battle):
    plain, swapped = (play_games(battle, 4, seed=1, swap=swap, threads=1)["hash"] for swap in (False, True))
    assert (plain == swapped).tolist() == [True, False, True, False]


def test_a_python_player_plays_the_same_games_and_cannot_disturb_them(battle):
    def meddler(state):
        action = state.heuristic()
        state.apply(action)
        return action

    options = {"seed": 5, "start": 3, "swap": True, "threads": 1}
    core = play_games(battle, 2, players=("random", "heuristic"), **options)
    python = play_games(battle, 2, players=("random", meddler), **options)
    assert same_rows(core, python)
    assert all(core[name].dtype == python[name].dtype for name in core)


def test_dice_in_python_lead_to_the_same_game(battle):
    rows = play_games(battle, 1, seed=8, start=6, players="random", threads=1)
    state, dice = battle.start(), Dice(8, 6)
    while not state.finished:
        state.apply(dice.choose(state, "random"))
    assert list(state.outcome.damage) == rows["damage"][0].tolist()
    assert state.outcome.activations == rows["activations"][0]


def test_a_python_player_cannot_cheat(battle):
    with pytest.raises(Error, match="is not legal"):
        play_games(battle, 1, seed=1, players=lambda state: Action(state.heuristic().kind, unit=99))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("games", -1),
        ("games", 10**12),
        ("seed", None),
        ("start", 2**64),
        ("players", "clever"),
        ("players", []),
    ],
)
def test_a_bad_argument_is_named(battle, field, value):
    with pytest.raises(Error) as refused:
        play_games(battle, **{"games": 1, "seed": 1, field: value})
    assert refused.value.field == field


def test_players_are_named_with_their_versions(battle):
    assert players.versions(battle, ("Random", players.load("json:loads"))) == ["random/1", "json:loads"]
    with pytest.raises(Error, match="cannot be loaded"):
        players.load("json:no_such_player")


@pytest.mark.parametrize("player", ["heuristic", lambda state: state.heuristic()])
def test_a_timeout_ends_a_run(battle, player):
    with pytest.raises(Error, match="time ran out"):
        play_games(battle, 10**6, seed=1, players=player, threads=1, timeout=0.05)


needs_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")


def interrupt_a_run(battle):
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            play_games(battle, 10**6, seed=1, threads=2, timeout=60)
    finally:
        signal.signal(signal.SIGALRM, handler)


@pytest.mark.deadline
@needs_timer
def test_ctrl_c_ends_a_run(battle):
    began = time.process_time()
    interrupt_a_run(battle)
    assert time.process_time() - began < 2


@pytest.mark.threads
@needs_timer
def test_a_battle_plays_as_before_after_ctrl_c(battle):
    before = play_games(battle, 2, seed=1)["score"].tolist()
    interrupt_a_run(battle)
    assert play_games(battle, 2, seed=1)["score"].tolist() == before


@pytest.mark.threads
def test_several_threads_may_share_a_battle(battle):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: play_games(battle, 12, seed=1, threads=2), range(3))
    assert all(same_rows(first, other) for other in others)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_run_works_after_a_fork(battle):
    before = play_games(battle, 12, seed=1, threads=2)
    if (child := os.fork()) == 0:
        try:
            os._exit(int(not same_rows(before, play_games(battle, 12, seed=1, threads=2, timeout=30))))
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


COUNT = """
import ctypes, json, sys
import enfilade
counter = ctypes.c_long.in_dll(ctypes.CDLL(sys.argv[1]), "allocations")

def allocations(work):
    work()
    before = counter.value
    work()
    return counter.value - before

def run(battle, games, players):
    return allocations(lambda: enfilade.play.play_games(battle, games, seed=1, players=players, threads=1))

for battle in map(enfilade.load_battle, sys.argv[2:]):
    state = battle.start()
    more = [run(battle, 110, players) - run(battle, 10, players) for players in ("heuristic", "random")]
    print(json.dumps({"more": more, "copies": allocations(lambda: [state.copy() for _ in range(100)])}))
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc" or not shutil.which("cc"), reason="needs glibc and cc")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer has the allocator")
def test_a_step_allocates_nothing(tmp_path):
    counter = tmp_path / "counter.so"
    source = Path(__file__).with_name("count_allocations.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", counter, source], check=True)
    command = [sys.executable, "-c", COUNT, counter, *map(path_of, BATTLES)]
    printed = subprocess.check_output(command, env=os.environ | {"LD_PRELOAD": str(counter)}, text=True)
    counts = [json.loads(line) for line in printed.splitlines()]
    assert len(counts) == len(BATTLES)
    for count in counts:
        assert count["copies"] >= 100, "the counter must see the core's allocations"
        # A hundred more games cost only the ten columns' larger arrays.
        assert max(count["more"]) <= 10
