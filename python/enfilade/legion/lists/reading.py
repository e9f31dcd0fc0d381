"""`read_list`: from a file, pasted text or an export's data to an army list."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from enfilade._common import files, limits, rule_sets, values
from enfilade._common.file_kinds import explained
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.cards.model import CommandCard
from enfilade.errors import Error, quoted
from enfilade.legion.army.army_list import ArmyList, Entry, Problem
from enfilade.legion.army.formats import battle_force
from enfilade.legion.lists import links
from enfilade.legion.lists.draft import Draft, within
from enfilade.legion.lists.exports import read_export
from enfilade.legion.lists.first_edition import FIRST_EDITION_LIMITS
from enfilade.legion.lists.inference import likeliest
from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.matching import Matcher
from enfilade.legion.lists.pasted import read_pasted

_TOML = re.compile(
    r'^[ \t]*(?:"?(?:rules|units|fighters)"?[ \t]*=[ \t]*["\'\[]|\[\[ *(?:units|fighters) *\]\])', re.I | re.M
)
_JSON = re.compile(r'\A\s*(?:\{|\[\s*[{\]])|["\u201c]units["\u201d] *:', re.I)
_JSON_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"?|(?P<in_word>(?<=\w) ?\|\| ?(?=\w))|\|\|')


class Document(NamedTuple):
    """A list or a company, read but not yet understood."""

    content: str | dict[str, Any]  # pasted text, or a table with folded keys
    source: str  # how messages name it
    is_file: bool = False
    notes: tuple[str, ...] = ()

    def explain(self, error: Error, kind: str) -> Error:
        """The refusal of this document where one of that kind was wanted."""
        table = self.content if isinstance(self.content, dict) else {}
        return explained(error, self.source if self.is_file else table, kind).within(self.source)


def read_list(army: object, *, cards: object = None, rules: str | None = None) -> ArmyList:
    """An army list from a path ("-" is standard input), text of several lines, a link or an export's dict.

    `cards` is a CardSet or the path of a card file; the built-in cards are used without it. `rules` defaults
    to the list's own, and then to the cards' edition. A name that fits no card is kept, with a problem.
    """
    if isinstance(army, ArmyList):
        if cards not in (None, army.cards) or rules not in (None, army.rules):
            raise Error("were fixed when the list was read: give them to read_list", "cards and rules")
        return army
    document = army if isinstance(army, Document) else open_document(army)
    rules = rules_for(document, cards, rules)
    lexicon = Lexicon(resolve(cards, rules))
    try:
        draft = _draft(document.content, lexicon)
        draft.check_size()
    except Error as error:
        raise document.explain(error, "list") from None
    return likeliest(draft, lexicon, partial(_army, document, rules))


def _draft(content: str | dict[str, Any], lexicon: Lexicon) -> Draft:
    if not isinstance(content, str):
        return read_export(content)
    content = links.unwrapped(content)
    found = links.links_in(content)
    if not found and links.is_link(content):
        raise Error("is a web address that does not hold a list, and Enfilade opens none: export the list")
    words = content.replace(found[0][0], "") if found else content
    beside = read_pasted(words, lexicon) if found else None
    # Where a list is written out, a link to it is only a credit.
    if not beside or any("units" in lexicon.kinds(unit.mention.name) for unit in beside.units):
        return read_pasted(content, lexicon)
    draft = links.read_link(found[0], lexicon)
    if any(map(str.isalnum, words)):
        draft.notes.append(f"passed over {quoted(' '.join(words.split()))}, outside the link")
    return draft


def open_document(source: object) -> Document:
    if isinstance(source, Mapping):
        return Document(values.table(source, ""), "the list")
    if not isinstance(source, str | os.PathLike):
        raise Error(f"must be a path, the text of a list or a dict, not {quoted(source)}", "list")
    if isinstance(source, str) and links.is_link(source):
        text, name, is_file = source, "the link", False
    elif isinstance(source, str) and (re.search(r"[\r\n]|\|\|", source) or source.lstrip().startswith("{")):
        text, name, is_file = source.removeprefix("\ufeff"), "the list", False
    else:
        text, name, is_file = files.read_text(source), files.name_of(source), os.fspath(source) != "-"
    try:
        within(len(text), limits.LIST_CHARACTERS, "characters")
        if not text.strip():
            raise Error("is empty")
        is_toml = _TOML.search(text.replace("\u00a0", " "))
        if not (is_toml or _JSON.search(text)):
            return Document(text, name, is_file)
        text, notes = (text, ()) if is_toml else _bare_json(text)
        return Document(values.table(files.parse_data(text, name), ""), name, is_file, notes)
    except Error as error:
        raise error.within(name) from None


def _bare_json(text: str) -> tuple[str, tuple[str, ...]]:
    """An export without the words, code fence or "||" line breaks that it was posted with."""
    text = text.replace("\u00a0", " ")
    if '"' not in text:  # a blog has curled them all
        text = re.sub("[\u201c\u201d\u2033]", '"', text)
    head, brace, body = text.partition("{")
    text = head.replace("||", "\n") + brace + _JSON_PIECE.sub(_unbroken, body)
    start, end = text.find("{"), text.rfind("}") + 1
    around = " ".join(f"{text[:start]} {text[end:]}".split())
    if not 0 <= start < end or any(mark in around for mark in '"[]'):
        return text, ()
    notes = (f"passed over {quoted(around)}, outside the JSON",) if around else ()
    return "\n" * text.count("\n", 0, start) + text[start:end], notes


def _unbroken(piece: re.Match[str]) -> str:
    """Tournament sites break lines anywhere, and JSON allows it neither in a string nor in a number."""
    if piece[0].startswith('"'):
        return re.sub(r"\|\||\r?\n", " ", piece[0])
    return "" if piece["in_word"] else "\n"


def rules_for(document: Document, cards: object = None, rules: str | None = None) -> str:
    """The rule set that was asked for, or else the one that the list names, or else that of the cards."""
    if rules is not None:
        return rule_sets.read_legion(rules)
    if isinstance(document.content, dict) and document.content.get("rules") is not None:
        try:
            return rule_sets.read_legion(document.content["rules"])
        except Error as error:
            raise document.explain(error, "list") from None
    return f"legion-{cards.edition}" if isinstance(cards, CardSet) else rule_sets.DEFAULT


def _army(document: Document, rules: str, matcher: Matcher, matched: list[Entry]) -> ArmyList:
    draft, commands = matcher.draft, matcher.commands
    entries = [
        entry for unit, one in zip(matcher.units, matched, strict=True) for entry in [one] * unit.count
    ]
    notes = [*document.notes, *draft.notes, *matcher.notes]
    if draft.activations not in (None, len(entries)):
        notes.append(f"the list says {draft.activations} activations, but {len(entries)} units were read")
    stem = os.path.splitext(os.path.basename(document.source))[0] if document.is_file else ""
    force = battle_force(draft.battle_force)
    return ArmyList(
        name=draft.name or stem,
        source=document.source,
        rules=rules,
        cards=matcher.lexicon.cards,
        faction=matcher.faction,
        battle_force=force.name if force else draft.battle_force,
        entries=tuple(entries),
        commands=tuple(card for card in commands if isinstance(card, CommandCard)),
        unmatched_commands=tuple(card for card in commands if isinstance(card, Problem)),
        contingencies=tuple(card.name for card in draft.contingencies),
        battle_cards=tuple(card.name for card in draft.battle_cards),
        stated_format=values.fold(draft.format),
        stated_points=draft.points,
        stated_limit=draft.limit,
        notes=tuple(dict.fromkeys(notes)),
        first_edition=draft.limit in FIRST_EDITION_LIMITS and matcher.prices.are_old,
    )
