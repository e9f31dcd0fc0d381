"""The units that a matchup or a comparison is asked about, however they were given."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from enfilade._common import limits
from enfilade.cards import CardSet, FieldedUnit, UnitCard
from enfilade.cards.model import FACTIONS, RANKS
from enfilade.errors import Error

EVERY_UNIT = "every unit"


class Lineup(NamedTuple):
    title: str
    units: list[FieldedUnit]
    left_out: list[str]  # names in an army list that match no card
    notes: list[str]


def lineup(given: object, cards: CardSet, rules: str, field: str) -> Lineup:
    """An army list, a unit, or a sequence of either. None is every unit in the set."""
    if given is None:
        ordered = sorted(cards.units, key=lambda card: (FACTIONS.index(card.faction), RANKS.index(card.rank)))
        found = Lineup(EVERY_UNIT, [cards.equipped(FieldedUnit(card)) for card in ordered], [], [])
    else:
        parts = [
            _part(item, cards, rules, field) for item in islice(several(given), limits.MATCHUP_UNITS + 1)
        ]
        found = Lineup(
            parts[0].title if len(parts) == 1 else "",
            [unit for part in parts for unit in part.units],
            [name for part in parts for name in part.left_out],
            [note for part in parts for note in part.notes],
        )
    if not found.units:
        unknown = f" that matches a card, only {', '.join(found.left_out[:5])}" if found.left_out else ""
        raise Error(f"has no unit{unknown}", field)
    if len(found.units) > limits.MATCHUP_UNITS:
        raise Error(f"has more than the limit of {limits.MATCHUP_UNITS} units", field)
    return found


def several(given: Any) -> Sequence[Any]:
    """A sequence of things, from one of them or from many."""
    is_one = isinstance(given, str | bytes) or hasattr(given, "_fields") or not isinstance(given, Sequence)
    return [given] if is_one else given


def _part(given: Any, cards: CardSet, rules: str, field: str) -> Lineup:
    if isinstance(given, UnitCard | FieldedUnit) or (isinstance(given, str) and not _is_a_list(given, cards)):
        unit = cards.field(given, field=field)
        return Lineup(cards.label(unit), [unit], [], [])
    from enfilade.legion.lists.reading import read_list

    army = read_list(given, cards=cards, rules=rules)
    is_file = isinstance(given, os.PathLike) or (isinstance(given, str) and os.path.isfile(given))
    title = army.name if army.name not in ("", "Untitled") or not is_file else os.path.basename(given)
    # An unknown command card has no bearing here, but it may be a unit under the wrong heading.
    remarks = (*army.notes, *(problem.message for problem in army.unmatched_commands))
    left_out, notes = ([f"{title or field}, {line}" for line in lines] for lines in (army.left_out, remarks))
    return Lineup(title, list(army.fielded(partial=True)), left_out, notes)


def _is_a_list(text: str, cards: CardSet) -> bool:
    """Whether the text is a pasted army list, or the path or link of one, and so not a unit's name."""
    from enfilade.legion.lists.links import is_link

    pasted = "\n" in text or text.lstrip().startswith("{")
    if pasted or text == "-" or is_link(text) or os.path.exists(text):
        return True
    like_a_path = re.search(r"\.[A-Za-z]\w{0,3}$", text) or os.path.isdir(os.path.dirname(text))
    return bool(like_a_path) and not cards._unit_names.exactly(text[: limits.NAME])
