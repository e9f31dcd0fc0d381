"""Exchanges rolled in lanes against the same exchanges rolled a die at a time."""

from itertools import product

import numpy as np
import pytest

import enfilade

GAMMA, WORDS = 0x9E3779B97F4A7C15, 2**64


def exchange(cbt, cursed, defense, **switches):
    fighter = {"cursed": cursed, "defense": defense, "damage": [1, 2, 4, 5, 7]}
    sides = {"attacker": fighter | {"cbt": cbt}, "defender": fighter | {"cbt": (cbt + 3) % 12}}
    return enfilade.load({"rules": "helldorado-1635", "switches": switches, **sides})


def assert_same_on_every_path(one, seed, start=0):
    by_path = (
        enfilade.roll(one, 300, seed=seed, start=start, lanes=lanes) for lanes in enfilade.available_lanes()
    )
    rolled = np.array(
        [(rolls.damage_to_defender, rolls.attacker_hits, rolls.defender_hits) for rolls in by_path]
    )
    assert (rolled == rolled[0]).all()


@pytest.mark.parametrize("forced_rerolls_last", [False, True])
@pytest.mark.parametrize("natural_rolls", [False, True])
def test_every_pool_rolls_the_same_on_every_path(forced_rerolls_last, natural_rolls):
    for cbt, cursed, defense in product(range(12), (0, 1, 3, 5), (1, 3, 4, 6, 7)):
        one = exchange(
            cbt, cursed, defense, forced_rerolls_last=forced_rerolls_last, natural_rolls=natural_rolls
        )
        assert_same_on_every_path(one, seed=cbt, start=cursed)


def unmixed(word):
    """The state from which SplitMix64 gives this word."""
    for shift, factor in ((31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1)):
        word ^= word >> shift ^ word >> 2 * shift
        word = word * pow(factor, -1, WORDS) % WORDS
    return word


@pytest.mark.parametrize("die", range(8))
def test_a_word_that_the_stream_refuses_is_refused_in_lanes(die):
    for refused in range(1, 9):  # a word whose high half is 0
        key = (unmixed(refused) - (die + 1) * GAMMA) % WORDS
        assert_same_on_every_path(exchange(5, 0, 4), seed=(unmixed(key) - GAMMA) % WORDS)
