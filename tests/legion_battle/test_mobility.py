"""The keywords and unit types that change how a unit moves, in set positions."""

import pytest

from tests.legion_battle.briefing import secondary
from tests.legion_battle.script import DONE, kinds
from tests.legion_battle.stage import PLAIN, WALKER, acting, always, reach, shoot, stage

NORTH, EAST, SOUTH, WEST = 90, 0, 270, 180
FLYER = {"type": "repulsor vehicle", "base_mm": 70, "courage": "-"}
WALL = {"at": [36, 13], "size": [8, 0.5], "height": 10, "going": "impassable"}
TRAMPLE = {"name": "Hooves", "dice": "2 red", "keywords": ["Overrun 1"]}
FIGHTING = {"engaged": "hero"}


def having(*keywords, **more):
    return {"keywords": list(keywords), **more}


def texts(events):
    return [event.text for event in events]


def spurred(game, **where):
    return game.going("hero", **where)._replace(option=1)


def pivot(game, facing):
    return game.action("pivot", "hero", facing=facing)


def test_disengage_walks_out_of_a_melee_with_one_unit_and_may_still_attack():
    assert reach(acting(foe=FIGHTING)) == 0
    assert reach(acting(hero=having("Disengage"), foe=FIGHTING, spare={"at": [37.065, 10]})) == 0
    game = acting(hero=having("Disengage"), foe=FIGHTING)
    assert "hero uses Disengage" in texts(game.move("hero", north=-150))
    assert game.allows(game.action("attack", "hero", "foe"))


def test_plodding_allows_one_move_action():
    game = acting(hero=having("Plodding"))
    game.move("hero", east=-50)
    game.refuses(game.going("hero", east=-50), "actions")
    assert "aim" in game.offered()


def test_a_stationary_unit_only_pivots():
    game = acting(hero=having("Stationary", type="emplacement trooper", base_mm=50, speed=0))
    assert game.offered() & {"move", "reverse", "pivot"} == {"pivot"}
    assert reach(acting(hero=having("Stationary"))) == reach(acting(hero=always("forbid leaving"))) == 0


def test_spur_buys_1_speed_for_a_suppression_token_up_to_speed_3():
    game = acting(hero=having("Spur"))
    game.refuses(game.going("hero", east=-200), "speed")
    assert "hero uses Spur" in texts(game.play(spurred(game, east=-200)))
    assert game["hero"]["suppression"] == 1
    for hero in (having("Spur", speed=3), having()):
        game = acting(hero=hero)
        game.refuses(spurred(game, east=-100), "spur")


@pytest.mark.parametrize(("tokens", "speed"), [(1, 1), (2, 0)])
def test_page_55_spur_comes_before_immobilize_tokens(tokens, speed):
    net = PLAIN["weapons"][0] | {"keywords": [f"Immobilize {tokens}"]}
    game = stage(hero=having("Spur", speed=1), foe={"weapons": [net]})
    game.activate("foe")
    shoot(game, 1, "foe", "hero")
    game.play(DONE)
    game.actions("hero", "block")
    assert reach(game) == 0
    assert [game.allows(spurred(game, east=-far)) for far in (102, 103)] == [speed == 1, False]


def test_reposition_pivots_before_or_after_a_move_but_not_both():
    about_turn = {"x": 36 * 254, "y": 10 * 254 - 1000, "facing": SOUTH}
    game = acting(hero=WALKER)
    game.refuses(game.action("move", "hero", **about_turn), "facing")
    game = acting(hero=having("Reposition", **WALKER))
    assert "hero uses Reposition" in texts(game.do("move", "hero", **about_turn))
    assert "aim" in game.offered()
    game = acting(hero=having("Reposition", **WALKER))
    game.move("hero", north=100)
    game.play(pivot(game, WEST))
    assert (game["hero"]["facing"], game.state["activation.actions"]) == (WEST, 1)


def test_mobile_has_a_compulsory_move_and_neither_a_free_turn_nor_a_reverse():
    game = acting(hero=having("Mobile", **WALKER))
    assert "compulsory" in kinds(game.move("hero", north=188.9))
    assert game.state["activation.actions"] == 2
    game.refuses(game.going("hero", north=-80, kind="reverse"), "reverse")
    game.refuses(game.going("hero", east=-100)._replace(facing=WEST), "facing")


@pytest.mark.parametrize(
    ("keyword", "crosses"), [("Hover: Air 2", True), ("Hover: Air 1", False), ("Hover: Ground", False)]
)
def test_hover_air_crosses_terrain_up_to_its_height_and_reverses_and_stands_by(keyword, crosses):
    game = acting(hero=having(keyword, **FLYER), terrain=[WALL])
    assert game.allows(game.going("hero", north=180)) == crosses
    assert game.offered() >= {"reverse", "standby"}


def test_the_strafe_keyword_gives_a_small_hovering_base_side_notches():
    offered = [acting(hero=having("Hover: Ground", *more, **FLYER)).offered() for more in ([], ["Strafe"])]
    assert ["strafe" in one for one in offered] == [False, True]


@pytest.mark.parametrize(
    ("kind", "pivots", "attacks"),
    [
        ("trooper", False, False),
        ("emplacement trooper", True, False),
        ("creature trooper", True, True),
        ("heavy droid trooper", True, True),
    ],
)
def test_large_troopers_pivot_in_melee_and_some_attack_after_withdrawing(kind, pivots, attacks):
    game = acting(hero={"type": kind, "base_mm": 50}, foe=FIGHTING)
    assert not game.pair.battle.unmodelled
    assert game.allows(pivot(game, EAST)) == pivots
    game.move("hero", north=-100, kind="withdraw")
    assert game.allows(game.action("attack", "hero", "foe")) == attacks


def test_a_creature_may_withdraw_after_attacking_and_a_pivot_is_no_charge():
    game = acting(hero=having("Charge", type="creature trooper", base_mm=50), foe=FIGHTING)
    game.play(pivot(game, NORTH + 10))
    game.strike("hero", "foe", "Club")
    assert game.state["activation.actions"] == 0
    game = acting(hero={"type": "creature trooper", "base_mm": 50}, foe=FIGHTING)
    game.strike("hero", "foe", "Club")
    assert "withdraw" in game.offered()


def test_overrun_attacks_a_unit_that_was_passed_over_and_is_no_action():
    game = acting(
        hero={"weapons": [*PLAIN["weapons"], TRAMPLE], "minis": 2},
        foe={"at": [36, 13], "keywords": ["Cover 2"]},
    )
    game.move("hero", north=140)
    assert set(game.state.legal_actions()) == {game.action("attack", "hero", "foe"), DONE}
    assert "hero uses Overrun on foe" in texts(game.do("attack", "hero", "foe"))
    game.roll("hit", "hit", "blank", "blank")
    assert (game.health("foe"), game["foe"]["suppression"]) == ([3], 0)
    assert game.allows(game.action("attack", "hero", "foe"))
    game.move("hero", north=-140)
    assert "attack" not in game.offered()


def test_overrun_needs_a_unit_on_the_path():
    game = acting(hero={"weapons": [TRAMPLE]}, foe={"at": [38, 13]})
    game.move("hero", north=140)
    assert "attack" not in game.offered()


def test_scatter_lets_the_attacker_move_all_but_the_leader():
    shotgun = PLAIN["weapons"][0] | {"keywords": ["Scatter"]}
    game = acting(hero={"weapons": [shotgun]}, foe={"minis": 3})
    shoot(game)
    assert game.state.side == 0
    game.do("place", "foe", x=36 * 254, y=0)
    leader, *others = game.places("foe")
    assert leader == (36 * 254, 20 * 254)
    assert all(500 < leader[1] - y <= 762 + 270 for _, y in others)


def test_wide_cohesion_reaches_range_1():
    shotgun = PLAIN["weapons"][0] | {"keywords": ["Scatter"]}
    game = acting(hero={"weapons": [shotgun]}, foe=always("rule wide cohesion", minis=2))
    shoot(game)
    game.do("place", "foe", x=36 * 254, y=0)
    assert 1500 < 20 * 254 - game.places("foe")[1][1] <= 1524 + 270


@pytest.mark.parametrize(("hero", "allowed"), [({}, False), (always("rule fast climb"), True)])
def test_a_fast_climb_is_at_the_units_own_speed(hero, allowed):
    game = acting(hero=hero, terrain=[{"at": [36, 12], "size": [8, 0.5], "height": 4, "kind": "obstacle"}])
    assert game.allows(game.going("hero", north=150, kind="climb")) == allowed


def test_a_standby_reaction_may_be_a_jump():
    game = acting(foe=having("Jump 1", standby=1))
    game.do("aim", "hero")
    assert "jump" in kinds(game.move("foe", north=100, kind="jump"))


def test_an_oblong_base_travels_its_length():
    game = acting(hero=WALKER | {"base_mm": 100, "base_length_mm": 175, "speed": 1}, foe={"at": [10, 20]})
    assert [game.allows(game.going("hero", north=far)) for far in (244, 245)] == [True, False]


@pytest.mark.parametrize(("silhouette", "seen"), [(40, False), (220, True)])
def test_a_cards_silhouette_decides_what_hides_it(silhouette, seen):
    game = acting(foe=WALKER | {"silhouette_mm": silhouette}, terrain=[WALL | {"at": [36, 15], "height": 3}])
    assert game.allows(game.action("attack", "hero", "foe")) == seen


def test_weighed_down_bars_jumping_with_an_asset():
    jumpers = [having("Jump 1", "Weighed Down", at=[x, 10]) for x in (20, 40)]
    game = secondary("Recon Mission", jumpers)
    game.assign("scanner", "b1", "r0")
    game.begin("b1")
    game.refuses(game.going("b1", north=100, kind="jump"), "weighed down")
    game.play(DONE)
    game.begin("b2")
    assert game.allows(game.going("b2", north=100, kind="jump"))


@pytest.mark.parametrize(("moves", "claims"), [(1, True), (2, False)])
def test_a_speeder_claims_after_one_move_action_at_most_and_then_moves_no_more(moves, claims):
    game = secondary(
        "Recon Mission", [{"at": [30, 12], "health": 1}, having("Speeder 1", at=[34, 11])], [(30, 22)]
    )
    game.assign("scanner", "b1", "r0")
    game.begin("r1")
    game.strike("r1", "b1", "Gun", wounds=1)
    game.put((32, 12))
    game.play(DONE)
    game.begin("b2")
    game.play(DONE)  # the compulsory move waits
    for _ in range(moves):
        game.move("b2", north=10)
    assert game.allows(game.on_token("claim", "b2", 1)) == claims
    if claims:
        game.play(game.on_token("claim", "b2", 1))
        game.refuses(game.going("b2", north=10), "actions")
