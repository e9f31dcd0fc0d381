"""The table as SVG, for notebooks and replay pages. Styles are attributes, so a picture affects no page."""

from __future__ import annotations

import html
from collections.abc import Sequence

from enfilade._common.words import printable
from enfilade.play.setup import Area, Board, Piece, Unit, View

SIDE_COLOURS = ("#1f63b5", "#c2410c")  # blue and orange stay apart for colour-blind readers
_WIDTH, _HEIGHT = 1000, 640  # the table is fitted into this, in the picture's own units
_INK = "#2b2a26"
_LINE_HEIGHT = 21
_COVERS = {
    "": 'fill="#9aa37f" fill-opacity=".6" stroke="#6f7857"',
    "light": 'fill="#b5cf8e" fill-opacity=".6" stroke="#6f7857" stroke-dasharray="4 3"',
    "heavy": 'fill="#8d8f88" fill-opacity=".75" stroke="#45473f" stroke-width="2"',
}


def escape(text: str) -> str:
    return html.escape(printable(text))


class Canvas:
    """Draws the parts of one board."""

    def __init__(self, board: Board, units: Sequence[Unit]) -> None:
        self.board = board
        self.units = units
        self.zoom = min(_WIDTH / board.width, _HEIGHT / board.depth)
        self.width = round(board.width * self.zoom, 1)
        self.height = round(board.depth * self.zoom, 1)

    def table(self) -> str:
        """The cloth, with a grid to judge distances by, and all that never moves."""
        board = self.board
        lines = min(board.width / board.scale, 1000), min(board.depth / board.scale, 1000)
        spacing = 6 if board.length_unit == "in" else 10
        pitch = board.scale * self.zoom
        across = "".join(
            f"M{x * pitch:.1f} 0V{self.height}" for x in range(spacing, round(lines[0]), spacing)
        )
        down = "".join(
            f"M0 {self.height - y * pitch:.1f}H{self.width}" for y in range(spacing, round(lines[1]), spacing)
        )
        key = "dashed: light cover; grey: heavy cover; " * any(area.cover for area in board.areas)
        return (
            f'<rect width="{self.width}" height="{self.height}" fill="#ece6d6"/>'
            f'<path d="{across}{down}" stroke="#dcd4bf" fill="none"/>{self.areas(board.areas)}'
            f'<text x="{self.width - 6:.1f}" y="{self.height - 6:.1f}" text-anchor="end" font-size="11" '
            f'fill="#7a735f">{key}squares of {spacing} {escape(board.length_unit)}</text>'
        )

    def areas(self, areas: Sequence[Area]) -> str:
        layers = ("zone", "terrain", "objective")
        return "".join(self._area(area) for layer in layers for area in areas if area.kind == layer)

    def unit(self, number: int, pieces: Sequence[Piece]) -> str:
        """A unit's minis. The leader, or else the first, bears the unit's number."""
        if not pieces:
            return ""
        unit = self.units[number]
        leader = next((piece for piece in pieces if piece.leader), pieces[0])
        x, y = self._point(leader.x, leader.y)
        radius = leader.radius * self.zoom
        size = min(max(radius * 1.15, 9), 18)
        return (
            f'<g fill="{SIDE_COLOURS[unit.side]}" stroke="#fff" data-base="{x} {y} {radius:.1f}">'
            f"<title>{escape(unit.name)}</title>{''.join(self._piece(p, p is leader) for p in pieces)}"
            f'<text x="{x}" y="{y}" dy=".36em" text-anchor="middle" font-size="{size:.0f}" font-weight="700" '
            f'fill="#fff" stroke="none">{number}</text></g>'
        )

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return round(x * self.zoom, 1), round(self.height - y * self.zoom, 1)

    def _degrees(self, facing: float) -> str:
        return f"{-facing * 360 / self.board.turn % 360:.0f}"

    def _piece(self, piece: Piece, leads: bool) -> str:
        x, y = self._point(piece.x, piece.y)
        radius = piece.radius * self.zoom
        base = f'<circle cx="{x}" cy="{y}" r="{radius:.1f}"' + ("/>" if leads else ' fill-opacity=".62"/>')
        if piece.facing is None:
            return base
        turned = f"translate({x} {y})rotate({self._degrees(piece.facing)})"
        return f'<path transform="{turned}" d="M{radius - 2:.1f} -6l10 6l-10 6z"/>{base}'

    def _area(self, area: Area) -> str:
        x, y = self._point(area.x, area.y)
        width, depth = area.width * self.zoom, area.depth * self.zoom
        shape = f'rect x="{-width / 2:.1f}" y="{-depth / 2:.1f}" width="{width:.1f}" height="{depth:.1f}"'
        if area.radius:
            shape = f'circle r="{area.radius * self.zoom:.1f}"'
            width = 2 * area.radius * self.zoom
        owner = "#a07800" if area.side is None else SIDE_COLOURS[area.side]
        style = {
            "zone": f'fill="{owner}" fill-opacity=".07" stroke="{owner}" stroke-opacity=".25"',
            "terrain": _COVERS[area.cover],
            "objective": f'fill="{"#f2c230" if area.side is None else owner}" fill-opacity=".55" '
            f'stroke="{owner}" stroke-width="2.5"',
        }[area.kind]
        title = escape(f"{area.name}: {area.note}" if area.note else area.name)
        faint = ' opacity=".2"' * area.faint
        fits = area.kind == "terrain" and width > 5.5 * len(area.name)
        label = (
            f'<text dy=".35em" text-anchor="middle" font-size="11" fill="#414832">{escape(area.name)}</text>'
        )
        return (
            f'<g transform="translate({x} {y})"{faint}><title>{title}</title>'
            f'<{shape} transform="rotate({self._degrees(area.facing)})" {style}/>{label if fits else ""}</g>'
        )


def pieces_by_unit(view: View, units: int) -> list[list[Piece]]:
    grouped: list[list[Piece]] = [[] for _ in range(units)]
    for piece in view.pieces:
        grouped[piece.unit].append(piece)
    return grouped


def _fitted(text: str, size: int, room: float) -> float:
    """A font size, made smaller if the text is unlikely to fit."""
    return round(max(min(size, room / (0.57 * len(text) + 1)), 7), 1)


def picture(board: Board, sides: Sequence[str], units: Sequence[Unit], view: View) -> str:
    """A whole SVG document: the caption, the table, and a roster of each side."""
    canvas = Canvas(board, units)
    grouped = pieces_by_unit(view, len(units))
    top = 30
    roster, bottom = [], 0.0
    for side, name in enumerate(sides):
        x, y = 8 + side * _WIDTH // 2, top + canvas.height + _LINE_HEIGHT + 4
        lines = (
            f'<text x="{x}" y="{y:.0f}" font-weight="700" fill="{SIDE_COLOURS[side]}">{escape(name)}</text>'
        )
        for number in (number for number, unit in enumerate(units) if unit.side == side):
            y += _LINE_HEIGHT
            room = _WIDTH / 2 - 44 - 7.5 * len(units[number].name)
            lines += (
                f'<text x="{x}" y="{y:.0f}" opacity="{1 if grouped[number] else 0.45}">'
                f'<tspan font-weight="700" fill="{SIDE_COLOURS[side]}">{number}</tspan>'
                f'<tspan x="{x + 24}">{escape(units[number].name)}</tspan>'
                f'<tspan dx="8" font-size="{_fitted(view.notes[number], 12, room)}" fill="#6b675c">'
                f"{escape(view.notes[number])}</tspan></text>"
            )
        roster.append(lines)
        bottom = max(bottom, y + 10)
    minis = "".join(canvas.unit(number, pieces) for number, pieces in enumerate(grouped))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom:.0f}" width="820" '
        f'style="max-width:100%" font-family="system-ui,sans-serif" font-size="14" fill="{_INK}">'
        f'<rect width="{_WIDTH}" height="{bottom:.0f}" fill="#fbfaf6"/>'
        f'<text x="8" y="21" font-size="{_fitted(view.caption, 17, _WIDTH - 16)}" font-weight="700">'
        f"{escape(view.caption)}</text>"
        f'<g transform="translate({(_WIDTH - canvas.width) / 2:.1f} {top})">'
        f"{canvas.table()}{canvas.areas(view.areas)}{minis}</g>"
        f"{''.join(roster)}</svg>"
    )
