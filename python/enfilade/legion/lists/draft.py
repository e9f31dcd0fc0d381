"""A list as it was written, whatever its layout, before any name is matched to a card."""

from __future__ import annotations

from dataclasses import dataclass, field

from enfilade._common import limits
from enfilade.cards import notation
from enfilade.cards.model import Card
from enfilade.cards.names import squashed
from enfilade.errors import Error, quoted
from enfilade.legion.army.formats import battle_force


@dataclass(eq=False)
class Share:
    """Some of the units on a line, as in "2 with". With no `number`, it is those that are left."""

    number: int | None


@dataclass
class Mention:
    """A name, with the numbers that were written beside it."""

    name: str
    where: str
    costs: list[int] = field(default_factory=list)
    count: int | None = None
    cards: tuple[Card, ...] | None = None  # what it means, where the list gave an id and not a name
    share: Share | None = None  # an upgrade that only some of its units take
    bare: Share | None = None  # those of a unit's count that are said to take none


@dataclass
class DraftUnit:
    mention: Mention
    upgrades: list[Mention] = field(default_factory=list)
    loadout: list[str] = field(default_factory=list)
    heading: str = ""  # the rank that it was listed under, or "counterpart"
    summed: bool = (
        False  # its line ends in "= 95", as in the layout that leaves out upgrades that are all free
    )
    unclear: str = ""  # what was not understood about it

    @property
    def count(self) -> int:
        return 1 if self.mention.count is None else self.mention.count


@dataclass
class Draft:
    exported: bool  # a program wrote it, and so left out no title and no battle force
    name: str = ""
    has_no_force: bool = False  # it says so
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

    def record(self, fact: str, value: str) -> None:
        """Set the name, the faction, the battle force or the format, with a note if it was another."""
        if (earlier := getattr(self, fact)) and squashed(earlier) != squashed(value):
            self.notes.append(
                f"the {fact.replace('_', ' ')} is given twice: {quoted(earlier)} was passed over"
            )
        setattr(self, fact, value)

    def take_allegiance(self, words: str) -> bool:
        """Record the faction or the battle force that these words name, if they name one."""
        if force := battle_force(words):
            self.record("battle_force", force.name)
            return True
        try:
            self.record("faction", _faction(words.lower().removeprefix("the ")))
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


def _faction(words: str) -> str:
    try:
        return notation.faction(words, "faction")
    except Error:  # a line break may have fallen inside the word
        return notation.faction(words.replace(" ", ""), "faction")


def within(number: int, most: int, what: str, where: str | None = None) -> None:
    if number > most:
        raise Error(f"has more than the limit of {most:,} {what}", where)
