"""What is printed on Legion's cards, as immutable values.

They are named tuples because dataclasses would double the time that a first answer takes.
"""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple, TypeAlias

from enfilade._common.values import fold
from enfilade.cards.glossary import PRINTED
from enfilade.cards.other_names import other_names

FACTIONS = ("empire", "rebel", "republic", "separatist", "mercenary", "mandalorian")
RANKS = ("commander", "operative", "corps", "special_forces", "support", "heavy")
SLOTS = (
    *("heavy_weapon", "personnel", "force", "command", "hardpoint", "gear", "grenades", "comms", "pilot"),
    *("training", "generator", "armament", "crew", "ordnance", "programming", "squad_leader", "doctrine"),
    *("clan", "counterpart"),
)
SIDES = {"empire": "dark", "separatist": "dark", "rebel": "light", "republic": "light"}
GAPS = {"text": "card text", "minis": "number of minis", "health": "wound threshold"}
COLOURS = ("red", "black", "white")


def in_words(key: str) -> str:
    """A key as a heading: "heavy_weapon" is "Heavy Weapon"."""
    return key.replace("_", " ").title()


class Keyword(NamedTuple):
    """Weak Point 1: Rear is Keyword("weak_point", 1, "Rear"), and Immune: Pierce is named "immune_pierce"."""

    name: str
    x: int | None = None
    of: str = ""

    @property
    def options(self) -> tuple[str, ...]:
        """What follows the colon, as keys: ("rear", "sides")."""
        return tuple(fold(part) for part in self.of.split(",") if part.strip())

    @property
    def printed_name(self) -> str:
        return PRINTED.get(self.name) or in_words(self.name)

    def __str__(self) -> str:
        if self.of == "X":  # the value varies during the game
            return f"{self.printed_name} X"
        value = "" if self.x is None else f" {self.x}"
        return self.printed_name + value + (f": {self.of}" if self.of else "")


Keywords: TypeAlias = tuple[Keyword, ...]
_NAME = attrgetter("name")


def has(keywords: Keywords, name: str) -> bool:
    return name in map(_NAME, keywords)


def total(keywords: Keywords, name: str) -> int:
    """The summed X of a keyword: 0 if it is absent, and 1 for each copy that has no X."""
    return sum(1 if keyword.x is None else keyword.x for keyword in keywords if keyword.name == name)


class Dice(NamedTuple):
    red: int = 0
    black: int = 0
    white: int = 0

    def __str__(self) -> str:
        counts = (f"{count} {colour}" for count, colour in zip(self, COLOURS, strict=True) if count)
        return ", ".join(counts) or "no dice"


class Range(NamedTuple):
    """Where a weapon reaches, in range bands. Band 0 is melee, and a `most` of None is unlimited."""

    least: int
    most: int | None

    @property
    def melee(self) -> bool:
        return self.least == 0

    @property
    def ranged(self) -> bool:
        return self.most != 0

    def reaches(self, band: int) -> bool:
        return self.least <= band and (self.most is None or band <= self.most)

    def __str__(self) -> str:
        least = str(self.least or "melee")
        if self.most is None:
            return f"{least}+"
        return least if self.most == self.least else f"{least}-{self.most}"


class Weapon(NamedTuple):
    name: str
    dice: Dice
    range: Range | None = None  # an Overrun weapon has none, nor do dice that are added to another's pool
    keywords: Keywords = ()


class Ability(NamedTuple):
    """What a card does, in the words of docs/abilities.md. `condition` is a file's `if`."""

    when: str
    do: str
    on: str = ""
    condition: str = ""
    who: str = ""
    cost: str = ""
    may: bool = False
    until: str = ""
    limit: str = ""
    hint: int | None = None
    in_hand: bool = False


class Restriction(NamedTuple):
    """Who may take a card: one `test` of a unit against `value`, or "all", "any" or "not" of `parts`."""

    test: str
    value: str = ""
    parts: tuple[Restriction, ...] = ()

    def allows(self, unit: UnitCard, side: str | None = None) -> bool:
        """`side` is the army's side of the Force, "light" or "dark", which a mercenary takes on."""
        verdicts = (part.allows(unit, side) for part in self.parts)
        match self.test:
            case "all":
                return all(verdicts)
            case "any":
                return any(verdicts)
            case "not":
                return not any(verdicts)
            case "side":
                return SIDES.get(unit.faction, side) in (None, self.value)
            case "keyword":
                return has(unit.keywords, fold(self.value))
            case "slot":
                return self.value in unit.slots
            case "name":
                # An upgrade may be older than its unit's present name.
                names = map(fold, (self.value, *other_names(self.value)))
                return not {fold(unit.name), fold(unit.full_name)}.isdisjoint(names)
        return fold(getattr(unit, self.test)) == fold(self.value)

    def __str__(self) -> str:
        if self.test in ("all", "any", "not"):
            parts = [f"({part})" if len(part.parts) > 1 else str(part) for part in self.parts]
            joined = (" and " if self.test == "all" else " or ").join(parts)
            return f"not {joined}" if self.test == "not" else joined
        shown = in_words(self.value) if self.value.islower() else self.value
        return f"{shown} {self.test}" if self.test in ("side", "slot", "defense") else shown


def _titled(name: str, title: str) -> str:
    return f"{name}, {title}" if title else name


class UnitCard(NamedTuple):
    id: str
    name: str
    faction: str
    rank: str
    points: int
    defense: str
    title: str = ""
    type: str = "trooper"  # ends in "trooper" or "vehicle"
    minis: int = 1
    health: int = 1  # each mini's wound threshold
    courage: int | None = None  # None is the printed dash
    resilience: int | None = None
    attack_surge: str = "none"
    defense_surge: str = "none"
    speed: int = 2
    base_mm: int | None = None  # None where it is not known
    slots: tuple[str, ...] = ()
    keywords: Keywords = ()
    weapons: tuple[Weapon, ...] = ()
    limit: int | None = None  # copies of this name in an army: 1 is unique
    unique_title: bool = False  # this title once in an army, though the name may repeat
    affiliation: str = ""
    hired_by: tuple[str, ...] = ()  # the factions that may field a mercenary
    equip: tuple[str, ...] = ()  # ids of the upgrades that it must take
    aliases: tuple[str, ...] = ()
    builder_id: str = ""  # its key in Legion HQ's file and share links
    oddities: tuple[str, ...] = ()  # what that file gave for it that could not be taken as written
    abilities: tuple[Ability, ...] = ()
    base_length_mm: int | None = None  # of an oblong base
    silhouette_mm: int | None = None  # None leaves its height to its type

    @property
    def full_name(self) -> str:
        return _titled(self.name, self.title)

    @property
    def is_vehicle(self) -> bool:
        return self.type.endswith("vehicle")


class UpgradeCard(NamedTuple):
    """An upgrade, or a counterpart, whose slot is "counterpart"."""

    id: str
    name: str
    slot: str
    points: int
    title: str = ""
    only: Restriction | None = None
    faction: str = ""  # the army that may take it, if only one may
    minis: int = 0  # how many it adds; only they carry its weapons
    health: int | None = None  # of each added mini; None is the unit's own
    weapons: tuple[Weapon, ...] = ()
    keywords: Keywords = ()  # the unit always has these
    card_keywords: Keywords = ()  # of the card or its mini: Leader, Sidearm, Cycle
    effects: Keywords = ()  # what the card does when it is used or triggered
    conditional: Keywords = ()  # keywords that it gives at a moment which the data does not describe
    removes: Keywords = ()
    action: str = "none"  # how its effects are used: "card" costs an action, "free" does not
    exhaust: bool = False
    expend: bool = False
    two_sided: bool = False
    speed: int = 0  # added to the unit's
    courage: int = 0
    attack_surge: str = "none"  # replaces the unit's
    defense_surge: str = "none"
    affiliation: str = ""
    adds_slots: tuple[str, ...] = ()
    limit: int | None = None
    group: str = ""  # cards of one group are alternatives
    gaps: tuple[str, ...] = ()  # keys of GAPS: what the data does not say
    aliases: tuple[str, ...] = ()
    builder_id: str = ""
    oddities: tuple[str, ...] = ()
    # Exceptions to the rules of army building.
    needs_no_slot: bool = False  # a unit that lacks its slot may still take it
    no_slot_for: Restriction | None = None  # or only these units may
    adds_slots_for: Restriction | None = None  # the units that gain `adds_slots`, if not all do
    must_fill: tuple[str, ...] = ()  # slots in which its unit must then take a card
    lets_take: tuple[str, ...] = ()  # ids of upgrades that its unit may take in spite of their `only`
    never_with: Restriction | None = None  # units that its army may not hold
    new_rank: str = ""  # replaces the unit's
    discount: int = 0  # points off, in an army with a unit that passes `discount_with`
    discount_with: Restriction | None = None
    abilities: tuple[Ability, ...] = ()
    defense: str = ""  # replaces the unit's die, and then `defense_surge` replaces its surge
    outlasts_minis: bool = False  # its rules stay when its minis are lost
    one_mini: bool = False  # only one mini may use its weapon in an attack

    @property
    def full_name(self) -> str:
        return _titled(self.name, self.title)


class CommandCard(NamedTuple):
    id: str
    name: str
    pips: int
    orders: int | None = None  # None where it is not known
    returns_to_hand: bool = False
    faction: str = ""
    commanders: tuple[str, ...] = ()  # the army needs a card with one of these names
    needs_all: bool = False  # or with each of them
    only: Restriction | None = None  # some unit in the army must pass this
    battle_force: str = ""
    aliases: tuple[str, ...] = ()
    builder_id: str = ""
    abilities: tuple[Ability, ...] = ()
    permanent: bool = False  # its abilities last beyond the round in which it is played
    printed_pips: int | None = None  # for priority, where `pips` is only its place in the hand
    receivers: str = ""  # who may take its orders. These three are in the words of abilities
    nominee: str = ""
    playable_if: str = ""
    weapons: tuple[Weapon, ...] = ()
    unmodelled: str = ""  # what it does that its abilities leave out

    @property
    def full_name(self) -> str:
        return self.name


class BattleCard(NamedTuple):
    id: str
    name: str
    kind: str  # "primary", "secondary" or "advantage"
    faction: str = ""
    aliases: tuple[str, ...] = ()
    builder_id: str = ""

    @property
    def full_name(self) -> str:
        return self.name


Card: TypeAlias = UnitCard | UpgradeCard | CommandCard | BattleCard
