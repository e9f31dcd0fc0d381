"""How a unit begins a battle: its place, its wounds and its tokens."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from enfilade._common import limits, terrain, values
from enfilade.errors import Error, unknown
from enfilade.legion.battle_file.plan import TOKENS, Start, Unit

KEYS = ("at", "minis", "facing", "engaged", "wounds", "damage", "height", *TOKENS)
# The preview translation's words.
SYNONYMS = {"ready": "standby", "locked": "engaged"}
_DAMAGE = {"none": "none", "damaged": "damaged", "disabled": "disabled", "immobilized": "disabled"}


def read(given: Mapping[str, Any], field: str) -> Start:
    if "at" in given and "minis" in given:
        raise Error("give either `at` for the leader or `minis` for every mini, not both", field)
    places = [(f"{field}.at", given["at"])] if "at" in given else []
    places += values.entries(given.get("minis", ()), f"{field}.minis", limits.MINIS)
    if not places and ("facing" in given or "engaged" in given):
        raise Error("needs `at`, since it has a facing or is engaged", field)
    tokens = {
        name: int(given[name]) if isinstance(given[name], bool) else given[name]
        for name in TOKENS
        if name in given
    }
    return Start(
        places=tuple(terrain.point(place, where) for where, place in places),
        facing=values.whole(given["facing"], f"{field}.facing", -360, 360) % 360 if "facing" in given else -1,
        wounds=values.whole(given.get("wounds", 0), f"{field}.wounds", 0, 999),
        tokens={name: values.whole(count, f"{field}.{name}", 0, 20) for name, count in tokens.items()},
        damage=_DAMAGE[values.word(given.get("damage", "none"), f"{field}.damage", _DAMAGE)],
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
