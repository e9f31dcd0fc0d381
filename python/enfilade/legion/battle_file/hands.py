"""A side's command cards: the built-in ones by name, and users' own as tables."""

from __future__ import annotations

from functools import cache
from typing import Any

from enfilade._common import shapes, values
from enfilade._core import legion_battle
from enfilade.cards import CardSet, CommandCard, FieldedUnit, fields, in_core
from enfilade.cards.supplement import packaged_tables
from enfilade.errors import unknown
from enfilade.legion.battle_file.plan import Command
from enfilade.legion.battle_file.tables import CommandTable

SHORT_HAND = ("Ambush", "Push", "Assault", "Standing Orders")
_AS_PRINTED = ("abilities", "permanent", "weapons", "unmodelled", *fields.COMMAND_TERMS)


def spelled_out(value: Any, cards: CardSet, field: str) -> dict[str, Any]:
    """A card as a table that needs no card set."""
    if isinstance(value, str):
        value = cards._command_names.one(value, None, field)
    if not isinstance(value, CommandCard):
        return shapes.keys(CommandTable, value, field)
    table: dict[str, Any] = {
        "name": value.name,
        "pips": value.pips if value.printed_pips is None else value.printed_pips,
        "orders": 1 if value.orders is None else value.orders,
        "returns": value.returns_to_hand,
    }
    if value.commanders:
        table["commander"] = list(value.commanders)
    table |= {key: item for key, item in fields.written(value).items() if key in _AS_PRINTED}
    if value.orders is None and not value.receivers:
        table["unmodelled"] = "its text, and its orders, taken as 1"
    return table


@cache
def _forces() -> dict[str, dict[str, Any]]:
    return {values.fold(name): rules | {"name": name} for name, rules in packaged_tables("forces").items()}


def of_battle_force(name: str, field: str | None) -> list[dict[str, Any]]:
    """The standing card that holds a battle force's special rules, if it has any.

    An unknown force is refused if a `field` names it. One from a list is played without its rules.
    """
    from enfilade.legion.army import formats  # slow to load, and most battles have no battle force

    force = formats.battle_force(name)
    if force is None and field is not None:
        raise unknown("battle force", name, (known.name for known in formats.battle_forces().values()), field)
    rules = _forces().get(values.fold(force.name)) if force else {"name": name, "unmodelled": "its rules"}
    return [] if rules is None else [{"pips": 0, "orders": 0, "standing": True} | rules]


def read(table: dict[str, Any], army: dict[int, tuple[str, FieldedUnit]], field: str) -> Command:
    """`army` has the name and the cards of each of the side's units."""

    def fits(word: str, name: str, unit: FieldedUnit) -> bool:
        names = [name, *(upgrade.name for upgrade in unit.upgrades if upgrade.minis)]
        return values.fold(word) in map(values.fold, names) or in_core.answers_to(unit.card, word)

    def described(words: tuple[str, ...], key: str) -> tuple[int, ...]:
        found = tuple(index for index, one in army.items() if any(fits(word, *one) for word in words))
        if not found:
            names = (name for name, _ in army.values())
            raise unknown("unit, rank or type in this army", ", ".join(words), names, f"{field}.{key}")
        return found

    given = shapes.read(CommandTable, table, field)
    characters = () if given.commander is None else described(given.commander, "commander")
    same = ("name", "pips", "orders", "returns", "abilities", "permanent", "standing", "weapons")
    return Command(
        **{key: getattr(given, key) for key in (*same, *fields.COMMAND_TERMS)},
        commander=characters[0] if characters else -1,
        characters=characters,
        owners=given.commander or (),
        units=tuple(army) if given.units is None else described(given.units, "units"),
    )


def unmodelled(table: dict[str, Any], card: Command, switches: dict[str, bool]) -> list[str]:
    """What a battle leaves out of a card, which was read from this table."""
    stated = [table["unmodelled"]] if "unmodelled" in table else []
    return [f"{card.name}: {what}" for what in stated + legion_battle.unmodelled_in_command(card, switches)]
