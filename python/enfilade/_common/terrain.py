"""The table, its terrain and its zones, as the battle files of both games give them.

Files give inches. Everything here is in the core's whole tenths of a millimetre.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from enfilade._common import limits, shapes
from enfilade._common.shapes import Name, Shape, parsed, up_to
from enfilade.errors import Error, quoted

INCH = 254
Cover = Literal["none", "light", "heavy"]
Going = Literal["open", "difficult", "impassable"]
Kind = Literal["area", "obstacle", "barricade", "scatter"]
KINDS: tuple[str, ...] = get_args(Kind)
COVERS: tuple[str, ...] = get_args(Cover)
GOINGS: tuple[str, ...] = get_args(Going)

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
    kind: str = "area"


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


Inches = Annotated[int, parsed(length)]
Pair = Annotated[Point, parsed(point)]


class _ZoneTable(Shape, frozen=True):
    x: Pair | None = None
    y: Pair | None = None


class _PieceTable(Shape, frozen=True):
    null_is_absent: ClassVar[bool] = False

    at: Pair
    name: Name = "terrain"
    size: Pair | None = None
    radius: Inches | None = None
    height: Inches | None = None
    cover: Cover | None = None
    going: Going = "open"


class _PieceOfAKind(_PieceTable, frozen=True):
    kind: Kind | None = None


_Pieces: Any = Annotated[tuple[_PieceTable, ...], up_to(limits.TERRAIN)]
_PiecesOfKinds: Any = Annotated[tuple[_PieceOfAKind, ...], up_to(limits.TERRAIN)]


def zone(value: Any, field: str, table: Table) -> Box:
    """A part of the table, written `{ x = [0, 72], y = [0, 6] }`. An axis left out is the whole table."""
    given = shapes.read(_ZoneTable, value, field)
    spans = []
    for axis, span, size in (("x", given.x, table.width), ("y", given.y, table.depth)):
        low, high = sorted(span or (0, size))
        if high > size:
            raise Error(f"is off the table, which ends at {inches(size):g} inches", f"{field}.{axis}")
        if low == high:
            raise Error("has no width", f"{field}.{axis}")
        spans.append((low, high))
    (left, right), (near, far) = spans
    return Box((left, near), (right, far))


def read_table(battle: Mapping[str, Any], usual_size: tuple[float, float], *, kinds: bool = False) -> Table:
    """The `table = [width, depth]` and the `[[terrain]]` of a battle. The core checks that they fit.

    A piece may give its `kind` only in a game that has `kinds` of terrain.
    """
    shape = _PiecesOfKinds if kinds else _Pieces
    width, depth = point(battle.get("table", usual_size), "table")
    pieces: tuple[_PieceTable, ...] = shapes.read(shape, battle.get("terrain", ()), "terrain")
    return Table(width, depth, tuple(_piece(piece, f"terrain[{i}]") for i, piece in enumerate(pieces)))


def _piece(given: _PieceTable, field: str) -> Piece:
    if (given.size is None) == (given.radius is None):
        raise Error("needs either a size (a rectangle) or a radius (a circle)", field)
    width, depth = given.size or (0, 0)
    left, near = given.at[0] - width // 2, given.at[1] - depth // 2
    box = Box((left, near), (left + width, near + depth))
    kind = given.kind if isinstance(given, _PieceOfAKind) else None
    height, cover = (INCH, "heavy") if kind == "barricade" else (0, "none")
    height = height if given.height is None else given.height
    piece = Piece(given.name, box, given.radius or 0, height, given.cover or cover, given.going)
    return piece._replace(kind=kind or _likely_kind(piece, min(width, depth)))


def _likely_kind(piece: Piece, thickness: int) -> str:
    if piece.going == "impassable":
        return "obstacle"
    low_and_thin = piece.height <= INCH and 0 < thickness <= INCH
    return "barricade" if low_and_thin and (piece.cover, piece.going) == ("heavy", "open") else "area"
