"""`enfilade matchup --all`: how much of its time is spent solving in the core.

It needs Legion HQ's cards.json under $ENFILADE_TEST_DATA/cards/legionhq, or cards that have been imported.
"""

import os
from pathlib import Path
from time import perf_counter
from unittest import mock

import pytest

import enfilade
from benchmarks.yardsticks import Ratio
from enfilade.legion import batch

QUESTIONS = {
    "no options": {},
    "range 3": {"range": 3},
    "range 2, aim, cover, dodge": {"range": 2, "aim": 1, "cover": "heavy", "dodge": 1},
}


def full_set():
    """A fresh copy, so that no run profits from the names and the hash that an earlier one worked out."""
    path = Path(os.environ.get("ENFILADE_TEST_DATA", ""), "cards", "legionhq", "cards.json")
    return enfilade.cards.load(path) if path.is_file() else enfilade.cards.imported()


def check(result):
    rebels, troopers = result.attackers.index("Rebel Troopers"), result.defenders.index("Stormtroopers")
    assert result.mean_wounds[rebels, troopers] > 0
    assert result.solves < result.mean_wounds.size


def share_in_core(options):
    """The core's share of the time from loaded cards to a finished table, on one thread."""
    cards, solve, inside = full_set(), batch.Rows.odds, []

    def timed(*arguments):
        start = perf_counter()
        odds = solve(*arguments)
        inside.append(perf_counter() - start)
        return odds

    with mock.patch.object(batch.Rows, "odds", timed):
        start = perf_counter()
        result = enfilade.matchup(cards=cards, threads=1, **options)
        assert result.columns
        seconds = perf_counter() - start
    check(result)
    return seconds, sum(inside) / seconds


def test_every_unit_against_every_unit(benchmark):
    cards = full_set() or pytest.skip("there is no full card set")
    result = benchmark(enfilade.matchup, cards=cards, threads=1, range=3)
    check(result)
    pair = result.attackers.index("Rebel Troopers"), result.defenders.index("Stormtroopers")
    assert result.mean_wounds[pair] == pytest.approx(1)


def ratios():
    for name, options in QUESTIONS.items() if full_set() else ():
        _, share = min(share_in_core(options) for _ in range(3))
        yield Ratio(f"matchup --all, {name}", share, "of the time in the core", 0.5)
