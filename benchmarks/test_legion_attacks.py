"""Legion attacks: W1 and W2 solved, W2 and W3 rolled, batches on two threads, and the first answer."""

import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import enfilade
from benchmarks.card_attacks import card_attacks
from benchmarks.yardsticks import HERE, Ratio, best_seconds, icepool, plain_roll, two_thread_gain

W1_SCENARIO = {"rules": "legion-2026", "attacker": {"dice": {"black": 4}}, "defender": {"defense": "red"}}
W1 = enfilade.load(W1_SCENARIO)
W2 = enfilade.load(HERE.parent / "examples" / "attack.toml")
ROLLS = 4_000_000
SOLVED_ROWS = 4000
FIRST_ANSWER = f"import enfilade; assert enfilade.odds(enfilade.load({W1_SCENARIO})).wounds.mean == 1"
FIRST_BY_NAME = (
    "import enfilade; enfilade.odds(enfilade.legion.attack('Stormtroopers', 'Rebel Troopers')).wounds.mean"
)


@cache
def w3(dtype="uint8"):
    return {path: column.astype(dtype) for path, column in card_attacks().items()}


def roll_w2(lanes, threads=1):
    return enfilade.roll(W2, ROLLS, seed=1, threads=threads, play="quick", lanes=lanes).wounds


def roll_w3(threads=1, dtype="uint8"):
    return enfilade.roll_many(w3(dtype), seed=1, threads=threads, play="quick").wounds


def solve_rows(threads, play="best"):
    return enfilade.odds_many(
        {path: column[:SOLVED_ROWS] for path, column in w3().items()}, threads=threads, play=play
    )


def seconds_in_a_new_process(code):
    """Without the interpreter's own start, which both sides pay."""
    timed = f"from time import perf_counter as now; start = now(); {code}; print(now() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(9))


def test_w1_exact(benchmark):
    assert benchmark(lambda: enfilade.odds(W1).wounds.mean) == 1


def test_w2_exact(benchmark):
    assert benchmark(lambda: enfilade.odds(W2).wounds).mean == pytest.approx(2.7545463275, abs=1e-10)


@pytest.mark.parametrize("lanes", enfilade.available_lanes())
def test_w2_rolled(benchmark, lanes):
    assert benchmark(roll_w2, lanes).mean() == pytest.approx(2.7522017051, abs=0.004)


@pytest.mark.parametrize("threads", [1, 2])
def test_w3_rolled(benchmark, threads):
    w3()
    rolled = benchmark(roll_w3, threads)
    sample = {path: column[:50_000] for path, column in w3().items()}
    misses = rolled[:50_000] - enfilade.odds_many(sample, play="quick").wounds.mean
    assert abs(misses.mean()) < 4 * misses.std() / np.sqrt(len(misses))


@pytest.mark.parametrize("threads", [1, 2])
def test_card_attacks_exact(benchmark, threads):
    quick = solve_rows(2, "quick").wounds.mean
    assert benchmark(solve_rows, threads).wounds.mean.mean() == pytest.approx(quick.mean(), rel=0.05)


def test_first_answer(benchmark):
    assert benchmark(subprocess.call, [sys.executable, "-c", FIRST_ANSWER]) == 0


def ratios():
    w2_exact = best_seconds(lambda: enfilade.odds(W2).wounds.pmf, calls=50)
    yield Ratio("W2 exact, best play", icepool() / w2_exact, "times icepool", 2000)
    w1_exact = best_seconds(lambda: enfilade.odds(W1).wounds.mean, runs=15, calls=5000)
    yield Ratio(
        "W1 exact and its mean, from Python", w1_exact / plain_roll(), "plain rolls", 40, at_most=True
    )
    for lanes in enfilade.available_lanes():
        each = best_seconds(lambda lanes=lanes: roll_w2(lanes), runs=2 if lanes == "scalar" else 7) / ROLLS
        target = {"avx512": 15, "avx2": 10}.get(lanes)
        yield Ratio(f"W2 rolled, {lanes}", plain_roll() / each, "times the plain loop", target)
    for dtype in ("uint8", "int64"):
        rows = len(w3(dtype)["attacker.aim"])
        each = best_seconds(lambda dtype=dtype: roll_w3(1, dtype)) / rows
        target = 4 if dtype == "uint8" else None  # wider columns measure the memory bus
        yield Ratio(
            f"W3 rolled, {len(w3())} {dtype} columns", plain_roll() / each, "times the plain loop", target
        )
    for name, work in (("odds_many", solve_rows), ("roll_many", roll_w3)):
        yield Ratio(f"{name} on two threads", two_thread_gain(work), "times one thread", 1.7)
    numpy = seconds_in_a_new_process("import numpy")
    first = seconds_in_a_new_process(FIRST_ANSWER)
    yield Ratio("import and a first answer", first / numpy, "times import numpy", 0.5, at_most=True)
    yield Ratio(
        "the same, from card names", seconds_in_a_new_process(FIRST_BY_NAME) / numpy, "times import numpy"
    )
