"""Getting onto the table: given places, deployment in set-up, and entering from an edge."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from enfilade._common.terrain import Box, Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import moving, placing, wounds
from enfilade.reference.legion.battle.measuring import forward
from enfilade.reference.legion.battle.missions import ground, setting_up
from enfilade.reference.legion.battle.questions import Flow, any_action, choose_freely
from enfilade.reference.legion.battle.routes import Route, goes_somewhere, going_to, travel
from enfilade.reference.legion.battle.world import FASTEST, Moment, Presence, Unit, World


def set_up(world: World) -> Flow[None]:
    _take_given_places(world)
    yield from setting_up.set_up(world)
    yield from world.announce(Moment("setup"))

    def deploying(side: int) -> list[Unit]:
        waiting = [unit for unit in world.army(side) if unit.in_reserve and unit not in had_their_turn]
        return [
            unit
            for unit in waiting
            if unit.has("prepared_position") or not world.switches.units_start_in_reserve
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
    world.events.clear()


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


def _deploy(world: World, unit: Unit) -> Flow[None]:
    zones, radius = ground.deployment_zones(world, unit), unit.printed.radius
    prepared = world.switches.units_start_in_reserve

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

    action = yield from choose_freely(unit.side, candidates, allows, lambda _: not prepared)
    if not action:
        if not prepared:
            wounds.destroy(world, unit)
        return
    world.tell(*action)
    moving.arrive(world, unit, action)
    if prepared:
        world.gain(unit, "dodge")
    elif unit.has("scout"):
        yield from moving.offer_move(unit.side, Route(world, unit, "move", min(unit.has("scout"), FASTEST)))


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


def entry(world: World, unit: Unit, action: Action) -> Entry | None:
    """How a unit would enter at a place, if it can: by scouting, or else at its own speed."""
    switches, scout, end = world.switches, min(unit.has("scout"), FASTEST), (action.x, action.y)
    routes = [Route(world, unit, "deploy", scout, unhindered=switches.scout_is_optional)] if scout else []
    if not scout or switches.scout_is_optional:
        routes.append(Route(world, unit, "deploy", unit.speed))
    for route, (edge, _) in product(routes, _edges(world, unit)):
        start = table.nearest(edge, end)
        covered, most = table.distance(start, end) + unit.printed.radius, route.length(start, end)
        if route.speed <= 0 or covered > most or not route.clears_terrain(start, end):
            continue
        scouts = scout > 0 and route is routes[0]
        aligned = not unit.printed.notched or table.in_arc(start, action.facing, Base(end, 0))
        in_full = not scouts and aligned and covered >= most - 11
        compulsory = unit.has("speeder") > 0 and (in_full or not switches.speeder_enters_with_a_full_move)
        return Entry(0 if scouts or compulsory else 1, route.hurries(covered), compulsory)
    return None


def enter(world: World, unit: Unit, actions: int) -> Flow[Action | None]:
    """Ask where a unit in reserve moves in from a table edge."""
    radius = unit.printed.radius
    fastest = min(unit.has("scout"), FASTEST) or unit.speed

    def candidates() -> list[Action]:
        return [
            going_to(
                "deploy",
                unit,
                table.ahead(start, inward, travel(unit, speed) - radius),
                forward(world, unit.side),
            )
            for (low, high), inward in _edges(world, unit)
            for start in zip(_twelve_along(low[0], high[0]), _twelve_along(low[1], high[1]), strict=True)
            for speed in range(1, fastest + 1)
        ]

    def allows(action: Action) -> bool:
        way_in = goes_somewhere(action, "deploy", unit) and entry(world, unit, action)
        if not way_in or way_in.cost > actions:
            return False
        return placing.free_spot(world, unit, (action.x, action.y))

    return choose_freely(unit.side, candidates, allows, any_action)
