"""Wounds, casualties, destroyed units and vehicle damage."""

from __future__ import annotations

from collections.abc import Sequence

from enfilade.play.actions import Action
from enfilade.reference.legion.aftermath import DAMAGE_BY_FACE
from enfilade.reference.legion.battle import melee, placing
from enfilade.reference.legion.battle.missions import reactions
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose, roll
from enfilade.reference.legion.battle.world import DAMAGE, BattleOver, Mini, Presence, Unit, World
from enfilade.reference.legion.dice import RED_DEFENSE


def suffer(
    world: World,
    unit: Unit,
    wounds: int,
    dealer: Unit | None = None,
    exposed: Sequence[Mini] | None = None,
    *,
    by_attack: bool = False,
) -> Flow[None]:
    """A unit's owner places wounds, on the `exposed` minis alone if those are given."""
    victims = [mini for mini in unit.minis if exposed is None or mini in exposed]
    if not wounds or not victims:
        return
    if dealer and dealer.side == unit.side:
        dealer = None
    before, left = len(unit.minis), wounds
    while left and (candidates := _candidates(unit, victims)):
        victim = yield from pick(unit.side, unit, candidates)
        if len(unit.minis) == 1 and unit.has("survives") and left >= victim.health:
            world.store(unit, "wound", left - _wound(world, unit, victim, victim.health - 1, dealer))
            break
        is_spared = victim is _last_before_the_counterpart(unit, victims)
        heir = next((mini for mini in unit.minis if mini is not victim), None)
        # A fallen leader takes its heir's place, and with it the heir's danger.
        if not is_spared:
            victims.remove(heir if victim is unit.leader and heir in victims else victim)
        left -= _wound(world, unit, victim, min(left, victim.health - is_spared), dealer)
    if world.switches.minis_close_up and len(unit.minis) < before:
        melee.close_up(world, unit)
    yield from _check_resilience(world, unit)
    moment = Moment("wounded" if unit.alive else "defeated", unit, dealer, unit, dealer, amount=wounds)
    moment.by, moment.thinned = "attack" if by_attack else "", len(unit.minis) < before
    yield from world.announce(moment)


def _counterparts(unit: Unit, minis: Sequence[Mini]) -> list[Mini]:
    return [mini for mini in minis if unit.printed.minis[mini.number].counterpart]


def shielded(unit: Unit) -> list[Mini]:
    """The counterpart, while a rule keeps wounds from it."""
    counterparts = _counterparts(unit, unit.minis)
    return counterparts if unit.has("shields_counterpart") and counterparts != unit.minis else []


def _last_before_the_counterpart(unit: Unit, minis: Sequence[Mini]) -> Mini | None:
    """The unit's last other mini, if a counterpart among these would have to take its last wound."""
    others = [mini for mini in unit.minis if not _counterparts(unit, [mini])]
    bound = len(others) == 1 and _counterparts(unit, minis) and not unit.has("shields_counterpart")
    return others[0] if bound else None


def _candidates(unit: Unit, minis: list[Mini]) -> list[Mini]:
    """Those of some minis that the next wound may go to."""
    counterparts, last = _counterparts(unit, minis), _last_before_the_counterpart(unit, minis)
    if last and last.health == 1:
        return counterparts
    others = [mini for mini in minis if mini not in counterparts]
    followers = [mini for mini in others if mini is not unit.leader] or others
    fighters = [mini for mini in followers if mini.wounds or not unit.printed.minis[mini.number].noncombatant]
    most = max((mini.wounds for mini in followers), default=0)
    worst = [mini for mini in fighters or followers if mini.wounds == most]
    return worst + ([] if shielded(unit) else counterparts)


def defeat(world: World, unit: Unit) -> Flow[None]:
    destroy(world, unit)
    yield from world.announce(Moment("defeated", unit, defender=unit))


def restore(world: World, unit: Unit, most: int, *, in_full: bool) -> None:
    """Minis come back: any `in_full`, or else those of this round with 1 health."""
    minis = ([mini for mini in unit.roster if not mini.health] if in_full else unit.fallen)[:most]
    for mini in minis:
        mini.health = mini.threshold if in_full else 1
        unit.long_lost.discard(mini)
        world.tell("restore", unit, 0, mini.number)
    if minis and unit.on_table:
        placing.put_down(world, unit, unit.leader.place)
        if world.switches.minis_close_up:
            melee.close_up(world, unit)


def mend(world: World, unit: Unit) -> None:
    if unit.damage != "none":
        unit.damage, unit.mended = "none", True
        world.tell("damage", unit)


def heal(world: World, unit: Unit, wounds: int) -> None:
    healed = min(wounds, unit.wounds)
    for _ in range(healed):
        max(unit.minis, key=lambda mini: mini.wounds).health += 1
    if healed:
        world.tell("heal", unit, 0, healed)


def pick(side: int, unit: Unit, minis: Sequence[Mini]) -> Flow[Mini]:
    """A side picks which of some minis takes wounds."""
    if len(minis) == 1:
        return minis[0]
    action = yield from choose(side, [Action("casualty", unit.number, option=mini.number) for mini in minis])
    return unit.roster[action.option]


def _wound(world: World, unit: Unit, mini: Mini, wounds: int, dealer: Unit | None) -> int:
    """One mini takes as many of the wounds as it can, which is the number returned."""
    taken = min(wounds, mini.health)
    mini.health -= taken
    if taken:
        world.tell("wound", unit, mini.number, taken)
    if dealer:
        dealer.dealt += taken
    if not mini.health:
        world.tell("casualty", unit, 0, mini.number)
        if not unit.minis:
            destroy(world, unit, dealer)
        elif mini is unit.leader:
            heir = unit.minis[0]
            mini.place, mini.health, heir.health = heir.place, min(heir.health, mini.threshold), 0
    return taken


def destroy(world: World, unit: Unit, dealer: Unit | None = None) -> None:
    reactions.drop_assets(world, unit)
    world.tell("destroyed", unit)
    unit.presence = Presence.DESTROYED
    unit.leave_melees()
    for mini in unit.roster:
        mini.health = 0

    world.sides[1 - unit.side].destroyed += unit.printed.points
    reactions.defeated(world, unit, dealer)
    if not world.army(unit.side):
        raise BattleOver


def _check_resilience(world: World, unit: Unit) -> Flow[None]:
    resilience = unit.printed.resilience
    if not (unit.alive and unit.vehicle and resilience and unit.damage == "none") or unit.mended:
        return
    if unit.wounds < (resilience if world.switches.damage_at_resilience else resilience + 1):
        return
    if world.switches.damage_is_rolled:
        unit.damage = DAMAGE_BY_FACE[(yield from roll(world, unit, RED_DEFENSE, "damage"))]
    else:
        unit.damage = "damaged"
    world.tell("damage", unit, 0, DAMAGE.index(unit.damage))

    weapons = [Action("destroy", unit.number, option=number) for number in range(len(unit.printed.weapons))]
    if unit.damage == "weapon_destroyed" and weapons:
        action = yield from choose(1 - unit.side, weapons)
        unit.lost_weapons.add(action.option)
        world.tell(*action)
