"""Matches a draft's names to cards. A guess is noted; a name that no one card answers to is a problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from enfilade._common.values import fold
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, CommandCard, UnitCard, UpgradeCard
from enfilade.cards.names import means_own_weapon, squashed
from enfilade.errors import quoted
from enfilade.legion.army.army_list import Entry, Problem
from enfilade.legion.army.formats import BattleForce, battle_force
from enfilade.legion.lists import headings
from enfilade.legion.lists.draft import Draft, DraftUnit, Mention
from enfilade.legion.lists.first_edition import LATER_TITLES
from enfilade.legion.lists.lexicon import Fits, Lexicon
from enfilade.legion.lists.prices import Prices

OMITS_FREE = "since this layout omits free upgrades"


class Matcher:
    def __init__(self, draft: Draft, lexicon: Lexicon) -> None:
        self.draft = draft
        self.lexicon = lexicon
        self.force = battle_force(draft.battle_force)
        self._readings: dict[int, str] = {}  # by mention, so that each has one
        self._remarks: list[str] = []
        self.prices = Prices(draft, lexicon)

    @property
    def notes(self) -> list[str]:
        notes = [*self._remarks, *self._readings.values(), *self.prices.notes]
        others = [("battle_cards", self.draft.battle_cards), ("commands", self.draft.contingencies)]
        for kind, mentions in others if self.lexicon.cards.battle_cards else ():
            what = self.lexicon.cards._names(kind).what
            strange = (one for one in mentions if kind not in self.lexicon.kinds(one.name))
            notes += [f"{one.where}: {quoted(one.name)} is not a known {what}" for one in strange]
        return notes

    @cached_property
    def commands(self) -> list[CommandCard | Problem]:
        hand = []
        for mention in self.draft.commands:
            card = self._one("commands", mention, self._find("commands", mention.name, None))
            if isinstance(card, CommandCard) and mention.count not in (None, 1, card.pips):
                self._remarks.append(f"{mention.where}: passed over the {mention.count} before {card.name}")
            hand.append(card)
        return hand

    def has_room_in(self, force: BattleForce) -> bool:
        """Whether each known name may mean a unit of this force."""
        named = (self._meanings(unit.mention, self._in_army) for unit in self.units)
        return all(any(map(force.rank_of, cards)) for cards in named if cards)

    @cached_property
    def faction(self) -> str:
        if self.draft.faction in SIDES:
            return self.draft.faction
        if self.force:
            return self.force.faction
        votes: Counter[str] = Counter()
        for unit in self.draft.units:
            factions = {card.faction for card in self._meanings(unit.mention, None)}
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

    def _meanings(self, mention: Mention, fits: Fits) -> list[UnitCard]:
        """The units that a mention may mean."""
        if mention.cards is not None:
            return [card for card in mention.cards if isinstance(card, UnitCard)]
        name = mention.name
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
        if mention.cards is not None:
            stranger = Problem("unknown", f"{written} is not a known {names.what}", None, (), mention.where)
            return next((card for card in mention.cards if card in names.cards), stranger)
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
        self._readings.setdefault(
            id(mention), f"{mention.where}: read {quoted(mention.name)} as {label}{reason}"
        )

    @cached_property
    def units(self) -> list[DraftUnit]:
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
        taken = tuple(
            card for one in host.upgrades for card in self.lexicon.exactly("upgrades", one.name)[:1]
        )
        units = (FieldedUnit(card, taken) for card in self.lexicon.exactly("units", host.mention.name))
        cards = self.lexicon.exactly("upgrades", upgrade.name)
        return any(not unit.misfit(card) for unit in units for card in cards)

    def entry(self, draft: DraftUnit, chosen: UnitCard | None = None) -> Entry:
        """One of `units`. `chosen` is the namesake to take, where its name is ambiguous."""
        candidates = (
            [chosen] if chosen else self._settled(draft, self._meanings(draft.mention, self._in_army))
        )
        card = self._one("units", draft.mention, candidates, self._in_army)
        matched = isinstance(card, UnitCard)
        name = self.lexicon.cards._unit_names.label(card) if matched else draft.mention.name
        mentions = [*self._copies(draft), *(self._omitted(draft, card) if matched else ())]
        upgrades = self._upgrades(mentions, candidates)
        unclear = draft.unclear and Problem("ambiguous", draft.unclear, None, (), draft.mention.where)
        problems = (
            found._replace(unit=name) for found in (card, *upgrades, unclear) if isinstance(found, Problem)
        )
        if matched and not chosen:
            self.prices.compare(draft, card, dict(zip(map(id, mentions), upgrades, strict=True)))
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

    def _omitted(self, draft: DraftUnit, card: UnitCard) -> list[Mention]:
        """The free upgrades that the unit must equip, if its line is one that leaves them out."""
        if not _may_omit(draft, card):
            return []
        free = [up for up in self.lexicon.cards.upgrades if up.id in card.equip and not up.points]
        where = draft.mention.where
        if free:
            names = " and ".join(up.name for up in free)
            self._remarks.append(f"{where}: gave {card.name} {names}, {OMITS_FREE}")
        return [Mention(up.full_name, where, cards=(up,)) for up in free]

    def with_a_free_upgrade(self, draft: DraftUnit, entry: Entry) -> Iterator[Entry]:
        """The entry with each further upgrade that its line may have left out."""
        if (unit := entry.unit) and _may_omit(draft, unit.card):
            fits = self._fits([unit])
            for card in self.lexicon.cards.upgrades:
                if not card.points and card not in unit.upgrades and fits(card):
                    equipped = unit._replace(upgrades=(*unit.upgrades, card))
                    yield entry._replace(upgrades=(*entry.upgrades, card.full_name), unit=equipped)

    def _copies(self, unit: DraftUnit) -> Iterable[Mention]:
        for mention in unit.upgrades:
            if unit.count > 1 and mention.count in (1, unit.count):
                self._remarks.append(f"{mention.where}: gave each of the units one {quoted(mention.name)}")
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
        from_builder = not self.prices.are_old and None not in (self.draft.limit, self.draft.activations)
        clues: dict[str, Callable[[UnitCard], bool]] = {
            "its heading": lambda card: card.rank == draft.heading,
            "its upgrades": lambda card: self._misfits(card, draft) == fewest,
            "its first-edition points": lambda card: self.prices.are_old and card.title not in LATER_TITLES,
            "its points": lambda card: self.prices.point_to(card, draft),
            # Legion HQ writes a longer name for those namesakes that it has one for.
            "the builder's name for it": lambda card: from_builder and not card.aliases,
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
            if mention.cards is not None:
                upgrades.append(self._one("upgrades", mention, ()))
                continue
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


def _may_omit(draft: DraftUnit, card: UnitCard) -> bool:
    """Legion HQ's standard text gives no upgrades for a unit that costs no more than its card."""
    return draft.summed and not draft.upgrades and draft.mention.costs == [card.points]


def _cards(found: Iterable[UpgradeCard | Problem]) -> tuple[UpgradeCard, ...]:
    return tuple(card for card in found if isinstance(card, UpgradeCard))
