"""The core and the reference play the same games, and are compared after every step."""

from pathlib import Path

import pytest

from enfilade import load_battle
from enfilade.helldorado import abilities
from enfilade.reference import lockstep
from enfilade.reference.helldorado.battle import Game
from tests.helldorado_battle import brawls

EXAMPLE = Path(__file__).parents[2] / "examples" / "helldorado-battle.toml"
SEEDS = range(120)


@pytest.mark.parametrize("players", ["random", "heuristic"])
def test_the_example_battle(players):
    assert lockstep.compare(EXAMPLE, 4, seed=1, players=players).steps > 500


def test_brawls_agree_and_reach_every_kind_of_action_and_event():
    played, battle = brawls.compare(SEEDS), load_battle(EXAMPLE)
    kinds = [("action", kind) for kind in battle.action_kinds] + [("event", k) for k in battle.event_kinds]
    assert [kind for kind in kinds if played[kind] < 5] == []


def test_the_brawls_change_every_switch_and_use_every_ability():
    drawn = [brawls.brawl(seed) for seed in SEEDS]
    for name, (default, _, _) in brawls.GAME_SWITCHES.items():
        assert sum(each["switches"].get(name, default) != default for each in drawn) >= 5, name
    used = {name for each in drawn for card in each["cards"].values() for name in card["abilities"]}
    assert used >= set(abilities.KNOWN) - set(brawls.FOR_RECRUITING)


def test_a_twin_with_another_rule_is_caught():
    battle = load_battle(EXAMPLE)
    twin = Game(battle.changed({"switches.charge_penalty": 0}).to_dict())
    with pytest.raises(lockstep.Mismatch, match="pool"):
        _play_out(lockstep.Pair(battle, twin=twin))


def _play_out(pair):
    while not pair.state.finished:
        pair.apply(pair.state.legal_actions()[0] if pair.state.side is None else pair.state.heuristic())
