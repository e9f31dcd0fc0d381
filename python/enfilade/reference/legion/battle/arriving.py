"""The keywords that choose how a unit will deploy; passengers, and units that are held back."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import mobility, moving, ordering, placing
from enfilade.reference.legion.battle.measuring import BAND, forward
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.questions import Flow, any_action, choose_freely, choose_or_decline
from enfilade.reference.legion.battle.routes import Route, goes_somewhere, going_to
from enfilade.reference.legion.battle.world import FASTEST, Unit, World

SPEED_1_TOOL = 750


def scout_speed(unit: Unit) -> int:
    return min(unit.has("scout") + unit.lent_scout, FASTEST)


def has_way_in(unit: Unit, keyword: str) -> bool:
    """Whether it has Infiltrate or Prepared Position, of its own or as a detachment."""
    world = unit.world
    parents = [
        ally
        for ally in world.allies(unit)
        if ally.is_among(unit.printed.detachment) and not ally.printed.detachment
        if world.switches.cards_act_in_full
    ]
    able = world.switches.units_start_in_reserve and not unit.has("held_back")
    return able and any(one.has(keyword) for one in (unit, *parents))


def make_choices(world: World) -> Flow[None]:
    if not world.switches.units_start_in_reserve:
        return
    for unit in world.army(world.blue) + world.army(1 - world.blue):
        for _ in range(unit.has("scouting_party") if scout_speed(unit) else 0):
            party = [
                ally for ally in _waiting_troopers(unit) if _are_kin(unit, ally) and not scout_speed(ally)
            ]
            if not (scout := (yield from _pick(unit, party, "scouting_party"))):
                break
            scout.lent_scout = scout_speed(unit)
        if unit.has("transport") and unit.in_reserve:
            unit.passenger = yield from _pick(
                unit, list(filter(_may_ride, _waiting_troopers(unit))), "transport"
            )


def _waiting_troopers(unit: Unit) -> list[Unit]:
    return [ally for ally in unit.world.allies(unit) if ally.trooper and ally.in_reserve]


def _are_kin(unit: Unit, ally: Unit) -> bool:
    ours, theirs = unit.printed.card, ally.printed.card
    return ours.affiliation == theirs.affiliation and bool(ours.affiliation or ours.faction == theirs.faction)


def _may_ride(unit: Unit) -> bool:
    seated = any(other.passenger is unit for other in unit.world.units)
    barred = (
        unit.has("no_transport") or unit.has("held_back") or ground.has_mark(unit.world, unit, "vanguard")
    )
    return unit.rank in ("corps", "special_forces") and not seated and not barred


def _pick(unit: Unit, allies: list[Unit], rule: str) -> Flow[Unit | None]:
    action = yield from choose_or_decline(
        unit.side, [Action("choose", unit.number, one.number) for one in allies]
    )
    if not action:
        return None
    mobility.invoke(unit.world, rule, unit, action.target)
    return unit.world.units[action.target]


def order_passengers(world: World, side: int) -> Flow[None]:
    for unit in world.army(side) if world.round == 1 else ():
        rider = unit.passenger
        if not (rider and unit.alive and ordering.can_order(world, unit, rider)):
            continue
        if (yield from choose_or_decline(side, [Action("order", unit.number, rider.number)])):
            yield from ordering.give_order(world, unit, rider, by="transport")


def unload(world: World, transport: Unit) -> Flow[None]:
    """A transport has deployed, so its passenger follows."""
    unit = transport.passenger
    if not (unit and unit.in_reserve and transport.on_table) or mobility.is_rooted(unit):
        return
    hull, radius = transport.leader.base, unit.printed.radius

    def candidates() -> list[Action]:
        far = hull.radius + radius + SPEED_1_TOOL - 1
        return [
            going_to("deploy", unit, table.ahead(hull.centre, way, far), way) for way in range(0, 360, 30)
        ]

    def allows(action: Action) -> bool:
        end = (action.x, action.y)
        return (
            goes_somewhere(action, "deploy", unit)
            and table.within(hull, Base(end, radius), SPEED_1_TOOL)
            and Route(world, unit, "deploy", 1).clears_terrain(
                table.toward(hull.centre, end, hull.radius), end
            )
            and placing.free_spot(world, unit, end)
        )

    if action := (yield from choose_freely(unit.side, candidates, allows, any_action)):
        mobility.invoke(world, "passenger", transport, unit)
        world.lose(unit, "standby")
        world.tell(*action)
        moving.arrive(world, unit, action)
        yield from world.alert(unit)
        yield from unload(world, unit)


def is_held_back(unit: Unit) -> bool:
    return unit.in_reserve and unit.world.switches.units_start_in_reserve and unit.has("held_back") > 0


def arrive_late(world: World, unit: Unit) -> Flow[None]:
    def is_clear(base: Base) -> bool:
        enemies = (mini for enemy in world.enemies(unit) for mini in enemy.standing)
        return not any(table.within(base, mini.base, 2 * BAND) for mini in enemies)

    def candidates() -> list[Action]:
        width, depth, facing = world.table.width, world.table.depth, forward(world, unit.side)
        places = [(width * x // 16, depth * y // 8) for x in range(1, 16, 2) for y in range(1, 8, 2)]
        return [going_to("deploy", unit, place, facing) for place in places]

    def allows(action: Action) -> bool:
        place = (action.x, action.y)
        return (
            goes_somewhere(action, "deploy", unit)
            and is_clear(Base(place, unit.printed.radius))
            and placing.free_spot(world, unit, place)
        )

    if action := (yield from choose_freely(unit.side, candidates, allows, any_action)):
        mobility.invoke(world, "held_back", unit)
        world.tell(*action)
        moving.arrive(world, unit, action, fits=is_clear)
        yield from unload(world, unit)
