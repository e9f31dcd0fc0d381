"""Who is asked what, and when, by the 2026 rulebook (pages 21 to 24, 32, 37, 38, 48, 50, 54 and 55)."""

import pytest

from enfilade.play import Action
from tests.legion_battle.script import CLASSIC, CURRENT, DONE, Script, kinds, unit
from tests.legion_battle.shooting import SPARE, duel, result
from tests.legion_battle.test_movement import mover
from tests.legion_battle.test_round import DRAW, PASS, PUSH, STANDING_ORDERS, command_phase, token


class TestStandby:
    def test_it_comes_before_agile(self):
        game = mover(CURRENT, "Rebel Troopers", red=[unit("watch", "Stormtroopers", 36, 25, standby=1)])
        game.move("mover", north=127)
        assert (game.state.side, game["mover"]["dodge"]) == (1, 0)
        game.play(DONE)
        assert (game.state.side, game["mover"]["dodge"]) == (0, 1)

    @pytest.mark.parametrize("rules", [CURRENT, CLASSIC])
    def test_today_a_reaction_sets_off_the_other_sides_standby(self, rules):
        blue = [unit("mover", "Rebel Troopers", 36, 10), unit("cover", "Fleet Troopers", 42, 12, standby=1)]
        game = Script(rules, blue, [unit("watch", "Stormtroopers", 36, 20, standby=1)])
        game.activate("mover")
        game.do("aim", "mover")
        game.move("watch", east=30)
        assert game.allows(game.action("attack", "cover", "watch")) == (rules == CURRENT)

    def test_but_not_that_of_the_active_unit(self):
        game = mover(CURRENT, "Rebel Troopers", red=[unit("watch", "Stormtroopers", 36, 20, standby=1)])
        game.do("standby", "mover")
        game.move("watch", east=30)
        assert "aim" in game.offered()


class TestGuardian:
    @pytest.fixture
    def game(self):
        warden = {"name": "Warden", "based_on": "Luke Skywalker", "keywords": ["Guardian 1"]}
        guardians = [unit("ben", "Obi-Wan", 40, 20), unit("warden", "Warden", 32, 20)]
        game = duel(
            CURRENT, "Stormtroopers", "Clone Trooper Infantry", red=guardians, cards={"units": [warden]}
        )
        game.declare("shooter", "target", "E-11", 4)
        assert game.state.actor == "chance"
        return game

    def test_it_is_not_offered_for_crits(self, game):
        game.roll("crit", "crit", "blank", "blank")
        assert game.state.actor == "chance"

    def test_it_may_be_declined_once_the_dice_are_seen(self, game):
        game.roll("hit", "hit", "blank", "blank")
        game.play(DONE)
        assert result(game.roll("blank", "block")) == 1

    def test_each_guardian_resolves_before_the_next_is_chosen(self, game):
        game.roll("hit", "hit", "hit", "crit")
        game.do("guard", "warden")
        game.roll("blank")
        assert (game.health("warden"), game["warden"]["suppression"]) == ([5], 1)
        assert set(game.state.legal_actions()) == {game.action("guard", "ben"), DONE}
        game.do("guard", "ben")
        game.roll("blank", "block")
        assert game.health("ben") == [5]
        assert result(game.roll("blank")) == 1


class TestPools:
    @staticmethod
    def walker_in_melee(rules, luke_at=(42, 10), **battle):
        red = [
            unit("luke", "Luke Skywalker", *luke_at, engaged="walker"),
            unit("rebels", "Rebel Troopers", 36, 24),
        ]
        game = Script(rules, [unit("walker", "AT-ST", 36, 10)], red, **battle)
        game.activate("walker")
        return game

    def test_a_vehicle_may_strike_one_unit_and_shoot_another(self):
        game = self.walker_in_melee(CURRENT)
        game.play(game.action("attack", "walker", "luke"), game.adding("walker", "Blades"))
        game.play(game.action("attack", "walker", "rebels"), game.adding("walker", "MS-4"))
        assert "cover" not in kinds(game.play(DONE))
        assert "cover" in kinds(game.resolve(1))
        game.resolve(1)
        game.play(game.state.legal_actions()[0])
        assert (game["luke"]["suppression"], game["rebels"]["suppression"]) == (0, 1)

    def test_not_without_the_switch(self):
        game = self.walker_in_melee(CURRENT, switches={"pools_may_mix": False})
        game.play(game.action("attack", "walker", "luke"), game.adding("walker", "Blades"))
        assert not game.allows(game.action("attack", "walker", "rebels"))

    @pytest.mark.parametrize(("luke_at", "strikes"), [((36, 14), True), ((36, 6), False)])
    def test_fixed_binds_a_melee_weapon(self, luke_at, strikes):
        ram = {"name": "Ram", "dice": "2 red", "range": "melee", "keywords": ["Fixed: Front"]}
        game = self.walker_in_melee(CURRENT, luke_at, cards={"AT-ST": {"weapons": [ram]}})
        assert game.allows(game.action("attack", "walker", "luke")) == strikes


@pytest.mark.parametrize("may_pass", [True, False])
def test_a_token_that_no_unit_can_use_allows_a_pass_that_costs_none(may_pass):
    switches = {"dead_order_token_may_pass": may_pass}
    blue, red = [unit("second", "Rebel Troopers", 10, 10)], [unit("vader", "Darth Vader", 60, 10)]
    game = duel(
        CURRENT,
        "Rebel Troopers",
        "Scout Troopers",
        blue=blue,
        red=red,
        theirs={"wounds": 3},
        switches=switches,
    )
    game.strike("shooter", "target", "Rifle", 4, wounds=1)
    game.play(DONE)
    assert not game.allows(PASS)
    game.play(DRAW, token("special_forces"))
    assert game.allows(PASS) == may_pass
    if may_pass:
        game.play(PASS)
        assert (game.state.side, game.state["sides.1.passes"]) == (0, 0)


class TestDangerSense:
    @pytest.fixture
    def game(self):
        luke = unit("luke", "Luke Skywalker", 36, 10, suppression=3)
        game = Script(CURRENT, [luke], [SPARE], cards={"Luke Skywalker": {"keywords": ["Danger Sense 2"]}})
        game.activate("luke")
        return game

    @pytest.mark.parametrize("kept", [0, 1, 2])
    def test_a_rally_may_leave_up_to_x_tokens(self, game, kept):
        game.roll("block", "block", "block")
        assert not game.allows(game.action("keep", "luke", option=3))
        game.play(game.action("keep", "luke", option=kept) if kept else DONE)
        assert game["luke"]["suppression"] == kept

    def test_so_may_recovering_and_the_end_phase(self, game):
        game.roll("blank", "blank", "blank")
        game.play(game.action("recover", "luke"), game.action("keep", "luke", option=2), DONE)
        game.turn("spare")
        assert set(game.state.legal_actions()) == {game.action("keep", "luke", option=1), DONE}
        game.do("keep", "luke", option=1)
        game.do("promote", "spare")
        assert (game.state["round"], game["luke"]["suppression"]) == (2, 2)


@pytest.mark.parametrize(("rules", "kind"), [(CURRENT, "nominate"), (CLASSIC, "order")])
def test_today_both_sides_nominate_before_either_gives_orders(rules, kind):
    game = command_phase(rules)
    game.play(PUSH, STANDING_ORDERS, game.action("nominate", "luke"))
    assert game.offered() - {"done"} == {kind}


def test_the_side_with_priority_promotes_first():
    game = Script(CURRENT, [unit("rebels", "Rebel Troopers", 10, 5)], [SPARE])
    game.turn("spare")
    game.turn("rebels")
    assert game.state.legal_actions() == [game.action("promote", "spare")]


class TestEntering:
    @staticmethod
    def entering(card, **battle):
        game = Script(CURRENT, [unit("mover", card)], [SPARE], **battle)
        game.activate("mover")
        return game

    def test_a_speeder_that_enters_with_a_full_move_has_made_its_compulsory_move(self):
        game = self.entering("74-Z Speeder Bikes")
        game.play(Action("deploy", x=9144, y=1940, facing=90))
        game.play(game.action("aim", "mover"), game.action("dodge", "mover"), DONE)
        assert game.state.side == 1

    def test_one_that_enters_with_less_pays_an_action_and_still_owes_it(self):
        game = self.entering("74-Z Speeder Bikes")
        game.play(Action("deploy", x=9144, y=600, facing=90), DONE, game.action("aim", "mover"))
        assert game.offered() == {"done"}
        game.play(DONE)
        assert (game.state.side, game.offered()) == (0, {"move"})

    @pytest.mark.parametrize(("y", "actions"), [(1040, 2), (1540, 1)])
    def test_scout_is_free_and_optional(self, y, actions):
        game = self.entering("AT-RT")  # Scout 1, and speed 2
        game.play(Action("deploy", x=9144, y=y, facing=90))
        assert game.state["activation.actions"] == actions

    def test_difficult_ground_does_not_slow_a_scout(self):
        game = self.entering("Rebel Commandos", terrain=[{"at": [36, 3], "radius": 2, "going": "difficult"}])
        game.play(Action("deploy", x=9144, y=1385))
        assert game.state["activation.actions"] == 2
