"""Piling in, closing up and withdrawing, as the 2026 rulebook has them (pages 24 to 29, and 35)."""

import math

import pytest

from enfilade.play import Action
from tests.legion_battle.script import CLASSIC, CURRENT, Script, unit

LINE = [[36, 17], [36, 15], [38, 17], [34, 17]]  # the leader stands behind the second mini


def touching(game, name, other):
    """For each of a unit's minis, whether it touches one of the other's."""
    return [any(math.dist(a, b) <= 275 for b in game.places(other)) for a in game.places(name)]


def in_cohesion(game, name):
    leader, *others = game.places(name)
    return all(math.dist(leader, other) <= 762 + 270 for other in others)


def charge(rules, card, minis, **battle):
    """A unit moves north into contact with the Stormtrooper that stands on (36, 15)."""
    game = Script(
        rules, [unit("mover", card, 36, 10)], [unit("enemy", "Stormtroopers", minis=minis)], **battle
    )
    game.activate("mover")
    game.move("mover", north=99.8)
    assert game.in_melee("mover", "enemy")
    return game


def test_both_units_pile_in():
    game = charge(CURRENT, "Rebel Troopers", LINE)
    assert touching(game, "mover", "enemy") == touching(game, "enemy", "mover") == [True] * 4
    assert in_cohesion(game, "mover")
    assert in_cohesion(game, "enemy")


def test_in_the_classic_rules_the_enemy_stays_where_it_is():
    assert charge(CLASSIC, "Rebel Troopers", LINE).places("enemy")[0] == (36 * 254, 17 * 254)


def test_minis_that_cannot_reach_stay_in_cohesion():
    lane = [{"at": [x, 15], "size": [4, 12], "height": 4, "going": "impassable"} for x in (33.4, 38.6)]
    back = {"at": [36, 12.8], "size": [1.2, 1], "height": 1, "kind": "obstacle"}
    game = charge(
        CURRENT, "Luke Skywalker", [[36, 15], [36, 16.1], [36, 17.2], [36, 18.3]], terrain=[*lane, back]
    )
    assert touching(game, "enemy", "mover") == [True, False, False, False]
    assert in_cohesion(game, "enemy")


def thinned(terrain=(), **switches):
    """Luke cuts down the one Stormtrooper that touches him."""
    squad = unit("squad", "Stormtroopers", minis=[[36, 18], [36, 15], [38, 18], [34, 18]])
    luke = unit("luke", "Luke Skywalker", 36, 13.93)
    game = Script(CURRENT, [luke], [squad], terrain=list(terrain), switches=switches)
    game.activate("luke")
    game.strike("luke", "squad", "Lightsaber", wounds=1)
    game.play(Action("casualty", 1, option=1))
    return game


def test_after_a_loss_the_attacker_closes_up_and_then_the_defender():
    game = thinned()
    assert game.places("squad")[0] == (36 * 254, 18 * 254)
    assert touching(game, "squad", "luke") == [True] * 3
    assert game.in_melee("luke", "squad")


def test_units_that_cannot_touch_leave_the_melee():
    hedges = [(36, 13.93 + 0.9 * side, 8, 0.6) for side in (-1,)] + [
        (36, 18 + 0.9 * s, 8, 0.6) for s in (-1, 1)
    ]
    hedges += [(x, 14.5, 0.6, 3) for x in (35.1, 36.9)] + [(x, 18, 0.3, 1) for x in (33, 35, 37, 39)]
    pieces = [{"at": [x, y], "size": [width, depth], "kind": "barricade"} for x, y, width, depth in hedges]
    game = thinned([*pieces, {"at": [36, 15], "size": [1, 0.5], "kind": "barricade"}])
    assert not game.in_melee("luke", "squad")
    assert game.places("squad")[0] == (36 * 254, 18 * 254)


@pytest.mark.parametrize("standard", [True, False])
def test_a_withdrawal_is_a_standard_move_and_so_earns_agile_its_dodge(standard):
    rebels = unit("rebels", "Rebel Troopers", 36, 10, engaged="vader")
    switches = {"withdraw_is_a_standard_move": standard}
    game = Script(CURRENT, [rebels], [unit("vader", "Darth Vader", 36, 14)], switches=switches)
    game.activate("rebels")
    game.move("rebels", north=-90, kind="withdraw")
    assert game["rebels"]["dodge"] == standard
