"""Nothing is dropped or guessed in silence."""

import pickle

import pytest

import enfilade
from enfilade.cards.other_names import SAME_CARD
from enfilade.legion import read_list


def names(army):
    return [entry.name for entry in army.entries]


def test_a_misspelt_name_stays_with_the_nearest_names():
    army = read_list("2x Stormtroopres (42): DLT-19 Stormtrooper\nSnowtroopers: Flametroper")
    assert [(entry.name, entry.upgrades, entry.points) for entry in army.entries] == [
        *[("Stormtroopres", ("DLT-19 Stormtrooper",), None)] * 2,
        ("Snowtroopers", ("Flametroper",), 42),
    ]
    assert [(p.rule, p.where, p.suggestions[0]) for p in army.problems] == [
        ("unknown", "line 1", "Stormtroopers"),
        ("unknown", "line 2", "Flametrooper"),
    ]


def test_an_army_with_unmatched_names_is_fielded_only_on_request(tmp_path):
    path = tmp_path / "army.txt"
    path.write_text("Snowtroopers\nStormtroopres (42)")
    army = read_list(path)
    with pytest.raises(enfilade.Error, match=r"army.txt: line 2: 'Stormtroopres' is not a known unit. Did"):
        army.fielded()
    assert [unit.name for unit in army.fielded(partial=True)] == ["Snowtroopers"]
    assert len(army.left_out) == 1


def test_a_unit_is_fielded_with_what_it_must_equip(cards):
    assert read_list("Warden Kye\n", cards=cards).fielded()[0].name == "Warden Kye + Warden's Key"


def test_the_faction_settles_a_shared_name(cards):
    assert names(read_list("AT-RT\nRebel Troopers", cards=cards))[0] == "AT-RT (Rebel)"
    assert names(read_list("AT-RT\nARC Troopers", cards=cards))[0] == "AT-RT (Republic)"
    assert names(read_list({"armyFaction": "gar", "units": ["AT-RT"]}, cards=cards)) == ["AT-RT (Republic)"]


def test_a_name_that_nothing_settles_has_its_candidates_named(cards):
    (problem,) = read_list("Darth Vader\nStormtroopers", cards=cards).problems
    assert problem.rule == "ambiguous"
    assert problem.suggestions == ("Darth Vader, Dark Lord of the Sith", "Darth Vader, The Pupil")


@pytest.mark.parametrize(
    ("text", "clue"), [("Operatives:\nDarth Vader", "its heading"), ("Darth Vader (155)\n", "its points")]
)
def test_a_clue_that_settles_a_name_is_noted(text, clue, cards):
    army = read_list(text, cards=cards)
    assert names(army) == ["Darth Vader, The Pupil"]
    assert army.notes[0].endswith(f"read 'Darth Vader' as Darth Vader, The Pupil, by {clue}")


def test_old_points_settle_nothing(cards):
    assert read_list("796/800\nDarth Vader (170)", cards=cards).problems[0].rule == "ambiguous"


def test_a_dropped_title_is_restored_only_in_pasted_text(cards):
    pasted = read_list("Scout Troopers\n- Marksman", cards=cards)
    assert names(pasted) == ["Scout Troopers, Strike Team"]
    assert pasted.notes == ("line 1: read 'Scout Troopers' as Scout Troopers, Strike Team, by its upgrades",)
    assert names(read_list({"units": ["Scout Troopers + Marksman"]}, cards=cards)) == ["Scout Troopers"]


def test_former_and_partial_names_are_noted():
    army = read_list("Battle Droids: E-5C Trooper\nGrievous")
    assert army.notes == (
        "line 1: read 'Battle Droids' as B1 Battle Droids",
        "line 1: read 'E-5C Trooper' as E-5C B1 Battle Droid",
        "line 2: read 'Grievous' as General Grievous",
    )


def test_words_of_a_title_and_parts_of_unfit_upgrades_match_nothing():
    army = read_list("Snowtroopers: DLT-19\nSith (200)")
    assert [problem.rule for problem in army.problems] == ["unknown", "unknown"]


def test_todays_names_find_the_2018_cards():
    text = "Darth Vader (Dark Lord of the Sith) 200\nAT-ST: 88i Twin Light Blaster\nDarth Vader (Operative)"
    army = read_list(text, rules="legion-2018")
    assert [entry.points for entry in army.entries] == [200, 215, None]


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("Stormtroopers (3)\n", "read 3 as points"),
        ("Stormtroopers\nx2", "passed over 'x2'"),
        ("3x Stormtroopers w/ 3x DLT-19 Stormtrooper\n", "gave each of the units one"),
        ({"units": ["Stormtroopers + Stormtrooper (Extra)"]}, "read 'Stormtrooper (Extra)' as Stormtrooper"),
        ("9 activations\nStormtroopers", "says 9 activations, but 1"),
        ({"units": ["Stormtroopers"], "colour": "red"}, "'colour' was not read"),
        ({"units": ["Stormtroopers"], "armyFaction": "hutt"}, "'hutt' is not a known faction"),
    ],
)
def test_what_is_doubtful_is_noted(source, note):
    assert any(note in found for found in read_list(source).notes)


def test_a_list_survives_pickling():
    army = read_list("2x Stormtroopers\nPalace Guards (75)")
    assert pickle.loads(pickle.dumps(army)).entries == army.entries


def test_each_row_of_other_names_starts_with_a_real_card(real_cards):
    known = [real_cards._unit_names, real_cards._upgrade_names]
    assert [row[0] for row in SAME_CARD if not any(kind.exactly(row[0]) for kind in known)] == []
