"""What a name in a list may mean, among one set of cards."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from enfilade._common import limits
from enfilade._common.values import fold
from enfilade.cards import supplement
from enfilade.cards.card_set import CardSet
from enfilade.cards.fields import slug
from enfilade.cards.model import Card
from enfilade.cards.names import squashed
from enfilade.cards.other_names import other_names
from enfilade.legion.lists.first_edition import FIRST_EDITION_BATTLE_CARDS

KINDS = ("units", "upgrades", "commands", "battle_cards")
MOST_SEARCHES = 40  # for the nearest names, which is slow; a list with more faults is no list

_FACTION_FIRST = re.compile(r"^(imperial|empire|rebel|republic|gar|separatist|cis) (.+)", re.IGNORECASE)
_INITIALS = re.compile(r"\([A-Z]{2,4}\)(?= \w)")

Fits = Callable[[Any], bool] | None


class Lexicon:
    """Three ways to find the cards of a kind, from the surest to the least: exactly, renamed and partly."""

    def __init__(self, cards: CardSet) -> None:
        self.cards = cards
        self.kinds = cache(self._kinds)
        self._other_spellings = cache(self._spellings)
        self.partly = cache(self._partly)
        self._searches = 0

    def exactly(self, kind: str, name: str, fits: Fits = None) -> list[Any]:
        return self.cards._names(kind).exactly(name, fits) if len(name) <= limits.NAME else []

    def renamed(self, kind: str, name: str, fits: Fits = None) -> list[Any]:
        others = self._other_spellings(name)
        return list({card.id: card for other in others for card in self.exactly(kind, other, fits)}.values())

    def _spellings(self, name: str) -> list[str]:
        """A name's former names. For one that no card has, also what it may be a loose way to write."""
        if other_names(name) or len(name) > limits.NAME or any(self.exactly(kind, name) for kind in KINDS):
            return other_names(name)
        singular = re.sub(r"'?s$", "", name)
        loose = [
            singular,  # "AT-RTs"
            _FACTION_FIRST.sub(r"\2 (\1)", name),  # "Imperial AT-ST"
            _FACTION_FIRST.sub(r"\2 (\1)", singular),
            _INITIALS.sub("", name),  # "Clone Commandos (DS) Delta Squad"
        ]
        return [other for one in dict.fromkeys(loose) if one != name for other in (one, *other_names(one))]

    @cached_property
    def by_builder_id(self) -> dict[str, Card]:
        """The cards by Legion HQ's ids. A user's copy of a card comes after it, and may bear its id."""
        known = supplement.builder_ids() if self.cards.edition == "2026" else {}
        guessed = {
            known.get((type(card), ours), ""): card
            for card in self.cards.cards
            if not card.builder_id
            for ours in (card.id, slug(card.full_name), slug(card.full_name, card.faction))
        }
        return guessed | {card.builder_id: card for card in reversed(self.cards.cards)}

    def _partly(self, kind: str, name: str, fits: Fits = None) -> list[Any]:
        if not 2 <= len(name) <= limits.NAME:
            return []
        # Words of a title are not enough: "Emperor" does not mean his apprentice.
        stems = [word.removesuffix("s") for word in fold(name).split("_")]
        return [
            card
            for card in self.cards._names(kind).partly(name, fits)
            if card.name == card.full_name or any(stem in squashed(card.name) for stem in stems)
        ]

    def nearest(self, kind: str, name: str, fits: Fits = None) -> tuple[str, ...]:
        self._searches += 1
        if self._searches > MOST_SEARCHES:
            return ()
        return tuple(self.cards._names(kind).nearest(name[: limits.NAME], fits))

    def _kinds(self, name: str) -> frozenset[str]:
        """The kinds of card that have, or once had, this whole name."""
        kinds = {kind for kind in KINDS if self.exactly(kind, name) or self.renamed(kind, name)}
        return frozenset(kinds | {"battle_cards"} if squashed(name) in _old_battle_cards() else kinds)

    def loose_kinds(self, name: str) -> frozenset[str]:
        """As `kinds`, or failing that the kinds of which it is part of a name."""
        return self.kinds(name) or frozenset(kind for kind in KINDS[:2] if self.partly(kind, name))

    def is_counterpart(self, name: str) -> bool:
        found = self.exactly("upgrades", name)
        return "units" not in self.kinds(name) and any(card.slot == "counterpart" for card in found)


@cache
def _old_battle_cards() -> frozenset[str]:
    return frozenset(map(squashed, FIRST_EDITION_BATTLE_CARDS))
