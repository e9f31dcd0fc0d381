"""Searching a card set, and reporting which of its keywords are modelled."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from enfilade._common import rule_sets
from enfilade._common.values import fold
from enfilade.cards import notation, plain
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.cards.glossary import IN_THE_POOL, OUTSIDE_THE_POOL, PRINTED
from enfilade.cards.model import GAPS, Card, Keyword, Keywords, UnitCard, UpgradeCard
from enfilade.cards.names import squashed
from enfilade.errors import Error, quoted

_SEARCHED = ("name", "title", "faction", "rank", "type", "slot", "affiliation")


def kind_of(card: Card) -> str:
    """The key of a card's list in a set, such as "units"."""
    return next(key for key, kind in plain.KINDS.items() if isinstance(card, kind))


def search(text: str = "", *, cards: object = None, rules: str = rule_sets.DEFAULT) -> list[Card]:
    """The cards that have every word of the text in a name, keyword, weapon, faction, rank, type or slot.

    Those that have them in their own names come first.
    """
    words: list[str] = []
    for word in fold(notation.text(text, "text")).split("_"):
        if word.isdecimal() and words and words[-1] in (name.rpartition("_")[2] for name in PRINTED):
            words[-1] += word  # the 2 of "Pierce 2" belongs to that keyword
        else:
            words.append(word)

    def holds(*texts: str) -> bool:
        spellings = list(map(squashed, texts))
        return all(any(word in one for one in spellings) for word in words)

    found = [card for card in resolve(cards, rules).cards if holds(*_searchable(card))]
    return sorted(found, key=lambda card: not holds(card.full_name))


def _searchable(card: Card) -> list[str]:
    weapons = [weapon.name for weapon in getattr(card, "weapons", ())]
    keywords = [f"{keyword.printed_name} {keyword.x or ''}" for keyword in keywords_on(card)]
    return [*(getattr(card, key, "") for key in _SEARCHED), *card.aliases, *weapons, *keywords]


def show(name: str, *, cards: object = None, rules: str = rule_sets.DEFAULT) -> list[Card]:
    """Every card of this name, or failing that, the ones that it is part of."""
    card_set, name = resolve(cards, rules), notation.text(name, "name")
    indexes = [card_set._names(kind) for kind in plain.KINDS]
    found: list[Card] = [card for names in indexes for card in names.exactly(name)]
    found = found or [card for names in indexes for card in names.partly(name)]
    if not found:
        nearest = [label for names in indexes[:3] for label in names.nearest(name)[:2]]
        raise Error(f"{quoted(name)} is not a known card{card_set._advice}", "name", nearest)
    return found


def keywords_on(card: Card) -> Keywords:
    """Every keyword anywhere on a card."""
    if not isinstance(card, UnitCard | UpgradeCard):
        return ()
    found = card.keywords + tuple(keyword for weapon in card.weapons for keyword in weapon.keywords)
    return (
        found if isinstance(card, UnitCard) else found + card.card_keywords + card.effects + card.conditional
    )


class Coverage(NamedTuple):
    """How far one attack models a card set. Each table gives a keyword's number of cards."""

    modelled: dict[str, int]
    no_bearing: dict[str, int]  # these cannot change one pool's result
    unmodelled: dict[str, int]
    incomplete_cards: dict[str, list[str]]  # upgrades, with what their data leaves out
    problems: list[str]  # cards that could not be read
    cards: str  # the set's hash

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def coverage(*, cards: object = None, rules: str = rule_sets.DEFAULT) -> Coverage:
    """Which keywords an attack applies, which cannot bear on it, and which it would name as unmodelled."""
    card_set = resolve(cards, rules)
    uses = Counter(name for card in card_set.cards for name in {k.name for k in keywords_on(card)})

    def among(names: set[str]) -> dict[str, int]:
        return {Keyword(name).printed_name: uses[name] for name in sorted(names)}

    return Coverage(
        among(uses.keys() & IN_THE_POOL),
        among(uses.keys() & OUTSIDE_THE_POOL),
        among(uses.keys() - PRINTED.keys()),
        _incomplete(card_set),
        list(card_set.problems),
        card_set.hash,
    )


def _incomplete(cards: CardSet) -> dict[str, list[str]]:
    lacking = {}
    for card in cards.upgrades:
        doubts = [
            f"when it gives {keyword}" for keyword in card.conditional if keyword.name not in OUTSIDE_THE_POOL
        ]
        if card.gaps or doubts:
            lacking[cards._upgrade_names.label(card)] = [*(GAPS[gap] for gap in card.gaps), *doubts]
    return lacking
