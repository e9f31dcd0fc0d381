"""Each advantage card, in set positions. Blue has the card."""

import pytest

from enfilade.play import Action
from tests.legion_battle.briefing import FAR_POINT, Briefing, secondary
from tests.legion_battle.script import DONE
from tests.legion_battle.stage import WALKER

CLONE = {"type": "clone trooper", "faction": "republic"}
PASS = Action("pass")


def with_card(name, blue=(), red=(), **more):
    return Briefing(FAR_POINT, blue, red, advantages=(name, None), **more)


def in_a_row(*units):
    return [{"at": [20 + 5 * place, 10], **one} for place, one in enumerate(units)]


def uses(game):
    return [action for action in game.state.legal_actions() if action.kind == "advantage"]


def users(game):
    return {f"b{action.unit}" for action in uses(game)}


def use(game, *names, choice=0):
    events = []
    for name in names:
        events += game.play([one for one in uses(game) if one.unit == game.numbers[name]][choice])
    return events


def test_advanced_intel_gives_a_pass_in_round_1_only():
    game = with_card("Advanced Intel")
    game.give_priority(0)
    assert game.allows(PASS)
    game.rounds()
    game.give_priority(0)
    assert not game.allows(PASS)


def test_cunning_deployment_gives_three_allies_a_dodge():
    game = with_card("Cunning Deployment", in_a_row({}, {}, {}))
    game.give_priority(0)
    assert use(game, "b0", "b1", "b3")[0].text == "b0 uses Cunning Deployment"
    assert ([game[f"b{n}"]["dodge"] for n in range(4)], users(game)) == ([1, 1, 0, 1], set())


def test_armored_assault_gives_three_vehicles_an_aim():
    game = with_card("Armored Assault", in_a_row(*[WALKER] * 4))
    game.give_priority(0)
    assert users(game) == {"b1", "b2", "b3", "b4"}
    use(game, "b1", "b2", "b4")
    assert ([game[f"b{n}"]["aim"] for n in range(5)], users(game)) == ([0, 1, 1, 0, 1], set())


def test_garrison_gives_a_corps_unit_prepared_position():
    game = with_card("Garrison", [{}, {"rank": "support"}, {}])
    assert users(game) == {"b1", "b3"}
    use(game, "b3")
    game.do("deploy", "b3", x=9000, y=700)
    assert (game["b3"]["dodge"], game.state["round"]) == (1, 1)


def test_black_ops_gives_infiltrate_or_else_an_aim_and_a_dodge():
    squads = [
        {"minis": 6},
        {"minis": 7},
        {"rank": "support"},
        {"rank": "special_forces", "keywords": ["Infiltrate"]},
    ]
    first, second = with_card("Black Ops", squads), with_card("Black Ops", squads)
    for game, name in ((first, "b1"), (second, "b4")):
        game.give_priority(0)
        assert users(game) == {"b1", "b4"}
        use(game, name)
    first.begin("b1")
    assert first.do("deploy", "b1", x=9000, y=700)[0].text == "b1 uses Infiltrate"
    assert (first["b1"]["aim"], second["b4"]["aim"], second["b4"]["dodge"]) == (0, 1, 1)


def test_rapid_deployment_gives_two_corps_clones_reinforcements():
    game = with_card("Rapid Deployment", in_a_row(CLONE, {}, CLONE | {"rank": "special_forces"}))
    game.give_priority(0)
    assert users(game) == {"b1"}
    use(game, "b1")
    while not any(event.kind == "end_phase" for event in game.idle_until("aim") + game.play(DONE)):
        pass
    assert [game.allows(game.going("b1", north=far)) for far in (102, 103)] == [True, False]


@pytest.mark.parametrize(("choice", "tokens"), [(0, [1, 1, 3]), (1, [0, 0, 0])])
def test_no_time_to_lose_spends_a_pass(choice, tokens):
    game = with_card("No Time to Lose", in_a_row({"suppression": 3}), [(x, 30) for x in (20, 30, 40)])
    game.begin("b1")
    use(game, "b1", choice=choice)
    assert [game["b1"][token] for token in ("aim", "dodge", "suppression")] == tokens
    assert game.state["sides.0.passes"] == 0


def test_command_override_lets_two_ai_units_order_themselves_in_a_game():
    game = with_card("Command Override", in_a_row(*[{"keywords": ["AI: Aim"]}] * 3))
    game.give_priority(0)
    assert users(game) == {"b1", "b2", "b3"}
    use(game, "b1")
    game.play(DONE)
    assert game["b1"]["order"] == 1
    game.rounds()
    game.give_priority(0)
    use(game, "b2")
    assert users(game) == set()


@pytest.mark.parametrize(("choice", "ordered"), [(0, "b1"), (1, "b3")])
def test_coordinated_strike_gives_coordinate_once_in_a_game(choice, ordered):
    blue = in_a_row(CLONE, CLONE, WALKER | {"faction": "republic"})
    game = with_card("Coordinated Strike", blue, hands=(["Ambush", "Standing Orders"], []))
    game.play(Action("command"), game.action("nominate", "b0"))
    assert users(game) == {"b1", "b2", "b3"}
    use(game, "b2", choice=choice)
    game.play(DONE, game.action("order", "b0", "b2"))
    assert set(game.state.legal_actions()) == {game.action("order", "b2", ordered), DONE}
    game.rounds()
    game.play(Action("command", option=1), game.action("nominate", "b0"), game.action("order", "b0", "b2"))
    assert not game.offered() & {"order", "advantage"}


def test_extreme_discipline_trades_suppression_for_a_wound_twice_in_a_game():
    game = with_card("Extreme Discipline", [{"at": [30, 10], "suppression": 2, "health": 9}], [(30, 20)])
    for left in (7, 5):
        game.begin("r1")
        game.strike("r1", "b1", "Gun", wounds=1)
        use(game, "b1")
        assert (game["b1"]["suppression"], game.health("b1")) == (0, [left])
        game.rounds()
    game.begin("r1")
    game.strike("r1", "b1", "Gun", wounds=1)
    assert users(game) == set()


def test_fortified_position_puts_up_three_barricades_that_give_heavy_cover():
    game = with_card("Fortified Position", [(30, 10)], [(30, 20)])
    game.refuses(game.putting(30, 33), "token")
    game.put((30, 11.5))
    game.refuses(game.putting(38.9, 11.5), "token")
    game.put((39.1, 11.5), (50, 20, 90))
    game.begin("r1")
    assert "b1 has heavy cover" in [event.text for event in game.declare("r1", "b1", "Gun")]


def test_ordnance_wounds_armor_and_suppresses_the_rest_within_range_1():
    red = [{"at": [30, 20], **WALKER}, {"at": [35, 20], "keywords": ["Armor 1"]}, (30, 26.9), (22.9, 20)]
    game = with_card("Ordnance", [(30, 15)], red)
    game.give_priority(0)
    game.put((30, 20))
    game.idle_until("roll_attack")
    events = game.roll("crit", "hit", "surge")
    assert [game.health(name) for name in ("r1", "r2", "r3")] == [[2], [2], [5]]
    assert [event.text for event in events if event.kind == "gain"] == [
        "b1 gains 2 suppression from Ordnance",
        "r3 gains 2 suppression from Ordnance",
    ]
    game.give_priority(0)
    assert "put_token" not in game.offered()


def test_a_strafing_run_suppresses_those_under_its_line():
    game = with_card("Strafing Run", red=[(30, 20), (40, 20.4), (35, 21)])
    game.give_priority(0)
    game.put((30, 20))
    game.idle_until("aim_strike")
    game.refuses(game.putting(42.6, 20, kind="aim_strike"), "strafing run")
    game.play(game.putting(42.4, 20, kind="aim_strike"))
    events = game.roll("crit", "hit", "hit", "surge")
    assert [event.text for event in events if event.kind == "gain"] == [
        "r1 gains 3 suppression from Strafing Run",
        "r2 gains 3 suppression from Strafing Run",
    ]


def test_scrambled_orders_bars_orders_within_range_1_until_an_action_removes_it():
    game = with_card("Scrambled Orders", red=[(30, 20), (38, 20)], hands=([], ["Ambush"]))
    game.put((30, 18))
    game.play(Action("command"), game.action("nominate", "r0"))
    game.refuses(game.action("order", "r0", "r1"), "orders")
    game.do("order", "r0", "r2")
    game.begin("r1")
    game.play(game.on_token("remove_token", "r1", 1))
    assert (game.state["activation.actions"], "remove_token" in game.offered()) == (1, False)


def test_a_prisoner_gives_its_holder_1_courage():
    game = secondary("Failed Negotiations", in_a_row({"suppression": 2}, {"suppression": 2}))
    game.assign("prisoner", "b1")
    for name, actions in (("b1", 2), ("b2", 1)):
        game.begin(name)
        if name == "b1":
            game.play(DONE)  # it stays Incognito
        game.roll("blank", "blank")
        assert game.state["activation.actions"] == actions
        game.play(DONE)
