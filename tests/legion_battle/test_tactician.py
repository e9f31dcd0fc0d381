"""The habits of heuristic/2 in set positions, and what the search may not see."""

import pytest

from enfilade import load_battle
from enfilade.play import Dice, best_actions, redrawn
from tests.legion_battle.stage import WALKER, ability, acting
from tests.play.support import load

INCH = 254
CANNON = {"name": "Cannon", "range": "1-4", "dice": "6 red"}


def rest_of_activation(state):
    """Its events, with dice from a fixed seed."""
    dice, events, begun = Dice(1), [], state["activations"]
    while not state.finished and state["activations"] == begun:
        events += dice.step(state, "heuristic/2")[1]
    return [event for event in events if event.unit == 0]


def kinds(game):
    return [event.kind for event in rest_of_activation(game.state)]


def place(state):
    leader = state["units.0.minis.0"]
    return leader["x"] / INCH, leader["y"] / INCH


@pytest.mark.parametrize(("steps", "used"), [("gain aim 2", True), ("gain suppression 2", False)])
def test_a_new_card_is_used_if_it_helps(steps, used):
    assert ("use" in kinds(acting(ability("free action", steps)))) == used


@pytest.mark.parametrize(("foe", "used"), [(WALKER, True), ({}, False)])
def test_a_card_of_one_use_waits_for_the_target_that_it_is_made_for(foe, used):
    shells = ability("form pool", "upgrade dice 2 if defender is vehicle; keyword Impact 2", cost="expend")
    played = kinds(acting(shells, foe=foe, hero={"weapons": [CANNON]}))
    assert "attack" in played
    assert ("use" in played) == used


def test_a_commander_keeps_back_where_a_trooper_advances():
    def depth(rank):
        hero = {"rank": rank, "points": 100, "at": [36, 4]}
        foe = {"points": 100, "weapons": [CANNON | {"range": "1-2", "dice": "12 red"}], "at": [36, 26]}
        game = acting(hero=hero, foe=foe, mission={"points_of_interest": [[36, 18]], "scoring_from": 4})
        rest_of_activation(game.state)
        return place(game.state)[1]

    assert depth("commander") < depth("corps") - 2


def test_a_vehicle_turns_its_fixed_gun_on_the_enemy():
    gun = CANNON | {"keywords": {"fixed": "front"}}
    game = acting(hero=WALKER | {"weapons": [gun]}, foe={"points": 100, "at": [22, 10]})
    assert "attack" in kinds(game)


def test_a_gunner_withdraws_so_that_its_ally_can_shoot():
    hero = {"weapons": [CANNON], "at": [36, 18.93]}
    assert "withdraw" in kinds(acting(hero=hero, pal={"weapons": [CANNON]}, foe={"points": 200}))


def test_the_last_move_of_the_game_takes_the_point_that_is_not_yet_held():
    mission = {"points_of_interest": [[43, 8], [24, 10]], "rounds": 1}
    game = acting(mission=mission, foe={"at": [60, 32]})
    rest_of_activation(game.state)
    assert place(game.state)[0] < 28.6


@pytest.mark.parametrize(
    ("secondary", "deed"),
    [("Supply Run", "cash"), ("Retrieve the Data", "operate"), ("Align the Relay", "operate")],
)
def test_it_plays_for_the_secondary_objective(secondary, deed):
    sides = [{"units": ["Rebel Troopers"] * 6}] * 2
    mission = {"objective": "Close the Pocket", "secondary": secondary}
    state, dice, seen = (
        load_battle({"rules": "legion-2026", "mission": mission, "sides": sides}).start(),
        Dice(1),
        set(),
    )
    while not state.finished:
        seen.add(dice.step(state, "heuristic/2")[0].kind)
    assert deed in seen


def test_the_search_never_sees_a_hidden_card():
    start = load("legion-preview-battle").start()
    states = [start.copy(), start.copy()]
    for card, state in enumerate(states):
        state.apply(("command", 0, 0, card))
    assert best_actions(states[0], 12, seed=1) == best_actions(states[1], 12, seed=1)
    assert len({redrawn(states[0], 1, seed=seed)["sides.0.card"] for seed in range(20)}) > 2
    assert redrawn(states[0], 0, seed=1) == states[0]
