"""The two yardsticks that every speed is a ratio to, measured afresh in each run."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import count, takewhile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).parent
PATIENCE = 8  # seconds of runs, since a shared machine can stay at half speed for several


class Ratio(NamedTuple):
    """One line of the report. `target` is a floor, or a ceiling if `at_most`."""

    work: str
    measured: float
    unit: str
    target: float | None = None
    at_most: bool = False


def best_seconds(work: Callable[[], object], runs: int = 7, calls: int = 1) -> float:
    """Seconds a call, in the fastest of at least so many runs."""
    return min(_timed(work, calls) for _ in _repeats(runs, PATIENCE))


def two_thread_gain(work: Callable[[int], object], runs: int = 40) -> float:
    """The best run on two threads against the best on one. They alternate, so both meet the same noise."""
    pairs = [[_timed(partial(work, threads)) for threads in (1, 2)] for _ in _repeats(runs, 2 * PATIENCE)]
    one, two = map(min, zip(*pairs, strict=True))
    return one / two


def _repeats(runs: int, seconds: float) -> Iterable[int]:
    end = perf_counter() + seconds
    return takewhile(lambda done: done < runs or perf_counter() < end, count())


def _timed(work: Callable[[], object], calls: int = 1) -> float:
    start = perf_counter()
    for _ in range(calls):
        work()
    return (perf_counter() - start) / calls


def _seconds_printed(*command: str) -> float:
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    mean, seconds = map(float, printed.split())
    assert abs(mean - 2.7522017051) < 0.005
    return seconds


@cache
def plain_roll() -> float:
    """Seconds that the plain C++ loop takes for one W2 attack, in the fastest of several processes."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "plain_w2")
        flags = ["-std=c++20", "-O3", "-march=native", "-o", program]
        subprocess.run([os.environ.get("CXX", "c++"), *flags, HERE / "plain_w2.cpp"], check=True)
        return min(_seconds_printed(program) for _ in _repeats(5, PATIENCE))


@cache
def icepool() -> float:
    """Seconds that icepool takes for W2, in the fastest of several fresh processes."""
    return min(_seconds_printed(sys.executable, str(HERE / "icepool_w2.py")) for _ in _repeats(3, PATIENCE))
