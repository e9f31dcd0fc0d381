"""The two yardsticks that every speed is a ratio to, measured afresh in each run."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).parent


class Ratio(NamedTuple):
    """One line of the report. `target` is a floor, or a ceiling if `at_most`."""

    work: str
    measured: float
    unit: str
    target: float | None = None
    at_most: bool = False


def best_seconds(work: Callable[[], object], runs: int = 7, calls: int = 1) -> float:
    """Seconds a call, in the fastest of several runs."""
    times = []
    for _ in range(runs):
        start = perf_counter()
        for _ in range(calls):
            work()
        times.append((perf_counter() - start) / calls)
    return min(times)


def two_thread_gain(work: Callable[[int], object], runs: int = 40) -> float:
    """The best run on two threads against the best on one. They alternate, so both meet the same noise."""
    pairs = [[best_seconds(partial(work, threads), runs=1) for threads in (1, 2)] for _ in range(runs)]
    one, two = map(min, zip(*pairs, strict=True))
    return one / two


def _seconds_printed(*command: str) -> float:
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    mean, seconds = map(float, printed.split())
    assert abs(mean - 2.7522017051) < 0.005
    return seconds


@cache
def plain_roll() -> float:
    """Seconds that the plain C++ loop takes for one W2 attack, in the fastest of five processes."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "plain_w2")
        flags = ["-std=c++20", "-O3", "-march=native", "-o", program]
        subprocess.run([os.environ.get("CXX", "c++"), *flags, HERE / "plain_w2.cpp"], check=True)
        return min(_seconds_printed(program) for _ in range(5))


@cache
def icepool() -> float:
    """Seconds that icepool takes for W2, in the fastest of three fresh processes."""
    return min(_seconds_printed(sys.executable, str(HERE / "icepool_w2.py")) for _ in range(3))
