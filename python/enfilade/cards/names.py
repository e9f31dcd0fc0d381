"""Finding cards by the names that people give them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Generic, TypeVar

from enfilade._common.values import fold
from enfilade.cards import notation
from enfilade.cards.model import Card, UnitCard, UpgradeCard, in_words
from enfilade.cards.other_names import other_names
from enfilade.errors import Error, quoted

Found = TypeVar("Found", bound=Card)

# What a word in brackets after a name may speak of: "AT-RT (Republic)", "Echo (Clone Force 99)".
_QUALITIES = ("faction", "slot", "rank", "title", "affiliation")
# Below this, short names match by chance: "Pao" is 0.67 like "Plo".
_LEAST_LIKENESS = 0.75
_BY_WEAPON = 3  # the least close way to name a card
_NOT_A_LETTER = re.compile(r"[\W_]+")


class Names(Generic[Found]):
    """One kind of card, by name. Case, accents, spaces and punctuation never matter.

    `advice` follows the refusal of an unknown name.
    """

    def __init__(self, what: str, cards: Sequence[Found], advice: str = "") -> None:
        self.advice = advice
        self.what = what
        self.cards = cards
        self._whole: dict[str, dict[int, list[Found]]] = {}
        for card in cards:
            for closeness, spelling in _spellings(card):
                self._whole.setdefault(squashed(spelling), {}).setdefault(closeness, []).append(card)

    def exactly(self, name: str, fits: Callable[[Found], bool] | None = None) -> list[Found]:
        """The cards with this whole name, title or alias, preferring those that `fits` accepts."""
        tiers = [cards for _, cards in sorted(self._whole.get(squashed(name), {}).items())]
        if not tiers and (split := _qualified(name)):
            named = self._whole.get(squashed(split[1]), {})
            tiers = [[card for card in named[tier] if _is(card, split[2])] for tier in sorted(named)]
        return _first(tiers, fits)

    def partly(self, name: str, fits: Callable[[Found], bool] | None = None) -> list[Found]:
        """The cards whose name holds these words: "DLT-19", "Vader", "B1 droid"."""
        if split := _qualified(name):
            found = [card for card in self.partly(split[1], fits) if _is(card, split[2])]
            return found or self.partly(f"{split[1]} {split[2]}", fits)
        words = _stems(name)
        # Older cards called every heavy weapon's mini a trooper.
        bare = [word for word in words if word != "trooper"]
        tests: list[Callable[[list[str]], bool]] = [
            lambda spelling: spelling == words,
            lambda spelling: _has_run(spelling, "".join(words)),
            lambda spelling: all(spelling.count(word) >= words.count(word) for word in words),
        ]
        if any(character.isdigit() for word in bare for character in word):
            tests.append(lambda spelling: set(bare) <= set(spelling))
        tiers = [[card for card, spelling in self._words if test(spelling)] for test in tests if words]
        return _first(tiers, fits)

    def candidates(self, name: str, fits: Callable[[Found], bool] | None = None) -> list[Found]:
        """Every card that the name may mean: one if it is clear, none if it is unknown."""
        name = notation.text(name, self.what)
        found = self.exactly(name, fits)
        if fits and set(self._whole.get(squashed(name), ())) == {_BY_WEAPON} and not any(map(fits, found)):
            # On an AT-ST, "Mortar" is its own launcher and not the weapon of a clone trooper's card.
            return list(filter(fits, self.partly(name, fits))) or found
        return found or self.partly(name, fits)

    def one(self, name: str, fits: Callable[[Found], bool] | None = None, field: str | None = None) -> Found:
        """The one card that the name means, or a refusal that names the candidates."""
        name = notation.text(name, field or self.what)
        found = self.candidates(name, fits)
        if len(found) == 1:
            return found[0]
        if found:
            cause = f"{quoted(name)} could be any of {len(found)} {self.what}s"
            if fits and not any(map(fits, found)):
                found = [*filter(fits, self._near(name, fits)), *found]
            raise Error(cause, field, map(self.label, found[:12]))
        raise Error(
            f"{quoted(name)} is not a known {self.what}{self.advice}", field, self.nearest(name, fits)
        )

    def nearest(self, name: str, fits: Callable[[Found], bool] | None = None) -> list[str]:
        """The labels of up to three cards that a misspelt or former name may mean."""
        return list(map(self.label, self._near(name, fits)))

    def _near(self, name: str, fits: Callable[[Found], bool] | None) -> list[Found]:
        from difflib import get_close_matches

        if renamed := _first([self.exactly(other) for other in other_names(name)], fits):
            return renamed[:3]
        if not (words := _stems(name)):
            return []
        # A name is also set against the first words of each card's, so that "DLT-91" finds the DLT-19.
        near: dict[str, list[Found]] = {}
        for card, spelling in self._words:
            for form in {"".join(spelling), "".join(spelling[: len(words)])}:
                near.setdefault(form, []).append(card)
        forms = get_close_matches("".join(words)[:80], near, n=12, cutoff=_LEAST_LIKENESS)
        return _first([[card for form in forms for card in near[form]]], fits)[:3]

    def label(self, card: Found) -> str:
        """The shortest name that finds this card and no other."""
        if self.exactly(card.name) == [card]:
            return card.name
        qualities = (getattr(card, quality, "") for quality in _QUALITIES[:3])
        qualified = (f"{card.full_name} ({in_words(quality)})" for quality in qualities if quality)
        names = chain([card.full_name], qualified, card.aliases, [card.id])
        return next((name for name in names if self.exactly(name) == [card]), card.full_name)

    @cached_property
    def _words(self) -> list[tuple[Found, list[str]]]:
        return [(card, _stems(name)) for card in self.cards for name in {n for _, n in _spellings(card)}]


def means_own_weapon(name: str, unit: UnitCard, upgrade: UpgradeCard) -> bool:
    """Whether a name fits the unit's own weapon, and found the upgrade only through that card's weapon."""
    run = "".join(_stems(name))
    theirs = (spelling for closeness, spelling in _spellings(upgrade) if closeness != _BY_WEAPON)
    return any(_has_run(_stems(weapon.name), run) for weapon in unit.weapons) and not any(
        _has_run(_stems(spelling), run) for spelling in theirs
    )


def _spellings(card: Card) -> Iterable[tuple[int, str]]:
    """Each way to name a card, with 0 for the closest."""
    # An exporter that tells namesakes apart as "Rook Kast (Saxon)" means the other one by "Rook Kast".
    qualified = any(card.full_name in alias != card.full_name for alias in card.aliases)
    yield int(qualified), card.full_name
    if card.name != card.full_name:
        yield 1, card.name
    yield 2, card.id
    yield from ((2, alias) for alias in card.aliases)
    if isinstance(card, UpgradeCard):
        yield from ((_BY_WEAPON, weapon.name) for weapon in card.weapons)


def _first(tiers: list[list[Found]], fits: Callable[[Found], bool] | None) -> list[Found]:
    fitting = [[card for card in tier if fits(card)] for tier in tiers] if fits else []
    return list({card.id: card for card in next(filter(None, fitting + tiers), [])}.values())


def _qualified(name: str) -> re.Match[str] | None:
    return re.fullmatch(r"([^(\[]+)[(\[]([^(\[]+)[)\]]\s*", name)


def _is(card: Card, quality: str) -> bool:
    return any(fold(getattr(card, name, "")) in _meanings(quality) for name in _QUALITIES)


@lru_cache(maxsize=256)
def _meanings(quality: str) -> set[str]:
    meanings = {fold(quality)}
    for read in (notation.faction, notation.slot, notation.rank):
        try:
            meanings.add(read(quality, ""))
        except Error:
            continue
    return meanings - {""}


def squashed(name: str) -> str:
    """A name's letters and digits alone."""
    return _NOT_A_LETTER.sub("", name.lower() if name.isascii() else fold(name))


def _stems(name: str) -> list[str]:
    words = fold(name).split("_")
    return [word.removesuffix("s") if len(word) > 3 and word.isalpha() else word for word in words if word]


def _has_run(words: list[str], run: str) -> bool:
    """Whether some neighbouring words spell `run`, so that "dlt19" finds "DLT-19" but not "DLT-19x"."""
    if run not in "".join(words):
        return False
    ends = range(len(words) + 1)
    return any("".join(words[start:end]) == run for start in ends for end in ends[start:])
