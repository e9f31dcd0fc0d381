"""The geometry of docs/spec/table.md, in whole numbers and fractions. Both games' twins measure with it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from enfilade._common.terrain import Box, Piece, Point, Table

CONTACT = 5  # bases this close touch
UNIT = 16384  # the length of a direction
DIAGONAL = 23170  # UNIT times the square root of 2
FIFTHS = (-5, -3, -1, 1, 3, 5)  # of a radius: where sight lines end, across a silhouette


class Base(NamedTuple):
    """A mini's round base."""

    centre: Point
    radius: int


def _vector(a: Point, b: Point) -> Point:
    return b[0] - a[0], b[1] - a[1]


def _dot(a: Point, b: Point) -> int:
    return a[0] * b[0] + a[1] * b[1]


def _cross(a: Point, b: Point) -> int:
    return a[0] * b[1] - a[1] * b[0]


def _shifted(a: Point, vector: Point, times: int, over: int) -> Point:
    """`a + vector * times / over`, with each part of the shift rounded toward zero."""
    x, y = (part * times // over if part * times >= 0 else -(-part * times // over) for part in vector)
    return a[0] + x, a[1] + y


def squared_distance(a: Point, b: Point) -> int:
    return (b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2


def distance(a: Point, b: Point) -> int:
    """The straight distance, rounded up."""
    squared = squared_distance(a, b)
    root = math.isqrt(squared)
    return root if root * root == squared else root + 1


def gap(a: Base, b: Base) -> int:
    return distance(a.centre, b.centre) - a.radius - b.radius


def within(a: Base, b: Base, reach: int) -> bool:
    return gap(a, b) <= reach


def touching(a: Base, b: Base) -> bool:
    return gap(a, b) <= CONTACT


def overlap(a: Base, b: Base) -> bool:
    return squared_distance(a.centre, b.centre) < (a.radius + b.radius) ** 2


def passes_within(a: Point, b: Point, p: Point, reach: int) -> bool:
    """Whether the exact distance from `p` to the segment is less than `reach`."""
    line, to_p = _vector(a, b), _vector(a, p)
    if _dot(line, to_p) <= 0:
        return squared_distance(a, p) < reach**2
    if _dot(line, to_p) >= _dot(line, line):
        return squared_distance(b, p) < reach**2
    return _cross(line, to_p) ** 2 < reach**2 * _dot(line, line)


def toward(a: Point, b: Point, length: int) -> Point:
    return a if a == b else _shifted(a, _vector(a, b), length, distance(a, b))


def contact_point(a: Point, radius: int, other: Base) -> Point:
    """Where a base that comes from `a` touches the other."""
    return toward(other.centre, a, radius + other.radius + 3)


@cache
def direction(facing: int) -> Point:
    angle = math.radians(facing % 360)
    return round(UNIT * math.cos(angle)), round(UNIT * math.sin(angle))


def ahead(a: Point, facing: int, length: int) -> Point:
    return _shifted(a, direction(facing), length, UNIT)


def bearing(a: Point, b: Point) -> int:
    """The facing from `a` to `b`, rounded down to a whole degree."""
    line = _vector(a, b)
    for facing in range(360):
        if _cross(direction(facing), line) >= 0 > _cross(direction(facing + 1), line):
            return facing
    return 0


def turn_between(old: int, new: int) -> int:
    """The shortest turn, from -179 to 180."""
    turn = (new - old) % 360
    return turn if turn <= 180 else turn - 360


def in_arc(a: Point, facing: int, other: Base) -> bool:
    """Whether some part of a base is in the 90 degrees around a facing."""
    line = _vector(a, other.centre)
    forward, sideways = _dot(direction(facing), line), abs(_cross(direction(facing), line))
    return forward + sideways >= 0 and sideways - forward <= DIAGONAL * other.radius


def holds(box: Box, base: Base) -> bool:
    (x, y), radius = base
    return (
        box.low[0] + radius <= x <= box.high[0] - radius and box.low[1] + radius <= y <= box.high[1] - radius
    )


def centre(box: Box) -> Point:
    return (box.low[0] + box.high[0]) // 2, (box.low[1] + box.high[1]) // 2


def nearest(box: Box, p: Point) -> Point:
    return min(max(p[0], box.low[0]), box.high[0]), min(max(p[1], box.low[1]), box.high[1])


def bounds(table: Table) -> Box:
    return Box((0, 0), (table.width, table.depth))


def _nearest_part(piece: Piece, base: Base) -> Base:
    return Base(nearest(piece.box, base.centre), piece.radius)


def piece_within(piece: Piece, base: Base, reach: int) -> bool:
    return within(_nearest_part(piece, base), base, reach)


def overlaps_piece(base: Base, piece: Piece) -> bool:
    return overlap(_nearest_part(piece, base), base)


def crosses(a: Point, b: Point, piece: Piece) -> bool:
    """Whether some point of the segment is strictly inside the piece."""
    low, high = piece.box
    if piece.radius:
        return passes_within(a, b, low, piece.radius)
    if any(max(a[axis], b[axis]) <= low[axis] or min(a[axis], b[axis]) >= high[axis] for axis in (0, 1)):
        return False
    # Clip the segment to the box: it enters and leaves at these shares of its length.
    enters, leaves = Fraction(0), Fraction(1)
    for axis in (0, 1):
        if run := b[axis] - a[axis]:
            first, last = sorted(Fraction(edge[axis] - a[axis], run) for edge in (low, high))
            enters, leaves = max(enters, first), min(leaves, last)
    return enters < leaves


def base_crosses(a: Point, b: Point, margin: int, piece: Piece) -> bool:
    """Whether a base of radius `margin` overlaps the piece anywhere on its way from `a` to `b`."""
    (left, near), (right, far) = piece.box
    corners = ((left, near), (left, far), (right, near), (right, far))
    return (
        crosses(a, b, piece)
        or any(overlaps_piece(Base(end, margin), piece) for end in (a, b))
        or any(passes_within(a, b, corner, margin + piece.radius) for corner in corners)
    )


def room(table: Table, base: Base) -> bool:
    """Whether the table holds the base, clear of impassable pieces and obstacles."""
    solid = (piece for piece in table.pieces if piece.going == "impassable" or piece.kind == "obstacle")
    return holds(bounds(table), base) and not any(overlaps_piece(base, piece) for piece in solid)


def screens(piece: Piece, a: Base, a_height: int, b: Base, b_height: int) -> bool:
    """Whether the piece hides two minis from each other."""
    return (
        piece.height >= max(a_height, b_height)
        and crosses(a.centre, b.centre, piece)
        and not overlaps_piece(a, piece)
        and not overlaps_piece(b, piece)
    )


def in_sight(pieces: Iterable[Piece], a: Base, a_height: int, b: Base, b_height: int) -> bool:
    return not any(screens(piece, a, a_height, b, b_height) for piece in pieces)


class SightLines:
    """The lines between the tops of two silhouettes."""

    def __init__(self, a: Base, a_height: int, b: Base, b_height: int) -> None:
        if a_height > b_height:
            a, a_height, b, b_height = b, b_height, a, a_height
        self.bases, self.low, self.high = (a, b), a_height, b_height
        self.outer = [(self._point(a, fifths), self._point(b, fifths)) for fifths in (-5, 5)]

    def _point(self, base: Base, fifths: int) -> Point:
        a, b = (one.centre for one in self.bases)
        sideways = (a[1] - b[1], b[0] - a[0])
        return _shifted(base.centre, sideways, base.radius * fifths, 5 * max(1, distance(a, b)))

    def cuts(self, piece: Piece, line: tuple[Point, Point]) -> bool:
        start, end = line
        if piece.height < self.low:
            return False
        if piece.height < self.high:  # beyond this point the line has risen above the piece
            end = _shifted(start, _vector(start, end), piece.height - self.low, self.high - self.low)
        return crosses(start, end, piece) and not any(overlaps_piece(base, piece) for base in self.bases)

    def hides(self, piece: Piece) -> bool:
        return all(self.cuts(piece, line) for line in self.outer)

    def in_sight(self, pieces: Sequence[Piece]) -> bool:
        a, b = self.bases
        lines = ((self._point(a, here), self._point(b, there)) for here in FIFTHS for there in FIFTHS)
        clear = (line for line in lines if not any(self.cuts(piece, line) for piece in pieces))
        return not any(map(self.hides, pieces)) and any(clear)

    def has_between(self, piece: Piece) -> bool:
        """Whether the piece is in the way of any line at all between the silhouettes."""
        (first, second), (fourth, third) = self.outer
        edges = ((first, second), (second, third), (third, fourth), (fourth, first))
        inside = all(_cross(_vector(p, q), _vector(p, centre(piece.box))) > 0 for p, q in edges)
        return inside or any(crosses(*line, piece) for line in self.outer)
