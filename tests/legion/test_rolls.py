from itertools import pairwise

import numpy as np
import pytest

import enfilade
from enfilade._common.rule_sets import LEGION
from tests.legion.scenarios import CASES, W2, attack, having, random_columns, row_of


def assert_drawn_from(rolled, exact):
    pmf = np.array(exact.pmf)
    counts = np.bincount(rolled, minlength=len(pmf))
    assert len(counts) == len(pmf)
    expected = pmf * len(rolled)
    assert np.all(np.abs(counts - expected) <= 5 * np.sqrt(expected * (1 - pmf).clip(0)) + 3 * (pmf > 0))


@pytest.mark.bulk
@pytest.mark.parametrize(("play", "n"), [("quick", 400_000), ("best", 40_000)])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rolls_agree_with_the_exact_odds(case, play, n):
    rolls, odds = (
        enfilade.roll(case["scenario"], n, seed=1, play=play),
        enfilade.odds(case["scenario"], play=play),
    )
    for name in ("wounds", "suppression", "wounds_back", "dodges_left"):
        assert_drawn_from(getattr(rolls, name), getattr(odds, name))


@pytest.mark.parametrize("play", ["quick", "best"])
@pytest.mark.parametrize("rules", LEGION)
def test_rolls_agree_with_the_exact_odds_across_the_keyword_table(rules, play):
    columns = random_columns(np.random.default_rng(5), 40)
    for row in range(40):
        one = row_of(columns, row, rules)
        rolls, odds = enfilade.roll(one, 10_000, seed=row, play=play), enfilade.odds(one, play=play)
        for name in ("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left"):
            assert_drawn_from(getattr(rolls, name), getattr(odds, name))


def test_the_defense_die_has_no_bias():
    # Taking a byte modulo 6 would be off by 1 in 400, which is 20 standard errors here.
    sure_hits = attack("40 white", having(ram=40), {"defense": "white"})
    wounds = enfilade.roll(sure_hits, 250_000, seed=1, play="quick").wounds
    assert wounds.mean() / 40 == pytest.approx(5 / 6, abs=5e-4)


@pytest.mark.parametrize("lanes", enfilade.available_lanes())
@pytest.mark.parametrize("rules", LEGION)
def test_every_path_gives_the_same_results_as_one_attack_at_a_time(rules, lanes):
    columns = random_columns(np.random.default_rng(1), 2 * 64 + 1)
    rolled = enfilade.roll_many(columns, rules=rules, seed=7, start=61, play="quick", lanes=lanes)
    for row in range(len(rolled)):
        thrown = enfilade.throw(row_of(columns, row, rules), seed=7, index=61 + row, play="quick")
        for name in ("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left"):
            assert getattr(rolled, name)[row] == getattr(thrown, name), (row, name)


@pytest.mark.parametrize("rules", LEGION)
def test_every_path_gives_the_same_results_on_many_rows(rules):
    columns = random_columns(np.random.default_rng(2), 20_000)
    columns["attacker.dice.white"] *= 20
    results = [
        enfilade.roll_many(columns, rules=rules, seed=3, play="quick", lanes=lanes).to_dict()
        for lanes in enfilade.available_lanes()
    ]
    assert all(result == results[0] for result in results)


@pytest.mark.threads
@pytest.mark.parametrize("play", ["quick", "best"])
def test_neither_threads_nor_shards_change_a_run(play):
    whole = enfilade.roll(W2, 70_001, seed=9, threads=1, play=play).wounds
    assert np.array_equal(whole, enfilade.roll(W2, 70_001, seed=9, threads=5, play=play).wounds)
    cuts = [0, 1, 8, 63, 65, 2049, 70_001]
    shards = [enfilade.roll(W2, b - a, seed=9, start=a, play=play).wounds for a, b in pairwise(cuts)]
    assert np.array_equal(whole, np.concatenate(shards))
    assert not np.array_equal(whole, enfilade.roll(W2, 70_001, seed=10, play=play).wounds)


def test_a_run_without_a_seed_reports_the_one_that_repeats_it():
    first = enfilade.roll(W2, 100)
    assert np.array_equal(first.wounds, enfilade.roll(W2, 100, seed=first.seed).wounds)
    assert first.seed != enfilade.roll(W2, 100).seed


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i4", "i8"])
@pytest.mark.parametrize("step", [1, 3, -2])
def test_rolls_go_into_the_callers_array_and_nowhere_else(dtype, step):
    memory = np.full(100 * abs(step), 99, dtype)
    out = memory[::step]
    assert enfilade.roll(W2, 100, seed=1, play="quick", out=out).wounds is out
    assert np.array_equal(out, enfilade.roll(W2, 100, seed=1, play="quick").wounds)
    assert np.count_nonzero(memory == 99) == len(memory) - 100


@pytest.mark.parametrize(
    "out",
    [
        np.zeros(9, "u1"),
        np.zeros(10),
        np.zeros((10, 1), "u1"),
        np.zeros(10, bool),
        np.zeros(10, np.dtype("i4").newbyteorder()),
        np.frombuffer(bytes(10), "u1"),
        [0] * 10,
    ],
)
def test_an_unfit_array_is_refused(out):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.roll(W2, 10, out=out)
    assert refusal.value.field == "out"


def test_no_rolls_and_no_dice():
    assert enfilade.roll(W2, 0).to_dict()["wounds"]["pmf"] == []
    assert not enfilade.roll(attack({}), 5).wounds.any()


def test_a_throw_tells_each_step_and_its_faces_replay_it():
    armored = attack(
        "2 red", {"aim": 1, **having(impact=1)}, {"dodge": 1, **having(armor="all")}, "legion-2018"
    )
    thrown = enfilade.throw(armored, faces="hit blank, hit, blank", play="quick")
    assert thrown.steps == [
        "Attack roll: red hit blank",
        "Reroll with aim: red hit",
        "The pool: 2 hits",
        "After dodges: 1 hit",
        "After Ram, Impact or Primitive: 1 crit",
        "Defense roll: red blank",
        "The defense: 0 blocks against 1 result",
        "Result: wounds 1, suppression 1",
    ]
    seeded = enfilade.throw(W2, seed=4, index=11)
    assert seeded.wounds == enfilade.roll(W2, 12, seed=4).wounds[11]
    assert enfilade.throw(W2, faces=seeded.faces).steps == seeded.steps


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("hit", "too few"), ("blank blank", "too many"), ("block", "no block"), ("hti", "not a known")],
)
def test_a_script_must_fit_the_attack(faces, cause):
    with pytest.raises(enfilade.Error, match=cause):
        enfilade.throw(attack("1 red"), faces=faces)


def assert_lanes_roll_as_one_attack_at_a_time(one, n, **options):
    singly, *in_lanes = (
        enfilade.roll(one, n, seed=7, start=61, lanes=lanes, **options).columns()
        for lanes in enfilade.available_lanes()
    )
    for columns in in_lanes:
        for name, column in singly.items():
            assert np.array_equal(columns[name], column), (name, one.to_dict())


@pytest.mark.parametrize("rules", LEGION)
def test_best_play_is_the_same_in_lanes(rules):
    columns = random_columns(np.random.default_rng(3), 40, share=0.2)
    for row in range(40):
        assert_lanes_roll_as_one_attack_at_a_time(row_of(columns, row, rules), 500, at_least=row % 3 or None)


def test_best_play_is_the_same_in_lanes_that_spend_their_tokens_in_different_orders():
    attacker = {"aim": 2, "surge_tokens": 1, **having(critical=1, lethal=1, duelist=True)}
    defender = {"observation": 3, "dodge": 1, **having(uncanny_luck=2)}
    one = attack("2r 2b 3w", attacker, defender, melee=True, switches={"rerolled_hits_suppress": True})
    assert_lanes_roll_as_one_attack_at_a_time(one, 5000)


@pytest.mark.bulk
def test_best_play_is_the_same_in_lanes_when_there_is_too_much_to_remember():
    many_rolls = attack("5r 5b 5w", {"aim": 2, **having(critical=1)}, {"dodge": 1})
    assert_lanes_roll_as_one_attack_at_a_time(many_rolls, 100_000, threads=1)
