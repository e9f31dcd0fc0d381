"""The units that an attack names."""

from __future__ import annotations

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from enfilade._core import legion_cards
from enfilade.cards.card_set import CardSet
from enfilade.cards.fielded import FieldedUnit
from enfilade.errors import Error

_KEPT = 4096


class Found(NamedTuple):
    """A unit with what its attacks need, none of which depends on the other side."""

    in_core: legion_cards.FieldedUnit
    label: str
    minis: int
    faults: tuple[str, ...]


_FOUND: WeakKeyDictionary[CardSet, dict[object, Found]] = WeakKeyDictionary()


def take_unit(table: dict[str, Any], side: str, cards: CardSet) -> FieldedUnit | None:
    """The unit that a side's table names, if it names one. Those keys leave the table."""
    if "unit" not in table:
        if "upgrades" in table:
            raise Error("is missing, though upgrades are given", f"{side}.unit")
        return None
    return cards.field(
        table.pop("unit"), table.pop("upgrades", ()), faction=table.pop("faction", None), field=side
    )


def find(table: dict[str, Any], side: str, cards: CardSet) -> Found | None:
    """As `take_unit`, and quick for a name that these cards have been asked for before."""
    name = table.get("unit")
    is_one_name = type(name) is str and "upgrades" not in table and "faction" not in table
    known = _FOUND.setdefault(cards, {}) if is_one_name else {}
    if known and name in known:
        return known[table.pop("unit")]
    unit = take_unit(table, side, cards)
    if unit is None:
        return None
    found = Found(unit._in_core, cards.label(unit), len(unit.minis), faults(unit))
    if is_one_name and len(known) < _KEPT:
        known[name] = found
    return found


def faults(unit: FieldedUnit) -> tuple[str, ...]:
    """Notes on upgrades that are applied though they have no slot."""
    return tuple(
        f"Not a legal unit: {unit.card.name} has too few {slot.replace('_', ' ')} slots for "
        + " and ".join(card.name for card in unit.upgrades if card.slot == slot)
        for slot in unit._overfilled
    )
