import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import enfilade
from enfilade.play import play_games
from tests.runs.support import BATTLE, EXCHANGE, LEGION_BATTLE, result_of

pytestmark = pytest.mark.threads
forks = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def follows_the_heuristic(state):
    return state.heuristic()


def kills_its_process(state):
    os._exit(1)


@pytest.mark.parametrize("file", [BATTLE, LEGION_BATTLE])
def test_the_summary_is_that_of_the_games(file):
    options = {"seed": 5, "start": 11, "swap": True}
    run, rows = enfilade.simulate(file, 130, **options), play_games(file, 130, **options)
    assert (*run.wins, run.draws) == tuple((rows["winner"] == who).sum() for who in (0, 1, -1))
    assert run.activations == rows["activations"].sum()
    assert run.signature == f"{rows['hash'].sum():016x}"
    assert [score.mean for score in run.scores] == pytest.approx(rows["score"].mean(axis=0))
    assert [unit.damage.mean for unit in run.units] == pytest.approx(rows["damage"].mean(axis=0))
    assert [unit.survival.mean for unit in run.units] == pytest.approx(rows["survived"].mean(axis=0))
    assert all(
        rate.low <= wins / 130 <= rate.high for rate, wins in zip(run.win_rates, run.wins, strict=True)
    )
    assert result_of(pickle.loads(pickle.dumps(run))) == result_of(run)


@forks
def test_the_result_is_the_same_for_any_threads_shards_or_executor(battle):
    expected = result_of(enfilade.simulate(battle, 101, seed=2, swap=True, threads=1))
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2) as processes:
        for how in [
            {"threads": 3},
            {"shard_size": 1},
            {"shard_size": 7, "executor": threads, "threads": 2},
            {"shard_size": 13, "executor": processes},
        ]:
            assert result_of(enfilade.simulate(battle, 101, seed=2, swap=True, **how)) == expected


def test_the_seed_the_players_and_swapping_each_matter(battle):
    options = [{}, {"seed": 2}, {"swap": True}, {"players": ("heuristic", "random")}]
    assert len({enfilade.simulate(battle, 10, **{"seed": 1} | how).signature for how in options}) == 4


def test_a_run_without_a_seed_says_which_it_drew(battle):
    run = enfilade.simulate(battle, 5)
    assert enfilade.simulate(battle, 5, seed=run.seed).signature == run.signature
    assert enfilade.simulate(battle, 5).seed != run.seed


def test_a_python_player_plays_the_same_games(battle):
    run = enfilade.simulate(battle, 3, seed=1, players=(follows_the_heuristic, "heuristic"))
    assert run.signature == enfilade.simulate(battle, 3, seed=1).signature
    assert run.provenance["players"][0].endswith("follows_the_heuristic")


def test_each_game_can_be_replayed(battle):
    run = enfilade.simulate(battle, 2, seed=3, start=6, swap=True, players="random")
    hashes = [int(run.replay(game).to_dict()["hash"], 16) for game in (6, 7)]
    assert f"{sum(hashes) % 2**64:016x}" == run.signature
    with pytest.raises(enfilade.Error, match="between 6 and 7"):
        run.replay(8)


@pytest.mark.parametrize("pooled", [False, True])
def test_progress_climbs_to_the_total_on_the_calling_thread(battle, pooled):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        enfilade.simulate(
            battle,
            50,
            shard_size=10,
            executor=pool if pooled else None,
            progress=lambda done, total: seen.append((done, total, threading.get_ident())),
        )
    assert seen == [(done, 50, threading.get_ident()) for done in range(0, 51, 10)]


def test_memory_is_flat_at_ten_times_the_games(battle):
    def peak(games):
        tracemalloc.start()
        enfilade.simulate(battle, games, seed=1, threads=1, shard_size=10**5)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(5200) < 1.2 * peak(520)


@pytest.mark.deadline
@pytest.mark.parametrize("pooled", [False, True])
def test_ctrl_c_stops_a_run_and_its_threads_within_a_second(battle, pooled):
    sent = []

    def interrupt():
        sent.append(time.monotonic())
        signal.raise_signal(signal.SIGINT)

    timer = threading.Timer(0.3, interrupt)
    timer.start()
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(2) as pool:
        enfilade.simulate(battle, 10**6, shard_size=250_000, executor=pool if pooled else None)
    assert time.monotonic() - sent[0] < 1


@pytest.mark.parametrize("pooled", [False, True])
def test_a_timeout_ends_a_run(battle, pooled):
    with ThreadPoolExecutor(1) as pool, pytest.raises(enfilade.Error) as refusal:
        enfilade.simulate(battle, 10**6, timeout=0.1, executor=pool if pooled else None)
    assert refusal.value.field == "timeout"


def test_several_threads_can_simulate_at_once(battle):
    def signature(seed):
        return enfilade.simulate(battle, 30, seed=seed, threads=2).signature

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(signature, range(4))) == list(map(signature, range(4)))


@forks
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_can_simulate(battle):
    expected = enfilade.simulate(battle, 30, seed=1, threads=2).signature
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        assert child.submit(enfilade.simulate, battle, 30, seed=1, threads=2).result(60).signature == expected


@forks
def test_an_executor_that_fails_is_explained(battle):
    with ProcessPoolExecutor(1) as pool:
        with pytest.raises(enfilade.Error, match="top of a module"):
            enfilade.simulate(battle, 2, players=lambda state: state.heuristic(), executor=pool)
        with pytest.raises(enfilade.Error, match=r"lost a shard|takes no more work"):
            enfilade.simulate(battle, 2, players=kills_its_process, executor=pool)
    with pytest.raises(enfilade.Error, match="takes no more work"):
        enfilade.simulate(battle, 2, executor=pool)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("games", 0),
        ("games", 1.5),
        ("games", 10**30),
        ("start", -1),
        ("start", 2**63),
        ("seed", "x"),
        ("players", "hueristic"),
        ("swap", "maybe"),
        ("threads", 0),
        ("executor", 4),
        ("scheduler", ""),
        ("scheduler", 8786),
        ("out", 3),
        ("out", BATTLE),
        ("shard_size", 0),
        ("progress", True),
        ("timeout", -1),
    ],
)
def test_a_bad_option_is_refused_by_name(battle, field, value):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.simulate(battle, **{field: value})
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("distributed", "--scheduler", "cluster"), ("pyarrow", "--out", "parquet")],
)
def test_a_missing_extra_is_named(tmp_path, module, option, extra):
    program = f"import sys; sys.modules[{module!r}] = None; from enfilade.cli.app import main; main()"
    command = [sys.executable, "-c", program, "simulate", BATTLE, option, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert f"pip install '.[{extra}]'" in done.stderr


def test_the_command_prints_json(cli, battle):
    done = cli("simulate", BATTLE, "--games", 20, "--seed", 4, "--threads", 2, "--swap", "--json")
    printed = json.loads(done.out)
    assert done.status == 0
    assert {"games", "wins", "draws", "activations", "seconds", "signature"} <= set(printed)
    assert sum(printed["wins"]) + printed["draws"] == 20
    assert result_of(done.out) == result_of(enfilade.simulate(battle, 20, seed=4, swap=True))


@pytest.mark.parametrize("games", [1, 20])
def test_the_command_prints_every_side_and_unit(cli, battle, games):
    done, run = (
        cli("simulate", BATTLE, "--games", games, "--seed", 4),
        enfilade.simulate(battle, games, seed=4),
    )
    for text in (
        *run.sides,
        *(unit.name for unit in run.units),
        run.signature,
        f"{run.win_rates[0].high:.1%}",
    ):
        assert text in done.out


def test_the_command_saves_one_game(cli, battle, tmp_path):
    file = tmp_path / "game.jsonl"
    assert cli("simulate", BATTLE, "--games", 4, "--seed", 4, "--swap", "--save-replay", 3, file).status == 0
    saved = enfilade.replay(file)
    assert saved.matches
    assert saved.to_dict()["hash"] == enfilade.simulate(battle, 1, start=3, seed=4, swap=True).signature
    assert "between 0 and 3" in cli("simulate", BATTLE, "--games", 4, "--save-replay", 4, file).err


def test_the_command_refuses_a_scenario(cli):
    done = cli("simulate", EXCHANGE)
    assert (done.status, done.out) == (2, "")
    assert "not a battle" in done.err


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_shows_progress_until_ctrl_c():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "enfilade", "simulate", BATTLE, "--games", "1000000000"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as run:
        os.close(theirs)
        shown = b""
        try:
            while b"/1000000000" not in shown:
                shown += os.read(ours, 4096)
            run.send_signal(signal.SIGINT)
            while b"Stopped" not in shown:
                shown += os.read(ours, 4096)
            assert (run.wait(30), run.stdout.read()) == (130, b"")
        finally:
            run.kill()
            os.close(ours)
    assert b"Traceback" not in shown
