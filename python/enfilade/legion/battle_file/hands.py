"""A side's command cards: the built-in ones by name, and users' own as tables."""

from __future__ import annotations

from typing import Any

from enfilade._common import shapes, values
from enfilade.cards import CardSet, CommandCard, UnitCard, fields, in_core
from enfilade.errors import unknown
from enfilade.legion.battle_file.plan import Command
from enfilade.legion.battle_file.tables import CommandTable

SHORT_HAND = ("Ambush", "Push", "Assault", "Standing Orders")


def spelled_out(value: Any, cards: CardSet, field: str) -> dict[str, Any]:
    """A card as a table that needs no card set."""
    if isinstance(value, str):
        value = cards._command_names.one(value, None, field)
    if not isinstance(value, CommandCard):
        return shapes.keys(CommandTable, value, field)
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


def read(table: dict[str, Any], army: dict[int, tuple[str, UnitCard]], field: str) -> Command:
    """`army` has the name and the card of each of the side's units."""

    def described(words: tuple[str, ...], key: str) -> list[int]:
        found = [
            index
            for index, (name, card) in army.items()
            if any(values.fold(word) == values.fold(name) or in_core.answers_to(card, word) for word in words)
        ]
        if not found:
            names = (name for name, _ in army.values())
            raise unknown("unit, rank or type in this army", ", ".join(words), names, f"{field}.{key}")
        return found

    given = shapes.read(CommandTable, table, field)
    return Command(
        name=given.name,
        pips=given.pips,
        orders=given.orders,
        returns=given.returns,
        commander=-1 if given.commander is None else described(given.commander, "commander")[0],
        units=tuple(army if given.units is None else described(given.units, "units")),
        abilities=given.abilities,
        permanent=given.permanent,
    )
