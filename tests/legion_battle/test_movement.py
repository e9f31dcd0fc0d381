"""Distances, turning, terrain, forced moves and deployment, in each edition."""

import math

import pytest

from tests.legion_battle.script import CLASSIC, CURRENT, DONE, EDITIONS, PREVIEW, Script, kinds, unit

FAR_AWAY = unit("far", "Stormtroopers", 66, 32)


def mover(rules, card, *, terrain=(), red=(), y=10, **state):
    game = Script(rules, [unit("mover", card, 36, y, **state)], [*red, FAR_AWAY], terrain=list(terrain))
    game.activate("mover")
    return game


def strip(going, height=1):
    return {"at": [36, 12.5], "size": [20, 1], "height": height, "going": going}


def cliff(rules, height):
    """What may be climbed: impassable ground in the classic rules, and today an obstacle."""
    return strip("open" if rules == CURRENT else "impassable", height) | {"kind": "obstacle"}


def farthest(game, kind="move", sign=1):
    """The longest legal move along the y axis, in whole millimetres."""
    legal = (mm for mm in range(280, 0, -1) if game.allows(game.going("mover", north=sign * mm, kind=kind)))
    return next(legal, 0)


@pytest.mark.parametrize("rules", EDITIONS)
class TestDistances:
    @pytest.mark.parametrize(
        ("card", "millimetres"),
        [
            ("Snowtroopers", 102),
            ("Stormtroopers", 152),
            ("AT-RT", 189),
            ("AT-ST", 219),
            ("T-47 Airspeeder", 269),
        ],
    )
    def test_a_move_covers_the_tool_and_the_base(self, rules, card, millimetres):
        assert farthest(mover(rules, card)) == millimetres

    @pytest.mark.parametrize(
        ("card", "millimetres"),
        [
            ("Stormtroopers", 102),
            ("Snowtroopers", 102),
            ("Stormtroopers + Environmental Gear", 152),
        ],
    )
    def test_difficult_ground_costs_one_speed_down_to_1(self, rules, card, millimetres):
        assert farthest(mover(rules, card, terrain=[strip("difficult")])) == millimetres

    def test_only_today_it_slows_a_repulsor(self, rules):
        game = mover(rules, "74-Z Speeder Bikes", terrain=[strip("difficult")])
        assert farthest(game) == (169 if rules == CURRENT else 219)

    def test_a_unit_ends_in_cohesion_with_no_base_on_another(self, rules):
        game = mover(rules, "Stormtroopers + DLT-19 Stormtrooper + Stormtrooper")
        game.move("mover", north=90, east=90)
        leader, *others = places = game.places("mover")
        assert len(others) == 5
        assert all(math.dist(leader, other) - 270 <= 750 for other in others)
        assert all(math.dist(a, b) >= 270 for a in places for b in places if a is not b)

    def test_no_base_leaves_the_table(self, rules):
        game = mover(rules, "Luke Skywalker", y=2)
        assert farthest(game, sign=-1) == 37  # 50.8 mm, less the radius of 13.5


@pytest.mark.parametrize("rules", EDITIONS)
class TestNotchedBases:
    @pytest.mark.parametrize(("facing", "legal"), [(0, True), (180, True), (181, False), (90, False)])
    def test_a_pivot_turns_up_to_90_degrees(self, rules, facing, legal):
        game = mover(rules, "AT-ST")
        assert game.allows(game.action("pivot", "mover", facing=facing)) == legal

    def test_a_pivot_is_an_action(self, rules):
        game = mover(rules, "AT-ST")
        game.play(*(game.action("pivot", "mover", facing=facing) for facing in (180, 270)))
        assert (game["mover"]["facing"], game.offered()) == (270, {"done"})

    def test_only_today_a_vehicle_turns_for_free_before_it_moves(self, rules):
        game = mover(rules, "AT-ST")
        assert game.allows(game.going("mover", east=200)._replace(facing=0)) == (rules == CURRENT)

    def test_reversing_is_at_speed_1_but_today_at_one_less_than_the_units(self, rules):
        fast = {"units": [{"name": "AT-RT", "speed": 3}]}
        game = Script(rules, [unit("mover", "AT-RT", 36, 20)], [FAR_AWAY], cards=fast)
        game.activate("mover")
        assert farthest(game, "reverse", -1) == (189 if rules == CURRENT else 139)

    def test_a_speeder_never_reverses(self, rules):
        game = mover(rules, "74-Z Speeder Bikes")
        game.move("mover", north=219)
        game.refuses(game.going("mover", north=-50, kind="reverse"), "reverse")


@pytest.mark.parametrize("rules", EDITIONS)
class TestCompulsoryMove:
    def test_it_is_at_full_speed_and_costs_no_action(self, rules):
        game = mover(rules, "74-Z Speeder Bikes", y=3)
        game.refuses(game.going("mover", north=169), "compulsory move")
        for _ in range(3):
            game.move("mover", north=219)
        assert game.offered() == {"done"}

    def test_only_today_it_may_wait_until_after_the_actions(self, rules):
        game = mover(rules, "74-Z Speeder Bikes")
        assert game.allows(DONE) == (rules == CURRENT)
        if rules == CURRENT:
            game.play(DONE, game.action("aim", "mover"), DONE)
            assert game.offered() == {"move"}

    @pytest.mark.parametrize(("card", "clears"), [("74-Z Speeder Bikes", False), ("T-47 Airspeeder", True)])
    def test_speeder_x_clears_terrain_of_height_x(self, rules, card, clears):
        assert (farthest(mover(rules, card, terrain=[strip("impassable", 12)])) > 200) == clears

    def test_falling_short_costs_wounds_equal_to_its_speed_but_not_today(self, rules):
        game = mover(rules, "T-47 Airspeeder", y=5, terrain=[{**strip("impassable", 20), "size": [60, 1]}])
        assert "crash" in kinds(game.play(next(a for a in game.state.legal_actions() if a != DONE)))
        assert game.health("mover") == [7 if rules == CURRENT else 4]

    def test_today_it_cannot_end_on_troopers(self, rules):
        game = mover(rules, "T-47 Airspeeder", y=5, red=[unit("under", "Stormtroopers", 36, 15.5)])
        assert game.allows(game.going("mover", north=269)) == (rules != CURRENT)


@pytest.mark.parametrize("rules", EDITIONS)
class TestOtherMinis:
    def test_a_classic_ground_vehicle_displaces_the_troopers_that_it_walks_over(self, rules):
        game = mover(rules, "AT-ST", red=[unit("under", "Rebel Troopers", 36, 13)])
        assert ("displace" in kinds(game.move("mover", north=219))) == (rules != CURRENT)
        assert game["under"]["suppression"] == (0 if rules == CURRENT else 1)

    def test_contact_with_immune_melee_is_barred_but_today_only_the_attack_is(self, rules):
        game = mover(rules, "Darth Vader", red=[unit("speeder", "T-47 Airspeeder", 36, 15)])
        contact = game.going("mover", north=63.5)
        assert game.allows(contact) == (rules == CURRENT)
        if rules == CURRENT:
            game.play(contact)
            assert "attack" not in game.offered()

    def test_a_unit_with_no_melee_weapon_cannot_move_into_contact(self, rules):
        game = mover(rules, "74-Z Speeder Bikes", y=3, red=[unit("enemy", "Luke Skywalker", 36, 18)])
        game.move("mover", north=219)
        game.refuses(game.going("mover", north=123.5), "melee")
        assert game.allows(game.going("mover", north=122))


def engaged(rules, **state):
    red = [unit("enemy", "Stormtroopers", 36, 24, locked="mover"), FAR_AWAY]
    game = Script(rules, [unit("mover", "Rebel Troopers", 36, 16, **state)], red)
    game.activate("mover")
    return game


class TestWithdrawing:
    @pytest.mark.parametrize("rules", EDITIONS)
    def test_it_is_at_speed_1_and_only_today_leaves_an_action(self, rules):
        game = engaged(rules)
        assert farthest(game, "withdraw", -1) == 102
        game.move("mover", north=-102, kind="withdraw")
        assert game.allows(game.action("aim", "mover")) == (rules == CURRENT)

    def test_today_no_attack_standby_or_new_melee_follows_it(self):
        game = engaged(CURRENT)
        game.move("mover", north=-102, kind="withdraw")
        for action in (game.action("attack", "mover", "enemy"), game.action("standby", "mover")):
            game.refuses(action, "withdraw")
        assert not game.allows(game.going("mover", north=102))

    def test_today_it_cannot_follow_an_attack(self):
        game = engaged(CURRENT)
        game.strike("mover", "enemy", "Unarmed")
        game.refuses(game.going("mover", north=-50, kind="withdraw"), "withdraw")

    def test_today_one_immobilize_token_prevents_it(self):
        assert "withdraw" not in engaged(CURRENT, immobilize=1).offered()


class TestClimbing:
    @pytest.mark.parametrize("rules", EDITIONS)
    def test_troopers_climb_height_1_at_speed_1_and_an_at_st_does_not(self, rules):
        assert farthest(mover(rules, "Stormtroopers", terrain=[cliff(rules, 6)]), "climb") == 102
        assert farthest(mover(rules, "Stormtroopers", terrain=[cliff(rules, 7)]), "climb") == 0
        assert farthest(mover(rules, "AT-ST", y=9, terrain=[cliff(rules, 5)]), "climb") == 0
        assert farthest(mover(rules, "AT-RT", terrain=[cliff(rules, 5)]), "climb") == 139

    @pytest.mark.parametrize(
        ("rules", "card", "risky"),
        [
            (CLASSIC, "Luke Skywalker", True),
            (CLASSIC, "Luke Skywalker + Grappling Hooks", False),
            (CURRENT, "Luke Skywalker", False),
        ],
    )
    def test_a_classic_climb_may_wound_all_but_an_expert(self, rules, card, risky):
        game = mover(rules, card, terrain=[cliff(rules, 5)])
        game.move("mover", north=102, kind="climb")
        assert bool(game.die()) == risky

    def test_scale_climbs_height_2(self):
        assert farthest(mover(CURRENT, "General Grievous", terrain=[cliff(CURRENT, 12)]), "climb") == 102


def pocket(x, y, inside):
    """Four walls around a square of some inches, which a speeder or a jump can clear."""
    off, length = inside / 2 + 0.25, inside + 1
    sides = [([x + d, y], [0.5, length]) for d in (-off, off)] + [
        ([x, y + d], [length, 0.5]) for d in (-off, off)
    ]
    return [{"at": at, "size": size, "height": 1, "going": "impassable"} for at, size in sides]


class TestTightSpots:
    def test_without_its_switch_minis_with_no_room_to_follow_their_leader_are_lost(self):
        droids, switches = (
            unit("mover", "BX-Series Droid Commandos", 36, 10),
            {"no_mini_is_crowded_out": False},
        )
        game = Script(CURRENT, [droids], [FAR_AWAY], terrain=pocket(36, 15, 1.2), switches=switches)
        game.activate("mover")
        assert kinds(game.move("mover", north=127, kind="jump")).count("casualty") == 3
        assert game.health("mover") == [1, 0, 0, 0]

    def test_a_displaced_unit_with_nowhere_to_stand_is_destroyed(self):
        rock = [([36 + d, 15.6], [6, 16]) for d in (-5.1, 5.1)] + [
            ([36, 15.6 + d], [16, 6]) for d in (-5.1, 5.1)
        ]
        terrain = [{"at": at, "size": size, "height": 1, "going": "impassable"} for at, size in rock]
        game = mover(
            CLASSIC, "T-47 Airspeeder", y=5, terrain=terrain, red=[unit("under", "Luke Skywalker", 36, 15.6)]
        )
        game.move("mover", north=269)
        assert game.offered() == {"done"}
        assert "destroyed" in kinds(game.play(DONE))

    def test_a_speeder_that_cannot_move_at_all_crashes_where_it_stands(self):
        game = mover(CLASSIC, "T-47 Airspeeder", y=33.9)
        assert kinds(game.play(DONE)) == ["crash", "wound"]

    def test_at_speed_0_a_speeder_makes_no_move_of_any_kind(self):
        game = mover(CURRENT, "T-47 Airspeeder", immobilize=3)
        assert game.offered() == {"aim", "dodge", "recover", "done"}
        assert kinds(game.play(DONE)) == ["lose"]

    def test_an_engaged_unit_that_panics_flees_at_speed_1(self):
        game = engaged(CLASSIC, suppression=2)
        game.roll("blank", "blank")
        assert not game.in_melee("mover", "enemy")
        assert game.places("mover")[0][1] == pytest.approx(16 * 254 - 1020, abs=1)


class TestDeployment:
    @staticmethod
    def deploy(game, y):
        return game.action("deploy", "mover", x=9000, y=round(10 * y))

    @pytest.mark.parametrize("rules", [PREVIEW, CLASSIC])
    def test_classic_units_deploy_in_their_zone_before_round_1_and_scouts_then_move(self, rules):
        game = Script(rules, [unit("mover", "Rebel Commandos")], [FAR_AWAY])
        game.refuses(self.deploy(game, 139), "deployment")
        game.play(self.deploy(game, 138.9))
        assert (game.state["round"], farthest(game)) == (0, 152)

    def test_today_a_unit_enters_by_a_move_action_from_its_edge(self):
        game = Script(CURRENT, [unit("mover", "Rebel Troopers")], [FAR_AWAY])
        game.activate("mover")
        assert game.offered() == {"deploy"}
        game.refuses(self.deploy(game, 138.6), "deployment")
        game.play(self.deploy(game, 138.5), game.action("aim", "mover"))
        assert (game["mover"]["dodge"], game.offered()) == (1, {"done"})  # the dodge is Agile's

    def test_today_scout_makes_that_move_free(self):
        game = Script(CURRENT, [unit("mover", "Scout Troopers")], [FAR_AWAY])
        game.activate("mover")
        game.play(self.deploy(game, 188.5), game.action("aim", "mover"), game.action("dodge", "mover"))
        assert game.offered() == {"done"}

    def test_prepared_position_deploys_in_set_up_with_a_dodge(self):
        game = Script(CURRENT, [unit("mover", "Clone Trooper Marksmen")], [FAR_AWAY])
        game.play(self.deploy(game, 100))
        assert (game["mover"]["presence"], game["mover"]["dodge"]) == (1, 1)
