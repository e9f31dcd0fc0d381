"""One invented army, set out in every layout that the reader knows."""

import json

import pytest

from enfilade.legion import read_list

VADER = "Darth Vader, Dark Lord of the Sith"
ARMY = [
    (VADER, ("Force Push", "Force Choke")),
    ("Imperial Officer", ()),
    ("Stormtroopers", ("DLT-19 Stormtrooper", "Imperial Officer")),
    ("Stormtroopers", ("DLT-19 Stormtrooper", "Imperial Officer")),
    ("Snowtroopers", ("Moon Boots",)),
    ("Palace Guards", ("Duck and Cover",)),
    ("AT-ST", ("AT-ST Mortar Launcher",)),
]
HAND = ["Kneel, Now", "Ambush", "Push", "Hold Fast", "Assault", "Close In", "Standing Orders"]

EXPORT = {
    "author": "Legion HQ",
    "listname": "Night Raid",
    "points": 812,
    "numActivations": 7,
    "armyFaction": "empire",
    "battleForce": None,
    "commandCards": HAND,
    "contingencies": [],
    "units": [
        {"name": name.replace(",", ""), "upgrades": list(cards), "loadout": []} for name, cards in ARMY
    ],
    "battlefieldDeck": {
        "scenario": "standard",
        "conditions": ["Garrison"],
        "deployment": [],
        "objective": [],
    },
    "listlink": "",
}

TOURNAMENT = """Night Raid
812/1000
Darth Vader (220)
 - Force Push (40)
 - Force Choke (10)
Imperial Officer (55)
Stormtroopers (79)
 - DLT-19 Stormtrooper (20)
 - Imperial Officer (17)
Stormtroopers (79)
 - DLT-19 Stormtrooper (20)
 - Imperial Officer (17)
Snowtroopers (45)
 - Moon Boots (3)
Palace Guards (77)
 - Duck and Cover (2)
AT-ST (150)
 - AT-ST Mortar Launcher (5)

Commands:
•Kneel, Now
•Ambush
••Push
••Hold Fast
•••Assault
•••Close In
••••Standing Orders

Battle Deck
Objectives:
 - Take the Hill
"""

BY_RANK = """Night Raid
812/1000 (7 activations)
Commanders:
 - Darth Vader (170): Force Push (40), Force Choke (10) = 220
 - Imperial Officer = 55
Corps:
 - 2{times} Stormtroopers (42): DLT-19 Stormtrooper (20), Imperial Officer (17) = 158
 - Snowtroopers (42): Moon Boots (3) = 45
Special Forces:
 - Palace Guards (75): Duck and Cover (2) = 77
Supports:
Heavies:
 - AT-ST (145): AT-ST Mortar Launcher (5) = 150
Commands: • Kneel, Now, • Ambush, •• Push, •• Hold Fast, ••• Assault, ••• Close In, •••• Standing Orders
""".format(times="\u00d7")

ADMIRAL = """812/1000
7 Activations

Darth Vader (Dark Lord of the Sith) 170 + 50 = 220
--Force Push (40), Force Choke (10)
Imperial Officer 55
2x Stormtroopers 42 + 37 = 79 x 2 = 158
--DLT-19 Stormtrooper (20), Imperial Officer (17)
Snowtroopers 42 + 3 = 45
--Moon Boots (3)
Palace Guards 75 + 2 = 77
--Duck and Cover (2)
AT-ST 145 + 5 = 150
--AT-ST Mortar Launcher (5)

Kneel, Now•, Ambush•, Push••, Hold Fast••, Assault•••, Close In•••, Standing Orders••••

Take the Hill, Hold the Bridge
Major Offensive, Roll Out
"""

LAYOUTS = {
    "export": json.dumps(EXPORT, indent=1),
    "export with || breaks": json.dumps(EXPORT, indent=1).replace("\n", "||"),
    "export in a code fence": f"My list:\n```json\n{json.dumps(EXPORT)}\n```",
    "export with curled quotes": json.dumps(EXPORT).replace('"', "\u201d"),
    "tournament": TOURNAMENT,
    "tournament with || breaks": TOURNAMENT.replace("\n", "||"),
    "tournament as HTML": "<p>"
    + TOURNAMENT.replace("\n", "<br>").replace(" - ", "&nbsp;&#8211; ")
    + "</p>\n",
    "tournament with upgrades run in": TOURNAMENT.replace(")\n - ", ") - "),
    "tournament in capitals": TOURNAMENT.upper(),
    "by rank": BY_RANK,
    "by rank on a blog": BY_RANK.replace(" - ", "\u2013 ").replace("\n", "\n\n"),
    "by rank on one line": BY_RANK.replace("Supports:\n", "").replace("\n", " ") + "\n",
    "admiral": ADMIRAL,
    "admiral on a blog": ADMIRAL.replace("--", "\u2014").replace("\n", "\r\n\r\n"),
    "sums in brackets": """
        Darth Vader (Commander) (170 + 50 = 220)
        - Force Push (40), Force Choke (10)
        Imperial Officer (55 + 0 = 55)
        2 x Stormtroopers (42 + 37 = 79) x 2 = 158
        - DLT-19 Stormtrooper (20), Imperial Officer (17)
        Snowtroopers (42 + 3 = 45)
        - Moon Boots (3)
        Palace Guards (75 + 2 = 77)
        - Duck and Cover (2)
        AT-ST (145 + 5 = 150)
        - AT-ST Mortar Launcher (5)
        Total: 812 points
        Command Hand: Kneel, Now (1), Ambush (1), Push (2), Hold Fast (2), Assault (3), Close In (3)
        Standing Orders (4)
    """,
    "plus signs": """Commanders:
        - Darth Vader (170) + Force Push (40) + Force Choke (10) = 220
        - Imperial Officer (55) = 55
        Corps (3):
        - 2x Stormtroopers (42) + DLT-19 Stormtrooper (20) + Imperial Officer (17) = 158
        - Snowtroopers (42) + Moon Boots (3) = 45
        - Palace Guards (75) + Duck and Cover (2) = 77
        - AT-ST (145) + Mortar Launcher (5) = 150
        Total: 812/1000
    """,
    "upgrades in brackets": """Faction: Empire
Point Value: 812
  • Darth Vader - Dark Lord of the Sith (Force Push, Force Choke)
  • 1x Imperial Officer
  • 2x Stormtroopers (DLT-19 Stormtrooper, Imperial Officer)
  • Snowtroopers (Moon Boots)
  • Palace Guards (Duck and Cover)
  • AT-ST (Mortar Launcher)
This is the army that I took to the store, and it did far better than I had any right to expect.
""",
    "battlescribe": """++ Standard (Galactic Empire) [812 Points] ++
+ Commander [275pts] +
•Darth Vader [220 Points]: Force Push [40 Points], Force Choke [10 Points]
Imperial Officer [55 Points]
+ Corps +
Stormtroopers [79pts]
. DLT-19 Stormtrooper [20pts]
. Imperial Officer [17pts]
Stormtroopers [79pts]: DLT-19 Stormtrooper, Imperial Officer
Snowtroopers [45pts]
. Moon Boots [3pts]
+ Special Forces +
Palace Guards [77pts]: Duck and Cover
+ Heavy +
AT-ST [150pts]: AT-ST Mortar Launcher
++ Total: [812 Points] ++
Created with BattleScribe
""",
    "forum": """[b]My Vader list (812 pts)[/b]
1. **Darth Vader, Dark Lord of the Sith** w/ Force Push and Force Choke - 220 pts
2. Imperial Officer, no upgrades
3. Stormtroopers with DLT-19 & Imperial Officer, 79 each x2
4. 1 Snowtroopers w/ Moon Boots
5. Palace Guards with Duck and Cover
6. AT-ST: Mortar Launcher
""",
    "labelled slots": """812 points
Commander: Darth Vader
  Force: Force Push; Force Choke
Commander: Imperial Officer
Corps: Stormtroopers (x2)
  Heavy Weapon: DLT-19 Stormtrooper
  Personnel: Imperial Officer
Corps: Snowtroopers
  Upgrades: Moon Boots
Special Forces: Palace Guards
  Training: Duck and Cover
Heavy: AT-ST
  Hardpoint: AT-ST Mortar Launcher
""",
    "a name on each line": """COMMANDER
Darth Vader
Force Push
Force Choke
Imperial Officer

2 Stormtroopers
DLT-19 Stormtrooper
Imperial Officer

Snowtroopers
Moon Boots

Palace Guards
Duck and Cover

AT-ST
AT-ST Mortar Launcher
Total\t812
""",
    "table": """| Unit | Upgrades | Points |
|---|---|---|
| Darth Vader (Commander) | Force Push, Force Choke | 220 |
| Imperial Officer | none | 55 |
| Stormtroopers x 2 | DLT-19 Stormtrooper, Imperial Officer | 158 |
| Snowtroopers | Moon Boots | 45 |
| Palace Guards | Duck and Cover | 77 |
| AT-ST | AT-ST Mortar Launcher | 150 |
| Total | | 812 |
""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_army(layout, cards):
    text = LAYOUTS[layout]
    army = read_list(text, cards=cards)
    assert str([(entry.name, entry.upgrades) for entry in army.entries]).lower() == str(ARMY).lower()
    assert [card.name for card in army.commands] == (HAND if "ambush" in text.lower() else [])
    assert (army.faction, army.stated_points) == ("empire", 812)
    assert [problem.cause.lower() for problem in army.problems] == [
        "'moon boots' is not a known upgrade",
        "'palace guards' is not a known unit",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, cards, tmp_path):
    path = tmp_path / "raid.txt"
    path.write_bytes(LAYOUTS["by rank on a blog"].replace("\n", " \r\n").encode(encoding))
    assert [(entry.name, entry.upgrades) for entry in read_list(path, cards=cards).entries] == ARMY


def test_battle_cards_are_told_from_units_and_commands(cards):
    army = read_list(ADMIRAL, cards=cards)
    assert army.battle_cards == ("Take the Hill", "Hold the Bridge", "Major Offensive", "Roll Out")
    assert read_list("Stormtroopers\nMajor Offensive, Roll Out").battle_cards == (
        "Major Offensive",
        "Roll Out",
    )


def test_unknown_command_cards_are_not_taken_for_units():
    army = read_list("Stormtroopers (42)\n• And Now... Run\n•• Seek and Destroy\n•••• Standing Orders")
    assert len(army.entries) == 1
    assert [problem.cause for problem in army.problems] == [
        "'And Now... Run' is not a known command card",
        "'Seek and Destroy' is not a known command card",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Agent Rin (70)\nTin Helper (25)\n - HQ Uplink (10)\nStormtroopers (42)",
        "Counterparts:\n - Tin Helper (15): HQ Uplink (10) = 25\nOperative:\n - Agent Rin\n - Stormtroopers",
        "Agent Rin\nStormtroopers\nTin Helper (HQ Uplink)",
        {"units": ["Agent Rin + Tin Helper + HQ Uplink", "Stormtroopers"]},
    ],
)
def test_a_counterpart_joins_its_unit(text, cards):
    entries = read_list(text, cards=cards).entries
    assert [entry.upgrades for entry in entries] == [("Tin Helper", "HQ Uplink"), ()]


@pytest.mark.parametrize(
    "text",
    [
        "Agent Rin (74)\n - Targeting Scopes (4)/Recon Intel (8)",
        "Agent Rin (Targeting Scopes)\n - Loadout: (none, Recon Intel)",
        {
            "units": [
                {"name": "Agent Rin", "upgrades": ["Targeting Scopes", None], "loadout": ["Recon Intel"]}
            ]
        },
    ],
)
def test_a_loadout_is_set_aside(text, cards):
    (entry,) = read_list(text, cards=cards).entries
    assert (entry.upgrades, entry.loadout, entry.points) == (("Targeting Scopes",), ("Recon Intel",), 74)


@pytest.mark.parametrize(
    ("first_line", "is_unit"),
    [
        ("Night Raid", False),
        ("Vader and friends - Worlds 2019", False),
        ("Ambush", False),
        ("Stormtroopers\n84/1000", False),
        ("Stormtroopres", True),
        ("Palace Guards (75)", True),
        ("2x Palace Guards", True),
        ("Palace Guards\n - Tenacity", True),
    ],
)
def test_a_title_is_told_from_an_unknown_unit(first_line, is_unit):
    army = read_list(f"{first_line}\n\nSnowtroopers")
    assert (army.entries[0].name != "Snowtroopers") == is_unit
    assert army.name == ("" if is_unit else first_line.split("\n")[0])


def test_a_clan_is_a_battle_force_above_the_units_and_an_upgrade_below(cards):
    army = read_list("Mandalorian Clans\nMandalorian Leader\n- Clan Wren", cards=cards)
    assert (army.battle_force, army.entries[0].upgrades) == ("Mandalorian Clans", ("Clan Wren",))


def test_names_that_start_with_numbers_are_not_counts():
    army = read_list(
        "2 74-Z Speeder Bikes\n2x 74-Z Speeder Bikes 70\nAT-ST\n- 88 Twin Light Blaster Cannon (20)"
    )
    assert [str(unit) for unit in army.fielded()] == [
        *["74-Z Speeder Bikes"] * 4,
        "AT-ST + 88i Twin Light Blaster",
    ]


@pytest.mark.parametrize(
    ("text", "name", "upgrades"),
    [
        (
            "Palace Guards (Red Watch) (75 + 6 = 81)\n--Tenacity (6)",
            "Palace Guards (Red Watch)",
            ("Tenacity",),
        ),
        ("Darth Vader (Dark Lord)\n", "Darth Vader", ()),
        ("AT-RT (Flame Thrower)\n", "AT-RT", ("AT-RT Flamethrower",)),
        ("Stormtroopers (DTL) 62\n", "Stormtroopers", ("DTL",)),
        ("Stormtroopers\n- Grenades (3)", "Stormtroopers", ("Grenades",)),
        ("\x1b[32mStormtroopers\x1b[0m\n", "Stormtroopers", ()),
    ],
)
def test_what_follows_a_unit_is_its_title_or_its_upgrade(text, name, upgrades):
    assert [(entry.name, entry.upgrades) for entry in read_list(text).entries] == [(name, upgrades)]


def test_a_count_after_the_name_is_the_units():
    entries = read_list("Stormtroopers 2x, DLT-19 Stormtrooper\n").entries
    assert [entry.upgrades for entry in entries] == [("DLT-19 Stormtrooper",)] * 2


@pytest.mark.parametrize(
    ("title", "stated"),
    [
        ("Empire Recon (600 points)", "recon"),
        ("Recon list", "recon"),
        ("Skirmish 500", "skirmish"),
        ("Recon in Force", ""),
    ],
)
def test_a_title_may_give_the_format(title, stated):
    assert read_list(f"{title}\nDarth Vader\n2x Stormtroopers\n").stated_format == stated


def test_a_total_may_have_a_comma():
    assert read_list("Darth Vader\nTotal: 1,000 points\n").stated_points == 1000


def test_a_number_that_may_be_a_count_is_noted():
    assert "a count is written '3x'" in read_list("Darth Vader\nStormtroopers\t3\t126\n").notes[0]


@pytest.mark.parametrize("name", ["AT-AT", "Emperor Palpatine"])
def test_an_unknown_unit_is_neither_another_nor_a_title(name):
    first, *_ = read_list(f"{name}\nDarth Vader\n" if " " in name else f"1x {name}\nGeneral Veers\n").entries
    assert (first.name, first.unit) == (name, None)
