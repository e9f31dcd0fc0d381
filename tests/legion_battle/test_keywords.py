"""The keywords and upgrades that act around an attack, or in place of one."""

import pytest

from tests.legion_battle.script import CLASSIC, CURRENT, DONE, Script, unit
from tests.legion_battle.shooting import SPARE, colours, duel, result, wounds_through


class TestCharacters:
    def test_ready_x_gives_aims_with_a_standby_action(self):
        game = duel(CLASSIC, "Fleet Troopers")
        game.do("standby", "shooter")
        assert game["shooter"]["aim"] == 1

    def test_spotter_gives_aims_at_range_1(self):
        allies = [unit("near", "Stormtroopers", 42, 10), unit("far", "Stormtroopers", 26, 10)]
        game = duel(CLASSIC, "General Veers", blue=allies)
        game.play(game.using("shooter", "Spotter"), game.action("choose", "shooter", "near"))
        assert (game["near"]["aim"], {action.target for action in game.state.legal_actions()}) == (1, {0})

    def test_a_jedi_mind_trick_gives_2_suppression(self):
        game = duel(CLASSIC, "Luke Skywalker + Jedi Mind Trick")
        game.play(game.using("shooter", "Jedi Mind Trick", "target"))
        assert game["target"]["suppression"] == 2

    @pytest.mark.parametrize(("rules", "chooser"), [(CLASSIC, 0), (CURRENT, 1)])
    def test_force_choke_wounds_a_mini_of_the_users_choice_but_today_of_the_owners(self, rules, chooser):
        game = duel(rules, "Darth Vader + Force Choke", y=14)
        game.play(game.using("shooter", "Force Choke", "target"))
        assert game.state.side == chooser
        game.do("casualty", "target", option=1)
        assert (game.health("target"), game["target"]["suppression"]) == ([1, 0, 1, 1], 0)

    def test_force_push_moves_an_enemy_at_speed_1_even_out_of_melee(self):
        game = duel(CLASSIC, "Luke Skywalker + Force Push", theirs={"locked": "shooter"})
        game.play(game.using("shooter", "Force Push", "target"))
        assert not game.allows(game.going("target", north=103))
        game.move("target", north=102)
        assert not game.in_melee("shooter", "target")

    def test_saber_throw_attacks_with_half_of_the_dice(self):
        game = duel(CLASSIC, "Darth Vader + Saber Throw")
        game.play(game.using("shooter", "Saber Throw", "target"))
        assert colours(game.resolve()) == {"red": 3}

    def test_general_weiss_adds_arsenal_2_and_wedge_pivots_all_round(self):
        walker = duel(CLASSIC, "AT-ST + General Weiss + 88 Twin Light Blaster Cannon + DW-3")
        walker.play(walker.using("shooter", "General Weiss"), walker.action("attack", "shooter", "target"))
        walker.play(*(walker.adding("shooter", weapon) for weapon in ("MS-4", "88", "DW-3")), DONE)
        assert colours(walker.resolve()).total() == 11
        speeder = duel(CLASSIC, "T-47 Airspeeder + Wedge Antilles", y=30)
        speeder.move("shooter", north=269)
        about = speeder.action("pivot", "shooter", facing=270)
        assert not speeder.allows(about)
        speeder.play(speeder.using("shooter", "Wedge Antilles"), about)

    def test_gunslinger_fires_again_at_another_unit(self):
        game = duel(CLASSIC, "Han Solo", red=[unit("second", "Stormtroopers", 40, 18)])
        game.play(game.action("attack", "shooter", "target"), game.adding("shooter", "DL-44"))
        game.play(game.action("extra", "shooter", "second", game.weapon("shooter", "DL-44")), DONE)
        assert [colours(game.resolve()) for _ in range(2)] == [{"red": 2}] * 2

    def test_classic_deflect_sends_a_wound_back_for_each_surge(self):
        game = duel(CLASSIC, "Luke Skywalker", "Darth Vader", theirs={"dodge": 1})
        game.declare("shooter", "target", "Blaster")
        game.roll("hit", "crit", "surge")
        assert (game.health("shooter"), game.health("target")) == ([5], [8])

    @pytest.mark.parametrize(
        ("rules", "ward", "guard", "suppression"),
        [
            (CLASSIC, "Leia Organa + Esteemed Leader", "Rebel Troopers", 0),
            (CURRENT, "Luke Skywalker", "Obi-Wan Kenobi", 1),
        ],
    )
    def test_a_guardian_takes_a_hit_and_today_a_suppression_token(self, rules, ward, guard, suppression):
        game = duel(rules, "Stormtroopers", ward, red=[unit("guard", guard, 40, 20)])
        game.declare("shooter", "target", "E-11")
        if rules == CURRENT:
            game.roll("hit")
        game.do("guard", "guard")
        faces = ["block"] if rules == CURRENT else ["hit", "block"]
        dice = [event for event in game.roll(*faces) if event.kind == "defense_die"]
        assert [die.unit for die in dice] == [game.numbers["guard"]]
        assert (game.health("target"), game["guard"]["suppression"]) == ([6], suppression)

    @pytest.mark.parametrize(("rules", "y", "wounds"), [(CURRENT, 26, 2), (CURRENT, 20, 4), (CLASSIC, 26, 4)])
    def test_today_nearby_corps_troopers_back_up_a_commander_beyond_range_2(self, rules, y, wounds):
        game = duel(
            rules, "Stormtroopers", "Luke Skywalker", y, red=[unit("escort", "Rebel Troopers", 39, y)]
        )
        assert wounds_through(game)[0] == wounds

    def test_duck_and_cover_buys_cover_with_a_suppression_token(self):
        game = duel(CLASSIC, "Stormtroopers", "Boba Fett + Duck and Cover")
        game.declare("shooter", "target", "E-11")
        game.do("accept", "target")
        assert result(game.roll("hit")) == 0
        assert game["target"]["suppression"] == 2

    def test_hunter_gives_an_aim_against_a_wounded_trooper(self):
        game = duel(CLASSIC, "Han Solo + Hunter", "Darth Vader", theirs={"wounds": 1})
        game.declare("shooter", "target", "DL-44")
        assert game["shooter"]["aim"] == 1

    def test_a_bounty_scores_when_its_hunter_makes_the_kill(self):
        red = [unit("target", "Leia Organa", 36, 20, wounds=5), SPARE]
        mission = {"victory": "hold", "points_of_interest": [{"at": [5, 18]}]}
        game = Script(CLASSIC, [unit("shooter", "Boba Fett", 36, 10)], red, mission=mission)
        game.do("choose", "shooter", "target")
        game.activate("shooter")
        game.strike("shooter", "target", "EE-3", wounds=1)
        assert game.state.outcome.score == (1, 0)


class TestKeywordsOfToday:
    def test_a_saboteur_upgrades_each_rifle_in_its_pool_at_range_1(self):
        game = duel(CURRENT, "Rebel Commandos + Proton Charge Saboteur", y=15)
        game.play(game.action("attack", "shooter", "target"), game.adding("shooter", "Proton"))
        game.play(game.adding("shooter", "A280", 4), DONE)
        assert colours(game.resolve()) == {"red": 5, "black": 1, "white": 1}

    def test_long_shot_spends_an_aim_on_one_more_band(self):
        game = duel(CURRENT, "Luke Skywalker", y=26, mine={"aim": 1})
        assert not game.allows(game.action("attack", "shooter", "target"))
        game.play(game.action("attack", "shooter", "target", 1), game.adding("shooter", "Blaster"))
        assert game["shooter"]["aim"] == 0

    def test_tactical_gives_an_aim_for_each_move(self):
        game = duel(CURRENT, "ARC Troopers")
        game.move("shooter", east=10)
        game.move("shooter", east=10)
        assert game["shooter"]["aim"] == 2

    def test_a_clone_spends_a_nearby_clones_token(self):
        game = duel(CURRENT, "ARC Troopers", blue=[unit("brother", "ARC Troopers", 44, 10, aim=2)])
        events = game.strike("shooter", "target", "DC-17")
        assert [event.kind for event in events].count("aimed_die") == 2
        assert game["brother"]["aim"] == 1

    def test_barrage_gives_two_attacks_unless_arsenal_is_used(self):
        single, double = (duel(CURRENT, "AAT Battle Tank") for _ in range(2))
        single.strike("shooter", "target", "Artillery")
        double.play(double.action("attack", "shooter", "target"), double.adding("shooter", "Artillery"))
        double.play(double.adding("shooter", "Lasers"), DONE)
        double.resolve()
        assert ("attack" in single.offered(), "attack" in double.offered()) == (True, False)

    def test_beam_jumps_to_units_within_range_1_of_the_last(self):
        others = [unit("second", "Stormtroopers", 42, 20), unit("third", "Stormtroopers", 50, 20)]
        game = duel(CURRENT, "Saber-Class Tank + Beam Turret", red=others)
        game.play(game.action("attack", "shooter", "target"), game.adding("shooter", "Beam"))
        second, third = (
            game.action("extra", "shooter", name, game.weapon("shooter", "Beam"))
            for name in ("second", "third")
        )
        assert not game.allows(third)
        game.play(second, third, DONE)

    def test_cycle_readies_a_card_after_an_activation_without_it(self):
        game = duel(CURRENT, "Fleet Troopers + MPL-57 Barrage Trooper")
        game.strike("shooter", "target", "MPL-57")
        game.finish_round()
        assert game.exhausted("shooter", "MPL-57")
        game.finish_round()
        assert not game.exhausted("shooter", "MPL-57")

    def test_poison_wounds_at_the_end_of_the_activation(self):
        game = duel(CURRENT, "Luke Skywalker", mine={"poison": 2})
        game.play(DONE)
        assert (game.health("shooter"), game["shooter"]["poison"]) == ([4], 0)

    def test_a_versatile_weapon_shoots_out_of_a_melee(self):
        game = duel(
            CURRENT,
            "General Grievous",
            theirs={"locked": "shooter"},
            red=[unit("second", "Stormtroopers", 44, 14)],
        )
        assert game.allows(game.action("attack", "shooter", "second"))

    def test_tenacity_adds_a_red_die_in_melee_once_wounded(self):
        game = duel(CURRENT, "Luke Skywalker + Tenacity", mine={"wounds": 1}, theirs={"locked": "shooter"})
        assert colours(game.strike("shooter", "target", "Lightsaber")) == {"red": 3, "black": 3}

    def test_range_1_weapons_cannot_touch_a_t_47(self):
        game = duel(CURRENT, "Stormtroopers + Impact Grenades", "T-47 Airspeeder", y=15)
        game.do("attack", "shooter", "target")
        assert not game.allows(game.adding("shooter", "Impact Grenades"))
