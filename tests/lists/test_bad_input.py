"""Whatever comes in, a verdict or an enfilade.Error comes out."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade

EXAMPLE = (Path(__file__).parents[2] / "examples/lists/empire.txt").read_text()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (7, "must be a path"),
        (" \n", "is empty"),
        ("Hello there\nGeneral remarks", "holds no units"),
        ("0x Stormtroopers\n", "line 1: a count must be between 1 and 200, not 0"),
        ("9" * 3000 + "x Stormtroopers\n", "not a number this large"),
        ("Stormtroopers\n- 150x Tenacity", "limit of 64 upgrades on a unit"),
        ("150x Stormtroopers\n" * 2, "limit of 200 units"),
        ("2x Stormtroopers (42) x 3\n", "gives two counts"),
        ("Stormtroopers\n" + "a" * 5000, "line 2: has more than the limit of 4,000 characters"),
        ("\ufdfa" * 3000 + "\n", "limit of 4,000 characters"),
        ("a\n" * 2000, "limit of 1,000 lines"),
        (("a and " * 600 + "\n") * 2, "limit of 1,000 names"),
        (("1+" * 1900 + "\n") * 20, "limit of 10,000 names, numbers and marks"),
        ("\n" * 200_000, "limit of 100,000 characters"),
        ('{"units": [', "is not valid JSON"),
        ('{"units": ' + "[" * 5000 + "]" * 5000 + "}", "nested deeper"),
        ('[{"name": "Stormtroopers"}]\n', "must be a table"),
        ({"listname": "x"}, "units: is missing"),
        ({"units": []}, "holds no units"),
        ({"units": "Stormtroopers"}, "units: must be a list"),
        ({"units": [{"upgrades": []}]}, "units[0].name: is missing"),
        ({"units": [{"name": "AT-ST", "upgardes": ["Tenacity"]}]}, "Did you mean 'upgrades'"),
        ({"units": [{"name": "AT-ST", "upgrades": [3]}]}, "units[0].upgrades[0]: must be text"),
        ({"units": [{"name": "AT-ST", "count": 10**40}]}, "units[0].count: must be between"),
        ({"units": ["AT-ST"], "points": "many"}, "points: must be a whole number"),
        ({"units": ["AT-ST"], "faction": "empire", "armyFaction": "rebel"}, "faction: is given twice"),
        ({"units": ["AT-ST"], "rules": "legion-2062"}, "Did you mean 'legion-2026'"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_its_cause(source, words):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.check(source)
    assert words in str(refusal.value)


def test_control_characters_never_reach_the_terminal():
    for source in ("Palace\x1b[2J Guards (75)\n", {"name": "\x1b[2J", "units": ["Palace\x1b Guards"]}):
        assert "u001b" not in json.dumps(enfilade.check(source).to_dict())


def assert_verdict_or_refusal(source, cards):
    with contextlib.suppress(enfilade.Error):
        verdict = enfilade.check(source, cards=cards)
        json.dumps(verdict.to_dict(), allow_nan=False)
        assert all(unit.matched for unit in verdict.units) or not verdict.legal


SCRAPS = st.sampled_from(
    [
        *"()[]{}:,+=-/x•\t\n\ud800²",
        *(
            "2x ",
            " x3",
            "||",
            " and ",
            " w/ ",
            "Loadout:",
            "Counterparts:",
            "Commands:",
            "Upgrades:",
            "Corps:",
        ),
        *(
            "Tin Helper",
            "Darth Vader",
            "Imperial Officer",
            "Ambush",
            "Clan Wren",
            "Total",
            "600/600",
            "9" * 30,
        ),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SCRAPS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "upgrades", "count", "loadout", "scenario"]), inner)
    ),
    max_leaves=6,
)
KEYS = st.sampled_from(["units", "armyFaction", "battleForce", "commandCards", "battlefieldDeck", "points"])


@given(st.lists(st.tuples(st.integers(0, len(EXAMPLE)), SCRAPS, st.integers(0, 40)), max_size=8))
def test_damaged_text(cards, edits):
    text = EXAMPLE
    for place, scrap, cut in edits:
        text = text[:place] + scrap + text[place + cut :]
    assert_verdict_or_refusal(text + "\n", cards)


@given(st.lists(SCRAPS, max_size=20))
def test_scraps_of_lists(cards, scraps):
    assert_verdict_or_refusal(" ".join(scraps) + "\n", cards)


@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_damaged_exports(cards, changes):
    assert_verdict_or_refusal({"units": ["Stormtroopers"], **changes}, cards)
