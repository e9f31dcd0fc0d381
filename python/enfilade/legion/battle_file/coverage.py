"""How far a battle models a card set."""

from __future__ import annotations

from enfilade._common import rule_sets
from enfilade._core import legion_battle
from enfilade.cards import FieldedUnit, UnitCard
from enfilade.cards.choosing import resolve
from enfilade.legion.battle_file import hands, switches

_BEARER = UnitCard("bearer", "Bearer", "rebel", "corps", 0, "white", base_mm=27)


def battle_coverage(*, cards: object = None, rules: str = rule_sets.DEFAULT) -> list[str]:
    """All that a battle would name as unmodelled on these cards. Whatever is not listed takes effect."""
    card_set = resolve(cards, rules)
    in_force, _ = switches.read(rule_sets.read_legion(rules), {})
    units = [
        FieldedUnit(card._replace(minis=max(card.minis, 1))) for card in card_set.units
    ]  # some have only upgrades' minis
    units += [FieldedUnit(_BEARER, (upgrade,)) for upgrade in card_set.upgrades]
    found = [
        line
        for unit in units
        for line in legion_battle.Armies([(unit._in_core, 0)], in_force).profiles()[0]["unmodelled"]
    ]
    for card in card_set.commands:
        table = hands.spelled_out(card, card_set, card.name)
        table.pop("commander", None)
        found += hands.unmodelled(table, hands.read(table, {}, card.name), in_force)
    return list(dict.fromkeys(found))
