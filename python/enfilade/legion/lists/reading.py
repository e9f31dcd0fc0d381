"""`read_list`: from a file, pasted text or an export's data to an army list."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import files, limits, rule_sets, values
from enfilade._common.file_kinds import explained
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.cards.model import SIDES, CommandCard
from enfilade.errors import Error, quoted
from enfilade.legion.lists.army_list import ArmyList, Problem
from enfilade.legion.lists.draft import Draft, within
from enfilade.legion.lists.exports import read_export
from enfilade.legion.lists.formats import battle_force, implied_force
from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.matching import Matcher
from enfilade.legion.lists.pasted import read_pasted

_TOML = re.compile(
    r'^[ \t]*(?:"?(?:rules|units|fighters)"?[ \t]*=[ \t]*["\'\[]|\[\[ *(?:units|fighters) *\]\])', re.I | re.M
)
_JSON = re.compile(r'\A\s*(?:\{|\[\s*[{\]])|["\u201c]units["\u201d] *:', re.I)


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
    """An army list from a path ("-" is standard input), text of several lines, or an export's dict.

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
        content = document.content
        draft = read_pasted(content, lexicon) if isinstance(content, str) else read_export(content)
        draft.check_size()
    except Error as error:
        raise document.explain(error, "list") from None
    matched = _matched(draft, lexicon, document, rules)
    # Pasted lists seldom name their battle force, and mercenaries are no army without one.
    if (
        not draft.battle_force
        and (not draft.exported or matched.faction not in SIDES)
        and matched.cards.edition != "2018"
    ):
        units = [entry.unit.card for entry in matched.entries if entry.unit]
        if force := implied_force(matched.faction, units, matched.commands):
            draft.battle_force = force.name
            draft.notes.append(f"read as the battle force {force.name}, which its cards call for")
            matched = _matched(draft, lexicon, document, rules)
    return matched


def open_document(source: object) -> Document:
    if isinstance(source, Mapping):
        return Document(values.table(source, ""), "the list")
    if not isinstance(source, str | os.PathLike):
        raise Error(f"must be a path, the text of a list or a dict, not {quoted(source)}", "list")
    if isinstance(source, str) and (re.search(r"[\r\n]|\|\|", source) or source.lstrip().startswith("{")):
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
    text = text.replace("||", "\n").replace("\u00a0", " ")
    if '"' not in text:  # a blog has curled them all
        text = re.sub("[\u201c\u201d\u2033]", '"', text)
    start, end = text.find("{"), text.rfind("}") + 1
    around = " ".join(f"{text[:start]} {text[end:]}".split())
    if not 0 <= start < end or any(mark in around for mark in '"[]'):
        return text, ()
    notes = (f"passed over {quoted(around)}, outside the JSON",) if around else ()
    return "\n" * text.count("\n", 0, start) + text[start:end], notes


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


def _matched(draft: Draft, lexicon: Lexicon, document: Document, rules: str) -> ArmyList:
    matcher = Matcher(draft, lexicon)
    entries, commands = matcher.entries(), matcher.commands()
    notes = [*document.notes, *draft.notes, *matcher.notes.values()]
    if draft.activations not in (None, len(entries)):
        notes.append(f"the list says {draft.activations} activations, but {len(entries)} units were read")
    stem = os.path.splitext(os.path.basename(document.source))[0] if document.is_file else ""
    force = battle_force(draft.battle_force)
    return ArmyList(
        name=draft.name or stem,
        source=document.source,
        rules=rules,
        cards=lexicon.cards,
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
    )
