"""Points of interest, victory points and who wins."""

from __future__ import annotations

from enfilade._common.terrain import Piece
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle.measuring import HALF_BAND, panicked
from enfilade.reference.legion.battle.world import Unit, World


def contests(world: World, unit: Unit, piece: Piece) -> bool:
    return (
        unit.on_table
        and table.piece_within(piece, unit.leader.base, HALF_BAND)
        and (world.switches.panic_flees or not panicked(world, unit))
    )


def _contesting(world: World, side: int, piece: Piece) -> int:
    """How many of a side's units contest a point of interest."""
    return sum(contests(world, unit, piece) for unit in world.army(side))


def _in_territory(world: World, side: int, piece: Piece) -> bool:
    return any(table.holds(zone, Base(table.centre(piece.box), 0)) for zone in world.zones(side))


def victory_points(world: World, side: int) -> int:
    """What a side scores in this End Phase."""
    mission = world.mission
    held = contested = broken_through = 0
    for index, worth in mission.points_of_interest:
        piece = world.table.pieces[index]
        ours, theirs = _contesting(world, side, piece), _contesting(world, 1 - side, piece)
        contested += ours > 0
        if ours > theirs:
            held += worth
            broken_through += 2 * _in_territory(world, 1 - side, piece)
        if not theirs:
            broken_through += _in_territory(world, side, piece)
    research = min(max(contested - 1, 0), 3)
    return {"hold": held, "research": research, "breakthrough": broken_through}.get(mission.victory, 0)


def is_decided(world: World) -> bool:
    mission = world.mission
    behind, ahead = sorted(side.score for side in world.sides)
    return world.round == mission.rounds or (ahead > behind and 0 < mission.winning_score <= ahead)


def winner(world: World) -> int | None:
    for side in (0, 1):
        if not world.army(side):
            return 1 - side
    if world.mission.victory == "elimination":
        return None
    first, second = ((side.score, side.destroyed) for side in world.sides)
    if first != second:
        return 0 if first > second else 1
    return world.blue if world.switches.blue_wins_ties else None
