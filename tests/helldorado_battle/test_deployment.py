"""Fighters that are given no place stand in a line-up, from which the sides deploy them in turn."""

import pickle

import pytest

import enfilade
from enfilade.play import Dice, play_games
from tests.helldorado_battle.scene import INCH, Scene, fighter
from tests.play.support import FORMATS, load


def unplaced(name):
    entry, card = fighter(name, 0)
    return {"name": entry["name"]}, card


@pytest.fixture
def scene():
    """The first side has more fighters, and so holds dominance."""
    first = [unplaced("Ann"), unplaced("Bob"), fighter("Cy", 3, 3), fighter("Di", 10, 23.5)]
    return Scene(first, [unplaced("Xan"), unplaced("Yul"), unplaced("Zed")])


def test_the_side_without_dominance_begins_and_they_alternate(scene):
    scene.refuses("deployment", "deploy", "Ann", to=(5, 5))
    scene.do("deploy", "Xan", to=(5, 25)).do("deploy", "Ann", to=(5, 5))
    scene.refuses("deployment", "deploy", "Xan", to=(7, 25))
    scene.do("deploy", "Yul", to=(7, 25)).refuses("deployment", "deploy", "Cy", to=(9, 5))
    scene.do("deploy", "Bob", to=(7, 5)).do("deploy", "Zed", to=(25, 25))
    assert scene.asked == {"start"}
    assert scene["Ann"]["at"] == {"x": 5 * INCH, "y": 5 * INCH}
    assert not scene["Ann"]["activated"]


def test_a_base_must_be_wholly_in_its_own_quarter_with_room_and_clear_of_the_enemy(scene):
    assert scene.allows("deploy", "Xan", to=(5, 23.1))
    for place in ((5, 23), (5, 5), (0.2, 25), (17, 24), (11.19, 23.5)):
        scene.refuses("deployment", "deploy", "Xan", to=place)
    scene.refuses("sequence", "activate", "Xan")


def test_a_side_may_leave_the_rest_lined_up(scene):
    before = scene["Yul"]["at"]
    scene.do("line_up").do("deploy", "Ann", to=(5, 5)).do("deploy", "Bob", to=(7, 5))
    assert (scene.asked, scene["Yul"]["at"]) == ({"start"}, before)


def test_a_state_in_deployment_can_be_saved(scene):
    scene.do("deploy", "Xan", to=(5, 25))
    opened = pickle.loads(pickle.dumps(scene.state))
    assert opened.legal_actions() == scene.state.legal_actions()


@pytest.mark.parametrize(
    ("player", "hashes"),
    [
        ("heuristic/1", [6449367916628030802, 14759529863621877695]),
        ("random", [8138825189105495365, 13995015219974432490]),
    ],
)
def test_the_players_of_the_first_release_still_play_its_games(player, hashes):
    battle = load("helldorado-battle")
    assert play_games(battle, 2, seed=1, players=player, swap=True)["hash"].tolist() == hashes
    dice, state = Dice(1), battle.start()
    while not state.finished:
        dice.step(state, player)
    assert dice._playout.hash == hashes[0]


def test_a_replay_from_before_deployment_still_matches():
    replay = enfilade.replay(FORMATS / "replay-1.jsonl")
    assert replay.difference is None
    assert list(replay.states())[-1].outcome == replay.outcome
