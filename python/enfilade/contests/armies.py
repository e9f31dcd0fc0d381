"""Legion lists and Hell Dorado companies as they enter a contest: read, checked and made plain data."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from enfilade import armies
from enfilade._common import files, limits, rule_sets, values
from enfilade._common.words import numbered, printable
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.errors import Error
from enfilade.helldorado import roster
from enfilade.helldorado.companies import CompanyCheck
from enfilade.helldorado.library import Library, builtin, read_cards
from enfilade.helldorado.model import Profile
from enfilade.helldorado.profiles import profile_data
from enfilade.helldorado.rules import NAME, Rules, read_rules
from enfilade.legion.army.army_list import ArmyList
from enfilade.legion.army.checking import ListCheck, check_list
from enfilade.legion.lists.reading import Document, open_document, read_list, rules_for
from enfilade.legion.lists.writing import as_export

CardsFor = Callable[[str], Any]

_NO_NAMES = ("untitled", "company")


@dataclass(frozen=True)
class CardsByRules:
    """In place of `cards`, where they can be chosen only once the rule set is known."""

    choose: CardsFor


@dataclass(frozen=True)
class LegionArmy:
    name: str
    verdict: ListCheck
    left_out: tuple[str, ...] = ()

    @property
    def listed(self) -> ArmyList:
        return self.verdict.army

    @property
    def rules(self) -> str:
        return self.listed.rules

    @property
    def format(self) -> str:
        """The kind of table and missions that it plays on."""
        return "recon" if self.verdict.format == "recon" else "standard"

    def plain(self) -> dict[str, Any]:
        return {"name": self.name, "list": as_export(self.listed, by_id=True)}


@dataclass(frozen=True)
class Company:
    name: str
    verdict: CompanyCheck
    fighters: tuple[Profile, ...]
    library: Library
    house_rules: Rules

    left_out = ()
    rules = NAME
    format = "standard"

    def profiles(self) -> dict[str, Profile]:
        """Those that it needs, by name."""
        lemures = (lemure for one in self.fighters for lemure in roster.lemures_of(one, self.library))
        return {profile.name: profile for profile in (*self.fighters, *lemures)}

    def plain(self) -> dict[str, Any]:
        company = {
            "fighters": [{"name": fighter.name} for fighter in self.fighters],
            "cards": [profile_data(profile) for profile in self.profiles().values()],
        }
        return {"name": self.name, "company": company}


Army = LegionArmy | Company


@dataclass(frozen=True)
class Reading:
    """How lists are read. With `partial`, a Legion list plays on without the names that fit no card."""

    cards: object
    rules: str | None
    format: str | None
    partial: bool
    points: int | None = None

    @cached_property
    def cards_for(self) -> CardsFor:
        """Legion's cards are read once, however many lists use them."""
        if isinstance(cards := self.cards, CardsByRules):
            return cache(cards.choose)
        return cache(lambda rules: resolve(cards, rules) if rule_sets.GAMES.get(rules) == "legion" else cards)


def read(lists: Sequence[object], how: Reading) -> list[Army]:
    """Armies that can meet one another, each with a name of its own."""
    values.flag(how.partial, "partial")
    found = [_read(given, how) for given in lists]
    for army in found[1:]:
        first = found[0]
        if army.rules != first.rules:
            raise Error(f"{first.name} is for {first.rules}, and {army.name} is for {army.rules}", "rules")
        if army.format != first.format:
            cause = f"{first.name} is a {first.format} list, and {army.name} is a {army.format} one"
            raise Error(f"{cause}: name the format to play", "format")
        if isinstance(army, Company) and isinstance(first, Company) and _differ(first, army):
            raise Error(
                f"{first.name} and {army.name} change the rules in different ways: give one file", "rules"
            )
    given = [army.name for army in found]
    # Lists that share a name, such as two drafts of one, or that a builder has named, go by their files.
    own = (name if given.count(name) == 1 and values.fold(name) not in _NO_NAMES else "" for name in given)
    chosen = (name or _stem(source) or old for name, source, old in zip(own, lists, given, strict=True))
    names = numbered([name[: limits.NAME // 3].strip() for name in chosen])
    return [replace(army, name=name) for army, name in zip(found, names, strict=True)]


def _stem(source: object) -> str:
    return printable(Path(source).stem).strip() if files.is_path(source) and os.path.isfile(source) else ""


def several(given: object, field: str) -> list[Any]:
    """One list, or a sequence of them."""
    return values.listed(given, field, limits.ENTRANTS) if isinstance(given, list | tuple) else [given]


def problems(entered: Iterable[Army]) -> tuple[str, ...]:
    return tuple(f"{army.name}: {problem.message}" for army in entered for problem in army.verdict.problems)


def notes(entered: Iterable[Army]) -> tuple[str, ...]:
    """The guesses that were made in reading the lists."""
    return tuple(f"{army.name}: {note}" for army in entered for note in army.verdict.notes)


def used_cards(entered: Iterable[Army]) -> dict[str, Any] | None:
    """The Legion cards that these armies hold, as plain data."""
    used: dict[tuple[type, str], Any] = {}
    edition = None
    for listed in (army.listed for army in entered if isinstance(army, LegionArmy)):
        edition = listed.cards.edition
        held: Iterable[Any] = (card for unit in listed.fielded() for card in (unit.card, *unit.upgrades))
        for card in (*held, *listed.commands, *_common_commands(listed)):
            if used.setdefault((type(card), card.id), card) != card:
                raise Error(f"the lists were read with different cards called {card.name!r}", "cards")
    return None if edition is None else CardSet(used.values(), edition=edition, _checked=True).to_dict()


def _common_commands(listed: ArmyList) -> Iterable[Any]:
    """The cards that a battle may add to a hand."""
    common = (card for card in listed.cards.commands if not (card.faction or card.commanders or card.only))
    return (card for card in common if not card.battle_force)


def _read(given: object, how: Reading) -> Army:
    document = given if isinstance(given, ArmyList | Document) else open_document(given)
    if isinstance(document, Document) and armies.is_company(document, how.rules):
        return _company(document, how)
    cards = None if isinstance(document, ArmyList) else how.cards_for(rules_for(document, rules=how.rules))
    whole = read_list(document, cards=cards, rules=how.rules)
    listed = _matched_part(whole, how.partial)
    if not 1 <= len(listed.entries) <= limits.SIDE_UNITS:
        cause = f"has {len(listed.entries)} units, and a side has from 1 to {limits.SIDE_UNITS}"
        raise Error(cause, source=listed.source)
    verdict = check_list(listed, format=how.format, points=how.points)
    return LegionArmy(listed.name or f"{listed.faction.title()} list".strip(), verdict, tuple(whole.left_out))


def _matched_part(listed: ArmyList, partial: bool) -> ArmyList:
    try:
        listed.fielded(partial=partial)
    except Error as error:
        cause = f"{error.cause} (`--partial` plays on without what is not matched)"
        raise Error(cause, error.field, error.suggestions, error.source) from None
    return replace(
        listed, entries=tuple(entry._replace(unmatched=()) for entry in listed.entries if entry.unit)
    )


def _company(document: Document, how: Reading) -> Company:
    cards, rules = how.cards_for(NAME), how.rules
    verdict = armies.check(document, cards=cards, rules=rules, format=how.format, points=how.points)
    assert isinstance(verdict, CompanyCheck)
    data, folder, _ = roster.open_company(document.source if document.is_file else document.content)
    try:
        changed = (read_rules(data.rules, folder) if rules is None else read_rules(rules)).amend(
            data.amendments
        )
        library = builtin() | read_cards(data.cards, folder, changed.effects)
        library |= read_cards(cards, None, changed.effects)
        fighters = tuple(recruit.profile for recruit in roster.read_fighters(data.fighters, "", library))
        if not fighters:
            raise Error("has nobody in it", "fighters")
    except Error as error:
        raise error.within(document.source) from None
    return Company(verdict.name, verdict, fighters, library, changed)


def _differ(one: Company, other: Company) -> bool:
    mine, theirs = one.house_rules, other.house_rules
    shared = mine.effects.keys() & theirs.effects.keys()
    return mine.switches != theirs.switches or any(
        mine.effects[name] != theirs.effects[name] for name in shared
    )
