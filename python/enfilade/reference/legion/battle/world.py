"""Everything that changes in a battle, and the bookkeeping of tokens, cards and melees."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from types import SimpleNamespace

from enfilade._common.terrain import Box, Point
from enfilade.legion.battle_file import plan
from enfilade.legion.battle_file.plan import TOKENS, Plan
from enfilade.play.actions import Action
from enfilade.reference.common.table import Base

MOST_TOKENS = 20


class Presence(IntEnum):
    RESERVE = 0
    TABLE = 1
    LIFTED = 2
    LEADER_LIFTED = 3
    DESTROYED = 4


class Order(IntEnum):
    NONE = 0
    FACEUP = 1
    ACTIVATED = 2


class BattleOver(Exception):  # noqa: N818
    """A side has lost its last unit, which cuts short whatever was happening."""


@dataclass(eq=False)
class Mini:
    """One miniature. `standing` is false while it is in reserve or in a player's hand."""

    number: int
    radius: int
    health: int
    place: Point = (0, 0)
    standing: bool = False

    @property
    def base(self) -> Base:
        return Base(self.place, self.radius)


class Unit:
    """A unit in play. `printed` is what its cards say."""

    def __init__(self, number: int, printed: plan.Unit) -> None:
        self.number = number
        self.printed = printed
        self.side = printed.side
        self.rank = printed.rank
        self.vehicle = printed.type in ("ground_vehicle", "repulsor_vehicle")
        self.trooper = not self.vehicle
        self.roster = [Mini(index, printed.radius, printed.health) for index in range(printed.minis)]
        self.leader = self.roster[0]
        self.presence = Presence.RESERVE
        self.facing = 0
        self.order = Order.NONE
        self.tokens = {token: printed.start.tokens.get(token, 0) for token in TOKENS}
        self.damage = printed.start.damage
        self.lost_weapons: set[int] = set()
        self.exhausted: set[int] = set()
        self.melee: set[Unit] = set()
        self.gained: Counter[str] = Counter()  # keywords that last for one activation
        self.bounty = False
        self.dealt = 0

    def has(self, keyword: str) -> int:
        """A keyword's X, 1 if it has no X, and 0 if the unit lacks it."""
        return self.printed.keywords.get(keyword, 0) + self.gained.get(keyword, 0)

    @property
    def minis(self) -> list[Mini]:
        return [mini for mini in self.roster if mini.health]

    @property
    def standing(self) -> list[Mini]:
        return [mini for mini in self.roster if mini.health and mini.standing]

    @property
    def alive(self) -> bool:
        return self.presence != Presence.DESTROYED

    @property
    def on_table(self) -> bool:
        return self.presence == Presence.TABLE

    @property
    def in_reserve(self) -> bool:
        return self.presence == Presence.RESERVE

    @property
    def speed(self) -> int:
        return self.printed.speed - self.tokens["immobilize"]

    @property
    def suppressed(self) -> bool:
        return 0 < self.printed.courage <= self.tokens["suppression"]

    @property
    def wounds(self) -> int:
        """The wounds on its living minis."""
        return sum(self.printed.health - mini.health for mini in self.minis)

    def cards(self, effect: str) -> list[int]:
        """Its cards with an effect that are not exhausted."""
        cards = enumerate(self.printed.cards)
        return [number for number, card in cards if card.effect == effect and number not in self.exhausted]

    def exhaust(self, card: int) -> None:
        if self.printed.cards[card].exhausts:
            self.exhausted.add(card)

    def join_melee(self, enemy: Unit) -> None:
        self.melee.add(enemy)
        enemy.melee.add(self)

    def leave_melees(self) -> None:
        for enemy in self.melee:
            enemy.melee.remove(self)
        self.melee.clear()


@dataclass
class Side:
    """One player's score, cards and order tokens."""

    hand: set[int]
    card: int | None = None
    pool: Counter[str] = field(default_factory=Counter)
    passes: int = 0
    score: int = 0
    destroyed: int = 0


@dataclass
class Turn:
    """What a unit has done in its activation. A standby reaction has a fresh one of its own."""

    unit: Unit
    actions: int = 0
    taken: list[str] = field(default_factory=list)  # the kinds of its actions so far
    cards: set[int] = field(default_factory=set)  # those that it has used
    moved: bool = False
    pivoted: bool = False
    used_arsenal: bool = False
    fired_cumbersome: bool = False
    free_move: bool = False  # its next action is free if it is a move
    free_attack: bool = False  # its next action is free if it is an attack that a keyword allows
    programmed: bool = False  # AI still binds it
    only_target: Unit | None = None


class World:
    """A battle, with the events that have not been handed over yet."""

    def __init__(self, battle: Plan, swapped: bool) -> None:
        self.plan = battle
        self.table = battle.table
        self.switches = SimpleNamespace(**battle.switches)
        self.points_of_interest = [self.table.pieces[index] for index, _ in battle.mission.points_of_interest]
        self.blue = int(swapped)
        self.priority = 0
        self.round = 0
        self.activations = 0
        self.winner: int | None = None
        self.sides = [Side(set(range(len(hand)))) for hand in battle.hands]
        self.units = [Unit(number, printed) for number, printed in enumerate(battle.units)]
        self.events: list[Action] = []

    def tell(
        self, kind: str, unit: Unit | int = 0, target: Unit | int = 0, option: int = 0, *rest: int
    ) -> None:
        """Report an event."""
        first, second = (item.number if isinstance(item, Unit) else item for item in (unit, target))
        self.events.append(Action(kind, first, second, option, *rest))

    def zones(self, side: int) -> tuple[Box, ...]:
        return self.plan.zones[0 if side == self.blue else 1]

    def army(self, side: int) -> list[Unit]:
        """A side's living units."""
        return [unit for unit in self.units if unit.side == side and unit.alive]

    def allies(self, unit: Unit) -> list[Unit]:
        """The other living units of its side."""
        return [ally for ally in self.army(unit.side) if ally is not unit]

    def enemies(self, unit: Unit) -> list[Unit]:
        """The other side's units that are on the table."""
        return [enemy for enemy in self.units if enemy.side != unit.side and enemy.on_table]

    def engaged(self, unit: Unit) -> bool:
        def can_be_locked(one: Unit) -> bool:
            return one.trooper and (self.switches.immune_melee_bars_contact or not one.has("immune_melee"))

        return any(can_be_locked(unit) and can_be_locked(enemy) for enemy in unit.melee)

    def gain(self, unit: Unit, token: str, amount: int = 1) -> None:
        if token == "suppression" and (unit.vehicle or not unit.printed.courage):
            return
        amount = min(amount, (1 if token == "standby" else MOST_TOKENS) - unit.tokens[token])
        if amount > 0 and unit.alive:
            unit.tokens[token] += amount
            self.tell("gain", unit, TOKENS.index(token), amount)
            if token == "suppression":
                self.lose(unit, "standby")

    def lose(self, unit: Unit, token: str, amount: int = MOST_TOKENS) -> None:
        """Take tokens from a unit: all of that kind, unless told how many."""
        amount = min(amount, unit.tokens[token])
        if amount > 0 and unit.alive:
            unit.tokens[token] -= amount
            self.tell("lose", unit, TOKENS.index(token), amount)

    def ready(self, unit: Unit, cards: list[int]) -> None:
        for card in cards:
            unit.exhausted.remove(card)
            self.tell("ready", unit, 0, card)

    def award(self, side: int, points: int) -> None:
        if points:
            self.sides[side].score += points
            self.tell("score", side, 0, points)
