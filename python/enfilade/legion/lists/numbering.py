"""Whether the numbers at the head of a list's lines count its units or only number them."""

from __future__ import annotations

import re

from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.lines import Line
from enfilade.legion.lists.phrases import MOST_COPIES, phrases

SURE_RUN = 4  # lines; 1, 2 and 3 of three units is a likely army, and a longer run is not

_LEAD = re.compile(r"[(\[]?([0-9]{1,2})(?:[)\]] ?|\s*[:|,;\t]\s*| -+ | )(?!x\b|w/|with\b)", re.IGNORECASE)
_OUTLINE = re.compile(r"[0-9]\.[0-9]{1,2}[.)]? ")
_OWN_COUNT = re.compile(r"^[0-9]+ ?x |[\t|,;] ?[1-9] ?(?:[\t|,;]|$)")
_NOT_A_NAME = re.compile(r"(?:acts?|activations?|bid|pips?|points?|pts?|units?)\b", re.IGNORECASE)


def settled(lines: list[Line], lexicon: Lexicon, notes: list[str]) -> list[Line]:
    """The lines without their numbering, and with each such count written as "3x"."""
    lines = [_without_outline(line, lexicon) for line in lines]
    leads = {
        index: lead
        for index, line in enumerate(lines)
        if (lead := _LEAD.match(line.text)) and _starts_unit(line, lead.end(), lexicon)
    }
    numbers = [int(lead[1]) for lead in leads.values()]
    rests = {index: lines[index].text[lead.end() :] for index, lead in leads.items()}
    changed = list(lines)
    is_run = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    is_numbering = is_run and (
        len(numbers) >= SURE_RUN
        or any(_OWN_COUNT.search(rest) for rest in rests.values())
        or any(_is_unique(lines[index], lead.end(), lexicon) for index, lead in list(leads.items())[1:])
    )
    for (index, lead), number in zip(leads.items(), numbers, strict=True):
        if is_numbering:
            changed[index] = lines[index]._replace(text=rests[index])
        elif number <= MOST_COPIES and not rests[index][0].isdigit():
            changed[index] = lines[index]._replace(text=f"{number}x {rests[index]}")
            if number > 1 and not is_run and lead[0] != f"{number} ":
                notes.append(f"{lines[index].where}: read {number} as a count")
    if is_run:
        meaning = (
            "numbering; a count is written '2x'" if is_numbering else "counts; numbering is written '2.'"
        )
        notes.append(f"read the numbers 1 to {len(numbers)} before the units as {meaning}")
    elif _rises_by_ones(numbers) and sum(number > 1 for number in numbers) > 1:
        notes.append("read the numbers before the units as counts; numbering is written '2.'")
    marked = [line.number for line in lines if line.number is not None and _starts_unit(line, 0, lexicon)]
    if not _rises_by_ones(marked):
        notes.append("read the numbers before the units as numbering; a count is written '2x'")
    return changed


def _without_outline(line: Line, lexicon: Lexicon) -> Line:
    """The line without a number such as "2.1", unless that starts a name: "1.4 FD Laser Cannon Team"."""
    lead = _OUTLINE.match(line.text)
    if not lead or lexicon.kinds(_first_name(line, 0, lexicon)):
        return line
    is_card = lexicon.kinds(_first_name(line, lead.end(), lexicon))
    return line._replace(text=line.text[lead.end() :]) if is_card else line


def _rises_by_ones(numbers: list[int]) -> bool:
    """As numbering does, which may start again under each heading."""
    return all(number in (1, last + 1) for last, number in zip([0, *numbers], numbers, strict=False))


def _first_name(line: Line, start: int, lexicon: Lexicon) -> str:
    names = phrases(line._replace(text=line.text[start:]), lexicon)
    return names[0].name if names else ""


def _starts_unit(line: Line, start: int, lexicon: Lexicon) -> bool:
    """Whether a unit follows. An unknown name may be one, and leaving it out would break the run."""
    name = _first_name(line, start, lexicon)
    kinds = lexicon.loose_kinds(name)
    return "units" in kinds or bool(name and not kinds and not _NOT_A_NAME.match(name))


def _is_unique(line: Line, start: int, lexicon: Lexicon) -> bool:
    return any(card.limit == 1 for card in lexicon.exactly("units", _first_name(line, start, lexicon)))
