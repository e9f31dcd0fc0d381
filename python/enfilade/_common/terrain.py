"""The table, its terrain and its zones, as the battle files of both games give them.

Files give inches. Everything here is in the core's whole tenths of a millimetre.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import limits, values
from enfilade.errors import Error, quoted

INCH = 254
COVERS = ("none", "light", "heavy")
GOINGS = ("open", "difficult", "impassable")

Point = tuple[int, int]


class Box(NamedTuple):
    """A rectangle, by its lowest and its highest corner."""

    low: Point
    high: Point


class Piece(NamedTuple):
    """A rectangle is its box, with radius 0. A circle is a box of no size at its centre, with its radius."""

    name: str
    box: Box
    radius: int
    height: int
    cover: str
    going: str


class Table(NamedTuple):
    """The playing surface and what stands on it."""

    width: int
    depth: int
    pieces: tuple[Piece, ...]


def length(value: Any, field: str) -> int:
    """A length that was written in inches."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise Error(f"must be a number of inches, not {quoted(value)}", field) from None
    if not 0 <= number <= limits.TABLE_INCHES:
        raise Error(f"must be between 0 and {limits.TABLE_INCHES} inches, not {quoted(value)}", field)
    return round(number * INCH)


def inches(steps: int) -> float:
    """A length in inches, with enough digits that `length` reads it back."""
    return round(steps / INCH, 3)


def point(value: Any, field: str) -> Point:
    """A pair of lengths, such as a place or a size."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise Error("must be two numbers of inches, such as [12, 6]", field)
    return length(value[0], field), length(value[1], field)


def zone(value: Any, field: str, table: Table) -> Box:
    """A part of the table, written `{ x = [0, 72], y = [0, 6] }`. An axis left out is the whole table."""
    given = values.table(value, field)
    values.only_keys(given, ("x", "y"), field)
    spans = []
    for axis, size in (("x", table.width), ("y", table.depth)):
        low, high = sorted(point(given[axis], f"{field}.{axis}")) if axis in given else (0, size)
        if high > size:
            raise Error(f"is off the table, which ends at {inches(size):g} inches", f"{field}.{axis}")
        if low == high:
            raise Error("has no width", f"{field}.{axis}")
        spans.append((low, high))
    (left, right), (near, far) = spans
    return Box((left, near), (right, far))


def read_table(battle: Mapping[str, Any], usual_size: tuple[float, float]) -> Table:
    """The `table = [width, depth]` and the `[[terrain]]` of a battle. The core checks that they fit."""
    width, depth = point(battle.get("table", usual_size), "table")
    pieces = (
        _piece(piece, field)
        for field, piece in values.entries(battle.get("terrain", ()), "terrain", limits.TERRAIN)
    )
    return Table(width, depth, tuple(pieces))


def _piece(value: Any, field: str) -> Piece:
    given = values.table(value, field)
    values.only_keys(given, ("name", "at", "size", "radius", "height", "cover", "going"), field)
    if ("size" in given) == ("radius" in given):
        raise Error("needs either a size (a rectangle) or a radius (a circle)", field)
    x, y = point(given.get("at"), f"{field}.at")
    width, depth = point(given.get("size", (0, 0)), f"{field}.size")
    left, near = x - width // 2, y - depth // 2
    return Piece(
        name=values.name(given.get("name", "terrain"), f"{field}.name"),
        box=Box((left, near), (left + width, near + depth)),
        radius=length(given.get("radius", 0), f"{field}.radius"),
        height=length(given.get("height", 0), f"{field}.height"),
        cover=values.word(given.get("cover", "none"), f"{field}.cover", COVERS),
        going=values.word(given.get("going", "open"), f"{field}.going", GOINGS),
    )
