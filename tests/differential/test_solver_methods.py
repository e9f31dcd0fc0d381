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
    pool = {"attacker.dice.red": 2, "attacker.dice.white": 3, "attacker.aim": 2}
    attack = loaded(pool | {"defender.defense": "red", "defender.cover": "heavy"} | keys)
    trusted = {(core.FACES[first], core.FACES[second]) for first, second in attack._question.face_order(0)}
    assert EVERY_PAIR - trusted == doubted
    assert_same_by_every_method(attack)


def test_under_ram_a_hit_is_rerolled_and_a_blank_of_its_colour_kept():
    keys = {"attacker.dice.white": 2, "defender.observation": 1, A + "ram": 2, "defender.dodge": 1}
    attack = loaded(keys | {"defender.defense": "none"})
    # Every die but a hit becomes a crit, and one hit is dodged. The token saves a lone hit 7 times in 8.
    lone_hit, two_hits = 2 * 7 / 64, 1 / 64
    assert enfilade.odds(attack).wounds.mean == pytest.approx(2 - lone_hit / 8 - two_hits)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("dice", [(0, 0, 0), (0, 22, 0), (1, 0, 21), (4, 4, 3)], ids=str)
def test_empty_lopsided_and_large_pools(dice, quick):
    pool = {f"attacker.dice.{colour}": count for colour, count in zip(core.COLOURS, dice, strict=True)}
    keys = {"attacker.aim": 2, A + "critical": 1, "defender.defense": "red", "defender.dodge": 1}
    assert_same_by_every_method(loaded(pool | keys), quick)
