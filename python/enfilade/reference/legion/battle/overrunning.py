"""Overrun: an attack on a unit that a move has passed over."""

from __future__ import annotations

from collections.abc import Sequence

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import mobility, resolving
from enfilade.reference.legion.battle.declaring import Declaration, Pool
from enfilade.reference.legion.battle.measuring import in_arcs
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.world import Turn, Unit, World


def _weapons(turn: Turn) -> list[int]:
    unit = turn.unit
    return [
        number
        for number, weapon in enumerate(unit.printed.weapons)
        if weapon.keywords.get("overrun", 0) > turn.overruns
        and number not in unit.lost_weapons
        and weapon.card not in unit.exhausted
        and any(weapon.mini in (-1, mini.number) for mini in unit.minis)
    ]


def overrun(world: World, unit: Unit, passed_over: Sequence[Unit]) -> Flow[None]:
    turn = world.turn_of(unit)
    if not (turn and world.switches.cards_act_in_full and (weapons := _weapons(turn))):
        return
    if world.attacking or unit.may_not("attacks"):
        return
    options = [Action("attack", unit.number, enemy.number) for enemy in passed_over if enemy.on_table]
    action = yield from choose_or_decline(unit.side, options)
    if not action:
        return
    target, attack = world.units[action.target], Declaration(world, turn)
    turn.overruns += 1
    mobility.invoke(world, "overrun", unit, target)
    at_weak_point = in_arcs(target, target.leader, target.printed.weak_arcs, unit.leader)
    attack.pools.append(Pool(target, True, 1, 0, target.minis, at_weak_point, extra=True, overrun=True))
    for number in weapons:
        attack.add(number, unit.printed.weapons[number], [unit.leader])
    yield from resolving.resolve(world, turn, attack.pools)
