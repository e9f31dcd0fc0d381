"""A side's command cards: the built-in ones by name, and users' own as tables."""

from __future__ import annotations

from typing import Any

from enfilade._common import limits, values
from enfilade.cards import CardSet, CommandCard, UnitCard, fields, in_core, notation
from enfilade.errors import Error, unknown
from enfilade.legion.battle_file.plan import Command

SHORT_HAND = ("Ambush", "Push", "Assault", "Standing Orders")
_KEYS = ("name", "pips", "orders", "returns", "commander", "units", "abilities", "permanent")


def spelled_out(value: Any, cards: CardSet, field: str) -> dict[str, Any]:
    """A card as a table that needs no card set."""
    if isinstance(value, str):
        value = cards._command_names.one(value, None, field)
    if not isinstance(value, CommandCard):
        given = values.table(value, field)
        values.only_keys(given, (*_KEYS, "unmodelled"), field)
        return given
    table: dict[str, Any] = {
        "name": value.name,
        "pips": value.pips,
        "orders": value.orders or 1,
        "returns": value.returns_to_hand,
    }
    if value.commanders:
        table["commander"] = list(value.commanders)
    table |= {key: item for key, item in fields.written(value).items() if key in ("abilities", "permanent")}
    if value.orders is None:
        table["unmodelled"] = "its text, and its orders, taken as 1"
    return table


def read(given: dict[str, Any], army: dict[int, tuple[str, UnitCard]], field: str) -> Command:
    """`army` has the name and the card of each of the side's units."""

    def described(key: str) -> list[int]:
        words = [values.name(word, f"{field}.{key}") for word in notation.items(given[key], f"{field}.{key}")]
        found = [
            index
            for index, (name, card) in army.items()
            if any(values.fold(word) == values.fold(name) or in_core.answers_to(card, word) for word in words)
        ]
        if not found:
            names = (name for name, _ in army.values())
            raise unknown("unit, rank or type in this army", ", ".join(words), names, f"{field}.{key}")
        return found

    for key in ("name", "pips", "orders"):
        if key not in given:
            raise Error("is missing", f"{field}.{key}")
    return Command(
        name=values.name(given["name"], f"{field}.name"),
        pips=values.whole(given["pips"], f"{field}.pips", 0, 4),
        orders=values.whole(given["orders"], f"{field}.orders", 0, limits.SIDE_UNITS),
        returns=values.flag(given.get("returns", False), f"{field}.returns"),
        commander=described("commander")[0] if "commander" in given else -1,
        units=tuple(described("units") if "units" in given else army),
        abilities=fields.abilities(given.get("abilities", ()), f"{field}.abilities", of_command=True),
        permanent=values.flag(given.get("permanent", False), f"{field}.permanent"),
    )
