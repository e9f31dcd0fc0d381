"""Attacks typed as dice and keywords on the command line, and what else `odds` and `roll` say."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade
from enfilade.cli import histograms, raw_sides
from tests.legion.scenarios import W2

RED = {"defense": "red"}


@pytest.mark.parametrize(
    ("typed", "attacker", "defender"),
    [
        (("3 red 2 black", "red surge"), {"dice": {"red": 3, "black": 2}}, RED | {"surge": "block"}),
        (("rrb, 1 red surge", "Red"), {"dice": {"red": 3, "black": 1}, "surge": "hit"}, RED),
        (
            ("2r3w surge to crit, Pierce 1 blast 2 aims", "white, no surge, heavy cover, Cover 1, 6 minis"),
            {"dice": "2r 3w", "surge": "crit", "aim": 2, "keywords": {"pierce": 1, "blast": True}},
            {"defense": "white", "cover": "heavy", "minis": 6, "keywords": {"cover": 1}},
        ),
        (
            ("4 black Anti-Materiel 1 surge tokens 2", "red armour, Immune: Pierce, cover light, dodge 1"),
            {"dice": "4b", "surge_tokens": 2, "keywords": {"anti_materiel": 1}},
            RED | {"cover": "light", "dodge": 1, "keywords": {"armor": "all", "immune_pierce": True}},
        ),
    ],
)
def test_typed_dice_are_the_scenario_that_they_spell(cli, typed, attacker, defender):
    meant = enfilade.load({"attacker": attacker, "defender": defender})
    assert json.loads(cli("odds", *typed, "--json").out)["scenario"] == meant.to_dict()


def test_dice_take_the_usual_options_and_may_face_a_unit(cli):
    answer = json.loads(cli("odds", "1 red", "Stormtroopers", "--dodge", 1, "--json").out)
    assert answer["wounds"]["mean"] == pytest.approx(1 / 8 / 2)  # only a crit gets past the dodge


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (("3 red pirce 1", "red"), "Did you mean 'pierce'"),
        (("3 red", "red armr 2"), "Did you mean 'armor'"),
        (("3 red pierce", "red"), "attacker.keywords.pierce: needs its number"),
        (("3 red aim 1 aim 2", "red"), "attacker.aim: is given twice"),
        (("3 red 2", "red"), "'2' is not a known"),
        (("3 red pierce -1", "red"), "only whole numbers"),
        (("3 red", "2 red"), "give only its colour"),
        (("Black Sun Vigo", "red"), "not a known unit"),
    ],
)
def test_dice_that_are_not_understood_are_refused(cli, typed, message):
    done = cli("odds", *typed)
    assert done.status == 2
    assert message in done.err


WORDS = ["red", "rb", "3", "0", "999", "surge", "cover", "heavy", "no", "to", "armor", "blast", ",", "\u00b2"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)), st.sampled_from(["attacker", "defender"]))
def test_any_text_is_an_attack_or_a_refusal(words, side):
    try:
        assert enfilade.load({side: raw_sides.read(" ".join(words), side)}).rules == "legion-2026"
    except enfilade.Error as error:
        assert error.field  # noqa: PT017


def test_one_attack_is_saved_as_a_picture_or_a_table(cli, tmp_path):
    outputs = [word for kind in ("svg", "csv", "json") for word in ("-o", tmp_path / f"a.{kind}")]
    assert cli("odds", "1 red", "red", *outputs).status == 0
    assert all(text in (tmp_path / "a.svg").read_text() for text in ("Pool: 1 red", "37.50%"))
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == ["0,0.625,1.0", "1,0.375,0.375"]
    assert json.loads((tmp_path / "a.json").read_text())["wounds"]["mean"] == 0.375


def test_a_picture_warns_of_letters_that_its_font_lacks(cli, tmp_path):
    named = ("odds", "Abbot", "Reaver", "--set", "attacker.name=\u5e1d")
    assert "font lacks \u5e1d" in cli(*named, "-o", tmp_path / "a.png").err
    assert "font" not in cli(*named, "-o", tmp_path / "a.svg").err


def test_a_file_without_rules_takes_them_from_the_option(cli, tmp_path):
    (tmp_path / "a.toml").write_text('[attacker]\ndice = "1 red"\n')
    assert "rules: is missing" in cli("odds", tmp_path / "a.toml").err
    done = cli("odds", tmp_path / "a.toml", "--rules", "legion-2026", "--json")
    assert json.loads(done.out)["wounds"]["mean"] == 0.75
    assert "No defense dice are rolled" in done.err
    assert not cli("odds", "1 red", "red").err


def test_a_refusal_is_json_too(cli):
    done = cli("odds", "Stormtroper", "red", "--json")
    refusal = json.loads(done.out)
    assert (done.status, refusal["field"], refusal["suggestions"]) == (2, "attacker", ["Stormtroopers"])
    assert refusal["cause"] in done.err == cli("odds", "Stormtroper", "red").err
    assert "--aim" in json.loads(cli("odds", W2, "--aim", "many", "--json").out)["cause"]


def test_csv_is_utf_8_whatever_the_terminal(tmp_path):
    (tmp_path / "mine.toml").write_text('[[units]]\nname = "\u5e1d"\nbased_on = "Stormtroopers"\n', "utf-8")
    command = ["matchup", "--all", "--against", "AT-RT", "--cards", tmp_path / "mine.toml", "--csv"]
    out = subprocess.check_output(
        [sys.executable, "-m", "enfilade", *command], env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "\n\u5e1d,AT-RT" in out.decode()


@pytest.mark.parametrize("subject", [("4 red", "white health 3 minis 1 resilience 2"), ("Abbot", "Reaver")])
def test_rolls_in_parts_give_the_histogram_of_the_whole(cli, monkeypatch, subject):
    command = ("roll", *subject, "-n", 1000, "--seed", 1, "--start", 5, "--json")
    whole = cli(*command)
    monkeypatch.setattr(histograms, "PART", 37)
    assert (whole.status, whole.out) == (0, cli(*command).out)


def test_advice_says_when_advanced_targeting_adds_an_aim_and_takes_it_as_spent(cli, tmp_path):
    card = 'name = "Sentry"\nbased_on = "Stormtroopers"\nkeywords = ["Advanced Targeting 1: Trooper"]'
    (tmp_path / "mine.toml").write_text(f"[[units]]\n{card}\n")
    command = ("advise", "Sentry", "Rebel Troopers", "--cards", tmp_path / "mine.toml", "--faces", "4 blanks")
    fresh, spent = cli(*command), cli(*command, "--targeting-spent")
    assert "Best: aim" in fresh.out
    assert "Advanced Targeting adds 1 aim token" in fresh.err
    assert (spent.status, "Best: aim" in spent.out, spent.err) == (0, False, "")
