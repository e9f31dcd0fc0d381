import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas
import polars
import pytest

import enfilade
from enfilade.cards import builtin, load
from enfilade.legion import attack

LISTS = Path(__file__).parents[2] / "examples" / "lists"
EMPIRE, REBELS = LISTS / "empire.txt", LISTS / "rebel.txt"
HOUSE = load(Path(__file__).with_name("house.toml"))


def one_at_a_time(attacker, defender, **options):
    try:
        odds = enfilade.odds(attack(attacker, defender, **options))
    except enfilade.Error as refusal:
        if refusal.field != "range":
            raise
        return 0, 0
    return odds.wounds.mean, odds.kill_chance


def assert_agrees_with_single_attacks(attackers, defenders, **options):
    result = enfilade.matchup(attackers, defenders, threads=1, **options)
    expected = np.array([[one_at_a_time(a, d, **options) for d in defenders] for a in attackers])
    assert result.mean_wounds == pytest.approx(expected[..., 0], abs=1e-12)
    assert result.kill_chance == pytest.approx(expected[..., 1], abs=1e-12)
    assert result.mean_wounds.any()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"range": 1, "cover": "heavy", "aim": 1, "dodge": 1},
        {"range": 3, "backup": True, "moved": True, "aim": 1, "defender_arc": "rear"},
        {"melee": True, "wounds_taken": 1},
        {"guardian": "Obi-Wan", "suppression": 1},
    ],
)
def test_a_matchup_is_its_single_attacks(options):
    units = [
        *(
            "Luke",
            "Vader",
            "Grievous",
            "T-47",
            "AT-ST + 88i + DW-3",
            "Snowtroopers + Flametrooper",
            "B1 + E-60R",
        ),
        *("Stormtroopers + Impact Grenades", "Veterans", "Testers + Tank Hunter", "Testers + Officer", "AAT"),
    ]
    assert_agrees_with_single_attacks(units, units, cards=HOUSE, **options)


def test_classic_rules_too():
    units = [
        "Boba + Hunter",
        "Vader + Saber Throw",
        "Scout Troopers + Duck and Cover",
        "AT-RT + Flamethrower",
    ]
    assert_agrees_with_single_attacks(units, units, rules="legion-2018", range=1, wounds_taken=1)


@pytest.mark.parametrize("options", [{}, {"range": 1, "moved": True}, {"melee": True}])
def test_every_real_card_can_attack_and_defend(real_cards, options):
    bare = [real_cards.field(card) for card in real_cards.units]
    hosts = (
        (next((unit for unit in bare if not unit.misfit(card)), None), card) for card in real_cards.upgrades
    )
    units = bare + [unit._replace(upgrades=(*unit.upgrades, card)) for unit, card in hosts if unit]
    result = enfilade.matchup(units, units[::9], cards=real_cards, threads=1, **options)
    assert 0 <= result.kill_chance.min() <= result.kill_chance.max() <= 1 + 1e-12
    assert enfilade.matchup(units[0], units, cards=real_cards, threads=1, **options).mean_wounds.any()
    assert_agrees_with_single_attacks(units[::23], units[5::61], cards=real_cards, **options)


def test_a_row_by_hand():
    # Four black dice hit half of the time, and a red die saves half: 1 wound of 4, on 42 points, for 40.
    (row,) = enfilade.matchup("Rebel Troopers", "Stormtroopers", range=3).rows()
    assert row == pytest.approx(
        {
            "attacker": "Rebel Troopers",
            "defender": "Stormtroopers",
            "mean_wounds": 1,
            "kill_chance": 0.25**4,
            "points_removed": 10.5,
            "points_per_point": 10.5 / 40,
            "attacker_points": 40,
            "defender_points": 42,
            "range": 3,
            "weapons": "4 x A280 Blaster Rifle",
            "unmodelled": "",
        }
    )


def test_repeated_questions_are_solved_once():
    result = enfilade.matchup(["Stormtroopers"] * 3, ["Stormtroopers", "Snowtroopers", "B1"] * 2)
    assert (len(result.rows()), result.solves) == (18, 2)


def test_when_nothing_is_in_range():
    assert enfilade.matchup("Vader", "B1", range=5).rows()[0]["mean_wounds"] == 0
    assert enfilade.compare("Vader + Force Push", "B1", range=5).rows()[1]["worth_it"] is False


def test_lists_in_every_form_of_output(cli, tmp_path):
    saved = [tmp_path / name for name in ("m.csv", "m.json", "m.png")]
    outputs = [word for path in saved for word in ("-o", path)]
    rows = json.loads(cli("matchup", EMPIRE, REBELS, "--range", 3, "--json", *outputs).out)["rows"]
    assert len(rows) == 10 * 13
    assert rows == json.loads(saved[1].read_text())["rows"]
    printed = cli("matchup", EMPIRE, REBELS, "--range", 3, "--csv").out
    assert printed == saved[0].read_text()
    assert [float(row["mean_wounds"]) for row in csv.DictReader(io.StringIO(printed))] == [
        row["mean_wounds"] for row in rows
    ]
    assert saved[2].read_bytes().startswith(b"\x89PNG")
    table = cli("matchup", EMPIRE, REBELS, "--range", 3).out
    assert "74-Z Speeder Bikes (2 fielded)" in table
    assert "no weapon that it can use" in table


def test_all_covers_the_card_set(cli):
    rows = json.loads(cli("matchup", "--all", "--json", "--rules", "legion-2018").out)["rows"]
    assert len(rows) == len(builtin("legion-2018").units) ** 2
    assert "The best 3 of 24" in cli("matchup", "--all").out


def test_data_frames():
    result = enfilade.matchup(EMPIRE, REBELS)
    assert pandas.DataFrame(result.columns()).shape == polars.DataFrame(result.columns()).shape == (130, 11)


def test_an_unknown_name_in_a_list_is_named_or_refused():
    text = "Stormtroopers (42)\nZzyzx Marauders (50)\n"
    assert any("Zzyzx" in name for name in enfilade.matchup(text, "B1").unmodelled)
    with pytest.raises(enfilade.Error, match="Zzyzx"):
        enfilade.matchup(text, "B1", strict=True)


def test_users_names_stay_text(tmp_path):
    name = "=$\\frac{$ <b>&_[red]池"
    (tmp_path / "odd.toml").write_text(
        f"[[units]]\nname = '{name}'\nbased_on = 'B1'\npoints = 0", encoding="utf-8"
    )
    cards = load(tmp_path / "odd.toml")
    for result in (
        enfilade.matchup(name, name, cards=cards),
        enfilade.compare([name, "B1"], name, cards=cards),
    ):
        result.save(tmp_path / "picture.svg")
        assert name in ElementTree.parse(tmp_path / "picture.svg").getroot().itertext()
        assert result.to_csv().splitlines()[1].startswith("'=")
        assert json.dumps(result.to_dict(), allow_nan=False)


def test_is_this_upgrade_worth_its_points():
    # Against white dice that surge, 2 in 3 results wound. Four rifles give 1.5 results, and the DLT-19 1.75.
    options = {"against": "Rebel Troopers + Z-6 + Rebel Trooper", "range": 3}
    result = enfilade.compare(["Stormtroopers", "+ DLT-19", "+ Targeting Scopes"], **options)
    base, gun, scopes = result.rows()
    assert (base["mean_wounds"], gun["mean_wounds"]) == pytest.approx((1, 3.25 * 2 / 3))
    assert (gun["extra_points"], gun["worth_it"], scopes["worth_it"]) == (20, True, False)
    assert gun["fair_points"] == pytest.approx(91)
    assert "breaks even at +49.0 points" in result.verdicts[0]
    assert "adds nothing" in result.verdicts[1]
    assert sum(result.chances_at_least[1][1:]) == pytest.approx(gun["mean_wounds"])
    assert enfilade.compare("Stormtroopers + DLT-19", **options).rows() == result.rows()[:2]


def test_compare_on_the_command_line(cli):
    answer = cli("compare", "Stormtroopers + DLT-19", "--against", REBELS, "--range", 4)
    assert "worth it" in answer.out
    assert "the mean of 13 targets" in answer.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["matchup", "B1"], "two armies"),
        (["matchup", "B1", "B2", "--all"], "two armies"),
        (["matchup", "missing.txt", "B1"], "cannot be read"),
        (["matchup", "B1", "B2", "-o", "out.gif"], "must end in"),
        (["matchup", "B1", "B2", "--weapon", "E-5"], "single attack"),
        (["matchup", "B1", "B2", "--set", "arcs=rear"], "Did you mean 'arc'"),
        (["matchup", "Vader", "B2", "--range", 4, "--aim", 99], "attacker.aim"),
        (["compare", "B1", "--against", "B2"], "two or more"),
    ],
)
def test_refusals(cli, arguments, message):
    answer = cli(*arguments)
    assert answer.status == 2
    assert message in answer.err
