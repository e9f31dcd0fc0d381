"""Whom a figure may shoot, and behind what cover."""

from __future__ import annotations

from enfilade._common.terrain import INCH
from enfilade.reference.common import table
from enfilade.reference.helldorado.battle.position import Figure, Position
from enfilade.reference.helldorado.battle.stats import stats


def targets(position: Position, shooter: Figure) -> list[Figure]:
    """The enemies that can be targeted, with none nearer that the shooter is not allowed to skip."""
    if shooter.profile.tir is None or position.engaged(shooter):
        return []
    exposed = [enemy for enemy in position.enemies(shooter) if _can_be_targeted(position, shooter, enemy)]
    pressing = [enemy for enemy in exposed if not _may_skip(position, shooter, enemy)]
    return [
        enemy
        for enemy in exposed
        if all(table.gap(shooter.base, enemy.base) <= table.gap(shooter.base, o.base) for o in pressing)
    ]


def cover(position: Position, shooter: Figure, target: Figure) -> int:
    """The PR of the best piece that is both in the way and close to the target."""
    reach = position.switches["cover_reach"] * INCH
    sheltering = [
        pr
        for piece, pr in zip(position.plan.table.pieces, position.plan.cover_pr, strict=True)
        if table.crosses(shooter.at, target.at, piece) and table.piece_within(piece, target.base, reach)
    ]
    return max(sheltering, default=0)


def _can_be_targeted(position: Position, shooter: Figure, enemy: Figure) -> bool:
    if position.engaged(enemy) and not position.switches["shoot_into_melee"]:
        return False
    return table.within(shooter.base, enemy.base, shooter.profile.range) and position.sees(shooter, enemy)


def _may_skip(position: Position, shooter: Figure, enemy: Figure) -> bool:
    shelter = cover(position, shooter, enemy)
    well_covered = shelter > 0 and shelter >= stats(position, enemy).pr
    behind_a_melee = any(
        table.passes_within(shooter.at, enemy.at, third.at, third.radius) and position.engaged(third)
        for third in position.standing()
        if third not in (shooter, enemy)
    )
    return well_covered or position.engaged(enemy) or behind_a_melee
