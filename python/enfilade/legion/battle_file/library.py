"""The cards that a battle draws on, and the copy of them that makes it self-contained."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from enfilade import cards as card_sets
from enfilade._common import limits, values
from enfilade.cards import CardSet, FieldedUnit, UnitCard, UpgradeCard, fields, house_rules, notation
from enfilade.cards.choosing import resolve
from enfilade.errors import Error


class Library:
    """Looks units up by name.

    A battle's `cards` may name card files, hold the tables of one, or hold cards under their names. One of
    those with an `id` is whole and stands alone; any other changes or adds a card, as in a card file.
    """

    def __init__(self, given: Any, cards: object, rules: str, folder: Path) -> None:
        self.cards: CardSet = resolve(cards, rules)
        self.used: dict[str, UnitCard | UpgradeCard] = {}
        self._whole: dict[str, UnitCard | UpgradeCard] = {}
        if isinstance(given, Mapping):
            self._add(given)
        elif given is not None:
            names = (
                [("cards", given)]
                if isinstance(given, str)
                else values.entries(given, "cards", limits.CARD_FILES)
            )
            paths = [folder / values.name(name, field) for field, name in names]
            self.cards = card_sets.load(*paths, base=self.cards, rules=rules)

    def _add(self, given: Mapping[Any, Any]) -> None:
        changes: list[house_rules.Change] = []
        for key, value in given.items():
            name = values.name(key, "cards")
            if not isinstance(value, Mapping):
                changes += house_rules.changes_in_data({name: value}, "cards")
                continue
            field = f"cards.{name}"
            table = values.table(value, field)
            if "id" not in table:
                changes.append(house_rules.Change(field, None, {"name": name} | table))
            elif "slot" in table:
                self._whole[values.fold(name)] = fields.read(UpgradeCard, house_rules.respelled(table), field)
            else:
                self._whole[values.fold(name)] = fields.read(UnitCard, house_rules.respelled(table), field)
        if changes:
            try:
                self.cards = house_rules.apply(self.cards, changes, "the battle")
            except Error as error:
                where = ": ".join(filter(None, (error.source, error.field)))
                raise Error(error.cause, where, error.suggestions) from None

    def field(self, name: Any, upgrades: Any, faction: str | None, field: str) -> FieldedUnit:
        """A unit with its upgrades."""
        own = self._whole.get(values.fold(name)) if isinstance(name, str) else None
        if isinstance(own, UnitCard):
            unit = FieldedUnit(own)
        else:
            unit = self.cards.field(name, faction=faction, field=field)
        for upgrade in notation.items(upgrades, f"{field}.upgrades", "+"):
            card = self._whole.get(values.fold(upgrade)) if isinstance(upgrade, str) else None
            if not isinstance(card, UpgradeCard):
                card = self.cards.upgrade(upgrade, on=unit, faction=faction, field=field)
                if card.id in unit.card.equip and card in unit.upgrades:
                    continue
            unit = FieldedUnit(unit.card, (*unit.upgrades, card))
        return unit

    def keep(self, card: UnitCard | UpgradeCard) -> str:
        """Notes that the battle uses a card, and returns the name that it is kept under."""
        kind = "unit" if isinstance(card, UnitCard) else "upgrade"  # one of each may share an id
        for name in (
            card.name,
            card.full_name,
            f"{card.name} ({card.id})",
            f"{card.name} ({kind} {card.id})",
        ):
            taken = next((key for key in self.used if values.fold(key) == values.fold(name)), name)
            if self.used.setdefault(taken, card) == card:
                return taken
        raise Error(f"two different cards have the id {card.id!r}", "cards")

    def written(self) -> dict[str, Any]:
        return {name: fields.written(card) for name, card in self.used.items()}


def misfit(unit: FieldedUnit) -> str | None:
    """Why a unit cannot have its upgrades, each of which needs a slot of its own."""
    overfilled = (
        f"{unit.card.name} has too few {slot.replace('_', ' ')} slots for these upgrades"
        for slot in unit._overfilled
    )
    return next(filter(None, [*map(unit.misfit, unit.upgrades), *overfilled]), None)
