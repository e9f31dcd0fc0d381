"""What both heuristics do in a Legion battle, and then the habits of the first."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from enfilade import load_battle
from enfilade.play import Dice, play_games

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = 100


def mirror(year, side, mission=None):
    data = load_battle(EXAMPLES / f"legion-{year}-battle.toml").to_dict()
    for each in data["sides"]:
        each |= {key: data["sides"][side][key] for key in ("units", "hand")}
    return load_battle(data | {"mission": mission or data["mission"]})


@pytest.mark.parametrize("army", [0, 1])
@pytest.mark.parametrize(
    ("year", "mission"),
    [
        (2018, None),
        (2018, {"victory": "points"}),
        (2026, None),
        (2026, {"objective": "Recover the Research"}),
        (2026, {"objective": "Breakthrough"}),
    ],
)
def test_the_heuristic_beats_the_random_player_in_nine_mirror_games_of_ten(year, mission, army):
    games = play_games(
        mirror(year, army, mission), GAMES, seed=1, players=("heuristic", "random"), swap=True, threads=1
    )
    assert (games["winner"] == 0).mean() >= 0.9


@pytest.mark.parametrize("year", [2018, 2026])
def test_the_heuristic_plays_only_legal_actions_and_uses_the_rules(year):
    seen = Counter()
    for game in range(3):
        state, dice = load_battle(EXAMPLES / f"legion-{year}-battle.toml").start(), Dice(1, game)
        while not state.finished:
            action = dice.choose(state, "heuristic")
            state.apply(action)
            seen[action.kind] += 1
    assert {"move", "attack", "aim", "dodge", "use", "order"} <= set(seen)


def test_the_heuristic_ends_its_move_behind_cover():
    wall = {"at": [22, 10], "size": [2, 0.5], "height": 1, "cover": "heavy"}
    sides = [
        {"units": [{"unit": "Fleet Troopers", "at": [20, 5]}], "hand": []},
        {"units": [{"unit": "Stormtroopers", "at": [20, 33]}], "hand": []},
    ]
    state = load_battle({"rules": "legion-2018", "terrain": [wall], "sides": sides}).start()
    for action in (("roll_defense", 0, 0, 2), ("draw",), ("token", 0, 0, 2), ("activate",)):
        state.apply(action)
    move = state.heuristic(1)
    assert move.kind == "move"
    assert 21 < move.x / 254 < 23
    assert 8 < move.y / 254 < 9.75


def test_a_chosen_command_card_is_hidden_until_both_are():
    start = load_battle(EXAMPLES / "legion-preview-battle.toml").start()
    states = [start.copy(), start.copy()]
    for card, state in enumerate(states):
        state.apply(("command", 0, 0, card))
    assert np.array_equal(states[0].observation(1), states[1].observation(1))
    assert not np.array_equal(states[0].observation(0), states[1].observation(0))
    assert states[0].heuristic() == states[1].heuristic()


def activation(rules, mine, theirs, **battle):
    """The events of the first side's only unit, as heuristic/1 plays its first activation."""
    sides = [{"units": [mine], "hand": []}, {"units": theirs, "hand": []}]
    state = load_battle({"rules": rules, "sides": sides, **battle}).start()
    state.apply(("roll_defense", 0, 0, 2))
    dice, events = Dice(1, 0), []
    while not state.finished and state["activations"] < 2:
        events += state.apply(dice.choose(state, "heuristic/1"))
    return [event.kind for event in events if event.unit == 0]


@pytest.mark.parametrize("rules", ["legion-2018", "legion-2026"])
@pytest.mark.parametrize(
    ("hero", "foe"), [("Luke Skywalker", "Darth Vader"), ("Darth Vader", "Luke Skywalker")]
)
def test_a_melee_hero_closes_and_strikes_a_foe_two_moves_away(rules, hero, foe):
    seen = activation(rules, {"unit": hero, "at": [20, 10]}, [{"unit": foe, "at": [20, 18]}])
    assert [kind for kind in seen if kind in ("move", "attack", "strike")] == ["move", "move", "strike"]


@pytest.mark.parametrize(("wounds", "shoots"), [(0, True), (5, False)])
def test_a_dying_hero_does_not_shoot_into_deflect(wounds, shoots):
    luke = {"unit": "Luke Skywalker", "at": [20, 10], "wounds": wounds, "immobilize": 2}
    seen = activation("legion-2026", luke, [{"unit": "Darth Vader", "at": [20, 18]}])
    assert ("attack" in seen) == shoots


@pytest.mark.parametrize("squad", ["Rebel Commandos + DH-447 Sniper", "Scout Troopers + DLT-19x Sniper"])
@pytest.mark.parametrize("mission", [{"victory": "points"}, None])
def test_a_sniper_aims_and_shoots_from_where_it_stands(squad, mission):
    example = load_battle(EXAMPLES / "legion-2018-battle.toml").to_dict()
    seen = activation(
        "legion-2018",
        {"unit": squad, "at": [4, 3]},
        [{"unit": "Stormtroopers", "at": [4, 33]}],
        mission=mission or example["mission"],
    )
    assert "attack" in seen
    assert "move" not in seen
