"""A list under the limits that apply to it: what every rule of army building looks at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from enfilade._common.values import fold
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, Restriction, UnitCard, has
from enfilade.legion.army.army_list import ArmyList, Entry, Problem
from enfilade.legion.army.formats import BattleForce, Ranks

# What a rule reports: a problem, or in words something that it could not check.
Findings = Iterator[Problem | str]


class Member(NamedTuple):
    """A matched unit, as its battle force has it."""

    entry: Entry
    unit: FieldedUnit
    rank: str

    @property
    def card(self) -> UnitCard:
        return self.unit.card

    @property
    def affiliation(self) -> str:
        clans = [upgrade.affiliation for upgrade in self.unit.upgrades if upgrade.slot == "clan"]
        return next(filter(None, clans), self.card.affiliation)

    @property
    def as_built(self) -> UnitCard:
        """Its card with the rank and the affiliation that it has in this army."""
        return self.card._replace(rank=self.rank, affiliation=self.affiliation)

    def named_by(self, keyword: str) -> list[str]:
        """What follows the colon of each such keyword."""
        return [found.of for found in self.unit.keywords if found.name == keyword]

    def problem(self, rule: str, cause: str) -> Problem:
        return Problem(rule, cause, self.entry.name, (), self.entry.where)


class Army:
    def __init__(self, listed: ArmyList, ranks: Ranks, force: BattleForce | None) -> None:
        self.listed = listed
        self.ranks = ranks
        self.force = force
        self.side = SIDES.get(listed.faction) or (force.side if force else None)
        self.members = [self._member(entry, entry.unit) for entry in listed.entries if entry.unit]
        # An unmatched unit may be the one that a rule asks for, so it gets the benefit of the doubt.
        self.doubtful = [entry for entry in listed.entries if not entry.unit]

    def _member(self, entry: Entry, unit: FieldedUnit) -> Member:
        if not self.force:
            return Member(entry, unit, unit.rank)
        rank = "corps" if self.force.rank_of(unit.card) == "corps" else unit.rank
        return Member(entry, self.force.outfitted(unit), rank)

    def follows(self, rule: str) -> bool:
        """Whether the battle force has this rule."""
        return self.force is not None and rule in self.force.rules

    def has_keyword(self, keyword: str) -> bool:
        return any(has(member.unit.keywords, keyword) for member in self.members)

    def holds(self, units: Restriction | None) -> bool:
        return units is not None and any(units.allows(member.as_built, self.side) for member in self.members)

    def is_hired(self, member: Member) -> bool:
        """Whether the limits on mercenaries bind this unit."""
        at_home = self.force.mercenaries_count if self.force else self.listed.faction not in SIDES
        return member.card.faction not in SIDES and not at_home

    def count_ranks(self) -> Counter[str]:
        return Counter(member.rank for member in self.members)

    def may_hold(self, name: str) -> int:
        """How many unmatched units may be of this name."""
        return sum(
            not entry.candidates or any(fold(card.name) == fold(name) for card in entry.candidates)
            for entry in self.doubtful
        )
