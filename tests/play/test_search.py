"""The search, and what else a player may ask of a state."""

import numpy as np
import pytest

import enfilade
from enfilade import Error
from enfilade.play import Action, Dice, best_actions, play_games, record, rollouts
from tests.helldorado_battle.scene import Scene, fighter
from tests.play.support import leaves, midgame, positions, same_rows

SMALL = {
    "helldorado": {
        "rules": "helldorado-1635",
        "table": [16, 16],
        "sides": [{"fighters": ["Lantern Abbot", "Gaff Hand", "Hired Slinger", "Wick Bearer"]}] * 2,
    },
    "legion": {
        "rules": "legion-2026",
        "table": [36, 36],
        "mission": {"points_of_interest": [[9, 18], [27, 18]], "rounds": 3},
        "sides": [{"units": ["Luke Skywalker", "Rebel Troopers", "Fleet Troopers"]}] * 2,
    },
}


@pytest.fixture(scope="module", params=SMALL)
def small(request):
    return enfilade.load_battle(SMALL[request.param])


@pytest.mark.threads
def test_a_searched_game_depends_on_its_seed_and_budget_alone(small):
    def played(games=2, budget=6, **options):
        return play_games(small, games, seed=3, players=(f"search@{budget}", "heuristic"), **options)

    alone = played(threads=1)
    assert same_rows(alone, played(threads=2))  # a game to each thread
    assert same_rows(alone, played(threads=3))  # the threads share each search
    assert alone["hash"].tolist() != played(budget=16, threads=1)["hash"].tolist()
    replay = record(small, 1, seed=3, players=("search@6", "heuristic"))
    assert (replay.players[0], int(replay.to_dict()["hash"], 16)) == ("search/1@6", alone["hash"][1])


def test_with_one_rollout_it_plays_as_the_heuristic(small):
    assert same_rows(*(play_games(small, 2, seed=1, players=name) for name in ("search@1", "heuristic")))


@pytest.mark.bulk
def test_it_beats_the_heuristic(small):
    winner = play_games(small, 40, seed=1, players=("search@36", "heuristic"), swap=True)["winner"]
    assert (winner == 0).sum() > 1.5 * (winner == 1).sum()


def test_a_timeout_ends_a_search(battle):
    with pytest.raises(Error, match="time ran out"):
        play_games(battle, 4, seed=1, players="search@1000000", threads=2, timeout=0.05)
    with pytest.raises(Error, match="time ran out"):
        best_actions(midgame(battle), 10**6, timeout=0.05)


def test_the_win_chance_of_a_last_shot_is_its_chance_to_kill():
    gunner = fighter("Ann", 5, tir=1, range=10, shot_damage=[20] * 5, dpt=0)
    scene = Scene([gunner], [fighter("Zed", 12)], switches={"turns": 1}).begin(1).act("wait", "Zed")
    best, other, *_ = best_actions(scene.do("activate", "Ann").state, 4000, seed=1)
    # One die hits on 4 or more, and a miss leaves a draw.
    assert (best.action, best.win_chance) == (Action("shoot", 0, 1), pytest.approx(0.75, abs=0.02))
    assert (other.action.kind, other.win_chance) == ("wait", 0.5)


def test_the_best_actions_are_legal_and_repeat(battle):
    state = midgame(battle)
    found = best_actions(state, 20, seed=1, threads=1)
    assert found == best_actions(state, 20, seed=1, threads=2)
    assert not any(state.refusal(choice.action) for choice in found)
    assert state.heuristic() in [choice.action for choice in found]
    assert sum(choice.rollouts for choice in found) <= 20


def test_a_choice_given_in_place_of_its_action_is_explained(battle):
    state = battle.start()
    Dice(1).roll(state)
    with pytest.raises(Error, match=r"\.action"):
        state.apply(best_actions(state, 2, seed=1)[0])


def test_there_are_no_best_actions_for_chance(battle):
    with pytest.raises(Error, match="no side to act"):
        best_actions(next(state for state in positions(battle) if state.actor == "chance"))


def test_rollouts_are_the_games_that_dice_would_finish(battle):
    state = midgame(battle)
    before, rows = state.copy(), rollouts(state, 3, seed=4)
    assert np.array_equal(rows["damage"], [Dice(4, game).finish(state.copy()).damage for game in range(3)])
    assert state == before


def test_the_hash_follows_the_fields(battle):
    states = [state.copy() for state, _ in zip(positions(battle), range(60), strict=False)]
    assert len({state.hash for state in states}) == len({repr(state.fields) for state in states}) > 30
    assert states[-1].changed({}).hash == states[-1].hash


def test_a_field_read_alone_is_the_one_among_all(battle):
    state = midgame(battle)
    for path, value in list(leaves(state.fields))[::97]:
        assert state[path] == state[path] == value
    assert state["Units[1]"] == state.fields["units"][1]
    assert state["units"] == state.fields["units"] != battle.start()["units"]
