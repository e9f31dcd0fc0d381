"""How a battle is won: its `[mission]` table, and the objective cards that are built in."""

from __future__ import annotations

from typing import Any, NamedTuple

from enfilade._common import limits, terrain, values
from enfilade._common.terrain import Box, Piece, Table
from enfilade.errors import Error
from enfilade.legion.battle_file.plan import Mission

STANDARD_TABLE = (72, 36)
_VICTORIES = ("points", "elimination", "hold", "research", "breakthrough")
_KEYS = ("objective", "victory", "rounds", "scoring_from", "winning_score", "points_of_interest")


class Objective(NamedTuple):
    """An objective card, in inches. Red's zones are blue's, turned about the table's centre."""

    victory: str
    blue_zones: list[dict[str, list[int]]]
    points: list[tuple[int, int, int]]  # x, y and worth


OBJECTIVES = {
    "Close the Pocket": Objective(
        "hold",
        [{"x": [0, 21], "y": [0, 9]}, {"x": [51, 72], "y": [0, 9]}],
        [(18, 18, 1), (36, 18, 2), (54, 18, 1)],
    ),
    "Recover the Research": Objective(
        "research",
        [{"x": [18, 72], "y": [0, 9]}],
        [(12, 24, 1), (30, 24, 1), (54, 24, 1), (18, 12, 1), (42, 12, 1), (60, 12, 1)],
    ),
    "Breakthrough": Objective(
        "breakthrough",
        [{"x": [18, 72], "y": [0, 9]}, {"x": [63, 72], "y": [9, 21]}],
        [(24, 6, 1), (66, 18, 1), (48, 30, 1), (6, 18, 1)],
    ),
}


def read(value: Any, rules: str, table: Table) -> tuple[Mission, Table, list[tuple[Box, ...]]]:
    """The mission, the table with its points of interest, and each side's zones unless it gives its own."""
    given = values.table(value, "mission")
    values.only_keys(given, _KEYS, "mission")
    blue: tuple[Box, ...] = (Box((0, 0), (table.width, min(6 * terrain.INCH, table.depth // 2))),)
    if "objective" in given:
        objective = OBJECTIVES[values.word(given["objective"], "mission.objective", OBJECTIVES)]
        if (table.width, table.depth) != terrain.point(STANDARD_TABLE, "table"):
            raise Error("is laid out for a table of 72 by 36 inches", "mission.objective")
        blue = tuple(terrain.zone(zone, "mission.objective", table) for zone in objective.blue_zones)
        points = [{"at": [x, y], "worth": worth} for x, y, worth in objective.points]
        given = {"victory": objective.victory, "points_of_interest": points, "scoring_from": 2} | given
    red = tuple(Box(_opposite(zone.high, table), _opposite(zone.low, table)) for zone in blue)

    listed = values.entries(
        given.get("points_of_interest", ()), "mission.points_of_interest", limits.POINTS_OF_INTEREST
    )
    markers = [_marker(point, field, table) for field, point in listed]
    victory = values.word(
        given.get("victory", "hold" if markers else "points"), "mission.victory", _VICTORIES
    )
    by_holding = victory not in ("points", "elimination")
    if by_holding != bool(markers):
        cause = "are needed for" if by_holding else "score nothing in"
        raise Error(f"{cause} a battle whose victory is {victory!r}", "mission.points_of_interest")
    current = rules == "legion-2026"
    rounds = values.whole(given.get("rounds", 5 if current else 6), "mission.rounds", 1, limits.ROUNDS)
    scoring_from = given.get("scoring_from", 2 if current else rounds)
    winning_score = given.get("winning_score", 12 if current and by_holding else 0)
    mission = Mission(
        victory=victory,
        rounds=rounds,
        scoring_from=min(values.whole(scoring_from, "mission.scoring_from", 1, limits.ROUNDS), rounds),
        winning_score=values.whole(winning_score, "mission.winning_score", 0, 10**6),
        points_of_interest=tuple((len(table.pieces) + i, worth) for i, (_, worth) in enumerate(markers)),
    )
    return mission, table._replace(pieces=(*table.pieces, *(piece for piece, _ in markers))), [blue, red]


def _opposite(point: terrain.Point, table: Table) -> terrain.Point:
    return table.width - point[0], table.depth - point[1]


def _marker(value: Any, field: str, table: Table) -> tuple[Piece, int]:
    """A point of interest is 2 inches wide. Nothing stands on it, and it gives cover but hides nothing."""
    given = values.table({"at": value} if isinstance(value, list | tuple) else value, field)
    values.only_keys(given, ("name", "at", "worth"), field)
    centre = terrain.point(given.get("at"), f"{field}.at")
    if centre[0] > table.width or centre[1] > table.depth:
        raise Error("is off the table", f"{field}.at")
    name = values.name(given.get("name", "Point of interest"), f"{field}.name")
    piece = Piece(name, Box(centre, centre), terrain.INCH, 0, "heavy", "impassable")
    return piece, values.whole(given.get("worth", 1), f"{field}.worth", 0, 100)
