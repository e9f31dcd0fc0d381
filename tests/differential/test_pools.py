"""Attacks by name, formed by the core and by the reference, from random cards, abilities and options."""

import random
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest

import enfilade
from enfilade._core import legion_attack, legion_pools
from enfilade.cards import FieldedUnit, builtin, load
from enfilade.cards.model import Ability, Dice, Range, UpgradeCard, Weapon
from enfilade.legion.pools.options import scenario_of, side_table
from enfilade.reference.legion import pools

HOUSE = load(Path(__file__).parents[1] / "cards" / "house.toml")
OPTIONS = {
    **dict.fromkeys(
        ("surge_tokens", "defender_surge_tokens", "observation", "smoke", "attacker_dodge"), (1,)
    ),
    **dict.fromkeys(("dodge", "shields", "suppression", "wounds_taken", "attacker_wounds"), (1, 2)),
    **dict.fromkeys(("moved", "exhausted", "high_ground", "on_mission", "dug_in", "wheel_mode"), (True,)),
    "backup": (True,),
    "visible": (1,),
    "attacker_minis": (1,),
    "cover": ("light", "heavy"),
    "defender_arc": ("sides", "rear"),
    "pips": (2, 3),
}
KEYWORDS = (
    *(
        "Pierce 1",
        "Impact 2",
        "Critical 1",
        "Precise 1",
        "Blast",
        "Spray",
        "Assault 1",
        "Anti-Materiel 1",
        "Ram 1",
    ),
    *("Armor", "Armor 1", "Cover 1", "Immune: Pierce", "Impervious", "Tenacity 2", "Hunter", "Jedi Hunter"),
    *("Lethal 1", "High Velocity", "Duck and Cover", "Hold the Line", "Danger Sense 2", "Pierce 1 per aim"),
)
LASTING = (
    *(f"keyword {keyword}" for keyword in KEYWORDS),
    *(
        "lose keyword Armor",
        "lose keyword Precise",
        "lose keyword Pierce",
        "lose keyword Nimble",
        "courage +1",
    ),
    *(
        "add dice 1 red",
        "add dice 1 white per lost mini at most 2",
        "add dice 1 black per wound",
        "upgrade dice 2",
    ),
    *("surge hit", "surge crit", "surge block", "forbid spending aim", "forbid spending dodge"),
)
TOKENS = (
    "gain aim 1",
    "gain dodge 1",
    "gain surge 1",
    "remove dodge all",
    "gain suppression 1",
    "remove aim 1",
)
TESTS = (
    *(
        "wounded",
        "hurt",
        "not hurt",
        "engaged",
        "moved",
        "not moved",
        "melee",
        "ranged",
        "weapon used",
        "corps",
    ),
    *("with aim", "not with dodge", "with Precise", "trooper", "vehicle or droid", "empire", "contesting"),
    *(
        "not ordered",
        "suppressed",
        "within 2",
        "in sight",
        "named Stormtroopers",
        "not commander or operative",
    ),
)


def ability(draw):
    when = draw.choice(("always", "form pool", "form pool", "defend", "activation start", "free action"))
    in_pool = when in ("form pool", "defend")
    steps = [draw.choice(LASTING + TOKENS * (2 * in_pool)) for _ in range(draw.choice((1, 1, 2)))]
    if not in_pool and draw.random() < 0.15:
        steps.append(draw.choice(("keyword Arsenal 2", "keyword Versatile", "forbid attacks")))
    subjects = ["", "", "", "", "each enemy", "each allied within 1"]
    subjects += ["1 enemy within 2", "up to 2 allied, repeating"] * (when != "always")
    subjects += ["attacker", "defender", "it"] * in_pool
    about = draw.choice(("", "attacker is ", "defender is ")) if in_pool else ""
    text = {
        "who": draw.choice(subjects),
        "condition": about + draw.choice(TESTS) if draw.random() < 0.4 else "",
    }
    if when == "always":
        return Ability(when, "; ".join(steps), **text)
    text["on"] = draw.choice(("", "", "", "enemy", "allied")) if when != "free action" else ""
    text["cost"] = draw.choice(("", "", "", "exhaust", "spend aim 1", "spend dodge 1"))
    return Ability(when, draw.choice(("; ", " | ")).join(steps), may=draw.random() < 0.2, **text)


def house_card(draw, number):
    weapons = (Weapon(f"Gun {number}", Dice(0, 1, 1), Range(0, 3)),) * (draw.random() < 0.3)
    minis = int(draw.random() < 0.2)
    return UpgradeCard(
        f"house-{number}",
        f"Charm {number}",
        "gear",
        1,
        minis=minis,
        weapons=weapons,
        abilities=(ability(draw),),
    )


def fielded(draw, cards, units, charms):
    unit = cards.field(draw.choice(units))
    fitting = [card for card in cards.upgrades if not unit.misfit(card)]
    upgrades = draw.sample(fitting, min(len(fitting), draw.randrange(3)))
    upgrades += [house_card(draw, number) for number in range(draw.choice(charms))]
    return FieldedUnit(unit.card, (*unit.upgrades, *upgrades))


def question(seed, charms):
    draw = random.Random(seed)
    rules, cards = draw.choice(
        (("legion-2026", HOUSE), ("legion-2026", HOUSE), ("legion-2018", builtin("legion-2018")))
    )
    options = {key: draw.choice(choices) for key, choices in OPTIONS.items() if draw.random() < 0.15}
    options |= {
        "rules": rules,
        "aim": draw.randrange(3),
        "range": draw.choice((None, None, None, 0, 1, 2, 3)),
    }
    guardians = [unit for unit in cards.units if any(keyword.name == "guardian" for keyword in unit.keywords)]
    if guardians and draw.random() < 0.15:
        options["guardian"] = fielded(draw, cards, guardians, charms)
    scenario = scenario_of(options)
    for side in ("attacker", "defender"):
        scenario[side] |= side_table(fielded(draw, cards, cards.units, charms), side)
    if draw.random() < 0.1:
        scenario["attacker"]["keywords"] = {"pierce": 1, "critical": 0}
        scenario["defender"] |= draw.choice(({"minis": 7}, {"health": 3}, {"keywords": {"shielded": 1}}))
    return scenario, cards


def solved(attack):
    asked = legion_attack.Question(bytes(attack.values.values()), bytes(attack.switches.values()))
    return asked.odds(False, 0, None).distribution(0)[1]


def both(seed, charms):
    """The core's attack and the reference's, or nothing if both refuse."""
    scenario, cards = question(seed, charms)
    try:
        core = enfilade.load(scenario, cards=cards)
    except enfilade.Error as refusal:
        field = refusal.field
    else:
        return core, pools.form(scenario, cards, solved)
    with pytest.raises(enfilade.Error) as twins:
        pools.form(scenario, cards, solved)
    assert twins.value.field == field, seed
    return None


def test_printed_cards_form_the_same_attack_and_get_the_same_account():
    pairs = {seed: pair for seed in range(300) if (pair := both(seed, charms=(0,)))}
    for seed, (core, twin) in pairs.items():
        assert core.values == twin.values, seed
        assert set(core.unmodelled) == {name for account in twin.accounts for name in account.unmodelled}, (
            seed
        )
        for name in (name for account in twin.accounts for name in account.waiting + account.outside):
            assert name in " ".join(core.notes), seed
    assert len(pairs) > 150


def test_house_abilities_lead_to_an_attack_that_is_as_good():
    seen = Counter()
    for seed in range(300):
        if pair := both(seed, charms=(0, 1, 1, 2)):
            core, twin = pair
            # Equally good choices may fall either way.
            assert core.values in twin.rivals, seed
            assert solved(core) == pytest.approx(solved(twin), abs=1e-9), seed
            seen["acted"] += any(line.startswith("Charm") for line in core.pool)
            seen["declined"] += "not worth using" in " ".join(core.notes)
    assert seen["acted"] > 60
    assert seen["declined"] > 5


def test_the_reference_answers_by_names_without_the_core():
    scenario = {
        "range": 3,
        "attacker": {"unit": "Stormtroopers + DLT-19", "aim": 1},
        "defender": {"unit": "Rebel Troopers", "cover": "heavy"},
    }
    with mock.patch.object(legion_pools, "form", None), mock.patch.object(legion_attack, "Question", None):
        assert float(enfilade.reference.odds(scenario).wounds.mean) == pytest.approx(2.118920, abs=5e-7)
