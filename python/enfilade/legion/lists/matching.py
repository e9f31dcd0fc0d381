"""Matches a draft's names to cards. A guess is noted; a name that no one card answers to is a problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from enfilade._common.values import fold
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, CommandCard, UnitCard, UpgradeCard
from enfilade.cards.names import means_own_weapon, squashed
from enfilade.errors import quoted
from enfilade.legion.lists import headings
from enfilade.legion.lists.army_list import Entry, Problem
from enfilade.legion.lists.draft import Draft, DraftUnit, Mention
from enfilade.legion.lists.first_edition import FIRST_EDITION_LIMITS, LATER_TITLES
from enfilade.legion.lists.formats import battle_force
from enfilade.legion.lists.lexicon import Fits, Lexicon


class Matcher:
    def __init__(self, draft: Draft, lexicon: Lexicon) -> None:
        self.draft = draft
        self.lexicon = lexicon
        self.notes: dict[int, str] = {}  # by mention, so that each has one
        self.force = battle_force(draft.battle_force)
        self.faction = self._faction()

    def entries(self) -> list[Entry]:
        return [entry for unit in self._with_counterparts() for entry in [self._entry(unit)] * unit.count]

    def commands(self) -> list[CommandCard | Problem]:
        return [
            self._one("commands", mention, self._find("commands", mention.name, None))
            for mention in self.draft.commands
        ]

    def _faction(self) -> str:
        if self.draft.faction in SIDES:
            return self.draft.faction
        if self.force:
            return self.force.faction
        votes: Counter[str] = Counter()
        for unit in self.draft.units:
            factions = {card.faction for card in self._find_unit(unit.mention.name, None)}
            if len(factions) == 1:
                votes[factions.pop()] += unit.count
        ranked = [faction for faction, _ in votes.most_common()]
        return self.draft.faction or next((f for f in ranked if f in SIDES), ranked[0] if ranked else "")

    def _in_army(self, card: UnitCard) -> bool:
        if self.force:
            return self.force.rank_of(card) is not None
        return self.faction in ("", card.faction, *card.hired_by)

    def _find(self, kind: str, name: str, fits: Fits) -> list[Any]:
        """The cards of this name, or else of a former name, or else those that fit and that it is part of."""
        whole = (self.lexicon.exactly(kind, name, fits), self.lexicon.renamed(kind, name, fits))
        if any(whole):
            fitting = ([card for card in cards if not fits or fits(card)] for cards in whole)
            return next(filter(None, (*fitting, *whole)))
        partly = self.lexicon.partly(kind, name, fits)
        return [card for card in partly if kind == "units" or not fits or fits(card)]

    def _find_unit(self, name: str, fits: Fits) -> list[UnitCard]:
        if found := self._find("units", name, fits):
            return found
        # Some card sets give characters no title, though lists do.
        written = fold(name)
        return [
            card
            for card in self.lexicon.cards.units
            if card.limit == 1 and not card.title and written.startswith(f"{fold(card.name)}_")
            if headings.section(written.removeprefix(f"{fold(card.name)}_")) in ("", card.rank)
        ]

    def _one(self, kind: str, mention: Mention, found: Sequence[Any], fits: Fits = None) -> Any:
        """The one card that was found, or the problem."""
        names = self.lexicon.cards._names(kind)
        written = quoted(mention.name)
        if not found:
            nearest = self.lexicon.nearest(kind, mention.name, fits)
            return Problem("unknown", f"{written} is not a known {names.what}", None, nearest, mention.where)
        if len(found) > 1:
            cause = f"{written} could be any of {len(found)} {names.what}s"
            return Problem("ambiguous", cause, None, tuple(map(names.label, found[:12])), mention.where)
        if found[0] not in self.lexicon.exactly(kind, mention.name, lambda card: card is found[0]):
            self._note(mention, names.label(found[0]))
        return found[0]

    def _note(self, mention: Mention, label: str, reason: str = "") -> None:
        self.notes.setdefault(id(mention), f"{mention.where}: read {quoted(mention.name)} as {label}{reason}")

    def _with_counterparts(self) -> list[DraftUnit]:
        """The units, with each counterpart that was listed as one moved among its host's upgrades."""
        units = [replace(unit, upgrades=list(unit.upgrades)) for unit in self.draft.units]
        hosts = {
            place: unit
            for place, unit in enumerate(units)
            if not self.lexicon.is_counterpart(unit.mention.name)
            if unit.heading != "counterpart" or "units" in self.lexicon.kinds(unit.mention.name)
        }
        if not hosts:
            return units
        for place, unit in enumerate(units):
            if place not in hosts:
                nearest = [hosts[at] for at in sorted(hosts, key=lambda at: (at > place, abs(at - place)))]
                host = next((host for host in nearest if self._could_take(host, unit.mention)), nearest[0])
                host.upgrades += [unit.mention, *unit.upgrades]
                host.loadout = host.loadout + unit.loadout
        return list(hosts.values())

    def _could_take(self, host: DraftUnit, upgrade: Mention) -> bool:
        units = map(FieldedUnit, self.lexicon.exactly("units", host.mention.name))
        cards = self.lexicon.exactly("upgrades", upgrade.name)
        return any(not unit.misfit(card) for unit in units for card in cards)

    def _entry(self, draft: DraftUnit) -> Entry:
        candidates = self._settled(draft, self._find_unit(draft.mention.name, self._in_army))
        card = self._one("units", draft.mention, candidates, self._in_army)
        matched = isinstance(card, UnitCard)
        name = self.lexicon.cards._unit_names.label(card) if matched else draft.mention.name
        mentions = list(self._copies(draft))
        upgrades = self._upgrades(mentions, candidates)
        problems = (found._replace(unit=name) for found in (card, *upgrades) if isinstance(found, Problem))
        return Entry(
            name=name,
            upgrades=tuple(
                found.full_name if isinstance(found, UpgradeCard) else mention.name
                for mention, found in zip(mentions, upgrades, strict=True)
            ),
            unit=FieldedUnit(card, _cards(upgrades)) if matched else None,
            written=draft.mention.name,
            where=draft.mention.where,
            unmatched=tuple(problems),
            candidates=() if matched else tuple(candidates),
            loadout=tuple(draft.loadout),
        )

    def _copies(self, unit: DraftUnit) -> Iterable[Mention]:
        for mention in unit.upgrades:
            if mention.count == unit.count > 1:
                self.draft.notes.append(f"{mention.where}: gave each of the units one {quoted(mention.name)}")
                yield mention
            else:
                yield from [mention] * (mention.count or 1)

    def _settled(self, draft: DraftUnit, found: list[UnitCard]) -> list[UnitCard]:
        """Of the units that share a name, those that the rest of the entry points to."""
        if len(found) == 1 and not self.draft.exported and self._misfits(found[0], draft):
            # Some layouts drop titles, so that a strike team passes for the full squad.
            named = squashed(draft.mention.name)
            namesakes = [card for card in self.lexicon.cards.units if squashed(card.name) == named]
            fitting = [card for card in namesakes if self._in_army(card) and not self._misfits(card, draft)]
            if len(fitting) == 1:
                self._note(
                    draft.mention, self.lexicon.cards._unit_names.label(fitting[0]), ", by its upgrades"
                )
                return fitting
        if len(found) < 2:
            return found
        fewest = min(self._misfits(card, draft) for card in found)
        clues: dict[str, Callable[[UnitCard], bool]] = {
            "its heading": lambda card: card.rank == draft.heading,
            "its upgrades": lambda card: self._misfits(card, draft) == fewest,
            "its first-edition points": lambda card: self._is_old and card.title not in LATER_TITLES,
            "its points": lambda card: not self._is_old and self._priced_as(card, draft),
        }
        used = []
        for clue, holds in clues.items():
            narrowed = [card for card in found if holds(card)]
            if 0 < len(narrowed) < len(found):
                found = narrowed
                used.append(clue)
        if len(found) == 1:
            label = self.lexicon.cards._unit_names.label(found[0])
            self._note(draft.mention, label, f", by {' and '.join(used)}")
        return found

    def _misfits(self, card: UnitCard, draft: DraftUnit) -> int:
        """How many of the entry's known upgrades this card could not take, or has no slot left for."""
        fits = self._fits([FieldedUnit(card)])
        found = [self.lexicon.exactly("upgrades", mention.name, fits) for mention in draft.upgrades]
        unit = FieldedUnit(card, tuple(cards[0] for cards in found if cards))
        slots = Counter(upgrade.slot for upgrade in unit.upgrades if not unit.misfit(upgrade))
        placed = slots & Counter([*unit.slots, "counterpart"])
        return len(unit.upgrades) - placed.total()

    def _priced_as(self, card: UnitCard, draft: DraftUnit) -> bool:
        upgrades = sum(mention.costs[0] for mention in draft.upgrades if mention.costs)
        return bool({card.points, card.points + upgrades} & set(draft.mention.costs))

    @cached_property
    def _is_old(self) -> bool:
        """Whether the list's points are another edition's, and so would pick the wrong namesake."""
        priced = (unit for unit in self.draft.units if unit.mention.costs)
        found = ((self.lexicon.exactly("units", unit.mention.name), unit) for unit in priced)
        agreed = [self._priced_as(cards[0], unit) for cards, unit in found if len(cards) == 1]
        nearly_800 = self.draft.limit is None and self.draft.points in range(750, 801)
        return self.draft.limit in FIRST_EDITION_LIMITS or nearly_800 or 2 * sum(agreed) < len(agreed)

    def _fits(self, units: Sequence[FieldedUnit]) -> Callable[[UpgradeCard], bool]:
        def fits(card: UpgradeCard) -> bool:
            if card.faction in SIDES and self.faction not in ("", card.faction):
                return False
            return not units or any(not unit.misfit(card, SIDES.get(self.faction)) for unit in units)

        return fits

    def _upgrades(self, mentions: list[Mention], units: Sequence[UnitCard]) -> list[UpgradeCard | Problem]:
        # The plain names come first, since one card may add the slot or the clan that another needs.
        plain = (self.lexicon.exactly("upgrades", mention.name) for mention in mentions)
        known = tuple(cards[0] for cards in plain if len(cards) == 1)
        outfits = [FieldedUnit(card, known) for card in units]
        fits = self._fits([self.force.outfitted(unit) for unit in outfits] if self.force else outfits)
        upgrades = []
        for mention in mentions:
            # Builders tell namesakes apart with words in brackets, and each builder has its own.
            bare = mention.name.partition(" (")[0]
            found = self._find("upgrades", mention.name, fits) or self.lexicon.exactly("upgrades", bare, fits)
            if units:
                found = [card for card in found if not means_own_weapon(mention.name, units[0], card)]
            priced = [card for card in found if card.points in mention.costs[:1]]
            if len(found) > 1 and len(priced) == 1:
                self._note(mention, self.lexicon.cards._upgrade_names.label(priced[0]), ", by its points")
                found = priced
            upgrades.append(self._one("upgrades", mention, found, fits))
        return upgrades


def _cards(found: Iterable[UpgradeCard | Problem]) -> tuple[UpgradeCard, ...]:
    return tuple(card for card in found if isinstance(card, UpgradeCard))
