"""Where a figure may move, and what it costs to face a Frightening enemy."""

from __future__ import annotations

from enfilade._common.terrain import INCH, Point
from enfilade.reference.common import table
from enfilade.reference.helldorado.battle.position import Figure, Position
from enfilade.reference.helldorado.battle.stats import abilities, stats


def fits(position: Position, figure: Figure, at: Point) -> bool:
    """Whether the figure could stand at a place."""
    base = table.Base(at, figure.radius)
    others = [other for other in position.standing() if other is not figure]
    return table.room(position.plan.table, base) and not any(table.overlap(base, o.base) for o in others)


def can_reach(position: Position, mover: Figure, to: Point, paces: int) -> bool:
    """Whether a straight move of up to `paces` times its DPT can end at a place."""
    if not fits(position, mover, to):
        return False
    allowance = paces * stats(position, mover).dpt * INCH
    if "teleportation" not in abilities(position, mover):
        pieces = position.plan.table.pieces
        goings = {piece.going for piece in pieces if table.base_crosses(mover.at, to, mover.radius, piece)}
        barred = any(
            table.passes_within(mover.at, to, other.at, mover.radius + other.radius)
            for other in position.standing()
            if other is not mover
            and (other.side != mover.side or not position.switches["move_through_allies"])
        )
        if barred or "impassable" in goings:
            return False
        if "difficult" in goings:
            allowance //= position.switches["difficult_divisor"]
    return table.distance(mover.at, to) <= allowance


def feared(position: Position, mover: Figure, at: Point) -> list[Figure]:
    """The enemies that a mover must pay to touch at a place."""
    if mover.is_lemure:
        return []
    return [enemy for enemy in position.in_contact(mover, at) if enemy.printed("frightening")]


def price_of_fear(position: Position, mover: Figure, at: Point) -> int:
    return len(feared(position, mover, at)) * position.switches["frightening_cost"]
