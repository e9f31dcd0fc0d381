"""Light and Dark tokens, and the two abilities that their majority switches."""

import pytest

from tests.helldorado_battle.scene import HIT, MISS, TOUCH, Scene, fighter, officer

FOE = fighter("Foe", 25, 25)
RALLY = {"name": "Rally", "cost": 1}


def company(light, dark, *others, orders=(), foes=(FOE,), **battle):
    """A company with these marked tokens, and a fighter for each ability."""
    first = [
        officer("Abbot", 3, 3, cmd=light, tint="light", orders=orders),
        fighter("Reaver", 6, 3, cmd=dark, tint="dark"),
        fighter("Monk", 9, 3, abilities="Enlightened"),
        fighter("Ghoul", 12, 3, abilities="Bloodthirsty 2"),
    ]
    return Scene([*first, *others], list(foes), **battle)


def active(scene):
    return "Fanatic" in scene.shown("Monk"), "Bloodthirsty" in scene.shown("Ghoul")


def doomed(light, dark, cmd, tint, **battle):
    """As `company`, with a victim that a killer is touching."""
    victim = fighter("Victim", 20, cbt="-", life=1, cmd=cmd, tint=tint)
    return company(light, dark, victim, foes=[fighter("Killer", 20 + TOUCH), FOE], **battle)


def kill(scene):
    return scene.act("melee", "Killer", "Victim").roll(HIT)


def test_a_light_symbol_brings_light_tokens_and_a_dark_symbol_dark_ones():
    scene = company(3, 2)
    assert scene.tokens() == scene.tokens("base") == (3, 2)
    scene.refuses("sequence", "assign", option=1)


@pytest.mark.parametrize(("dark", "tokens"), [(0, (4, 1)), (1, (3, 2)), (3, (1, 4))])
def test_unmarked_cmd_is_light_dark_or_mixed_as_the_player_chooses(dark, tokens):
    scene = company(1, 1, fighter("Clerk", 20, cmd=3))
    assert (scene.state.side, scene.asked, scene.options) == (0, {"assign"}, [0, 1, 2, 3])
    scene.refuses("command", "assign", option=4).do("assign", option=dark)
    assert scene.tokens() == scene.tokens("base") == tokens


def test_a_tie_of_tints_activates_neither_ability():
    scene = company(2, 2).begin()
    assert active(scene) == (False, False)
    assert scene.told("enlightened") == scene.told("bloodthirsty") == []


def test_a_light_majority_activates_enlightened_alone():
    scene = company(3, 2).begin()
    assert active(scene) == (True, False)
    assert (scene.told("enlightened"), scene.told("bloodthirsty")) == (["Monk"], [])


def test_a_dark_majority_activates_bloodthirsty_alone():
    scene = company(2, 3).begin()
    assert active(scene) == (False, True)
    assert (scene.told("enlightened"), scene.told("bloodthirsty")) == ([], ["Ghoul"])


def test_each_company_has_its_own_majority_and_needs_no_dominance():
    scene = company(
        5, 0, foes=[fighter("Foe", 25, cmd=1, tint="dark", abilities="Bloodthirsty 1, Enlightened")]
    )
    assert scene.state["dominance"] == 0
    assert "Bloodthirsty" in scene.shown("Foe")
    assert "Fanatic" not in scene.shown("Foe")


def test_the_majority_holds_all_turn_and_is_counted_after_the_refresh():
    scene = company(3, 2, orders=[RALLY | {"cost": 3, "tint": "light"}]).begin().do("order", "Abbot", "Monk")
    assert (scene.tokens(), active(scene)) == ((0, 2), (True, False))
    assert (scene.end_turn().tokens(), active(scene)) == ((3, 2), (True, False))


def test_permanent_spending_moves_the_majority_at_the_next_upkeep():
    scene = company(3, 2, orders=[RALLY | {"cost": 2, "permanent": True}]).begin()
    scene.do("order", "Abbot", "Monk").do("pay", option=0)
    assert active(scene) == (True, False)
    assert active(scene.end_turn()) == (False, True)


def test_a_death_moves_the_majority_at_the_next_upkeep():
    scene = kill(doomed(1, 2, 2, "light").begin(1))
    assert active(scene) == (True, False)
    assert active(scene.end_turn()) == (False, True)


@pytest.mark.parametrize(("dark", "left"), [(0, (1, 2)), (1, (2, 1))])
def test_permanent_cmd_is_spent_in_the_tint_that_the_player_chooses(dark, left):
    scene = company(2, 2, orders=[RALLY | {"permanent": True}]).begin().do("order", "Abbot", "Monk")
    assert (scene.state.side, scene.asked, scene.options) == (0, {"pay"}, [0, 1])
    scene.refuses("command", "pay", option=2).do("pay", option=dark)
    assert scene.tokens() == scene.tokens("base") == left


def test_a_token_spent_for_the_turn_cannot_also_be_spent_for_good():
    orders = [RALLY | {"cost": 2, "tint": "light"}, {"name": "Oath", "cost": 1, "permanent": True}]
    scene = company(2, 2, orders=orders).begin().do("order", "Abbot", "Monk")
    scene.do("order", "Abbot", "Monk", option=1)
    assert (scene.tokens(), scene.tokens("base")) == ((0, 1), (2, 1))


@pytest.mark.parametrize("tint", ["light", "dark"])
def test_a_death_costs_tokens_of_the_dead_fighters_tint(tint):
    scene = kill(doomed(3, 3, 2, tint).begin(1))
    assert scene.tokens() == scene.tokens("base") == (3, 3)


def test_a_death_takes_its_shortfall_from_the_other_tint():
    scene = doomed(1, 4, 3, "light", orders=[RALLY | {"cost": 3, "tint": "light", "permanent": True}]).begin()
    scene.do("order", "Abbot", "Monk").act("wait", "Monk")
    assert scene.tokens("base") == (1, 4)
    assert kill(scene).tokens() == scene.tokens("base") == (0, 2)


def test_the_shortfall_is_reckoned_apart_for_current_and_base_tokens():
    scene = doomed(1, 4, 2, "light", orders=[RALLY | {"cost": 3, "tint": "light"}]).begin()
    kill(scene.do("order", "Abbot", "Monk").act("wait", "Monk"))
    assert (scene.tokens(), scene.tokens("base")) == ((0, 2), (1, 4))


def test_the_owner_chooses_the_tints_lost_with_an_unmarked_fighter():
    scene = kill(doomed(2, 2, 2, "none", unmarked_dark=0).begin(1))
    assert (scene.state.side, scene.asked, scene.options) == (0, {"lose"}, [0, 1, 2])
    scene.refuses("command", "lose", "Victim", option=3).do("lose", "Victim", option=2)
    assert scene.tokens() == scene.tokens("base") == (4, 0)


def test_a_refresh_returns_what_was_not_spent_for_good_and_swaps_no_tint():
    orders = [RALLY | {"tint": "light"}, {"name": "Oath", "cost": 1, "tint": "dark", "permanent": True}]
    scene = company(1, 1, fighter("Clerk", 20, cmd=2), orders=orders).do("assign", option=1).begin()
    scene.do("order", "Abbot", "Monk").do("order", "Abbot", "Monk", option=1)
    assert scene.tokens() == (1, 1)
    scene.end_turn().refuses("sequence", "assign", option=2)
    assert scene.tokens() == (2, 1)


@pytest.mark.parametrize(("tint", "tokens", "left"), [("light", (1, 5), (0, 5)), ("dark", (5, 1), (5, 0))])
def test_an_order_that_needs_a_tint_cannot_be_given_without_it(tint, tokens, left):
    scene = company(*tokens, orders=[RALLY | {"tint": tint}, RALLY | {"tint": tint, "name": "Again"}]).begin()
    assert scene.do("order", "Abbot", "Monk").tokens() == left
    scene.refuses("command", "order", "Abbot", "Monk", option=1)
    assert "order" not in scene.asked


def test_t4_temporary_then_permanent_spending_then_upkeep():
    scene = company(
        7, 0, orders=[RALLY | {"cost": 2}, {"name": "Oath", "cost": 1, "permanent": True}]
    ).begin()
    assert current_and_base(scene) == (7, 7)
    assert current_and_base(scene.do("order", "Abbot", "Monk")) == (5, 7)
    assert current_and_base(scene.do("order", "Abbot", "Monk", option=1)) == (4, 6)
    assert current_and_base(scene.end_turn()) == (6, 6)


def test_t5_a_death_when_current_tokens_are_short():
    scene = doomed(3, 0, 3, "light", orders=[RALLY | {"cost": 5}]).begin()
    assert current_and_base(scene.do("order", "Abbot", "Monk").act("wait", "Monk")) == (1, 6)
    assert current_and_base(kill(scene)) == (0, 3)
    assert current_and_base(scene.end_turn()) == (3, 3)


def current_and_base(scene):
    return sum(scene.tokens()), sum(scene.tokens("base"))


@pytest.mark.parametrize(
    ("tokens", "effects", "pool"),
    [((1, 0), {}, 1), ((1, 0), {"fanatic": {"cbt": 2}}, 3), ((0, 1), {"fanatic": {"cbt": 2}}, 1)],
)
def test_enlightened_grants_fanatic_which_does_only_what_a_rule_file_says(tokens, effects, pool):
    scene = company(*tokens, foes=[fighter("Foe", 9, 3 + TOUCH, cbt="-")], effects=effects).begin()
    scene.act("melee", "Monk", "Foe").do("vae_victis", "Monk", option=0).roll(*[MISS] * pool)
    assert scene.pool("Monk") == pool


def test_bloodthirsty_adds_x_to_dpt_while_active():
    scene = company(0, 1).begin().do("activate", "Ghoul")
    assert scene.allows("walk", "Ghoul", to=(12, 9))
    assert scene.allows("run", "Ghoul", to=(12, 15))
    scene.refuses("movement", "walk", "Ghoul", to=(12, 9.01))
    company(1, 0).begin().do("activate", "Ghoul").refuses("movement", "walk", "Ghoul", to=(12, 7.01))


@pytest.mark.parametrize(
    "obstacle",
    [
        {"foes": [fighter("Foe", 12, 5)]},
        {"terrain": [{"at": [12, 5], "size": [3, 0.5], "going": "impassable"}]},
        {"terrain": [{"at": [12, 5], "size": [3, 0.5], "going": "difficult"}]},
    ],
)
def test_bloodthirsty_grants_teleportation_while_active(obstacle):
    scene = company(0, 1, **obstacle).begin().act("walk", "Ghoul", to=(12, 7))
    assert "Teleportation" in scene.shown("Ghoul")
    company(1, 1, **obstacle).begin().do("activate", "Ghoul").refuses("movement", "walk", "Ghoul", to=(12, 7))


def test_bloodthirsty_takes_vae_victis_of_3_for_3_cmd_while_active():
    scene = company(0, 4, foes=[fighter("Foe", 12, 3 + TOUCH, cbt="-")]).begin().act("melee", "Ghoul", "Foe")
    assert scene.options == [0, 1, 2, 3]
    scene.refuses("vae victis", "vae_victis", "Ghoul", option=4).do("vae_victis", "Ghoul", option=3)
    assert (scene.pool("Ghoul"), scene.tokens(), scene.tokens("base")) == (4, (0, 1), (0, 4))


@pytest.mark.parametrize(("tokens", "name", "x"), [((4, 0), "Ghoul", 12), ((0, 4), "Monk", 9)])
def test_vae_victis_stops_at_2_without_active_bloodthirsty(tokens, name, x):
    scene = company(*tokens, foes=[fighter("Foe", x, 3 + TOUCH)]).begin().act("melee", name, "Foe")
    assert scene.options == [0, 1, 2]
    scene.refuses("vae victis", "vae_victis", name, option=3)
