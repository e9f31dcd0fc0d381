"""States and baselines that release 0.1.0 stored play on just as they did there."""

import json
import lzma
import pickle
from pathlib import Path

import pytest

from enfilade import Error, play
from enfilade._common.digests import digest
from enfilade._core import legion_battle

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"


@pytest.fixture(scope="module")
def stored():
    """Each has a state, its menu, and the outcome that the release played it out to."""
    return list(map(json.loads, lzma.decompress((FORMATS / "states-1.jsonl.xz").read_bytes()).splitlines()))


def test_states_from_every_stage_of_both_games_keep_their_menus_and_outcomes(stored):
    for row in stored:
        state = play.State.from_dict(row["state"])
        assert state.battle.hash == row["state"]["battle_digest"]
        assert [list(action) for action in state.legal_actions()] == row["menu"]
        assert pickle.loads(pickle.dumps(state)) == state
        outcome = play.Dice(1).finish(state, "heuristic/1")
        assert json.loads(json.dumps(outcome._asdict())) == row["outcome"]


def test_they_hold_every_stage_that_waits_for_a_player_or_a_die(stored):
    fields = [row["state"]["fields"] for row in stored]
    assert {one["phase"] for one in fields if "phase" in one} == set(range(11))
    names = legion_battle.stages()
    reached = {names[one["agenda"][one["depth"] - 1]["stage"]] for one in fields if one.get("depth")}
    automatic = """each begin_round end_round deployment reveal fill_pools next_turn take_stock end_activation
        alert resettle crash next_pool gather_dice afflict wound"""
    assert reached == set(names[: names.index("trigger")]) - set(automatic.split())


def test_a_saved_state_goes_by_the_names_of_its_stages(stored):
    state = play.State.from_dict(stored[5]["state"])
    saved = state.to_dict()
    last = len(saved["stages"]) - 1
    saved["stages"].reverse()
    for task in saved["fields"]["agenda"]:
        task |= {"stage": last - task["stage"], "then": last - task["then"]}
    saved["fields_digest"] = digest(saved["fields"])
    assert play.State.from_dict(saved) == state


def test_an_old_state_with_a_part_missing_is_refused(stored):
    saved = json.loads(json.dumps(stored[5]["state"]))
    del saved["fields"]["agenda"][0]["mark"]
    saved["fields_digest"] = digest(saved["fields"])
    with pytest.raises(Error, match="not those of a state in format 1"):
        play.State.from_dict(saved)
