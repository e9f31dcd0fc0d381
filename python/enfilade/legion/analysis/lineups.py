"""The units that a matchup or a comparison is asked about, however they were given."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from enfilade.cards import CardSet, FieldedUnit, UnitCard
from enfilade.errors import Error

MOST_UNITS = 2000


class Lineup(NamedTuple):
    title: str
    units: list[FieldedUnit]
    left_out: list[str]  # names in an army list that match no card
    notes: list[str]


def lineup(given: object, cards: CardSet, rules: str, field: str) -> Lineup:
    """An army list, a unit, or a sequence of either. None is every unit in the set."""
    if given is None:
        found = Lineup("Every unit", [cards.equipped(FieldedUnit(card)) for card in cards.units], [], [])
    else:
        is_several = (
            isinstance(given, Sequence) and not isinstance(given, str) and not hasattr(given, "_fields")
        )
        items: Any = given if is_several else [given]
        parts = [_part(item, cards, rules, field) for item in items[: MOST_UNITS + 1]]
        found = Lineup(
            parts[0].title if len(parts) == 1 else "",
            [unit for part in parts for unit in part.units],
            [name for part in parts for name in part.left_out],
            [note for part in parts for note in part.notes],
        )
    if not found.units:
        unknown = f" that matches a card, only {', '.join(found.left_out[:5])}" if found.left_out else ""
        raise Error(f"has no unit{unknown}", field)
    if len(found.units) > MOST_UNITS:
        raise Error(f"has more than the limit of {MOST_UNITS} units", field)
    return found


def _part(given: Any, cards: CardSet, rules: str, field: str) -> Lineup:
    if isinstance(given, UnitCard | FieldedUnit) or (isinstance(given, str) and not _is_a_list(given)):
        unit = cards.field(given, field=field)
        return Lineup(cards.label(unit), [unit], [], [])
    from enfilade.legion.lists import read_list

    army = read_list(given, cards=cards, rules=rules)
    is_file = isinstance(given, os.PathLike) or (isinstance(given, str) and os.path.isfile(given))
    title = army.name if army.name not in ("", "Untitled") or not is_file else os.path.basename(given)
    return Lineup(title, list(army.fielded(partial=True)), list(army.left_out), list(army.notes))


def _is_a_list(text: str) -> bool:
    """Whether the text is a pasted army list or the path of one, and so not a unit's name."""
    pasted = "\n" in text or text.lstrip().startswith("{")
    return pasted or text == "-" or text.lower().endswith((".json", ".txt")) or os.path.exists(text)
