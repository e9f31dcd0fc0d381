"""Attacks whose sides are named cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from enfilade._common import rule_sets, values
from enfilade._core import legion_pools as _core
from enfilade.cards.choosing import resolve
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import UnitCard
from enfilade.legion.keywords import read_switches
from enfilade.legion.pools.keys import plain_keys, read_picks
from enfilade.legion.pools.options import scenario_of, side_table
from enfilade.legion.pools.units import find
from enfilade.legion.scenario import SIDES, Attack

# A name, a card, or that side's table from a scenario.
Side: TypeAlias = str | UnitCard | FieldedUnit | Mapping[str, Any]
_PRESETS = {rules: read_switches(rules, None) for rules in rule_sets.LEGION}


def attack(
    attacker: Side,
    defender: Side,
    *,
    range: int | str | None = None,
    melee: bool = False,
    rules: str = rule_sets.DEFAULT,
    cards: object = None,
    strict: bool = False,
    weapons: str | Sequence[str] | Mapping[str, int] | None = None,
    aim: int | None = None,
    surge_tokens: int | None = None,
    cover: str | None = None,
    dodge: int | None = None,
    **more: Any,
) -> Attack:
    """One unit's attack on another, as in attack("Stormtroopers + DLT-19", "Rebel Troopers", range=3).

    Each mini adds the weapons that give the most wounds on average, unless `weapons` names those to use.
    With no `range`, the unit attacks at range 2, or else at the nearest range that it can.

    More tokens: `defender_surge_tokens`, `shields`, `suppression`, `observation`, `smoke`, `attacker_dodge`.
    The units' state: `wounds_taken`, `visible`, `backup`, `guardian`, `attacker_wounds`, `attacker_minis`.
    Conditions: `moved`, `arc`, `defender_arc`, `overrun`, `engaged`, `exhausted`, `high_ground`,
    `on_mission`, `dug_in`, `wheel_mode`, `pips`. Readings: `switches`. docs/cards.md has them all.
    """
    options = {"range": range, "melee": melee, "rules": rules, "weapons": weapons, "aim": aim, **more}
    options |= {"surge_tokens": surge_tokens, "cover": cover, "dodge": dodge}
    scenario = scenario_of(options)
    for name, side in (("attacker", attacker), ("defender", defender)):
        scenario[name] = side_table(side, name) | scenario[name]
    return _formed(scenario, cards, strict)


def read_named(data: Mapping[str, Any], cards: object = None, strict: bool = False) -> Attack:
    """A scenario in which any side may be `unit = ..., upgrades = [...]`. Other keys override the card."""
    scenario = values.table(data, "")
    scenario |= {side: values.table(scenario[side], side) for side in SIDES if side in scenario}
    return _formed(scenario, cards, strict)


def _formed(scenario: dict[str, Any], cards: object, strict: bool) -> Attack:
    """The scenario's keys are folded, and its sides' tables are ours to empty."""
    rules = rule_sets.read_legion(scenario.get("rules", rule_sets.DEFAULT))
    card_set = resolve(cards, rules)
    tables = {side: scenario.get(side, {}) for side in SIDES}
    found = ours, theirs, _ = [find(tables[side], side, card_set) for side in SIDES]
    attacker, defender, guardian = (one and one.in_core for one in found)
    picked = tables["attacker"].pop("weapons", None) if ours else None
    keys, left_out = plain_keys(scenario, tables, rules, ours.minis if ours else None)
    if picked is not None:
        picks = read_picks(picked, _core.weapons(attacker, defender, keys))
        keys["attacker.weapons"] = [{"number": number, "minis": minis} for number, minis in picks.items()]

    numbers, where, pool, notes, account, unmodelled = _core.form(attacker, defender, guardian, keys)
    unmodelled += tuple(left_out)
    values.strict(strict, unmodelled)
    title = f"{ours.label if ours else 'the attacker'} against {theirs.label if theirs else 'the defender'}"
    notes += tuple(dict.fromkeys([fault for one in found if one for fault in one.faults]))
    about = title + where, pool, notes + account, unmodelled, card_set.hash
    return Attack._formed(rules, keys.get("switches") or _PRESETS[rules], numbers, about)
