"""The keyword options that `attack`, `focus`, `matchup` and `compare` share, as parts of a scenario."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from enfilade._common import limits, rule_sets, values
from enfilade.errors import Error

FLAGS = ("overrun", "moved", "engaged", "exhausted", "high_ground", "on_mission", "dug_in", "wheel_mode")
CONDITIONS = ("range", "melee", "arc", "defender_arc", "pips", *FLAGS)
# Where each option of `attack` goes in a scenario.
_PLACES = {
    **{key: ("attacker", key) for key in ("aim", "surge_tokens", "weapons")},
    **{f"attacker_{key}": ("attacker", key) for key in ("dodge", "minis")},
    **{key: ("defender", key) for key in ("cover", "dodge", "shields", "observation", "smoke", "backup")},
    **{key: ("defender", key) for key in ("suppression", "visible", "wounds_taken")},
    "attacker_wounds": ("attacker", "wounds_taken"),
    "defender_surge_tokens": ("defender", "surge_tokens"),
}
OPTIONS = (*_PLACES, *CONDITIONS, "rules", "switches", "guardian")


def scenario_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario, without its units, that the options of `attack` describe. None is the same as absent."""
    values.only_keys(options, OPTIONS, "")
    scenario: dict[str, Any] = {"rules": rule_sets.DEFAULT, "attacker": {}, "defender": {}}
    for option, value in options.items():
        if value is not None:
            side, key = _PLACES.get(option, ("", option))
            (scenario[side] if side else scenario)[key] = value
    check_range(scenario)
    if "guardian" in scenario:
        scenario["guardian"] = side_table(scenario["guardian"], "guardian")
    return scenario


def check_range(given: Mapping[str, Any]) -> None:
    """Refuse a range and melee that are asked for together."""
    if values.flag(given.get("melee", False), "melee") and (band := read_band(given.get("range"))):
        raise Error(f"an attack cannot be both in melee and at range {band}: give one of them", "range")


def read_band(value: object) -> int | None:
    """A range band, in which melee is 0."""
    if isinstance(value, str) and values.fold(value) == "melee":
        return 0
    return None if value is None else values.whole(value, "range", 0, limits.CARD_NUMBER)


def side_table(side: object, field: str) -> dict[str, Any]:
    """A side as its table, which a unit's name or card may stand for."""
    return values.table(side, field) if isinstance(side, Mapping) else {"unit": side}
