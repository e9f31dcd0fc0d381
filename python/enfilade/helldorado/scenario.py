"""Reads a Hell Dorado scenario into its complete form, with every default filled in."""

from __future__ import annotations

from enfilade._common import values
from enfilade._core import helldorado as _core
from enfilade.errors import Error, quoted
from enfilade.helldorado import abilities, rules, stats
from enfilade.helldorado.stats import COUNTS, FIGHTER_KEYS, ROLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

_STATS = ("unit", "cbt", "tir", "defense", "life", "damage", "shot_damage")


def complete(data: Mapping[str, Any], strict: bool, cards: object) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The scenario in full, and its abilities that are not modelled, which `strict` refuses.

    A fighter's `unit` names a profile in `cards` or a built-in one, and its other keys override that.
    """
    given = values.table(data, "", argument="data")
    values.only_keys(given, ("rules", "shot", *ROLES, "bystanders", "switches", "effects"), "")
    changed = rules.read_rules(given.get("rules")).amend(given)
    scenario: dict[str, Any] = {"rules": rules.NAME, "shot": values.flag(given.get("shot", False), "shot")}
    stated: set[str] = set()
    for role in ROLES:
        if role not in given:
            raise Error("is missing", role)
        keys = stats.read_keys(given[role], (*FIGHTER_KEYS, "unit"), role)
        stated.update(keys)
        scenario[role] = _fighter(keys, role, cards, changed.effects)
    scenario["bystanders"] = _bystanders(given.get("bystanders", ()), cards, changed.effects)
    scenario["switches"] = changed.only(rules.EXCHANGE_SWITCHES)
    scenario["effects"] = changed.effects
    everyone = [scenario["attacker"], scenario["defender"], *scenario["bystanders"]]
    unmodelled = abilities.unmodelled((one["abilities"] for one in everyone), changed.effects, strict)
    if stated.isdisjoint(_STATS):
        cause = (
            'neither fighter has any stats: give `cbt`, `defense` and `damage`, or a profile as unit = "NAME"'
        )
        raise Error(cause, "attacker")
    return scenario, unmodelled


def _bystanders(listed: Any, cards: object, declared: Collection[str]) -> list[dict[str, Any]]:
    if not isinstance(listed, list | tuple):
        raise Error(f"must be a list of fighters, written [[bystanders]], not {quoted(listed)}", "bystanders")
    if len(listed) > _core.MAX_BYSTANDERS:
        raise Error(f"must be at most {_core.MAX_BYSTANDERS} fighters, not {len(listed)}", "bystanders")
    found = []
    for index, entry in enumerate(listed):
        field = f"bystanders[{index}]"
        given = stats.read_keys(entry, (*FIGHTER_KEYS, "unit", "side"), field)
        side = values.word(given.get("side", "defender"), f"{field}.side", ROLES)
        found.append(_fighter(given, field, cards, declared) | {"side": side})
    return found


def _fighter(given: dict[str, Any], field: str, cards: object, declared: Collection[str]) -> dict[str, Any]:
    if "unit" in given:
        from enfilade.helldorado.library import fighter_keys

        profile = fighter_keys(given["unit"], f"{field}.unit", cards, declared)
        added = abilities.read_abilities(given.get("abilities", {}), f"{field}.abilities", declared)
        own = abilities.read_abilities(profile.get("abilities", {}), f"{field}.unit.abilities", declared)
        given = profile | given | {"abilities": {**own, **added}}
    fighter: dict[str, Any] = {
        "name": values.name(given["name"], f"{field}.name") if "name" in given else None
    }
    for key in ("cbt", "tir"):
        skill = stats.skill(given.get(key, 0), key, field)
        fighter[key] = stats.DASH if skill is None else skill
    for key in ("defense", "life"):
        fighter[key] = stats.number(given[key], key, field, 1) if key in given else None
    for key in ("damage", "shot_damage"):
        fighter[key] = stats.damage(given[key], f"{field}.{key}") if key in given else None
    if isinstance(cover := given.get("cover"), str) and cover.casefold() in ("light", "heavy"):
        raise Error("is the PR that the cover gives, as a number such as 3", f"{field}.cover")
    for key in COUNTS:
        fighter[key] = stats.number(given.get(key, 0), key, field)
    if fighter["wounds_taken"] >= (fighter["life"] or 1):
        raise Error("must be below life", f"{field}.wounds_taken")
    fighter["cursed"] = stats.curse_text(*stats.curse(given.get("cursed", 0), f"{field}.cursed"))
    fighter["charge"] = values.flag(given.get("charge", False), f"{field}.charge")
    fighter["modifier"] = stats.number(given.get("modifier", 0), "modifier", field, -50)
    fighter["abilities"] = abilities.read_abilities(
        given.get("abilities", {}), f"{field}.abilities", declared
    )
    return fighter
