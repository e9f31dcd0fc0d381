"""A list as it was written, whatever its layout, before any name is matched to a card."""

from __future__ import annotations

from dataclasses import dataclass, field

from enfilade._common import limits
from enfilade.cards import notation
from enfilade.errors import Error, quoted
from enfilade.legion.lists.formats import battle_force


@dataclass
class Mention:
    """A name, with the numbers that were written beside it."""

    name: str
    where: str
    costs: list[int] = field(default_factory=list)
    count: int | None = None


@dataclass
class DraftUnit:
    mention: Mention
    upgrades: list[Mention] = field(default_factory=list)
    loadout: list[str] = field(default_factory=list)
    heading: str = ""  # the rank that it was listed under, or "counterpart"

    @property
    def count(self) -> int:
        return 1 if self.mention.count is None else self.mention.count


@dataclass
class Draft:
    exported: bool  # a program wrote it, and so left out no title and no battle force
    name: str = ""
    faction: str = ""
    battle_force: str = ""
    format: str = ""
    points: int | None = None
    limit: int | None = None
    activations: int | None = None
    units: list[DraftUnit] = field(default_factory=list)
    commands: list[Mention] = field(default_factory=list)
    contingencies: list[Mention] = field(default_factory=list)
    battle_cards: list[Mention] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def take_allegiance(self, words: str) -> bool:
        """Record the faction or the battle force that these words name, if they name one."""
        if force := battle_force(words):
            self.battle_force = force.name
            return True
        try:
            self.faction = notation.faction(words.lower().removeprefix("the "), "faction")
        except Error:
            return False
        return True

    def check_size(self) -> None:
        if not self.units:
            raise Error("holds no units: it is not an army list in a layout that Enfilade reads")
        for unit in self.units:
            for mention in (unit.mention, *unit.upgrades):
                if mention.count is not None and not 1 <= mention.count <= limits.LIST_UNITS:
                    cause = f"a count must be between 1 and {limits.LIST_UNITS}, not {quoted(mention.count)}"
                    raise Error(cause, mention.where)
            upgrades = sum(upgrade.count or 1 for upgrade in unit.upgrades)
            within(upgrades, limits.CARD_LIST, "upgrades on a unit", unit.mention.where)
        within(sum(unit.count for unit in self.units), limits.LIST_UNITS, "units")
        cards = len(self.commands) + sum(1 + len(unit.upgrades) for unit in self.units)
        within(cards, limits.LIST_NAMES, "names")


def within(number: int, most: int, what: str, where: str | None = None) -> None:
    if number > most:
        raise Error(f"has more than the limit of {most:,} {what}", where)
