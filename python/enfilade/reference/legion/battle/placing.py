"""Where a base may stand, and how a unit forms up around its leader."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain

from enfilade._common.terrain import Piece, Point
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND
from enfilade.reference.legion.battle.world import Presence, Unit, World

RINGS = 8
RINGS_WHEN_CROWDED = 32


def _anywhere(_: Base) -> bool:
    return True


def overlapped(world: World, base: Base) -> list[Unit]:
    """The units that a base would overlap."""
    return [unit for unit in world.units if any(table.overlap(base, mini.base) for mini in unit.standing)]


def touched(world: World, unit: Unit, base: Base) -> list[Unit]:
    """The enemies that one of a unit's bases would touch."""
    return [
        enemy
        for enemy in world.enemies(unit)
        if any(table.touching(base, mini.base) for mini in enemy.standing)
    ]


def walls(world: World, unit: Unit) -> list[Piece]:
    """The pieces that a unit cannot simply walk across. A point of interest is never one."""
    return [
        piece
        for piece in world.table.pieces
        if piece not in world.points_of_interest
        and (piece.going == "impassable" or (piece.kind == "obstacle" and piece.height > unit.printed.height))
    ]


def crosses_wall(world: World, unit: Unit, place: Point) -> bool:
    """Whether the line from a unit's leader to a place crosses a wall."""
    return any(table.crosses(unit.leader.place, place, wall) for wall in walls(world, unit))


def in_cohesion(world: World, unit: Unit, base: Base) -> bool:
    reach = BAND if unit.has("wide_cohesion") else HALF_BAND
    return table.within(unit.leader.base, base, reach) and not crosses_wall(world, unit, base.centre)


def in_difficult_ground(world: World, base: Base) -> bool:
    return any(
        piece.going == "difficult" and table.overlaps_piece(base, piece) for piece in world.table.pieces
    )


def room(world: World, unit: Unit, base: Base) -> bool:
    """Whether the terrain lets one of a unit's minis stand here."""
    barred = unit.trooper and world.switches.barricades_bar_troopers
    barricades = [piece for piece in world.table.pieces if barred and piece.kind == "barricade"]
    return table.room(world.table, base) and not any(table.overlaps_piece(base, one) for one in barricades)


def free_spot(world: World, unit: Unit, place: Point) -> bool:
    """Whether the leader of a unit that is off the table could be put here."""
    base = Base(place, unit.printed.radius)
    return room(world, unit, base) and not overlapped(world, base) and not touched(world, unit, base)


def lift(unit: Unit) -> None:
    for mini in unit.roster:
        mini.standing = False


def put_down(
    world: World, unit: Unit, place: Point, *, hurried: bool = False, fits: Callable[[Base], bool] = _anywhere
) -> None:
    """Put the leader at a place, and the other minis around it: if they can, where a base `fits`."""
    lift(unit)
    unit.presence = Presence.TABLE
    unit.leader.place, unit.leader.standing = place, True
    form_up(world, unit, hurried=hurried, fits=fits)


def _open_slots(world: World, unit: Unit, rings: int) -> Iterator[Base]:
    """The slots around the leader that are open when they are reached."""
    radius, opponents = unit.printed.radius, touched(world, unit, unit.leader.base)
    for ring in range(1, rings + 1):
        for slot in range(6 * ring):
            heading = unit.facing + 90 + 60 * slot // ring
            base = Base(table.ahead(unit.leader.place, heading, ring * (2 * radius + 20)), radius)
            if (
                room(world, unit, base)
                and not overlapped(world, base)
                and all(enemy in opponents for enemy in touched(world, unit, base))
            ):
                yield base


def good_slots(world: World, unit: Unit, *, hurried: bool = False) -> Iterator[Base]:
    """`hurried` is after a move that difficult ground would have cut short, so no mini may end in any."""
    for base in _open_slots(world, unit, RINGS):
        if not crosses_wall(world, unit, base.centre) and not (hurried and in_difficult_ground(world, base)):
            yield base


def form_up(
    world: World, unit: Unit, *, hurried: bool = False, fits: Callable[[Base], bool] = _anywhere
) -> None:
    """Give each mini that is not yet standing the next good slot."""
    slots: Iterator[Base] = filter(fits, good_slots(world, unit, hurried=hurried))
    if world.switches.no_mini_is_crowded_out:
        slots = chain(slots, _open_slots(world, unit, RINGS_WHEN_CROWDED))
    for mini in unit.minis:
        if mini.standing:
            continue
        if slot := next(slots, None):
            mini.place, mini.standing = slot.centre, True
        else:
            mini.health = 0
            world.tell("casualty", unit, 0, mini.number)
