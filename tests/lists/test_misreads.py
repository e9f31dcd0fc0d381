"""A line is read as its writer meant it, or a note or a problem says what was in doubt."""

import json
import re

import pytest

import enfilade
from enfilade.legion import read_list

STORM, SNOW, SCOUT, VADER = "Stormtroopers", "Snowtroopers", "Scout Troopers", "Darth Vader"
DLT, HH = f"{STORM} + DLT-19 Stormtrooper", f"{STORM} + HH-12 Stormtrooper"


def fielded(text):
    return [unit.name for unit in read_list(text).fielded()]


def notes(text):
    return "\n".join(read_list(text).notes)


@pytest.mark.parametrize(
    "mark",
    [
        "#{} ",
        "#{}: ",
        "{}. ",
        "{}.",
        "{})\t",
        "No. {} ",
        "Unit {}: ",
        "0{} ",
        "{} ",
        "({}) ",
        "{} - ",
        "{}\t",
        "{},",
    ],
)
def test_numbering_is_no_count(mark):
    units = [VADER, STORM, SNOW, SCOUT]
    assert fielded("".join(f"{mark.format(n)}{unit}\n" for n, unit in enumerate(units, 1))) == units


@pytest.mark.parametrize(
    ("text", "units", "note"),
    [
        (
            f"1 {VADER}\n2 {SNOW}\n3 {STORM}",
            [VADER, SNOW, SNOW, *[STORM] * 3],
            "1 to 3 before the units as counts",
        ),
        (f"1 {STORM}\n2 {VADER}", [STORM, VADER], "1 to 2 before the units as numbering"),
        (f"1 {VADER}\n2 3x {STORM}", [VADER, *[STORM] * 3], "as numbering"),
        (f"1. {VADER}\n3. {STORM}", [VADER, STORM], "as numbering; a count is written"),
        (f"(1) {VADER}\n(3) {STORM}", [VADER, *[STORM] * 3], "line 2: read 3 as a count"),
        (f"{VADER}\t1\n{STORM}\t3\tDLT-19 Stormtrooper", [VADER, *[DLT] * 3], "line 2: read 3 as a count"),
        (f"{VADER},1,170\n{STORM},2,84", [VADER, STORM, STORM], "line 2: read 2 as a count"),
        (f"| {VADER} | 170 | 1 |\n| {STORM} | 42 | 2 |", [VADER, STORM, STORM], "line 2: read 2 as a count"),
        (f"{VADER}\n{STORM}\tDLT-19 Stormtrooper\t3", [VADER, DLT], "line 2: read the numbers as points"),
        (f"{VADER} 170\n{STORM} 126", [VADER, STORM], "line 2: read the numbers as points"),
        (f"{VADER}\n{STORM}\n3", [VADER, STORM], "line 3: passed over '3'"),
        (f"{VADER}\n~~{STORM}~~\n// {SNOW}\n{STORM} <s>+ HH-12</s>", [VADER, STORM], "struck out"),
        (f"170/1000\n{VADER}\n42/1000\n{STORM}", [VADER, STORM], "two lists may have been read as one"),
        (f"Faction: Rebels\nFaction: Empire\n{VADER}", [VADER], "faction is given twice"),
        (f"{VADER}\n{STORM}\nTotal: 296", [VADER, STORM], "says 296 points, and these cards make it 212"),
        (f"1\t{SNOW}\t1\n2\t{STORM}\t3", [SNOW, *[STORM] * 3], "as numbering"),
        (f"{VADER}\n3x Corps: {STORM}", [VADER, STORM], "passed over the 3 beside the heading"),
        (f"Vader, 2 {STORM}\n", [VADER, STORM, STORM], "read 'Vader' as"),
        (f"{VADER}\nCommands: 3x Ambush", [VADER], "passed over the 3 before Ambush"),
        (f"{VADER} || {STORM}: DLT-19 Storm || trooper", [VADER, DLT], "as the end of the name"),
        (f"{VADER}\n2x {STORM} (1x DLT-19)", [VADER, DLT, DLT], "gave each of the units one"),
    ],
)
def test_a_doubtful_reading_is_noted(text, units, note):
    assert fielded(text) == units
    assert note in notes(text)


@pytest.mark.parametrize(
    ("line", "units"),
    [
        (f"3x {STORM} (2 with DLT-19)", [DLT, DLT, STORM]),
        (f"3x {STORM} (2x DLT-19)", [DLT, DLT, STORM]),
        (f"{STORM} x3, one with DLT-19", [DLT, STORM, STORM]),
        (f"Three {STORM}, two of them with DLT-19 and the other with HH-12", [DLT, DLT, HH]),
        (f"3x {STORM}\n - 1 w/ DLT-19\n - 1x w/ HH-12", [DLT, HH, STORM]),
        (f"{STORM}: 2 with DLT-19, 1 with HH-12", [DLT, DLT, HH]),
        (
            f"2x {STORM} (1 with DLT-19) + Impact Grenades",
            [f"{DLT} + Impact Grenades", f"{STORM} + Impact Grenades"],
        ),
        (f"2x {STORM}, both with DLT-19", [DLT, DLT]),
        (f"3x {STORM} (2 DLT-19, 1 HH-12)", [DLT, DLT, HH]),
        (f"{STORM} (2 units)", [STORM, STORM]),
        (f"{STORM}   2   DLT-19", [DLT, DLT]),
        (f"{STORM} (qty: 2) + DLT-19", [DLT, DLT]),
    ],
)
def test_some_of_a_lines_units_take_an_upgrade(line, units):
    assert fielded(f"{VADER}\n{line}") == [VADER, *units]


@pytest.mark.parametrize(
    "text",
    [
        f'Unit,Qty,Upgrades\n"{VADER}, Dark Lord of the Sith",1.0,\n{STORM},2.0,DLT-19 Stormtrooper',
        f"Upgrades;Qty;Unit\n;1;{VADER}\nDLT-19 Stormtrooper;2;{STORM}",
        f"|#|Name|Points|Upgrade 1|Count|\n|-|-|\n| 1 | {VADER} | 170 | | |\n| 2 | {STORM} |124|DLT-19|x2|",
        f"Rank\tUnit\tUpgrades\tQty\nCommander\t{VADER}\nCorps\t{STORM}\tDLT-19 Stormtrooper\t2",
    ],
)
def test_a_header_says_what_each_column_is(text):
    assert fielded(text) == [VADER, DLT, DLT]


def test_a_strange_column_is_noted():
    text = f"Unit,Minis,Qty\n{STORM},4,2"
    assert (fielded(text), notes(text)) == ([STORM] * 2, "line 1: the column 'Minis' was not read")


def test_shares_that_overlap_are_a_problem():
    army = read_list(f"{VADER}\n3x {STORM} (2 with DLT-19, 2 with Impact Grenades)")
    assert "line 2: it is not clear which" in enfilade.check(army).problems[0].message
    with pytest.raises(enfilade.Error, match="not clear"):
        army.fielded()


def test_every_name_that_keeps_a_list_off_the_table_is_given():
    with pytest.raises(enfilade.Error, match=r"(?s)2 names.*line 1: 'Old Drill'.*line 2: 'muddy'"):
        fielded(f"{VADER} + Old Drill\n2x {STORM} (1 muddy) + DLT-19")


def test_plurals_factions_and_headings_without_spaces():
    army = read_list(
        "Luke Skywalker\n2x Rebel AT-RTs with Laser Cannons\nCommandCards: Ambush•\nSetupCards:\nPayload"
    )
    assert [unit.name for unit in army.fielded()[1:]] == ["AT-RT + AT-RT Laser Cannon"] * 2
    assert (len(army.commands), army.battle_cards, army.problems) == (1, ("Payload",), ())
    assert fielded(f"{VADER}\nImperial AT-STs x2") == [VADER, "AT-ST", "AT-ST"]


@pytest.mark.parametrize("name", ["212 Attack Battalion", "212th", "The 212th Attack Batallion"])
def test_a_battle_force_by_another_spelling(name):
    assert (
        read_list({"battleForce": name, "units": ["Obi-Wan Kenobi"]}).battle_force == "212th Attack Battalion"
    )


def test_a_name_that_is_its_own_title():
    assert fielded(f"{VADER} - {VADER} (170)\n{STORM}") == [VADER, STORM]


@pytest.mark.parametrize("line_break", [" || ", "||"])
def test_an_export_may_be_broken_anywhere(line_break):
    unit = {"name": STORM, "upgrades": ["DLT-19 Stormtrooper"]}
    text = json.dumps({"armyFaction": "empire", "battleForce": None, "points": 62, "units": [unit]})
    for place in range(1, len(text)):
        army = read_list(text[:place] + line_break + text[place:])
        assert ([unit.name for unit in army.fielded()], army.faction, army.notes) == ([DLT], "empire", ()), (
            place
        )


def test_an_exports_counts_are_read_or_refused():
    assert fielded({"units": [{"name": STORM, "Qty": "2"}, f"2x {DLT}"]}) == [STORM, STORM, DLT, DLT]
    assert "'optional' was not read" in notes(
        {"units": [{"name": STORM, "upgrades": [{"name": "HH-12", "optional": 1}]}]}
    )
    with pytest.raises(enfilade.Error, match=r"units\[0\].count: must be a whole number"):
        read_list({"units": [{"name": STORM, "count": None}]})


def test_a_unit_among_the_battle_cards_is_noted(real_cards):
    army = read_list(f"{VADER} (Commander)\nObjectives:\nBreakthrough\nSnowtropers", cards=real_cards)
    assert "line 4: 'Snowtropers' is not a known battle card" in army.notes


BATTLE = """rules = "legion-2026"
[[sides]]
list = "first.txt"
[[sides]]
units = ["Rebel Troopers"]
"""


@pytest.mark.parametrize("command", [("simulate", "--games", 1), ("replay", "--seed", 1)])
def test_a_battle_shows_the_notes_of_its_lists(cli, tmp_path, command):
    (tmp_path / "first.txt").write_text("Total: 500 points\nStormtroopers\n")
    (tmp_path / "battle.toml").write_text(BATTLE)
    (note,) = enfilade.load_battle(tmp_path / "battle.toml").notes
    assert "first.txt" in note
    assert "500" in note
    assert note in cli(*command, tmp_path / "battle.toml").err


def test_a_sweep_shows_the_notes_of_the_lists_that_it_tries(cli, tmp_path):
    (tmp_path / "first.txt").write_text("Stormtroopers\n")
    (tmp_path / "second.txt").write_text("Total: 500 points\nSnowtroopers\n")
    (tmp_path / "battle.toml").write_text(BATTLE)
    lists = f"sides.0.list={tmp_path / 'first.txt'},{tmp_path / 'second.txt'}"
    (note,) = re.findall(
        "Note: .*", cli("sweep", tmp_path / "battle.toml", "--vary", lists, "--games", 1).err
    )
    assert "second.txt" in note
    assert "500" in note


@pytest.mark.parametrize(
    "marks",
    [
        "I.,II.,III.",
        "a),b),c)",
        "1.1,2.1,2.2",
        "1st:,2nd:,3rd:",
        "# 1,# 2,# 3",
        "\u2460,\u2461,\u2462",
        "Activation 1:,Activation 2:,Activation 3:",
    ],
)
def test_other_kinds_of_numbering(marks):
    units = [VADER, STORM, SNOW]
    army = read_list("\n".join(map(" ".join, zip(marks.split(","), units, strict=True))))
    assert ([unit.name for unit in army.fielded()], army.notes) == (units, ())


@pytest.mark.parametrize(
    ("line", "units"),
    [
        (f"3* {STORM}", [STORM] * 3),
        (f"{STORM} *3", [STORM] * 3),
        (f"{STORM} 3 units", [STORM] * 3),
        (f"3x {STORM}, only two with DLT-19", [DLT, DLT, STORM]),
        (f"3x {STORM}, the last one with DLT-19", [DLT, STORM, STORM]),
        (f"3x {STORM} (2/3 with DLT-19)", [DLT, DLT, STORM]),
        (f"3x {STORM} (2 w/ DLT-19, 1 naked)", [DLT, DLT, STORM]),
        (f"{STORM}: 2 without upgrades, 1 with HH-12", [HH, STORM, STORM]),
        (f"{VADER} ({VADER})", [VADER]),
        (f"{VADER}, {VADER}", [VADER]),
    ],
)
def test_other_ways_to_say_how_many(line, units):
    assert [unit.name for unit in read_list(f"{line}\n").fielded()] == units


@pytest.mark.parametrize(
    ("line", "note"), [("List 2", "two lists"), ("Option B:", "two lists"), ('"', "ditto")]
)
def test_a_line_between_units_never_passes_unseen(line, note):
    (found,) = read_list(f"{STORM}\n{line}\n{SNOW}").notes
    assert note in found


def test_two_counts_after_a_name_are_refused():
    with pytest.raises(enfilade.Error, match="line 1: gives two counts: 2 and 3"):
        read_list(f"{STORM} (x2) (x3)\n")


def test_a_battle_plays_on_without_unmatched_names_only_if_asked(cli, tmp_path):
    (tmp_path / "first.txt").write_text(f"{VADER} + Old Drill\n{STORM} + DLT-19 Stormtrooper + Lost Kit\n")
    (tmp_path / "battle.toml").write_text(BATTLE)
    with pytest.raises(enfilade.Error, match=r"(?s)Old Drill.*Lost Kit.*partial = true"):
        enfilade.load_battle(tmp_path / "battle.toml")
    (tmp_path / "battle.toml").write_text(BATTLE.replace("list =", "partial = true\nlist ="))
    battle = enfilade.load_battle(tmp_path / "battle.toml")
    assert [unit["upgrades"] for unit in battle.to_dict()["sides"][0]["units"]] == [
        [],
        ["DLT-19 Stormtrooper"],
    ]
    assert re.search("Old Drill.*Lost Kit", cli("simulate", tmp_path / "battle.toml", "--games", 1).err)
    with pytest.raises(enfilade.Error, match="Old Drill"):
        enfilade.load_battle(tmp_path / "battle.toml", strict=True)


def test_a_side_takes_a_list_that_has_been_read():
    sides = [{"list": read_list(f"2x {STORM}\n")}, {"units": ["AT-RT"]}]
    assert len(enfilade.load_battle({"rules": "legion-2026", "sides": sides}).units) == 3
    with pytest.raises(enfilade.Error, match="was read for legion-2026"):
        enfilade.load_battle({"rules": "legion-2018", "sides": sides})


@pytest.mark.parametrize("lead", ["", "- ", "1.1 "])
def test_no_units_name_is_taken_for_numbering_or_a_count(real_cards, lead):
    names = sorted({card.name for card in real_cards.units if re.search(r"[0-9.]", card.name)})
    assert "1.4 FD Laser Cannon Team" in names
    army = read_list("\n".join(lead + name for name in names), cards=real_cards)
    assert [entry.written for entry in army.entries] == names


def test_a_baseline_shows_the_notes_of_its_lists(cli, tmp_path):
    (tmp_path / "first.txt").write_text("Total: 500 points\nStormtroopers\n")
    (tmp_path / "battle.toml").write_text(BATTLE)
    note = "battle.toml: first.txt: the list says 500 points"
    assert note in cli("baseline", "record", tmp_path, "--games", 1).err
    checked = cli("baseline", "check", tmp_path)
    assert (checked.status, note in checked.out) == (0, True)
