"""The core's focus fire against the reference's, and against rolled sequences."""

from statistics import fmean

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import enfilade
from enfilade import reference
from enfilade.reference.common.sources import dice_in_turn
from enfilade.reference.common.tree import Tree, drive
from enfilade.reference.legion.sequence import Volleys
from tests.differential.agreement import assert_agree, examples
from tests.differential.legion_scenarios import D, loaded, random_sequence, small

PLAYS = st.sampled_from([{}, {}, {"at_least": 2}, {"play": "quick"}])


@st.composite
def sequences(draw, length, dice):
    attacks = list(map(loaded, random_sequence(draw(st.randoms(use_true_random=True)), length, dice)))
    assume(all(attacks) and all(map(small, attacks)))
    return attacks


@examples(0.3)
@given(sequences(2, 2), PLAYS)
def test_two_attacks_have_the_same_odds(attacks, play):
    assert_agree(enfilade.focus(attacks, **play), reference.focus(attacks, **play))


@examples(0.1)
@given(sequences(3, 1), PLAYS)
def test_the_best_of_every_order_is_the_same(attacks, play):
    assert_agree(
        enfilade.focus(attacks, order="best", **play), reference.focus(attacks, order="best", **play)
    )


def test_a_dodge_is_held_back_for_the_attack_that_has_pierce():
    defender = {"rules": "legion-2026", "defender.defense": "red", "defender.dodge": 1}
    weak = loaded(defender | {"attacker.dice.red": 1})
    strong = loaded(
        defender | {"attacker.dice.red": 1, "attacker.surge": "hit", "attacker.keywords.pierce": 1}
    )
    # The weak attack goes undodged, so it deals 6/8 * 1/2, and the strong one wounds only with its crit.
    assert reference.focus([weak, strong]).wounds.mean == 3 / 8 + 1 / 8
    assert enfilade.focus([weak, strong]).wounds.mean == pytest.approx(3 / 8 + 1 / 8)


def test_pools_from_cards_are_formed_again_as_minis_fall():
    question = ["Rebel Troopers", "Snowtroopers + Flametrooper"], {"unit": "Stormtroopers", "minis": 2}
    options = {"range": 1, "dodge": 1, "play": "quick"}
    assert_agree(enfilade.focus(*question, **options), reference.focus(*question, **options))


def test_rolled_sequences_of_full_pools_approach_the_exact_odds():
    defender = {
        "rules": "legion-2026",
        "defender.defense": "white",
        "defender.minis": 4,
        "defender.health": 2,
        "defender.dodge": 1,
        "defender.shields": 2,
        "defender.observation": 2,
        "defender.surge_tokens": 2,
        D + "nimble": True,
        D + "danger_sense": 2,
    }
    pools = [{"red": 3, "white": 4}, {"black": 7}, {"red": 6}]
    attacks = [loaded(defender | {"attacker.dice": pool, "attacker.aim": 1}) for pool in pools]
    rules, n = Volleys([[attack.values] for attack in attacks], attacks[0].switches), 1000
    tolls = [drive(Tree(rules).play(rules.start), dice_in_turn(1, index)) for index in range(n)]
    exact = enfilade.focus(attacks, play="quick")
    for name in ("wounds", "minis_lost", "suppression", "shields_left"):
        odds = getattr(exact, name)
        rolled = fmean(getattr(toll, name) for toll in tolls)
        assert rolled == pytest.approx(odds.mean, abs=4 * odds.std / n**0.5 + 1e-3), name
