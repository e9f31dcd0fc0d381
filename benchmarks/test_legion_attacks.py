"""Legion attacks: W1 and W2 solved, W2 and W3 rolled, batches on two threads, and the first answer."""

import subprocess
import sys
from functools import cache, partial

import numpy as np
import pytest

import enfilade
from benchmarks.card_attacks import card_attacks
from benchmarks.yardsticks import HERE, Ratio, best_seconds, icepool, plain_roll, two_thread_gain
from enfilade._core import legion_attack

W1_SCENARIO = {"rules": "legion-2026", "attacker": {"dice": {"black": 4}}, "defender": {"defense": "red"}}
W1 = enfilade.load(W1_SCENARIO)
W2 = enfilade.load(HERE.parent / "examples" / "attack.toml")


def w2_with(**attacker):
    scenario = W2.to_dict()
    scenario["attacker"] |= attacker
    return enfilade.load(scenario)


NO_AIM = w2_with(aim=0)
SEVEN_OF_EACH = w2_with(dice={"red": 7, "black": 7, "white": 7}, aim=4)
ROLLS = 1_000_000
SOLVED_ROWS = 4000
FIRST_ANSWER = f"import enfilade; assert enfilade.odds(enfilade.load({W1_SCENARIO})).wounds.mean == 1"
FIRST_BY_NAME = (
    "import enfilade; enfilade.odds(enfilade.legion.attack('Stormtroopers', 'Rebel Troopers')).wounds.mean"
)
COMMAND = """from enfilade.cli.app import main
try: main(["odds", "Stormtroopers", "Rebel Troopers"])
except SystemExit as stop: assert stop.code == 0"""


@cache
def w3(dtype="uint8"):
    return {path: column.astype(dtype) for path, column in card_attacks().items()}


def wounds_with_avx2(attack):
    return attack._question.odds_by(False, 0, legion_attack.PATHS.index("avx2"), True).distribution(0)


def roll_w2(lanes, threads=1):
    return enfilade.roll(W2, ROLLS, seed=1, threads=threads, play="quick", lanes=lanes).wounds


def roll_w2_best(lanes):
    return enfilade.roll(W2, ROLLS, seed=1, threads=1, lanes=lanes).wounds


def roll_w3(threads=1, dtype="uint8"):
    return enfilade.roll_many(w3(dtype), seed=1, threads=threads, play="quick").wounds


def solve_rows(threads, play="best"):
    return enfilade.odds_many(
        {path: column[:SOLVED_ROWS] for path, column in w3().items()}, threads=threads, play=play
    )


def seconds_in_a_new_process(code):
    """Without the interpreter's own start, which both sides pay."""
    timed = f"from time import perf_counter as now; start = now()\n{code}\nprint(now() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", timed]).split()[-1]) for _ in range(9))


def test_w1_exact(benchmark):
    assert benchmark(lambda: enfilade.odds(W1).wounds.mean) == 1


@pytest.mark.parametrize(
    ("attack", "play", "mean"),
    [
        pytest.param(W2, "best", 2.7545463275, id="best play"),
        pytest.param(W2, "quick", 2.7522017051, id="quick play"),
        pytest.param(NO_AIM, "best", 2.0588468602, id="no aim"),
        pytest.param(SEVEN_OF_EACH, "best", 5.4051800974, id="seven of each"),
    ],
)
def test_w2_exact(benchmark, attack, play, mean):
    assert benchmark(lambda: enfilade.odds(attack, play=play).wounds).mean == pytest.approx(mean, abs=1e-10)


@pytest.mark.skipif("avx2" not in enfilade.available_lanes(), reason="needs AVX2")
def test_w2_exact_with_avx2(benchmark):
    assert benchmark(wounds_with_avx2, W2)[1] == pytest.approx(2.7545463275, abs=1e-10)


@pytest.mark.parametrize("lanes", enfilade.available_lanes()[1:])
def test_w2_rolled_at_best_play(benchmark, lanes):
    rolled = benchmark(roll_w2_best, lanes)
    assert rolled.mean() == pytest.approx(2.7545463275, abs=0.004)
    a_die_at_a_time = enfilade.roll(W2, 20_000, seed=1, lanes="scalar").wounds
    assert (rolled[:20_000] == a_die_at_a_time).all()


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


def test_command_line(benchmark):
    assert b"Mean wounds: 1.000000" in benchmark(subprocess.check_output, [sys.executable, "-c", COMMAND])


def exact_ratios():
    def seconds(attack, play="best", calls=20):
        return best_seconds(lambda: enfilade.odds(attack, play=play).wounds.pmf, runs=3, calls=calls)

    best = seconds(W2)
    yield Ratio("W2's whole distribution at best play", icepool() / best, "times as fast as icepool", 10_000)
    if "avx512" in enfilade.available_lanes():
        narrower = best_seconds(partial(wounds_with_avx2, W2), runs=3, calls=20)
        yield Ratio("The same with AVX2 alone", icepool() / narrower, "times as fast as icepool", 10_000)
    yield Ratio(
        "W2 at quick play, against best play", seconds(W2, "quick") / best, "times as long", 1, at_most=True
    )
    large = seconds(SEVEN_OF_EACH, calls=1) / icepool()
    yield Ratio("W2 with 7 dice of each colour and 4 aims", large, "of icepool's W2", 0.1, at_most=True)
    yield Ratio("W2 with no aim", seconds(NO_AIM) / plain_roll(), "plain rolls", 290, at_most=True)
    w1 = best_seconds(lambda: enfilade.odds(W1).wounds.mean, calls=500)
    yield Ratio("W1, and reading its mean", w1 / plain_roll(), "plain rolls", 19.5, at_most=True)
    yield Ratio("`odds_many` on two threads", two_thread_gain(solve_rows), "times one thread", 1.7)


def rolled_ratios():
    unit = "times the plain loop"
    for lanes in reversed(enfilade.available_lanes()[1:]):
        each = best_seconds(partial(roll_w2_best, lanes)) / ROLLS
        target = None if lanes == "portable" else 4
        yield Ratio(f"W2 rolled a million times at best play, `{lanes}`", plain_roll() / each, unit, target)
    for lanes in reversed(enfilade.available_lanes()):
        each = best_seconds(partial(roll_w2, lanes), runs=3) / ROLLS
        target = {"avx512": 15, "avx2": 10}.get(lanes)
        yield Ratio(f"The same at quick play, `{lanes}`", plain_roll() / each, unit, target)
    for dtype in ("uint8", "int64"):
        rows = len(w3(dtype)["attacker.aim"])
        each = best_seconds(partial(roll_w3, 1, dtype)) / rows
        target = 4 if dtype == "uint8" else None  # wider columns measure the memory bus
        yield Ratio(f"W3, from {len(w3())} columns of `{dtype}`", plain_roll() / each, unit, target)
    yield Ratio("W3 on two threads", two_thread_gain(roll_w3), "times one thread", 1.7)


def starting_ratios():
    numpy, unit = seconds_in_a_new_process("import numpy"), "times `import numpy`"
    first = seconds_in_a_new_process(FIRST_ANSWER)
    yield Ratio("`import enfilade` and a first answer", first / numpy, unit, 0.5, at_most=True)
    yield Ratio("The same by card names", seconds_in_a_new_process(FIRST_BY_NAME) / numpy, unit)
    yield Ratio("The same with `enfilade odds`", seconds_in_a_new_process(COMMAND) / numpy, unit)


def ratios():
    yield from exact_ratios()
    yield from rolled_ratios()
    yield from starting_ratios()
