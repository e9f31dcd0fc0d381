"""The keywords that choose how a unit deploys, in set positions. Blue's territory is 6 inches deep."""

import pytest

from tests.legion_battle.briefing import FAR_POINT, Briefing, objective
from tests.legion_battle.script import DONE, kinds
from tests.legion_battle.stage import WALKER, ability, always

TRUCK = {**WALKER, "rank": "heavy", "keywords": ["Transport"]}


def waiting(*blue, red=()):
    return Briefing(FAR_POINT, blue, red)


def deploying(game, name, x, y, **more):
    return game.action("deploy", name, x=round(254 * x), y=round(254 * y), **more)


def chosen(game):
    return {f"b{action.target}" for action in game.state.legal_actions() if action.kind == "choose"}


def test_infiltrate_places_a_unit_wholly_in_its_territory_before_it_rallies_and_costs_no_action():
    game = waiting({"keywords": ["Infiltrate"], "minis": 6, "suppression": 1})
    game.begin("b1")
    game.refuses(deploying(game, "b1", 30, 5.6), "deployment")
    assert game.play(deploying(game, "b1", 30, 5.4))[0].text == "b1 uses Infiltrate"
    assert all(y + 135 <= 6 * 254 for _, y in game.places("b1"))
    game.roll("blank")
    assert game.state["activation.actions"] == 2


def test_every_mini_of_a_prepared_position_is_partly_in_its_territory():
    game = waiting({"keywords": ["Prepared Position"], "minis": 12})
    game.play(deploying(game, "b1", 30, 5.4))
    assert 6 * 254 - 135 < max(y for _, y in game.places("b1")) < 6 * 254 + 135
    assert game["b1"]["dodge"] == 1


def test_a_stationary_unit_must_take_its_prepared_position():
    assert waiting({"keywords": ["Prepared Position"]}).allows(DONE)
    assert not waiting({"keywords": ["Prepared Position", "Stationary"]}).allows(DONE)


@pytest.mark.parametrize(("parent", "prepared"), [("b1", True), ("b0", False)])
def test_a_detachment_deploys_as_its_parent_does(parent, prepared):
    game = waiting({"keywords": ["Prepared Position"]}, {"keywords": [f"Detachment: {parent}"]})
    game.play(DONE)
    assert game.allows(deploying(game, "b2", 30, 3)) == prepared


def test_scouting_party_lends_its_scout_to_troopers_of_its_faction_that_have_none():
    leader = {"keywords": ["Scout 2", "Scouting Party 1"]}
    game = waiting(leader, {}, {"keywords": ["Scout 1"]}, {"faction": "empire"}, WALKER, {})
    assert chosen(game) == {"b2", "b6"}
    game.do("choose", "b1", "b2")
    game.begin("b2")
    game.play(deploying(game, "b2", 30, 5.4))
    assert game.state["activation.actions"] == 2


def test_a_transport_takes_a_corps_or_special_forces_trooper_that_may_ride():
    others = ({"rank": "support"}, always("forbid transport"), {"at": [30, 3]})
    game = waiting(TRUCK, TRUCK, {}, {"rank": "special_forces"}, *others)
    assert chosen(game) == {"b3", "b4"}
    game.do("choose", "b1", "b3")
    assert chosen(game) == {"b4"}


def test_a_vanguard_is_no_passenger():
    game = objective("Outflank", [TRUCK, {}, {}])
    game.assign("vanguard", "b2")
    game.play(DONE)
    assert chosen(game) == {"b3"}


def test_a_transport_orders_its_passenger_in_round_1_and_unloads_it_by_a_speed_1_move():
    game = waiting(TRUCK, {"speed": 3})
    game.do("choose", "b1", "b2")
    game.give_priority(0)
    game.do("order", "b1", "b2")
    game.begin("b1")
    game.play(deploying(game, "b1", 30, 6, facing=90))
    game.refuses(deploying(game, "b2", 30, 10.9), "transport")
    assert game.play(deploying(game, "b2", 30, 10.8))[0].text == "b1 unloads b2"
    game.play(DONE)
    game.begin("b2")
    assert game.state["activation.actions"] == 2
    game.rounds()
    game.give_priority(0)
    assert "order" not in game.offered()


def test_a_passenger_that_activates_first_deploys_as_any_unit_does():
    game = waiting(TRUCK, {})
    game.do("choose", "b1", "b2")
    game.give_priority(0)
    game.do("order", "b1", "b2")
    game.begin("b2")
    game.play(deploying(game, "b2", 50, 5), DONE)
    game.begin("b1")
    game.play(deploying(game, "b1", 30, 6, facing=90))
    assert "deploy" not in game.offered()


def test_a_unit_that_was_held_back_arrives_beyond_range_2_and_does_nothing_more():
    game = waiting(always("rule held back"), red=[(30, 30)])
    game.begin("b1")
    game.refuses(deploying(game, "b1", 43, 30), "deployment")
    game.play(deploying(game, "b1", 43.2, 30))
    assert game.state.side == 1


def test_a_granted_move_brings_a_unit_in_from_reserve():
    game = waiting({"abilities": [ability("activation start", "move 1")]})
    game.begin("b1")
    game.refuses(deploying(game, "b1", 30, 3.6), "deployment")
    assert "deploy" in kinds(game.play(deploying(game, "b1", 30, 3.4)))
    assert game.state["activation.actions"] == 2


def test_spur_speeds_an_entry():
    game = waiting({"keywords": ["Spur"]})
    game.begin("b1")
    game.refuses(deploying(game, "b1", 30, 7.4), "deployment")
    game.play(deploying(game, "b1", 30, 7.4, option=1))
    assert game["b1"]["suppression"] == 1
