"""Each key, moment, test and step of docs/abilities.md in a set position, with its defined outcome."""

import functools

import pytest

from enfilade.play import Action
from tests.legion_battle import vocabulary
from tests.legion_battle.script import DONE, RED_DIE, kinds
from tests.legion_battle.shooting import colours, result, wall
from tests.legion_battle.stage import (
    PLAIN,
    WALKER,
    ability,
    acting,
    command,
    next_round,
    play_card,
    reach,
    shoot,
    stage,
    targets,
    use,
    used,
)

SHOWN = set()
LEADING = {"rank": "commander"}


def shows(*words):
    """Says which words of the vocabulary a test is about, and fails it unless they were played."""
    SHOWN.update(words)

    def decorate(test):
        @functools.wraps(test)
        def checked(*arguments, **named):
            with vocabulary.recording() as played:
                test(*arguments, **named)
            assert played >= set(words)

        return checked

    return decorate


def aiming(when, **more):
    return ability(when, "gain aim 1", **more)


class TestMoments:
    @shows("moment: always", "key: if")
    def test_always_holds_just_while_its_condition_does(self):
        game = acting(ability("always", "speed +1", "with aim"), aiming("free action", condition="unit"))
        assert reach(game) == 2
        use(game)
        assert reach(game) == 3
        next_round(game)
        assert reach(game) == 2

    def test_one_always_ability_does_not_see_another(self):
        game = acting(ability("always", "keyword Nimble"), ability("always", "speed +1", "with Nimble"))
        assert reach(game) == 2

    @shows("moment: setup", "moment: round start", "key: when", "key: do")
    def test_setup_comes_once_and_round_start_in_every_round(self):
        game = stage(ability("setup", "gain dodge 1"), aiming("round start"))
        assert kinds(game.pair.opening) == ["use", "gain", "round", "use", "gain"]
        game.finish_round()
        assert (game["hero"]["dodge"], game["hero"]["aim"]) == (0, 1)

    @shows("moment: played")
    def test_played_comes_before_priority(self):
        game = stage(hero=LEADING, hands=([command(aiming("played"))], []))
        assert kinds(game.play(Action("command"))) == ["command", "use_command", "gain", "priority"]

    @shows("moment: issue orders", "step: order")
    def test_issue_orders_is_offered_once_a_round(self):
        game = stage(ability("issue orders", "1 allied: order"))
        game.give_priority(0)
        use(game)
        game.do("choose", "hero", "pal")
        assert (game["pal"]["order"], game.pool(0), game.offered()) == (1, {"corps": 1}, {"activate", "draw"})

    @shows("moment: ordered")
    def test_a_command_card_answers_only_its_own_orders(self):
        plan = command(aiming("ordered", who="it"), orders=1, units=["pal"])
        game = stage(ability("issue orders", "order"), hero=LEADING, hands=([plan], []))
        play_card(game)
        use(game)
        game.do("order", "hero", "pal")
        assert [(game[name]["order"], game[name]["aim"]) for name in ("hero", "pal")] == [(1, 0), (1, 1)]

    @shows("moment: activation phase start")
    def test_the_activation_phase_starts_after_reliable(self):
        game = stage(
            ability("activation phase start", "gain aim 1 per surge"), hero={"keywords": ["Reliable 2"]}
        )
        game.give_priority(0)
        assert game["hero"]["aim"] == 2

    @shows("moment: activation phase end", "moment: end phase")
    def test_two_moments_stand_either_side_of_the_end_phases_start(self):
        told = kinds(stage(aiming("activation phase end"), aiming("end phase")).finish_round())
        place = told.index("end_phase")
        assert told[place - 2 : place + 3] == ["use", "gain", "end_phase", "use", "gain"]

    @shows("moment: order drawn", "step: draw token")
    def test_a_second_token_is_drawn_and_one_goes_back(self):
        game = stage(ability("order drawn", "draw token"), hero=LEADING)
        game.give_priority(0)
        game.play(Action("draw"), Action("token", option=2))
        use(game)
        game.play(Action("token", option=0))
        game.do("activate", "hero")
        assert game.pool(0) == {"corps": 1}

    @shows("moment: activation start", "moment: after rally")
    def test_the_rally_comes_between_two_moments(self):
        game = stage(
            ability("activation start", "gain suppression 1"), ability("after rally", "gain suppression 2")
        )
        assert game.actions("hero", "block") == 1
        assert game["hero"]["suppression"] == 2

    @shows("moment: activation end")
    def test_activation_end_comes_before_poison(self):
        game = acting(ability("activation end", "gain poison 2"))
        game.play(DONE)
        assert (game.health("hero"), game["hero"]["poison"]) == ([3], 0)

    @shows("moment: action", "moment: free action")
    @pytest.mark.parametrize("free_first", [False, True])
    def test_an_action_costs_one_and_a_free_action_none_and_each_is_used_once(self, free_first):
        game = acting(aiming("action"), hero={"upgrades": [{"abilities": [aiming("free action")]}]})
        use(game, card=int(free_first))
        use(game, card=int(not free_first))
        assert (game["hero"]["aim"], "use" in game.offered()) == (2, False)
        game.do("dodge", "hero")
        assert game.offered() == {"done"}

    @shows("moment: after action")
    def test_after_action_waits_for_a_standby_reaction(self):
        game = acting(aiming("after action"), foe={"standby": 1})
        game.do("dodge", "hero")
        assert (game.state.side, game["hero"]["aim"]) == (1, 0)
        game.play(DONE)
        assert game["hero"]["aim"] == 1

    @shows("moment: after move")
    def test_after_move_is_not_after_a_pivot(self):
        game = acting(aiming("after move"), hero=WALKER)
        game.move("hero", north=20)
        game.do("pivot", "hero", facing=45)
        assert game["hero"]["aim"] == 1

    @shows("moment: form pool", "moment: defend")
    def test_form_pool_and_then_defend_come_before_the_dice(self):
        game = acting(
            ability("form pool", "gain surge 1"), foe={"abilities": [ability("defend", "gain dodge 1")]}
        )
        events = game.declare("hero", "foe", "Gun")
        assert [event.unit for event in events if event.kind == "use"] == [0, 2]
        events = game.roll("surge")
        assert (result(events), game["hero"]["surge"], game["foe"]["dodge"]) == (0, 0, 0)

    @shows("moment: after defending", "moment: after attack")
    def test_after_defending_comes_before_after_attack(self):
        foe = {"abilities": [ability("after defending", "attacker: gain dodge 2")]}
        game = acting(ability("after attack", "defender: gain aim 1 per dodge"), foe=foe)
        shoot(game)
        assert game["foe"]["aim"] == 2

    @shows("moment: wounded", "moment: defeated", "key: on")
    def test_a_unit_is_wounded_if_it_lives_and_otherwise_defeated(self):
        answers = [
            ability("wounded", "attacker: gain aim 1", on="enemy"),
            ability("defeated", "attacker: gain dodge 1", on="enemy"),
        ]
        games = [used(f"each enemy within 2: wound {x}", pal={"abilities": answers}) for x in (4, 5)]
        assert [(game["hero"]["aim"], game["hero"]["dodge"]) for game in games] == [(1, 0), (0, 1)]

    def test_the_side_with_priority_goes_first_and_keywords_before_cards(self):
        card = {"abilities": [aiming("end phase")]}
        game = stage(hero=card, foe=card | {"keywords": ["Generator 1"]})
        game.give_priority(1)
        uses = [(event.kind, event.unit) for event in game.finish_round() if event.kind.startswith("use")]
        assert uses == [("use_keyword", 2), ("use", 2), ("use", 0)]


EVERYONE = {"hero", "pal", "foe", "spare"}
# The tests of a subject, what is changed to tell the units apart, and those that then pass.
SUBJECTS = [
    ("unit", {}, EVERYONE),
    ("allied", {}, {"hero", "pal"}),
    ("enemy", {}, {"foe", "spare"}),
    ("self", {}, {"hero"}),
    ("other", {}, EVERYONE - {"hero"}),
    ("corps", {"foe": LEADING}, EVERYONE - {"foe"}),
    *(
        (rank, {"foe": {"rank": rank}}, {"foe"})
        for rank in ("commander", "operative", "special forces", "support", "heavy")
    ),
    ("trooper", {"foe": WALKER}, EVERYONE - {"foe"}),
    *((word, {"foe": WALKER}, {"foe"}) for word in ("vehicle", "ground")),
    ("repulsor", {"foe": WALKER | {"type": "repulsor vehicle"}, "spare": WALKER}, {"foe"}),
    *(
        (word, {"foe": {"type": f"{word} trooper"}}, {"foe"})
        for word in ("droid", "clone", "creature", "emplacement", "wookiee", "mandalorian")
    ),
    ("rebel", {"foe": {"faction": "empire"}}, EVERYONE - {"foe"}),
    *(
        (word, {"foe": {"faction": word}}, {"foe"})
        for word in ("empire", "republic", "separatist", "mercenary")
    ),
    ("named pal", {"foe": {"affiliation": "Pal"}}, {"pal", "foe"}),
    ("with dodge", {"pal": {"dodge": 1}}, {"pal"}),
    (
        "with Immune: Pierce, enemy",
        {name: {"keywords": ["Immune: Pierce"]} for name in ("pal", "foe")},
        {"foe"},
    ),
    ("wounded", {"pal": {"wounds": 1}, "foe": {"minis": 2, "wounds": 5}}, {"pal"}),
    ("hurt", {"pal": {"wounds": 1}, "foe": {"minis": 2, "wounds": 5}}, {"pal", "foe"}),
    ("engaged", {"foe": {"engaged": "pal"}}, {"pal", "foe"}),
    ("suppressed", {"pal": {"suppression": 1}, "foe": {"suppression": 2}}, {"foe"}),
    ("panicked", {"pal": {"suppression": 3}, "foe": {"suppression": 4}}, {"foe"}),
    ("contesting", {"mission": {"points_of_interest": [[36, 23]]}}, {"foe"}),
    ("ordered", {"foe": {"abilities": [ability("round start", "order")]}}, {"foe"}),
    ("activated", {}, {"hero"}),
    ("within 1", {}, {"hero", "pal"}),
    ("within 2", {}, EVERYONE - {"spare"}),
    ("in sight, within 2", {"terrain": [wall(15, height=9, width=4)]}, {"hero", "pal"}),
    ("self or enemy within 2", {}, {"hero", "foe"}),
    ("not self or enemy", {}, {"pal"}),
]


class TestTests:
    SHOWN.update(vocabulary.first_test(tests) for tests, _, _ in SUBJECTS)

    @pytest.mark.parametrize(("tests", "changes", "passing"), SUBJECTS, ids=[row[0] for row in SUBJECTS])
    def test_a_subject_is_the_units_that_pass(self, tests, changes, passing):
        game = acting(aiming("free action", who=f"each {tests}"), **changes)
        use(game)
        assert {name for name in EVERYONE if game[name]["aim"]} == passing

    @shows("test: moved", "test: round")
    def test_a_condition_bars_an_action_until_it_holds(self):
        game = acting(aiming("free action", condition=["moved", "round 1"]))
        assert "use" not in game.offered()
        game.move("hero", north=10)
        assert "use" in game.offered()
        next_round(game)
        game.move("hero", north=10)
        assert "use" not in game.offered()

    @shows("test: melee", "test: ranged", "test: weapon used")
    def test_an_attack_has_a_kind_and_weapons(self):
        knife = {
            "weapons": [{"name": "Knife", "range": "melee", "dice": "1 red"}],
            "abilities": [
                ability("form pool", "gain ion 1", "melee"),
                ability("form pool", "gain poison 1", "ranged"),
                ability("form pool", "gain immobilize 1", "weapon used"),
            ],
        }
        for weapon, tokens in (("Gun", (0, 1, 0)), ("Club", (1, 0, 0)), ("Knife", (1, 0, 1))):
            game = acting(hero={"upgrades": [knife]}, foe={} if weapon == "Gun" else {"engaged": "hero"})
            game.declare("hero", "foe", weapon)
            assert tuple(game["hero"][token] for token in ("ion", "poison", "immobilize")) == tokens

    @shows(*(f"test: {kind} action" for kind in ("aim", "dodge", "recover", "standby", "attack", "move")))
    def test_after_action_knows_which_it_was(self):
        actions = ("aim", "dodge", "recover", "standby", "attack", "move")
        answers = [
            ability("after action", f"gain ion {x}", f"{kind} action") for x, kind in enumerate(actions, 1)
        ]
        for x, kind in enumerate(actions, 1):
            game = acting(*answers)
            if kind == "attack":
                shoot(game)
            else:
                game.play(game.going("hero", north=10) if kind == "move" else game.action(kind, "hero"))
            assert game["hero"]["ion"] == x


class TestSubjects:
    @shows("key: who")
    def test_an_action_on_exactly_one_unit_names_it(self):
        game = acting(aiming("action", who="1 other within 2"))
        assert targets(game, "use") == {"pal", "foe"}
        use(game, "foe")
        assert game["foe"]["aim"] == 1

    def test_a_number_must_be_chosen_while_there_are_candidates(self):
        game = used("3 allied: gain aim 1")
        game.do("choose", "hero", "pal")
        assert (targets(game, "choose"), game.offered()) == ({"hero"}, {"choose"})
        game.do("choose", "hero", "hero")
        assert "move" in game.offered()

    def test_up_to_may_stop_and_repeating_may_choose_again(self):
        game = used("up to 3 allied, repeating: gain aim 1; self: gain dodge 1")
        game.play(*[game.action("choose", "hero", "pal")] * 2, DONE)
        assert (game["pal"]["aim"], game["hero"]["dodge"]) == (2, 1)

    def test_an_ability_with_no_candidate_is_not_ready(self):
        assert "use" not in acting(aiming("action", who="each enemy within 1")).offered()

    def test_the_ability_ends_with_its_own_unit(self):
        game = used("wound 5; each allied: gain aim 1")
        assert game["pal"]["aim"] == 0

    def test_a_command_card_acts_for_its_round_or_if_permanent_for_good(self):
        for permanent in (False, True):
            plan = command(aiming("round start"), permanent=permanent)
            game = stage(hero=LEADING, hands=([plan], []))
            game.finish_round()
            assert (game["hero"]["aim"], game.state["sides.0.in_play"]) == (permanent, permanent)

    def test_an_upgrades_abilities_end_with_its_last_mini(self):
        aide = {"slot": "personnel", "minis": 1, "abilities": [aiming("activation start")]}
        games = [acting(hero={"upgrades": [aide], "wounds": wounds}) for wounds in (4, 5)]
        assert [game["hero"]["aim"] for game in games] == [1, 0]


class TestSteps:
    @shows("step: gain", "step: remove")
    def test_tokens_come_and_go(self):
        game = used("gain aim 3; remove aim 1; remove dodge all", hero={"dodge": 4})
        assert (game["hero"]["aim"], game["hero"]["dodge"]) == (2, 0)

    @pytest.mark.parametrize(
        ("amount", "aims"),
        [
            ("2 per wound", 4),
            ("1 per lost mini", 1),
            ("3 per round", 3),
            ("1 per dodge", 5),
            ("1 per dodge at most 3", 3),
        ],
    )
    def test_an_amount_is_counted_on_the_abilitys_own_unit(self, amount, aims):
        game = used(f"each other allied: gain aim {amount}", hero={"minis": 2, "wounds": 7, "dodge": 5})
        assert game["pal"]["aim"] == aims

    @shows("step: nothing")
    def test_the_player_takes_one_of_several_steps(self):
        for option, tokens in enumerate([(1, 0), (0, 1), (0, 0)]):
            game = used("gain aim 1 | gain dodge 1 | nothing")
            assert game.offered() == {"option"}
            game.do("option", "hero", option=option)
            assert (game["hero"]["aim"], game["hero"]["dodge"]) == tokens

    @shows("step: wound", "step: heal")
    def test_only_wounds_on_an_enemy_are_dealt_and_healing_stops_at_none(self):
        game = used("each other within 2: wound 3; heal 1; self: heal 4", hero={"wounds": 2})
        assert [game.health(name) for name in ("hero", "pal", "foe")] == [[5], [3], [3]]
        assert game["hero"]["dealt"] == 3

    @shows("step: wound mini")
    def test_the_abilitys_player_picks_a_mini_and_the_rest_of_the_wounds_are_lost(self):
        game = used("each enemy within 2: wound mini 3", foe={"minis": 3, "health": 2})
        assert game.state.side == 0
        game.do("casualty", "foe", option=2)
        assert game.health("foe") == [2, 2, 0]

    @shows("step: move")
    def test_a_move_is_at_its_own_speed_and_is_no_action(self):
        game = acting(ability("after rally", "move 1"), hero={"keywords": ["Tactical 1"]}, foe={"standby": 1})
        assert reach(game) == 1
        game.move("hero", north=10)
        assert game.state.side == 1  # standby answers any move
        game.play(DONE)
        assert (game.state["activation.actions"], game["hero"]["aim"]) == (2, 0)

    @shows("step: push")
    def test_only_a_push_moves_an_engaged_unit_and_by_the_abilitys_player(self):
        pushed, moved = (
            used(f"each enemy engaged: {verb} 1", foe={"engaged": "hero"}) for verb in ("push", "move")
        )
        assert (pushed.state.side, reach(moved, "foe")) == (0, 0)
        pushed.move("foe", north=100)
        assert not pushed.in_melee("hero", "foe")

    @shows("step: pivot")
    def test_a_pivot_is_for_a_notched_base(self):
        assert "aim" in used("pivot").offered()
        game = used("pivot", hero=WALKER)
        assert not game.allows(game.action("pivot", "hero", facing=181))
        game.do("pivot", "hero", facing=180)
        assert game["hero"]["facing"] == 180

    @shows("step: attack")
    def test_an_attack_step_leaves_the_attack_action(self):
        game = used("attack")
        shoot(game, 1)
        shoot(game, 1)
        assert game.health("foe") == [3]

    def test_no_attack_begins_in_the_middle_of_another(self):
        game = acting(foe={"abilities": [ability("wounded", "attack")]})
        assert "use" in kinds(shoot(game, 1))
        assert game.state.side == 0

    @shows("step: throw")
    def test_a_throw_is_the_attack_action_with_the_better_half_of_the_dice(self):
        axe = {
            "weapons": [
                {"name": "Axe", "range": "melee", "dice": "1 red, 2 black, 2 white"},
                *PLAIN["weapons"],
            ]
        }
        assert "use" not in acting(ability("action", "1 enemy: throw 1"), hero=axe).offered()
        game = acting(ability("action", "1 enemy: throw 2"), hero=axe)
        use(game, "foe")
        assert colours(game.resolve()) == {"red": 1, "black": 2}
        assert "attack" not in game.offered()

    @shows("step: recover")
    def test_recovering_sheds_suppression_and_readies_cards(self):
        game = acting(ability("free action", "recover", cost="exhaust"), hero={"suppression": 1})
        use(game)
        assert (game["hero"]["suppression"], game["hero"]["exhausted"]) == (0, 0)

    @shows("step: extra action")
    def test_an_activation_gains_at_most_two_actions(self):
        assert stage(ability("activation start", ["extra action"] * 3)).actions("hero") == 4

    @shows("step: return order")
    def test_an_order_token_goes_between_the_unit_and_the_pool(self):
        assert used("each other allied: order").pool(0) == {}
        game = used("each other allied: order; return order")
        assert (game["pal"]["order"], game.pool(0)) == (0, {"corps": 1})

    @shows("step: place smoke")
    def test_smoke_lies_wholly_within_range_1_until_the_end_phase(self):
        game = used("place smoke 2")
        x, y = game.places("hero")[0]
        edge = y + 135 + 1524 - 127
        assert not game.allows(game.action("mark", "hero", x=x, y=edge + 1))
        game.play(game.action("mark", "hero", x=x, y=edge), DONE)
        assert (game.state["markers.0.x"], game.state["markers.0.y"]) == (x, edge)
        game.play(DONE)
        game.finish_round()
        assert not game.pair.twin.fields(game.pair.twin_state)["markers"]

    @shows("step: roll")
    def test_a_roll_counts_its_successes(self):
        game = used("roll 3 red defense for block or surge; gain aim 2 per success")
        assert game.die() == RED_DIE
        game.roll("block", "blank", "surge")
        assert game["hero"]["aim"] == 4

    @shows("step: ready")
    def test_ready_readies_its_own_card(self):
        game = acting(aiming("free action", cost="exhaust"), ability("after move", "ready"))
        use(game)
        assert game["hero"]["exhausted"] == 1
        game.move("hero", north=10)
        assert game["hero"]["exhausted"] == 0

    @shows("step: return card")
    def test_a_command_card_goes_back_to_the_hand(self):
        game = stage(hero=LEADING, hands=([command(ability("end phase", "return card"))], []))
        play_card(game)
        assert game.state["sides.0.hand"] == 0
        game.finish_round()
        assert game.state["sides.0.hand"] == 1


class TestLastingSteps:
    @shows("step: keyword", "step: lose keyword")
    def test_a_keyword_adds_to_the_printed_one_and_losing_it_takes_all(self):
        for steps, aims in (("keyword Tactical 2", 3), ("lose keyword Tactical; keyword Tactical 2", 0)):
            game = used(steps, hero={"keywords": ["Tactical 1"]})
            game.move("hero", north=10)
            assert game["hero"]["aim"] == aims

    def test_the_pages_lucky_coin_pierces(self):
        game = acting(
            ability("activation start", "gain dodge 2"),
            ability("form pool", "keyword Pierce 1", until="attack"),
        )
        game.declare("hero", "foe", "Gun")
        assert (game["hero"]["dodge"], result(game.roll("hit", "block"))) == (2, 1)

    @shows("step: add dice", "step: upgrade dice")
    def test_dice_are_added_and_then_upgraded_white_first(self):
        assert colours(shoot(used("upgrade dice 2; add dice 3 white"))) == {"black": 3, "white": 1}
        assert colours(shoot(used("upgrade dice 3; add dice 1 white"))) == {"red": 1, "black": 1}

    @shows("step: surge hit", "step: surge crit", "step: surge block")
    def test_surges_convert(self):
        for chart, faces in (("hit", (1, 0)), ("crit", (0, 1))):
            game = used(f"surge {chart}; each enemy: surge block")
            game.declare("hero", "foe", "Gun")
            events = game.roll("surge", "surge")
            assert [(event.target, event.option) for event in events if event.kind == "hits"] == [faces]
            assert result(events) == 0

    @shows("step: speed more", "step: speed less", "step: speed set")
    def test_speed_is_set_and_then_raised_to_at_most_3_and_then_lowered(self):
        speeds = {"speed +1": 3, "speed -1": 1, "speed 1": 1, "speed -1; speed +1; speed 3": 2}
        assert {steps: reach(used(steps)) for steps in speeds} == speeds

    @shows("step: courage")
    def test_courage_keeps_an_action(self):
        game = stage(ability("activation start", "courage +1"), hero={"suppression": 2})
        assert game.actions("hero", "blank", "blank") == 2

    @shows("step: forbid attacks", "step: forbid moves", "step: forbid spending")
    def test_what_is_forbidden_is_not_done(self):
        assert acting().offered() - used("forbid attacks").offered() == {"attack"}
        assert acting().offered() - used("forbid moves").offered() == {"move"}
        game = used("forbid spending aim", hero={"aim": 1})
        assert "aimed_die" not in kinds(shoot(game))
        assert game["hero"]["aim"] == 1

    @shows("key: until")
    def test_an_effect_lasts_as_long_as_it_says(self):
        for until, dice in {
            "attack": [2, 1, 1, 1],
            "activation": [2, 2, 1, 1],
            "round": [2, 2, 2, 1],
            "game": [2] * 4,
        }.items():
            again = {
                "abilities": [ability("activation start", "each named hero: attack", limit="once per game")]
            }
            game = acting(ability("free action", "add dice 1 red; attack", until=until), foe=again)
            use(game)
            pools = [shoot(game), shoot(game)]
            game.play(DONE)
            game.activate("foe")
            pools.append(shoot(game))
            next_round(game)
            assert [colours(events).total() for events in (*pools, shoot(game))] == dice, until


class TestCostsAndLimits:
    @shows("key: may")
    def test_only_may_or_a_cost_lets_the_player_decline(self):
        assert acting(aiming("activation start"))["hero"]["aim"] == 1
        for terms in ({"may": True}, {"cost": "exhaust"}):
            for answer, aims in ((DONE, 0), (Action("use"), 1)):
                game = acting(aiming("activation start", **terms))
                assert game.offered() == {"use", "done"}
                game.play(answer)
                assert game["hero"]["aim"] == aims

    @shows("key: cost")
    def test_tokens_must_be_there_to_be_spent(self):
        costly = aiming("action", cost="spend dodge 2")
        assert "use" not in acting(costly, hero={"dodge": 1}).offered()
        game = acting(costly, hero={"dodge": 3})
        use(game)
        assert (game["hero"]["aim"], game["hero"]["dodge"]) == (1, 1)

    @pytest.mark.parametrize(
        ("cost", "next_time", "after_recovering"),
        [("exhaust", False, True), ("exhaust for the round", True, True), ("expend", False, False)],
    )
    def test_when_a_card_comes_back(self, cost, next_time, after_recovering):
        game = acting(aiming("free action", cost=cost))
        use(game)
        next_round(game)
        assert ("use" in game.offered()) == next_time
        game.do("recover", "hero")
        assert ("use" in game.offered(), game["hero"]["expended"]) == (after_recovering, cost == "expend")

    @shows("key: limit")
    def test_a_limit_comes_back_with_its_span(self):
        for span, uses in {"activation": 8, "round": 2, "game": 1}.items():
            game = stage(ability("activation start", "nothing", on="unit", limit=f"once per {span}"))
            assert kinds(game.finish_round() + game.finish_round()).count("use") == uses

    def test_an_ability_does_not_set_itself_off(self):
        assert used("wound 1", hero={"abilities": [ability("wounded", "wound 1")]}).health("hero") == [3]

    def test_a_chain_is_at_most_3_deep(self):
        # Each of the three answers the first wound, and each of the other two answers that.
        echoes = {"health": 40, "abilities": [ability("wounded", "wound 1")] * 3}
        assert used("wound 1", hero=echoes).health("hero") == [40 - 1 - 3 - 3 * 2]

    def test_at_most_32_abilities_follow_from_one(self):
        echoes = {"health": 40, "abilities": [ability("wounded", "wound 1")] * 8}
        assert used("wound 1", hero=echoes).health("hero") == [40 - 1 - 32]
