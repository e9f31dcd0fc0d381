"""The reference against answers that need no core: figures worked by hand, and a separate solver's cases."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from enfilade import Error, reference
from enfilade.reference.common.sources import scripted, word
from enfilade.reference.legion import Spent, quick_attack
from tests.differential.legion_scenarios import A, D, G, loaded

CASES = json.loads((Path(__file__).parents[1] / "legion" / "cases.json").read_text())
SMALL_CASES = [case for case in CASES if sum(case["scenario"]["attacker"]["dice"].values()) <= 5]


@pytest.mark.parametrize("case", SMALL_CASES, ids=lambda case: case["name"])
def test_a_separate_solver_agrees(case):
    scenario, goal = case["scenario"], case["at_least"]
    assert reference.odds(scenario).wounds.mean == pytest.approx(case["mean"], abs=1e-11)
    chance = reference.odds(scenario, at_least=goal).wounds.at_least(goal)
    assert chance == pytest.approx(case["chance"], abs=1e-11)


def test_the_generator_gives_its_published_outputs():
    assert [word(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def attack(keys, rules="legion-2026"):
    return loaded({"rules": rules, **keys})


@pytest.mark.parametrize(("colour", "hits"), [("red", 5), ("black", 3), ("white", 1)])
@pytest.mark.parametrize(("defense", "blanks"), [("red", 2), ("white", 4)])
def test_the_dice_have_their_faces(colour, hits, defense, blanks):
    keys = {f"attacker.dice.{colour}": 1, "defender.defense": defense}
    assert reference.odds(attack(keys)).wounds.mean == Fraction(hits + 1, 8) * Fraction(blanks + 1, 6)
    surging = attack(keys | {"attacker.surge": "hit", "defender.surge": "block"})
    assert reference.odds(surging).wounds.mean == Fraction(hits + 2, 8) * Fraction(blanks, 6)


@pytest.mark.parametrize(
    ("cover", "dug_in", "saves"),
    [("light", False, 1), ("heavy", False, 2), ("light", True, 3), ("heavy", True, 4)],
)
def test_a_cover_die_saves_so_many_sixths(cover, dug_in, saves):
    odds = reference.odds(attack({"attacker.dice.red": 1, "defender.cover": cover, D + "dug_in": dug_in}))
    assert odds.wounds.mean == Fraction(1, 8) + Fraction(5, 8) * Fraction(6 - saves, 6)


@pytest.mark.parametrize(
    ("rules", "wounds_taken", "sixths"),
    [
        ("legion-2018", 1, [0, 3, 2, 1, 0]),
        ("legion-preview", 1, [6, 0, 0, 0, 0]),
        ("legion-preview", 2, [0, 3, 2, 1, 0]),
        ("legion-2026", 1, [0, 6, 0, 0, 0]),
        ("legion-2026", 2, [6, 0, 0, 0, 0]),
        ("legion-2018", 4, [0, 0, 0, 0, 6]),
    ],
)
def test_one_sure_wound_damages_a_vehicle(rules, wounds_taken, sixths):
    vehicle = {"defender.resilience": 2, "defender.health": 5, "defender.wounds_taken": wounds_taken}
    odds = reference.odds(attack({"attacker.dice.white": 1, A + "ram": 1, **vehicle}, rules))
    assert list(odds.vehicle_damage.values()) == [Fraction(n, 6) for n in sixths]


WORKED = {
    "cover is capped before Sharpshooter": (
        "legion-2018",
        {"defender.cover": "heavy", "defender.suppression": 1, A + "sharpshooter": 1},
        "hit hit hit  blank blank",
        {"wounds": 2},
    ),
    "cover and dodges come before Impact, and Armor after": (
        "legion-2018",
        {"defender.cover": "light", "defender.dodge": 1, A + "impact": 2, D + "armor": "all"},
        "hit hit crit  blank",
        {"wounds": 1, "suppression": 1},
    ),
    "Pierce cancels a block made from a surge": (
        "legion-2018",
        {"defender.surge": "block", A + "pierce": 1},
        "hit hit blank  surge surge",
        {"wounds": 1},
    ),
    "classic Impervious adds dice": (
        "legion-2018",
        {A + "pierce": 2, D + "impervious": True},
        "hit blank blank  block block block",
        {"wounds": 0},
    ),
    "today's Impervious lowers Pierce": (
        "legion-2026",
        {A + "pierce": 2, D + "impervious": True},
        "hit hit blank  block block",
        {"wounds": 1},
    ),
    "Low Profile rolls one die fewer": (
        "legion-2026",
        {"defender.cover": "light", D + "low_profile": True},
        "hit hit blank  surge  blank",
        {"wounds": 1},
    ),
    "classic Deflect returns a wound for each surge": (
        "legion-2018",
        {"defender.dodge": 1, D + "deflect": True},
        "hit hit hit  surge surge",
        {"wounds": 0, "wounds_back": 2},
    ),
    "today's Deflect returns one wound in all": (
        "legion-2026",
        {D + "deflect": True},
        "hit hit blank  surge surge",
        {"wounds": 0, "wounds_back": 1},
    ),
    "Primitive undoes Impact": (
        "legion-2026",
        {A + "impact": 1, A + "primitive": True, D + "armor": 3},
        "hit hit crit",
        {"wounds": 0},
    ),
    "a guardian's pierced block is a wound": (
        "legion-2026",
        {A + "pierce": 1, G + "guardian": 2, "guardian.defense": "red"},
        "hit hit blank  block blank",
        {"wounds": 0, "guardian_wounds": 2, "suppression": 1},
    ),
    "Sniper Team needs an upgraded die": (
        "legion-2026",
        {A + "sniper_team": True},
        "crit blank blank  block",
        {"wounds": 0},
    ),
}


@pytest.mark.parametrize(("rules", "keys", "faces", "expected"), WORKED.values(), ids=WORKED)
def test_three_red_dice_against_red_defense(rules, keys, faces, expected):
    scenario = attack({"attacker.dice.red": 3, "defender.defense": "red", **keys}, rules)
    thrown = vars(reference.throw(scenario, faces=faces.split(), play="quick"))
    assert {name: thrown[name] for name in expected} == expected


def test_a_quick_attack_reports_the_tokens_that_it_spent():
    scenario = attack(
        {
            "attacker.dice.red": 5,
            "attacker.aim": 1,
            "attacker.surge_tokens": 2,
            "defender.defense": "red",
            "defender.observation": 3,
            "defender.dodge": 1,
            "defender.shields": 2,
            "defender.surge_tokens": 2,
            A + "ion": 1,
        }
    )
    faces = ["blank", "blank", "hit", "hit", "surge", "hit", "blank", "hit", "surge", "blank", "blank"]
    outcome = scripted(quick_attack(scenario.values, scenario.switches), faces)
    assert outcome.wounds == 2
    assert outcome.spent == Spent(
        aims=1, observation=1, attacker_surges=1, dodges=1, shields=2, defender_surges=1
    )


def test_a_long_solve_stops_at_its_timeout():
    with pytest.raises(Error) as refusal:
        reference.odds(attack({"attacker.dice.red": 9, "attacker.aim": 9}), timeout=0.01)
    assert refusal.value.field == "timeout"
