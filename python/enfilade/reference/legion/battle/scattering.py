"""Scatter: the attacker draws the defender's minis toward a point."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import mobility, placing
from enfilade.reference.legion.battle.questions import Flow, choose_freely
from enfilade.reference.legion.battle.world import Unit, World


def scatter(world: World, attacker: Unit, unit: Unit) -> Flow[None]:
    if not unit.trooper or unit.printed.notched or unit.melee or len(unit.minis) < 2:
        return

    def to(x: int, y: int) -> Action:
        return Action("place", unit.number, x=x, y=y)

    def allows(action: Action) -> bool:
        on_table = table.holds(table.bounds(world.table), Base((action.x, action.y), 0))
        return on_table and action == to(action.x, action.y)

    around = [to(*table.ahead(unit.leader.place, heading, 1000)) for heading in range(0, 360, 45)]
    action = yield from choose_freely(attacker.side, lambda: around, allows)
    if not action:
        return
    mobility.invoke(world, "scatter", attacker, unit)
    for mini in unit.minis[1:]:
        mini.standing = False
        slots = [slot for slot in placing.good_slots(world, unit) if placing.in_cohesion(world, unit, slot)]
        nearest = min(
            slots, key=lambda slot: table.squared_distance(slot.centre, (action.x, action.y)), default=None
        )
        mini.place, mini.standing = nearest.centre if nearest else mini.place, True
