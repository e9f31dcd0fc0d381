"""The tables that are built in. Each lists half of its terrain, and the rest is that half turned about.

No solid piece stands on a point of interest of any objective, or too near it for a trooper to pass.
"""

from __future__ import annotations

from typing import Any

from enfilade.legion.missions.battle_cards import SIZES, read_format

_Piece = dict[str, Any]


def _piece(
    name: str, kind: str, x: float, y: float, size: Any, height: float, cover: str, going: str
) -> _Piece:
    shape = {"size": list(size)} if isinstance(size, tuple) else {"radius": size}
    return {
        "name": name,
        "kind": kind,
        "at": [x, y],
        **shape,
        "height": height,
        "cover": cover,
        "going": going,
    }


def _building(name: str, x: float, y: float, size: Any, height: float = 4) -> _Piece:
    return _piece(name, "obstacle", x, y, size, height, "heavy", "impassable")


def _wall(name: str, x: float, y: float, size: Any, height: float = 2.5) -> _Piece:
    """Troopers can climb it, and tall walkers step over."""
    return _piece(name, "obstacle", x, y, size, height, "heavy", "open")


def _wood(name: str, x: float, y: float, size: Any) -> _Piece:
    return _piece(name, "area", x, y, size, 5, "light", "difficult")


def _rough(name: str, x: float, y: float, size: Any, cover: str = "light") -> _Piece:
    return _piece(name, "area", x, y, size, 0.5, cover, "difficult")


def _scatter(name: str, x: float, y: float, size: Any = 0.75) -> _Piece:
    return _piece(name, "scatter", x, y, size, 1, "light", "open")


def _barricade(x: float, y: float, *, across: bool = False) -> _Piece:
    return _piece("Barricade", "barricade", x, y, (0.5, 3) if across else (3, 0.5), 1, "heavy", "open")


_HALVES = {
    "standard": {
        "Forest Outpost": [
            _building("Bunker", 30, 12, (5, 4)),
            _building("Great tree", 54, 13.5, 1.5, 12),
            _wall("Fallen trunk", 11, 8.5, (5, 1), 1.5),
            _wood("Wood", 12, 17, 3.5),
            _wood("Wood", 45, 8, 3.5),
            _wood("Thicket", 67, 11, 2.5),
            _rough("Ferns", 22, 15, 2),
            _scatter("Stump", 40.5, 15.5),
            _scatter("Stump", 61, 7),
            _barricade(36, 15),
            _barricade(49.5, 15.5),
            _barricade(21, 9),
        ],
        "Ice Trenches": [
            _building("Generator", 44.5, 7.5, (6, 3), 5),
            _building("Turret", 12, 17, 1.5, 7),
            _building("Ice ridge", 66.5, 11, (5, 3), 5),
            _wall("Snow bank", 30, 14, (6, 1), 2),
            _rough("Trench", 21, 12, (10, 2.5), "heavy"),
            _rough("Trench", 54, 13.5, (8, 2.5), "heavy"),
            _rough("Drift", 9, 8, 2.5),
            _rough("Crater", 41, 15, 2),
            _scatter("Crates", 30, 7, (2, 1)),
            _scatter("Crates", 22.5, 16.5, (1, 2)),
            _barricade(36, 9),
            _barricade(48, 15.5),
        ],
        "Ruined City": [
            _building("Tenement", 30, 11.5, (6, 6), 8),
            _building("Hall", 12, 17.5, (5, 4), 6),
            _building("Warehouse", 45, 7, (7, 4), 5),
            _building("Tower", 66, 11, 2, 10),
            _wall("Broken wall", 54, 14, (6, 1)),
            _wall("Broken wall", 10.5, 9, (1, 4)),
            _rough("Rubble", 21.5, 15, 2.5, "heavy"),
            _rough("Rubble", 60, 8, (5, 3)),
            _scatter("Wrecked speeder", 40.5, 15.5, (2.5, 1.2)),
            _scatter("Crates", 21, 7.5, (1.5, 1.5)),
            _barricade(35.5, 15),
            _barricade(49.5, 17, across=True),
        ],
        "Salt Flats": [
            _building("Mesa", 30, 12, 2.75, 6),
            _building("Homestead", 60, 17, 2, 3.5),
            _wall("Rocks", 44.5, 8, (4, 2), 2),
            _wood("Dust plume", 9, 10, 2.5),
            _rough("Dune", 52, 13, (7, 3)),
            _rough("Crater", 21, 15, 2.25),
            _scatter("Vaporator", 40.5, 15),
            _scatter("Vaporator", 66, 9),
            _barricade(35.5, 15),
            _barricade(21, 9),
        ],
    },
    "recon": {
        "Crash Site": [
            _building("Hull", 12.5, 14.5, (4, 5), 4.5),
            _wall("Wing", 24, 11, (4, 1), 2),
            _wood("Thicket", 30, 15, 2.5),
            _rough("Furrow", 19, 13.5, (5, 2.5)),
            _scatter("Debris", 9, 8),
            _scatter("Debris", 22.5, 15.5),
            _barricade(5, 15),
        ],
        "Supply Depot": [
            _building("Store", 23.5, 13, (5, 4)),
            _building("Fuel tank", 12, 16, 1.5, 5),
            _wall("Container", 11.5, 9.5, (3, 1.5)),
            _rough("Mud", 31, 15, 2.25),
            _scatter("Crates", 5, 15, (2, 1)),
            _scatter("Crates", 27, 7.5, (1.5, 1.5)),
            _barricade(17.5, 14.5),
            _barricade(18, 9.5),
        ],
    },
}


def tables(format: str = "standard") -> tuple[str, ...]:
    """The names of the tables of a format, which is "standard" or "recon"."""
    return tuple(_HALVES[read_format(format)])


NAMES = {name: format_ for format_, halves in _HALVES.items() for name in halves}


def laid_out(name: str) -> tuple[tuple[int, int], list[_Piece]]:
    """A table's size and its terrain, as a battle file gives them."""
    width, depth = size = SIZES[NAMES[name]]
    half = _HALVES[NAMES[name]][name]
    return size, [*half, *(one | {"at": [width - one["at"][0], depth - one["at"][1]]} for one in half)]
