"""Attacks between cards, and card sets, in the JavaScript package."""

import json
from random import Random

import pytest

import enfilade
from enfilade.cards import CardSet, builtin
from web.tests.agreement import ROOT
from web.tests.questions import README, WRONG, spoiled

CONDITIONS = ("moved", "high_ground", "engaged", "on_mission", "exhausted", "dug_in", "wheel_mode")


def random_side(random, cards):
    card = random.choice(cards.units)
    unit = cards.field(card)
    # A few that it may not take, too.
    upgrades = [
        one for one in cards.upgrades if not unit.misfit(one) or random.random() < 0.3 / len(cards.upgrades)
    ]
    names = [one.name for one in random.sample(upgrades, min(len(upgrades), random.randrange(3)))]
    return {"unit": cards.label(unit).split(" + ")[0], "upgrades": names}


def random_attack(random, cards):
    attacker = random_side(random, cards) | {"aim": random.randrange(2)}
    defender = random_side(random, cards) | {
        "dodge": random.randrange(2),
        "cover": random.choice(["none", "heavy"]),
    }
    conditions = {random.choice(CONDITIONS): True, "range": random.choice([None, "melee", 1, 2, 2])}
    return conditions | {"attacker": attacker, "defender": defender}


def test_the_readmes_question(engine):
    odds = engine.agrees("odds", README)
    assert f"Mean wounds: {odds['wounds']['mean']:.6f}" in (ROOT / "README.md").read_text()
    assert engine.agrees("advise", README, "red: hit blank, white: 4 blanks")
    assert engine.agrees("roll", README, 100, seed=1)


@pytest.mark.parametrize("rules", ["legion-2026", "legion-2018", "legion-preview"])
def test_built_in_cards(engine, rules):
    random = Random(rules)
    attacks = (random_attack(random, builtin(rules)) | {"rules": rules} for _ in range(100))
    assert sum(bool(engine.agrees("odds", attack)) for attack in attacks) > 50


def test_real_cards(engine, full_set):
    random = Random(3)
    attacks = (random_attack(random, full_set[0]) for _ in range(150))
    assert sum(bool(engine.agrees("odds", attack, cards=full_set)) for attack in attacks) > 70


def test_focus_fire_by_cards(engine):
    attackers = [
        "Stormtroopers + DLT-19",
        {"unit": "Darth Vader", "range": "melee"},
        {"dice": "3b", "cover": "none"},
    ]
    for defender in ({"unit": "Rebel Troopers + Z-6", "cover": "light"}, {"unit": "Luke", "wounds_taken": 2}):
        assert engine.agrees(
            "focus", {"range": 2, "attackers": attackers, "defender": defender}, order="best"
        )


def test_wrong_values_get_the_same_refusals(engine):
    paths = [
        "range",
        "melee",
        "overrun",
        "arc",
        "defender_arc",
        "pips",
        "moved",
        "guardian",
        "guardian.unit",
        "rnage",
    ]
    paths += [
        f"attacker.{key}"
        for key in ("unit", "upgrades", "faction", "weapons", "minis", "aim", "dice", "aims")
    ]
    paths += [
        f"defender.{key}" for key in ("unit", "minis", "health", "wounds_taken", "backup", "keywords.armor")
    ]
    refused = [not engine.agrees("odds", changed) for changed in spoiled(README, paths)]
    assert 0.5 < sum(refused) / len(refused) < 0.95
    for weapons in ("DLT-19", "3 x E-11", {"E-11": 2}, ["dlt19", "e11"], "unarmed", "bazooka"):
        engine.agrees("odds", README | {"attacker": README["attacker"] | {"weapons": weapons}})


def test_names_are_found_as_in_python(engine, full_set):
    names = ["vader", "Luke", "AT-RT", "AT-RT (Republic)", "AT-RT (GAR)", "B1 droid + e5c", "Stromtroopers"]
    names += ["Stormtroopers + DLT-91", "Stormtroopers + E-11", "AT-ST + Mortar", "Phase I Clones", "padme"]
    names += ["Stormtroopers + Force Push", "Stormtroopers + Z-6 Trooper", "rebel trooper + z6 + frags"]
    for name in names:
        for cards in (full_set, (None, None)):
            engine.agrees("odds", {"attacker": {"unit": name}, "defender": {"defense": "red"}}, cards=cards)


def test_a_unit_is_offered_the_upgrades_that_python_lets_it_take(engine, full_set):
    cards, path = full_set
    sides = enfilade.cards.model.SIDES
    for card in cards.units:
        if card.equip:
            continue
        unit = cards.field(card)
        army = card.faction if card.faction in sides else None
        allowed = {
            one.id
            for one in cards.upgrades
            if not unit.misfit(one, sides.get(army))
            and (not army or one.faction not in sides or one.faction == army)
        }
        offered = engine.ask("upgradesFor", str(path), cards.label(unit))["answer"]
        assert {cards.upgrade(choice["name"], on=unit).id for choice in offered} == allowed, card.name


def test_exported_cards_load_in_both_packages(engine, cli, tmp_path):
    (tmp_path / "house.toml").write_text(
        '[[units]]\nname = "Stormtroopers"\nminis = 6\naliases = ["Sturmtrüppen"]'
    )
    path = tmp_path / "cards.json"
    assert cli("cards", "export", path, "--cards", tmp_path / "house.toml").status == 0
    cards = enfilade.cards.load(path)
    assert engine.agrees("odds", README, cards=(cards, path))["dice"]["white"] == 6
    assert engine.ask("hash", "\ufeff" + path.read_text())["answer"] == cards.hash


def test_a_damaged_card_set_loads_or_is_refused(engine):
    random, whole = Random(4), builtin().to_dict()
    whole |= {kind: whole[kind][:4] for kind in ("units", "upgrades", "commands")}
    assert engine.ask("hash", json.dumps(whole))["answer"] == CardSet.from_dict(whole).hash
    for text in ("", "{", "[]", "null", '{"aa": {"cardName": "Luke"}}', json.dumps(whole | {"version": 9})):
        assert "refusal" in engine.ask("hash", text)
    for _ in range(400):
        table = changed = json.loads(json.dumps(whole))
        while True:
            key = random.choice(list(table) if isinstance(table, dict) else range(len(table)))
            if not isinstance(table[key], dict | list) or not table[key] or random.random() < 0.2:
                break
            table = table[key]
        table[key] = random.choice(WRONG)
        assert "crash" not in engine.ask("hash", json.dumps(changed))
