"""A test for each sentence of the fan translation that `legion-preview` follows, in its order.

The translation says infantry, resistance, immobilized, locked, retreat and ready where the published
rules say trooper, resilience, disabled, engaged, withdraw and standby.
"""

import math

import pytest

from enfilade import Error, cards
from tests.legion_battle.script import DONE, PREVIEW, RED_DIE, WHITE_DIE, Script, kinds, unit

STORMTROOPERS = unit("troopers", "Stormtroopers", 36, 20)
REBELS = unit("rebels", "Rebel Troopers", 36, 10)


def walker_under_fire(wounds_before, wounds, card="AT-RT", **battle):
    """An AT-RT has 6 health and a resilience of 4."""
    game = Script(PREVIEW, [unit("walker", card, 36, 10, wounds=wounds_before)], [STORMTROOPERS], **battle)
    game.activate("troopers")
    game.strike("troopers", "walker", "E-11", 4, wounds=wounds)
    return game


def walker_after(face, card="AT-RT"):
    """The damage die has shown a face, and the enemy's activation is not over."""
    game = walker_under_fire(4, 1, card)
    game.roll(face)
    return game


class TestVehicleDamage:
    @pytest.mark.parametrize(("before", "wounds"), [(4, 1), (2, 3), (1, 4)])
    def test_wounds_above_resistance_make_the_owner_roll_a_red_defense_die(self, before, wounds):
        game = walker_under_fire(before, wounds)
        assert game.die() == RED_DIE
        assert game.roll("block")[0].unit == game.numbers["walker"]

    def test_wounds_that_only_equal_resistance_roll_nothing(self):
        game = walker_under_fire(2, 2)
        assert (game.health("walker"), game.die(), game.damage("walker")) == ([2], {}, "none")

    def test_a_block_leaves_the_vehicle_damaged(self):
        assert walker_after("block").damage("walker") == "damaged"

    def test_a_damaged_vehicle_rolls_a_white_defense_die_whenever_it_activates(self):
        game = walker_after("block")
        game.play(DONE)
        for _ in range(2):
            game.activate("walker")
            assert game.die() == WHITE_DIE
            game.finish_round()

    @pytest.mark.parametrize(("face", "actions"), [("blank", 1), ("surge", 2), ("block", 2)])
    def test_a_blank_on_that_die_costs_it_an_action(self, face, actions):
        game = walker_after("block")
        game.play(DONE)
        assert game.actions("walker", face) == actions
        for _ in range(actions):
            game.move("walker", north=10)
        game.refuses(game.action("aim", "walker"), "actions")

    def test_a_blank_leaves_the_vehicle_immobilized(self):
        assert walker_after("blank").damage("walker") == "disabled"

    def test_an_immobilized_vehicle_cannot_move_backwards(self):
        whole, immobilized = walker_under_fire(0, 0), walker_after("blank")
        for game in (whole, immobilized):
            game.play(DONE)
            game.activate("walker")
        assert whole.allows(whole.going("walker", north=-50, kind="reverse"))
        immobilized.refuses(immobilized.going("walker", north=-50, kind="reverse"), "disabled")
        assert not immobilized.allows(immobilized.going("walker", north=-50))

    def test_an_immobilized_vehicle_pays_two_actions_for_one_move(self):
        game = walker_after("blank")
        game.play(DONE)
        assert game.actions("walker") == 2
        game.move("walker", north=50)
        assert game.offered() == {"done"}
        game.finish_round()
        game.activate("walker")
        game.do("aim", "walker")
        game.refuses(game.going("walker", north=10), "disabled")

    def test_the_face_that_the_translation_calls_a_crit_destroys_a_weapon(self):
        game = walker_after("surge")
        assert (game.damage("walker"), game.offered()) == ("weapon_destroyed", {"destroy"})

    def test_the_opponent_chooses_which_weapon_is_destroyed(self):
        game = walker_after("surge", "AT-RT + AT-RT Rotary Blaster")
        weapons = [game.weapon("walker", name) for name in ("Claws", "A-300", "Rotary")]
        assert game.state.side == 1
        assert {action.option for action in game.state.legal_actions()} == set(weapons)
        assert not game.allows(DONE)
        game.do("destroy", "walker", option=weapons[2])
        assert game["walker"]["lost_weapons"] == 1 << weapons[2]

    def test_a_destroyed_weapon_is_never_used_again(self):
        game = walker_after("surge", "AT-RT + AT-RT Rotary Blaster")
        game.do("destroy", "walker", option=game.weapon("walker", "Rotary"))
        game.play(DONE)
        for _ in range(2):
            game.activate("walker")
            game.do("recover", "walker")
            game.do("attack", "walker", "troopers")
            game.refuses(game.adding("walker", "Rotary"), "weapon destroyed")
            assert game.allows(game.adding("walker", "A-300"))
            game.finish_round()

    def test_none_of_this_happens_to_a_vehicle_whose_resistance_is_a_dash(self):
        game = walker_under_fire(0, 2, "74-Z Speeder Bikes")
        assert (game.health("walker"), game.die(), game.damage("walker")) == ([3, 1], {}, "none")

    def test_files_may_say_resistance_and_immobilized(self):
        game = walker_under_fire(0, 2, cards={"units": [{"name": "AT-RT", "resistance": 1}]})
        assert game.die() == RED_DIE
        game = Script(PREVIEW, [unit("walker", "AT-RT", 36, 10, damage="immobilized")], [STORMTROOPERS])
        assert game.damage("walker") == "disabled"


def melee(card="Rebel Troopers", enemy="Stormtroopers", **state):
    """Blue's `rebels` are in contact with red's `troopers`, and each side has a squad in range of both."""
    blue = [unit("rebels", card, 36, 16, **state), unit("friends", "Rebel Troopers", 26, 14)]
    red = [unit("troopers", enemy, 36, 24, locked="rebels"), unit("others", "Stormtroopers", 30, 22)]
    return Script(PREVIEW, blue, red)


class TestLockedMiniatures:
    def test_infantry_in_melee_with_infantry_are_locked(self):
        game = Script(PREVIEW, [unit("rebels", "Rebel Troopers", 36, 15)], [STORMTROOPERS])
        game.activate("rebels")
        assert kinds(game.move("rebels", north=100)) == ["move", "melee"]
        assert game.in_melee("rebels", "troopers")
        game.refuses(game.going("rebels", north=-50), "engaged")
        game.play(DONE)
        game.activate("troopers")
        game.refuses(game.going("troopers", north=50), "engaged")

    @pytest.mark.parametrize(("card", "enemy"), [("AT-RT", "Stormtroopers"), ("Rebel Troopers", "AT-ST")])
    def test_a_vehicle_can_be_in_melee_but_neither_it_nor_its_enemy_is_locked(self, card, enemy):
        game = melee(card, enemy)
        assert game.in_melee("rebels", "troopers")
        game.activate("others")
        assert game.allows(game.action("attack", "others", "rebels"))
        game.play(DONE)
        game.activate("rebels")
        assert game.allows(game.action("attack", "rebels", "others"))
        assert game.do("attack", "rebels", "troopers")[0].kind == "strike"
        game.play(game.state.legal_actions()[0], DONE)
        game.resolve()
        game.move("rebels", north=-50, kind="reverse" if card == "AT-RT" else "move")
        assert not game.in_melee("rebels", "troopers")

    def test_a_locked_unit_makes_no_ranged_attack(self):
        game = melee()
        game.activate("rebels")
        game.refuses(game.action("attack", "rebels", "others"), "engaged")
        game.do("attack", "rebels", "troopers")
        assert not game.allows(game.adding("rebels", "A-280"))
        assert game.allows(game.adding("rebels", "Unarmed", 4))

    def test_a_locked_unit_is_no_target_for_a_ranged_attack(self):
        game = melee()
        game.activate("friends")
        game.refuses(game.action("attack", "friends", "troopers"), "engaged")
        assert game.allows(game.action("attack", "friends", "others"))

    def test_a_locked_unit_has_no_move_but_a_retreat(self):
        game = melee("Luke Skywalker")
        game.activate("rebels")
        game.refuses(game.going("rebels", north=-50), "engaged")
        game.refuses(game.going("rebels", north=-50, kind="jump"), "engaged")
        assert game.offered() & {"move", "jump", "climb", "reverse", "pivot", "withdraw"} == {"withdraw"}

    def test_a_retreat_leaves_the_melee(self):
        game = melee()
        game.activate("rebels")
        game.move("rebels", north=-50, kind="withdraw")
        assert not game.in_melee("rebels", "troopers")
        game.activate("troopers")
        assert game.allows(game.action("attack", "troopers", "friends"))
        assert game.allows(game.going("troopers", north=50))

    def test_a_withdrawal_may_be_called_a_retreat(self):
        game = melee()
        game.activate("rebels")
        assert game.state.copy().apply(game.going("rebels", north=-50, kind="retreat")) == game.move(
            "rebels", north=-50, kind="withdraw"
        )

    def test_only_a_locked_unit_retreats(self):
        game = melee()
        game.activate("friends")
        game.refuses(game.going("friends", north=-50, kind="withdraw"), "withdraw")

    def test_a_retreat_takes_all_of_the_units_actions(self):
        game = melee()
        game.activate("rebels")
        game.do("dodge", "rebels")
        game.refuses(game.going("rebels", north=-50, kind="withdraw"), "withdraw")

    def test_a_suppressed_unit_retreats_with_the_one_action_that_it_has(self):
        game = melee(suppression=1)
        assert game.actions("rebels", "blank") == 1
        assert game.allows(game.going("rebels", north=-50, kind="withdraw"))

    def test_a_retreat_is_a_move_at_speed_1(self):
        game = melee()
        game.activate("rebels")
        game.refuses(game.going("rebels", north=-102.1, kind="withdraw"), "speed")
        assert game.allows(game.going("rebels", north=-102, kind="withdraw"))

    def test_a_retreating_unit_takes_no_other_action_not_even_a_free_one(self):
        after, before = (melee("Luke Skywalker + Force Reflexes") for _ in range(2))
        after.activate("rebels")
        after.move("rebels", north=-50, kind="withdraw")
        assert after.state.side == 1
        assert not after.allows(after.using("rebels", "Force Reflexes"))
        before.activate("rebels")
        before.play(before.using("rebels", "Force Reflexes"))
        before.refuses(before.going("rebels", north=-50, kind="withdraw"), "withdraw")


def hero(card, wall=0):
    """An activation with a wall of some height, in inches, just north of the unit."""
    terrain = [{"at": [36, 12], "size": [6, 1], "height": wall, "going": "impassable"}] if wall else []
    blue = [unit("hero", card, 36, 10), unit("rebels", "Rebel Troopers", 32, 9)]
    game = Script(PREVIEW, blue, [STORMTROOPERS], terrain=terrain)
    game.activate("hero")
    return game


class TestCardActions:
    def test_some_cards_give_special_actions_such_as_lukes_jump_1(self):
        game = hero("Luke Skywalker", wall=6)
        game.refuses(game.going("hero", north=152), "terrain")
        game.move("hero", north=152, kind="jump")
        assert game.places("hero") == [(36 * 254, 10 * 254 + 1520)]
        too_tall = hero("Luke Skywalker", wall=6.1)
        too_tall.refuses(too_tall.going("hero", north=152, kind="jump"), "terrain")

    def test_card_actions_come_from_unit_cards_and_from_upgrades(self):
        for card, action in (
            ("Leia Organa", "Take Cover"),
            ("Luke Skywalker + Force Reflexes", "Force Reflexes"),
        ):
            game = hero(card)
            assert game.using("hero", action) in game.state.legal_actions()
        game = hero("Rebel Troopers")
        assert not game.offered() & {"use", "jump"}
        game.refuses(game.going("hero", north=50, kind="jump"), "card action")

    def test_the_icon_on_the_card_marks_an_action_and_says_if_it_is_free(self):
        game = hero("Luke Skywalker + Force Reflexes + Saber Throw + Targeting Scopes")
        throw, reflexes = game.using("hero", "Saber Throw", "troopers"), game.using("hero", "Force Reflexes")
        assert {action for action in game.state.legal_actions() if action.kind == "use"} == {throw, reflexes}
        game.do("aim", "hero")
        game.do("dodge", "hero")
        game.refuses(throw, "actions")
        assert game.allows(reflexes)

    def test_using_a_card_action_has_the_effect_that_the_card_describes(self):
        game = hero("Leia Organa")
        game.play(game.using("hero", "Take Cover"))
        game.do("choose", "hero", "rebels")
        game.do("choose", "hero", "hero")
        assert (game["hero"]["dodge"], game["rebels"]["dodge"]) == (1, 1)
        game.do("aim", "hero")
        assert game.offered() == {"done"}

    def test_each_card_action_is_used_once_in_an_activation(self):
        game = hero("Leia Organa")
        game.play(game.using("hero", "Take Cover"), DONE)
        game.refuses(game.using("hero", "Take Cover"), "card action")
        game.finish_round()
        game.activate("hero")
        assert game.allows(game.using("hero", "Take Cover"))

    def test_jump_is_used_once_although_moves_may_be_repeated(self):
        game = hero("Luke Skywalker")
        game.move("hero", north=20, kind="jump")
        game.refuses(game.going("hero", north=20, kind="jump"), "card action")
        assert game.allows(game.going("hero", north=20))

    def test_a_card_that_is_readied_again_is_still_used_only_once(self):
        game = hero("Luke Skywalker + Force Reflexes")
        game.play(game.using("hero", "Force Reflexes"), game.action("recover", "hero"))
        assert not game.exhausted("hero", "Force Reflexes")
        game.refuses(game.using("hero", "Force Reflexes"), "card action")


def ambush(y=20, enemy="Stormtroopers"):
    """The `rebels` are ready, and the `troopers` north of them are about to take their first action."""
    game = Script(PREVIEW, [REBELS], [unit("troopers", enemy, 36, y)])
    game.turn("rebels", "standby")
    game.activate("troopers")
    return game


class TestReadyAction:
    def test_the_ready_action_lets_infantry_react(self):
        ready, idle = ambush(), Script(PREVIEW, [REBELS], [STORMTROOPERS])
        idle.turn("rebels")
        idle.activate("troopers")
        for game in (ready, idle):
            game.do("aim", "troopers")
        assert (ready.state.side, idle.state.side) == (0, 1)

    def test_a_unit_that_has_not_attacked_may_take_the_ready_action(self):
        game = hero("Rebel Troopers")
        game.move("hero", north=50)
        assert game.allows(game.action("standby", "hero"))

    def test_the_ready_action_gives_the_unit_a_ready_token(self):
        game = hero("Rebel Troopers")
        assert game["hero"]["standby"] == 0
        game.do("standby", "hero")
        assert game["hero"]["standby"] == 1

    def test_the_standby_action_may_be_called_ready(self):
        game = hero("Rebel Troopers")
        assert game.state.copy().apply(game.action("ready", "hero")) == game.do("standby", "hero")

    def test_there_is_no_ready_action_after_an_attack(self):
        game = hero("Rebel Troopers")
        game.strike("hero", "troopers", "A-280", 4)
        game.refuses(game.action("standby", "hero"), "standby")
        assert game.allows(game.action("dodge", "hero"))

    @pytest.mark.parametrize("card", ["AT-RT", "74-Z Speeder Bikes"])
    def test_only_infantry_take_the_ready_action(self, card):
        game = Script(PREVIEW, [unit("hero", card, 10, 10)], [STORMTROOPERS])
        game.activate("hero")
        if "aim" not in game.offered():
            game.move("hero", north=218)
        game.refuses(game.action("standby", "hero"), "standby")


class TestReadyToken:
    def test_after_an_enemy_action_at_range_1_to_2_a_ready_unit_may_attack(self):
        game = ambush()
        game.do("aim", "troopers")
        assert game.offered() == {"attack", "move", "done"}
        game.strike("rebels", "troopers", "A-280", 4, wounds=3)
        game.do("casualty", "troopers", option=3)
        game.do("casualty", "troopers", option=2)
        assert game.health("troopers") == [1, 0, 0, 0]
        game.move("troopers", north=50)  # their activation goes on, with its second action
        assert game.offered() == {"done"}

    def test_after_an_enemy_action_at_range_1_to_2_a_ready_unit_may_move(self):
        game = ambush()
        game.do("aim", "troopers")
        game.refuses(game.action("dodge", "rebels"), "standby")
        game.move("rebels", east=152)
        assert (game.places("rebels")[0], game.state.side) == ((36 * 254 + 1520, 10 * 254), 1)

    def test_an_enemy_beyond_range_2_sets_off_nothing_until_it_acts_within_it(self):
        game = ambush(y=24)  # 328.6 mm between the bases, and range 2 ends at 304.8
        game.move("troopers", north=-23.7)
        assert game.state.side == 1
        game.move("troopers", north=-0.1)
        assert game.state.side == 0

    def test_a_ready_unit_may_wait_for_a_later_action(self):
        game = ambush()
        game.play(game.action("aim", "troopers"), DONE, game.action("dodge", "troopers"))
        assert (game["rebels"]["standby"], game.state.side) == (1, 0)

    def test_the_token_is_lost_to_suppression(self):
        game = ambush()
        game.declare("troopers", "rebels", "E-11")
        game.roll("hit", "block")
        assert (game["rebels"]["suppression"], game["rebels"]["standby"], game.state.side) == (1, 0, 1)

    def test_the_token_outlasts_an_attack_that_brings_no_suppression(self):
        game = ambush()
        game.strike("troopers", "rebels", "E-11")
        assert (game["rebels"]["standby"], game.state.side) == (1, 0)

    def test_the_token_is_lost_by_moving(self):
        game = ambush()
        game.do("aim", "troopers")
        game.move("rebels", east=10)
        assert game["rebels"]["standby"] == 0

    def test_the_token_is_lost_by_being_moved(self):
        game = ambush(y=16, enemy="Darth Vader + Force Push")
        game.play(game.using("troopers", "Force Push", "rebels"))
        game.move("rebels", east=10)
        assert (game["rebels"]["standby"], game.state.side) == (0, 1)

    def test_the_token_is_lost_by_attacking(self):
        game = ambush()
        game.do("aim", "troopers")
        game.strike("rebels", "troopers", "A-280")
        game.do("dodge", "troopers")
        assert (game["rebels"]["standby"], game.state.side) == (0, 1)

    @pytest.mark.parametrize("kind", ["aim", "dodge", "recover", "use"])
    def test_the_token_is_lost_by_any_other_action(self, kind):
        game = hero("Luke Skywalker + Force Reflexes")
        game.do("standby", "hero")
        game.play(game.using("hero", "Force Reflexes") if kind == "use" else game.action(kind, "hero"))
        assert game["hero"]["standby"] == 0

    def test_a_unit_never_has_more_than_one_ready_token(self):
        game = Script(PREVIEW, [{**REBELS, "ready": 1}], [STORMTROOPERS])
        game.activate("rebels")
        game.do("standby", "rebels")
        assert game["rebels"]["standby"] == 1
        assert not game.allows(game.action("standby", "rebels"))
        with pytest.raises(Error, match=r"ready|standby"):
            Script(PREVIEW, [{**REBELS, "ready": 2}], [STORMTROOPERS])


FULL_SPEED = 269  # millimetres, for a T-47


def flight(*red, blue=()):
    """A T-47 is about to make its compulsory move. Straight on, that ends 15.6 inches from the south edge."""
    game = Script(PREVIEW, [unit("speeder", "T-47 Airspeeder", 36, 5), *blue], list(red))
    game.activate("speeder")
    return game


class TestRepulsorVehicles:
    @pytest.mark.parametrize("card", ["Stormtroopers", "AT-ST"])
    def test_a_repulsor_passes_over_any_mini_ground_vehicles_included(self, card):
        game = flight(unit("first", card, 36, 10), unit("second", card, 36, 21))
        game.move("speeder", north=FULL_SPEED)
        game.move("speeder", north=FULL_SPEED)
        assert game.places("speeder") == [(36 * 254, 5 * 254 + 20 * FULL_SPEED)]

    def test_a_ground_vehicle_stops_what_is_no_repulsor(self):
        game = Script(PREVIEW, [REBELS], [unit("walker", "AT-RT", 36, 12.5)])
        game.activate("rebels")
        assert not game.allows(game.going("rebels", north=152))

    def test_the_minis_under_its_path_stay_as_they_are(self):
        game = flight(unit("first", "Stormtroopers", 36, 10), unit("second", "Stormtroopers", 36, 21))
        before = (game["first"], game["second"])
        events = game.move("speeder", north=FULL_SPEED) + game.move("speeder", north=FULL_SPEED)
        assert kinds(events) == ["compulsory", "move"]
        assert (game["first"], game["second"]) == before

    @pytest.mark.parametrize("card", ["Stormtroopers", "AT-ST"])
    def test_a_move_that_is_not_compulsory_cannot_end_on_a_mini(self, card):
        game = flight(unit("ahead", card, 36, 25))
        game.move("speeder", north=FULL_SPEED)
        game.refuses(game.going("speeder", north=FULL_SPEED), "overlap")

    @pytest.mark.parametrize("own", [False, True])
    def test_a_compulsory_move_may_end_on_infantry_of_either_side(self, own):
        under, away = unit("under", "Stormtroopers", 36, 15.5), unit("away", "Stormtroopers", 60, 30)
        game = flight(away, blue=[under]) if own else flight(under)
        assert kinds(game.move("speeder", north=FULL_SPEED))[:2] == ["compulsory", "displace"]

    def test_a_compulsory_move_cannot_end_on_a_vehicle_or_on_locked_infantry(self):
        on_vehicle = flight(unit("under", "AT-ST", 36, 16))
        on_melee = flight(
            unit("troopers", "Stormtroopers", 36, 24, locked="under"),
            blue=[unit("under", "Rebel Troopers", 36, 15)],
        )
        on_vehicle.refuses(on_vehicle.going("speeder", north=FULL_SPEED), "overlap")
        on_melee.refuses(on_melee.going("speeder", north=FULL_SPEED), "displacement")

    def test_the_infantry_that_it_lands_on_are_displaced(self):
        game = flight(unit("under", "Stormtroopers", 36, 15.5))
        game.move("speeder", north=FULL_SPEED)
        assert (game.state.side, game.offered()) == (1, {"place"})
        game.refuses(game.going("under", east=10, kind="place"), "overlap")
        game.refuses(game.going("under", east=200, kind="place"), "displacement")
        game.move("under", east=100, kind="place")
        assert (game.health("under"), game["under"]["suppression"]) == ([1, 1, 1, 1], 1)
        assert all(math.dist(place, game.places("speeder")[0]) >= 500 + 135 for place in game.places("under"))


class TestUpgradeCards:
    @pytest.mark.parametrize(
        ("word", "slot", "example", "carrier", "without"),
        [
            ("Heavy Weapon", "heavy_weapon", "Z-6 Trooper", "Rebel Troopers", "AT-RT"),
            ("Personnel", "personnel", "Rebel Trooper", "Rebel Troopers", "AT-RT"),
            ("Force", "force", "Force Push", "Luke Skywalker", "Leia Organa"),
            ("Command", "command", "Commanding Presence", "Leia Organa", "Luke Skywalker"),
            ("Condition", "hardpoint", "AT-RT Laser Cannon", "AT-RT", "Rebel Troopers"),
            ("Equipment", "gear", "Targeting Scopes", "Rebel Troopers", "AT-RT"),
            ("Grenade", "grenades", "Impact Grenades", "Rebel Troopers", "Luke Skywalker"),
            ("Communication", "comms", "HQ Uplink", "AT-RT", "Rebel Troopers"),
            ("Pilot", "pilot", "Wedge Antilles", "T-47 Airspeeder", "AT-RT"),
        ],
    )
    def test_each_of_the_nine_types_is_a_slot(self, word, slot, example, carrier, without):
        own = {"upgrades": [{"name": "Trinket", "slot": word, "points": 1, "keywords": ["Reliable 2"]}]}

        def fielded(card):
            return Script(PREVIEW, [unit("bearer", card, 36, 10)], [STORMTROOPERS], cards=own)

        assert cards.builtin(PREVIEW).upgrade(example).slot == slot
        assert fielded(f"{carrier} + {example}").pair.battle.unmodelled == ()
        game = fielded(f"{carrier} + Trinket")
        game.give_priority(0)
        assert game["bearer"]["surge"] == 2
        with pytest.raises(Error, match=f"no {slot.replace('_', ' ')} slot"):
            fielded(f"{without} + Trinket")

    def test_a_slot_holds_one_card(self):
        with pytest.raises(Error, match="gear"):
            hero("Rebel Troopers + Targeting Scopes + Grappling Hooks")
