"""Steps 1 to 3 of an attack: defenders, weapons and pools."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import mobility
from enfilade.reference.legion.battle.measuring import Sight, band, in_arcs, near
from enfilade.reference.legion.battle.questions import DONE, Flow, choose
from enfilade.reference.legion.battle.world import Mini, Turn, Unit, World
from enfilade.reference.legion.cards import Weapon

MOST_POOLS = 6
CONCEALED_BEYOND = {"unshootable": 0, "incognito": 1, "hidden": 2}


def weapon_has(unit: Unit, weapon: Weapon, keyword: str) -> int:
    """A keyword that counts for each weapon, be it the weapon's own or its unit's."""
    return weapon.keywords.get(keyword, 0) + unit.has(keyword)


class Volley(NamedTuple):
    """One weapon in a pool. Each of its `copies` brings its keywords, and each of its `shots` its dice."""

    number: int
    weapon: Weapon
    copies: int
    shots: int


@dataclass
class Pool:
    """The weapons aimed at one defender, and what was measured when it was declared."""

    defender: Unit
    melee: bool
    band: int
    cover: int
    exposed: list[Mini]
    at_weak_point: bool
    extra: bool
    volleys: list[Volley] = field(default_factory=list)
    overrun: bool = False  # it is resolved as a melee pool, but is none
    detonation: bool = False  # its attacker brings nothing but the weapon


class Declaration:
    """An attack being put together. With `long_shot`, an aim has been spent on range."""

    def __init__(self, world: World, turn: Turn, long_shot: bool = False) -> None:
        self.world, self.turn, self.unit, self.long_shot = world, turn, turn.unit, long_shot
        self.weapons = self.unit.weapons
        self.pools: list[Pool] = []
        self.used: Counter[Mini] = Counter()  # how many weapons each mini has used
        is_barrage = turn.attacks and (self.unit.has("barrage") or not world.switches.cards_act_in_full)
        self.arsenal = 1 if is_barrage else max(1, self.unit.has("arsenal"))

    def is_melee(self, target: Unit) -> bool:
        return target in self.unit.melee and not target.has("immune_melee")

    def may_target(self, target: Unit) -> bool:
        world = self.world
        if self.turn.only_target not in (None, target) or any(pool.defender is target for pool in self.pools):
            return False
        if self.pools and self.pools[0].melee != self.is_melee(target) and not world.switches.pools_may_mix:
            return False
        if self.is_melee(target):
            return True
        if world.engaged(target) or self._is_concealed(target):
            return False
        return not world.switches.leader_must_see or self.leader_sees(target)

    def _is_concealed(self, target: Unit) -> bool:
        limits = [bands for rule, bands in CONCEALED_BEYOND.items() if target.has(rule)]
        if limits and band(self.unit, target) > min(limits):
            return True
        if not any(mini.small for mini in target.printed.minis):
            return False
        seen = Sight(self.world, self.unit, target).seen_by(self.unit.leader)
        return bool(seen) and all(target.printed.minis[mini.number].small for mini in seen)

    def leader_sees(self, target: Unit) -> bool:
        return bool(Sight(self.world, self.unit, target).seen_by(self.unit.leader))

    def _suits(self, weapon: Weapon, target: Unit, beamed: bool) -> bool:
        """Whether the kind of attack and the range let a weapon be used."""
        if (
            weapon_has(self.unit, weapon, "cumbersome")
            and self.turn.moved
            and not self.world.switches.cumbersome_downgrades
        ):
            return False
        if self.is_melee(target):
            return weapon.melee
        if not weapon.longest or (weapon.longest == 1 and target.has("immune_range_1_weapons")):
            return False
        if self.world.engaged(self.unit) and not weapon_has(self.unit, weapon, "versatile"):
            return False
        longest = weapon.longest + bool(self.long_shot and weapon.keywords.get("long_shot"))
        longest += weapon.longest < max(self.unit.lasting("keyword", "longer_range"), default=0)
        return beamed or weapon.shortest <= band(self.unit, target) <= longest

    def _able(self, weapon: Weapon, target: Unit, beamed: bool = False) -> list[Mini]:
        """The minis that could bring a weapon to bear, whatever else they have used."""
        if not self._suits(weapon, target, beamed):
            return []
        kind = "melee" if self.is_melee(target) else "ranged"
        carriers = [mini for mini in self.unit.minis if self.unit.printed.may_use(mini.number, weapon, kind)]
        if self.is_melee(target) and not self.world.switches.melee_needs_sight:
            return carriers
        if weapon.arcs and not beamed:
            carriers = [
                mini
                for mini in carriers
                if any(in_arcs(self.unit, mini, weapon.arcs, other) for other in target.minis)
            ]
        sight = Sight(self.world, self.unit, target)
        return [mini for mini in carriers if any(sight.between(mini, other) for other in target.minis)]

    def _in_use(self) -> set[int]:
        return {volley.number for pool in self.pools for volley in pool.volleys}

    def users(self, number: int, target: Unit) -> list[Mini]:
        """The minis that may add a weapon to a pool against the target. With none, it cannot join."""
        weapon = self.weapons[number]
        if not self._is_at_hand(weapon) or number in self._in_use() or number in self.unit.lost_weapons:
            return []
        if weapon.keywords.get("added_dice"):
            return self._adders(target)
        users = [mini for mini in self._able(weapon, target) if self.used[mini] < self.arsenal]
        upgrade = self.unit.printed.cards[weapon.card].upgrade if weapon.card >= 0 else None
        one_mini = upgrade and upgrade.one_mini and self.world.switches.cards_act_in_full
        return users[:1] if one_mini or (weapon.grenade and self.world.switches.one_grenade) else users

    def _is_at_hand(self, weapon: Weapon) -> bool:
        """Whether its card lets a weapon be used in this attack."""
        unit, only = self.unit, self.turn.only_weapons
        if only and not only(weapon):
            return False
        if weapon.command >= 0:
            played = weapon.command == self.world.sides[unit.side].card
            return bool(only or (played and unit.lasting("card weapon")))
        spent = weapon.card in unit.exhausted and unit.printed.cards[weapon.card].weapon_cost
        face_down = weapon.on_the_back not in (None, weapon.card in unit.flipped)
        return not (spent or face_down or weapon.card in unit.discarded)

    def _adders(self, target: Unit) -> list[Mini]:
        """The leader, if it may bring a weapon with Added Dice to the open pool."""
        pool = self.pools[-1] if self.pools else None
        if not pool or pool.defender is not target or pool.melee:
            return []
        sees = self.leader_sees(target)
        return [self.unit.leader] if sees and any(volley.weapon.arcs for volley in pool.volleys) else []

    def joiners(self, target: Unit) -> set[int]:
        """The weapons that could open a pool against a new defender."""
        if not self.may_target(target):
            return set()
        return {number for number in range(len(self.weapons)) if self.users(number, target)}

    def _extra_users(self, number: int, target: Unit) -> list[Mini]:
        """The mini that would fire a weapon again for Beam or Gunslinger, if one may."""
        beam = self.weapons[number].keywords.get("beam", 0)
        extras = [pool.volleys[0].weapon for pool in self.pools if pool.extra]
        alike = sum(bool(weapon.keywords.get("beam")) == bool(beam) for weapon in extras)
        allowed = beam or bool(self.unit.has("gunslinger"))
        struck = any(volley.number == number for pool in self.pools if pool.melee for volley in pool.volleys)
        if struck or self.is_melee(target) or alike >= allowed or not self.may_target(target):
            return []
        if beam and not near(self.pools[-1].defender, target, 1):
            return []
        return self._able(self.weapons[number], target, beamed=bool(beam))[:1]

    def open(self, target: Unit, extra: bool = False) -> None:
        melee, sight = self.is_melee(target), Sight(self.world, self.unit, target)
        if melee:
            self.world.tell("strike", self.unit, target)
        else:
            self.world.tell("attack", self.unit, target, band(self.unit, target))
        self.pools.append(
            Pool(
                defender=target,
                melee=melee,
                band=band(self.unit, target),
                cover=0 if melee else sight.cover(),
                exposed=target.minis if melee else sight.seen(),
                at_weak_point=in_arcs(target, target.leader, target.printed.weak_arcs, self.unit.leader),
                extra=extra,
            )
        )

    def add(self, number: int, weapon: Weapon, users: list[Mini]) -> None:
        pool, shots = self.pools[-1], len(users)
        if weapon_has(self.unit, weapon, "spray"):
            sight = Sight(self.world, self.unit, pool.defender)
            shots = sum(len(pool.defender.minis if pool.melee else sight.seen_by(mini)) for mini in users)
        pool.volleys.append(Volley(number, weapon, len(users), shots))
        self.world.tell("weapon", self.unit, len(users), number)
        if weapon.card >= 0:
            self.turn.cards.add(weapon.card)
            if cost := self.unit.printed.cards[weapon.card].weapon_cost:
                self.world.exhaust(self.unit, weapon.card, cost)
        self.turn.fired_cumbersome |= bool(weapon_has(self.unit, weapon, "cumbersome"))
        if not pool.extra and not weapon.keywords.get("added_dice"):
            self.used.update(users)
            self.turn.used_arsenal |= max(self.used.values()) > 1

    def _options(self) -> Iterator[Action]:
        last, attacker = self.pools[-1], self.unit.number
        if not last.extra:
            for number in range(len(self.weapons)):
                for copies in range(1, len(self.users(number, last.defender)) + 1):
                    yield Action("weapon", attacker, copies, number)
        if not last.volleys:
            return
        yield DONE
        if len(self.pools) == MOST_POOLS:
            return
        for target in self.world.enemies(self.unit):
            if self.joiners(target):
                yield Action("attack", attacker, target.number)
            for number in self._in_use():
                if self._extra_users(number, target):
                    yield Action("extra", attacker, target.number, number)

    def complete(self, first: Unit) -> Flow[list[Pool]]:
        """Declare the first defender, and ask for weapons and further defenders until `done`."""
        self.open(first)
        while (action := (yield from choose(self.unit.side, list(self._options())))) != DONE:
            number = action.option
            if action.kind == "weapon":
                self.add(
                    number, self.weapons[number], self.users(number, self.pools[-1].defender)[: action.target]
                )
            elif action.kind == "extra":
                users = self._extra_users(number, self.world.units[action.target])
                self.open(self.world.units[action.target], extra=True)
                self.add(number, self.weapons[number], users)
            else:
                self.open(self.world.units[action.target])
        return self.pools


def attacks(world: World, turn: Turn) -> list[Action]:
    """The actions that could begin an attack."""
    unit = turn.unit
    tries = (Action("attack", unit.number, foe.number, far) for foe in world.enemies(unit) for far in (0, 1))
    return [action for action in tries if may_attack(world, turn, action)]


def may_attack(world: World, turn: Turn, action: Action) -> bool:
    return not turn.unit.may_not("attacks") and any(
        action == Action("attack", turn.unit.number, enemy.number, long_shot)
        and _may_declare(world, turn, enemy, bool(long_shot))
        and _may_come_first(world, turn, enemy)
        for enemy in world.enemies(turn.unit)
        for long_shot in (0, 1)
    )


def has_an_attack_left(world: World, turn: Turn) -> bool:
    """Whether a unit may make an attack action."""
    unit, taken = turn.unit, turn.taken + turn.begun
    withdrew = "withdraw" in taken and not mobility.fights_and_withdraws(unit)
    if withdrew or ("standby" in taken and world.switches.vehicles_stand_by):
        return False
    if world.turn_of(unit) and unit.may_not("attack actions"):
        return False
    twice = unit.has("ataru_mastery") or (unit.has("barrage") and not turn.used_arsenal)
    return turn.attacks < 1 + bool(twice) + unit.has("extra_attack")


def _may_come_first(world: World, turn: Turn, target: Unit) -> bool:
    """Whether `must attack` and Inconspicuous let a unit be the first defender."""

    def lies_low(unit: Unit) -> bool:
        return bool(unit.has("inconspicuous") and unit.tokens["suppression"])

    demands = [effect.related for effect in turn.unit.effects_of("must attack")]
    if turn.only_target or not (demands or lies_low(target)):
        return True
    legal = [enemy for enemy in world.enemies(turn.unit) if Declaration(world, turn).joiners(enemy)]
    if binding := [units for units in demands if any(unit in legal for unit in units)]:
        return all(target in units for units in binding)
    return not lies_low(target) or all(map(lies_low, legal))


def _may_declare(world: World, turn: Turn, target: Unit, long_shot: bool) -> bool:
    """Whether an attack could begin against the target. Long Shot must bring another weapon into range."""
    plain = Declaration(world, turn).joiners(target)
    if not long_shot:
        return bool(plain)
    return bool(turn.unit.tokens["aim"] and Declaration(world, turn, long_shot=True).joiners(target) - plain)


def _blade(unit: Unit) -> int | None:
    """The weapon that a unit would throw."""
    return next((number for number, weapon in enumerate(unit.printed.weapons) if weapon.melee), None)


def may_throw(world: World, turn: Turn, target: Unit, bands: int) -> bool:
    if (
        turn.unit.may_not("attacks")
        or target not in world.enemies(turn.unit)
        or band(turn.unit, target) > bands
    ):
        return False
    attack, blade = Declaration(world, turn), _blade(turn.unit)
    if blade is None or blade in turn.unit.lost_weapons or world.engaged(turn.unit):
        return False
    return not attack.is_melee(target) and attack.may_target(target) and attack.leader_sees(target)


def throw(world: World, turn: Turn, target: Unit) -> list[Pool]:
    """The one pool of a thrown melee weapon, with the better half of its dice."""
    attack, blade = Declaration(world, turn), _blade(turn.unit)
    assert blade is not None
    turn.attacks += 1
    weapon = attack.weapons[blade]
    colours = [colour for colour, count in enumerate(weapon.dice) for _ in range(count)]
    kept = colours[: (len(colours) + 1) // 2]
    attack.open(target)
    attack.add(blade, weapon._replace(dice=(kept.count(0), kept.count(1), kept.count(2))), [turn.unit.leader])
    return attack.pools
