"""A scenario that names units, checked and put as the plain keys that the core reads."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from enfilade._common import values
from enfilade._core.legion_attack import ALL_HITS, COLOURS
from enfilade.cards import notation
from enfilade.cards.model import UpgradeCard
from enfilade.cards.names import Names
from enfilade.legion import keywords
from enfilade.legion.pools.options import CONDITIONS, FLAGS, read_band
from enfilade.legion.scenario import SIDES, read_keys

_arc = notation.choice(("front", "sides", "rear"), side="sides", flank="sides", back="rear")
_READERS: dict[str, Callable[[Any, str], object]] = {
    **dict.fromkeys(("melee", *FLAGS), values.flag),
    "range": lambda value, _: read_band(value),
    "arc": _arc,
    "defender_arc": _arc,
    "pips": lambda value, field: values.whole(value, field, 1, 4),
}
_NO_DICE = {f"attacker.dice.{colour}": 0 for colour in COLOURS}


def plain_keys(
    scenario: Mapping[str, Any], tables: Mapping[str, dict[str, Any]], rules: str, minis: int | None
) -> tuple[dict[str, Any], list[str]]:
    """The dotted keys, and the real keywords among them that no attack takes.

    `tables` are the sides without their units and weapons, and `minis` are the attacker's, if it is named.
    """
    keys: dict[str, Any] = {"rules": rules}
    rest = {}
    for key, value in scenario.items():
        if key in CONDITIONS:
            keys[key] = _READERS[key](value, key)
        elif key == "switches":
            keys[key] = keywords.read_switches(rules, value)
        elif key != "rules" and key not in SIDES:
            rest[key] = value
    if keys.get("melee"):
        keys.pop("range", None)
    attacker = tables["attacker"]
    if minis is not None and (left := attacker.pop("minis", None)) is not None:
        keys["attacker.minis"] = values.whole(left, "attacker.minis", 1, minis)
    if "dice" in attacker:
        keys |= _NO_DICE
    given, left_out = read_keys(rest | {side: table for side, table in tables.items() if table})
    for path, number in given.items():
        keys[path] = "all" if number == ALL_HITS else number
    return keys, left_out


def read_picks(picked: object, weapons: Sequence[tuple[str, str, bool]]) -> dict[int, int | None]:
    """The weapons that the user named, each perhaps with a count: "DLT-19", "3 x E-11" or {"E-11": 3}.

    They are places among `weapons`, each of which is a name, its card's name, and whether it can be used.
    """
    field = "attacker.weapons"
    if isinstance(picked, Mapping):
        picked = [
            f"{values.whole(n, field, 1, 99)} x {notation.text(name, field)}" for name, n in picked.items()
        ]
    # A weapon answers to its card's name too, so each is dressed as a card for the search.
    stand_ins = [
        UpgradeCard(str(place), name, "", 0, aliases=(card,) if card else ())
        for place, (name, card, _) in enumerate(weapons)
    ]
    names = Names("weapon", stand_ins)
    picks: dict[int, int | None] = {}
    for entry in notation.items(picked, field, ",;+"):
        counted = re.fullmatch(r"([1-9]\d?) ?[x\u00d7] (.+)", notation.text(entry, field))
        found = names.one(counted[2] if counted else entry, lambda card: weapons[int(card.id)][2], field)
        picks[int(found.id)] = int(counted[1]) if counted else None
    return picks
