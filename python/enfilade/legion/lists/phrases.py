"""The names on one line of pasted text, each with its count and its costs.

The line is cut at every mark that may part two names. Cards' names hold such marks too ("Duck and Cover",
"Darth Vader, Dark Lord of the Sith"), so the longest run of pieces that spells a card is put together again.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from enfilade._common import limits
from enfilade.cards.names import squashed
from enfilade.errors import Error, quoted
from enfilade.legion.lists.draft import Mention, Share, within
from enfilade.legion.lists.lexicon import KINDS, Lexicon
from enfilade.legion.lists.lines import PIP, Line

LONGEST_RUN = 8  # of pieces in one name
MOST_COPIES = 12  # of a unit; a larger number that is not marked as a count is points

_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "another": 1}
_FEW = "|".join(["[1-9]", *_NUMBER_WORDS])

_START = r"(?<![\w/])(?<!\w[-.])"  # not the 19 of DLT-19
_END = r"(?![\w/']|[-.]\w)"
_TOKEN = re.compile(
    rf"""(?P<some>{_START}(?:(?:only|just|(?:the\ )?(?:first|last))\ )?
        (?:(?:{_FEW})(?:\ ?x|/[2-9]|\ of\ [2-9])?|both|all|each|(?:the\ )?(?:others?|rest))
        \ (?:(?:of\ (?:them|which)|units?|squads?)\ )?
        (?:w/|(?:with|has|have|takes?|carrying)\b|(?:naked|plain|bare|without\ upgrades)\b))
    | (?P<product>{_START}[0-9]+\ ?x\ ?[0-9]+{_END}(?!\ (?!pts?\b|points?\b)[a-z]))
    | (?P<count>{_START}[0-9]+\ ?x(?:(?![\w-])|(?=(?-i:[A-Z]))) | ^[1-9]\ ?\*(?=\ ?[a-z]))
    | (?P<times>{_START}(?:x\ ?|(?:qty|quantity)[.:]?\ ?)[0-9]+{_END} | (?<=[a-z]\ )\*\ ?[1-9]$
        | {_START}[0-9]+\ (?:units|squads)(?=\)|$))
    | (?P<cost>{_START}[0-9]+(?:/[0-9]+)?
        (?:(?:\ ?|-)(?:points?|pts?|pips?|p)\b | {_END}(?!\ (?!w/|(?:with|each|total)\b)[\w"])))
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}])
    | (?P<swap>(?<=\))/)
    | (?P<word>\b(?:and|with)\b | & | \bw/)
    | (?P<mark>[,;:+=|*\t{PIP}] | --+ | (?<!\w)- | -(?![\w"]) | \ /\ )""",
    re.VERBOSE | re.IGNORECASE,
)
_FILLERS = ("none", "noupgrades", "naked", "each", "ea", "total", "pts", "points")
_BARE = re.compile("naked|plain|bare|without", re.IGNORECASE)
_BARE_COUNT = re.compile(rf"({_FEW}) (?:(?:units?|squads?) of )?(.+)", re.IGNORECASE)


@dataclass
class Phrase(Mention):
    bracketed: bool = False
    labels: bool = False  # a colon follows it
    spare: bool = False  # a Loadout card, written after the card that it may replace
    times: int | None = None  # a count that came after the name, and so is the unit's
    cell: int | None = None  # a small number that has a column to itself


class _Token(NamedTuple):
    kind: str
    text: str


def check_size(lines: list[Line]) -> None:
    """Refuse too many pieces before any is looked up, which is the slow part."""
    names = pieces = 0
    for line in lines:
        tokens = _tokens(line.text)
        names += sum(token.kind == "name" for token in tokens)
        pieces += len(tokens)
        within(names, limits.LIST_NAMES, "names")
        within(pieces, 10 * limits.LIST_NAMES, "names, numbers and marks")


def phrases(line: Line, lexicon: Lexicon) -> list[Phrase]:
    found: list[Phrase] = []
    ahead = Phrase("", line.where)  # gathers what comes before a name
    owners = [ahead]  # the name that a number belongs to, at each depth of brackets
    shares: list[Share | None] = [None]  # at each depth too
    tokens = _mended(_tokens(line.text), lexicon)
    for index, (kind, text) in enumerate(tokens):
        numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
        if kind == "name" and (ahead.count or squashed(text) not in _FILLERS):
            ahead.name, ahead.bracketed = text, len(owners) > 1 and bool(found)
            ahead.share = shares[-1]
            found.append(ahead)
            owners[-1], ahead = ahead, Phrase("", line.where)
        elif kind == "count" and [token.kind for token in tokens[index + 1 : index + 2]] == ["name"]:
            ahead.count = numbers[0]
        elif kind in ("count", "times", "product"):
            times, *costs = sorted(numbers)
            if owners[-1].times not in (None, times):
                raise Error(f"gives two counts: {quoted(owners[-1].times)} and {quoted(times)}", line.where)
            owners[-1].times = times
            owners[-1].costs += costs
        elif kind == "cost":
            owners[-1].costs.append(numbers[0])
            if numbers[0] <= MOST_COPIES and owners[-1].cell is None and _is_cell(tokens, index):
                owners[-1].cell = numbers[0]
        elif kind == "some":
            shares[-1] = _share(text)
            if _BARE.search(text) and found:
                found[0].bare = shares[-1]
        elif kind == "open":
            owners.append(owners[-1])
            shares.append(shares[-1])
        elif kind == "close" and len(owners) > 1:
            owners.pop()
            shares.pop()
        elif kind == "swap":
            ahead.spare = True
        elif text == ":":
            owners[-1].labels = bool(found)
    return found


def _is_cell(tokens: list[_Token], index: int) -> bool:
    beside = (*tokens[max(index - 1, 0) : index], *tokens[index + 1 : index + 2])
    return tokens[index].text.isdecimal() and all(token.text in ("\t", "|", ",", ";") for token in beside)


def _share(words: str) -> Share | None:
    """The units that "2 with" or "the rest with" speaks of, or None for all of them."""
    counted = re.sub("^(?:only|just|(?:the )?(?:first|last)) ", "", words.lower())
    first = re.split("(?<=[0-9])| ", counted)[0]
    return None if first in ("both", "all", "each") else Share(_number(first))


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() else _NUMBER_WORDS.get(word.lower())


def rejoined(lines: list[Line], lexicon: Lexicon, notes: list[str]) -> list[Line]:
    """The lines, with those that were broken inside a name made one."""
    whole = lines[:1]
    for line in lines[1:]:
        ends = (*_tokens(whole[-1].text)[-1:], *_tokens(line.text)[:1])
        may_continue = not (line.after_blank or line.style[1]) and [end.kind for end in ends] == ["name"] * 2
        if may_continue and _spell_one_name(ends[0].text.strip(), ends[1].text.strip(), lexicon):
            notes.append(
                f"{line.where}: read {quoted(ends[1].text.strip())} as the end of the name before it"
            )
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _spell_one_name(head: str, tail: str, lexicon: Lexicon) -> bool:
    before, after = lexicon.kinds(head), lexicon.kinds(tail)
    if "units" in after or (before and after):
        return False
    # An upgrade may start with its unit's name: "AT-RT", then "Rotary Blaster".
    return any(
        lexicon.exactly(kind, f"{head} {tail}") for kind in (["units"] if "units" in before else KINDS)
    )


def _tokens(text: str) -> list[_Token]:
    tokens = []
    end = 0
    for match in _TOKEN.finditer(text):
        tokens += [_Token("name", text[end : match.start()]), _Token(match.lastgroup or "", match[0])]
        end = match.end()
    tokens.append(_Token("name", text[end:]))
    return [token for token in tokens if token.kind != "name" or any(map(str.isalnum, token.text))]


def _mended(tokens: list[_Token], lexicon: Lexicon) -> list[_Token]:
    """The tokens, with each name that was cut made whole."""
    mended: list[_Token] = []
    start = 0
    while start < len(tokens):
        kind, text = tokens[start]
        if kind == "name" and (bare := _BARE_COUNT.fullmatch(text.strip())) and not lexicon.kinds(text):
            mended.append(_Token("count", str(_number(bare[1]))))
            tokens[start] = _Token("name", bare[2])
        length, token = _longest_name(tokens[start : start + LONGEST_RUN], lexicon)
        start += length
        if _continues(mended, token, lexicon):
            words = [mended.pop().text, token.text]
            if mended and mended[-1].kind == "name":
                words.insert(0, mended.pop().text)
            token = _Token("name", " ".join(words))
        mended.append(token)
    return mended


def _longest_name(run: list[_Token], lexicon: Lexicon) -> tuple[int, _Token]:
    """How many of these tokens spell one name, and that name; or else the first of them."""
    first = run[0]
    if first.kind not in ("name", "times", "some"):  # "X34 Landspeeder" starts like a count
        return 1, first
    head = first.text.strip(" _")
    # A builder writes "Kalani - Kalani", from when that name was a title.
    repeats = (
        len(run) > 2 and run[1].text in ("-", "--", ",", "(") and squashed(run[2].text) == squashed(head)
    )
    if repeats and any(card.limit == 1 for card in lexicon.exactly("units", head)):
        in_brackets = run[1].text == "(" and [token.kind for token in run[3:4]] == ["close"]
        return 3 + in_brackets, _Token("name", head)
    for length in range(len(run), 1, -1):
        kind, tail = run[length - 1]
        if kind not in ("name", "cost") or (kind == "cost" and run[length - 2].kind != "name"):
            continue
        spellings = [" ".join(_spaced(run[:length]).split())]
        if kind == "name" and all(token.kind in ("open", "mark") for token in run[1 : length - 1]):
            spellings.append(f"{head} ({tail.strip()})")  # a rank, a faction or a slot
        for name in spellings:
            kinds = lexicon.kinds(name)
            # "AT-RT, Rotary Blaster" is a unit and its upgrade, though it also spells the upgrade.
            two_cards = kinds and "units" in lexicon.kinds(head) and lexicon.partly("upgrades", tail.strip())
            if "units" in kinds or (kinds and not two_cards):
                unclosed = sum((token.kind == "open") - (token.kind == "close") for token in run[:length])
                closes = unclosed > 0 and run[length : length + 1] and run[length].kind == "close"
                name += ")" * (name.count("(") - name.count(")"))
                return length + bool(closes), _Token("name", name)
    return 1, _Token(first.kind, head)


def _spaced(run: list[_Token]) -> str:
    text = "".join(f" {token.text}" if token.kind == "open" else token.text for token in run)
    return text.strip(" _").replace("[", "(").replace("]", ")")


def _continues(before: list[_Token], token: _Token, lexicon: Lexicon) -> bool:
    """Whether this is the end of an unknown name that holds "and" or "with"."""
    if token.kind != "name" or not before or before[-1].kind != "word" or before[-1].text.lower() == "w/":
        return False
    if len(before) > 1 and before[-2].kind == "name":
        return not (lexicon.loose_kinds(before[-2].text) or lexicon.loose_kinds(token.text))
    return before[-1].text == "And" and not lexicon.loose_kinds(token.text)
