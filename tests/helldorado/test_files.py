"""Profiles, rule files and battle files: as people write them, and as each stored version is."""

import json
import re
from pathlib import Path

import pytest

import enfilade
from enfilade._common import files
from enfilade.helldorado import abilities, check_company, load_profiles, rules
from enfilade.helldorado.battle_file import read_plan
from enfilade.helldorado.profiles import profile_data

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/fixtures/formats"
SPREADSHEET = FORMATS / "helldorado-profiles-1.csv"
PLAIN = {"def": 4, "life": 9}


def battle(first=("Gaff Hand",), second=("Wick Bearer",), **top):
    return {"rules": rules.NAME, "sides": [{"fighters": list(first)}, {"fighters": list(second)}], **top}


def test_the_first_version_of_each_format_opens():
    assert enfilade.odds(FORMATS / "helldorado-scenario-1.toml").damage_to_attacker.mean == 0.90625
    company = check_company(FORMATS / "helldorado-company-1.toml")
    assert (company.legal, company.points, company.unmodelled) == (True, 84, ())
    loaded = enfilade.load_battle(FORMATS / "helldorado-battle-1.toml")
    assert [unit.name for unit in loaded.units][2:] == [
        "Brine Gunner 2",
        "Fog Reader",
        "Salt Captain",
        "Fog Eel",
    ]
    assert (loaded.to_dict()["switches"]["support_cap"], loaded.start()["units.4.life"]) == (3, 10)


def test_french_csv_and_english_tables_give_the_same_profile():
    english = {
        "faction": "Westerners",
        "rank": "Independent",
        "cost": 23,
        "MVT": 4,
        "Combat": 2,
        "Defense": 4,
    }
    english |= {"Faith": 5, "life": 8, "wounded_at": 2, "CMD": 1, "tint": "Dark", "damage": [1, 2, 3, 4, 5]}
    english |= {"abilities": {"prescient": True}, "lemures": ["Fog Eel"]}
    french = load_profiles(SPREADSHEET)
    assert french["fog reader"] == load_profiles({"Fog Reader": english})["Fog Reader"]
    assert french["Fog Eel"].spell == ("Wet Powder", 5 * 254, 0, 1, 2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_as_people_save_it(tmp_path, encoding):
    text = re.sub(r",(?! )", ";", SPREADSHEET.read_text("utf-8")).replace("\n", "\r\n\r\n")
    (tmp_path / "cards.csv").write_bytes(("Ma compagnie\r\n" + text).encode(encoding))
    assert load_profiles(tmp_path / "cards.csv") == load_profiles(SPREADSHEET)


def test_a_damage_table_may_take_five_columns(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,CBT,DEF,PV,1,2,3,4,5,Remarks\nA,3,4,9,2,3,5,7,9,painted\n")
    assert load_profiles(tmp_path / "cards.csv")["A"].damage == (2, 3, 5, 7, 9)


def test_a_bad_cell_names_its_file_line_and_column(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,DEF,PV\nA,4,9\nB,four,9\n")
    with pytest.raises(enfilade.Error, match=r"cards\.csv, line 3: defense: .*'four'"):
        load_profiles(tmp_path / "cards.csv")


def test_profiles_survive_being_written_as_data():
    profiles = load_profiles(SPREADSHEET)
    written = json.dumps([profile_data(profile) for profile in profiles.values()])
    assert load_profiles(json.loads(written)) == profiles


def test_the_example_battle_uses_every_ability_of_the_expansion():
    profiles = [
        unit.profile
        for unit in read_plan(enfilade.load_battle(ROOT / "examples/helldorado-battle.toml").to_dict()).units
    ]
    used = {name for profile in profiles for name in profile.abilities}
    assert set(abilities.KNOWN) - used == {"fanatic", "teleportation", "leader"}  # the first two are granted
    assert {profile.spell.remanent for profile in profiles if profile.spell} == {True, False}
    assert {profile.tint for profile in profiles if profile.cmd} == {"none", "light", "dark"}


def test_the_docs_give_every_switch_its_default():
    rows = [
        row
        for page in (ROOT / "docs" / "spec").glob("helldorado-*.md")
        for row in page.read_text("utf-8").splitlines()
    ]
    for name, default in rules.Rules().switches.items():
        [row] = [row for row in rows if row.startswith("| `") and f"`{name}`" in row.split("|")[1]]
        assert str(default).lower() in row.split("|")[2]
        assert row.split("|")[3].strip() in ("reading", "house rule")


@pytest.mark.parametrize(
    ("key", "card"),
    [
        ("defense", {"life": 9}),
        ("life", PLAIN | {"life": 0}),
        ("damage", PLAIN | {"cbt": 3}),
        ("range", PLAIN | {"tir": 3, "damage": "1 2 3 4 5"}),
        ("tint", PLAIN | {"cmd": "2 grey"}),
        ("faction", PLAIN | {"faction": "Empire"}),
        ("dtp", PLAIN | {"DTP": 4}),
        ("abilities.rancor", PLAIN | {"abilities": "Rancor"}),
        ("abilities.bloodthirsty", PLAIN | {"abilities": "Bloodthirsty"}),
        ("spell", PLAIN | {"spell": {"keyword": "remanent"}}),
        ("spell.keyword", PLAIN | {"rank": "lemure", "spell": {"damage": 1}}),
        ("spell.cursed", PLAIN | {"rank": "lemure", "spell": {"cursed": 2, "keyword": "remanent"}}),
        ("cmd", PLAIN | {"rank": "lemure", "cmd": 1}),
        ("orders[0].cost", PLAIN | {"orders": [{"name": "Go"}]}),
    ],
)
def test_a_bad_profile_names_its_field(key, card):
    with pytest.raises(enfilade.Error) as refused:
        load_profiles({"X": card})
    assert refused.value.field == f"cards.X.{key}"


@pytest.mark.parametrize(
    ("message", "data"),
    [
        ("sides: must be two", battle() | {"sides": []}),
        (r"sides\[0\]: needs a fighter", battle(["Ash Moth"])),
        ("limit is 32", battle(["33 x Gaff Hand"])),
        ("more orders", battle(["7 x Tithe Reaver"])),
        ("not a legal company.*officer", battle(points=200)),
        ("Gaff Hand cannot start there", battle([{"name": "Gaff Hand", "at": [0, 5]}])),
        ("overlap", battle([{"name": "Gaff Hand", "at": [5, 5]}], [{"name": "Wick Bearer", "at": [5, 6]}])),
        ("no room to line up", battle(["20 x Gaff Hand"], table=[4, 4])),
        ("switches.turns", battle(switches={"turns": 0})),
        (r"cards\.X\.lemures", battle(["X"], cards={"X": PLAIN | {"lemures": "Gaff Hand"}})),
        ("version", battle(version=2)),
    ],
)
def test_a_bad_battle_says_what_is_wrong(message, data):
    with pytest.raises(enfilade.Error, match=message):
        enfilade.load_battle(data)


def test_a_battles_data_reads_back_as_the_same_plan():
    for path in (ROOT / "examples/helldorado-battle.toml", FORMATS / "helldorado-battle-1.toml"):
        data = enfilade.load_battle(path).to_dict()
        plan = read_plan(files.read_data(path), folder=path.parent)
        assert read_plan(json.loads(json.dumps(data))) == plan


@pytest.mark.parametrize("players", ["heuristic", "random"])
def test_the_largest_battle_plays_from_either_edge(players):
    wall = {"at": [15, 6], "size": [6, 3], "going": "impassable"}
    largest = battle(
        ["6 x Tithe Reaver", "13 x Hush Widow"], ["6 x Lantern Abbot", "26 x Wick Bearer"], terrain=[wall]
    )
    games = enfilade.play.play_games(
        enfilade.load_battle(largest), 10, seed=1, swap=True, players=players, threads=1
    )
    assert games["activations"].min() > 100
