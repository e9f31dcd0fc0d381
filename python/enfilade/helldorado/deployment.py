"""Lines up the fighters that a battle file gives no place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist

from enfilade._common.terrain import INCH, Point, Table
from enfilade.errors import Error
from enfilade.helldorado.model import Unit

_SPACING = 2 * INCH
_ELBOW_ROOM = INCH // 4


def line_up(units: Sequence[Unit], unplaced: Sequence[int], table: Table) -> list[Unit]:
    """The units, with a place for each of those numbered in `unplaced`.

    The line stands a fifth of the way into the table, fills from its middle, and then adds ranks behind.
    """
    placed = list(units)
    standing = [unit for number, unit in enumerate(units) if number not in unplaced and unit.summoner is None]
    for number in unplaced:
        unit = units[number]
        spots = (spot if unit.side == 0 else _across(spot, table) for spot in _spots(table))
        at = next((spot for spot in spots if _has_room(spot, unit.radius, standing, table)), None)
        if at is None:
            raise Error(f"has no room to line up {unit.name}: give it an `at`", f"sides[{unit.side}]")
        placed[number] = unit._replace(at=at, deploys=True)
        standing.append(placed[number])
    return placed


def _spots(table: Table) -> Iterator[Point]:
    front = table.depth // 5
    files = sorted(range(-(table.width // _SPACING // 2), table.width // _SPACING // 2 + 1), key=abs)
    for y in (*range(front, 0, -_SPACING), *range(front + _SPACING, table.depth // 2, _SPACING)):
        for file in files:
            yield table.width // 2 + file * _SPACING, y


def _across(spot: Point, table: Table) -> Point:
    return table.width - spot[0], table.depth - spot[1]


def _has_room(spot: Point, radius: int, standing: Sequence[Unit], table: Table) -> bool:
    """Both here and across the table, where the unit stands when the sides swap edges."""
    reach = radius + _ELBOW_ROOM
    if not (radius <= spot[0] <= table.width - radius and radius <= spot[1] <= table.depth - radius):
        return False
    walls = [piece for piece in table.pieces if piece.going == "impassable"]
    for x, y in (spot, _across(spot, table)):
        for wall in walls:
            (left, near), (right, far) = wall.box
            if dist((x, y), (min(max(x, left), right), min(max(y, near), far))) < reach + wall.radius:
                return False
    return all(dist(spot, other.at) >= reach + other.radius for other in standing)
