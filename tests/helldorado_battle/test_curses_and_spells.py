"""Cursed x/y, lemures, and the keywords of their spells."""

import pytest

from tests.helldorado_battle.scene import HIT, MISS, TOUCH, Scene, fighter, lemure, officer


def cursed_melee(curse, cbt, master_at_arms=0):
    foe = fighter("Foe", 10 + TOUCH, cbt="-", abilities={"master_at_arms": master_at_arms})
    return Scene([fighter("Hexed", 10, cbt=cbt, cursed=curse)], [foe]).begin().act("melee", "Hexed", "Foe")


def summoned(card, *foes, **battle):
    """A lemure has just been summoned, and it is its side's go again."""
    first = [officer("Witch", 10, lemures=["Imp"], cmd=2, tint="dark")]
    scene = Scene(first, [*foes, fighter("Far", 28, 28)], cards={"Imp": card}, **battle).begin()
    return scene.act("summon", "Witch", "Imp", to=(10 + TOUCH, 10)).act("wait", "Far")


def test_cursed_rerolls_x_hits():
    scene = cursed_melee("2/1", 4).roll(HIT, HIT, HIT, MISS, MISS, HIT)
    assert scene["Foe"]["life"] == 20 - 4  # two hits


def test_cursed_rerolls_no_miss_and_no_die_twice():
    assert cursed_melee("3/1", 3).roll(HIT, MISS, MISS, HIT)["Foe"]["life"] == 20 - 2


def test_cursed_leaves_the_fighter_its_own_rerolls_of_misses():
    scene = cursed_melee("1/1", 6).roll(HIT, HIT, MISS, MISS, MISS, HIT, MISS)
    assert scene["Foe"]["life"] == 20 - 4


def test_cursed_applies_when_defending():
    scene = Scene([fighter("Hexed", 10, cursed="1/1")], [fighter("Foe", 10 + TOUCH)]).begin(1)
    assert scene.act("melee", "Foe", "Hexed").roll(HIT, HIT, MISS).lives("Hexed", "Foe") == [18, 20]


@pytest.mark.parametrize(("melee_only", "dice", "life"), [(False, (HIT, MISS), 20), (True, (HIT,), 18)])
def test_cursed_applies_to_shots_unless_switched_to_melee_only(melee_only, dice, life):
    first = [fighter("Hexed", 10, tir=1, range=10, cursed="1/1")]
    scene = Scene(first, [fighter("Foe", 15)], switches={"cursed_melee_only": melee_only}).begin()
    assert scene.act("shoot", "Hexed", "Foe").roll(*dice)["Foe"]["life"] == life


def test_cursed_adds_to_the_opponents_master_at_arms():
    scene = cursed_melee("1/1", 5, master_at_arms=2).roll(*[HIT] * 5, MISS, MISS, MISS)
    assert scene["Foe"]["life"] == 20 - 4


def test_no_more_than_five_dice_are_rerolled_in_all():
    scene = cursed_melee("4/1", 9, master_at_arms=3).roll(*[HIT] * 5, *[HIT] * 5)
    assert scene["Foe"]["life"] == 20 - 12


def test_a_curse_of_duration_1_ends_with_the_turn():
    scene = cursed_melee("1/1", 1).roll(HIT, MISS)
    assert scene.curse("Hexed") == (1, 1)
    assert (scene.end_turn().curse("Hexed"), scene.told("curse_ends")) == ((0, 0), ["Hexed"])
    assert scene.begin().act("melee", "Hexed", "Foe").roll(HIT)["Foe"]["life"] == 18


def test_a_curse_lasts_y_turns_counting_the_one_in_which_it_is_laid():
    scene = summoned(lemure(cursed="2/2"), fighter("Foe", 15)).act("cast", "Imp", "Foe")
    assert "Cursed 2/2" in scene.shown("Foe")
    assert scene.end_turn().curse("Foe") == (2, 1)
    assert scene.begin().end_turn().curse("Foe") == (0, 0)


def test_a_curse_applies_to_every_exchange_while_it_lasts():
    scene = cursed_melee("1/2", 1).roll(HIT, MISS).end_turn().begin()
    assert scene.act("melee", "Hexed", "Foe").roll(HIT, MISS)["Foe"]["life"] == 20


@pytest.mark.parametrize(("old", "new"), [("3/1", "1/2"), ("1/2", "3/1")])
def test_a_second_curse_keeps_the_higher_x_and_the_higher_y(old, new):
    scene = summoned(lemure(cursed=new), fighter("Foe", 15, cursed=old)).act("cast", "Imp", "Foe")
    assert scene.curse("Foe") == (3, 2)


def test_a_remanent_spell_leaves_its_lemure_in_play():
    scene = summoned(lemure("remanent", damage=5), fighter("Foe", 15, pr=2)).act("cast", "Imp", "Foe")
    assert (scene["Foe"]["life"], scene.on_table("Imp")) == (17, True)
    assert scene.end_turn().begin().act("cast", "Imp", "Foe")["Foe"]["life"] == 14


def test_an_evanescent_spell_removes_its_lemure_as_it_takes_effect():
    card = lemure("evanescent", damage=5, cursed="1/2") | {"cost": 7}
    scene = summoned(card, fighter("Foe", 15)).act("cast", "Imp", "Foe")
    assert (scene["Foe"]["life"], scene.curse("Foe"), scene.on_table("Imp")) == (15, (1, 2), False)
    assert (scene.told("killed"), scene.state.outcome.score) == ([], (0, 0))
    scene.end_turn().begin().refuses("activation", "activate", "Imp")
    scene.do("activate", "Witch").refuses("summoning", "summon", "Witch", "Imp", to=(10 + TOUCH, 10))


def test_a_spell_is_measured_from_its_lemure_and_strikes_enemies():
    edge = 10 + TOUCH + 30 / 25.4 + 6
    scene = summoned(lemure(damage=1), fighter("Near", edge - 0.01), fighter("Beyond", edge + 0.01, 12))
    scene.do("activate", "Imp").refuses("spell", "cast", "Imp", "Beyond").refuses(
        "spell", "cast", "Imp", "Witch"
    )
    assert scene.do("cast", "Imp", "Near")["Near"]["life"] == 19


def test_a_spell_can_kill():
    scene = summoned(lemure(damage=5), fighter("Foe", 15, life=5)).act("cast", "Imp", "Foe")
    assert (scene.told("killed"), scene.state.outcome.score) == (["Foe"], (10, 0))


def test_a_summoner_spends_its_action_to_place_its_own_lemure_in_contact():
    first = [fighter("Witch", 10, lemures=["Imp"]), fighter("Page", 20)]
    scene = Scene(first, [fighter("Foe", 10, 10 + 2 * TOUCH)], cards={"Imp": lemure()}).begin()
    scene.refuses("activation", "activate", "Imp").do("activate", "Page")
    scene.refuses("summoning", "summon", "Page", "Imp", to=(20 + TOUCH, 10)).do("wait", "Page")
    scene.act("wait", "Foe").do("activate", "Witch")
    for place in ((12, 10), (10.5, 10), (10, 10 + TOUCH)):  # apart, overlapping, and touching an enemy
        scene.refuses("summoning", "summon", "Witch", "Imp", to=place)
    scene.do("summon", "Witch", "Imp", to=(10 + TOUCH, 10))
    assert scene.on_table("Imp")
    assert scene.state.legal_actions() == [scene.action("activate", "Imp")]
