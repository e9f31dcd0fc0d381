"""The players' names and versions, and what becomes of a Python player that misbehaves."""

import json
import shutil
import sys

import pytest

import enfilade
from enfilade import Error, baseline
from enfilade.play import Action, play_games, players
from tests.play.support import load, path_of


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ("heuristic", "heuristic/2"),
        (" Heuristic / 1", "heuristic/1"),
        ("random/1", "random/1"),
        ("search", "search/1"),
        ("SEARCH@200", "search/1@200"),
    ],
)
def test_a_result_names_a_player_in_full_and_that_name_reads_again(given, named):
    assert players.name_of(given) == players.name_of(named) == named


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("serch", "Did you mean 'search'"),
        ("", "not a known player"),
        ("heuristic/3", "no version"),
        ("heuristic/0", "no version"),
        ("heuristic/", "no version"),
        ("heuristic@10", "only the search"),
        *((f"search@{budget}", "from 1 to 1,000,000") for budget in ("", 0, -1, 1.5, "many", 1_000_001)),
    ],
)
def test_a_bad_name_is_refused_before_any_game(given, cause, tmp_path):
    with pytest.raises(Error, match=cause) as refused:
        enfilade.simulate(load("helldorado-battle"), 10**9, players=("random", given), out=tmp_path / "run")
    assert refused.value.field == "players"
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda state: None, "returned no action"),
        (lambda state: Action("dance"), "returned no action"),
        (lambda state: Action("wait", 60), "is not legal"),
        (lambda state: sys.exit(0), "exited with 0"),
    ],
)
def test_a_python_player_that_goes_wrong_is_named_with_its_game(player, cause):
    with pytest.raises(Error, match=f"in game 7 of seed 3, the player .*<lambda> .*{cause}"):
        play_games(load("helldorado-battle"), 1, seed=3, start=7, players=("random", player))


def test_a_python_players_own_exception_comes_through_with_a_note():
    with pytest.raises(ZeroDivisionError) as raised:
        play_games(load("helldorado-battle"), 1, seed=3, players=lambda state: 1 / 0)
    assert "in game 0 of seed 3" in raised.value.__notes__[0]


def test_a_stored_run_resumes_with_the_version_that_it_names(tmp_path):
    battle = load("helldorado-battle")
    first = enfilade.simulate(battle, 4, seed=1, players="heuristic/1", out=tmp_path)
    again = enfilade.simulate(battle, 4, out=tmp_path)
    assert (again.resumed, again.signature) == (4, first.signature)
    assert again.provenance["players"] == ["heuristic/1", "heuristic/1"]
    with pytest.raises(Error, match="different job"):
        enfilade.simulate(battle, 4, players="heuristic/2", out=tmp_path)


def test_a_baseline_that_names_no_players_means_heuristic_1(tmp_path):
    shutil.copy(path_of("helldorado-battle"), tmp_path)
    shutil.copytree(path_of("helldorado-battle").parent / "companies", tmp_path / "companies")
    assert baseline.record(tmp_path, games=4).players == "heuristic/2"
    baseline.record(tmp_path, players="heuristic/1")
    file = tmp_path / "enfilade-baseline.json"
    file.write_text(json.dumps({k: v for k, v in json.loads(file.read_text()).items() if k != "players"}))
    assert baseline.check(tmp_path).passed
    assert baseline.record(tmp_path).players == "heuristic/1"
