import contextlib
import itertools
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade
from enfilade.cards import builtin, load
from enfilade.cards.glossary import IN_THE_POOL
from enfilade.legion.keywords import FIELDS
from enfilade.legion.pools.named import attack, read_named
from enfilade.legion.pools.options import OPTIONS

HOUSE = load(Path(__file__).with_name("house.toml"))
OLD = {"rules": "legion-2018", "cards": None}
REBELS = "Rebel Troopers"


def formed(attacker, defender=REBELS, **options):
    return attack(attacker, defender, **{"cards": HOUSE, **options})


def mean(question):
    return enfilade.odds(question).wounds.mean


def test_the_first_question():
    question = attack("Stormtroopers + DLT-19", REBELS, range=3, aim=1, cover="heavy", strict=True)
    assert mean(question) == pytest.approx(2.118920, abs=5e-7)
    assert question.title == "Stormtroopers + DLT-19 Stormtrooper against Rebel Troopers at range 3"
    assert "4 x E-11 Blaster Rifle (1 white)" in question.pool
    assert list(question.notes) == ["No bearing on one pool: Agile"]


def test_the_first_question_imports_nothing_heavy():
    code = (
        "import sys, enfilade; "
        "enfilade.odds(enfilade.legion.attack('Stormtroopers + DLT-19', 'AT-RT')).wounds.mean;"
        "print({'numpy', 'msgspec', 'typer', 'rich', 'dataclasses', 'difflib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


# Attacker, defender, options; then the red, black and white dice and the keywords that a player would use.
POOLS = [
    ("Stormtroopers + DLT-19", REBELS, {"range": 4}, (2, 0, 0), {"impact": 1, "precise": 1}),
    ("Stormtroopers + DLT-19", REBELS, {"melee": True}, (0, 0, 5), {"precise": 1}),
    ("Stormtroopers + DLT-19", REBELS, {"weapons": "E-11"}, (0, 0, 5), {"precise": 1}),
    (
        "Stormtroopers + DLT-19",
        REBELS,
        {"weapons": {"E-11": 2, "DLT-19": 1}},
        (2, 0, 2),
        {"impact": 1, "precise": 1},
    ),
    ("Stormtroopers + DLT-19", REBELS, {"attacker_minis": 3}, (2, 0, 2), {"impact": 1, "precise": 1}),
    ("Stormtroopers + HH-12", REBELS, {"range": 1}, (0, 0, 5), {"precise": 1}),
    ("Stormtroopers + HH-12", REBELS, {"moved": True}, (0, 0, 7), {"impact": 3, "precise": 1}),
    ("Stormtroopers + HH-12", REBELS, {"moved": True, **OLD}, (0, 0, 5), {"precise": 1}),
    ("Stormtroopers + HH-12", REBELS, {"exhausted": True, **OLD}, (0, 0, 5), {"precise": 1}),
    ("Stormtroopers + Impact Grenades", "AT-ST", {"range": 1}, (0, 1, 3), {"impact": 4, "precise": 1}),
    ("Stormtroopers + Impact Grenades", "AT-ST", {"range": 1, **OLD}, (0, 4, 0), {"impact": 4, "precise": 1}),
    ("Stormtroopers + Impact Grenades", "T-47", {"range": 1}, (0, 0, 4), {"precise": 1}),
    ("Snowtroopers + Flametrooper", "B1", {"range": 1}, (0, 6, 4), {"blast": True}),
    ("Snowtroopers + Flametrooper", "B1", {"range": 1, "visible": 3}, (0, 3, 4), {"blast": True}),
    ("Snowtroopers + Flametrooper", "B1", {"range": 1, "wounds_taken": 2}, (0, 4, 4), {"blast": True}),
    ("AT-ST + 88i + DW-3", REBELS, {}, (3, 3, 3), {"impact": 4}),
    ("AT-ST + 88i + DW-3", REBELS, {"cover": "heavy"}, (2, 4, 2), {"impact": 3, "blast": True}),
    ("AT-ST + 88 + DW-3 + Weiss", REBELS, OLD, (3, 5, 3), {"impact": 4, "blast": True}),
    ("T-47 + Ground Buzzer", REBELS, {}, (3, 3, 0), {"impact": 3}),
    ("T-47 + Ground Buzzer", REBELS, {"arc": "rear"}, (0, 4, 0), {}),
    ("AAT", REBELS, {}, (4, 3, 0), {"critical": 2, "impact": 2}),
    ("AAT", REBELS, {"dodge": 4}, (4, 0, 0), {"critical": 2, "impact": 2, "high_velocity": True}),
    ("Vader + Saber Throw", REBELS, OLD, (3, 0, 0), {"impact": 3, "pierce": 3}),
    ("Vader", REBELS, {}, (6, 0, 0), {"impact": 3, "pierce": 3}),
    ("Luke + Tenacity", REBELS, {"range": "melee"}, (2, 3, 0), {"impact": 2, "pierce": 1, "sharpshooter": 1}),
    (
        "Luke + Tenacity",
        REBELS,
        {"range": 0, "attacker_wounds": 1},
        (3, 3, 0),
        {"impact": 2, "pierce": 1, "sharpshooter": 1},
    ),
    ("Grievous", "Luke", {"engaged": True}, (0, 2, 2), {"critical": 1, "pierce": 1, "jedi_hunter": True}),
    ("Grievous", REBELS, {}, (0, 2, 2), {"critical": 1, "pierce": 1}),
    (
        "Rebel Commandos + Proton",
        "AT-ST",
        {"range": 1},
        (5, 1, 1),
        {"blast": True, "impact": 6, "sharpshooter": 1},
    ),
    ("Testers + Sniper", REBELS, {}, (2, 2, 0), {}),
    ("Testers + Sniper", REBELS, {"dodge": 3}, (2, 0, 0), {"high_velocity": True}),
    ("Testers + Spotted Sniper", REBELS, {"range": 4}, (0, 1, 2), {"sniper_team": True}),
    ("Testers + Spotted Sniper", REBELS, {"range": 4, "moved": True}, (0, 1, 2), {}),
    ("Testers + Tank Hunter", "AT-RT", {}, (2, 2, 0), {}),
    ("Testers + Tank Hunter", REBELS, {}, (0, 4, 0), {}),
    ("Testers + Officer + Medic", REBELS, {}, (0, 2, 0), {"precise": 1}),
    ("Testers + Officer + Medic", REBELS, {"melee": True}, (0, 0, 3), {"precise": 1}),
    ("Testers + Two Modes", "B1", {}, (4, 2, 0), {}),
    ("Gun Team + Generator", REBELS, {}, (2, 0, 2), {"impact": 1}),
    ("Gun Team + Generator", REBELS, {"exhausted": True}, (2, 0, 0), {}),
    ("Testers + Generator", REBELS, {}, (0, 2, 0), {}),
    ("Gambler", REBELS, {}, (1, 0, 0), {}),
    ("Gambler", REBELS, {"pips": 2}, (1, 1, 0), {}),
    ("Gambler", REBELS, {"overrun": True}, (2, 0, 0), {}),
    ("Veterans", REBELS, {"melee": True}, (0, 0, 2), {"advanced_targeting": 1, "hold_the_line": True}),
    ("Veterans", "AT-RT", {"melee": True, "moved": True}, (0, 0, 2), {"ram": 1}),
    ("Veterans", "AT-RT", {"high_ground": True}, (0, 2, 0), {"death_from_above": True}),
]


@pytest.mark.parametrize(("attacker", "defender", "options", "dice", "keywords"), POOLS)
def test_the_pool_that_is_formed(attacker, defender, options, dice, keywords):
    side = formed(attacker, defender, **options).to_dict()["attacker"]
    assert tuple(side["dice"].get(colour, 0) for colour in ("red", "black", "white")) == dice
    assert side.get("keywords", {}) == keywords


def test_tokens_and_surges_from_cards():
    assert formed("Luke", range=3, aim=2).to_dict()["attacker"]["aim"] == 1
    assert formed("Stormtroopers + Fragmentation", range=1).to_dict()["attacker"]["surge"] == "crit"
    assert formed("Stormtroopers + Fragmentation", range=2).to_dict()["attacker"]["surge"] == "hit"
    hunted = [formed("Boba + Hunter", "Luke", wounds_taken=wounds, **OLD) for wounds in (0, 1)]
    assert [one.to_dict()["attacker"].get("aim", 0) for one in hunted] == [0, 1]


@pytest.mark.parametrize(
    ("defender", "options", "key", "value"),
    [
        ("AT-ST", {}, "keywords", {"armor": 5}),
        ("AT-ST", {"defender_arc": "rear"}, "keywords", {"armor": 5, "weak_point": 1}),
        ("AT-ST", OLD, "keywords", {"armor": "all"}),
        ("AT-ST", {}, "resilience", 8),
        ("Vader", {}, "courage", "-"),
        ("Veterans", {"wounds_taken": 1}, "courage", "-"),
        ("B2", {"wounds_taken": 3}, "minis", 2),
        ("B2", {"wounds_taken": 3}, "wounds_taken", 1),
        ("Rollers", {}, "shields", 4),
        ("Rollers", {"wheel_mode": True}, "keywords", {"cover": 2}),
        ("B1", {}, "type", "droid_trooper"),
        ("Stormtroopers + DLT-19 + Stormtrooper", {}, "minis", 6),
        ("Scout Troopers + Duck and Cover", OLD, "suppression", 1),
    ],
)
def test_the_defenders_card(defender, options, key, value):
    assert formed("Stormtroopers", defender, **options).to_dict()["defender"][key] == value


def test_a_tougher_mini_raises_the_cap():
    odds = enfilade.odds(formed("AT-ST", "Testers + Officer"))
    wounds = odds.wounds.pmf
    assert len(wounds) == 5
    assert list(odds.minis_lost.pmf) == pytest.approx(
        [wounds[0], wounds[1], wounds[2] + wounds[3], wounds[4]]
    )


def test_backup_needs_a_hero_beyond_range_2():
    def gain(defender, band):
        return mean(formed("AT-ST", defender, range=band)) - mean(
            formed("AT-ST", defender, range=band, backup=True)
        )

    assert gain("Luke", 3) > 0.5
    assert gain("Luke", 2) == gain(REBELS, 3) == 0
    assert "Backup (needs" in formed("AT-ST", "Luke", backup=True).notes[0]


def test_a_guardian_by_name():
    guarded = enfilade.odds(formed("AT-ST", guardian="Obi-Wan"))
    assert guarded.guardian_wounds.mean > 0
    assert guarded.wounds.mean < mean(formed("AT-ST"))


@pytest.mark.parametrize("cover", ["none", "heavy"])
@pytest.mark.parametrize("defender", [REBELS, "AT-RT", "Luke"])
def test_no_choice_of_weapons_beats_the_one_made(defender, cover):
    options = {"range": 1, "aim": 1, "dodge": 1, "cover": cover, **OLD}
    unit = "Fleet Troopers + Scatter Gun + Concussion Grenades + Impact Grenades"
    plain = ["DH-17", "Concussion", "Impact Grenades"]
    hands = {tuple(sorted(hand)) for hand in itertools.product(*[plain] * 4, [*plain, "Scatter"])}
    best = max(mean(attack(unit, defender, weapons=Counter(hand), **options)) for hand in hands)
    assert mean(attack(unit, defender, **options)) == pytest.approx(best, abs=1e-12)


def test_a_scenarios_keys_override_the_card():
    named = {
        "rules": "legion-2026",
        "range": 3,
        "attacker": {"unit": "Stormtroopers", "upgrades": ["DLT-19"], "aim": 1, "keywords": {"Precise": 3}},
        "defender": {"Unit": REBELS, "defense": "red", "minis": 9, "keywords": {"armor": 1}},
    }
    shooters = {
        "dice": {"red": 2, "white": 4},
        "surge": "hit",
        "aim": 1,
        "keywords": {"precise": 3, "impact": 1},
    }
    targets = {"defense": "red", "surge": "block", "minis": 9, "keywords": {"armor": 1}}
    expected = mean(enfilade.load({"rules": "legion-2026", "attacker": shooters, "defender": targets}))
    for sides in ({}, {"attacker": shooters}, {"defender": targets}):
        assert mean(enfilade.load(named | sides)) == expected
    assert named["attacker"]["unit"] == "Stormtroopers"


def test_what_is_not_modelled_is_named():
    question = formed("Oddballs + Mystery", "Testers + Mystery")
    assert list(question.unmodelled) == ["Frobnicate", "Critical 1 (Mystery)"]
    assert list(question.notes) == ["No bearing on one pool: Agile, Charge"]
    assert not formed("Testers", "Testers + Mystery", strict=True).unmodelled
    assert not formed({"unit": "Testers + Mystery", "keywords": {"critical": 1}}).unmodelled
    assert "Ram 1 (needs moved)" in formed("Veterans").notes[0]
    with pytest.raises(enfilade.Error, match="Frobnicate"):
        formed("Testers", "Oddballs", strict=True)


def test_every_keyword_of_the_core_is_in_the_glossary():
    assert {path.rpartition(".")[2] for path in FIELDS if ".keywords." in path} <= IN_THE_POOL.keys()


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "field", "cause"),
    [
        ("Stormtroopers", REBELS, {"range": 4}, "range", "E-11 Blaster Rifle has range 1-3"),
        ("Luke", REBELS, {"range": 3}, "range", "needs an aim for Long Shot"),
        ("Luke", "T-47", {"melee": True}, "range", "Immune: Melee"),
        ("Luke", REBELS, {"range": -1}, "range", "between"),
        ("Luke", REBELS, {"aim": 99}, "attacker.aim", "between"),
        ("Luke", REBELS, {"cover": "thick"}, "defender.cover", "thick"),
        ("Luke", REBELS, {"dodges": 1}, "dodges", "Did you mean 'dodge'"),
        ("Luke", REBELS, {"weapons": ["Lightsaber"], "range": 2}, "attacker.weapons", "has range melee"),
        ("Luke", REBELS, {"weapons": ["2 x Blaster"]}, "attacker.weapons", "cannot put all"),
        ("Luke", REBELS, {"attacker_wounds": 6}, "attacker.wounds_taken", "no minis"),
        ("Luke", REBELS, {"guardian": "B1"}, "guardian", "does not have Guardian"),
        ("Luke", 7, {}, "defender", "must be the name"),
    ],
)
def test_refusals(attacker, defender, options, field, cause):
    with pytest.raises(enfilade.Error, match=cause) as refusal:
        formed(attacker, defender, **options)
    assert refusal.value.field == field


def test_too_many_combinations_are_refused(tmp_path):
    guns = [f"Gun {n} / 1-3 / {n} white" for n in range(1, 40)]
    text = f'[[units]]\nname = "Stormtroopers"\nkeywords = ["Arsenal 9"]\nweapons = {guns}'
    (tmp_path / "guns.toml").write_text(text)
    with pytest.raises(enfilade.Error, match="name those to use"):
        attack("Stormtroopers", REBELS, cards=tmp_path / "guns.toml")


@pytest.mark.parametrize("rules", ["legion-2018", "legion-2026"])
def test_no_built_in_card_is_unmodelled(rules):
    cards = builtin(rules)
    for card in cards.upgrades:
        host = next(unit for unit in map(cards.field, cards.units) if not unit.misfit(card))
        unit = cards.field(host, [card.id])
        assert read_named(
            {"rules": rules, "attacker": {"unit": unit}, "defender": {"unit": unit}}, strict=True
        ).pool


JUNK = [
    None,
    "",
    "x",
    "2",
    -1,
    0,
    1,
    3,
    2.5,
    float("nan"),
    10**30,
    True,
    [],
    ["E-11"],
    [[]],
    {},
    {"a": 1},
    b"x",
]


@given(st.dictionaries(st.sampled_from([*OPTIONS, "cards", "strict"]), st.sampled_from(JUNK), max_size=2))
def test_any_option_is_used_or_refused(options):
    for ask in (attack, enfilade.matchup):
        with contextlib.suppress(enfilade.Error):
            assert ask("Stormtroopers + DLT-19", "Luke", **options).title.startswith("Stormtroopers")
