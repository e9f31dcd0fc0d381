import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade
from enfilade.cards import FieldedUnit, Keyword, builtin, notation
from enfilade.cards.glossary import PRINTED
from enfilade.cards.lookup import keywords_on
from enfilade.cards.model import Dice, Range


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Stormtroopers + DLT-19", "Stormtroopers + DLT-19 Stormtrooper"),
        ("  STORMTROOPER+dlt19 ", "Stormtroopers + DLT-19 Stormtrooper"),
        ("stormtroopers + dlt\u201119 + Stormtrooper", "Stormtroopers + DLT-19 Stormtrooper + Stormtrooper"),
        ("Rebel Troopers + Z-6", "Rebel Troopers + Z-6 Trooper"),
        ("clone infantry + Z-6", "Clone Trooper Infantry + Z-6 Clone Trooper"),
        ("T-47 + \u201cGround Buzzer\u201d", 'T-47 Airspeeder + Ax-108 "Ground Buzzer"'),
        ("Général Grievous", "General Grievous"),
        ("Vader", "Darth Vader"),
        ("Luke Skywalker, Hero of the Rebellion", "Luke Skywalker"),
        ("B1 + E-60R Trooper", "B1 Battle Droids + E-60R B1 Battle Droid"),
        ("AT-RT (Rebels) + Flamethrower (Condition)", "AT-RT + AT-RT Flamethrower"),
        ("at-rt + at-rt-laser-cannon", "AT-RT + AT-RT Laser Cannon"),
    ],
)
def test_forgiving_names(written, name):
    assert builtin().field(written).name == name


def test_a_part_of_a_model_number_is_not_a_match():
    cards = builtin("legion-2018")
    assert cards.upgrade("DLT-19").name == "DLT-19 Stormtrooper"
    assert cards.upgrade("DLT-19x").name == "DLT-19x Sniper"


@pytest.mark.parametrize(
    ("written", "cause", "suggestion"),
    [
        ("Stormtoopers", "not a known unit", "Stormtroopers"),
        ("Stormtroopers + DLT-91", "not a known upgrade", "DLT-19 Stormtrooper"),
        ("Clone Trooper", "could be any of 2", "Clone Trooper Marksmen"),
        ("Stormtroopers + Grenades", "could be any of 3", "Impact Grenades"),
        ("Rebel Troopers + DLT-19", "only for Stormtroopers", None),
        ("Stormtroopers + Force Push", "no force slot", None),
        ("Luke + Force Choke", "only for Dark side", None),
    ],
)
def test_refusals_name_the_cause(written, cause, suggestion):
    with pytest.raises(enfilade.Error, match=cause) as refusal:
        builtin().field(written)
    assert suggestion is None or suggestion in refusal.value.suggestions


def test_faction_settles_an_ambiguous_name():
    assert builtin().unit("Commandos", faction="rebels").name == "Rebel Commandos"
    assert builtin().unit("Commandos", faction="CIS").name == "BX-Series Droid Commandos"


@pytest.mark.parametrize(
    ("word", "slot"),
    [("Equipment", "gear"), ("Condition", "hardpoint"), ("Grenade", "grenades"), ("Communication", "comms")],
)
def test_the_translations_slot_words(word, slot):
    assert notation.slot(word, "slot") == slot


def test_builtin_sets():
    old, new = builtin("legion-2018"), builtin()
    assert builtin("legion-preview") is old
    assert (len(old.units), len(old.upgrades), len(old.commands)) == (16, 43, 4)
    assert (old.unit("Stormtroopers").points, new.unit("Stormtroopers").points) == (44, 42)
    assert old.hash != new.hash
    for cards in (old, new):
        assert pickle.loads(pickle.dumps(cards)).hash == cards.hash, "update the hash in the data file"
        assert all(keyword.name in PRINTED for card in cards.cards for keyword in keywords_on(card))
        for upgrade in cards.upgrades:
            assert upgrade.minis or upgrade.weapons or upgrade.keywords or upgrade.effects
            assert cards.upgrade(cards._upgrade_names.label(upgrade)) == upgrade


def test_a_fielded_unit_sums_its_cards():
    unit = builtin().field("Stormtroopers + DLT-19 + Targeting Scopes + Impact Grenades")
    assert (unit.points, len(unit.minis)) == (69, 5)
    assert unit.keywords == (Keyword("precise", 1),) * 2
    assert [len(mini.weapons) for mini in unit.minis] == [3, 4, 3, 3, 3]
    assert builtin().field("BARC + RPS-6").speed == 2
    assert FieldedUnit(unit.card).name == "Stormtroopers"


@pytest.mark.parametrize(
    ("read", "written", "value"),
    [
        (notation.dice, "2 red, 1 white", Dice(2, 0, 1)),
        (notation.dice, "RRw", Dice(2, 0, 1)),
        (notation.dice, "3b + 10W", Dice(0, 3, 10)),
        (notation.dice, {"Black": "2"}, Dice(0, 2, 0)),
        (notation.reach, "Melee", Range(0, 0)),
        (notation.reach, "melee \u2013 2", Range(0, 2)),
        (notation.reach, "4+", Range(4, None)),
        (notation.reach, 1, Range(1, 1)),
        (notation.keyword, "weak point 2: Rear, Sides", Keyword("weak_point", 2, "Rear, Sides")),
        (notation.keyword, "Immune: Range 1", Keyword("immune_range_1_weapons")),
        (notation.keyword, "Jar\u2019Kai Mastery", Keyword("jarkai_mastery")),
        (
            notation.keywords,
            "Fixed: Front, Rear, Blast",
            (Keyword("fixed", None, "Front, Rear"), Keyword("blast")),
        ),
        (notation.keywords, ["AI: Dodge, Move"], (Keyword("ai", None, "Dodge, Move"),)),
        (notation.keywords, {"armor": "all", "pierce": 2}, (Keyword("armor"), Keyword("pierce", 2))),
    ],
)
def test_notation(read, written, value):
    assert read(written, "field") == value


@given(st.text("rbw 19²x,:+-;()[]Impactmele\u0663\0", max_size=20) | st.text(max_size=8))
def test_any_text_is_read_or_refused(text):
    for read in (notation.dice, notation.reach, notation.keywords, lambda name, _: builtin().field(name)):
        try:
            read(text, "field")
        except enfilade.Error as refusal:
            assert refusal.field  # noqa: PT017


@pytest.mark.parametrize(
    ("name", "suggestions"),
    [("Boba Fett", []), ("Stromtroopers", ["Stormtroopers"]), ("Phase I Clones", ["Clone Trooper Infantry"])],
)
def test_an_unknown_name_in_the_starter_set_says_how_to_get_more(name, suggestions):
    with pytest.raises(enfilade.Error, match=r"starter set.*--cards.*cards=.*cards import") as refusal:
        enfilade.legion.attack(name, "Rebel Troopers")
    assert refusal.value.suggestions[:1] == suggestions
