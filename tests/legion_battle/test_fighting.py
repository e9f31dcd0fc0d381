"""Pools, cover, wounds, vehicles and standby, in each edition."""

import pytest

from tests.legion_battle.script import (
    CLASSIC,
    CURRENT,
    DONE,
    EDITIONS,
    PREVIEW,
    RED_DIE,
    WHITE_DIE,
    Script,
    unit,
)
from tests.legion_battle.shooting import SPARE, colours, duel, wall, wounds_through


@pytest.mark.parametrize("rules", EDITIONS)
class TestPools:
    @pytest.mark.parametrize(("y", "in_range"), [(29.06, True), (29.07, False)])
    def test_range_runs_between_the_edges_of_the_bases(self, rules, y, in_range):
        game = duel(rules, "Stormtroopers", y=y)
        assert game.allows(game.action("attack", "shooter", "target")) == in_range

    def test_a_heavy_weapon_has_one_carrier_and_a_minimum_range(self, rules):
        near, far = (duel(rules, "Stormtroopers + HH-12 Stormtrooper", y=y) for y in (15, 20))
        for game in (near, far):
            game.do("attack", "shooter", "target")
        assert not near.allows(near.adding("shooter", "HH-12"))
        assert not far.allows(far.adding("shooter", "HH-12", 2))
        far.play(far.adding("shooter", "HH-12"))
        assert not far.allows(far.adding("shooter", "E-11", 5))
        assert far.allows(far.adding("shooter", "E-11", 4))

    def test_different_weapons_may_form_pools_against_different_units(self, rules):
        game = duel(
            rules, "Stormtroopers + DLT-19 Stormtrooper", red=[unit("second", "Stormtroopers", 44, 20)]
        )
        game.play(game.action("attack", "shooter", "target"), game.adding("shooter", "DLT-19"))
        game.do("attack", "shooter", "second")
        game.play(game.adding("shooter", "E-11", 4), DONE)
        assert [colours(game.resolve()) for _ in range(2)] == [{"red": 2}, {"white": 4}]
        game.refuses(game.action("attack", "shooter", "target"), "attack")

    def test_weapons_of_one_name_stay_in_one_pool(self, rules):
        game = duel(rules, "Stormtroopers", red=[unit("second", "Stormtroopers", 44, 20)])
        game.play(game.action("attack", "shooter", "target"), game.adding("shooter", "E-11", 2))
        assert game.offered() == {"done"}

    def test_arsenal_2_fires_two_weapons_and_no_more(self, rules):
        turrets = (
            "88i Twin Light Blaster + DW-3" if rules == CURRENT else "88 Twin Light Blaster Cannon + DW-3"
        )
        game = duel(rules, f"AT-ST + {turrets}")
        game.play(
            game.action("attack", "shooter", "target"),
            game.adding("shooter", "MS-4"),
            game.adding("shooter", "88"),
        )
        assert not game.allows(game.adding("shooter", "DW-3"))

    def test_a_fixed_weapon_needs_its_arc(self, rules):
        game = duel(rules, "AT-ST", mine={"facing": 0})
        assert "attack" not in game.offered()
        game.do("pivot", "shooter", facing=60)
        assert "attack" in game.offered()

    def test_every_mini_may_throw_a_grenade_but_today_only_one(self, rules):
        game = duel(rules, "Stormtroopers + Impact Grenades", y=14)
        game.do("attack", "shooter", "target")
        assert game.allows(game.adding("shooter", "Impact Grenades", 4)) == (rules != CURRENT)

    def test_spray_rolls_for_each_defender(self, rules):
        game = duel(rules, "Snowtroopers + Flametrooper", y=15)
        assert colours(game.strike("shooter", "target", "Flametrooper")) == {"black": 4}

    def test_cumbersome_bars_a_shot_after_a_move_but_today_downgrades_it(self, rules):
        game = duel(rules, "Stormtroopers + HH-12 Stormtrooper")
        game.move("shooter", east=10)
        if rules == CURRENT:
            assert colours(game.strike("shooter", "target", "HH-12")) == {"white": 3}
        else:
            game.do("attack", "shooter", "target")
            game.refuses(game.adding("shooter", "HH-12"), "cumbersome")

    def test_charge_gives_a_free_melee_attack_after_a_move(self, rules):
        game = duel(rules, "Luke Skywalker", y=20)
        game.move("shooter", north=127)
        game.move("shooter", north=100)
        assert "attack" in game.offered()

    def test_steady_gives_a_free_ranged_attack_which_is_still_the_only_one(self, rules):
        game = duel(rules, "Snowtroopers")
        game.move("shooter", north=10)
        game.strike("shooter", "target", "E-11")
        assert "attack" not in game.offered()
        assert "dodge" in game.offered()


@pytest.mark.parametrize("rules", EDITIONS)
class TestCover:
    @pytest.mark.parametrize(("cover", "left"), [("light", 3), ("heavy", 2)])
    def test_cover_cancels_hits_but_today_rolls_a_die_for_each(self, rules, cover, left):
        game = duel(rules, "Stormtroopers", terrain=[wall(18.5, cover)])
        assert wounds_through(game) == ((4, 8) if rules == CURRENT else (left, left))

    def test_today_terrain_gives_cover_only_within_half_a_range(self, rules):
        game = duel(rules, "Stormtroopers", terrain=[wall(14)])
        assert wounds_through(game) == ((4, 4) if rules == CURRENT else (2, 2))

    def test_terrain_that_the_attacking_leader_touches_gives_none(self, rules):
        assert wounds_through(duel(rules, "Stormtroopers", y=12.5, terrain=[wall(10.78)])) == (4, 4)

    def test_one_suppression_token_gives_cover_but_today_only_at_courage(self, rules):
        game = duel(rules, "Stormtroopers", "Luke Skywalker", theirs={"suppression": 1})
        assert wounds_through(game) == ((4, 4) if rules == CURRENT else (3, 3))

    def test_tall_terrain_blocks_sight(self, rules):
        game = duel(rules, "Stormtroopers", terrain=[wall(15, height=4)])
        game.refuses(game.action("attack", "shooter", "target"), "sight")

    def test_today_the_leader_itself_must_see(self, rules):
        places = {"minis": [[36, 10], [38, 10], [38, 8.5], [38, 7]]}
        shooter = {"name": "shooter", "unit": "Stormtroopers", **places}
        game = Script(
            rules,
            [shooter],
            [unit("target", "Luke Skywalker", 36, 20)],
            terrain=[wall(12, height=4, width=1.2)],
        )
        game.activate("shooter")
        assert ("attack" in game.offered()) == (rules != CURRENT)


@pytest.mark.parametrize("rules", EDITIONS)
class TestWounds:
    def test_the_defender_picks_casualties_and_the_leader_goes_last(self, rules):
        game = duel(rules, "Stormtroopers")
        game.strike("shooter", "target", "E-11", wounds=1)
        assert (game.state.side, {action.option for action in game.state.legal_actions()}) == (1, {1, 2, 3})
        game.refuses(game.action("casualty", "target", option=0), "wounds")

    def test_a_wounded_mini_is_finished_before_another_is_hurt(self, rules):
        game = duel(rules, "Stormtroopers", "74-Z Speeder Bikes", theirs={"wounds": 2})
        game.strike("shooter", "target", "E-11", 4, wounds=2)
        assert game.health("target") == [2, 0]

    def test_a_heavy_weapon_is_lost_with_its_mini(self, rules):
        game = duel(rules, "Stormtroopers", "Stormtroopers + DLT-19 Stormtrooper")
        game.strike("shooter", "target", "E-11", wounds=1)
        game.do("casualty", "target", option=game.plan.units[1].weapons[game.weapon("target", "DLT-19")].mini)
        game.play(DONE)
        game.actions("target", "block")
        game.do("attack", "target", "shooter")
        assert not game.allows(game.adding("target", "DLT-19"))

    def test_hidden_minis_are_safe_but_today_they_only_cap_the_wounds(self, rules):
        target = {
            "name": "target",
            "unit": "Stormtroopers",
            "minis": [[36, 20], [38.5, 20], [39, 21], [38.5, 22]],
        }
        screen = wall(19, cover="none", height=4, x=40, width=6)
        game = Script(rules, [unit("shooter", "Stormtroopers", 36, 10)], [target], terrain=[screen])
        game.activate("shooter")
        game.strike("shooter", "target", "E-11", 4, wounds=4)
        if rules == CURRENT:
            game.do("casualty", "target", option=3)
        assert sum(game.health("target")) == 3
        assert (game.places("target")[0] == (36 * 254, 20 * 254)) == (rules == CURRENT)

    def test_only_a_ranged_hit_suppresses_and_never_a_vehicle_or_vader(self, rules):
        for target, suppression in (("Luke Skywalker", 1), ("Darth Vader", 0), ("AT-RT", 0)):
            game = duel(rules, "Stormtroopers", target)
            game.strike("shooter", "target", "E-11", wounds=1)
            assert game["target"]["suppression"] == suppression
        game = duel(rules, "Stormtroopers", "Luke Skywalker", theirs={"locked": "shooter"})
        game.play(
            game.action("attack", "shooter", "target"),
            game.adding("shooter", "Bludgeon" if rules == CURRENT else "Unarmed"),
            DONE,
        )
        game.resolve(wounds=1)
        assert (game.health("target"), game["target"]["suppression"]) == ([5], 0)


class TestVehicles:
    @pytest.mark.parametrize(
        ("rules", "die", "damage"),
        [(PREVIEW, {}, "none"), (CLASSIC, RED_DIE, "none"), (CURRENT, {}, "damaged")],
    )
    def test_reaching_resilience_does_nothing_then_rolls_and_today_damages(self, rules, die, damage):
        game = duel(rules, "Stormtroopers", "AT-RT")
        game.strike("shooter", "target", "E-11", 4, wounds=4)
        assert (game.die(), game.damage("target")) == (die, damage)

    def test_a_vehicle_is_damaged_only_once(self):
        game = duel(CLASSIC, "Stormtroopers", "AT-RT", theirs={"wounds": 4, "damage": "disabled"})
        game.strike("shooter", "target", "E-11", wounds=1)
        assert (game.die(), game.damage("target")) == ({}, "disabled")

    def test_today_a_damaged_vehicle_rolls_unless_it_has_ai(self):
        assert duel(CURRENT, "AT-RT", mine={"damage": "damaged"}).die() == WHITE_DIE
        tank = duel(CURRENT, "AAT Battle Tank", mine={"damage": "damaged"})
        assert tank.die() == {}
        tank.refuses(DONE, "AI")

    @pytest.mark.parametrize("rules", EDITIONS)
    def test_ion_goes_on_a_wounded_vehicle_and_lasts_until_it_has_activated(self, rules):
        game = duel(rules, "Rebel Troopers + MPL-57 Ion Trooper", "AT-ST")
        game.strike("shooter", "target", "MPL-57", wounds=1)
        game.play(DONE)
        assert game["target"]["ion"] == 1
        assert game.actions("target", *["blank"] * (rules == CURRENT)) == 1
        game.play(DONE)
        assert game["target"]["ion"] == 0

    @pytest.mark.parametrize(
        ("rules", "faces", "actions"),
        [
            (PREVIEW, (), 0),
            (CLASSIC, (), 0),
            (CURRENT, ("blank", "blank"), 1),
            (CURRENT, ("surge", "block"), 2),
        ],
    )
    def test_each_ion_token_costs_an_action_but_today_they_roll_for_one(self, rules, faces, actions):
        game = Script(rules, [unit("walker", "AT-RT", 9, 9, ion=2)], [SPARE])
        assert game.actions("walker", *faces) == actions

    @pytest.mark.parametrize("rules", EDITIONS)
    @pytest.mark.parametrize(("facing", "wounds"), [(270, 0), (90, 1)])
    def test_a_weak_point_gives_impact_from_its_arc(self, rules, facing, wounds):
        game = duel(rules, "Stormtroopers", "AT-ST", theirs={"facing": facing})
        assert wounds_through(game)[0] == wounds

    def test_a_tow_cable_lets_the_attacker_pivot_what_it_wounds(self):
        game = duel(CLASSIC, "T-47 Airspeeder + Mo/Dk Power Harpoon", "AT-ST", y=15)
        game.move("shooter", north=269)
        game.strike("shooter", "target", "Harpoon", wounds=1)
        assert game.state.side == 0
        game.do("pivot", "target", facing=0)
        assert game["target"]["facing"] == 0


@pytest.mark.parametrize("rules", EDITIONS)
class TestStandby:
    def test_only_today_a_ground_vehicle_may_stand_by(self, rules):
        assert ("standby" in duel(rules, "AT-RT").offered()) == (rules == CURRENT)

    def test_today_no_attack_follows_a_standby_action(self, rules):
        game = duel(rules, "Stormtroopers")
        game.do("standby", "shooter")
        assert ("attack" in game.offered()) == (rules != CURRENT)

    def test_today_the_reaction_may_attack_only_the_unit_that_set_it_off(self, rules):
        game = duel(
            rules, "Stormtroopers", blue=[unit("other", "Stormtroopers", 44, 10)], theirs={"standby": 1}
        )
        game.do("aim", "shooter")
        assert game.allows(game.action("attack", "target", "shooter"))
        assert game.allows(game.action("attack", "target", "other")) == (rules != CURRENT)

    def test_today_the_reaction_needs_sight(self, rules):
        game = duel(rules, "Stormtroopers", theirs={"standby": 1}, terrain=[wall(15, height=4)])
        game.do("aim", "shooter")
        assert game.state.side == (0 if rules == CURRENT else 1)

    def test_only_today_a_compulsory_move_sets_it_off(self, rules):
        game = duel(rules, "74-Z Speeder Bikes", y=25, theirs={"standby": 1})
        game.move("shooter", north=219)
        assert game.state.side == (1 if rules == CURRENT else 0)
