"""Everything that changes in a battle, and the bookkeeping of tokens, cards, effects and melees."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from enfilade._common.terrain import Box, Point
from enfilade.legion.battle_file.plan import Enlisted, Inputs
from enfilade.play.actions import Action
from enfilade.reference.common.table import Base
from enfilade.reference.legion import cards
from enfilade.reference.legion.abilities import TOKENS, UNLIMITED, Step
from enfilade.reference.legion.battle.catalogue import Catalogue, CommandCard, Key, Power, read_command
from enfilade.reference.legion.battle.mission_state import POINTS, SOURCES, MissionState
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.cards import Weapon

CAUSES = (
    *("", "agile", "tactical", "reliable", "ready", "nimble", "hunter", "recharge", "prepared position"),
    *("compel", "duck and cover", "guardian", "displacement", "recon mission", "ordnance", "strafing run"),
    *("inspire", "master of the force", "cycle", "coordinate", "entourage", "transport", "suppression"),
)
MOST_TOKENS = 20
LARGEST_X = 40
FASTEST = 3
MARKER_RADIUS = 127
DAMAGE = ("none", "damaged", "disabled", "weapon_destroyed")
STORED = ("aim", "dodge", "surge", "wound")
GEAR = ("gear", "armament", "grenades")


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


class Effect(NamedTuple):
    """A lasting step that has been played on a unit."""

    step: Step
    amount: int
    until: str
    related: tuple[Unit, ...] = ()  # the units that pass the tests in its brackets


class Marker(NamedTuple):
    """A smoke, graffiti or charge token."""

    kind: str
    place: Point
    side: int
    card: Key  # that put it there

    @property
    def base(self) -> Base:
        return Base(self.place, MARKER_RADIUS)

    def is_charge_of(self, power: Power) -> bool:
        return self.kind == "charge" and self.card == power.card_key


@dataclass(eq=False)
class Mini:
    """One miniature. `standing` is false while it is in reserve or in a player's hand."""

    number: int
    radius: int
    threshold: int
    health: int
    place: Point = (0, 0)
    standing: bool = False

    @property
    def wounds(self) -> int:
        return self.threshold - self.health

    @property
    def base(self) -> Base:
        return Base(self.place, self.radius)


class Unit:
    """A unit in play. `printed` is what its cards say."""

    def __init__(self, world: World, number: int, given: Enlisted) -> None:
        printed = cards.field(given.card, given.upgrades, vars(world.switches))
        self.world = world
        self.number = number
        self.printed = printed if given.height is None else printed._replace(height=given.height)
        self.start = given.start
        self.side = given.side
        self.rank = printed.card.rank
        commands = (
            card for card in world.hands[self.side] if not card.characters or number in card.characters
        )
        self.weapons = (*printed.weapons, *(weapon for card in commands for weapon in card.weapons))
        self.vehicle = printed.type in ("ground_vehicle", "repulsor_vehicle")
        self.trooper = not self.vehicle
        self.roster = [
            Mini(index, printed.radius, mini.threshold, mini.threshold)
            for index, mini in enumerate(printed.minis)
        ]
        self.leader = self.roster[0]
        self.presence = Presence.RESERVE
        self.facing = 0
        self.order = Order.NONE
        self.tokens = {token: given.start.tokens.get(token, 0) for token in TOKENS}
        self.damage = given.start.damage
        self.lost_weapons: set[int] = set()
        self.exhausted: set[int] = set()
        self.expended: set[int] = set()
        self.flipped: set[int] = set()
        self.discarded: set[int] = set()
        self.stored: Counter[str] = Counter()
        self.long_lost: set[Mini] = set()  # before this round
        self.mended = False
        self.holds_commander_token = False
        self.extra_activations = 0
        self.extra_tokens = 0  # that it has added to the pool this round
        self.melee: set[Unit] = set()
        self.effects: list[Effect] = []
        self.bounty = False
        self.lent_scout = 0  # by Scouting Party
        self.passenger: Unit | None = None
        self.dealt = 0

    def effects_of(self, verb: str, word: str = "") -> list[Effect]:
        """The lasting steps of one kind that are on the unit, such as ("speed", "more")."""
        played = [effect for effect in self.effects if effect.step.is_a(verb, word)]
        return played + self.world.standing_effects(self, verb, word)

    def lasting(self, verb: str, word: str = "") -> list[int]:
        return [effect.amount for effect in self.effects_of(verb, word)]

    def relates(self, verb: str, other: Unit, word: str = "") -> bool:
        """Whether a step such as `back up` has the other unit in its brackets."""
        return any(other in effect.related for effect in self.effects_of(verb, word))

    def lose_keyword(self, keyword: str, until: str) -> None:
        self.effects.append(Effect(Step("lose keyword", (keyword,)), 1, until))

    def in_force(self, number: int) -> bool:
        card = self.printed.cards[number]
        if card.keyword:
            return (card.giver < 0 or self._gives(card.giver)) and not self.lasting(
                "lose keyword", card.keyword
            )
        outlasts = bool(card.upgrade and card.upgrade.outlasts_minis)
        return number not in self.discarded and (
            not card.minis or outlasts or any(self.roster[m].health for m in card.minis)
        )

    def _gives(self, number: int) -> bool:
        """Whether an upgrade still gives its keywords."""
        return not self.world.switches.cards_act_in_full or self.in_force(number)

    def has(self, keyword: str) -> int:
        """A keyword's X, 1 if it has no X, and 0 if the unit lacks it."""
        if keyword in cards.IN_FULL_ONLY and not self.world.switches.cards_act_in_full:
            return 0
        printed = self.printed.keywords.get(keyword, 0)
        for number, card in enumerate(self.printed.cards if printed else ()):
            if keyword in card.gives and not self._gives(number):
                printed -= card.gives[keyword]
        values = [printed, *self.lasting("keyword", keyword)]
        values.append(self.world.goals.gives(self.number, keyword, self.world.round))
        if not any(values) or self.lasting("lose keyword", keyword):
            return 0
        return UNLIMITED if keyword == "armor" and max(values) >= UNLIMITED else min(sum(values), LARGEST_X)

    def may_not(self, deed: str) -> bool:
        """Whether it is forbidden "attacks" or "moves", or to spend a kind of token."""
        return bool(self.lasting("forbid", deed))

    def is_among(self, descriptions: Iterable[str]) -> bool:
        return any(map(self.printed.is_like, descriptions))

    def shares_affiliation(self, other: Unit) -> bool:
        return self.printed.card.affiliation == other.printed.card.affiliation != ""

    def is_kin(self, other: Unit) -> bool:
        return self.printed.card.faction == other.printed.card.faction or self.shares_affiliation(other)

    @property
    def is_a_guardian(self) -> bool:
        for_some = self.lasting("keyword for", "guardian") and not self.lasting("lose keyword", "guardian")
        return bool(self.has("guardian") or for_some)

    @property
    def fallen(self) -> list[Mini]:
        """The minis that it has lost in this round."""
        return [mini for mini in self.roster if not mini.health and mini not in self.long_lost]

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
    def holds_asset(self) -> bool:
        return bool(self.world.goals.held_by(self.number))

    @property
    def in_reserve(self) -> bool:
        return self.presence == Presence.RESERVE

    @property
    def speed(self) -> int:
        if self.may_not("moves"):
            return 0
        base = max(self.lasting("speed", "set"), default=self.printed.speed)
        raised = min(base + sum(self.lasting("speed", "more")), FASTEST)
        return max(0, raised - sum(self.lasting("speed", "less")) - self.tokens["immobilize"])

    @property
    def courage(self) -> int:
        """0 is the printed dash."""
        if self.lasting("courage none"):
            return 0
        more = sum(self.lasting("courage")) + self.world.goals.has_prisoner(self.number)
        return self.printed.courage and max(1, self.printed.courage + more)

    @property
    def suppressed(self) -> bool:
        return 0 < self.courage <= self.tokens["suppression"] and not self.has("fearless")

    @property
    def wounds(self) -> int:
        """The wounds on its living minis."""
        return sum(mini.wounds for mini in self.minis)

    @property
    def hurt(self) -> bool:
        """Whether it has a wounded or a lost mini."""
        return any(mini.wounds for mini in self.roster)

    @property
    def resting(self) -> list[int]:
        """Its exhausted cards that can be readied."""
        return sorted(self.exhausted - self.expended)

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
    in_play: set[int] = field(default_factory=set)
    kept: set[int] = field(default_factory=set)  # in play for good
    barred: set[int] = field(default_factory=set)
    divulged: set[int] = field(default_factory=set)
    last_pips: int = 0
    nominated: Unit | None = None
    orders_left: int = 0
    ordered: set[Unit] = field(default_factory=set)  # by its command card
    stock: Counter[str] = field(default_factory=Counter)
    aside: Counter[str] = field(default_factory=Counter)
    pool: Counter[str] = field(default_factory=Counter)
    passes: int = 0
    score: int = 0
    destroyed: int = 0


def _side_with(hand: list[CommandCard]) -> Side:
    standing = {number for number, card in enumerate(hand) if card.standing}
    return Side(set(range(len(hand))) - standing, in_play=set(standing), kept=standing)


@dataclass
class Turn:
    """What a unit has done in its activation. A standby reaction has a fresh one of its own."""

    unit: Unit
    actions: int = 0
    extra_actions: int = 0  # how many abilities have given it
    ordered: bool = False  # it began with a faceup order
    taken: list[str] = field(default_factory=list)  # the kinds of its actions so far
    begun: list[str] = field(default_factory=list)  # those of the actions that are under way
    cards: set[int] = field(default_factory=set)  # those that it has used
    card_actions: Counter[Key] = field(default_factory=Counter)
    moved: bool = False
    moved_in_full: bool = False  # as Ram asks of a notched base
    pivoted: bool = False
    chosen_moves: int = 0  # its move actions, apart from a compulsory one
    attacks: int = 0  # its attack actions, each from its declaration on
    overruns: int = 0
    used_arsenal: bool = False
    fired_cumbersome: bool = False
    free_move: bool = False  # its next action is free if it is a move
    free_attack: tuple[str, ...] = ()  # the keywords that make its next action free, if it is an attack
    programmed: bool = False  # AI still binds it
    only_target: Unit | None = None
    only_weapons: Callable[[Weapon], bool] | None = None

    def begin_move(self) -> None:
        self.free_attack = tuple(filter(self.unit.has, ("charge", "relentless", "steady")))


class World:
    """A battle, with the events that have not been handed over yet.

    Every rule may meet an ability, and an ability may call on every rule. So the two ways in which rules
    meet abilities are handed in: `announce` plays a moment, and `always` finds the effects of that name.
    So are `alert`, which lets enemies on standby answer what a unit has done, and `overrun`.
    """

    def __init__(
        self,
        battle: Inputs,
        swapped: bool,
        announce: Callable[[World, Moment], Generator[Any, Action, None]],
        always: Callable[[World, Unit, str, str], Iterable[Effect]],
        alert: Callable[[World, Unit], Generator[Any, Action, None]],
        overrun: Callable[[World, Unit, list[Unit]], Generator[Any, Action, None]],
    ) -> None:
        self.announce = partial(announce, self)
        self.alert = partial(alert, self)
        self.overrun = partial(overrun, self)
        self._always = always
        self._judging_always = False
        self._zones = battle.zones
        self.mission = battle.mission
        self.hands = [
            [read_command(card, number) for number, card in enumerate(hand)] for hand in battle.hands
        ]
        self.table = battle.table
        self.switches = SimpleNamespace(**{"cards_act_in_full": False, **battle.switches})
        self.goals = MissionState()
        points = [index for index, _ in battle.mission.points_of_interest]
        self.scenery = [piece for index, piece in enumerate(self.table.pieces) if index not in points]
        for index in points:
            point = self.goals.new("point")
            point.status, point.place = "lying", self.table.pieces[index].box.low
        self.lay_out_table()
        self.after_suppression: Callable[[Unit], None] = lambda _: None
        self.attacker: Unit | None = None  # in the attack under way
        self.blue = int(swapped)
        self.priority = 0
        self.round = 0
        self.activations = 0
        self.winner: int | None = None
        self.sides = [_side_with(hand) for hand in self.hands]
        self.units = [Unit(self, number, given) for number, given in enumerate(battle.units)]
        self.catalogue = Catalogue(self.units, self.hands)
        self.markers: list[Marker] = []
        self.marks: defaultdict[Key, set[Unit]] = defaultdict(set)  # by the card that gave them
        self.notes: Counter[tuple[int, str, str]] = Counter()  # by unit, "gained" or "spent", and token
        self.next_up: Unit | None = None
        self.turn: Turn | None = None  # the activation under way
        self.attacking = False
        self.reactions = 0  # how many standby reactions are under way
        self.under_way: list[Power] = []  # abilities, the outermost first
        self.followers = 0  # how many abilities the outermost has set off
        self.uses: defaultdict[str, Counter[Key]] = defaultdict(Counter)  # by the span of their limit
        self.events: list[Action] = []

    def lay_out_table(self) -> None:
        """The terrain, once the mission has moved a token."""
        self.points_of_interest = [token.shape for token in self.goals.lying(*POINTS)]
        barricades = [token.shape for token in self.goals.lying("barricade")]
        self.table = self.table._replace(pieces=(*self.scenery, *self.points_of_interest, *barricades))

    def standing_effects(self, unit: Unit, verb: str, word: str) -> list[Effect]:
        """What `always` abilities give a unit. While one is being judged, the others give nothing."""
        if self._judging_always or not self.catalogue.giving(verb, word):
            return []
        self._judging_always = True
        effects = list(self._always(self, unit, verb, word))
        self._judging_always = False
        return effects

    def end_effects(self, *spans: str, limits: bool = True) -> None:
        """Effects and marks that last this long end, and such limits come back."""
        for unit in self.units:
            unit.effects = [effect for effect in unit.effects if effect.until not in spans]
        for card, span in self.catalogue.marks_last.items():
            if span in spans:
                self.marks[card].clear()
        for span in spans if limits else ():
            self.uses[span].clear()

    def played(self, side: int) -> CommandCard | None:
        """The command card that a side has chosen in this round."""
        number = self.sides[side].card
        return None if number is None else self.hands[side][number]

    def reveal(self, side: int, card: int) -> None:
        player = self.sides[side]
        player.card = card
        self.tell("command", side, 0, card)
        player.in_play.add(card)
        if not self.hands[side][card].returns:
            player.hand.discard(card)

    @property
    def answering_notes(self) -> bool:
        return any(power.ability.when in ("gained", "spent") for power in self.under_way)

    def note(self, unit: Unit, what: str, token: str, amount: int) -> None:
        if amount and unit.alive and not self.answering_notes:
            self.notes[unit.number, what, token] += amount

    def turn_of(self, unit: Unit) -> Turn | None:
        """The unit's activation, if it is the active unit."""
        return self.turn if self.turn and self.turn.unit is unit else None

    def tell(
        self, kind: str, unit: Unit | int = 0, target: Unit | int = 0, option: int = 0, *rest: int
    ) -> None:
        """Report an event."""
        first, second = (item.number if isinstance(item, Unit) else item for item in (unit, target))
        self.events.append(Action(kind, first, second, option, *rest))

    def cause(self, rule: str) -> int:
        """The `x` of an event that this rule brought about."""
        return CAUSES.index(rule) if self.switches.scores_name_their_source else 0

    def zones(self, side: int) -> tuple[Box, ...]:
        return self._zones[0 if side == self.blue else 1]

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

    def can_stand_by(self, unit: Unit) -> bool:
        grounded = unit.printed.type == "ground_vehicle" or unit.has("hover_ground") or unit.has("hover_air")
        return unit.trooper or bool(grounded and self.switches.vehicles_stand_by)

    def gain(self, unit: Unit, token: str, amount: int = 1, *, by: str = "") -> None:
        if token == "suppression" and not unit.courage:
            return
        most = 1 if token == "standby" else unit.has("shielded") if token == "shield" else MOST_TOKENS
        amount = min(amount, min(most, MOST_TOKENS) - unit.tokens[token])
        if amount > 0 and unit.alive:
            unit.tokens[token] += amount
            self.tell("gain", unit, TOKENS.index(token), amount, self.cause(by))
            self.note(unit, "gained", token, amount)
            if token == "suppression":
                self.lose(unit, "standby")
                self.after_suppression(unit)

    def lose(
        self, unit: Unit, token: str, amount: int = MOST_TOKENS, *, in_end_phase: bool = False, by: str = ""
    ) -> None:
        """Take tokens from a unit: all of that kind, unless told how many."""
        amount = min(amount, unit.tokens[token])
        if token == "suppression" and unit.may_not("losing suppression") and not in_end_phase:
            return
        if amount > 0 and unit.alive:
            unit.tokens[token] -= amount
            self.tell("lose", unit, TOKENS.index(token), amount, self.cause(by))
            self.note(unit, "spent", token, amount if token == "standby" else 0)

    def store(self, unit: Unit, token: str, change: int) -> None:
        """Put tokens on a unit's cards, or take them off."""
        change = max(-unit.stored[token], min(change, MOST_TOKENS - unit.stored[token]))
        if change and unit.alive:
            unit.stored[token] += change
            self.tell("store" if change > 0 else "unstore", unit, STORED.index(token), abs(change))

    def exhaust(self, unit: Unit, card: int, cost: str) -> None:
        unit.exhausted.add(card)
        slot = unit.printed.cards[card].slot
        if cost == "expend" and self.switches.cards_act_in_full:
            if slot in GEAR and unit.has("spares_gear"):
                unit.lose_keyword("spares_gear", "game")
            elif not (slot == "force" and unit.has("spares_force")):
                unit.expended.add(card)
        if turn := self.turn_of(unit):
            turn.cards.add(card)

    def ready(self, unit: Unit, numbers: list[int], *, by: str = "") -> None:
        for card in numbers:
            unit.exhausted.remove(card)
            self.tell("ready", unit, 0, card, self.cause(by))

    def award(self, side: int, points: int, source: str = "", point: int = -1) -> None:
        if points:
            self.sides[side].score += points
            said = self.switches.scores_name_their_source
            self.tell("score", side, SOURCES.index(source) * said, points, (point + 1) * said)
