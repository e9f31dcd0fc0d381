"""CSV as people and their spreadsheets save it, and CSV in which users' text stays text."""

from __future__ import annotations

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from enfilade._common import files, limits
from enfilade._common.values import fold
from enfilade.errors import Error, quoted

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")

# What "13/4" or "1-3" becomes: "13-Apr", "Apr-13", "13-avr.", "13/04/2026" or "2026-04-13".
_MONTH = r"(?i:jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[inl]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])\w{0,6}\.?"
_DATE = (
    rf"\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+|\d\d?[/.]\d\d?[/.]\d{{4}}|\d{{4}}-\d\d-\d\d[ \d:]*"
)


class Row(NamedTuple):
    """A row's filled cells by folded heading. `place` names its file and line for `Error.within`."""

    place: str
    cells: dict[str, str]


def with_date_hint(error: Error, cells: Mapping[str, object]) -> Error:
    """The refusal of a row, with a word on any cell at fault that a spreadsheet has turned into a date."""
    for heading, cell in cells.items():
        at_fault = heading == error.field or (isinstance(cell, str) and cell in error.cause)
        if at_fault and isinstance(cell, str) and re.fullmatch(_DATE, cell):
            hint = f"A spreadsheet may have made a date of {cell!r}: format the column as text and retype it"
            return Error(f"{error.cause}. {hint}", error.field, source=error.source)
    return error


def is_csv(text: str, source: str) -> bool:
    """Whether a file is CSV and not TOML or JSON: by its name, or failing that by how its lines start."""
    suffix = os.path.splitext(source)[1].lower()
    if suffix in (".csv", ".tsv", ".toml", ".json"):
        return suffix.endswith("sv")
    return bool(text.strip()) and not re.search(r'^[ \t]*+(?:[\[{]|[\w."-]++ *+=)', text, re.MULTILINE)


def read_rows(text: str, source: str, headings: Collection[str]) -> list[Row]:
    """The rows under the header, which is the line near the top with the most of the known `headings`.

    Any of four delimiters will do. A title above the header, empty rows, empty columns and a repeated header
    are passed over. The caller judges unknown headings.
    """
    files.check_size(len(text), limits.CSV_CHARACTERS, "characters of CSV", source)
    delimiter, header_line = _find_header(text, source, headings)
    files.check_size(text.count(delimiter) + text.count("\n"), limits.CSV_CELLS, "cells", source)
    blank = " " if delimiter == "\t" else " \t"
    text = re.sub(f'"[{blank}\u00a0]++(?=[{delimiter}\n]|$)', '"', text)  # spaces after a closing quote
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    rows = []
    line = 1
    try:
        for record in reader:
            place, line, cells = f"{source}, line {line}", reader.line_num + 1, list(map(_plain, record))
            if reader.line_num == header_line:
                header = list(map(fold, cells))
                if repeats := [name for name, times in Counter(header).items() if name and times > 1]:
                    raise Error("heads two columns", min(repeats), source=place)
            elif header and any(cells) and not _repeats(header, cells):
                rows.append(Row(place, _by_heading(header, cells, place)))
            if len(rows) > limits.CSV_ROWS or line > 5 * limits.CSV_ROWS:
                raise Error(f"has more than the limit of {limits.CSV_ROWS:,} rows", source=source)
    except csv.Error as error:
        raise Error(f"is not valid CSV: {error}", source=f"{source}, line {line}") from None
    return rows


def _find_header(text: str, source: str, headings: Collection[str]) -> tuple[str, int]:
    known = set(map(fold, headings))
    best = (0, ",", 0)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            for record in islice(reader, _LINES_ABOVE_HEADER):
                score = len(known.intersection(fold(cell[:100]) for cell in record[:1000]))
                if score > best[0]:
                    best = (score, delimiter, reader.line_num)
        except csv.Error:
            continue
    if not best[0]:
        raise Error(f"has no header with columns such as {', '.join(list(headings)[:4])}", source=source)
    return best[1:]


def _repeats(header: list[str], cells: list[str]) -> bool:
    return len(cells) == len(header) and all(map(str.__eq__, map(fold, cells), header))


def _by_heading(header: list[str], cells: list[str], place: str) -> dict[str, str]:
    for column, cell in enumerate(cells):
        if cell and (column >= len(header) or not header[column]):
            raise Error(f"{quoted(cell)} is in column {column + 1}, which has no heading", source=place)
    return {heading: cell for heading, cell in zip(header, cells, strict=False) if cell}


def _plain(cell: str) -> str:
    """A cell without its dressing: spaces, the marks that force text, and a whole number's zeros."""
    cell = cell.strip()
    if not cell or cell.isalnum():
        return cell
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    elif cell.startswith("'") and (cell[1:].startswith(_FORMULA_STARTS) or cell[1:2].isdigit()):
        cell = cell[1:]
    # Scientific notation is taken only where it shows every digit.
    if (parts := re.fullmatch(r"(-?\d)(?:[.,](\d+))?[eE]\+?0*(\d)", cell)) and len(parts[2] or "") >= int(
        parts[3]
    ):
        digits, places = parts[2] or "", int(parts[3])
        if not digits[places:].strip("0"):
            return parts[1] + digits[:places]
    # Three zeros could be a thousand, so they are left for the caller to refuse.
    whole = re.fullmatch(r"([-+\u2212]?\d+)(?:[.,]00?)?", cell)
    return whole[1].replace("\u2212", "-") if whole else cell


def to_csv(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> str:
    """CSV text. Lists are joined with semicolons, and no text can be taken for a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_as_cell, columns))
    writer.writerows([_as_cell(row.get(column)) for column in columns] for row in rows)
    return out.getvalue()


def _as_cell(value: object) -> object:
    if isinstance(value, list | tuple):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    guarded = value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
    return ("'" if guarded else "") + value.replace("\r", "\n")
