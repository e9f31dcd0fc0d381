"""Cards as plain data: writing any card, and reading the built-in ones, which need no checks."""

from __future__ import annotations

from typing import Any

from enfilade._common import values
from enfilade.cards import notation
from enfilade.cards.model import (
    Ability,
    BattleCard,
    Card,
    CommandCard,
    Dice,
    Keyword,
    Range,
    Restriction,
    UnitCard,
    UpgradeCard,
    Weapon,
)
from enfilade.cards.restrictions import restriction

KINDS: dict[str, type[Card]] = {
    "units": UnitCard,
    "upgrades": UpgradeCard,
    "commands": CommandCard,
    "battle_cards": BattleCard,
}
KEYWORD_LISTS = ("keywords", "card_keywords", "effects", "conditional", "removes")
RESTRICTIONS = ("only", "no_slot_for", "adds_slots_for", "never_with", "discount_with")
_ABILITY_KEYS = {"if" if name == "condition" else name: name for name in Ability._fields}
_NOTATIONS: dict[str, Any] = {
    **dict.fromkeys(KEYWORD_LISTS, notation.keywords),
    **dict.fromkeys(RESTRICTIONS, restriction),
    "dice": notation.dice,
    "range": notation.reach,
}


def slug(*words: str) -> str:
    return values.fold(" ".join(words)).replace("_", "-")


def written(value: Any) -> Any:
    """A card, or a part of one, as plain data that `fields.read` takes back. Defaults are left out."""
    if not isinstance(value, tuple):
        return value
    kind: Any = type(value)
    if kind is tuple:
        return list(map(written, value))
    if kind in (Keyword, Dice, Range):
        return str(value)
    if isinstance(value, Restriction):
        return {value.test: value.value or written(value.parts)}
    defaults = kind._field_defaults
    pairs = zip(kind._fields, value, strict=True)
    table = {
        key: written(item) for key, item in pairs if key not in defaults or not _same(item, defaults[key])
    }
    if kind is Ability:
        return {key: table[name] for key, name in _ABILITY_KEYS.items() if name in table}
    return table


def unchecked(kind: Any, table: dict[str, Any]) -> Any:
    """The card that was written so. It spares a first answer the import of msgspec."""
    made = {}
    for key, value in table.items():
        if key in _NOTATIONS:
            value = _NOTATIONS[key](value, key)
        elif part := {"weapons": Weapon, "abilities": Ability}.get(key):
            value = tuple(unchecked(part, each) for each in value)
        made[_ABILITY_KEYS.get(key, key)] = tuple(value) if type(value) is list else value
    return kind(**made)


def _same(item: object, default: object) -> bool:
    """Only `True` counts, since a user's array answers with an array."""
    return (item == default) is True
