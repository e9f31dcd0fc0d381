from itertools import product

import pytest

import enfilade
from tests.legion.scenarios import attack, having

BLACK = {"crit": 1 / 8, "hit": 3 / 8, "surge": 1 / 8, "blank": 3 / 8}


def test_it_rerolls_the_better_die_and_prices_the_alternative():
    advice = enfilade.advise(
        attack("1 red 1 white", None, {"defense": "none", "observation": 1}), "blank blank"
    )
    assert (advice.best.token, advice.best.reroll, advice.best.mean) == (
        "observation",
        {"red": {"blank": 1}},
        6 / 8,
    )
    assert (advice.next_best.reroll, advice.next_best.cost) == ({"white": {"blank": 1}}, 4 / 8)
    assert str(advice.options[-1]) == "keep the roll"


def test_it_keeps_an_aim_for_lethal_and_says_what_follows():
    lethal = attack("3 black", {"aim": 1, **having(lethal=1, critical=1)}, {"surge": "block", "dodge": 1})
    advice = enfilade.advise(lethal, {"black": ["crit", "crit", "surge"]})
    assert advice.best.token is None
    assert advice.if_kept == ["turn 1 surge to crits with Critical"]


def test_the_objective_can_change_the_advice():
    armored = attack("2 red", {"aim": 1}, {"defense": "none", **having(armor=1)})
    assert enfilade.advise(armored, "2 hits").best.token is None
    for_two = enfilade.advise(armored, "2 hits", at_least=2).best
    assert (for_two.reroll, for_two.chance) == ({"red": {"hit": 2}}, 1 / 64)


@pytest.mark.parametrize("at_least", [None, 2])
def test_following_the_advice_gives_the_exact_odds(at_least):
    scenario = attack(
        "3 black", {"aim": 2, **having(critical=1, marksman=True)}, {"cover": "light", "observation": 1}
    )
    mean = 0
    for faces in product(BLACK, repeat=3):
        chance = BLACK[faces[0]] * BLACK[faces[1]] * BLACK[faces[2]]
        mean += chance * enfilade.advise(scenario, faces, at_least=at_least).best.mean
    assert mean == pytest.approx(enfilade.odds(scenario, at_least=at_least).wounds.mean, abs=1e-12)


@pytest.mark.parametrize(
    "faces",
    [
        "red: hit, white: 2 blanks",
        "1 red hit 2 white blanks",
        "hit blank miss",
        {"Red": {"hit": 1}, "white": "2 blank"},
    ],
)
def test_faces_may_be_written_in_several_ways(faces):
    assert enfilade.advise(attack("1r 2w", {"aim": 1}), faces).best.reroll == {"white": {"blank": 2}}


@pytest.mark.parametrize(
    "faces", ["hit", "red: 3 hits", "hit white 2 blanks", "hit block hit", "3 red", "999 red hits", 3, None]
)
def test_faces_must_be_those_of_the_pool(faces):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.advise(attack("1r 2w", {"aim": 1}), faces)
    assert refusal.value.field == "faces"
