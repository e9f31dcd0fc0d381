"""Runs on a real scheduler and real worker processes, on loopback."""

import json
import signal
import socket
import sys
import time

import pytest

import enfilade
from benchmarks.loopback import Loopback, wait_until
from enfilade.runs import cluster as cluster_module
from tests.contests.support import ESCORT, RAIDERS
from tests.runs.support import BATTLE, EXCHANGE, assert_each_game_once, result_of, shard_files, start_command

# One cluster serves them all, so they stay in one process.
pytestmark = pytest.mark.xdist_group("cluster")

GAMES, SHARD = 8000, 80
COMMAND = ("simulate", BATTLE, "--games", GAMES, "--seed", 7, "--swap", "--shard-size", SHARD, "--json")
JOB = {"games": GAMES, "seed": 7, "swap": True, "shard_size": SHARD}
OLD = "import enfilade; enfilade.__version__ = '0.0.1'"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("cluster")) as started:
        started.add_worker()
        yield started


@pytest.fixture(scope="module")
def local(battle):
    return enfilade.simulate(battle, GAMES, seed=7, swap=True)


def assert_resumes(cli, cluster, local, folder):
    stored = len(shard_files(folder)) * SHARD
    assert 0 < stored < GAMES
    done = cli(*COMMAND, "--scheduler", cluster.address, "--out", folder)
    assert json.loads(done.out)["resumed"] == stored
    assert result_of(done.out) == result_of(local)
    assert_each_game_once(folder, local)


def test_a_worker_that_is_killed_loses_no_game(cluster, battle, local, tmp_path):
    before = set(cluster.client.nthreads())
    victim = cluster.add_worker()
    (address,) = set(cluster.client.nthreads()) - before

    def kill_it_at_work(done, total):
        if done > GAMES // 5 and victim.poll() is None and cluster.client.processing()[address]:
            cluster.kill(victim)

    run = enfilade.simulate(battle, **JOB, scheduler=cluster.address, out=tmp_path, progress=kill_it_at_work)
    assert victim.poll() is not None
    assert result_of(run) == result_of(local)
    assert_each_game_once(tmp_path, run)


def test_a_client_that_is_killed_resumes(cli, cluster, local, tmp_path):
    with start_command(*COMMAND, "--scheduler", cluster.address, "--out", tmp_path) as client:
        try:
            wait_until(lambda: len(shard_files(tmp_path)) >= 3)
        finally:
            client.kill()
    assert_resumes(cli, cluster, local, tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_fills_stops_the_client_and_loses_nothing(cli, cluster, local, tmp_path):
    import resource

    with start_command(*COMMAND, "--scheduler", cluster.address, "--out", tmp_path) as client:
        try:
            wait_until(lambda: len(shard_files(tmp_path)) >= 3)
            # From here the kernel takes the first kilobyte of a file, and refuses the rest.
            resource.prlimit(client.pid, resource.RLIMIT_FSIZE, (1000, 1000))
            out, err = client.communicate(timeout=60)
        finally:
            client.kill()
    assert (client.returncode, json.loads(out)["cause"] in err) == (2, True)
    assert "the same command resumes" in err
    assert "Traceback" not in err
    assert not list(tmp_path.glob(".*"))
    assert_resumes(cli, cluster, local, tmp_path)


def test_a_sweep_is_the_same_on_a_client_that_stays_open(cluster, battle):
    for source, grid in [(battle, {"switches.turns": [2, 3]}), (EXCHANGE, {"attacker.cbt": [5, 6]})]:
        there = enfilade.sweep(source, grid, 60, seed=1, shard_size=25, scheduler=cluster.client)
        assert result_of(there) == result_of(enfilade.sweep(source, grid, 60, seed=1))
    assert cluster.client.status == "running"


def test_a_player_that_the_cluster_lacks_is_reported(cli, cluster, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def play(state):\n    return state.heuristic()\n")
    monkeypatch.syspath_prepend(tmp_path)
    done = cli(
        "simulate", BATTLE, "--games", 1, "--players", "only_here:play", "--scheduler", cluster.address
    )
    assert done.status == 2
    assert "install their modules" in done.err


def test_a_worker_on_another_version_is_refused(cli, cluster, battle):
    joined = []

    def add_an_old_worker(done, total):
        if done and not joined:
            joined.append(cluster.add_worker("--preload", OLD))

    try:
        with pytest.raises(enfilade.Error, match=r"a worker has Enfilade 0\.0\.1"):
            enfilade.simulate(battle, **JOB, scheduler=cluster.address, progress=add_an_old_worker)
        done = cli("simulate", BATTLE, "--games", 1, "--scheduler", cluster.address)
    finally:
        cluster.kill(joined[0])
    assert done.status == 2
    assert "the worker at tcp://127.0.0.1:" in done.err
    assert f"has Enfilade 0.0.1, and this run uses {enfilade.__version__}" in done.err


def test_a_scheduler_without_workers_or_that_dies_is_reported(cli, battle, local, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0.1)
    with Loopback(tmp_path) as doomed:
        assert f"`dask worker {doomed.address}`" in cli(*COMMAND, "--scheduler", doomed.address).err
        doomed.add_worker()
        doomed.client.close()
        with start_command(*COMMAND, "--scheduler", doomed.address, "--out", tmp_path / "out") as client:
            try:
                wait_until(lambda: shard_files(tmp_path / "out"))
                doomed.scheduler.kill()
                _, err = client.communicate(timeout=60)
            finally:
                client.kill()
    assert (client.returncode, err) == (2, f"error: scheduler: the connection to {doomed.address} was lost\n")
    assert result_of(enfilade.simulate(battle, **JOB, out=tmp_path / "out")) == result_of(local)


def test_an_unreachable_scheduler_gets_a_prompt_message(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    began = time.monotonic()
    done = cli(*COMMAND, "--scheduler", address, "--out", tmp_path / "out")
    assert time.monotonic() - began < 10
    assert done.status == 2
    assert address in done.err
    assert "`dask scheduler`" in done.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "address", ["smoke://127.0.0.1:0", "tcp://127.0.0.1:x", "127.0.0.1:99999", "127.0.0.1"]
)
def test_a_malformed_address_is_refused(battle, address):
    with pytest.raises(enfilade.Error, match="not a usable address"):
        enfilade.simulate(battle, 1, scheduler=address)


@pytest.mark.skipif(sys.platform != "linux", reason="needs SIGSTOP")
def test_the_timeout_holds_when_a_worker_freezes_or_is_lost_with_its_shards(battle, tmp_path):
    def assert_times_out(**options):
        began = time.monotonic()
        with pytest.raises(enfilade.Error, match="timeout: the time ran out"):
            enfilade.simulate(battle, 10**6, shard_size=5, scheduler=doomed.client, **options)
        assert time.monotonic() - began < options["timeout"] + 10

    def lose_the_worker(done, total):
        if done and worker.poll() is None:
            wait_until(lambda: not any(doomed.client.processing().values()))
            doomed.kill(worker)

    with Loopback(tmp_path) as doomed:
        worker = doomed.add_worker()
        enfilade.simulate(battle, 5, scheduler=doomed.client)
        worker.send_signal(signal.SIGSTOP)
        try:
            assert_times_out(timeout=0.5)
        finally:
            worker.send_signal(signal.SIGCONT)
        assert_times_out(timeout=2, progress=lose_the_worker)
        assert worker.poll() is not None


def test_a_tournament_in_stages_is_the_same_on_a_cluster(cluster):
    lists, options = [ESCORT, RAIDERS], {"seed": 1, "until_decided": True}
    there = enfilade.tournament(lists, scheduler=cluster.address, shard_size=5, **options)
    assert result_of(there) == result_of(enfilade.tournament(lists, **options))
