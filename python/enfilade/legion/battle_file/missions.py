"""How a battle is won, and where: its `[mission]` table, its sides' advantages and a table by name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from enfilade._common import limits, terrain, values
from enfilade._common.terrain import Box, Piece, Table
from enfilade._common.words import numbered
from enfilade.errors import Error
from enfilade.legion.battle_file.plan import Mission
from enfilade.legion.missions import battle_cards, building, layouts

STANDARD_TABLE = battle_cards.SIZES["standard"]
_VICTORIES = ("points", "elimination", "hold", "research", "breakthrough")
_KEYS = ("objective", "secondary", "seed", "victory", "rounds", "scoring_from", "winning_score")
_FIRST_OBJECTIVES = ("Close the Pocket", "Recover the Research", "Breakthrough")


class Choices(NamedTuple):
    """A mission with nothing left to draw. `steps` tell how it was built, if it was."""

    mission: dict[str, Any]
    advantages: tuple[str, ...]  # by side; "" is none
    steps: tuple[str, ...] = ()


def with_table_laid_out(battle: dict[str, Any]) -> dict[str, Any]:
    """The battle with a table's name replaced by its size and its terrain, after the battle's own."""
    if not isinstance(battle.get("table"), str):
        return battle
    size, pieces = layouts.laid_out(values.word(battle["table"], "table", layouts.NAMES))
    own = values.entries(battle.get("terrain", ()), "terrain", limits.TERRAIN - len(pieces))
    return battle | {"table": size, "terrain": [*(piece for _, piece in own), *pieces]}


def choose(value: Any, rules: str, table: Table, advantages: Sequence[Any], decks: Sequence[Any]) -> Choices:
    """The battle cards that the file names and, if it gives a seed, those that the decks decide."""
    given = values.table(value, "mission")
    values.only_keys(given, (*_KEYS, "points_of_interest"), "mission")
    fields = [f"sides[{side}].advantage" for side in (0, 1)]
    used = [f"mission.{key}" for key in ("secondary", "seed") if key in given]
    used += [field for field, name in zip(fields, advantages, strict=True) if name is not None]
    if used and rules != "legion-2026":
        raise Error("is only for battles under legion-2026", used[0])
    names = tuple(
        "" if name is None else values.word(name, field, battle_cards.ADVANTAGES)
        for field, name in zip(fields, advantages, strict=True)
    )
    if "seed" not in given:
        return Choices(given, names)
    seed = values.whole(given.pop("seed"), "mission.seed", 0, 2**64 - 1)
    built = building.build(*decks, seed=seed, format=_format(table, "mission.seed"))
    return Choices(
        {"objective": built.objective, "secondary": built.secondary} | given,
        tuple(name or drawn for name, drawn in zip(names, built.advantages, strict=True)),
        built.steps,
    )


def _format(table: Table, field: str) -> str:
    for name, size in battle_cards.SIZES.items():
        if (table.width, table.depth) == terrain.point(size, "table"):
            return name
    raise Error("is laid out for a table of 72 by 36 inches, or 36 by 36 for Recon", field)


def _objective(value: Any, rules: str, table: Table) -> tuple[str, battle_cards.Objective]:
    field = "mission.objective"
    name = values.word(value, field, battle_cards.objectives())
    cards = battle_cards.OBJECTIVES[_format(table, field)]
    if name not in cards:
        raise Error(f"is laid out for a table of 72 by 36 inches; Recon has {', '.join(cards)}", field)
    if rules != "legion-2026" and name not in _FIRST_OBJECTIVES:
        raise Error("is only for battles under legion-2026", field)
    return name, cards[name]


def read(choices: Choices, rules: str, table: Table) -> tuple[Mission, Table, list[tuple[Box, ...]]]:
    """The mission, the table with its points of interest, and each side's zones unless it gives its own."""
    given, objective, own_victory = choices.mission, "", None
    blue: tuple[Box, ...] = (Box((0, 0), (table.width, min(6 * terrain.INCH, table.depth // 2))),)
    if "objective" in given:
        objective, card = _objective(given["objective"], rules, table)
        zones = ({"x": zone[:2], "y": zone[2:]} for zone in card.blue_zones)
        blue = tuple(terrain.zone(zone, "mission.objective", table) for zone in zones)
        centre = table.width // 2, table.depth // 2
        points = [
            {
                "name": card.marker,
                "at": at,
                "worth": card.centre_worth if terrain.point(at, "") == centre else 1,
            }
            for at in card.points
        ]
        given, own_victory = {"points_of_interest": points, "scoring_from": 2} | given, card.victory
    red = tuple(Box(_opposite(zone.high, table), _opposite(zone.low, table)) for zone in blue)

    listed = values.entries(
        given.get("points_of_interest", ()), "mission.points_of_interest", limits.POINTS_OF_INTEREST
    )
    markers = [_marker(point, field, table) for field, point in listed]
    victory = own_victory or ("hold" if markers else "points")
    if "victory" in given:
        victory = values.word(given["victory"], "mission.victory", _VICTORIES)
    by_holding = victory not in ("points", "elimination")
    if by_holding != bool(markers):
        cause = "are needed for" if by_holding else "score nothing in"
        raise Error(f"{cause} a battle whose victory is {victory!r}", "mission.points_of_interest")
    secondary = ""
    if "secondary" in given:
        secondary = values.word(given["secondary"], "mission.secondary", battle_cards.secondaries())
        if not by_holding:
            raise Error("needs an objective, or points of interest", "mission.secondary")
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
        objective=objective,
        secondary=secondary,
        advantages=(choices.advantages[0], choices.advantages[1]),
    )
    return mission, table._replace(pieces=(*table.pieces, *(piece for piece, _ in markers))), [blue, red]


def point_names(mission: Mission, table: Table) -> list[str]:
    return numbered([table.pieces[piece].name for piece, _ in mission.points_of_interest])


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
