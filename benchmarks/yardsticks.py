"""The two yardsticks that every speed is a ratio to, measured afresh in each run."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import count, takewhile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).parent
# Seconds of runs, since a shared machine can stay at half speed for several. A yardstick gets the most, so
# that bad luck can only make a ratio worse.
PATIENCE = 2
YARDSTICK_PATIENCE = 8


class Ratio(NamedTuple):
    """One line of the report. `target` is a floor, or a ceiling if `at_most`."""

    work: str
    measured: float
    unit: str
    target: float | None = None
    at_most: bool = False

    def is_met(self) -> bool:
        if self.target is None:
            return True
        return self.measured <= self.target if self.at_most else self.measured >= self.target


def best_seconds(work: Callable[[], object], runs: int = 7, calls: int = 1) -> float:
    """Seconds a call, in the fastest of at least so many runs."""
    return min(_timed(work, calls) for _ in _repeats(runs, PATIENCE))


def seconds_of_each(works: Sequence[Callable[[], object]], runs: int = 3) -> list[float]:
    """The fastest run of each. They take turns, so all meet the same noise and none finds its data cached."""
    turns = [[_timed(work) for work in works] for _ in _repeats(runs, PATIENCE)]
    return [min(seconds) for seconds in zip(*turns, strict=True)]


def two_thread_gain(work: Callable[[int], object], runs: int = 40) -> float:
    """The best run on two threads against the best on one."""
    one, two = seconds_of_each([partial(work, 1), partial(work, 2)], runs)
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
        return min(_seconds_printed(program) for _ in _repeats(5, YARDSTICK_PATIENCE))


@cache
def icepool() -> float:
    """Seconds that icepool takes for W2, in the fastest of several fresh processes."""
    command = sys.executable, str(HERE / "icepool_w2.py")
    return min(_seconds_printed(*command) for _ in _repeats(3, YARDSTICK_PATIENCE))
