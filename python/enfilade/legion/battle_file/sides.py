"""The `[[sides]]` of a battle file: each one's name, zones, units and command cards."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade._common import limits, shapes, values
from enfilade._common.words import numbered
from enfilade.cards import FieldedUnit, UnitCard
from enfilade.errors import Error
from enfilade.legion.battle_file import hands
from enfilade.legion.battle_file.library import Library, misfit
from enfilade.legion.battle_file.tables import SideTable, UnitTable
from enfilade.legion.missions.building import Deck, read_deck

if TYPE_CHECKING:
    from enfilade.legion.army.army_list import ArmyList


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
    left_out: list[str]  # the names on its list that fit no card
    deck: Deck


def read(given: SideTable, index: int, library: Library, rules: str, folder: Path) -> Side:
    field = f"sides[{index}]"
    name = ("Blue", "Red")[index]
    hand: Any = given.hand
    entries, notes, left_out = [], [], list(given.unmodelled)
    deck = Deck((), given.faction or "")
    force = given.battle_force
    if given.list is not None:
        army = _army(given.list, f"{field}.list", library, rules, folder)
        deck = Deck(army.battle_cards, army.faction)
        dropped = (f"{card.cause}, and was left out ({card.where})" for card in army.unmatched_commands)
        notes = [f"{army.source}: {note}" for note in (*army.notes, *dropped)]
        left_out += [f"{army.name or army.source}, {line}" for line in army.left_out]
        units = _fielded(army, given.partial)
        for unit in units:
            written = {"any_upgrades": True} if misfit(unit) else {}  # its battle force may allow them
            entries.append(Entry(unit, UnitTable(unit.card.name), written, f"{field}.list"))
        name = army.name or name
        force = force or army.battle_force
        hand = army.commands if hand is None and army.commands else hand
    for number, unit in enumerate(given.units):
        entries += _entries(unit, f"{field}.units[{number}]", library, given.faction)
    if not 1 <= len(entries) <= limits.SIDE_UNITS:
        raise Error(
            f"has {len(entries)} units, and a side has from 1 to the limit of {limits.SIDE_UNITS}",
            f"{field}.units",
        )
    cards = values.entries(hands.SHORT_HAND if hand is None else hand, f"{field}.hand", limits.HAND)
    standing = hands.of_battle_force(force, given.battle_force and f"{field}.battle_force") if force else []
    return Side(
        name=given.name or values.name(name, f"{field}.name"),
        zones=given.zones,
        entries=entries,
        hand=[hands.spelled_out(card, library.cards, where) for where, card in cards] + standing,
        notes=notes,
        left_out=left_out,
        deck=deck if given.deck is None else Deck(read_deck(given.deck, f"{field}.deck"), deck.faction),
    )


def _army(source: object, field: str, library: Library, rules: str, folder: Path) -> ArmyList:
    # These are slow to load, and most battles name no list.
    from enfilade.legion.army.army_list import ArmyList
    from enfilade.legion.lists.links import is_link
    from enfilade.legion.lists.reading import read_list

    if isinstance(source, ArmyList):
        if source.rules != rules:
            raise Error(f"was read for {source.rules}, and this battle is {rules}", field)
        return source
    if not (isinstance(source, str) and is_link(source)):
        source = folder / values.name(source, field)
    return read_list(source, cards=library.cards, rules=rules)


def _fielded(army: ArmyList, partial: bool) -> tuple[FieldedUnit, ...]:
    try:
        return army.fielded(partial=partial)
    except Error as error:
        cause = f"{error.cause} (with `partial = true`, its side plays on without what is not matched)"
        raise Error(cause, error.field, error.suggestions).within(army.source) from None


def _entries(value: Any, field: str, library: Library, faction: str | None) -> list[Entry]:
    table = shapes.keys(UnitTable, {"unit": value} if isinstance(value, str) else value, field)
    given = shapes.read(UnitTable, table, field)
    unit = library.field(given.unit, given.upgrades, faction, field)
    if not given.any_upgrades and (reason := misfit(unit)):
        raise Error(reason, field)
    written = {key: item for key, item in table.items() if key not in ("unit", "upgrades", "count")}
    return [Entry(unit, given, written, field)] * given.count


def unique_names(entries: list[Entry]) -> list[str]:
    """Each unit's own name, or its card's. Titles tell namesakes apart, and copies are numbered."""
    cards = [entry.unit.card for entry in entries]

    def called(card: UnitCard) -> str:
        shared = any(other.name == card.name and other.title != card.title for other in cards)
        return card.full_name if shared else card.name

    return numbered([e.given.name or values.name(called(e.unit.card), f"{e.field}.name") for e in entries])
