"""Tables of our own design, 30 inches square. Each is the same from either edge."""

from __future__ import annotations

from typing import Any

_SIDE = 30
_RUIN = {"name": "Ruin", "size": [4, 3], "height": 4, "cover": "heavy", "going": "impassable"}
_ROCK = {"name": "Rock", "radius": 1.5, "height": 3, "cover": "heavy", "going": "impassable"}
_WALL = {"name": "Wall", "size": [5, 0.5], "height": 0.75, "cover": "light"}
_THICKET = {"name": "Thicket", "radius": 2.5, "height": 2, "cover": "light", "going": "difficult"}

# The pieces of one half.
TABLES: dict[str, list[tuple[dict[str, Any], float, float]]] = {
    "Ash Plain": [(_ROCK, 6, 13), (_WALL, 21, 11)],
    "Crossroads": [(_RUIN, 9, 15), (_WALL, 19, 10), (_THICKET, 4, 10)],
    "Bone Wood": [(_THICKET, 5, 12), (_THICKET, 13, 11), (_THICKET, 22, 12.5), (_ROCK, 27, 10)],
    "Dead Town": [(_RUIN, 5, 11), (_RUIN, 14, 11.5), (_RUIN, 23, 12), (_WALL, 9.5, 14.5)],
}


def terrain(name: str) -> list[dict[str, Any]]:
    """A table's pieces, as a battle file gives them."""
    return [piece | {"at": at} for piece, x, y in TABLES[name] for at in ([x, y], [_SIDE - x, _SIDE - y])]
