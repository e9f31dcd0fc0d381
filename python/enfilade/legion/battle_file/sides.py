"""The `[[sides]]` of a battle file: each one's name, zones, units and command cards."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from enfilade._common import limits, values
from enfilade._common.words import numbered
from enfilade.cards import FieldedUnit, UnitCard
from enfilade.errors import Error
from enfilade.legion.battle_file import hands, starts
from enfilade.legion.battle_file.library import Library


class Entry(NamedTuple):
    """One unit of an army. `given` is what the file says of it besides its cards."""

    unit: FieldedUnit
    given: dict[str, Any]
    field: str


class Side(NamedTuple):
    name: str
    zones: Any  # as the file gives them, or None
    entries: list[Entry]
    hand: list[dict[str, Any]]
    notes: list[str]  # what its list left in doubt


def read(value: Any, index: int, library: Library, rules: str, folder: Path) -> Side:
    field = f"sides[{index}]"
    given = values.table(value, field)
    values.only_keys(given, ("name", "faction", "zones", "hand", "list", "units"), field)
    faction = values.name(given["faction"], f"{field}.faction") if "faction" in given else None
    name, hand = ("Blue", "Red")[index], given.get("hand")
    entries, notes = [], []
    if "list" in given:
        from enfilade.legion.lists.links import is_link
        from enfilade.legion.lists.reading import read_list

        source = given["list"]
        if not (isinstance(source, str) and is_link(source)):
            source = folder / values.name(source, f"{field}.list")
        army = read_list(source, cards=library.cards, rules=rules)
        dropped = (f"{card.cause}, and was left out ({card.where})" for card in army.unmatched_commands)
        notes = [f"{army.source}: {note}" for note in (*army.notes, *dropped)]
        entries += [Entry(unit, {}, f"{field}.list") for unit in army.fielded()]
        name = army.name or name
        hand = army.commands if hand is None and army.commands else hand
    for where, unit in values.entries(given.get("units", ()), f"{field}.units", limits.SIDE_UNITS):
        entries += _entries(unit, where, library, faction)
    if not 1 <= len(entries) <= limits.SIDE_UNITS:
        raise Error(
            f"has {len(entries)} units, and a side has from 1 to the limit of {limits.SIDE_UNITS}",
            f"{field}.units",
        )
    cards = values.entries(hands.SHORT_HAND if hand is None else hand, f"{field}.hand", limits.HAND)
    return Side(
        name=values.name(given.get("name", name), f"{field}.name"),
        zones=given.get("zones"),
        entries=entries,
        hand=[hands.spelled_out(card, library.cards, where) for where, card in cards],
        notes=notes,
    )


def _entries(value: Any, field: str, library: Library, faction: str | None) -> list[Entry]:
    given = {"unit": value} if isinstance(value, str) else values.table(value, field)
    values.only_keys(given, ("unit", "upgrades", "name", "count", *starts.KEYS, *starts.SYNONYMS), field)
    for word, usual in starts.SYNONYMS.items():
        if word in given:
            if usual in given:
                raise Error(f"means the same as {usual}, which is given too", f"{field}.{word}")
            given[usual] = given.pop(word)
    if "unit" not in given:
        raise Error("is missing", f"{field}.unit")
    unit = library.field(given.pop("unit"), given.pop("upgrades", ()), faction, field)
    return [Entry(unit, given, field)] * values.whole(
        given.pop("count", 1), f"{field}.count", 1, limits.SIDE_UNITS
    )


def unique_names(entries: list[Entry]) -> list[str]:
    """Each unit's own name, or its card's. Titles tell namesakes apart, and copies are numbered."""
    cards = [entry.unit.card for entry in entries]

    def called(card: UnitCard) -> str:
        shared = any(other.name == card.name and other.title != card.title for other in cards)
        return card.full_name if shared else card.name

    return numbered(
        [values.name(e.given.get("name", called(e.unit.card)), f"{e.field}.name") for e in entries]
    )
