"""What holds in every position of every example battle, whichever game it is."""

import itertools
import pickle
import re

import pytest

from enfilade.play import Dice, play_games
from tests.play.support import BATTLES, positions


def test_every_rule_set_has_an_example():
    assert {"legion-2018-battle", "legion-2026-battle", "helldorado-battle"} <= set(BATTLES)


@pytest.mark.parametrize("players", ["random", "heuristic"])
def test_menus_are_legal_and_chance_sums_to_one(any_battle, players):
    rolls = 0
    for state in positions(any_battle, players, game=1):
        actions = state.legal_actions()
        assert bool(actions) != state.finished
        assert len(set(actions)) == len(actions)
        assert not any(map(state.refusal, actions))
        if state.actor == "chance":
            chances = [chance for _, chance in state.chance_outcomes()]
            assert sum(chances) == 1
            assert min(chances) > 0
            rolls += 1
        elif not state.finished:
            assert state.chance_outcomes() == []
            assert state.refusal(state.heuristic()) is None
    assert rolls > 0


def test_dice_fall_as_their_probabilities_say(any_battle):
    kinds = {}
    for state in positions(any_battle, "heuristic"):
        if state.actor == "chance":
            outcomes = state.chance_outcomes()
            kinds.setdefault((outcomes[0][0].kind, len(outcomes)), state.copy())
    dice, draws = Dice(5), 600
    for state in kinds.values():
        drawn = [dice.choose(state) for _ in range(draws)]
        assert set(drawn) <= set(state.legal_actions())
        for action, chance in state.chance_outcomes():
            assert abs(drawn.count(action) - draws * chance) <= 4.5 * (draws * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize("players", ["random", "heuristic"])
def test_no_minis_overlap_or_leave_the_table(any_battle, players):
    board, before = any_battle.board, []
    for state in positions(any_battle, players, game=2):
        pieces = before if state.actor == "chance" else state.view().pieces
        for piece in set(pieces) - set(before):
            assert piece.radius <= piece.x <= board.width - piece.radius
            assert piece.radius <= piece.y <= board.depth - piece.radius
            for other in pieces:
                apart = (piece.x - other.x) ** 2 + (piece.y - other.y) ** 2
                assert other is piece or apart >= (piece.radius + other.radius) ** 2
        before = pieces
    assert before


@pytest.mark.parametrize("players", ["random", "heuristic", ("heuristic", "random")])
def test_every_game_ends(any_battle, players):
    rows = play_games(any_battle, 60, seed=3, players=players, swap=True, threads=1, timeout=120)
    assert set(rows["winner"]) <= {-1, 0, 1}
    assert (rows["rounds"] >= 1).all()
    assert (rows["steps"] >= rows["activations"]).all()


def test_copies_are_independent(any_battle):
    for state in itertools.islice(positions(any_battle), 0, None, 97):
        before, copy = state.fields, state.copy()
        Dice(9).finish(copy, "random")
        assert copy.finished
        assert state.fields == before


@pytest.mark.parametrize("players", ["random", "heuristic"])
def test_a_pickled_state_plays_on_as_the_original_does(any_battle, players):
    for state in itertools.islice(positions(any_battle, players, game=3), 0, None, 29):
        restored, original = pickle.loads(pickle.dumps(state)), state.copy()
        assert restored == state
        assert restored.legal_actions() == state.legal_actions()
        assert Dice(9).finish(restored) == Dice(9).finish(original)
        assert restored == original


def test_observations_stay_in_bounds(any_battle):
    for state in itertools.islice(positions(any_battle), 0, None, 5):
        assert all(abs(state.observation(side)).max() <= 1 for side in (0, 1))


@pytest.mark.parametrize("players", ["random", "heuristic"])
def test_every_action_and_event_reads_as_a_sentence(any_battle, players):
    for game in range(3):
        (state, events), dice = any_battle.opening(), Dice(4, game)
        texts = [event.text for event in events]
        while not state.finished:
            action, events = dice.step(state, players)
            texts += [any_battle.describe(action), *map(str, events)]
        assert [text for text in texts if not text or re.search(r"[{}]|#-?\d", text)] == []
