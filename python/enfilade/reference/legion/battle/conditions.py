"""An ability's tests, subjects and amounts, judged from where its own unit stands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from enfilade._common.values import fold
from enfilade.cards.model import RANKS
from enfilade.reference.common import table
from enfilade.reference.legion import abilities, cards
from enfilade.reference.legion.abilities import TOKENS, Amount, Clauses, Passage, Step, Test
from enfilade.reference.legion.battle import measuring, ordering
from enfilade.reference.legion.battle.catalogue import Power
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND
from enfilade.reference.legion.battle.mission_state import POINTS
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.world import LARGEST_X, Order, Unit, World
from enfilade.reference.legion.clauses import ROLES, Condition

_ARCS = {"in front": ("front",), "at the side": ("left", "right"), "behind": ("rear",)}
_MOVES = ("move", "reverse", "climb", "jump", "withdraw", "strafe", "pivot")


def showing(dice: Counter[str], faces: Iterable[str]) -> int:
    """How many dice show one of some faces. A block is a defense die's hit."""
    wanted = {face.replace("block", "hit") for face in faces}
    return sum(count for face, count in dice.items() if face.replace("block", "hit") in wanted)


@dataclass
class Scene:
    """An ability at one moment. `unit` is what its text calls `self`."""

    world: World
    power: Power
    unit: Unit
    moment: Moment
    successes: int = 0
    faces: Counter[str] = field(default_factory=Counter)  # of its last roll
    removed: int = 0
    option: int = 0  # its last choice, from 1
    last: Unit | None = None
    turns: list[Unit] = field(default_factory=list)  # of its subjects so far
    chosen: set[Unit] = field(default_factory=set)

    @property
    def dice(self) -> Counter[str]:
        """The faces of the pool's dice as they lie, if the moment is among them, or else of its last roll."""
        if not (dice := self.moment.dice):
            return self.faces
        return Counter(shown.face for shown in dice.roll) + Counter(hit=dice.hits, crit=dice.crits)

    def named(self, role: str) -> Unit | None:
        if role in ("self", "last"):
            return self.unit if role == "self" else self.last
        unit: Unit | None = getattr(self.moment, role)
        return unit

    def holds(self, conditions: Iterable[Condition], subject: Unit | None = None) -> bool:
        return all(
            self.passes(subject if about == "subject" else self.named(about), tests)
            for about, tests in conditions
        )

    def passes(self, unit: Unit | None, clauses: Clauses, centre: Unit | None = None) -> bool:
        """`centre` is the unit that takes the place of `self` inside brackets."""
        return unit is not None and all(
            negated != any(self._passes(unit, test, centre or self.unit) for test in tests)
            for negated, tests in clauses
        )

    def around(self, centre: Unit | None, clauses: Clauses) -> list[Unit]:
        """The units that pass some tests in brackets."""
        return [unit for unit in self.world.units if unit.alive and self.passes(unit, clauses, centre)]

    def candidates(self, passage: Passage) -> list[Unit]:
        """The units that could be a passage's subject."""
        subject = passage.subject
        units = self.world.units if subject.kind in ("each", "chosen") else [self.named(subject.kind)]
        return [unit for unit in units if unit and self.is_candidate(passage, unit)]

    def is_candidate(self, passage: Passage, unit: Unit) -> bool:
        subject, first = passage.subject, passage.steps[0][0]
        if not unit.alive or (subject.kind in ROLES and unit is not self.named(subject.kind)):
            return False
        if unit.side != self.power.side and not self.power.is_a_row and unit.has("immune_enemy_effects"):
            return False
        if first.verb == "order" and not first.guard and not self.can_order(first, unit):
            return False
        return self.passes(unit, subject.clauses)

    def issuer(self, order: Step, subject: Unit) -> Unit | None:
        return subject if "subject" in order.words else self.named("it" if "it" in order.words else "self")

    def can_order(self, order: Step, subject: Unit) -> bool:
        issuer = self.issuer(order, subject)
        return issuer is not None and ordering.can_order(self.world, issuer, subject)

    def count(self, amount: Amount, subject: Unit | None = None) -> int:
        """With no `subject`, this is the number of a subject, or a cost."""
        total = (
            min(amount.number * self._counted(amount, subject), LARGEST_X) if amount.per else amount.number
        )
        return total if amount.most is None else min(total, amount.most)

    def _counted(self, amount: Amount, subject: Unit | None) -> int:
        world, per = self.world, amount.per.removeprefix("their ")
        unit = self.unit if per == amount.per else subject or self.last
        match per.split():
            case [token, "among"]:
                units = self.around(subject, amount.among)
                return sum(1 if token == "unit" else one.tokens[token] for one in units)
            case ["rolled", *faces]:
                return showing(self.dice, faces)
            case ["stored", kind]:
                return unit.stored[kind] if unit else 0
        counts = {
            "success": self.successes,
            "removed": self.removed,
            "amount": self.moment.amount,
            "weapon": len(self.moment.weapons),
            "round": world.round,
            "pip": max(1, world.sides[self.power.side].last_pips),
            "defeated enemy": sum(one.side != self.power.side and not one.alive for one in world.units),
        }
        if per in counts or not unit:
            return counts.get(per, 0)
        if per.endswith("courage"):
            return max(0, unit.courage - unit.tokens["suppression"] * (per == "spare courage"))
        lost = len(unit.roster) - len(unit.minis)
        return {"wound": unit.wounds, "mini": len(unit.minis), "lost mini": lost, **unit.tokens}[per]

    def _passes(self, unit: Unit, test: Test, centre: Unit) -> bool:
        for judge in (self._related, self._on_the_table, self._of_the_occasion, self._of_the_card):
            if (passed := judge(unit, test, centre)) is not None:
                return passed
        passed = _in_state(self.world, unit, test)
        return _is(unit, test) if passed is None else passed

    def _related(self, unit: Unit, test: Test, centre: Unit) -> bool | None:
        power, side = self.power, self.world.sides[self.power.side]
        match test.word:
            case "allied" | "enemy":
                return (unit.side == power.side) == (test.word == "allied")
            case "other" | "them":
                return (unit is centre) == (test.word == "them")
            case role if role in ROLES:
                return unit is self.named(role)
            case "kin":
                return unit.is_kin(centre)
            case "namesake":
                return unit.printed.card.name == centre.printed.card.name
            case "marked":
                return unit in self.world.marks[power.card_key]
            case "own order":
                return power.holder is None and side.card == power.option and unit in side.ordered
            case "has":
                return len(self.around(unit, test.inner)) >= int(test.value)
        return None

    def _on_the_table(self, unit: Unit, test: Test, centre: Unit) -> bool | None:
        world = self.world
        origin = centre if test.of in ("", "them") else self.named(test.of)
        if not origin:
            return False
        match test.word:
            case "within" if test.value == "half":
                pairs = ((a, b) for a in origin.standing for b in unit.standing)
                return any(table.within(a.base, b.base, HALF_BAND) for a, b in pairs)
            case "within":
                force = bool(self.power.card and self.power.card.force)
                return measuring.reaches(origin, unit, int(test.value), from_leader=force)
            case "in sight":
                return unit is origin or measuring.sees(world, origin, unit)
            case "engaged with":
                return origin in unit.melee and world.engaged(unit)
            case word if word in _ARCS:
                placed = origin.on_table and unit.on_table
                return placed and measuring.in_arcs(origin, origin.leader, _ARCS[word], unit.leader)
            case "contesting":
                return ground.contests_any(world, unit, *POINTS)
            case "near objective":
                return any(ground.is_near(unit, token, BAND) for token in world.goals.lying(*POINTS))
            case "at home":
                zones = world.zones(unit.side)
                inside = (any(table.holds(zone, mini.base) for zone in zones) for mini in unit.minis)
                return unit.on_table and all(inside)
            case "near charge":
                charges = (one for one in world.markers if one.is_charge_of(self.power))
                return any(measuring.is_near_marker(unit, charge, 1) for charge in charges)
        return None

    def _of_the_occasion(self, _unit: Unit, test: Test, _centre: Unit) -> bool | None:
        moment, fight = self.moment, self.moment.fight
        match test.word:
            case "melee" | "ranged":
                return moment.attack == test.word
            case "one pool":
                return bool(fight and len(fight.defenders) == 1)
            case "weapon used" | "weapon alone":
                own = [self.power.has_weapon(weapon) for weapon in moment.weapons]
                return moment.attacker is self.unit and any(own) and (test.word == "weapon used" or all(own))
            case "spent":
                return bool(
                    fight and (fight.spent_aim if test.value == "aim" else moment.defender in fight.dodged)
                )
            case "wounding":
                return bool(fight and moment.defender in fight.wounded)
            case "killed":
                return bool(fight and not all(defender.alive for defender in fight.defenders))
            case "by":
                return moment.by == abilities.keyword_names(test.value)[0]
            case "thinned":
                return moment.thinned
            case "amount":
                return moment.amount >= int(test.value)
            case "action" | "token":
                return bool(getattr(moment, test.word) == test.value)
            case "success":
                return self.successes > 0
            case "rolled":
                return showing(self.dice, [test.value]) > 0
            case "option":
                return self.option == int(test.value)
            case "round":
                return self.world.round == int(test.value)
            case "pips equal":
                first, second = (self.world.played(side) for side in (0, 1))
                return bool(first and second and first.pips == second.pips)
            case "graffiti placed":
                return any(
                    one.kind == "graffiti" and one.side == self.power.side for one in self.world.markers
                )
        return None

    def _of_the_card(self, _unit: Unit, test: Test, _centre: Unit) -> bool | None:
        power, turn = self.power, self.world.turn_of(self.unit)
        match test.word:
            case "flipped" | "exhausted":
                return power.kind == "use" and power.option in getattr(self.unit, test.word)
            case "card used":
                return power.kind == "use" and bool(turn and power.option in turn.cards)
            case "divulged":
                return power.holder is None and power.option in self.world.sides[power.side].divulged
            case "just played":
                return power.holder is None and power.option == self.world.sides[power.side].card
        return None


def _in_state(world: World, unit: Unit, test: Test) -> bool | None:
    turn = world.turn_of(unit)
    match test.word:
        case "with" if test.value in TOKENS:
            return unit.tokens[test.value] > 0
        case "with":
            name, _, after_colon = test.value.partition(":")
            names = abilities.keyword_names(name, after_colon)
            return any(unit.has(one) or one in unit.printed.worded for one in names)
        case "stored":
            return unit.stored[test.value] > 0
        case "carries":
            upgrades = (
                card.upgrade for number, card in enumerate(unit.printed.cards) if unit.in_force(number)
            )
            return any(
                one and (cards.is_called(one, test.value) or one.slot == fold(test.value)) for one in upgrades
            )
        case "bounty" | "hurt" | "fallen" | "suppressed":
            return bool(getattr(unit, test.word))
        case "wounded" | "wounds":
            return unit.wounds >= int(test.value or 1)
        case "half wounded":
            return 2 * unit.wounds >= unit.printed.card.health
        case "damaged":
            return unit.damage != "none"
        case "minis":
            return len(unit.minis) >= int(test.value)
        case "engaged":
            return world.engaged(unit)
        case "panicked":
            return measuring.panicked(world, unit)
        case "undeployed":
            return unit.in_reserve
        case "nominated":
            return unit is world.sides[unit.side].nominated
        case "can ready":
            return bool(unit.resting)
        case "carrying":
            return unit.holds_asset
        case "ordered":
            return unit.order == Order.FACEUP or bool(turn and turn.ordered)
        case "activated":
            return unit.order == Order.ACTIVATED
        case "facedown":
            return unit.order == Order.ACTIVATED and not (turn and turn.ordered)
        case "active":
            return turn is not None
        case "moved":
            return bool(turn and turn.moved)
        case "attacked":
            return bool(turn and turn.attacks)
        case "moves":
            return bool(turn and sum(kind in _MOVES for kind in turn.taken + turn.begun) == int(test.value))
        case "actions":
            return bool(turn and turn.actions >= int(test.value))
    return None


def _is(unit: Unit, test: Test) -> bool:
    """The tests of what a unit is."""
    return unit.rank == fold(test.word) if fold(test.word) in RANKS else unit.printed.passes(test)
