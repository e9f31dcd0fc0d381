"""Legion HQ's cards, and workload W4: the largest attack of every unit among them, with 0 to 4 aims."""

import os
from contextlib import suppress
from pathlib import Path

import enfilade
from enfilade.cards import FieldedUnit

OUTSIDE = Path(os.environ.get("ENFILADE_TEST_DATA", ""))
# Cover and a dodge tell hits from crits, which makes the most work for the solver.
TARGET = {"defender": "Stormtroopers", "cover": "heavy", "dodge": 1}


def full_set():
    """A fresh copy, so that no run profits from the names and the hash that an earlier one worked out."""
    path = OUTSIDE / "cards" / "legionhq" / "cards.json"
    return enfilade.cards.load(path) if path.is_file() else enfilade.cards.imported()


def largest_loadout(unit, cards):
    """The unit with each slot filled by the upgrade that could bring the most dice."""

    def dice(upgrade):
        weapons = upgrade.weapons or (unit.card.weapons if upgrade.minis else ())
        return max((sum(weapon.dice) for weapon in weapons), default=0) * max(upgrade.minis, 1)

    chosen = ()
    for slot in unit.slots:
        fitting = [card for card in cards.upgrades if card.slot == slot and dice(card) and card not in chosen]
        if fitting := [card for card in fitting if not unit.misfit(card)]:
            chosen += (max(fitting, key=dice),)
    return FieldedUnit(unit.card, chosen)


def largest_attack(unit, cards):
    """In melee or at range 1 or 2, whichever throws the most dice. None for an unarmed unit."""
    attacks = []
    for where in ({"melee": True}, {"range": 1}, {"range": 2}):
        with suppress(enfilade.Error):
            attacks.append(enfilade.legion.attack(unit, cards=cards, **TARGET, **where))
    return max(attacks, key=lambda attack: sum(attack.dice.values()), default=None)


def real_attacks(cards):
    """Each distinct attack, by its attacker's name and its aims."""
    named = {}
    for unit in (largest_loadout(cards.field(card), cards) for card in cards.units):
        if attack := largest_attack(unit, cards):
            scenario = attack.to_dict()
            for aims in range(5):
                scenario["attacker"]["aim"] = aims
                named.setdefault(enfilade.load(scenario), f"{unit.name} with {aims} aims")
    return {name: attack for attack, name in named.items()}
