"""The `[[sides]]` of a battle file: each one's name, zones, units and command cards."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from enfilade._common import limits, shapes, values
from enfilade._common.words import numbered
from enfilade.cards import FieldedUnit, UnitCard
from enfilade.errors import Error
from enfilade.legion.battle_file import hands
from enfilade.legion.battle_file.library import Library
from enfilade.legion.battle_file.tables import SideTable, UnitTable


class Entry(NamedTuple):
    """One unit of an army. `written` is what the file says of it besides its cards, for storing."""

    unit: FieldedUnit
    given: UnitTable
    written: dict[str, Any]
    field: str


class Side(NamedTuple):
    name: str
    zones: Any  # as the file gives them, or None
    entries: list[Entry]
    hand: list[dict[str, Any]]
    notes: list[str]  # what its list left in doubt


def read(given: SideTable, index: int, library: Library, rules: str, folder: Path) -> Side:
    field = f"sides[{index}]"
    name = ("Blue", "Red")[index]
    hand: Any = given.hand
    entries, notes = [], []
    if given.list is not None:
        from enfilade.legion.lists.links import is_link
        from enfilade.legion.lists.reading import read_list

        source = given.list
        if not (isinstance(source, str) and is_link(source)):
            source = folder / values.name(source, f"{field}.list")
        army = read_list(source, cards=library.cards, rules=rules)
        dropped = (f"{card.cause}, and was left out ({card.where})" for card in army.unmatched_commands)
        notes = [f"{army.source}: {note}" for note in (*army.notes, *dropped)]
        entries += [Entry(unit, UnitTable(unit.card.name), {}, f"{field}.list") for unit in army.fielded()]
        name = army.name or name
        hand = army.commands if hand is None and army.commands else hand
    for number, unit in enumerate(given.units):
        entries += _entries(unit, f"{field}.units[{number}]", library, given.faction)
    if not 1 <= len(entries) <= limits.SIDE_UNITS:
        raise Error(
            f"has {len(entries)} units, and a side has from 1 to the limit of {limits.SIDE_UNITS}",
            f"{field}.units",
        )
    cards = values.entries(hands.SHORT_HAND if hand is None else hand, f"{field}.hand", limits.HAND)
    return Side(
        name=given.name or values.name(name, f"{field}.name"),
        zones=given.zones,
        entries=entries,
        hand=[hands.spelled_out(card, library.cards, where) for where, card in cards],
        notes=notes,
    )


def _entries(value: Any, field: str, library: Library, faction: str | None) -> list[Entry]:
    table = shapes.keys(UnitTable, {"unit": value} if isinstance(value, str) else value, field)
    given = shapes.read(UnitTable, table, field)
    unit = library.field(given.unit, given.upgrades, faction, field)
    written = {key: item for key, item in table.items() if key not in ("unit", "upgrades", "count")}
    return [Entry(unit, given, written, field)] * given.count


def unique_names(entries: list[Entry]) -> list[str]:
    """Each unit's own name, or its card's. Titles tell namesakes apart, and copies are numbered."""
    cards = [entry.unit.card for entry in entries]

    def called(card: UnitCard) -> str:
        shared = any(other.name == card.name and other.title != card.title for other in cards)
        return card.full_name if shared else card.name

    return numbered([e.given.name or values.name(called(e.unit.card), f"{e.field}.name") for e in entries])
