"""Territory, and who is near, contests or secures a token."""

from __future__ import annotations

from enfilade._common.terrain import Box, Piece
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND, panicked
from enfilade.reference.legion.battle.mission_state import ASSETS, POINTS, Token
from enfilade.reference.legion.battle.world import Unit, World


def shape_of(base: Base) -> Piece:
    return Piece("", Box(base.centre, base.centre), base.radius, 0, "none", "open")


def gap(one: Piece, other: Piece) -> int:
    x, y = (
        max(0, one.box.low[axis] - other.box.high[axis], other.box.low[axis] - one.box.high[axis])
        for axis in (0, 1)
    )
    return table.distance((0, 0), (x, y)) - one.radius - other.radius


def bounds(shape: Piece) -> Box:
    (left, near), (right, far) = shape.box
    return Box((left - shape.radius, near - shape.radius), (right + shape.radius, far + shape.radius))


def is_in(world: World, side: int, shape: Piece) -> bool:
    return any(gap(shape, Piece("", zone, 0, 0, "none", "open")) <= 0 for zone in world.zones(side))


def is_wholly_in(world: World, side: int, shape: Piece) -> bool:
    (left, near), (right, far) = bounds(shape)
    x, y = table.centre(shape.box)
    return all(
        any(table.holds(zone, Base(point, 0)) for zone in world.zones(side))
        for point in ((left, y), (right, y), (x, near), (x, far))
    )


def is_in_contested(world: World, shape: Piece) -> bool:
    return not is_wholly_in(world, 0, shape) and not is_wholly_in(world, 1, shape)


def unit_is_in(world: World, side: int, unit: Unit) -> bool:
    return unit.on_table and any(is_in(world, side, shape_of(mini.base)) for mini in unit.minis)


def unit_is_wholly_in(world: World, side: int, unit: Unit) -> bool:
    return unit.on_table and all(is_wholly_in(world, side, shape_of(mini.base)) for mini in unit.minis)


def is_near(unit: Unit, token: Token, reach: int) -> bool:
    return unit.on_table and any(table.piece_within(token.shape, mini.base, reach) for mini in unit.minis)


def is_near_own(world: World, side: int, kind: str, unit: Unit) -> bool:
    """Whether a unit is within range 1 of one of a side's tokens."""
    return any(token.side == side and is_near(unit, token, BAND) for token in world.goals.lying(kind))


def contests(world: World, unit: Unit, token: Token) -> bool:
    return (
        unit.on_table
        and table.piece_within(
            token.shape, unit.leader.base, BAND if unit.has("im_part_of_the_squad_too") else HALF_BAND
        )
        and not unit.has("incognito")
        and (world.switches.panic_flees or not panicked(world, unit))
    )


def contests_any(world: World, unit: Unit, *kinds: str) -> bool:
    return any(contests(world, unit, token) for token in world.goals.lying(*kinds))


def contesting(world: World, side: int, token: Token) -> list[Unit]:
    return [unit for unit in world.army(side) if contests(world, unit, token)]


def secures(world: World, side: int, token: Token) -> bool:
    return len(contesting(world, side, token)) > len(contesting(world, 1 - side, token))


def eyes_a_prize(world: World, unit: Unit) -> bool:
    tokens = world.goals.lying(*POINTS, *ASSETS) if unit.on_table else []
    near = any(table.piece_within(token.shape, unit.leader.base, HALF_BAND) for token in tokens)
    return near or unit.holds_asset


def has_mark(world: World, unit: Unit, mark: str) -> bool:
    return mark in world.goals.marks[unit.number]


def deployment_zones(world: World, unit: Unit) -> tuple[Box, ...]:
    zones = world.zones(unit.side)
    if world.mission.victory != "outflank":
        return zones
    vanguard = has_mark(world, unit, "vanguard")
    return (
        tuple(zone for zone in zones if vanguard == (zone.low[0] == 0 or zone.high[0] == world.table.width))
        or zones
    )
