"""The solver's shortcuts and vectors against its general method, on pools too large for the reference."""

from random import Random

import pytest

import enfilade
from enfilade._core import legion_attack as core
from tests.differential.agreement import TOLERANCE
from tests.differential.legion_scenarios import THEMES, A, D, loaded, random_keys, random_sequence

PATHS = [core.PATHS.index(name) for name in enfilade.available_lanes()]
TRAPS = {
    "any keywords": {},
    "Ram": {A + "ram": 1, "defender.dodge": 1},
    "Critical without conversion": {A + "critical": 1, "attacker.surge": "none", "defender.cover": "heavy"},
    "Lethal": {A + "lethal": 1, "attacker.aim": 2},
    "Marksman": {A + "marksman": True, "defender.cover": "light"},
    "ties between colours": {D + "armor": "all"},
    "both tokens": {"defender.observation": 2},
}
POOL = {"attacker.dice.red": 2, "attacker.dice.white": 3, "attacker.aim": 2}
SHELTERED = {"defender.defense": "red", "defender.cover": "heavy"}
EVERY_PAIR = {
    ("crit", "hit"),
    ("crit", "surge"),
    ("crit", "blank"),
    ("hit", "surge"),
    ("hit", "blank"),
    ("surge", "blank"),
}


def figures(attack, quick, at_least, path, shortcuts):
    odds = attack._question.odds_by(quick, at_least, path, shortcuts)
    return [*(odds.distribution(which)[0] for which in range(len(core.RESULTS))), odds.removed()]


def assert_same_by_every_method(attack, quick=False, at_least=0):
    """Results that nobody plays for are compared too, since they show how ties were broken."""
    general = figures(attack, quick, at_least, core.PATHS.index("scalar"), False)
    fast = [figures(attack, quick, at_least, path, True) for path in PATHS]
    assert all(found == fast[0] for found in fast), attack.to_dict()
    for found, expected in zip(fast[0], general, strict=True):
        assert found == pytest.approx(expected, abs=TOLERANCE, rel=0), attack.to_dict()


def random_attacks(seed, count, keys):
    random = Random(seed)
    for _ in range(count):
        drawn = random_keys(random, random.sample(sorted(THEMES), 2), random.randint(3, 8))
        attack = loaded(drawn | {"attacker.aim": random.randint(1, 3)} | keys)
        if attack and sum(attack.dice.values()) <= 10:
            yield attack


@pytest.mark.parametrize("trap", TRAPS)
@pytest.mark.parametrize("goal", [{}, {"at_least": 2}, {"quick": True}], ids=str)
def test_every_method_gives_the_same_odds(trap, goal):
    attacks = list(random_attacks(f"{trap} {goal}", 25, TRAPS[trap]))
    assert len(attacks) > 12
    for attack in attacks:
        assert_same_by_every_method(attack, **goal)


def test_focus_fire_is_the_same_without_shortcuts():
    random, compared = Random(13), 0
    while compared < 25:
        attacks = [loaded(keys | {"attacker.aim": 1}) for keys in random_sequence(random, 2, 4)]
        if not all(attacks) or any(sum(attack.dice.values()) > 5 for attack in attacks):
            continue
        questions = [[attack._question] for attack in attacks]
        fast, general = (
            core.focus(questions, False, 0, False, None, shortcuts=on)[2][-1] for on in (True, False)
        )
        assert [counts for _, counts in fast] == [counts for _, counts in general]
        assert [end[0] for end in fast] == pytest.approx([end[0] for end in general], abs=TOLERANCE, rel=0)
        compared += 1


@pytest.mark.parametrize(
    ("keys", "doubted"),
    [
        ({"attacker.surge_tokens": 1}, set()),
        ({A + "critical": 1}, {("hit", "surge")}),
        ({A + "critical": 1, "attacker.surge": "hit"}, {("hit", "surge")}),
        # Ram makes a crit of a blank or an unconverted surge, where cover might have stopped a hit.
        ({"attacker.surge_tokens": 1, A + "ram": 1}, {("hit", "surge"), ("hit", "blank")}),
    ],
)
def test_every_lift_is_tried_between_faces_whose_order_fails(keys, doubted):
    attack = loaded(POOL | SHELTERED | keys)
    trusted = {(core.FACES[first], core.FACES[second]) for first, second in attack._question.face_order(0)}
    assert EVERY_PAIR - trusted == doubted
    assert_same_by_every_method(attack)


@pytest.mark.parametrize(
    ("keys", "at_least", "fast"),
    [
        ({}, 0, True),
        ({A + "critical": 1}, 0, True),
        ({A + "precise": 3}, 0, True),
        ({A + "lethal": 1}, 0, True),
        ({A + "marksman": True}, 0, True),
        ({A + "overwhelm": True}, 0, True),
        ({D + "armor": "all"}, 0, True),
        ({"attacker.aim": 0, "defender.observation": 2}, 0, True),
        ({}, 2, False),
        ({A + "ram": 1}, 0, False),
        ({A + "critical": 1, "attacker.surge": "none"}, 0, False),
        ({A + "critical": 1, D + "armor": "all"}, 0, True),
        ({A + "precise": 4}, 0, False),
        ({"defender.observation": 1}, 0, False),
        ({A + "duelist": True, "melee": True, "defender.dodge": 1}, 0, False),
        ({"switches.rerolled_hits_suppress": True}, 0, False),
    ],
    ids=str,
)
def test_the_general_solver_takes_over_where_it_must(keys, at_least, fast):
    attack = loaded(POOL | SHELTERED | {"attacker.surge": "hit"} | keys)
    assert attack._question.is_solved_worst_first(at_least) == fast
    assert_same_by_every_method(attack, at_least=at_least)


def test_the_general_solver_takes_choices_that_overkill_all_but_ties():
    pool = {f"attacker.dice.{colour}": 5 for colour in core.COLOURS} | {
        "attacker.aim": 2,
        "attacker.surge": "hit",
    }
    target = {"defender.defense": "white", "defender.dodge": 1}
    assert loaded(pool | target)._question.is_solved_worst_first(0)
    assert not loaded(pool | target | {"defender.minis": 1})._question.is_solved_worst_first(0)


def worst_first_attacks(seed, count):
    """Attacks for the fast solver, many with hits that are worthless, so that colours tie."""
    random = Random(seed)
    while count:
        keys = random_keys(random, random.sample(sorted(THEMES), random.randint(1, 2)), random.randint(0, 5))
        keys |= {f"attacker.dice.{colour}": random.randint(0, 4) for colour in core.COLOURS}
        keys |= {"attacker.aim": random.randint(1, 3), A + "precise": random.choice([0, 0, 1, 1, 2, 3])}
        keys |= {"attacker.surge": random.choice(["hit", "hit", "crit", "none"])}
        keys |= {A + "critical": random.randint(0, 2), "defender.dodge": random.randint(0, 3)}
        keys |= {D + "armor": random.choice([0, 0, 1, 2, 3, 5, "all"])}
        attack = loaded(keys)
        if attack and sum(attack.dice.values()) <= 12 and attack._question.is_solved_worst_first(0):
            count -= 1
            yield attack


@pytest.mark.parametrize(("seed", "count"), [(1, 40), pytest.param(2, 600, marks=pytest.mark.bulk)])
def test_the_fast_solver_breaks_ties_as_the_general_one_does(seed, count):
    for attack in worst_first_attacks(seed, count):
        assert_same_by_every_method(attack)


def test_under_ram_a_hit_is_rerolled_and_a_blank_of_its_colour_kept():
    keys = {"attacker.dice.white": 2, "defender.observation": 1, A + "ram": 2, "defender.dodge": 1}
    attack = loaded(keys | {"defender.defense": "none"})
    # Every die but a hit becomes a crit, and one hit is dodged. The token saves a lone hit 7 times in 8.
    lone_hit, two_hits = 2 * 7 / 64, 1 / 64
    assert enfilade.odds(attack).wounds.mean == pytest.approx(2 - lone_hit / 8 - two_hits)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("dice", [(0, 0, 0), (0, 22, 0), (1, 0, 21), (4, 4, 3), (7, 5, 6)], ids=str)
def test_empty_lopsided_and_large_pools(dice, quick):
    pool = {f"attacker.dice.{colour}": count for colour, count in zip(core.COLOURS, dice, strict=True)}
    keys = {"attacker.aim": 2, A + "critical": 1, "defender.defense": "red", "defender.dodge": 1}
    assert_same_by_every_method(loaded(pool | keys), quick)
