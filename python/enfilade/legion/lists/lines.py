"""Pasted text as plain lines: no markup, one kind of dash and quote, and each bullet set apart."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from enfilade._common import limits
from enfilade.errors import quoted
from enfilade.legion.lists.draft import within

PIP = "\u2022"

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032`\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2014\u2015", "--")
    | dict.fromkeys("\u00b7\u2219\u25cf\u26ab\u2b24\uf0b7", PIP)
    | dict.fromkeys("\u00d7\u2715\u2716", " x ")
    | {chr(ord("\u2460") + index): f"{index + 1}. " for index in range(20)}  # numbers in circles
)
_BREAK = re.compile(
    r"""\|\| | <br\ ?/?> | </(?:p|li|div|tr|h[1-6])>  # tournament sites write || for a line break
    # Where the breaks were lost: before a heading, and after a unit's total.
    | (?<=[0-9)])\ (?=(?:commanders?|operatives?|corps|special\ forces|supports?|heav(?:y|ies)|commands):)
    | (?:(?<==\ [0-9]{2})|(?<==\ [0-9]{3}))\ (?=\ ?[-\u2013]\ )""",
    re.VERBOSE | re.IGNORECASE,
)
_TAG = (
    r"/?(?:b|i|u|p|em|strong|span|div|ul|ol|li|list|code|pre|quote|spoiler|h[1-6])(?:[ =][^<>\[\]]{0,200})?"
)
_MARKUP = re.compile(
    rf"<{_TAG}>|\[{_TAG}\]|\x1b\[[0-9;]*[a-z]|\*\*+|__+|'''\w*|\\(?=[-+*.()\[\]])", re.IGNORECASE
)
_THOUSANDS = re.compile(r"(?<![\w,.])([12]),([0-9]{3})(?![0-9,])")
_NUMBERING = r"""[0-9]{1,2}[.)](?:\s|(?=[A-Za-z]{2}))
    | (?:\#\ ?(?![0-9]+\ ?x\b) | (?i:no\.?\ ?|(?:unit|activation)\ \#?) | (?=0[0-9])) [0-9]{1,2}[.):]?\s
    | [0-9]{1,2}(?:st|nd|rd|th)[.):]\s
    | (?:(?:[IVX]{1,4}|[ivx]{1,4}|[a-z])[.)] | [A-Z]\))\s"""
_BULLET = re.compile(rf"""(?:{_NUMBERING}|o\ (?=[A-Z0-9])|[^\w(\["']|_)*""", re.VERBOSE)
_SPACED_CELL = re.compile(r"(?<=\S) {2,}([0-9]{1,2}) {2,}(?=\w)")
_STRUCK = re.compile(
    r"~~.{1,400}?~~|[<\[](s|del|strike)[>\]].{1,400}?[<\[]/\1[>\]]|^[ \t]*//.*", re.IGNORECASE
)
_DITTO = ('"', "''", '" "', "\u3003")


class Line(NamedTuple):
    where: str
    style: tuple[int, str]  # its indent and its bullet, which tell units from their upgrades
    text: str
    after_blank: bool
    number: int | None = None  # of a bullet such as "2." or "#2"


def plain_lines(text: str, notes: list[str]) -> Iterator[Line]:
    """The lines that hold a letter or a digit. What is struck out goes to the notes."""
    after_blank = True
    count = 0
    for number, whole in enumerate(text.splitlines(), start=1):
        where = f"line {number}"
        for part in _BREAK.split(whole):
            within(len(part.strip()), limits.LIST_LINE, "characters", where)
            for struck in _STRUCK.finditer(part):
                notes.append(f"{where}: passed over {quoted(_plain(struck[0]))}, which is struck out")
            line = _plain(_STRUCK.sub("", part))
            if line.strip() in _DITTO:
                notes.append(f"{where}: passed over a ditto mark: write the unit again")
            if not any(character.isalnum() for character in line):
                after_blank = True
                continue
            count += 1
            within(count, limits.LIST_NAMES, "lines")
            within(len(line.strip()), limits.LIST_LINE, "characters", where)
            body = _BULLET.sub("", line, count=1)
            lead = line[: len(line) - len(body)].expandtabs(4)
            indent = len(lead) - len(lead.lstrip())
            bullet = re.sub(r"[0-9]+(?:st|nd|rd|th)?|\b[IVX]+\b", "1", "".join(lead.split()))
            bullet = re.sub(r"\b(?:[ivx]+|[A-Za-z])(?=[.)])", "a", bullet)
            # One space of indent is as often a slip as a level.
            style, digits = (indent // 2, bullet), re.search(r"[0-9]+(?!.*[0-9])", lead)
            yield Line(
                where,
                style,
                re.sub(" +", " ", _SPACED_CELL.sub(r"\t\1\t", body)).strip(),
                after_blank,
                int(digits[0]) if digits else None,
            )
            after_blank = False


def _plain(line: str) -> str:
    if "&" in line and len(line) <= limits.LIST_LINE:
        line = html.unescape(line)
    line = _MARKUP.sub("", unicodedata.normalize("NFKC", line.translate(_PLAIN)))
    line = _THOUSANDS.sub(r"\1\2", line)
    return "".join(character for character in line if character.isprintable() or character == "\t")
