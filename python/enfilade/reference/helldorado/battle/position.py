"""Everything on and beside the table, and the words that the rules use for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from enfilade._common.terrain import Point
from enfilade.helldorado.model import Order, Plan, Profile
from enfilade.play.actions import Action
from enfilade.reference.common import table

SIDES = (0, 1)


class Status(IntEnum):
    RESERVE = 0
    STANDING = 1
    FALLEN = 2  # off the table, with its death still to be settled
    DEAD = 3
    GONE = 4


class Majority(IntEnum):
    NEITHER = 0
    LIGHT = 1
    DARK = 2


@dataclass(frozen=True)
class Tokens:
    """Command points, by tint."""

    light: int = 0
    dark: int = 0

    @property
    def total(self) -> int:
        return self.light + self.dark


@dataclass
class Company:
    base: Tokens = Tokens()
    current: Tokens = Tokens()
    majority: Majority = Majority.NEITHER
    score: int = 0
    killed: int = 0  # what counts toward next turn's dominance


@dataclass(eq=False)
class Figure:
    """A fighter or a lemure."""

    number: int
    side: int
    profile: Profile
    radius: int
    summoner: int | None
    status: Status
    at: Point
    life: int
    cursed: int
    cursed_turns: int
    activated: bool = False
    orders: set[int] = field(default_factory=set)
    dealt: int = 0

    @property
    def base(self) -> table.Base:
        return table.Base(self.at, self.radius)

    @property
    def is_lemure(self) -> bool:
        return self.profile.rank == "lemure"

    @property
    def wounded(self) -> bool:
        return self.life <= self.profile.wounded_at

    def printed(self, ability: str) -> int:
        """The X of an ability on its card: 1 if the ability has no X, and 0 if the card lacks it."""
        return int(self.profile.abilities.get(ability, 0))

    def hurt(self, victim: Figure, damage: int) -> None:
        taken = min(damage, victim.life)
        self.dealt += taken
        victim.life -= taken
        if victim.life == 0:
            victim.status = Status.FALLEN


class Position:
    """A game in progress. `events` collects what has happened since it was last emptied."""

    def __init__(self, plan: Plan, swapped: bool) -> None:
        self.plan = plan
        self.switches = plan.switches
        self.figures = [_deployed(plan, number, swapped) for number in range(len(plan.units))]
        self.orders: list[tuple[Figure, Order]] = [
            (giver, order) for giver in self.figures for order in giver.profile.orders
        ]
        self.orders_given: set[int] = set()
        self.companies = (Company(), Company())
        self.turn = 0
        self.activations = 0
        self.dominance: int | None = None
        self.zone: int | None = None
        self.events: list[Action] = []

    def tell(
        self, kind: str, unit: int = 0, target: int = 0, option: int = 0, x: int = 0, y: int = 0
    ) -> None:
        self.events.append(Action(kind, unit, target, option, x, y))

    def standing(self, side: int | None = None) -> list[Figure]:
        """The figures on the table, of one side or of both."""
        return [each for each in self.figures if each.status == Status.STANDING and side in (None, each.side)]

    def fighters(self, side: int) -> list[Figure]:
        """A side's standing figures, less its lemures."""
        return [each for each in self.standing(side) if not each.is_lemure]

    def waiting(self, side: int | None = None) -> list[Figure]:
        return [each for each in self.standing(side) if not each.activated]

    def enemies(self, figure: Figure) -> list[Figure]:
        return self.standing(1 - figure.side)

    def in_contact(self, figure: Figure, at: Point | None = None) -> list[Figure]:
        """The enemies that a figure touches, or would touch at another place."""
        base = table.Base(at or figure.at, figure.radius)
        return [enemy for enemy in self.enemies(figure) if table.touching(base, enemy.base)]

    def engaged(self, figure: Figure) -> bool:
        return bool(self.in_contact(figure))

    def sees(self, figure: Figure, other: Figure) -> bool:
        height = 10 * self.switches["figure_height"]  # the table measures in tenths of a millimetre
        return table.in_sight(self.plan.table.pieces, figure.base, height, other.base, height)


def leader(values: Sequence[int]) -> int | None:
    """The side with the higher of two values, or None if they are level."""
    return None if values[0] == values[1] else values.index(max(values))


def _deployed(plan: Plan, number: int, swapped: bool) -> Figure:
    unit = plan.units[number]
    standing = unit.summoner is None
    x, y = unit.at
    return Figure(
        number=number,
        side=unit.side,
        profile=unit.profile,
        radius=unit.radius,
        summoner=unit.summoner,
        status=Status.STANDING if standing else Status.RESERVE,
        at=(plan.table.width - x, plan.table.depth - y) if swapped and standing else (x, y),
        life=unit.profile.life - unit.wounds_taken,
        cursed=unit.cursed,
        cursed_turns=unit.cursed_turns,
    )
