"""Each rule of army building, kept and broken."""

import pytest

import enfilade
from enfilade.legion.army.formats import battle_forces, is_among

VADER = "Darth Vader, Dark Lord of the Sith"
CORPS = ["Stormtroopers"] * 3
CORE = ["Imperial Officer", *CORPS]
HAND = ["Ambush", "Kneel, Now", "Push", "Hold Fast", "Assault", "Close In", "Standing Orders"]
BLIZZARD = ["Imperial Officer", *["Snowtroopers"] * 3, "74-Z Speeder Bikes"]
REMNANT = ["Imperial Officer", "Stormtroopers", "Shoretroopers", "Scout Troopers"]
PIRATES = [*["Weequay Pirates"] * 3, *["WLO-5 Speeder Tank"] * 2]
INITIATES = ["Mandalorian Initiates"] * 2


@pytest.fixture
def check(cards):
    return lambda units, **more: enfilade.check({"units": units, **more}, cards=cards)


def assert_finds(verdict, rule, words):
    if rule is None:
        assert verdict.problems == ()
    else:
        assert [problem.rule for problem in verdict.problems] == [rule]
        assert words in verdict.problems[0].message
    assert verdict.legal == (rule is None)


@pytest.mark.parametrize(
    ("units", "rule", "words"),
    [
        (CORE, None, ""),
        (CORPS, "ranks", "0 commander units, and the least allowed is 1"),
        (CORE[:3], "ranks", "2 corps units, and the least allowed is 3"),
        ([*CORE, *CORPS], None, ""),
        ([*CORE, *CORPS, "Snowtroopers"], "ranks", "7 corps units, and the most allowed is 6"),
        ([*CORE, *["AT-ST"] * 3], "ranks", "3 heavy units"),
        ([*CORE, *["74-Z Speeder Bikes"] * 4], "ranks", "4 support units"),
        ([*CORE, *["Scout Troopers"] * 4], "ranks", "4 special forces units"),
        (["Admiral Oss", *CORPS, *["Scout Troopers"] * 4], None, ""),
        (["Admiral Oss", *CORPS, *["Scout Troopers"] * 5], "ranks", "4 special forces units"),
        ([*CORE, "Admiral Oss", "Aide Pell"], None, ""),
        ([*CORE, "Envoy Tull", "Aide Pell"], "ranks", "3 commander units"),
        (["Agent Rin", *CORPS], None, ""),
        ([*CORE, *["Snowtroopers"] * 3, *["Mortar Crew"] * 3], None, ""),
        ([*CORE, "Snowtroopers", *["Mortar Crew"] * 2], "detachment", "has 1 for 2"),
        ([*CORE, "Imperial Probe Droid", "Scout Troopers"], None, ""),
        ([*CORE, "Imperial Probe Droid"], "detachment", "its own special forces unit"),
        ([*CORE, "Rebel Troopers"], "faction", "is of the Rebel faction, and the army is Empire"),
        ([*CORE, "Thugs", "Thugs", "Tracker"], None, ""),
        ([*CORE, "Smugglers"], "mercenaries", "cannot hire Smugglers"),
        ([*CORE, *["Thugs"] * 3], "mercenaries", "3 mercenary corps units"),
        ([*CORE, *["Tracker"] * 2], "mercenaries", "2 mercenary operative units"),
        ([*CORE, "Envoy Tull", *["Thugs"] * 3], None, ""),
        ([*CORE[:3], "Thugs"], "ranks", "mercenaries fill no minimum"),
        ([*CORE, "Snowtroopers + Flametrooper + T-7 Ion Snowtrooper"], "slots", "has 1 heavy weapon slot"),
        ([*CORE, "Stormtroopers + HQ Uplink"], "slots", "has no comms slot"),
        ([*CORE, "Stormtroopers + HQ Uplink + Radio Operator"], None, ""),
        ([*CORE, "Stormtroopers + Agent Rin + DLT-19 Stormtrooper"], None, ""),
        ([*CORE, "Mortar Crew + Agent Rin", "Snowtroopers"], "slots", "no heavy weapon slot"),
        ([*CORE, "Stormtroopers + Flametrooper"], "restriction", "only for Snowtroopers"),
        ([*CORE, "Stormtroopers + Rebel Banner"], "restriction", "only for Rebel armies"),
        ([*CORE, f"{VADER} + Force Push + Force Push"], "restriction", "takes Force Push 2 times"),
        ([*CORE, "Stormtroopers + Agent Rin + Imperial Officer"], "restriction", "one Leader"),
        ([*CORE, "Warden Kye"], "required", "must take Warden's Key"),
        ([*CORE, "Warden Kye + Warden's Key"], None, ""),
        ([*CORE, "Scout Troopers Strike Team"], "required", "1 heavy weapon upgrade"),
        ([*CORE, "Walker"], "required", "1 programming upgrade"),
        ([*CORE, VADER, "Darth Vader The Pupil"], "unique", "Darth Vader is taken 2 times"),
        ([*CORE, "Agent Rin", "Stormtroopers + Agent Rin"], "unique", "Agent Rin is taken 2 times"),
        ([*CORE, "Guards", "Guards"], "unique", "Guards, Red Watch is taken 2 times"),
        ([*CORE, *["74-Z Speeder Bikes + HQ Uplink"] * 2], None, ""),
        ([*CORE, *["74-Z Speeder Bikes + HQ Uplink"] * 3], "unique", "the most allowed is 2"),
        ([*CORE, VADER, *["AT-ST"] * 2, *["74-Z Speeder Bikes"] * 3, *["Scout Troopers"] * 3], None, ""),
        (
            [*CORE, *CORPS, VADER, *["AT-ST"] * 2, *["74-Z Speeder Bikes"] * 3, "Tracker"],
            "points",
            "1057 points",
        ),
    ],
)
def test_a_standard_army(check, units, rule, words):
    assert_finds(check(units), rule, words)


def test_mercenaries_alone_are_no_army(check):
    assert_finds(check(["Mandalorian Leader", *["Thugs"] * 3]), "faction", "only in a battle force")


def test_allies_of_convenience_add_one_unit_in_all(check):
    verdict = check([*CORE, "Envoy Tull", *["Thugs"] * 3, *["Tracker"] * 2])
    assert [problem.rule for problem in verdict.problems] == ["mercenaries"] * 2


@pytest.mark.parametrize(
    ("force", "units", "rule", "words"),
    [
        ("Blizzard Force", BLIZZARD, None, ""),
        ("blizzard", [*BLIZZARD, *["74-Z Speeder Bikes"] * 3, "Imperial Probe Droid"], None, ""),
        ("Blizzard Force", BLIZZARD[:-1], "ranks", "0 support units"),
        ("Blizzard Force", [*BLIZZARD, "Scout Troopers"], "battle_force", "has no place for Scout Troopers"),
        ("Blizzard Force", [*BLIZZARD, *CORPS], "battle_force", "at most 2 units of Stormtroopers"),
        ("Blizzard Force", [*BLIZZARD, "Stormtroopers Heavy Response Unit"], "required", "2 heavy weapon"),
        ("", [*CORE, "Stormtroopers Heavy Response Unit + DLT-19 + HH-12"], "battle_force", "only for the"),
        ("Blizard Force", BLIZZARD, "battle_force", "Did you mean 'Blizzard Force'"),
        ("Imperial Remnant", REMNANT, None, ""),
        ("Imperial Remnant", [*REMNANT, "Stormtroopers"], "battle_force", "before it has Imperial Death"),
        ("Imperial Remnant", [*REMNANT, "Imperial Death Troopers + DLT-19 Stormtrooper"], None, ""),
        ("Imperial Remnant", [*REMNANT, "Imperial Death Troopers + Flametrooper"], "restriction", "only for"),
        ("The Ohnaka Gang", ["Hondo Ohnaka + Lead by Example", *PIRATES], None, ""),
        ("", ["Hondo Ohnaka", *PIRATES], None, ""),
        ("Ohnaka Gang", ["Hondo Ohnaka", *PIRATES, *PIRATES[-2:]], "battle_force", "a corps unit for each"),
        ("Mandalorian Clans", ["Mandalorian Leader", *INITIATES], None, ""),
        ("Mandalorian Clans", ["Mandalorian Leader + Clan Wren", *INITIATES], "battle_force", "affiliation"),
        ("Clan Wren", ["Mandalorian Leader", *INITIATES * 2], "battle_force", "at most 2 units"),
        ("Children of the Watch", ["Mandalorian Leader", *INITIATES * 2], None, ""),
    ],
)
def test_a_battle_force(check, force, units, rule, words):
    assert_finds(check(units, battleForce=force), rule, words)


def test_a_battle_force_caps_commanders_and_operatives_together(check):
    verdict = check([*REMNANT, "Imperial Officer", "Agent Rin"], battleForce="Imperial Remnant")
    assert "3 commanders and operatives, and the most allowed is 2" in [p.message for p in verdict.problems]


def test_a_battle_force_may_forbid_a_field_commander(check):
    verdict = check(["Agent Rin", *BLIZZARD[1:]], battleForce="Blizzard Force")
    assert "0 commander units, and the least allowed is 1" in [p.message for p in verdict.problems]


def test_the_watch_pays_less_for_mentors(check):
    units = ["Mandalorian Leader", "Mandalorian Initiates + Mentor", "Mandalorian Initiates"]
    assert check(units, battleForce="Children of the Watch").points == 90 + 56 + 30 - 5 + 56
    assert check(units, battleForce="Clan Wren").points == 90 + 56 + 30 + 56


def test_pasted_text_implies_its_battle_force(cards):
    verdict = enfilade.check("\n".join([*BLIZZARD, "Commands: Whiteout"]), cards=cards)
    assert verdict.army.battle_force == "Blizzard Force"
    assert any("read as the battle force Blizzard Force" in note for note in verdict.notes)


def test_every_name_in_a_battle_force_is_a_card_of_its_rank(real_cards):
    assert len(battle_forces()) == 20
    for force in battle_forces().values():
        members = [card for card in real_cards.units if force.rank_of(card)]
        listed = [*force.roster.values(), force.as_corps, *(quota.units for quota in force.quotas)]
        missing = {
            name for names in listed for name in names if not any(is_among(c, [name]) for c in members)
        }
        assert missing <= {"C-3PO"}, force.name  # Legion HQ spells it with a zero


@pytest.mark.parametrize(
    ("swaps", "rule", "words"),
    [
        ({}, None, ""),
        ({"Standing Orders": None}, None, ""),
        ({"Close In": None}, "commands", "has 1 3-pip card, and must have 2"),
        ({"Standing Orders": "Beep"}, "commands", "has 3 2-pip cards"),
        ({"Close In": "Assault"}, "commands", "has Assault 2 times"),
        ({"Close In": "Rise Up"}, "commands", "only for Rebel armies"),
        ({"Close In": "Whiteout"}, "commands", "only for the battle force Blizzard Force"),
        ({"Close In": "Paid in Full"}, "commands", "needs a unit that is Mercenary"),
        ({"Push": "Old Friends"}, "commands", "needs Darth Vader and Admiral Oss"),
        ({"Push": "Beep"}, None, ""),
        ({"Push": "Pussh"}, "unknown", "Did you mean 'Push'"),
    ],
)
def test_the_command_hand(check, swaps, rule, words):
    hand = [swaps.get(name, name) for name in HAND]
    assert_finds(check([VADER, "Agent Rin + Tin Helper", *CORPS], commandCards=hand), rule, words)


def test_a_characters_card_needs_the_character(check):
    assert_finds(check(CORE, commandCards=HAND), "commands", "Kneel, Now needs Darth Vader in the army")


def test_recon_has_its_own_limits(cards):
    small = "Imperial Officer\n2x Stormtroopers"
    assert not enfilade.check(small, cards=cards).legal
    for verdict in (
        enfilade.check(small, cards=cards, format="recon"),
        enfilade.check(f"139/600\n{small}", cards=cards),
        enfilade.check(f"Format: Recon\n{small}", cards=cards),
        enfilade.check({"units": CORE[:3], "battlefieldDeck": {"scenario": "skirmish"}}, cards=cards),
    ):
        assert (verdict.legal, verdict.format, verdict.limit) == (True, "recon", 600)
    assert_finds(enfilade.check(f"{small}\n2x AT-ST", cards=cards, format="recon"), "ranks", "2 heavy units")


def test_2018_has_its_own_cards_and_limit():
    text = "Darth Vader\n3x Stormtroopers\n2x AT-ST\n74-Z Speeder Bikes"
    assert enfilade.check(text).legal
    assert_finds(
        enfilade.check(text, rules="legion-2018"), "points", "812 points, and the most allowed is 800"
    )
    assert enfilade.check(text, cards=enfilade.cards.builtin("legion-2018")).limit == 800
    assert enfilade.check(text, rules="legion-2018", points=812).legal


def test_every_problem_is_reported_at_once(check):
    verdict = check([VADER, VADER, "Stormtroopers + Flametrooper + HQ Uplink", "Rebel Troopers"], points=9)
    assert {problem.rule for problem in verdict.problems} == {
        "ranks",
        "faction",
        "slots",
        "restriction",
        "unique",
    }
    assert (verdict.points, verdict.stated_points) == (452, 9)


def test_an_unmatched_unit_is_one_problem_and_not_a_cascade(check):
    verdict = check(["Emperor", *CORPS, "Mortar Crew"], commandCards=HAND, contingencies=["Push"])
    assert_finds(verdict, "unknown", "'Emperor' is not a known unit")
    assert verdict.unchecked == (
        "the minimum of 1 commander unit, which an unmatched unit may meet",
        "the Snowtroopers unit that Mortar Crew needs, which an unmatched unit may be",
        "whether the army has Darth Vader for Kneel, Now, since a unit was not matched",
        "the points and the rules of the cards that were not matched",
        "the contingencies: Push",
    )
