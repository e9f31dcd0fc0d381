"""Legion HQ's cards: attacks by name, the largest real loadouts, and `enfilade matchup --all`.

It needs Legion HQ's cards.json under $ENFILADE_TEST_DATA/cards/legionhq, or cards that have been imported.
"""

from functools import partial
from random import Random
from statistics import median
from time import perf_counter

import pytest

import enfilade
from benchmarks.real_cards import full_set, largest_attack, real_attacks
from benchmarks.yardsticks import Ratio, icepool, plain_roll, seconds_of_each

QUESTIONS = {
    "no options": {},
    "range 3": {"range": 3},
    "range 2 with an aim, cover and a dodge": {"range": 2, "aim": 1, "cover": "heavy", "dodge": 1},
}


def check(result):
    rebels, troopers = result.attackers.index("Rebel Troopers"), result.defenders.index("Stormtroopers")
    assert result.mean_wounds[rebels, troopers] > 0
    assert result.solves < result.mean_wounds.size


def every_pair(options):
    """The time from loaded cards to a finished table, on one thread, and the pairs in it."""
    cards = full_set()
    start = perf_counter()
    result = enfilade.matchup(cards=cards, threads=1, **options)
    assert result.columns
    seconds = perf_counter() - start
    check(result)
    return seconds, result.mean_wounds.size


def solved(attack):
    return enfilade.odds(attack).wounds.mean


def by_name(cards, attacker, defender):
    return solved(enfilade.legion.attack(attacker, defender, cards=cards))


def real_pairs(cards):
    """The name of each armed unit, with the names of three others."""
    units = [cards.field(card) for card in cards.units]
    names, draw = list(map(cards.label, units)), Random(1)
    armed = [name for name, unit in zip(names, units, strict=True) if largest_attack(unit, cards)]
    return [(attacker, defender) for attacker in armed for defender in draw.sample(names, 3)]


def test_attacks_by_name(benchmark):
    cards = full_set() or pytest.skip("there is no full card set")
    pairs = real_pairs(cards)
    means = benchmark(lambda: [by_name(cards, *pair) for pair in pairs])
    table = enfilade.matchup(cards=cards)
    places = [(table.attackers.index(one), table.defenders.index(other)) for one, other in pairs]
    assert means == pytest.approx([table.mean_wounds[place] for place in places])


def test_w4(benchmark):
    attacks = list(real_attacks(full_set() or pytest.skip("there is no full card set")).values())
    means = benchmark(lambda: list(map(solved, attacks)))
    for attack, mean in zip(attacks, means, strict=True):
        rolled = enfilade.roll(attack, 20_000, seed=1).wounds
        assert abs(rolled.mean() - mean) <= 5 * rolled.std() / len(rolled) ** 0.5 + 1e-3


def test_every_unit_against_every_unit(benchmark):
    cards = full_set() or pytest.skip("there is no full card set")
    result = benchmark(enfilade.matchup, cards=cards, threads=1, range=3)
    check(result)
    pair = result.attackers.index("Rebel Troopers"), result.defenders.index("Stormtroopers")
    assert result.mean_wounds[pair] == pytest.approx(1)


def named_ratios(cards):
    seconds = seconds_of_each([partial(by_name, cards, *pair) for pair in real_pairs(cards)])
    work = "The median attack between two units: named, formed and solved"
    yield Ratio(work, median(seconds) / plain_roll(), "plain rolls", 800, at_most=True)
    seconds = seconds_of_each([partial(solved, attack) for attack in real_attacks(cards).values()])
    yield Ratio(f"W4, the median of {len(seconds)} attacks", median(seconds) / plain_roll(), "plain rolls")
    yield Ratio("W4, the worst", max(seconds) / icepool(), "of icepool's W2", 0.05, at_most=True)


def ratios():
    if not (cards := full_set()):
        return
    yield from named_ratios(cards)
    for name, options in QUESTIONS.items():
        seconds, pairs = min(every_pair(options) for _ in range(3))
        yield Ratio(f"`matchup --all`, {name}", seconds / pairs / plain_roll(), "plain rolls a pair")
