"""Lists that were kept in a spreadsheet, whose header says what each column holds."""

from __future__ import annotations

import csv
import re

from enfilade.cards.names import squashed
from enfilade.errors import quoted
from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.lines import Line

_HEADINGS = {
    "unit": "units?|(unit)?name",
    "count": "qty|quantity|count",
    "upgrades": "upgrades?[0-9]*",
    "known": "rank|(unit)?type|no|points|pts|cost|total|",  # the cards give these
}
_HEADING = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _HEADINGS.items()))


def flattened(lines: list[Line], lexicon: Lexicon, notes: list[str]) -> list[Line]:
    """The lines without any header, and with each row below one written as "3x Unit: Upgrade"."""
    flat = []
    header: list[str] = []
    separator = ""
    for line in lines:
        mark = next((mark for mark in "\t|;," if mark in line.text), ",")
        titles = _cells(line, mark)
        roles = [
            (found and found.lastgroup) or "" for found in map(_HEADING.fullmatch, map(squashed, titles))
        ]
        if (
            "unit" in roles
            and sum(bool(role and title) for role, title in zip(roles, titles, strict=True)) > 1
        ):
            header, separator = roles, mark
            strange = (title for title, role in zip(titles, roles, strict=True) if not role)
            notes += [f"{line.where}: the column {quoted(title)} was not read" for title in strange]
        else:
            flat.append(_row(line, header, separator, lexicon) if header else line)
    return flat


def _cells(line: Line, separator: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    ]


def _row(line: Line, header: list[str], separator: str, lexicon: Lexicon) -> Line:
    """The row in plain words, or as it is if it does not fit the header."""
    # A line has lost its leading marks, so a row that starts with empty cells is short.
    cells = _cells(line, separator)
    for shift in range(header.index("unit") + 1):
        row = list(zip(header[shift:] + ["upgrades"] * len(cells), cells, strict=False))
        unit = next((cell for role, cell in row if role == "unit"), "")
        count = next((cell for role, cell in row if role == "count" and cell), "")
        number = re.fullmatch(r"(?:x ?)?([0-9]+)(?:[.,]0+)?(?:E\+0+| ?x)?", count)
        if "units" in lexicon.loose_kinds(unit) and (number or not count):
            upgrades = ", ".join(cell for role, cell in row if role == "upgrades" and cell)
            return line._replace(text=f"{f'{number[1]}x ' if number else ''}{unit}: {upgrades}".rstrip(": "))
    return line
