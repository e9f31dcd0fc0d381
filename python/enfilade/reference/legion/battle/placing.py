"""Where a base may stand, and how a unit forms up around its leader."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade._common.terrain import Piece, Point
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle.world import Presence, Unit, World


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


def walls_crossed(world: World, start: Point, end: Point) -> list[Piece]:
    """The impassable pieces on a line. A point of interest is never one."""
    return [
        piece
        for piece in world.table.pieces
        if piece.going == "impassable"
        and piece not in world.points_of_interest
        and table.crosses(start, end, piece)
    ]


def free_spot(world: World, unit: Unit, place: Point) -> bool:
    """Whether the leader of a unit that is off the table could be put here."""
    base = Base(place, unit.printed.radius)
    return table.room(world.table, base) and not overlapped(world, base) and not touched(world, unit, base)


def lift(unit: Unit) -> None:
    for mini in unit.roster:
        mini.standing = False


def put_down(world: World, unit: Unit, place: Point) -> None:
    """Put the leader at a place, and the other minis around it."""
    lift(unit)
    unit.presence = Presence.TABLE
    unit.leader.place, unit.leader.standing = place, True
    form_up(world, unit)


def _slots(unit: Unit) -> Iterator[Point]:
    spacing = 2 * unit.printed.radius + 20
    for ring in range(1, 9):
        for slot in range(6 * ring):
            yield table.ahead(unit.leader.place, unit.facing + 90 + 60 * slot // ring, ring * spacing)


def form_up(world: World, unit: Unit) -> None:
    """Give each mini that is not yet standing the next good slot."""
    opponents = touched(world, unit, unit.leader.base)

    def good(place: Point) -> bool:
        base = Base(place, unit.printed.radius)
        return (
            table.room(world.table, base)
            and not overlapped(world, base)
            and all(enemy in opponents for enemy in touched(world, unit, base))
            and not walls_crossed(world, unit.leader.place, place)
        )

    slots = filter(good, _slots(unit))
    for mini in unit.minis:
        if mini.standing:
            continue
        if place := next(slots, None):
            mini.place, mini.standing = place, True
        else:
            mini.health = 0
            world.tell("casualty", unit, 0, mini.number)
