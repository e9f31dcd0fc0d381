"""A Legion battle with every name resolved: its inputs, and the plan that the core makes of them.

Lengths are in tenths of a millimetre. Units, minis, weapons and cards are named by their place in their
tuple, and -1 is none.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from enfilade._common.terrain import Box, Point, Table
from enfilade.cards import model
from enfilade.cards.model import Ability, UnitCard, UpgradeCard
from enfilade.cards.plain import written

ARCS = ("front", "left", "rear", "right")
TOKENS = ("aim", "dodge", "surge", "standby", "suppression", "ion", "poison", "immobilize")
DAMAGE = ("none", "damaged", "disabled", "weapon_destroyed")
UNLIMITED = 99  # as a weapon's longest range, or as the X of an Armor that cancels every hit


class Weapon(NamedTuple):
    """One weapon. It is ranged if `longest` is above 0, and may be a melee weapon as well."""

    name: str
    melee: bool
    shortest: int
    longest: int
    dice: tuple[int, int, int]  # red, black, white
    keywords: dict[str, int]
    arcs: tuple[str, ...]  # Fixed; empty if it fires all round
    card: int  # the card that it is printed on, if that is an upgrade
    mini: int  # the only mini that may use it
    grenade: bool


class Card(NamedTuple):
    """An upgrade, or a card action on the unit's own card."""

    name: str
    effect: str  # what the `use` action does; "none" if it has no such use
    x: int
    range: int
    free: bool
    exhausts: bool
    cycle: bool
    force: bool
    abilities: int = 0  # how many it has


class Start(NamedTuple):
    """How a unit begins the battle."""

    places: tuple[Point, ...]  # none (it deploys), the leader's, or every mini's
    facing: int  # -1: toward the enemy
    wounds: int
    tokens: dict[str, int]
    damage: str  # "none", "damaged" or "disabled"


class Unit(NamedTuple):
    """A unit with its upgrades. A courage or a resilience of 0 is the printed dash."""

    name: str
    side: int
    rank: str
    type: str  # trooper, clone_trooper, droid_trooper, ground_vehicle or repulsor_vehicle
    points: int
    minis: int
    health: int
    courage: int
    resilience: int
    speed: int
    radius: int
    height: int
    notched: bool
    defense: str  # white or red
    surge: str  # none, hit or crit
    defense_surge: str  # none or block
    keywords: dict[str, int]
    weak_arcs: tuple[str, ...]
    weapons: tuple[Weapon, ...]
    cards: tuple[Card, ...]
    coordinates: tuple[int, ...]  # the allies that its Coordinate names
    entourage: tuple[int, ...]
    compels: tuple[int, ...]
    start: Start
    healths: tuple[int, ...] = ()  # each mini's own threshold


class Command(NamedTuple):
    """A command card in one side's hand."""

    name: str
    pips: int
    orders: int
    returns: bool
    commander: int  # the character that it belongs to
    units: tuple[int, ...]  # the units that it may order
    abilities: tuple[Ability, ...] = ()
    permanent: bool = False
    standing: bool = False  # it holds a battle force's rules, and is always in play
    characters: tuple[int, ...] = ()  # all the units that it belongs to
    owners: tuple[str, ...] = ()  # their names on the card
    receivers: str = ""
    nominee: str = ""
    playable_if: str = ""
    weapons: tuple[model.Weapon, ...] = ()

    @property
    def written_weapons(self) -> list[dict[str, Any]]:
        return list(map(written, self.weapons))

    @property
    def written_abilities(self) -> list[dict[str, Any]]:
        return list(map(written, self.abilities))


class Mission(NamedTuple):
    """How the battle is won."""

    victory: str  # elimination, points, hold, or the word for an objective card's own rule
    rounds: int
    scoring_from: int  # the first round whose End Phase scores
    winning_score: int  # a lead with this score ends the battle; 0 if none does
    points_of_interest: tuple[tuple[int, int], ...]  # each is a piece of the table, and its worth
    objective: str = ""  # the names of its battle cards
    secondary: str = ""
    advantages: tuple[str, str] = ("", "")  # by side


class Enlisted(NamedTuple):
    """A unit as the file gives it, before anyone has worked out what its cards mean."""

    name: str
    side: int
    card: UnitCard
    upgrades: tuple[UpgradeCard, ...]
    start: Start
    height: int | None  # of its silhouette, if the file sets that


class Inputs(NamedTuple):
    """All that a battle file says, which the core and the reference each make their own game of."""

    rules: str
    switches: dict[str, bool]
    table: Table
    zones: tuple[tuple[Box, ...], tuple[Box, ...]]
    mission: Mission
    units: tuple[Enlisted, ...]
    hands: tuple[tuple[Command, ...], tuple[Command, ...]]


class Plan(NamedTuple):
    """The whole battle. The first side's units come first."""

    rules: str
    switches: dict[str, bool]  # every switch, of the attack and of the battle
    table: Table
    zones: tuple[tuple[Box, ...], tuple[Box, ...]]  # blue's, then red's
    mission: Mission
    units: tuple[Unit, ...]
    hands: tuple[tuple[Command, ...], tuple[Command, ...]]
