"""Reads the attackers of focus fire, and forms their pools for each state that the defender may be in."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from enfilade._common import limits, rule_sets, scenarios, values
from enfilade._common.file_kinds import explained
from enfilade._core.legion_attack import MAX_FOCUSED
from enfilade.cards.choosing import resolve
from enfilade.errors import Error, quoted
from enfilade.legion.dice_text import pool_text
from enfilade.legion.pools.options import CONDITIONS, scenario_of, side_table
from enfilade.legion.reading import read_scenario
from enfilade.legion.scenario import Attack

# An attacker's attack after 0, 1, 2... wounds have been dealt. The last serves from there on.
Volley = list[Attack]
# As `read_scenario`, which the reference has a twin of.
Reader = Callable[[dict[str, Any], object, bool], Any]
_SEEN_FROM_HERE = ("cover", "visible", "smoke", "backup")


def read_volleys(
    attackers: Any,
    defender: Any,
    options: Mapping[str, Any],
    cards: object,
    strict: bool,
    read: Reader = read_scenario,
) -> tuple[list[str], list[Volley]]:
    """The attackers' names and volleys, from any of the forms that `enfilade.focus` takes."""
    given = scenario_of(options)
    if "rules" not in options:
        del given["rules"]
    if defender is not None:
        given = values.merged({"defender": side_table(defender, "defender")}, given)
    if isinstance(attackers, str | os.PathLike):
        try:
            return _from_scenario(values.merged(scenarios.read_file(attackers), given), cards, strict, read)
        except Error as error:
            raise explained(error, attackers, "focus") from None
    if isinstance(attackers, Mapping):
        return _from_scenario(values.merged(dict(attackers), given), cards, strict, read)
    if not any(isinstance(attack, Attack) for attack in _listed(attackers)):
        return _from_scenario(given | {"attackers": attackers}, cards, strict, read)
    if defender is not None or options or not all(isinstance(attack, Attack) for attack in attackers):
        raise Error("loaded attacks are whole, so they go with no names, defender or options", "attackers")
    if any((a.rules, a.switches) != (attackers[0].rules, attackers[0].switches) for a in attackers):
        raise Error("must all have the same rules and switches", "attackers")
    return [attack.title or pool_text(attack.dice.items()) for attack in attackers], [[a] for a in attackers]


def _listed(attackers: object) -> Sequence[Any]:
    if not isinstance(attackers, Sequence) or isinstance(attackers, str):
        raise Error(f"must be a list, not {quoted(attackers)}", "attackers")
    if not 1 <= len(attackers) <= MAX_FOCUSED:
        raise Error(f"must be between 1 and {MAX_FOCUSED} in number, not {len(attackers)}", "attackers")
    return attackers


def _from_scenario(
    data: dict[str, Any], cards: object, strict: bool, read: Reader
) -> tuple[list[str], list[Volley]]:
    if "attackers" not in data:
        raise Error("is missing: list them as [[attackers]]", "attackers")
    if not data.get("defender"):
        raise Error("is missing", "defender")
    data["rules"] = rule_sets.read_legion(data.get("rules", rule_sets.DEFAULT))
    cards = None if cards is None else resolve(cards, data["rules"])
    names, volleys = [], []
    for index, entry in enumerate(_listed(data.pop("attackers"))):
        try:
            scenario = _one_attack(data, side_table(entry, "attacker"))
            volley = _volley(scenario, cards, strict, read)
        except Error as error:
            field = error.field and error.field.replace("attacker", f"attackers[{index}]", 1)
            raise Error(error.cause, field, error.suggestions, error.source) from None
        named = "unit" in scenario["attacker"]
        names.append(
            volley[0].title.partition(" against ")[0] if named else pool_text(volley[0].dice.items())
        )
        volleys.append(volley)
    return names, volleys


def _one_attack(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    changes = {key: own.pop(key) for key in CONDITIONS if key in own}
    if "range" in changes or "melee" in changes:
        shared = {key: value for key, value in shared.items() if key not in ("range", "melee")}
    if "guardian" in own:
        changes["guardian"] = side_table(own.pop("guardian"), "guardian")
    changes["defender"] = {key: own.pop(key) for key in _SEEN_FROM_HERE if key in own}
    scenario: dict[str, Any] = values.merged(shared, changes | {"attacker": own})
    return scenario


def _volley(scenario: dict[str, Any], cards: object, strict: bool, read: Reader) -> Volley:
    volley = [read(scenario, cards, strict)]
    if "unit" not in scenario["attacker"]:
        return volley
    start = volley[0].values
    minis, health, last, taken, visible = (
        start[f"defender.{key}"] for key in ("minis", "health", "last_health", "wounds_taken", "visible")
    )
    for left in range(minis, 0, -1):
        for wounds in range(taken + 1 if left == minis else 0, last if left == 1 else health):
            state = {"minis": left, "health": health, "last_health": last, "wounds_taken": wounds}
            state["visible"] = min(visible, left)
            if len(volley) <= limits.FOCUSED_WOUNDS:
                volley.append(read(values.merged(scenario, {"defender": state}), cards, strict))
    return volley
