import copy
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from enfilade import Error
from enfilade._common.digests import digest
from enfilade.play import Action, Dice, State
from tests.play.support import FORMATS, leaves, midgame


def test_an_illegal_action_names_its_rule_and_changes_nothing(battle):
    state = midgame(battle)
    before = state.fields
    for kind in battle.action_kinds:
        action = Action(kind, unit=2**31 - 1, option=-5)
        with pytest.raises(Error) as refused:
            state.apply(action)
        assert refused.value.cause == state.refusal(action)
    assert state.fields == before


def test_a_stale_action_is_refused(battle):
    state = battle.start()
    stale, _ = Dice(1).step(state)
    with pytest.raises(Error):
        midgame(battle).apply(stale)


def test_nothing_is_legal_once_the_game_is_over(battle):
    state = midgame(battle)
    action = state.heuristic()
    Dice(1).finish(state)
    assert (state.actor, state.side, state.legal_actions(), state.chance_outcomes()) == (None, None, [], [])
    for call in (lambda: state.apply(action), state.heuristic, lambda: Dice(1).step(state)):
        with pytest.raises(Error, match="the game is over"):
            call()


@pytest.mark.parametrize(
    "action", [None, 3, "move", (), ("fly",), (0,), ("move", 2**40), ("move", 0.5), [1] * 9]
)
def test_what_is_not_an_action_is_refused(battle, action):
    with pytest.raises(Error) as refused:
        battle.start().apply(action)
    assert refused.value.field.startswith("action")


def test_an_action_may_be_a_plain_list_of_numpy_numbers(battle):
    state = midgame(battle)
    kind, *numbers = state.heuristic()
    assert state.copy().apply([kind.upper(), *np.array(numbers)]) == state.apply(state.heuristic())


def test_fields_are_read_and_set_by_path(battle):
    state = midgame(battle)
    later = state.copy()
    later.apply(later.heuristic())
    changes = dict(set(leaves(later.fields)) - set(leaves(state.fields)))
    assert state.changed(changes) == later != state
    assert all(later[path] == value for path, value in changes.items())


@pytest.mark.parametrize("value", [2**70, 0.5, "3", None, [1]])
def test_a_value_that_does_not_fit_names_its_field(battle, value):
    path, _ = list(leaves(battle.start().fields))[-1]
    with pytest.raises(Error) as refused:
        battle.start().changed({path: value})
    assert refused.value.field == path


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_states_and_dice_pickle_on_every_protocol(battle, protocol):
    state, dice = midgame(battle), Dice(2)
    for _ in range(20):
        dice.step(state, "random")
    saved = (state, dice, state.legal_actions()[0])
    other_state, other_dice, action = pickle.loads(pickle.dumps(saved, protocol))
    assert (other_state, action) == (state, saved[2])
    assert other_dice.finish(other_state, "random") == dice.finish(state, "random")


def test_the_copy_module_makes_independent_states(battle):
    state = midgame(battle)
    for other in (copy.copy(state), copy.deepcopy(state)):
        other.apply(other.heuristic())
        assert other != state


def test_a_state_saves_as_plain_json(battle):
    state = midgame(battle)
    assert State.from_dict(json.loads(json.dumps(state.to_dict()))) == state


def test_an_altered_or_truncated_saved_state_is_refused(battle):
    state = midgame(battle)
    saved = state.to_dict()
    state.apply(state.heuristic())
    for change, words in [
        ({"fields": state.fields}, "altered"),
        ({"fields": dict(list(saved["fields"].items())[:-1])}, "altered|state"),
        ({"fields": saved["fields"] | {"luck": 1}}, "does not have"),
        ({"fields": None}, "must be a table"),
        ({"version": 2}, "saved in format 2"),
        ({"fields_version": 0}, "saved in format 0"),
        ({"battle": saved["battle"] | {"title": "Another"}}, "battle: has been altered"),
    ]:
        with pytest.raises(Error, match=words):
            State.from_dict(saved | change)


@pytest.mark.parametrize("game", ["legion", "helldorado"])
def test_released_states_open(game):
    from_pickle = pickle.loads((FORMATS / f"state-{game}-1.pickle").read_bytes())
    assert State.from_dict(json.loads((FORMATS / f"state-{game}-1.json").read_text("utf-8"))) == from_pickle
    assert Dice(1).finish(from_pickle).activations > 0


def test_a_field_that_is_newer_than_a_saved_state_keeps_its_default(battle):
    state = battle.start()
    saved = state.to_dict()
    unit = saved["fields"]["units"][0]
    del unit["dealt"]
    with pytest.raises(Error, match="altered"):
        State.from_dict(saved)
    with pytest.raises(Error, match="is missing"):
        state.changed({"units.0": unit})
    assert State.from_dict(saved | {"fields_digest": digest(saved["fields"])}) == state


def test_a_state_draws_every_mini_and_unit(battle):
    state = midgame(battle)
    picture = ElementTree.fromstring(state._repr_svg_())
    bases = [element for element in picture.iterfind(".//{*}circle") if "cx" in element.attrib]
    assert len(bases) == len(state.view().pieces)
    assert {unit.name for unit in battle.units} <= set(picture.itertext())
