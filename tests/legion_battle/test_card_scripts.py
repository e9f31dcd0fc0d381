"""Minis that differ, keywords that are abilities, and what cards bring to a pool, in set positions."""

import re
from pathlib import Path

import pytest

from enfilade.play import Action
from tests.legion_battle.script import CLASSIC, DONE, kinds
from tests.legion_battle.shooting import colours, result
from tests.legion_battle.stage import WALKER, ability, acting, next_round, reach, shoot, stage, targets, used

SPECIFICATION = Path(__file__).parents[2] / "docs" / "spec" / "legion-keywords.md"
ROWS = {
    name: int(row)
    for row, name in re.findall(
        r"^\| (\d+) \| (.*?) \|", SPECIFICATION.read_text(encoding="utf-8"), re.MULTILINE
    )
}


def having(*keywords, **more):
    return {"keywords": list(keywords), **more}


def extra_mini(*card_keywords, **more):
    return {"slot": "personnel", "minis": 1, "card_keywords": list(card_keywords), **more}


def weapon(name, reach, dice, *keywords):
    return {"weapons": [{"name": name, "range": reach, "dice": dice, "keywords": list(keywords)}]}


def use_keyword(game, name, target=None):
    return game.do("use_keyword", "hero", target, ROWS[name])


def ordered(*keywords, **start):
    """The hero has just ordered itself."""
    return stage(ability("round start", "order"), hero=having(*keywords, **start))


def options(game, kind):
    return {action.option for action in game.state.legal_actions() if action.kind == kind}


def copies(game, name):
    """How many of the hero's minis may add a weapon to the open pool."""
    return max((n for n in range(1, 17) if game.allows(game.adding("hero", name, n))), default=0)


def cover(events):
    return next(event.option for event in events if event.kind == "cover")


class TestKeywordsThatAreAbilities:
    """test_effects.py has the other rows of the table, and checks that none is left out."""

    @pytest.mark.parametrize(("option", "speed"), [(0, 3), (1, 1)])
    def test_attack_run(self, option, speed):
        game = acting(hero=having("Attack Run"))
        use_keyword(game, "Attack Run")
        game.do("option", "hero", option=option)
        assert reach(game) == speed

    def test_bolster(self):
        game = acting(hero=having("Bolster 2"))
        use_keyword(game, "Bolster")
        game.play(game.action("choose", "hero", "pal"), game.action("choose", "hero", "hero"))
        assert (game["hero"]["surge"], game["pal"]["surge"]) == (1, 1)

    def test_calculate_odds(self):
        game = acting(hero=having("Calculate Odds"))
        use_keyword(game, "Calculate Odds", "pal")
        assert [game["pal"][token] for token in ("aim", "dodge", "suppression")] == [1, 1, 1]

    def test_defend(self):
        assert ordered("Defend 2")["hero"]["dodge"] == 2

    def test_demoralize(self):
        game = acting(hero=having("Demoralize 2"))
        assert targets(game, "choose") == {"foe"}
        game.play(*[game.action("choose", "hero", "foe")] * 2)
        assert (game["foe"]["suppression"], "choose" in game.offered()) == (2, False)

    def test_disciplined(self):
        game = ordered("Disciplined 2", suppression=3)
        use_keyword(game, "Disciplined")
        assert game["hero"]["suppression"] == 1

    def test_fire_support(self):
        assert ordered("Fire Support")["hero"]["standby"] == 1

    def test_generator(self):
        game = used("remove shield all", hero=having("Shielded 3", "Generator 2"))
        next_round(game)
        assert game["hero"]["shield"] == 2
        next_round(game)
        assert game["hero"]["shield"] == 3

    def test_observe(self):
        game = acting(hero=having("Observe 3"))
        assert targets(game, "use_keyword") == {"foe"}
        use_keyword(game, "Observe", "foe")
        game.declare("hero", "foe", "Gun")
        assert result(game.roll("blank", "hit", "blank")) == 1
        assert game["foe"]["observation"] == 2
        next_round(game)
        assert game["foe"]["observation"] == 0

    def test_quick_thinking(self):
        game = acting(hero=having("Quick Thinking"))
        use_keyword(game, "Quick Thinking")
        assert (game["hero"]["aim"], game["hero"]["dodge"], "use_keyword" in game.offered()) == (1, 1, False)

    def test_regenerate(self):
        game = acting(hero=having("Regenerate 3", wounds=4))
        game.play(DONE)
        game.roll("block", "blank", "surge")
        assert (game.health("hero"), game.die()) == ([3], {})

    def test_reinforcements(self):
        game = stage(hero=having("Reinforcements"))
        for name in ("hero", "foe", "pal", "spare"):
            game.turn(name)
        assert reach(game) == 1
        game.play(DONE)
        assert "use_keyword" not in kinds(game.finish_round())

    def test_smoke(self):
        game = acting(hero=having("Smoke 2"))
        use_keyword(game, "Smoke")
        for _ in range(2):
            game.play(next(action for action in game.state.legal_actions() if action.kind == "mark"))
        assert "mark" not in game.offered()

    def test_strategize(self):
        game = acting(hero=having("Strategize 1"))
        use_keyword(game, "Strategize")
        game.do("choose", "hero", "pal")
        assert (game["hero"]["suppression"], game["pal"]["aim"], game["pal"]["dodge"]) == (1, 1, 1)

    def test_target(self):
        assert ordered("Target 2")["hero"]["aim"] == 2

    def test_none_acts_in_a_battle_that_the_first_release_stored(self):
        game = acting(hero=having("Quick Thinking", "Shielded 2"), switches={"cards_act_in_full": False})
        assert ("use_keyword" in game.offered(), game["hero"]["shield"]) == (False, 0)


class TestMinis:
    def test_a_unit_has_up_to_16(self):
        game = acting(hero={"minis": 15, "upgrades": [extra_mini()]})
        assert colours(game.strike("hero", "foe", "Gun", 16)) == {"black": 16}

    def test_a_fresh_mini_of_any_threshold_may_take_a_wound_but_then_takes_the_next(self):
        game = acting(foe={"minis": 2, "health": 1, "upgrades": [extra_mini(health=3)]})
        shoot(game, 1)
        assert options(game, "casualty") == {1, 2}
        game.do("casualty", "foe", option=1)
        game.play(DONE)
        game.turn("spare")
        game.activate("pal")
        shoot(game, 1, "pal")
        assert game.health("foe") == [1, 1, 1]

    def test_a_leader_that_takes_a_place_keeps_its_own_threshold(self):
        game = used(
            "each enemy within 2: wound mini 1", foe={"health": 1, "upgrades": [extra_mini(health=3)]}
        )
        game.do("casualty", "foe", option=0)
        assert game.health("foe") == [1, 0]

    def test_an_upgrades_leader_is_the_last_to_fall(self):
        game = used(
            "each enemy within 2: wound 2", foe={"health": 1, "upgrades": [extra_mini("Leader", health=3)]}
        )
        assert game.health("foe") == [2, 0]

    @pytest.mark.parametrize(("wounds", "health"), [(1, [1, 1, 0]), (2, [1, 0, 0])])
    def test_a_noncombatant_falls_after_all_but_the_leader(self, wounds, health):
        foe = {"minis": 2, "health": 1, "upgrades": [extra_mini("Noncombatant")]}
        assert used(f"each enemy within 2: wound {wounds}", foe=foe).health("foe") == health

    def test_a_noncombatant_uses_no_weapon(self):
        game = acting(hero={"minis": 2, "upgrades": [extra_mini("Noncombatant")]})
        game.do("attack", "hero", "foe")
        assert copies(game, "Gun") == 2

    def test_a_sidearm_is_its_minis_only_weapon_for_that_kind_of_attack(self):
        hero = {
            "minis": 2,
            "upgrades": [extra_mini("Sidearm: Ranged", **weapon("Pistol", "melee-2", "1 red"))],
        }
        shooting, fighting = acting(hero=hero), acting(hero=hero, foe={"engaged": "hero"})
        for game in (shooting, fighting):
            game.do("attack", "hero", "foe")
        assert (copies(shooting, "Gun"), copies(shooting, "Pistol"), copies(fighting, "Club")) == (2, 1, 3)


class TestPools:
    def test_tenacity_adds_x_red_dice_to_a_hurt_unit_in_melee(self):
        for wounds, dice in ((0, {"black": 1}), (1, {"red": 2, "black": 1})):
            game = acting(hero=having("Tenacity 2", wounds=wounds), foe={"engaged": "hero"})
            assert colours(game.strike("hero", "foe", "Club")) == dice

    def test_a_units_weapon_keyword_counts_once_and_a_weapons_for_each_copy(self):
        for hero, wounds in ((having("Pierce 1"), 1), (weapon("Gun", "1-3", "1 black", "Pierce 1"), 3)):
            game = acting(hero=hero | {"minis": 3})
            game.declare("hero", "foe", "Gun", 3)
            assert result(game.roll(*["hit"] * 3, *["block"] * 3)) == wounds

    @pytest.mark.parametrize(("flag", "readied"), [("exhaust", True), ("expend", False)])
    def test_recovering_readies_no_expended_weapon(self, flag, readied):
        game = acting(hero={"upgrades": [{flag: True, **weapon("Rocket", "1-3", "1 red")}]})
        game.strike("hero", "foe", "Rocket")
        game.do("recover", "hero")
        assert game["hero"]["exhausted"] == (not readied)

    @pytest.mark.parametrize(
        ("card", "north", "crits"), [({}, 0, 0), ({}, 1, 1), (WALKER, 186, 0), (WALKER, 189, 1)]
    )
    def test_ram_needs_a_move_and_on_a_notched_base_a_full_one(self, card, north, crits):
        # At speed 2 a notched base of 70 mm travels 25 + 100 + 70 - 6 mm.
        game = acting(hero=card | weapon("Gun", "1-3", "1 black", "Ram 1"), foe={"at": [36, 25]})
        if north:
            game.move("hero", north=north)
        assert result(shoot(game)) == crits

    def test_shields_cancel_shots_and_recharge_brings_some_back(self):
        game = acting(hero={"minis": 3}, foe=having("Shielded 2", "Recharge 1"))
        assert result(game.declare("hero", "foe", "Gun", 3) + game.roll("crit", "hit", "hit", "blank")) == 1
        assert game["foe"]["shield"] == 0
        game.play(DONE)
        game.actions("foe", "block")
        game.do("recover", "foe")
        assert game["foe"]["shield"] == 1

    def test_shields_do_nothing_in_melee(self):
        game = acting(foe=having("Shielded 2", engaged="hero"))
        assert (result(game.strike("hero", "foe", "Club", wounds=1)), game["foe"]["shield"]) == (1, 2)

    @pytest.mark.parametrize(("hero", "tokens", "level"), [({}, 1, 1), ({}, 2, 2), (WALKER, 2, 0)])
    def test_smoke_beside_a_shooting_trooper_gives_its_target_cover(self, hero, tokens, level):
        game = used(f"place smoke {tokens}", hero=hero, rules=CLASSIC)
        x, y = game.places("hero")[0]
        game.play(*[Action("mark", x=x, y=y - 600)] * tokens)
        assert cover(shoot(game)) == level

    def test_smoke_beside_both_leaders_counts_once(self):
        game = used("place smoke 1")
        x, y = game.places("hero")[0]
        game.play(Action("mark", x=x, y=y + 1300))
        assert cover(shoot(game)) == 1

    def test_vaapad_mastery_adds_a_white_die_for_each_wound_up_to_3(self):
        game = acting(hero=having("Vaapad Mastery", wounds=4), foe=having("Vaapad Mastery", wounds=2))
        events = shoot(game, 1)
        assert (colours(events), kinds(events).count("defense_die")) == ({"black": 1, "white": 3}, 3)

    def test_hold_the_line_converts_both_sides_surges_while_engaged(self):
        game = acting(hero=having("Hold the Line"), foe=having("Hold the Line", engaged="hero"))
        game.declare("hero", "foe", "Club")
        assert result(game.roll("surge", "surge")) == 0
        game = acting(hero=having("Hold the Line"))
        game.declare("hero", "foe", "Gun")
        assert "defend" not in kinds(game.roll("surge"))

    def test_jarkai_mastery_spends_a_dodge_on_a_blank(self):
        game = acting(hero=having("Jar'Kai Mastery", dodge=1), foe={"engaged": "hero"})
        assert (result(game.strike("hero", "foe", "Club")), game["hero"]["dodge"]) == (1, 0)
