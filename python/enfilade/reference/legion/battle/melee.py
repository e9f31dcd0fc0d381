"""Piling into a melee, and closing up after losses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import placing
from enfilade.reference.legion.battle.world import Mini, Unit, World


def pile_in(world: World, mover: Unit, enemy: Unit) -> None:
    for unit, foe in ((mover, enemy), (enemy, mover)):
        for mini in unit.minis:
            _press(world, unit, mini, [foe])
    _part((mover, enemy))


def close_up(world: World, thinned: Unit) -> None:
    """A unit has lost minis, so it and those that it is fighting fill the gaps."""
    if not thinned.melee:
        return
    fighters = [*_foes(thinned), thinned]
    for unit in fighters:
        _press(world, unit, unit.leader, _foes(unit))
    for unit in fighters:
        for mini in unit.minis[1:]:
            _press(world, unit, mini, _foes(unit))
    _part(fighters)


def _foes(unit: Unit) -> list[Unit]:
    return sorted(unit.melee, key=lambda foe: foe.number)


def _part(units: Iterable[Unit]) -> None:
    """End the melees in which no minis touch."""
    for unit in units:
        for foe in _foes(unit):
            if not any(table.touching(a.base, b.base) for a in unit.minis for b in foe.minis):
                unit.melee.remove(foe)
                foe.melee.remove(unit)


def _spots(mini: Mini, foes: Iterable[Unit]) -> Iterator[Base]:
    for foe in foes:
        for other in foe.minis:
            for heading in range(0, 360, 30):
                yield Base(table.ahead(other.place, heading, mini.radius + other.radius + 3), mini.radius)


def _press(world: World, unit: Unit, mini: Mini, foes: Iterable[Unit]) -> None:
    """Move a mini that is free, or out of cohesion, into contact with one of some enemies."""
    leads = mini is unit.leader
    fights = bool(placing.touched(world, unit, mini.base))
    coheres = leads or placing.in_cohesion(world, unit, mini.base)
    if fights and coheres:
        return

    def good(spot: Base) -> bool:
        return (
            (leads or placing.in_cohesion(world, unit, spot))
            and placing.room(world, unit, spot)
            and not placing.overlapped(world, spot)
            and len(placing.touched(world, unit, spot)) == 1
        )

    mini.standing = False
    spots = sorted(
        _spots(mini, foes), key=lambda spot: table.squared_distance(unit.leader.place, spot.centre)
    )
    spot = next(filter(good, spots), None)
    if not (spot or fights or coheres):
        spot = next(placing.good_slots(world, unit), None)
    mini.place, mini.standing = spot.centre if spot else mini.place, True
