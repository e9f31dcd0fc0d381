import json
import pickle

import numpy as np
import pytest

import enfilade
from enfilade import Error
from enfilade.play import paths, play_games
from tests.play.support import FORMATS, load, path_of, same_rows


def rows(battle):
    return play_games(battle, 4, seed=1, threads=1)


def test_a_battle_needs_no_file_once_it_is_loaded(any_battle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    again = enfilade.load_battle(json.loads(json.dumps(any_battle.to_dict())))
    assert again == any_battle
    assert same_rows(rows(again), rows(any_battle))


def test_a_digest_is_the_same_only_for_the_same_game(any_battle):
    reordered = enfilade.load_battle(json.loads(json.dumps(any_battle.to_dict(), sort_keys=True)))
    assert reordered.hash != any_battle.hash or same_rows(rows(reordered), rows(any_battle))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_battle_pickles(battle, protocol):
    assert pickle.loads(pickle.dumps(battle, protocol)) == battle


def test_an_altered_pickle_of_a_battle_is_refused(battle):
    saved = pickle.dumps(battle).replace(battle.title.encode(), battle.title.upper().encode())
    with pytest.raises(Error, match="altered"):
        pickle.loads(saved)


def test_a_released_pickle_of_a_battle_opens():
    assert pickle.loads((FORMATS / "battle-1.pickle").read_bytes()).start().legal_actions()


def test_changing_its_data_leaves_a_battle_alone(battle):
    battle.to_dict().clear()
    assert battle.to_dict()["rules"]


def test_a_changed_switch_is_in_the_new_battle_alone(battle):
    switch, was = next(item for item in battle.to_dict()["switches"].items() if isinstance(item[1], bool))
    changed = battle.changed({f"switches.{switch}": not was})
    assert changed.provenance["switches"][switch] is not was
    assert battle.provenance["switches"][switch] is was
    assert changed.hash != battle.hash


def test_a_misspelt_path_is_refused_with_a_suggestion(battle):
    switch = next(iter(battle.to_dict()["switches"]))
    for path, meant in ((f"swiches.{switch}", "switches"), (f"switches.{switch}s", switch)):
        with pytest.raises(Error) as refused:
            battle.changed({path: 1})
        assert meant in refused.value.suggestions


def test_other_rules_bring_their_own_switches():
    classic = load("legion-2018-battle")
    presets = classic.to_dict()["switches"]
    expected = enfilade.load_battle(
        classic.to_dict() | {"rules": "legion-preview", "switches": {}}
    ).to_dict()["switches"]
    assert classic.changed({"rules": "legion-preview"}).to_dict()["switches"] == expected != presets
    own = next(name for name, value in presets.items() if value is expected[name] is False)
    housed = classic.changed({f"switches.{own}": True}).changed({"rules": "legion-preview"})
    assert housed.to_dict()["switches"] == expected | {own: True}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({}, "rules: is missing"),
        ({"rules": "legion-2025"}, "Did you mean 'legion-2026'"),
        ({"rules": 7}, "rules: 7 is not a known"),
        ({"rules": "legion-2026", "attacker": {}, "defender": {}}, "one attack and not a battle"),
        (None, "must be the path of a file"),
    ],
)
def test_what_is_not_a_battle_is_refused(data, words):
    with pytest.raises(Error, match=words):
        enfilade.load_battle(data)


def test_a_refusal_names_the_file(name, tmp_path):
    file = tmp_path / "mine.json"
    file.write_text(json.dumps(enfilade.load_battle(path_of(name)).to_dict() | {"terain": []}))
    with pytest.raises(Error, match=r"mine\.json.*terain"):
        enfilade.load_battle(file)


def test_paths_reach_by_key_index_and_name():
    tree = {"cards": {"Lt. Dax": {"life": 1}}, "units": [{"name": "Rebel Troopers", "aim": 0}, {"aim": 0}]}
    paths.change(tree, {"Cards.lt. dax.life": np.int64(5), "units.rebel_troopers.aim": 1, "units[1].aim": 2})
    assert tree["cards"] == {"Lt. Dax": {"life": 5}}
    assert [unit["aim"] for unit in tree["units"]] == [1, 2]


@pytest.mark.parametrize("path", ["", "units.2", "units.-1", "units.0.aim.x", "units.twin", 3])
def test_a_path_to_nowhere_is_refused(path):
    with pytest.raises(Error):
        paths.get({"units": [{"name": "twin", "aim": 0}, {"name": "twin"}]}, path)
