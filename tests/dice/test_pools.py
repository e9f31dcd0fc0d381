"""The public dice layer against icepool, against sums a player can do, and rolled against exact."""

import pickle
from itertools import zip_longest

import icepool
import numpy as np
import pytest

import enfilade
from enfilade.dice import ByCount, ByFace, Die, Pool, d

D6 = d(6)
MISSES, HITS = [1, 2, 3], [4, 5, 6]
COUNT = ByCount(range(9), of=HITS)
BLADE = Die(["crit", "hit", "hit", "miss", "miss", "miss"])
CUTS = ByFace({"crit": 3, "hit": 1})


def assert_same(ours, theirs):
    expected = [float(theirs.probability(n)) for n in range(theirs.max_outcome() + 1)]
    for got, wanted in zip_longest(ours.pmf, expected, fillvalue=0):
        assert got == pytest.approx(wanted, abs=1e-12)


def test_a_mixed_pool_sums_as_in_icepool():
    odd = [0, 0, 1, 5, 5]
    assert_same(Pool({D6: 30, Die(odd): 4}).odds(ByFace()), 30 @ icepool.d6 + 4 @ icepool.Die(odd))


@pytest.mark.parametrize("times", [1, 2, 5])
def test_times_per_die_is_icepools_depth(times):
    ours = Pool({D6: 4}).reroll([1, 2], times=times, forced=True).odds(ByFace())
    assert_same(ours, 4 @ icepool.d6.reroll([1, 2], depth=times))


@pytest.mark.parametrize("budget", [0, 1, 2, 9])
@pytest.mark.parametrize("forced", [False, True])
def test_the_budget_is_icepools_max_rerolls(budget, forced):
    ours = Pool({D6: 4}).reroll(MISSES, budget=budget, forced=forced).odds(ByFace())
    assert_same(ours, icepool.d6.reroll_to_pool(4, MISSES, max_rerolls=budget, mode="low").sum())


def test_a_table_by_count_maps_icepools_count_and_repeats_its_last_entry():
    ours = Pool({D6: 5}).odds(ByCount([0, 2, 3, 7], of=[5, 6]))
    assert_same(ours, (5 @ (icepool.d6 >= 5)).map(lambda hits: [0, 2, 3, 7][min(hits, 3)]))


def test_a_chosen_reroll_keeps_what_a_forced_one_throws_away():
    assert Pool({D6: 1}).reroll().odds(ByFace()).mean == pytest.approx(4.25)
    assert Pool({D6: 1}).reroll(forced=True).odds(ByFace()).mean == pytest.approx(3.5)


def test_best_play_looks_ahead_and_quick_play_does_not():
    pool = Pool({D6: 1}).reroll(times=2)
    assert pool.odds(ByFace()).mean == pytest.approx(14 / 3)  # a first 4 is rerolled
    assert pool.odds(ByFace(), play="quick").mean == pytest.approx(4.625)


def test_best_play_aims_at_the_target():
    pool = Pool({D6: 1}).reroll()
    assert pool.odds(ByFace(), at_least=6).at_least(6) == pytest.approx(11 / 36)
    assert pool.odds(ByFace()).at_least(6) == pytest.approx(1 / 4)


def test_best_play_rerolls_a_hit_when_the_table_rewards_it():
    exactly_one = ByCount([0, 1, 0], of=HITS)
    assert Pool({D6: 2}).reroll(budget=1).odds(exactly_one).mean == pytest.approx(0.75)


@pytest.mark.parametrize(("cursed", "times", "forced_last"), [(3, 1, False), (1, 2, True)])
def test_hell_dorado_is_a_special_case(cursed, times, forced_last):
    pool = (
        Pool({D6: 5})
        .reroll(MISSES, budget=2, forced=True)
        .reroll(HITS, budget=cursed, times=times, forced=True)
    )
    exchange = {
        "rules": "helldorado-1635",
        "attacker": {"cbt": 7, "cursed": cursed, "damage": [1, 2, 3, 4, 5]},
        "defender": {"defense": 4},
        "switches": {"forced_rerolls_last": forced_last},
    }
    assert pool.odds(COUNT).pmf == pytest.approx(enfilade.odds(exchange).damage_to_defender.pmf, abs=1e-14)


@pytest.mark.parametrize("options", [{}, {"play": "quick"}, {"at_least": 9}])
def test_rolled_agrees_with_exact(options):
    pool = (
        Pool({BLADE: 3, Die(["hit", "miss"]): 2})
        .reroll(budget=3, times=2)
        .reroll("crit", budget=1, forced=True)
    )
    exact = np.array(pool.odds(CUTS, **options).pmf)
    rolled = np.bincount(pool.roll(CUTS, 60_000, seed=1, threads=1, **options), minlength=len(exact)) / 60_000
    assert np.all(np.abs(rolled - exact) <= 4.5 * np.sqrt(exact * (1 - exact) / 60_000))


@pytest.mark.threads
def test_rolls_depend_on_the_seed_and_the_index_alone():
    pool = pickle.loads(pickle.dumps(Pool({BLADE: 4}).reroll(budget=2)))
    whole = pool.roll(CUTS, 3000, seed=5, threads=1)
    assert np.array_equal(whole, pool.roll(CUTS, 3000, seed=5, threads=3))
    assert np.array_equal(whole[1000:], pool.roll(CUTS, 2000, seed=5, start=1000))


def test_a_question_too_large_is_refused_but_still_rolls():
    pool = Pool({d(100): 200}).reroll(budget=50, times=3)
    with pytest.raises(enfilade.Error, match="quick"):
        pool.odds(ByFace())
    assert pool.roll(ByFace(), 100, seed=1, play="quick").mean() > 200 * 50.5


@pytest.mark.parametrize(
    ("field", "attempt"),
    [
        ("faces", lambda: Die([])),
        ("faces", lambda: Die("hit")),
        ("faces", lambda: Die([1.5])),
        ("faces", lambda: Die(range(10**12))),
        ("faces", lambda: Pool({BLADE: 1}).reroll("mis")),
        ("sides", lambda: d(0)),
        ("dice", lambda: Pool({D6: -1})),
        ("dice", lambda: Pool({D6: 150, BLADE: 150})),
        ("dice", lambda: Pool([D6])),
        ("budget", lambda: Pool({D6: 1}).reroll(budget=-1)),
        ("times", lambda: Pool({D6: 1}).reroll(times=0)),
        ("of", lambda: Pool({D6: 1}).odds(ByCount([0, 1], of=7))),
        ("entries", lambda: ByCount([-1], of=1)),
        ("damage", lambda: Pool({BLADE: 1}).odds(ByFace())),
        ("damage", lambda: Pool({BLADE: 1}).odds(ByFace({"hti": 1}))),
        ("table", lambda: Pool({D6: 1}).odds([0, 1])),
        ("play", lambda: Pool({D6: 1}).odds(COUNT, play="fast")),
        ("n", lambda: Pool({D6: 1}).roll(COUNT, 2**50)),
    ],
)
def test_a_bad_value_names_its_field(field, attempt):
    with pytest.raises(enfilade.Error) as refused:
        attempt()
    assert refused.value.field == field


def test_dice_that_no_budget_links_are_solved_one_by_one():
    odds = Pool({d(6): 32}).reroll().odds(ByFace())
    assert odds.mean == pytest.approx(32 * 4.25)
    assert odds.pmf[192] == pytest.approx(0.25**32)
    assert Pool({d(6): 32}).reroll(budget=32).odds(ByFace()) == odds


def test_hits_feed_a_wound_roll():
    def successes(count, least):
        return Pool({d(6): count}).odds(ByFace(dict.fromkeys(range(least, 7), 1)))

    wounds = successes(6, 4).then(lambda hits: successes(hits, 3))
    assert wounds.pmf == pytest.approx(successes(6, 5).pmf)  # a half of two thirds is a third
    assert wounds.then(lambda n: min(n, 1)).pmf == pytest.approx([(2 / 3) ** 6, 1 - (2 / 3) ** 6])
