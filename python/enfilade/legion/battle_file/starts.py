"""How a unit begins a battle: its place, its wounds and its tokens."""

from __future__ import annotations

import math

from enfilade._common import values
from enfilade.errors import Error, unknown
from enfilade.legion.battle_file.plan import TOKENS, Start, Unit
from enfilade.legion.battle_file.tables import UnitTable


def read(given: UnitTable, field: str) -> Start:
    if given.at is not None and given.minis is not None:
        raise Error("give either `at` for the leader or `minis` for every mini, not both", field)
    places = given.minis or (() if given.at is None else (given.at,))
    if not places and (given.facing is not None or given.engaged is not None):
        raise Error("needs `at`, since it has a facing or is engaged", field)
    return Start(
        places=places,
        facing=-1 if given.facing is None else given.facing % 360,
        wounds=given.wounds,
        tokens={name: count for name in TOKENS if (count := getattr(given, name)) is not None},
        damage=given.damage,
    )


def in_contact(unit: Unit, foe_name: object, units: list[Unit], field: str) -> Unit:
    """The unit with its leader brought straight up to an enemy leader, since inches seldom meet exactly."""
    foes = {values.fold(foe.name): foe for foe in units if foe.side != unit.side and foe.start.places}
    foe = foes.get(values.fold(foe_name)) if isinstance(foe_name, str) else None
    if foe is None:
        raise unknown("enemy unit with a place", foe_name, (foe.name for foe in foes.values()), field)
    if len(unit.start.places) > 1:
        raise Error("cannot move a unit whose minis all have their places", field)
    (x, y), (foe_x, foe_y) = unit.start.places[0], foe.start.places[0]
    away = math.isqrt(max((x - foe_x) ** 2 + (y - foe_y) ** 2 - 1, 0)) + 1
    apart = unit.radius + foe.radius + 3
    place = foe_x + int((x - foe_x) * apart / away), foe_y + int((y - foe_y) * apart / away)
    return unit._replace(start=unit.start._replace(places=(place,)))
