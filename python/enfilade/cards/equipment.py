"""What a unit can equip."""

from __future__ import annotations

from enfilade._common import rule_sets
from enfilade.cards import notation
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, UnitCard, UpgradeCard


def upgrades_for(
    unit: str | UnitCard | FieldedUnit,
    *,
    faction: str | None = None,
    cards: object = None,
    rules: str = rule_sets.DEFAULT,
) -> list[UpgradeCard]:
    """The upgrades that a unit may take, by slot and then by price, whether or not that slot is full.

    `faction` is that of the army, which decides some of a mercenary's.
    """
    card_set = resolve(cards, rules)
    army = "" if faction is None else notation.faction(faction, "faction")
    return fitting(card_set, card_set.field(unit, faction=faction), army)


def fitting(cards: CardSet, unit: FieldedUnit, faction: str = "") -> list[UpgradeCard]:
    own = faction or unit.card.faction
    armies = (own,) if faction or own in SIDES else (own, *unit.card.hired_by)
    places = {slot: place for place, slot in enumerate(dict.fromkeys(unit.slots))}
    found = [
        card
        for card in cards.upgrades
        if card.slot in places or card.slot == "counterpart" or card.needs_no_slot or card.no_slot_for
        if any(
            (card.faction not in SIDES or card.faction == army) and not unit.misfit(card, SIDES.get(army))
            for army in armies
        )
    ]
    return sorted(
        found, key=lambda card: (places.get(card.slot, len(places)), card.slot, card.points, card.name)
    )
