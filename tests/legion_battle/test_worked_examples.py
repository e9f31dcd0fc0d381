"""The positions that the 2026 rulebook works through, each with the outcome that it gives, by page."""

import pytest

from enfilade.play import Action
from tests.legion_battle.script import CURRENT, DONE, Script, kinds, unit
from tests.legion_battle.shooting import SPARE, colours, duel, result, wall
from tests.legion_battle.test_melee import touching
from tests.legion_battle.test_movement import farthest, mover
from tests.legion_battle.test_round import AMBUSH, ASSAULT, STANDING_ORDERS, command_phase
from tests.legion_battle.test_terrain import obstacle

FIVE_SNOWTROOPERS = "Snowtroopers + Snowtrooper"


def options(events, kind):
    return [event.option for event in events if event.kind == kind]


def with_weapon(dice, *keywords):
    weapon = {"name": "Gun", "dice": dice, "range": "1-3", "keywords": list(keywords)}
    return {"name": "Gunner", "based_on": "Darth Vader", "keywords": [], "weapons": [weapon]}


@pytest.mark.parametrize(("x", "within"), [(43, True), (43.1, False)])
def test_12_a_unit_is_within_range_if_part_of_one_base_is(x, within):
    squad = unit("target", "Clone Trooper Infantry", minis=[[46, 20], [x, 20], [46, 22], [46, 18]])
    game = Script(CURRENT, [unit("shooter", "Stormtroopers", 46, 8)], [squad, unit("ben", "Obi-Wan", 36, 20)])
    game.activate("shooter")
    game.declare("shooter", "target", "E-11")
    game.roll("hit")
    assert ("guard" in game.offered()) == within


def test_13_a_trooper_does_not_overhang_a_ledge():
    game = mover(CURRENT, "Stormtroopers", terrain=[obstacle(1, at=[36, 15], size=[4, 4])])
    game.refuses(game.going("mover", north=76), "terrain")


@pytest.mark.parametrize(("height", "climbs"), [(6, True), (12, False)])
def test_14_from_the_ground_troopers_climb_height_1_but_not_height_2(height, climbs):
    assert bool(farthest(mover(CURRENT, "Stormtroopers", terrain=[obstacle(height)]), "climb")) == climbs


def test_22_ambush_has_priority_over_assault():
    game = command_phase(CURRENT)
    game.play(ASSAULT, AMBUSH)
    assert game.state["priority"] == 1


def test_22_on_a_tie_a_blank_gives_priority_to_the_side_that_did_not_roll():
    game = command_phase(CURRENT)
    game.play(STANDING_ORDERS, STANDING_ORDERS)
    [die] = [event for event in game.roll("blank") if event.kind == "priority_die"]
    assert game.state["priority"] == 1 - die.unit


def test_22_eight_units_against_twelve_have_three_passes():
    game = Script(CURRENT, [{"unit": "Rebel Troopers", "count": 8}], [{"unit": "Stormtroopers", "count": 12}])
    game.give_priority(0)
    assert (game.state["sides.0.passes"], game.state["sides.1.passes"]) == (3, 0)


def test_24_a_panicked_unit_does_nothing_and_sheds_its_courage_in_tokens():
    game = Script(CURRENT, [unit("rebels", "Rebel Troopers", 36, 10, suppression=2)], [SPARE])
    game.activate("rebels")
    assert "panic" in kinds(game.roll("blank", "blank"))
    assert (game.state.side, game["rebels"]["suppression"]) == (1, 1)


def test_24_a_commanders_courage_keeps_it_from_panicking():
    blue = [
        unit("droids", "B1 Battle Droids", 36, 10, suppression=3),
        unit("general", "General Grievous", 50, 10),
    ]
    game = Script(CURRENT, blue, [SPARE])
    game.activate("droids")
    assert "panic" not in kinds(game.roll("blank", "blank", "blank"))


def test_25_a_unit_deploys_by_one_move_action_and_may_move_again():
    game = Script(CURRENT, [unit("mover", "B1 Battle Droids")], [SPARE])
    game.activate("mover")
    assert not game.allows(game.action("deploy", "mover", x=9144, y=1386))
    game.do("deploy", "mover", x=9144, y=1385)
    game.move("mover", north=152)
    assert game.offered() == {"done"}


@pytest.mark.parametrize("y", [9, 14])
def test_28_starting_in_difficult_ground_or_entering_it_makes_speed_2_speed_1(y):
    marsh = {"at": [36, y], "radius": 2, "going": "difficult"}
    assert farthest(mover(CURRENT, "Stormtroopers", terrain=[marsh])) == 102


def test_29_a_leader_that_is_touched_stays_and_the_other_minis_pile_in():
    droids = [[36, 15], [33, 16], [39, 16], [34, 17], [38, 17], [36, 18]]
    game = mover(CURRENT, "Clone Trooper Infantry", red=[unit("droids", "B1 Battle Droids", minis=droids)])
    game.move("mover", north=99.8)
    assert game.places("droids")[0] == (36 * 254, 15 * 254)
    assert touching(game, "mover", "droids") + touching(game, "droids", "mover") == [True] * 10
    game.refuses(game.going("mover", north=-50), "engaged")


def test_31_troopers_block_no_sight_and_a_building_does():
    red = [unit("screen", "Stormtroopers", 36, 15), unit("hidden", "Darth Vader", 44, 18)]
    building = obstacle(4, at=[41, 15], size=[3, 3])
    game = duel(CURRENT, "Rebel Troopers", "Darth Vader", red=red, terrain=[building])
    assert game.allows(game.action("attack", "shooter", "target"))
    game.refuses(game.action("attack", "shooter", "hidden"), "sight")


def test_32_a_mini_with_no_sight_adds_no_weapon():
    droids = unit("droids", "B1 Battle Droids", minis=[[36, 10], [34.8, 10], [33.6, 10], [36, 8.8], [39, 10]])
    game = Script(
        CURRENT,
        [droids],
        [unit("luke", "Luke Skywalker", 36, 20)],
        terrain=[wall(11, height=4, x=39, width=3)],
        cards={"B1 Battle Droids": {"minis": 5}},
    )
    game.activate("droids")
    game.do("attack", "droids", "luke")
    assert [game.allows(game.adding("droids", "E-5", rifles)) for rifles in (4, 5)] == [True, False]


def test_33_to_35_an_aimed_volley_at_droids_in_mixed_cover():
    places = [[36, 20], [34.8, 20], [33.6, 20], [37.3, 20], [35.5, 23.5], [39.5, 20], [39.5, 21.3]]
    droids = unit("droids", "B1 Battle Droids + B1 Battle Droid", minis=places)
    terrain = [wall(19, "light", x=34.6, width=3.2), wall(19, x=37.2, width=0.4)]
    game = Script(CURRENT, [unit("snow", FIVE_SNOWTROOPERS, 36, 10, aim=1)], [droids], terrain=terrain)
    game.activate("snow")
    assert options(game.declare("snow", "droids", "E-11", 5), "cover") == [2]
    events = game.roll("crit", "hit", "surge", "blank", "blank", "surge", "blank")
    assert [(event.target, event.option) for event in events if event.kind == "hits"] == [(3, 1)]
    assert options(game.roll("blank", "surge", "surge"), "cancel") == [2]
    assert result(game.roll("block", "surge")) == 1


def suffer(game, wounds):
    game.strike("shooter", "target", "Rifle", 4, wounds=wounds)
    while "casualty" in game.offered():
        game.play(game.state.legal_actions()[-1])


def test_36_five_clones_take_three_wounds():
    game = duel(CURRENT, "Rebel Troopers", "Clone Trooper Infantry + Clone Trooper Infantry")
    suffer(game, 3)
    assert game.health("target") == [1, 1, 0, 0, 0]


def test_36_wounds_fill_one_mini_before_the_next():
    wookiees = {"units": [{"name": "Wookiees", "based_on": "Stormtroopers", "minis": 3, "health": 3}]}
    second = unit("second", "Rebel Troopers", 42, 10)
    game = duel(CURRENT, "Rebel Troopers", "Wookiees", blue=[second], cards=wookiees)
    suffer(game, 4)
    assert game.health("target") == [3, 2, 0]
    game.play(DONE)
    game.turn("spare")
    game.activate("second")
    game.strike("second", "target", "Rifle", 4, wounds=1)
    assert game.health("target") == [3, 1, 0]


def test_36_and_37_a_whole_attack_on_rebels_in_light_cover():
    rebels = "Rebel Troopers + Rebel Trooper"
    game = duel(CURRENT, FIVE_SNOWTROOPERS, rebels, mine={"aim": 1}, terrain=[wall(18, "light")])
    game.declare("shooter", "target", "E-11", 5)
    game.roll("crit", "hit", "surge", "blank", "blank", "surge", "surge")
    assert options(game.roll("blank", "blank", "surge", "block"), "cancel") == [1]
    assert options(game.roll("block", "surge", "blank", "blank"), "blocks") == [2]
    game.play(Action("casualty", 1, option=4), Action("casualty", 1, option=3))
    assert (game.health("target"), game["target"]["suppression"]) == ([1, 1, 1, 0, 0], 1)


def test_37_droids_on_standby_may_move_or_attack_the_clones_that_come_into_range_2():
    game = mover(
        CURRENT, "Clone Trooper Infantry", red=[unit("droids", "B1 Battle Droids", 36, 28, standby=1)]
    )
    game.move("mover", north=150)
    assert (game.state.side, game.offered()) == (1, {"move", "attack", "done"})
    assert game.allows(game.action("attack", "droids", "mover"))


def test_40_a_tank_is_damaged_when_its_wounds_reach_its_resilience():
    game = duel(CURRENT, "Rebel Troopers", "AAT Battle Tank", theirs={"wounds": 3})
    assert game.damage("target") == "none"
    suffer(game, 3)
    assert game.damage("target") == "damaged"


def test_54_sharpshooter_lowers_cover_after_it_is_capped_at_heavy():
    game = duel(CURRENT, "Rebel Commandos", theirs={"suppression": 1}, terrain=[wall(18)])
    assert options(game.declare("shooter", "target", "Rifle"), "cover") == [1]


def test_59_pierce_that_is_spent_on_a_guardian_is_gone():
    warden = {"name": "Warden", "based_on": "Darth Vader", "keywords": ["Guardian 2"]}
    cards = {"units": [with_weapon("3 red", "Pierce 3"), warden]}
    game = duel(CURRENT, "Gunner", red=[unit("warden", "Warden", 40, 20)], cards=cards)
    game.declare("shooter", "target", "Gun")
    game.roll("hit", "hit", "hit")
    game.do("guard", "warden")
    assert options(game.roll("block", "block"), "pierce") == [2]
    assert game.health("warden") == [6]
    assert options(game.roll("block"), "pierce") == [1]


def test_60_spray_rolls_its_dice_for_each_mini_in_sight():
    squad = unit("target", "Stormtroopers", minis=[[36, 20], [34.8, 20], [33.6, 20], [39, 20]])
    game = Script(
        CURRENT,
        [unit("shooter", "Gunner", 36, 10)],
        [squad],
        terrain=[wall(19, height=4, x=39, width=3)],
        cards={"units": [with_weapon("2 black", "Spray")]},
    )
    game.activate("shooter")
    assert colours(game.strike("shooter", "target", "Gun")) == {"black": 6}
