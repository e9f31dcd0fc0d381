"""Getting onto the table: given places, deployment in set-up, and entering from an edge."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from enfilade._common.terrain import Box, Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import arriving, mobility, moving, placing, setting_up, wounds
from enfilade.reference.legion.battle.measuring import forward
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose_freely
from enfilade.reference.legion.battle.routes import (
    Route,
    goes_somewhere,
    going_to,
    granted_route,
    own_route,
    travel,
)
from enfilade.reference.legion.battle.world import FASTEST, Presence, Unit, World


def set_up(world: World) -> Flow[None]:
    _take_given_places(world)
    yield from setting_up.set_up(world)
    yield from world.announce(Moment("setup"))
    yield from arriving.make_choices(world)

    def deploying(side: int) -> list[Unit]:
        waiting = [unit for unit in world.army(side) if unit.in_reserve and unit not in had_their_turn]
        return [
            unit
            for unit in waiting
            if arriving.has_way_in(unit, "prepared_position") or not world.switches.units_start_in_reserve
        ]

    had_their_turn: list[Unit] = []
    side = world.blue
    while deploying(0) or deploying(1):
        for unit in deploying(side)[:1]:
            had_their_turn.append(unit)
            yield from _deploy(world, unit)
        side = 1 - side


def _take_given_places(world: World) -> None:
    swapped = world.blue == 1
    for unit in world.units:
        start = unit.start
        world.gain(unit, "shield", unit.has("shielded"))
        for _ in range(start.wounds):
            unit.minis[-1].health -= 1
        unit.long_lost = set(unit.roster) - set(unit.minis)
        unit.facing = forward(world, unit.side) if start.facing < 0 else (start.facing + 180 * swapped) % 360
        for mini, (x, y) in zip(unit.roster, start.places, strict=False):
            mini.place = (world.table.width - x, world.table.depth - y) if swapped else (x, y)
            mini.standing, unit.presence = True, Presence.TABLE

    placed = [unit for unit in world.units if unit.on_table]
    for unit in placed:
        placing.form_up(world, unit)
    for unit in placed:
        for mini in unit.minis:
            for enemy in placing.touched(world, unit, mini.base):
                unit.join_melee(enemy)
    for army in map(world.army, (0, 1)):
        deputies = [unit for unit in army if unit.has("field_commander")]
        if deputies and all(unit.rank != "commander" for unit in army):
            deputies[0].holds_commander_token = True
    world.events.clear()
    world.notes.clear()


def _twelve_along(low: int, high: int) -> list[int]:
    return [low + (high - low) * (2 * index + 1) // 24 for index in range(12)]


def _three_across(low: int, high: int) -> list[int]:
    return [low + (high - low) * index // 2 for index in range(3)]


def _grid(zone: Box, radius: int) -> list[Point]:
    left, near = zone.low[0] + radius, zone.low[1] + radius
    right, far = zone.high[0] - radius, zone.high[1] - radius
    if left > right or near > far:
        return []
    if right - left >= far - near:
        return [(x, y) for x in _twelve_along(left, right) for y in _three_across(near, far)]
    return [(x, y) for y in _twelve_along(near, far) for x in _three_across(left, right)]


def _ask_for_a_place_at_home(world: World, unit: Unit, *, must: bool) -> Flow[Action | None]:
    zones, radius = ground.deployment_zones(world, unit), unit.printed.radius

    def candidates() -> list[Action]:
        facing = forward(world, unit.side)
        return [going_to("deploy", unit, place, facing) for zone in zones for place in _grid(zone, radius)]

    def allows(action: Action) -> bool:
        place = (action.x, action.y)
        return (
            goes_somewhere(action, "deploy", unit)
            and any(table.holds(zone, Base(place, radius)) for zone in zones)
            and placing.free_spot(world, unit, place)
        )

    return choose_freely(unit.side, candidates, allows, lambda _: must)


def _deploy(world: World, unit: Unit) -> Flow[None]:
    prepared = world.switches.units_start_in_reserve

    def fits(base: Base) -> bool:
        nearest = (Base(table.nearest(zone, base.centre), 0) for zone in world.zones(unit.side))
        bound = prepared and world.switches.prepared_minis_stay_in_territory
        return not bound or any(table.overlap(point, base) for point in nearest)

    action = yield from _ask_for_a_place_at_home(world, unit, must=not prepared or unit.has("stationary") > 0)
    if not action:
        if not prepared:
            wounds.destroy(world, unit)
        return
    world.tell(*action)
    moving.arrive(world, unit, action, fits=fits)
    if prepared:
        world.gain(unit, "dodge", by="prepared position")
        yield from arriving.unload(world, unit)
    elif unit.has("scout"):
        yield from moving.offer_move(unit.side, Route(world, unit, "move", min(unit.has("scout"), FASTEST)))


def infiltrate(world: World, unit: Unit) -> Flow[None]:
    if not (unit.in_reserve and arriving.has_way_in(unit, "infiltrate")):
        return
    if action := (yield from _ask_for_a_place_at_home(world, unit, must=False)):
        mobility.invoke(world, "infiltrate", unit)
        world.tell(*action)
        zones = world.zones(unit.side)
        moving.arrive(world, unit, action, fits=lambda base: any(table.holds(zone, base) for zone in zones))
        yield from arriving.unload(world, unit)


def _edges(world: World, unit: Unit) -> Iterator[tuple[Box, int]]:
    """The sides of a unit's zones that lie along a table edge, each with the heading that leads in."""
    for (left, near), (right, far) in ground.deployment_zones(world, unit):
        if near == 0:
            yield Box((left, near), (right, near)), 90
        if far == world.table.depth:
            yield Box((left, far), (right, far)), 270
        if left == 0:
            yield Box((left, near), (left, far)), 0
        if right == world.table.width:
            yield Box((right, near), (right, far)), 180


class Entry(NamedTuple):
    """What a move in from the edge amounts to."""

    cost: int
    hurried: bool
    compulsory: bool  # it stands for a speeder's compulsory move


def _ways_in(world: World, unit: Unit, granted: int) -> list[tuple[Route, bool]]:
    """The moves by which a unit may enter, each with whether it is the Scout move."""
    scout, optional = arriving.scout_speed(unit), world.switches.scout_is_optional
    if granted:
        return [(replace(granted_route(world, unit, granted), kind="deploy"), False)]
    ways = [(Route(world, unit, "deploy", scout, unhindered=optional), True)] if scout else []
    return ways + ([(own_route(world, unit, "deploy"), False)] if optional or not scout else [])


def entry(world: World, unit: Unit, action: Action, granted: int = 0) -> Entry | None:
    """How a unit would enter at a place, if it can: by scouting, or else at its own or a granted speed."""
    end = (action.x, action.y)
    for (way, scouts), (edge, _) in product(_ways_in(world, unit, granted), _edges(world, unit)):
        route = way.with_spur if action.option else way
        if not route or route.speed <= 0 or mobility.is_rooted(unit):
            continue
        start = table.nearest(edge, end)
        covered, most = table.distance(start, end) + unit.printed.radius, route.length(start, end)
        if covered > most or not route.clears_terrain(start, end):
            continue
        aligned = not unit.printed.notched or table.in_arc(start, action.facing, Base(end, 0))
        in_full = not scouts and not action.option and aligned and covered >= most - 11
        compulsory = mobility.must_keep_moving(unit) and (
            in_full or not world.switches.speeder_enters_with_a_full_move
        )
        return Entry(0 if scouts or compulsory or granted else 1, route.hurries(covered), compulsory)
    return None


def enter(world: World, unit: Unit, actions: int, granted: int = 0) -> Flow[Action | None]:
    """Ask where a unit in reserve moves in from a table edge."""
    ways = [way for way, _ in _ways_in(world, unit, granted)]
    speeds = [(speed, 0) for speed in range(1, ways[0].speed + 1)]
    speeds += [(faster.speed, 1) for way in ways if (faster := way.with_spur)]

    def candidates() -> list[Action]:
        return [
            going_to(
                "deploy",
                unit,
                table.ahead(start, inward, travel(unit, speed) - unit.printed.radius),
                forward(world, unit.side),
            )._replace(option=spurs)
            for (low, high), inward in _edges(world, unit)
            for start in zip(_twelve_along(low[0], high[0]), _twelve_along(low[1], high[1]), strict=True)
            for speed, spurs in speeds
        ]

    def allows(action: Action) -> bool:
        well_formed = action.option in (0, 1) and goes_somewhere(action._replace(option=0), "deploy", unit)
        way_in = well_formed and entry(world, unit, action, granted)
        if not way_in or way_in.cost > actions:
            return False
        return placing.free_spot(world, unit, (action.x, action.y))

    return choose_freely(unit.side, candidates, allows, lambda _: not granted)


def come_in(world: World, unit: Unit, action: Action, way_in: Entry) -> None:
    world.lose(unit, "standby")
    if action.option:
        moving.spur(world, unit)
    world.tell(*action._replace(option=0))
    moving.arrive(world, unit, action, hurried=way_in.hurried)


def enter_by_grant(world: World, unit: Unit, speed: int) -> Flow[None]:
    """A unit in reserve has been granted a move."""
    if not (world.switches.any_move_may_deploy and world.switches.units_start_in_reserve and world.round):
        return
    if not speed or unit.has("held_back"):
        return
    action = yield from enter(world, unit, 0, speed)
    if action and (way_in := entry(world, unit, action, speed)):
        come_in(world, unit, action, way_in)
        yield from world.alert(unit)
        yield from arriving.unload(world, unit)
