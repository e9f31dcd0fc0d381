"""How runs scale: two workers against one, memory, and what a shard costs beyond its games."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil
import pytest

import enfilade
from benchmarks.loopback import Loopback
from benchmarks.yardsticks import HERE, Ratio, best_seconds, two_thread_gain
from enfilade.play import play_games
from enfilade.runs import Simulation

BATTLE = HERE.parent / "examples/helldorado-battle.toml"
LEGION_BATTLE = HERE.parent / "examples/legion-2026-battle.toml"
SHARD = 20_000  # the default in a long run
GAMES = 200_000

PEAK_MEMORY = """
import re, sys, enfilade
enfilade.simulate(sys.argv[1], int(sys.argv[2]), seed=1, out=sys.argv[3], shard_size=2000)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.parametrize("stored", [False, True])
def test_simulate(benchmark, tmp_path, stored):
    battle = enfilade.load_battle(BATTLE)

    def run():
        return enfilade.simulate(battle, 1000, seed=1, out=tempfile.mkdtemp(dir=tmp_path) if stored else None)

    assert benchmark(run).signature == f"{play_games(battle, 1000, seed=1)['hash'].sum():016x}"


def peak_memory(games: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", PEAK_MEMORY, str(BATTLE), str(games), folder]
        return int(subprocess.run(command, check=True, capture_output=True).stdout)


def local_ratios() -> Iterator[Ratio]:
    battle, games = enfilade.load_battle(BATTLE), SHARD // 4
    bare = best_seconds(lambda: play_games(battle, games, seed=1, threads=1), 3)
    one = best_seconds(lambda: enfilade.simulate(battle, games, seed=1, threads=1), 3)
    gain = two_thread_gain(lambda threads: enfilade.simulate(battle, games, seed=1, threads=threads), 10)
    legion = best_seconds(lambda: enfilade.simulate(LEGION_BATTLE, 1000, seed=1, threads=1), 2)
    yield Ratio("simulate Legion 2026, one thread", 1000 / legion, "games a second")
    yield Ratio("simulate Hell Dorado, one thread", games / one, "games a second")
    yield Ratio("simulate against the core's bare loop", one / bare, "times as long")
    yield Ratio("simulate, two threads against one", gain, "times as fast", 1.6)
    if sys.platform == "linux":
        growth = peak_memory(40_000) / peak_memory(4000)
        yield Ratio(
            "peak memory with --out, at ten times the games", growth, "times as much", 1.1, at_most=True
        )


def cluster_ratios(cluster: Loopback, folder: Path) -> Iterator[Ratio]:
    battle = enfilade.load_battle(BATTLE)
    signatures = set()

    def run(games: int, shard_size: int | None, **options: object) -> Simulation:
        return enfilade.simulate(
            battle, games, seed=1, shard_size=shard_size, scheduler=cluster.client, **options
        )

    def with_another_worker() -> float:
        cluster.add_worker()
        run(20, 1, out=tempfile.mkdtemp(dir=folder))  # a new worker has its imports to do
        done = [run(GAMES, None) for _ in range(3)]
        signatures.update(one.signature for one in done)
        return min(one.seconds for one in done)

    def cpu_ms(shards: int, shard_size: int, **options: object) -> list[float]:
        """What the scheduler and the client each spend on a shard."""
        processes = (psutil.Process(cluster.scheduler.pid), psutil.Process())
        before = [sum(process.cpu_times()[:2]) for process in processes]
        run(shards * shard_size, shard_size, **options)
        return [(sum(p.cpu_times()[:2]) - b) / shards * 1000 for p, b in zip(processes, before, strict=True)]

    one, two = with_another_worker(), with_another_worker()
    local = enfilade.simulate(battle, GAMES, seed=1, threads=2)
    assert signatures == {local.signature}
    yield Ratio("two Dask workers against one", one / two, "times as fast", 1.6)
    yield Ratio("two Dask workers against two local threads", two / local.seconds, "times as long")
    yield Ratio(f"a shard of {SHARD:,} games on a worker", one * SHARD / GAMES, "s")
    scheduler, client = cpu_ms(40, 1000)
    yield Ratio("the scheduler's work on a shard", scheduler, "ms of CPU")
    yield Ratio("the client's work on a shard", client, "ms of CPU")
    yield Ratio(
        "the client's work on a full shard, with --out", cpu_ms(4, SHARD, out=folder / "rows")[1], "ms of CPU"
    )
    stored = sum(file.stat().st_size for file in (folder / "rows").glob("*.parquet"))
    yield Ratio("Parquet", stored / (4 * SHARD), "bytes a game")


def ratios() -> Iterator[Ratio]:
    yield from local_ratios()
    with tempfile.TemporaryDirectory() as folder, Loopback(Path(folder)) as cluster:
        yield from cluster_ratios(cluster, Path(folder))
