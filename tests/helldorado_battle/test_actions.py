"""The base game's actions: moving, melee, disengaging and shooting."""

import pytest

from tests.helldorado_battle.scene import HIT, INCH, MISS, TOUCH, Scene, fighter, officer

FAR = fighter("Far", 28, 28)


def ready(first, second, **battle):
    """The first side's first fighter has been activated."""
    return Scene(first, second, **battle).begin().do("activate", first[0][0]["name"])


def wall(x, **piece):
    return {"at": [x, 10], "size": [0.5, 2], **piece}


@pytest.mark.parametrize(("kind", "inches"), [("walk", 4), ("run", 8)])
def test_a_walk_goes_up_to_dpt_and_a_run_twice_as_far(kind, inches):
    scene = ready([fighter("Red", 10)], [FAR]).refuses("movement", kind, "Red", to=(10 + inches + 0.01, 10))
    assert scene.do(kind, "Red", to=(10 + inches, 10))["Red"]["at"] == {
        "x": (10 + inches) * INCH,
        "y": 10 * INCH,
    }


def test_a_move_passes_allies_but_not_enemies_and_ends_on_a_clear_part_of_the_table():
    scene = ready([fighter("Red", 3), fighter("Ally", 5)], [fighter("Foe", 3, 12)])
    for place in ((5.5, 10), (3, 14), (0.5, 10)):
        scene.refuses("movement", "walk", "Red", to=place)
    assert scene.allows("walk", "Red", to=(7, 10))


def test_difficult_ground_halves_a_move():
    scene = ready([fighter("Red", 10)], [FAR], terrain=[wall(11, going="difficult")])
    assert scene.refuses("movement", "walk", "Red", to=(12.01, 10)).allows("walk", "Red", to=(12, 10))


@pytest.mark.parametrize(("kind", "inches", "pool"), [("assault", 4, 3), ("charge", 8, 2)])
def test_an_assault_goes_up_to_dpt_and_a_charge_twice_as_far_with_a_die_less(kind, inches, pool):
    def foe(reach):
        return [fighter("Foe", 10 + reach + TOUCH)]

    red = [fighter("Red", 10, cbt=3)]
    ready(red, foe(inches + 0.1)).refuses("movement", kind, "Red", "Foe", to=(10.1 + inches, 10))
    scene = ready(red, foe(inches)).refuses("contact", kind, "Red", "Foe", to=(9.9 + inches, 10))
    scene.do(kind, "Red", "Foe", to=(10 + inches, 10))
    assert (scene.pool("Red"), scene.pool("Foe")) == (pool, 1)


def test_free_and_engaged_fighters_have_their_own_actions():
    red = [fighter("Red", 10, tir=1, range=20)]
    assert ready(red, [fighter("Foe", 14)]).asked == {"wait", "walk", "run", "assault", "shoot"}
    scene = ready(red, [fighter("Foe", 10 + TOUCH), fighter("Other", 10, 14)])
    assert scene.asked == {"wait", "melee", "disengage"}
    scene.refuses("engagement", "walk", "Red", to=(7, 10)).refuses("engagement", "shoot", "Red", "Other")


def test_melee_needs_an_enemy_in_contact():
    first = [fighter("Red", 10), fighter("Ally", 10 - TOUCH)]
    scene = ready(first, [fighter("Foe", 10 + TOUCH), FAR])
    scene.refuses("melee", "melee", "Red", "Ally").refuses("melee", "melee", "Red", "Far")


def test_both_fighters_roll_against_def_and_suffer_one_entry_less_pr():
    scene = ready(
        [fighter("Red", 10, cbt=3, defense=3, pr=5)], [fighter("Foe", 10 + TOUCH, cbt=2, defense=5, pr=1)]
    )
    scene.do("melee", "Red", "Foe").refuses("dice", "roll", option=7).roll(4, 5, 6, 3, 3)
    assert scene.lives("Red", "Foe") == [20, 20 - (4 - 1)]


def test_both_fighters_can_die_at_once():
    scene = ready([fighter("Red", 10, life=2)], [fighter("Foe", 10 + TOUCH, life=2)])
    assert scene.do("melee", "Red", "Foe").roll(HIT, HIT).state.outcome.survived == (False, False)


def test_a_dash_never_fights_whatever_its_bonuses():
    first = [officer("Red", 10, cbt="-", cmd=2, tint="light"), fighter("Ally", 10 + 2 * TOUCH)]
    second = [fighter("Foe", 10 + TOUCH)]
    ready(first, second).refuses("melee", "melee", "Red", "Foe")
    assert Scene(first, second).begin(1).act("melee", "Foe", "Red").roll(HIT).lives("Red", "Foe") == [18, 20]


@pytest.mark.parametrize(("allies", "pool"), [(0, 1), (1, 2), (2, 3), (3, 3)])
def test_support_gives_a_die_for_each_other_ally_on_the_opponent_and_two_at_most(allies, pool):
    places = [(10, 10 + TOUCH), (10, 10 - TOUCH), (10 + TOUCH, 10)][:allies]
    first = [fighter("Red", 10 - TOUCH), fighter("Behind", 10 - 2 * TOUCH)]
    first += [fighter(f"Ally {n}", *place) for n, place in enumerate(places)]
    scene = ready(first, [fighter("Foe", 10)]).do("melee", "Red", "Foe")
    assert (scene.pool("Red"), scene.pool("Foe")) == (pool, 1)


def test_t2_cbt_4_with_support_and_vae_victis_2_is_five_dice_and_two_rerolls():
    first = [fighter("Deserter", 10, cbt=4), officer("Chief", 10 + 2 * TOUCH, cmd=2, tint="light")]
    scene = ready(first, [fighter("Foe", 10 + TOUCH, cbt="-")]).do("melee", "Deserter", "Foe")
    scene.do("vae_victis", "Deserter", option=2).roll(*[MISS] * 5, HIT, HIT)
    assert (scene["Foe"]["life"], scene.tokens(), scene.tokens("base")) == (16, (0, 0), (2, 0))


def test_vae_victis_is_offered_to_both_sides_as_far_as_they_can_pay():
    scene = ready([officer("Red", 10, cmd=1, tint="dark")], [officer("Foe", 10 + TOUCH, cmd=2, tint="dark")])
    assert scene.do("melee", "Red", "Foe").options == [0, 1]
    assert scene.do("vae_victis", "Red", option=1).state.side == 1
    assert (scene.do("vae_victis", "Foe", option=2).pool("Red"), scene.pool("Foe")) == (2, 3)


def test_vae_victis_needs_a_living_officer():
    first = [officer("Chief", 10, cbt="-", life=1), fighter("Red", 10 + 2 * TOUCH, cmd=2, tint="dark")]
    scene = Scene(first, [fighter("Foe", 10 + TOUCH)]).begin(1).act("melee", "Foe", "Chief").roll(HIT)
    assert scene.act("melee", "Red", "Foe").asked == {"roll"}


@pytest.mark.parametrize(("wounds_taken", "pool"), [(14, 3), (15, 2)])
def test_a_fighter_at_its_threshold_is_wounded_and_loses_a_die(wounds_taken, pool):
    scene = ready(
        [fighter("Red", 10, cbt=3, wounded_at=5, wounds_taken=wounds_taken)], [fighter("Foe", 10 + TOUCH)]
    )
    assert scene.do("melee", "Red", "Foe").pool("Red") == pool
    assert ("wounded" in scene.shown("Red")) == (pool == 2)


def test_disengaging_costs_one_one_sided_attack_however_many_enemies_touch():
    scene = ready([fighter("Red", 10, cbt=5)], [fighter("Foe", 10 + TOUCH), fighter("Other", 10, 10 + TOUCH)])
    scene.refuses("contact", "disengage", "Red", to=(10, 10)).refuses(
        "movement", "disengage", "Red", to=(5.9, 10)
    )
    assert scene.do("disengage", "Red", to=(6, 10)).state.side == 1
    scene.do("strike", "Other", "Red").roll(HIT, MISS)
    assert (scene.lives("Red", "Foe", "Other"), scene["Red"]["at"]["x"]) == ([18, 20, 20], 6 * INCH)


def test_a_fighter_killed_as_it_disengages_never_moves():
    scene = ready([fighter("Red", 10, life=2)], [fighter("Foe", 10 + TOUCH)]).do(
        "disengage", "Red", to=(6, 10)
    )
    scene.do("strike", "Foe", "Red").roll(HIT)
    assert (scene.told("killed"), scene.told("moved")) == (["Red"], [])


def aiming(*foes, allies=(), **battle):
    gunner = officer("Gunner", 5, tir=2, range=12, shot_damage=[5, 8, 9, 9, 9], cmd=2, tint="light")
    return ready([gunner, *allies], list(foes), **battle)


def test_a_shot_rolls_tir_with_no_vae_victis_and_no_answer():
    scene = aiming(fighter("Foe", 10, pr=1, abilities="Master at Arms 2")).do("shoot", "Gunner", "Foe")
    assert scene.roll(HIT, HIT).lives("Gunner", "Foe") == [20, 20 - (8 - 1)]


def test_a_shot_needs_range_to_any_part_of_the_base_and_sight():
    assert aiming(fighter("Foe", 18.17)).allows("shoot", "Gunner", "Foe")
    aiming(fighter("Foe", 18.2)).refuses("shooting", "shoot", "Gunner", "Foe")
    aiming(fighter("Foe", 10), terrain=[wall(8, height=3)]).refuses("shooting", "shoot", "Gunner", "Foe")


def test_a_shot_must_be_at_the_nearest_enemy_that_can_be_targeted():
    foes = fighter("Near", 10), fighter("Next", 5, 18)
    assert aiming(*foes).refuses("shooting", "shoot", "Gunner", "Next").allows("shoot", "Gunner", "Near")
    assert aiming(*foes, terrain=[wall(8, height=3)]).allows("shoot", "Gunner", "Next")


@pytest.mark.parametrize(("pr", "skipped"), [(2, True), (3, False)])
def test_an_enemy_whose_cover_is_as_good_as_its_pr_may_be_skipped(pr, skipped):
    scene = aiming(fighter("Near", 10, pr=pr), fighter("Next", 5, 18), terrain=[wall(9, cover="light")])
    assert scene.allows("shoot", "Gunner", "Near")
    assert scene.allows("shoot", "Gunner", "Next") == skipped


def test_an_enemy_in_or_behind_a_melee_may_be_skipped():
    foes = fighter("Engaged", 8), fighter("Behind", 11), fighter("Next", 5, 18)
    scene = aiming(*foes, allies=[fighter("Ally", 8, 10 - TOUCH)]).refuses(
        "shooting", "shoot", "Gunner", "Engaged"
    )
    assert scene.allows("shoot", "Gunner", "Behind")
    assert scene.allows("shoot", "Gunner", "Next")


@pytest.mark.parametrize(("pr", "suffered"), [(1, 8 - 3), (5, 8 - 5)])
def test_a_target_takes_the_higher_of_its_cover_and_its_pr(pr, suffered):
    scene = aiming(fighter("Foe", 10, pr=pr), terrain=[wall(9, cover="heavy") | {"pr": 3}])
    assert scene.do("shoot", "Gunner", "Foe").roll(HIT, HIT)["Foe"]["life"] == 20 - suffered
