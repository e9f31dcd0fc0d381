"""The built-in player, under the usual rules and with every switch changed."""

import pickle
from pathlib import Path

import pytest

import enfilade
from enfilade._core.helldorado import BATTLE_SWITCHES, EXCHANGE_SWITCHES

EXAMPLE = Path(__file__).parents[2] / "examples/helldorado-battle.toml"
ALL_CHANGED = {
    f"switches.{name}": not default if most == 1 else default + 1
    for name, (default, _, most) in (EXCHANGE_SWITCHES | BATTLE_SWITCHES).items()
}


@pytest.mark.parametrize("changes", [{}, ALL_CHANGED], ids=["usual", "changed"])
def test_its_choices_are_legal_in_states_that_can_all_be_saved(changes):
    battle = enfilade.load_battle(EXAMPLE).changed(changes)
    for game, players in enumerate(
        [("heuristic", "heuristic"), ("heuristic", "random"), ("random", "heuristic")]
    ):
        state, dice = battle.start(), enfilade.play.Dice(1, game)
        while not state.finished:
            if state.side is not None:
                assert not state.refusal(state.heuristic())
                assert state.changed({}).legal_actions() == state.legal_actions()
            dice.step(state, players)
        assert pickle.loads(pickle.dumps(state)).fields == state.fields


@pytest.mark.parametrize("side", [0, 1])
def test_it_beats_random_play(side):
    players = ("heuristic", "random") if side == 0 else ("random", "heuristic")
    games = enfilade.play.play_games(enfilade.load_battle(EXAMPLE), 200, seed=1, players=players, threads=1)
    assert (games["winner"] == side).mean() > 0.85


def test_either_example_company_can_win_under_the_first_heuristic():
    battle = enfilade.load_battle(EXAMPLE)
    games = enfilade.play.play_games(battle, 500, seed=1, players="heuristic/1", swap=True, threads=1)
    assert 0.35 < (games["winner"] == 0).mean() < 0.65
