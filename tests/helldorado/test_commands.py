import json
from pathlib import Path

import pytest

import enfilade

EXAMPLES = Path(__file__).parents[2] / "examples"
COMPANIES = EXAMPLES / "companies/lanterns.toml", EXAMPLES / "companies/reavers.toml"
PROFILES = """name,cbt,tir,defense,life,damage,range
Marsh Archer,1,2,4,5,1/2/3/4/5,12
Marsh Brute,2,-,4,9,2/2/2/2/2,
Tithe Reaver,1,-,2,1,1/1/1/1/1,
"""


@pytest.fixture
def imported(cli, tmp_path):
    (tmp_path / "mine.csv").write_text(PROFILES)
    assert json.loads(cli("profiles", "import", tmp_path / "mine.csv", "--json").out)["profiles"] == 3
    (tmp_path / "mine.csv").unlink()


def test_a_profile_is_found_by_part_of_its_name(cli):
    assert cli("odds", "abbot", "tithe r").out == cli("odds", "Lantern Abbot", "Tithe Reaver").out != ""


@pytest.mark.usefixtures("imported")
def test_imported_profiles_serve_later_commands_until_they_are_forgotten(cli):
    shot = json.loads(cli("odds", "Archer", "Brute", "--shot", "--json").out)
    assert (shot["damage_to_defender"]["mean"], shot["damage_to_attacker"]["mean"]) == (1, 0)
    assert "could be any of 2" in cli("odds", "Marsh", "Brute").err
    assert "has no TIR" in cli("odds", "Brute", "Archer", "--shot").err
    assert "Marsh Brute wins" in cli("duel", "Marsh Brute", "Marsh Archer").out
    assert "life 9" in cli("cards", "show", "Marsh Brute").out
    assert cli("odds", "Marsh Archer", "Marsh Brute", "--cards", "builtin").status == 2
    assert json.loads(cli("profiles", "forget", "--json").out) == {"removed": True}
    assert cli("odds", "Marsh Archer", "Marsh Brute").status == 2


@pytest.mark.usefixtures("imported")
def test_an_imported_profile_replaces_a_built_in_one_but_not_a_file_s(cli, tmp_path):
    assert json.loads(cli("odds", "Abbot", "Reaver", "--json").out)["scenario"]["defender"]["life"] == 1
    battle = enfilade.load_battle(EXAMPLES / "helldorado-battle.toml")
    (tmp_path / "battle.json").write_text(json.dumps(battle.to_dict()))
    played = json.loads(cli("simulate", tmp_path / "battle.json", "--games", 1, "--json").out)
    assert played["provenance"]["battle"] == battle.hash


def test_shot_is_refused_for_legion(cli):
    assert "--shot: is for Hell Dorado" in cli("odds", "1 red", "red", "--shot").err


def test_a_matchup_of_two_companies_has_the_odds_of_each_pair(cli):
    rows = json.loads(cli("matchup", *COMPANIES, "--json").out)["rows"]
    assert len(rows) == len({row["attacker"] for row in rows}) * len({row["defender"] for row in rows})
    for row in rows:
        pair = {
            "rules": "helldorado-1635",
            **{role: {"unit": row[role]} for role in ("attacker", "defender")},
        }
        if row["damage_dealt"] is not None:
            assert row["damage_dealt"] == enfilade.odds(pair).damage_to_defender.mean
            assert row["duel_win"] == enfilade.duel(row["attacker"], row["defender"]).wins[0]
        assert (row["shot_damage"] or 0) == enfilade.odds(pair | {"shot": True}).damage_to_defender.mean
    assert any(row["shot_damage"] for row in rows)
    assert "Wins a duel" in cli("matchup", *COMPANIES).out
    assert cli("matchup", *COMPANIES, "--cover", "heavy").status == 2
