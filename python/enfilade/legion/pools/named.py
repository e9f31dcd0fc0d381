"""Attacks whose sides are named cards, turned into plain scenarios."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from enfilade._common import rule_sets, values
from enfilade.cards import notation
from enfilade.cards.card_set import CardSet
from enfilade.cards.choosing import resolve
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import UnitCard, UpgradeCard, Weapon
from enfilade.cards.names import Names
from enfilade.errors import Error, quoted
from enfilade.legion.keywords import FIELDS
from enfilade.legion.pools import sides
from enfilade.legion.pools.bearing import Account, account
from enfilade.legion.pools.forming import Pool
from enfilade.legion.pools.options import scenario_of, side_table
from enfilade.legion.pools.situation import CONDITIONS, Situation, Target, read_situation, target_of
from enfilade.legion.pools.weapons import Picks
from enfilade.legion.scenario import Attack

# A name, a card, or that side's table from a scenario.
Side: TypeAlias = str | UnitCard | FieldedUnit | Mapping[str, Any]
TIE = 1e-12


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
    return read_named(scenario, cards, strict)


def read_named(data: Mapping[str, Any], cards: object = None, strict: bool = False) -> Attack:
    """A scenario in which any side may be `unit = ..., upgrades = [...]`. Other keys override the card."""
    scenario = values.table(data, "")
    situation = read_situation(scenario)
    card_set = resolve(cards, scenario.get("rules", rule_sets.DEFAULT))
    tables = {
        side: values.table(scenario.get(side, {}), side) for side in ("attacker", "defender", "guardian")
    }
    units = {side: unit for side, table in tables.items() if (unit := take_unit(table, side, card_set))}
    picked = tables["attacker"].pop("weapons", None) if "attacker" in units else None

    shooter = attacker_of(units["attacker"], situation, tables["attacker"]) if "attacker" in units else None
    situation = shooter.situation if shooter else situation
    raw = plain_scenario(scenario, situation) | {
        "attacker": tables["attacker"],
        "defender": tables["defender"],
    }
    if "defender" in units:
        by_vehicle = bool(shooter and shooter.unit.card.is_vehicle)
        raw["defender"] = sides.defender_table(
            units["defender"], situation, tables["defender"], attacker_is_vehicle=by_vehicle
        )
    if "guardian" in units:
        raw["guardian"] = sides.guardian_table(units["guardian"], situation, tables["guardian"])

    lines: list[str] = []
    usable: list[Weapon] = []
    if shooter:
        target = target_of(raw["defender"], units.get("defender"))
        picks = _picks(picked, shooter, target)
        pool, raw["attacker"], lines = _best_pool(shooter, target, picks, raw)
        usable = [weapon for weapon, _ in pool.volley] if picks else shooter.usable(target, shooter.aim)

    accounts = []
    for side, unit in units.items():
        given = values.table(tables[side].get("keywords", {}), f"{side}.keywords")
        accounts.append(account(unit, side, situation, usable if side == "attacker" else (), given))
    said = Account.of_all(accounts)
    values.strict(strict, said.unmodelled)
    names = [
        card_set.label(units[side]) if side in units else f"the {side}" for side in ("attacker", "defender")
    ]
    return Attack(
        raw,
        pool=lines,
        notes=_defenders_notes(units.get("defender"), tables["defender"], raw["defender"]) + said.notes(),
        unmodelled=said.unmodelled,
        cards=card_set.hash,
        title=" against ".join(names) + ("" if situation.band is None else f" {situation.where}"),
    )


def plain_scenario(scenario: Mapping[str, Any], situation: Situation) -> dict[str, Any]:
    """The scenario with the two conditions that the core knows in place of all of them."""
    kept = {key: value for key, value in scenario.items() if key not in CONDITIONS}
    return kept | {"melee": situation.melee, "overrun": situation.overrun}


def attacker_of(unit: FieldedUnit, situation: Situation, table: dict[str, Any]) -> sides.Attacker:
    """The attacker, taking from its table the keys that decide which weapons it has."""
    aim, wounds = (FIELDS[f"attacker.{key}"].read(table.pop(key, 0)) for key in ("aim", "wounds_taken"))
    return sides.Attacker(unit, situation, aim=aim, wounds=wounds, minis=table.pop("minis", None))


def take_unit(table: dict[str, Any], side: str, cards: CardSet) -> FieldedUnit | None:
    if "unit" not in table:
        if "upgrades" in table:
            raise Error("is missing, though upgrades are given", f"{side}.unit")
        return None
    return cards.field(
        table.pop("unit"), table.pop("upgrades", ()), faction=table.pop("faction", None), field=side
    )


def _picks(picked: object, shooter: sides.Attacker, target: Target) -> Picks:
    """The weapons that the user named, each perhaps with a count: "DLT-19", "3 x E-11" or {"E-11": 3}."""
    field = "attacker.weapons"
    if isinstance(picked, Mapping):
        picked = [
            f"{values.whole(n, field, 1, 99)} x {notation.text(name, field)}" for name, n in picked.items()
        ]
    # A weapon answers to its card's name too, so each is dressed as a card for the search.
    cards = shooter.arms.cards
    stand_ins = {
        UpgradeCard(str(index), w.name, "", 0, aliases=(cards[w].name,) if w in cards else ()): w
        for index, w in enumerate(shooter.carried)
    }
    names = Names("weapon", list(stand_ins))
    picks: dict[Weapon, int | None] = {}
    for entry in notation.items(() if picked is None else picked, field, ",;+"):
        counted = re.fullmatch(r"([1-9]\d?) ?[x\u00d7] (.+)", notation.text(entry, field))
        found = names.one(
            counted[2] if counted else entry, lambda c: not shooter.obstacle(stand_ins[c], target), field
        )
        if reason := shooter.obstacle(stand_ins[found], target):
            raise Error(f"{quoted(found.name)} cannot be used {shooter.situation.where}: it {reason}", field)
        picks[stand_ins[found]] = int(counted[1]) if counted else None
    return picks


def _best_pool(
    shooter: sides.Attacker, target: Target, picks: Picks, raw: dict[str, Any]
) -> tuple[Pool, dict[str, Any], list[str]]:
    """The pool with the most wounds on average, its [attacker] table and its description."""
    pools = shooter.pools(target, picks)
    if not pools and picks:
        raise Error(f"{shooter.unit.name} cannot put all of these in one pool", "attacker.weapons")
    if not pools:
        reasons = "; ".join(f"{w.name} {shooter.obstacle(w, target)}" for w in shooter.carried if w.range)
        cause = f"{shooter.unit.name} has no weapon to use {shooter.situation.where}"
        raise Error(f"{cause}: {reasons}" if reasons else cause, "range")
    tables = [sides.overridden(shooter.table(pool, target), raw["attacker"], "attacker") for pool in pools]
    best, remark = 0, []
    attacks = [Attack(raw | {"attacker": table}) for table in tables]
    if len(pools) > 1:
        try:
            means = [one._odds("best", None, None).wounds.mean for one in attacks]
            best = next(index for index, mean in enumerate(means) if mean >= max(means) - TIE)
        except Error:
            remark = ["Chosen for its dice alone, since the pools are too large to compare exactly"]
    lines = pools[best].lines() + remark
    if tables[best]["dice"] != pools[best].dice._asdict():
        lines.append("Its dice are replaced" if "dice" in raw["attacker"] else "Tenacity adds red dice")
    return pools[best], tables[best], lines


def _defenders_notes(
    unit: FieldedUnit | None, asked: Mapping[str, Any], defender: Mapping[str, Any]
) -> list[str]:
    if unit is None:
        return []
    notes = []
    if asked.get("backup") != defender.get("backup") and values.flag(asked["backup"], "defender.backup"):
        notes.append("Not in effect: Backup (needs a commander or an operative, beyond range 2)")
    if asked.get("suppression") is not defender.get("suppression"):
        notes.append("The defender takes 1 suppression for Duck and Cover")
    if len({mini.health for mini in unit.minis[1:]}) > 1:
        notes.append(
            "Wounds and the kill are exact, but minis lost counts every unusual threshold as the last mini's"
        )
    return notes
