"""The lines of a pasted list that name no card: headings, totals and other facts about the army."""

from __future__ import annotations

import re

from enfilade._common.values import fold
from enfilade.cards.model import SLOTS
from enfilade.cards.names import squashed
from enfilade.errors import quoted
from enfilade.legion.lists.draft import Draft
from enfilade.legion.lists.lines import Line

SMALLEST_ARMY = 400  # points; a smaller number on its own is a unit's subtotal

_HEADINGS = {
    "commander": "commanders?",
    "operative": "operatives?",
    "corps": "corps?|core",
    "special_forces": "special(_forces?)?",
    "support": "supports?",
    "heavy": "heav(y|ys|ies)(_support)?",
    "counterpart": "counterparts?",
    "units": "units?|army|list|army_list|roster|commanders?_operatives?",
    "commands": "commands?(_hand|_deck)?|hand|([1-4]|one|two|three|four)_pips?",
    "contingencies": "contingenc(y|ies)",
    "battle_cards": "battle(field)?(_deck)?|setup|missions?|(primary_|secondary_)?objectives?|deployments?"
    "|conditions?|advantages?|primar(y|ies)|secondar(y|ies)",
}
_SECTIONS = re.compile(
    "|".join(f"(?P<{key}>({words.replace('_', '')})(units?|cards?)?)" for key, words in _HEADINGS.items())
)
_FACTS = {
    "name": "(list_|army_)?(name|title)",
    "faction": "(army_)?faction|army|allegiance",
    "battle_force": "battle_?force",
    "format": "format|(game_)?mode|game_(type|size)",
    "remark": "author|player|notes?|link|url|date|event|bid",
}
_FACT = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _FACTS.items()))
_ANOTHER_LIST = re.compile("(?:list|army|option|version)_(?:[2-9b-d]|two)|(?:second|other)_(?:list|army)")
_FORMAT = re.compile("(?:^|_)(standard|recon|skirmish|escalation|grand_army)(?:_|$)")

_NUMBER = r"(?<![\w.-])([0-9]{1,5})"
_ACTIVATIONS = re.compile(
    rf"{_NUMBER} ?(?:activations?|acts?)\b|\bactivations?\W{{1,3}}([0-9]{{1,3}})\b", re.I
)
_OUT_OF = re.compile(rf"{_NUMBER} ?(?:points|pts)? ?(?:/|of|out of) ?([0-9]{{3,5}})(?![0-9/])", re.I)
_BID = re.compile(rf"{_NUMBER}[ -]?(?:points?|pts?)? bid\b|\bbid\W{{1,3}}[0-9]+", re.I)
_TOTAL_WORDS = re.compile(r"(?<![a-z])(?:(?:sub|grand )?total|points?|pts?|value|cost|army|list)\b", re.I)
_CREDIT = re.compile(r"https?://|www\.|(?:created|built|made|generated|exported) (?:with|by|using)\b", re.I)


def section(name: str) -> str:
    """The part of a list that this heading opens, or "" if it is no heading."""
    found = _SECTIONS.fullmatch(squashed(name))
    return (found.lastgroup or "") if found else ""


def labels_upgrades(name: str) -> bool:
    """Whether this is such a label as "Upgrades:" or "Heavy Weapon:"."""
    return fold(name).removesuffix("s") in ("upgrade", "flaw", "grenade", "comm", *SLOTS)


def opens_another_list(line: Line, draft: Draft) -> bool:
    return bool(draft.units and _ANOTHER_LIST.fullmatch(fold(line.text)))


def take_facts(line: Line, draft: Draft) -> bool:
    """Record a line that says nothing but facts about the whole army, if this is one."""
    label, _, value = (part.strip() for part in line.text.partition(":"))
    fact = _FACT.fullmatch(fold(label)) if value else None
    if _CREDIT.match(line.text) or (fact and fact.lastgroup == "remark"):
        pass_over(line, draft)
    elif fact and fact.lastgroup == "faction":
        if not take_labels(value, draft):
            pass_over(line, draft)
    elif fact and fact.lastgroup:
        draft.record(fact.lastgroup, "" if fold(value) == "none" else value)
        draft.has_no_force |= (fact.lastgroup, fold(value)) == ("battle_force", "none")
    elif line.text.isdecimal() and len(line.text) == 1:  # too small for points, and it may be a count
        pass_over(line, draft)
    elif opens_another_list(line, draft):
        draft.notes.append(
            f"{line.where}: {quoted(line.text)} is among the units: two lists may have been read as one"
        )
    elif any(map(str.isalpha, _TOTAL_WORDS.sub("", _without_totals(line.text)))):
        return draft.take_allegiance(line.text)
    else:
        _take_totals(line.text, draft, labelled="total" in fold(label).split("_") or not draft.units)
    return True


def take_title(line: Line, draft: Draft) -> None:
    """Record a line above the units, which may give the total, the faction or the format among its words."""
    _take_totals(line.text, draft, labelled=False)
    take_labels(line.text, draft)
    if draft.name:
        pass_over(line, draft)
    else:
        draft.name = line.text.strip("+=#*_: ")[:200]
        draft.notes.append(f"{line.where}: read {quoted(draft.name)} as the list's name")


def take_labels(text: str, draft: Draft) -> bool:
    """Record each faction, battle force or format that stands alone between marks."""
    taken = False
    for part in re.split(r"[,:|/()\[\]+]| -+ ", _without_totals(text))[:20]:
        taken |= draft.take_allegiance(part.strip()) or _take_format(part, draft)
    return taken


def _take_format(text: str, draft: Draft) -> bool:
    """Record "Recon", "Recon 600" or "Empire Recon list", and say whether a faction came with it."""
    words = fold(re.sub("[0-9]+", " ", text))
    if found := _FORMAT.search(words):
        rest = _TOTAL_WORDS.sub("", words.replace(found[0], " ").replace("_", " ")).strip()
        if not rest or draft.take_allegiance(rest):
            draft.format = found[1]
            return bool(rest)
    return False


def pass_over(line: Line, draft: Draft) -> None:
    draft.notes.append(f"{line.where}: passed over {quoted(line.text)}, which names no card")


def states_total(text: str) -> bool:
    return bool(_OUT_OF.search(text) or _ACTIVATIONS.search(text))


def _without_totals(text: str) -> str:
    return _OUT_OF.sub("", _BID.sub("", _ACTIVATIONS.sub("", text)))


def _take_totals(text: str, draft: Draft, *, labelled: bool) -> None:
    if activations := _ACTIVATIONS.search(text):
        draft.activations = int(activations[1] or activations[2])
    if out_of := _OUT_OF.search(text):
        if draft.limit is not None and draft.points != int(out_of[1]):
            draft.notes.append(f"{quoted(out_of[0])} is a second total: two lists may have been read as one")
        draft.points, draft.limit = int(out_of[1]), int(out_of[2])
    elif draft.limit is None:
        # Among other words, a number is the total only if it says so: "Worlds 2019" does not.
        wordy = any(map(str.isalpha, _TOTAL_WORDS.sub("", _without_totals(text))))
        after = r" ?(?:points?|pts?)\b" if wordy else r"(?![0-9])"
        for number in map(int, re.findall(_NUMBER + after, _without_totals(text), re.I)):
            if labelled or number >= SMALLEST_ARMY:
                draft.points = max(number, draft.points or 0)
