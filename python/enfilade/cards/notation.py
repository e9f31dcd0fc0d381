"""Dice, ranges, keywords, slots and factions, read from the ways that people write them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from enfilade._common import limits, values
from enfilade.cards.glossary import OTHER_SPELLINGS, PRINTED
from enfilade.cards.model import COLOURS, FACTIONS, RANKS, SLOTS, Dice, Keyword, Keywords, Range
from enfilade.errors import Error, quoted


def text(value: object, field: str) -> str:
    """One line of text, without stray spaces or control characters."""
    if not isinstance(value, str):
        raise Error(f"must be text, not {quoted(value)}", field)
    line = " ".join(value.split())
    if len(line) > limits.NAME:
        raise Error(f"is longer than the limit of {limits.NAME} characters", field)
    if line.isascii() and line.isprintable():
        return line
    from unicodedata import normalize

    return normalize("NFC", "".join(filter(str.isprintable, re.sub("\x1b\\[[0-9;]*m", "", line)))).strip()


def name(value: object, field: str) -> str:
    line = text(value, field)
    if not any(map(str.isalnum, line)):
        raise Error(f"must have a letter or a digit in it, not {quoted(value)}", field)
    return line


def unit_type(value: object, field: str) -> str:
    kind = values.fold(text(value, field)).replace("infantry", "trooper").replace("repulser", "repulsor")
    if not kind.endswith(("trooper", "vehicle")):
        raise Error(f'must be a kind of trooper or vehicle ("ground vehicle"), not {quoted(value)}', field)
    return kind


def items(value: object, field: str, separators: str = ";|\n") -> list[Any]:
    """A list, which a spreadsheet's cell writes as one text with separators."""
    if isinstance(value, str):
        lines = value.translate(dict.fromkeys(map(ord, separators), "\0")).split("\0")
        value = [part.strip() for part in lines if part.strip()]
    if not isinstance(value, list | tuple):
        raise Error(f"must be a list, not {quoted(value)}", field)
    if len(value) > limits.CARD_LIST:
        raise Error(f"has more than the limit of {limits.CARD_LIST} entries", field)
    return list(value)


def choice(choices: Collection[str], **other_words: str) -> Callable[[object, str], str]:
    """A reader of one word from `choices`, which `other_words` give further spellings of."""

    def read(value: object, field: str) -> str:
        if isinstance(value, str):
            key = values.fold(value)
            value = other_words.get(key, key if key in choices else value)
        return values.word(value, field, choices)

    return read


# The preview rulebook's translation has its own words for four slots.
slot = choice(
    SLOTS,
    condition="hardpoint",
    equipment="gear",
    grenade="grenades",
    communication="comms",
    communications="comms",
)
defense = choice(("red", "white"), r="red", w="white")
rank = choice(RANKS, special="special_forces")
faction = choice(
    FACTIONS,
    imperial="empire",
    galactic_empire="empire",
    rebels="rebel",
    rebel_alliance="rebel",
    gar="republic",
    galactic_republic="republic",
    cis="separatist",
    separatists="separatist",
    separatist_alliance="separatist",
    mercenaries="mercenary",
    mandalorians="mandalorian",
)


def dice(value: object, field: str) -> Dice:
    """Dice from "2 red, 1 black", "2r1b", "RRB" or a table of colours."""
    counts: dict[str, Any] = dict.fromkeys(COLOURS, 0)
    if isinstance(value, Mapping):
        counts |= values.table(value, field)
        values.only_keys(counts, COLOURS, field)
    elif (written := text(value, field).lower()) != "no dice":
        term = r"(?:(\d+) ?x? ?)?(red|black|white|r|b|w)[ ,+]*"
        if not written or re.sub(term, "", written):
            raise Error(f'must be dice such as "2 red, 1 black", not {quoted(value)}', field)
        for count, colour in re.findall(term, written):
            counts[COLOURS["rbw".index(colour[0])]] += int(count or 1)
    return Dice(*(values.whole(counts[colour], field, 0, limits.CARD_NUMBER) for colour in COLOURS))


def reach(value: object, field: str) -> Range:
    """A weapon's range from "melee", "1-3", "melee-2", "4+" or a lone band."""
    written = str(values.whole(value, field, 0, limits.CARD_NUMBER)) if type(value) is int else value
    compact = text(written, field).lower().replace(" ", "").replace("melee", "0")
    found = re.fullmatch(r"(\d\d?)(?:(\+)|(?:[-\u2013\u2014]|to)(\d\d?))?", compact)
    if not found or int(found[3] or found[1]) < int(found[1]):
        raise Error(f'must be a range such as "melee", "1-3", "melee-2" or "4+", not {quoted(value)}', field)
    return Range(int(found[1]), None if found[2] else int(found[3] or found[1]))


def keyword(value: object, field: str) -> Keyword:
    """A keyword as printed: "Nimble", "Pierce 2", "Immune: Blast" or "Weak Point 1: Rear, Sides"."""
    written = text(value, field)
    head, _, of = (part.strip() for part in written.partition(":"))
    if head.lower() == "immune":
        head, of = written, ""
    x = None
    words, _, last = head.rpartition(" ")
    if words and last.lstrip("+-").isdecimal() and not words.lower().startswith("immune"):
        head, x = words, values.whole(last, field, 0, limits.CARD_NUMBER)
    elif words and last in ("X", "x"):
        head, x, of = words, 1, "X"
    name = values.fold(head)
    if not name:
        raise Error(f'must be a keyword such as "Pierce 1", not {quoted(value)}', field)
    return Keyword(OTHER_SPELLINGS.get(name, name), x, of)


def keywords(value: object, field: str) -> Keywords:
    """Keywords from a list, from one text, or from a table such as a scenario's."""
    if isinstance(value, Mapping):
        given = values.table(value, field).items()
        value = [name if x is True or x == "all" else f"{name} {x}" for name, x in given if x is not False]
    found: list[Keyword] = []
    for item in items(value, field):
        for place, part in enumerate(filter(str.strip, text(item, field).split(","))):
            read = keyword(part, field)
            if place and found[-1].of and read.name not in PRINTED:  # the comma in "Fixed: Front, Rear"
                found[-1] = found[-1]._replace(of=f"{found[-1].of}, {part.strip()}")
            else:
                found.append(read)
    return tuple(items(found, field))
