"""The Command Phase, the order of activations, morale and the End Phase, in each edition."""

from fractions import Fraction

import pytest

from enfilade.cards.model import RANKS
from enfilade.play import Action
from tests.legion_battle.script import (
    CLASSIC,
    CURRENT,
    DONE,
    EDITIONS,
    RED_DIE,
    WHITE_DIE,
    Script,
    kinds,
    unit,
)

NEUTRAL = ("Ambush", "Push", "Assault", "Standing Orders")
AMBUSH, PUSH, ASSAULT, STANDING_ORDERS = (Action("command", option=number) for number in range(4))
VADER = unit("vader", "Darth Vader", 36, 32)
STORMTROOPERS = unit("troopers", "Stormtroopers", 60, 32)
DRAW, PASS = Action("draw"), Action("pass")


def token(rank):
    return Action("token", option=RANKS.index(rank))


def command_phase(rules, luke="Luke Skywalker", far="AT-RT", red=()):
    """Luke has the `near` troopers within range 3, and the `far` unit beyond it."""
    blue = [unit("luke", luke, 10, 5), unit("near", "Rebel Troopers", 20, 5), unit("far", far, 60, 5)]
    return Script(rules, blue, [VADER, *red], hands=(NEUTRAL, NEUTRAL))


def giving_orders(rules, card=PUSH, **armies):
    game = command_phase(rules, **armies)
    game.play(card, STANDING_ORDERS, game.action("nominate", "luke"))
    if rules == CURRENT:
        game.do("nominate", "vader")
    return game


@pytest.mark.parametrize("rules", EDITIONS)
class TestCommandPhase:
    def test_fewer_pips_have_priority(self, rules):
        game = command_phase(rules)
        game.play(ASSAULT, PUSH)
        assert (game.state["priority"], game.state.side) == (1, 1)

    @pytest.mark.parametrize(("face", "side"), [("block", 0), ("surge", 1), ("blank", 1)])
    def test_a_tie_goes_to_the_roller_on_a_red_block(self, rules, face, side):
        game = command_phase(rules)
        game.play(PUSH, PUSH)
        assert game.die() == RED_DIE
        game.roll(face)
        assert game.state["priority"] == side

    def test_a_side_with_no_commander_plays_no_card_and_loses_priority(self, rules):
        game = Script(rules, [unit("walker", "AT-RT", 9, 5)], [VADER], hands=(NEUTRAL, NEUTRAL))
        game.play(STANDING_ORDERS)
        assert (game.state["sides.0.card"], game.state["priority"]) == (-1, 1)

    def test_only_standing_orders_returns_to_the_hand(self, rules):
        game = giving_orders(rules)
        game.finish_round()
        game.refuses(PUSH, "command")
        game.play(AMBUSH)
        assert game.allows(STANDING_ORDERS)

    def test_a_card_gives_its_number_of_orders_and_the_rest_fill_the_pool(self, rules):
        game = giving_orders(rules, AMBUSH)
        game.do("order", "luke", "near")
        if rules != CURRENT:
            game.do("nominate", "vader")
        game.do("order", "vader", "vader")
        assert (game.pool(0), game.pool(1)) == ({"commander": 1, "support": 1}, {})
        assert set(game.state.legal_actions()) == {game.action("activate", "near"), DRAW}

    def test_a_unit_takes_one_order_at_most(self, rules):
        game = giving_orders(rules)
        game.do("order", "luke", "near")
        game.refuses(game.action("order", "luke", "near"), "orders")

    def test_orders_reach_range_3_in_the_classic_rules_and_everywhere_today(self, rules):
        game = giving_orders(rules)
        assert game.allows(game.action("order", "luke", "far")) == (rules == CURRENT)

    def test_orders_are_compulsory_only_today(self, rules):
        assert giving_orders(rules).allows(DONE) == (rules != CURRENT)

    def test_an_hq_uplink_orders_its_own_unit(self, rules):
        game = giving_orders(rules, far="AT-RT + HQ Uplink")
        game.play(game.using("far", "HQ Uplink"))
        assert (game["far"]["order"], game.exhausted("far", "HQ Uplink")) == (1, True)


class TestCardsThatChangeOrders:
    def test_a_long_range_comlink_receives_orders_at_any_range(self):
        game = giving_orders(CLASSIC, far="AT-RT + Long-Range Comlink")
        assert game.allows(game.action("order", "luke", "far"))

    def test_battle_meditation_sends_one_order_anywhere(self):
        game = giving_orders(CLASSIC, luke="Luke Skywalker + Battle Meditation")
        game.do("order", "luke", "far", 1)
        assert game["far"]["order"] == 1

    @pytest.mark.parametrize(
        ("card", "reaches"), [("Leia Organa", False), ("Leia Organa + Commanding Presence", True)]
    )
    def test_commanding_presence_orders_at_range_4(self, card, reaches):
        blue = [unit("leia", card, 10, 5), unit("far", "AT-RT", 34, 5)]
        game = Script(CLASSIC, blue, [VADER], hands=(NEUTRAL, ()))
        game.play(PUSH, game.action("nominate", "leia"))
        assert game.allows(game.action("order", "leia", "far")) == reaches

    def test_a_comms_jammer_stops_orders_to_enemies_at_range_1(self):
        game = giving_orders(CLASSIC, red=[unit("jammer", "Scout Troopers + Comms Jammer", 20, 10)])
        game.refuses(game.action("order", "luke", "near"), "orders")

    def test_coordinate_passes_an_order_down_the_line(self):
        droids = [unit(f"droids {x}", "B1 Battle Droids", x, 5) for x in (20, 26, 32, 50)]
        game = Script(
            CURRENT, [unit("general", "General Grievous", 5, 5), *droids], [VADER], hands=(NEUTRAL, ())
        )
        game.play(AMBUSH, game.action("nominate", "general"), game.action("order", "general", "droids 20"))
        game.do("order", "droids 20", "droids 26")
        game.do("order", "droids 26", "droids 32")
        assert game.pool(0) == {"commander": 1, "corps": 1}

    def test_improvised_orders_draws_a_second_token_and_puts_one_back(self):
        blue = [unit("leia", "Leia Organa + Improvised Orders", 10, 5), unit("walker", "AT-RT", 34, 5)]
        game = Script(CLASSIC, blue, [VADER])
        game.give_priority(0)
        game.play(DRAW, token("support"), game.using("leia", "Improvised Orders"), token("commander"))
        game.do("activate", "leia")
        assert game.pool(0) == {"support": 1}


def four_against_one(rules):
    blue = [unit(f"rebels {x}", "Rebel Troopers", x, 5) for x in (10, 20, 30)]
    return Script(rules, [*blue, unit("walker", "AT-RT", 40, 5)], [VADER])


@pytest.mark.parametrize("rules", EDITIONS)
class TestActivationPhase:
    def test_a_drawn_token_activates_any_unit_of_its_rank(self, rules):
        game = four_against_one(rules)
        game.give_priority(0)
        game.play(DRAW)
        assert dict(game.state.chance_outcomes()) == {
            token("corps"): Fraction(3, 4),
            token("support"): Fraction(1, 4),
        }
        game.play(token("corps"))
        assert {action.unit for action in game.state.legal_actions()} == {0, 1, 2}

    def test_the_sides_alternate_until_one_has_nothing_left(self, rules):
        game = four_against_one(rules)
        for name in ("rebels 10", "vader", "walker", "rebels 30", "rebels 20"):
            game.turn(name)
        assert (game.offered(), game.state["activations"]) == ({"promote"}, 5)

    def test_the_token_of_a_destroyed_unit_is_discarded(self, rules):
        blue = [unit("luke", "Luke Skywalker", 60, 25, wounds=5), unit("walker", "AT-RT", 9, 5)]
        game = Script(rules, blue, [STORMTROOPERS])
        game.activate("troopers")
        game.strike("troopers", "luke", "E-11", wounds=1)
        game.play(DONE, DRAW, token("commander"))
        menu = [DRAW, PASS] if rules == CURRENT else [DRAW]
        assert (game.pool(0), game.state.legal_actions()) == ({"support": 1}, menu)

    def test_only_today_the_smaller_army_may_pass_but_not_twice_running(self, rules):
        game = four_against_one(rules)
        game.give_priority(1)
        assert game.state["sides.1.passes"] == (2 if rules == CURRENT else 0)
        if rules == CURRENT:
            game.play(PASS)
            game.turn("walker")
        game.refuses(PASS, "pass")

    def test_there_are_two_actions_and_only_a_move_may_be_repeated(self, rules):
        game = four_against_one(rules)
        assert game.actions("rebels 10") == 2
        game.do("aim", "rebels 10")
        game.refuses(game.action("aim", "rebels 10"), "actions")
        game.move("rebels 10", north=10)
        assert game.offered() == {"done"}

    def test_a_card_stays_exhausted_until_its_unit_recovers(self, rules):
        game = Script(rules, [unit("luke", "Luke Skywalker + Force Reflexes", 9, 5, suppression=2)], [VADER])
        game.actions("luke", "blank", "blank")
        game.play(game.using("luke", "Force Reflexes"))
        game.finish_round()
        game.actions("luke", "blank")
        game.refuses(game.using("luke", "Force Reflexes"), "exhausted")
        game.do("recover", "luke")
        assert (game["luke"]["suppression"], game["luke"]["exhausted"]) == (0, 0)

    def test_master_of_the_force_acts_in_the_end_phase_but_today_as_the_activation_ends(self, rules):
        game = Script(rules, [STORMTROOPERS], [{**VADER, "upgrades": ["Force Reflexes"]}])
        game.activate("vader")
        game.play(game.using("vader", "Force Reflexes"), DONE)
        assert game.exhausted("vader", "Force Reflexes") == (rules != CURRENT)
        game.finish_round()
        assert not game.exhausted("vader", "Force Reflexes")

    def test_inspire_acts_after_the_rally_but_today_as_the_activation_ends(self, rules):
        leader = unit("leader", "Luke Skywalker" if rules == CURRENT else "Leia Organa", 9, 5)
        game = Script(rules, [leader, unit("rebels", "Rebel Troopers", 15, 5, suppression=3)], [VADER])
        game.activate("leader")
        if rules == CURRENT:
            assert "choose" not in game.offered()
            game.play(DONE)
        game.play(*[game.action("choose", "leader", "rebels")] * 2)
        assert (game["rebels"]["suppression"], game.state.side) == (1, 1 if rules == CURRENT else 0)


def shaken(rules, suppression, card="Rebel Troopers", y=10, allies=()):
    blue = [unit("shaken", card, 36, y, suppression=suppression), unit("walker", "AT-RT", 5, 5), *allies]
    return Script(rules, blue, [STORMTROOPERS])


@pytest.mark.parametrize("rules", EDITIONS)
class TestMorale:
    def test_a_rally_removes_a_token_for_each_white_block_or_surge(self, rules):
        game = shaken(rules, 3, "Rebel Commandos")
        game.activate("shaken")
        assert game.die() == WHITE_DIE
        game.roll("block", "blank", "surge")
        assert game["shaken"]["suppression"] == 1

    @pytest.mark.parametrize(("face", "actions"), [("blank", 1), ("block", 2)])
    def test_suppression_at_courage_after_the_rally_costs_an_action(self, rules, face, actions):
        assert shaken(rules, 2, "Rebel Commandos").actions("shaken", "blank", face) == actions

    def test_at_twice_its_courage_a_unit_flees_but_today_it_freezes_and_sheds_tokens(self, rules):
        game = shaken(rules, 2)
        game.activate("shaken")
        assert "panic" in kinds(game.roll("blank", "blank"))
        y, suppression = game.places("shaken")[0][1], game["shaken"]["suppression"]
        if rules == CURRENT:
            assert (y, suppression) == (2540, 1)
        else:
            assert (y, suppression) == (pytest.approx(2540 - 1520, abs=1), 2)
        assert game.state.side == 1

    def test_a_unit_that_flees_off_the_table_is_destroyed(self, rules):
        game = shaken(rules, 2, y=4)
        game.activate("shaken")
        game.roll("blank", "blank")
        assert game.state.outcome.survived[0] == (rules == CURRENT)

    @pytest.mark.parametrize(("x", "panics"), [(45, False), (60, True)])
    def test_a_commander_within_range_3_lends_its_courage_against_panic_alone(self, rules, x, panics):
        game = shaken(rules, 5, allies=[unit("luke", "Luke Skywalker", x, 10)])
        events = game.activate("shaken") + game.roll(*["blank"] * 5)
        assert ("panic" in kinds(events)) == panics
        assert [event.option for event in events if event.kind == "actions"] == ([] if panics else [1])

    def test_nobody_panics_near_a_commander_whose_courage_is_a_dash(self, rules):
        game = shaken(rules, 9, "Stormtroopers", allies=[unit("vader", "Darth Vader", 45, 10)])
        assert game.actions("shaken", *["blank"] * 9) == 1


class TestDroidsAndCompel:
    def test_suppression_costs_a_droid_no_action_but_wakes_its_ai(self):
        game = Script(CURRENT, [unit("droids", "B1 Battle Droids", 60, 20, suppression=1)], [STORMTROOPERS])
        assert game.actions("droids", "blank") == 2
        game.do("aim", "droids")
        assert game.offered() == {"attack"}

    def test_an_ai_that_cannot_obey_has_one_action_fewer(self):
        game = Script(CURRENT, [unit("droids", "B1 Battle Droids", 5, 5, suppression=1)], [STORMTROOPERS])
        game.actions("droids", "blank")
        game.do("aim", "droids")
        assert game.offered() == {"done"}

    def test_compel_trades_a_suppression_token_for_a_free_move(self):
        game = shaken(CURRENT, 1, "Stormtroopers", allies=[unit("vader", "Darth Vader", 45, 10)])
        assert game.actions("shaken", "blank") == 1
        game.do("accept", "shaken")
        game.move("shaken", north=50)
        game.do("aim", "shaken")
        assert (game["shaken"]["suppression"], game.offered()) == (2, {"done"})


@pytest.mark.parametrize("rules", EDITIONS)
class TestEndPhase:
    def test_it_removes_aims_dodges_standby_and_one_suppression(self, rules):
        game = Script(rules, [unit("luke", "Luke Skywalker", 9, 5, suppression=2, aim=2, dodge=1)], [VADER])
        game.actions("luke", "blank", "blank")
        game.do("standby", "luke")
        game.finish_round()
        assert [game["luke"][name] for name in ("aim", "dodge", "standby", "suppression")] == [0, 0, 0, 1]

    def test_a_side_with_no_commander_promotes_a_trooper_unit(self, rules):
        game = Script(
            rules, [unit("rebels", "Rebel Troopers", 9, 5), unit("walker", "AT-RT", 20, 5)], [VADER]
        )
        for name in ("rebels", "vader", "walker"):
            game.turn(name)
        assert game.state.legal_actions() == [game.action("promote", "rebels")]
        game.finish_round()
        game.give_priority(0)
        assert game.pool(0) == {"commander": 1, "support": 1}

    def test_a_battle_lasts_six_rounds_but_five_today_and_only_classic_blue_wins_a_tie(self, rules):
        game = Script(rules, [STORMTROOPERS], [VADER], mission={"victory": "points"})
        while not game.state.finished:
            game.finish_round()
        outcome = game.state.outcome
        assert (outcome.rounds, outcome.winner) == ((5, None) if rules == CURRENT else (6, 0))

    def test_destroying_the_last_enemy_wins_at_once(self, rules):
        game = Script(rules, [unit("luke", "Luke Skywalker", 60, 25, wounds=5)], [STORMTROOPERS])
        game.activate("troopers")
        game.strike("troopers", "luke", "E-11", wounds=1)
        assert (game.state.finished, game.state.outcome.winner, game.state.outcome.damage) == (
            True,
            1,
            (0, 1),
        )


def scores(objective, blue, red, rounds=2):
    """The score after some rounds in which lone troopers stand still, each just north of a point."""
    armies = (
        [unit(f"{side} {n}", "Hermit", x + dx, y + 2) for n, (x, y) in enumerate(points)]
        for side, points, dx in (("blue", blue, -1), ("red", red, 1))
    )
    hermit = {"units": [{"name": "Hermit", "based_on": "Stormtroopers", "minis": 1}]}
    game = Script(CURRENT, *armies, mission={"objective": objective}, cards=hermit)
    for _ in range(rounds):
        game.finish_round()
    return game.state.outcome


class TestObjectives:
    def test_nothing_is_scored_in_round_1(self):
        assert scores("Close the Pocket", [(36, 18)], [(18, 18)], rounds=1).score == (0, 0)

    def test_close_the_pocket_gives_2_for_the_centre_and_1_for_each_other_point(self):
        assert scores("Close the Pocket", [(36, 18), (54, 18)], [(18, 18)]).score == (3, 1)

    def test_a_point_is_secured_by_the_side_with_more_units_at_it(self):
        assert scores("Close the Pocket", [(36, 18), (35, 14), (18, 18)], [(36, 18), (18, 18)]).score == (
            2,
            0,
        )

    def test_a_leader_contests_only_within_half_a_range(self):
        assert scores("Close the Pocket", [(37, 20.5)], [(17, 20.6)]).score == (2, 0)

    def test_recover_the_research_counts_contested_points(self):
        points = [(12, 24), (30, 24), (54, 24), (18, 12), (42, 12)]
        assert scores("Recover the Research", points, points[:2]).score == (3, 1)

    def test_breakthrough_gives_1_for_a_quiet_home_point_and_2_for_a_taken_one(self):
        assert scores("Breakthrough", [(48, 30)], [(36, 18)]).score == (4, 1)

    def test_a_lead_with_12_points_wins_early(self):
        outcome = scores("Close the Pocket", [(18, 18), (36, 18), (54, 18)], [(5, 30)], rounds=5)
        assert (outcome.score, outcome.rounds, outcome.winner) == ((12, 0), 4, 0)
