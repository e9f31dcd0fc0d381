"""Frightening, Circular Strike and Prescient in play, and the recruiting abilities as a battle is set up."""

import pytest

import enfilade
from tests.helldorado_battle.scene import HIT, MISS, TOUCH, Scene, fighter, lemure, officer

BESIDE = (13 - TOUCH, 10)  # touching a fighter at (13, 10)
ZONES = [{"name": "Mire", "dpt": -1}, {"name": "Red wind", "cbt": 2}]


def horror(name="Horror", x=13, y=10):
    return fighter(name, x, y, cbt="-", abilities="Frightening")


def hero(cmd, **card):
    return fighter("Hero", 10, cbt=2, cmd=cmd, tint="light", **card)


@pytest.mark.parametrize("kind", ["assault", "charge"])
def test_frightening_costs_1_cmd_to_enter_contact(kind):
    scene = Scene([hero(2)], [horror()]).begin().act(kind, "Hero", "Horror", to=BESIDE)
    assert (scene.tokens(), scene.tokens("base")) == ((1, 0), (2, 0))


@pytest.mark.parametrize("kind", ["assault", "charge"])
def test_frightening_bars_contact_to_a_company_with_no_cmd(kind):
    scene = Scene([hero(0)], [horror()]).begin().do("activate", "Hero")
    assert kind not in scene.asked
    scene.refuses("frightening", kind, "Hero", "Horror", to=BESIDE)


def test_frightening_cannot_be_dodged_by_walking_into_contact():
    scene = Scene([hero(0)], [horror()]).begin().do("activate", "Hero")
    scene.refuses("contact", "walk", "Hero", to=BESIDE).refuses("contact", "run", "Hero", to=BESIDE)


def test_frightening_is_paid_in_either_tint():
    scene = Scene([hero(1), fighter("Reaver", 3, cmd=1, tint="dark")], [horror()]).begin()
    assert scene.act("assault", "Hero", "Horror", to=BESIDE).do("pay", option=1).tokens() == (1, 0)


def test_frightening_is_paid_for_each_such_enemy_touched_even_if_it_is_not_the_target():
    foes = [
        fighter("Foe", 13),
        horror("Left", BESIDE[0] + 0.1, 11.185),
        horror("Right", BESIDE[0] + 0.1, 8.815),
    ]
    frightened = Scene([hero(1, abilities="Teleportation")], foes).begin().do("activate", "Hero")
    frightened.refuses("frightening", "assault", "Hero", "Foe", to=BESIDE)
    scene = Scene([hero(3, abilities="Teleportation")], foes).begin()
    assert scene.act("assault", "Hero", "Foe", to=BESIDE).tokens() == (1, 0)


def test_frightening_costs_nobody_anything_when_it_moves_into_contact_itself():
    first = [hero(1, abilities="Frightening")]
    scene = Scene(first, [fighter("Foe", 13, cmd=1, tint="dark")]).begin()
    scene.act("assault", "Hero", "Foe", to=BESIDE).roll(MISS, MISS, MISS).act("melee", "Foe", "Hero")
    assert (scene.tokens(), scene.tokens(side=1)) == ((1, 0), (0, 1))


def test_one_frightening_fighter_still_pays_to_touch_another():
    scene = Scene([hero(1, abilities="Frightening")], [horror()]).begin()
    assert scene.act("assault", "Hero", "Horror", to=BESIDE).tokens() == (0, 0)


@pytest.mark.parametrize("cmd", [0, 1])
def test_frightening_never_affects_lemures(cmd):
    first = [fighter("Imp", 10, **lemure()), fighter("Witch", 3, cmd=cmd, tint="light")]
    scene = Scene(first, [horror()]).begin().act("assault", "Imp", "Horror", to=BESIDE).roll(HIT)
    assert (scene.tokens(), scene["Horror"]["life"]) == ((cmd, 0), 18)


def ringed(**battle):
    """A fighter with Circular Strike, which three enemies and an ally touch."""
    first = [fighter("Dervish", 10, cbt=3, abilities="Circular Strike"), fighter("Ally", 10, 10 - TOUCH)]
    second = [
        fighter("Main", 10 + TOUCH, pr=3),
        fighter("Mailed", 10 - TOUCH, pr=1),
        fighter("Bare", 10, 10 + TOUCH, life=4),
        fighter("Apart", 10 + 2 * TOUCH),
    ]
    return Scene(first, second, **battle)


def test_circular_strike_deals_half_rounded_down_to_other_enemies_in_contact_less_their_pr():
    scene = ringed().begin().act("melee", "Dervish", "Main").roll(HIT, HIT, HIT, MISS, MISS, MISS)
    assert scene.lives("Main", "Mailed", "Bare") == [20 - (7 - 3), 20 - (3 - 1), 4 - 3]
    assert scene.lives("Dervish", "Ally", "Apart") == [20, 20, 20]


def test_circular_strike_works_when_defending():
    scene = ringed().begin(1).act("melee", "Main", "Dervish").roll(MISS, MISS, MISS, HIT, HIT, MISS)
    assert scene.lives("Main", "Mailed", "Bare") == [19, 19, 2]


def test_circular_strike_needs_a_hit():
    scene = ringed().begin().act("melee", "Dervish", "Main").roll(*[MISS] * 6)
    assert scene.lives("Main", "Mailed", "Bare") == [20, 20, 4]


def test_circular_strike_kills_and_scores_even_as_its_bearer_dies():
    first = [fighter("Dervish", 10, life=1, abilities="Circular Strike"), fighter("Far", 25)]
    second = [fighter("Main", 10 + TOUCH), fighter("Frail", 10 - TOUCH, life=1, cost=7)]
    scene = Scene(first, second).begin().act("melee", "Dervish", "Main").roll(HIT, HIT, MISS)
    assert (scene.told("killed"), scene.state.outcome.score) == (["Dervish", "Frail"], (7, 10))


def test_circular_strike_carries_no_automatic_damage():
    scene = ringed(switches={"automatic_damage": True}, effects={"circular_strike": {"cbt": 9}}).begin()
    scene.act("melee", "Dervish", "Main").roll(*[MISS] * 13)
    assert scene.lives("Main", "Mailed", "Bare") == [18, 20, 4]


def seers(first, second, holder):
    """Companies of three with so many Prescient fighters, of which `holder` has dominance."""

    def company(side, count):
        return [
            fighter(f"Seer {side}{n}", 5 + 3 * n, 5 + 20 * side, abilities=abilities)
            for n in range(3)
            for abilities in [{"prescient": n < count, "first_contact": int(side == holder)}]
        ]

    return Scene(company(0, first), company(1, second), zones=ZONES)


@pytest.mark.parametrize("side", [0, 1])
def test_prescient_chooses_the_zone_of_conflict(side):
    scene = seers(1 - side, side, holder=1 - side)
    assert (scene.state.side, scene.asked, scene.options) == (side, {"zone"}, [0, 1])
    assert scene.do("zone", option=1).state["zone"] == 1


@pytest.mark.parametrize("side", [0, 1])
def test_prescient_on_both_sides_goes_to_the_side_with_more(side):
    assert seers(2 - side, 1 + side, holder=1 - side).state.side == side


@pytest.mark.parametrize("holder", [0, 1])
def test_prescient_in_equal_numbers_goes_to_the_holder_of_dominance(holder):
    assert seers(2, 2, holder).state.side == holder


def test_without_prescient_the_zone_is_drawn():
    outcomes = seers(0, 0, holder=0).state.chance_outcomes()
    assert [(action.kind, chance) for action, chance in outcomes] == [("zone", 0.5)] * 2


def test_the_chosen_zone_alone_changes_stats():
    scene = seers(1, 0, holder=0).do("zone", option=0).begin().do("activate", "Seer 00")
    scene.refuses("movement", "walk", "Seer 00", to=(5, 8.01))
    scene = seers(1, 0, holder=0).do("zone", option=1).begin().do("activate", "Seer 00")
    assert scene.allows("walk", "Seer 00", to=(5, 9))


def recruited(chief, copies=1, *, prestige=0, **card):
    """A 200-point battle in which an officer of one faction leads copies of a fighter."""
    first = [officer("Chief", 5, faction=chief, abilities={"prestige": prestige})]
    first += [fighter("Recruit", 8 + 2 * copy, **card) for copy in range(copies)]
    return Scene(first, [officer("Foe", 25, 25, faction="demons")], points=200).begin()


def test_cannon_fodder_counts_as_the_officers_faction_up_to_x_copies():
    card = {"faction": "lost", "abilities": "Cannon Fodder 2"}
    assert recruited("immortals", 2, **card).allows("activate", "Recruit 2")
    with pytest.raises(enfilade.Error, match=r"\(faction\)"):
        recruited("immortals", 3, **card)


def test_cannon_fodder_keeps_its_own_faction_in_play():
    first = [
        officer("Chief", 3, faction="immortals"),
        fighter("Porter", 10, faction="lost", abilities="Cannon Fodder 1"),
    ]
    zones = [{"name": "Home", "faction": "immortals", "dpt": 1}]
    scene = Scene(first, [officer("Foe", 25, faction="demons")], points=200, zones=zones).do("zone").begin()
    scene.do("activate", "Porter").refuses("movement", "walk", "Porter", to=(15, 10))


def test_loyal_serves_only_an_officer_of_its_faction_whatever_his_prestige():
    assert recruited("lost", faction="lost", abilities="Loyal").on_table("Recruit")
    assert recruited("immortals", prestige=1, faction="lost").on_table("Recruit")
    with pytest.raises(enfilade.Error, match=r"\(loyal\)"):
        recruited("immortals", prestige=1, faction="lost", abilities="Loyal")


def test_rancor_refuses_the_prestige_of_the_named_faction_alone():
    card = {"faction": "lost", "abilities": "Rancor (Saracens)"}
    assert recruited("immortals", prestige=1, **card).on_table("Recruit")
    with pytest.raises(enfilade.Error, match=r"\(rancor\)"):
        recruited("saracens", prestige=1, **card)
