"""The core's profile of a unit, as the plan shows it."""

from __future__ import annotations

from typing import Any

from enfilade.cards import FieldedUnit
from enfilade.legion.battle_file import plan

_TYPES = ("trooper", "clone_trooper", "droid_trooper", "ground_vehicle", "repulsor_vehicle")
# The plan has its own words for some keywords, and for each effect with its range.
_KEYWORDS = {
    "commanding_presence": "order_range",
    "shared_assault": "lends_assault",
    "surge_to_crit": "surge_crit",
}
_EFFECTS = {
    "": ("none", 0),
    "force_reflexes": ("dodge", 0),
    "jedi_mind_trick": ("suppress", 2),
    "force_choke": ("choke", 1),
    "force_push": ("push", 1),
    "saber_throw": ("throw", 2),
    "hq_uplink": ("uplink", 0),
    "improvised_orders": ("improvise", 0),
}


def shown(profile: dict[str, Any], unit: FieldedUnit, name: str, side: int, start: plan.Start) -> plan.Unit:
    same = ("points", "courage", "resilience", "speed", "radius", "height", "notched")
    return plan.Unit(
        name=name,
        side=side,
        rank=unit.card.rank,
        type=_TYPES[profile["type"]],
        minis=len(profile["healths"]),
        health=unit.card.health,
        healths=tuple(profile["healths"]),
        defense=unit.card.defense,
        surge=unit.attack_surge,
        defense_surge=unit.defense_surge,
        keywords=_keywords(profile["keywords"]),
        weak_arcs=_arcs(profile["weak_arcs"]),
        weapons=tuple(
            plan.Weapon(**weapon | {"keywords": _keywords(weapon["keywords"]), "arcs": _arcs(weapon["arcs"])})
            for weapon in profile["weapons"]
        ),
        cards=tuple(map(_card, profile["cards"])),
        start=start,
        **{key: profile[key] for key in same},
        coordinates=_members(profile["coordinates"]),
        entourage=_members(profile["entourage"]),
        compels=_members(profile["compels"]),
    )


def _card(card: dict[str, Any]) -> plan.Card:
    effect, reach = _EFFECTS.get(card["effect"], (card["effect"], 0))
    changed: dict[str, Any] = {"effect": effect, "range": reach, "x": card["x"] if card["effect"] else 0}
    return plan.Card(**card | changed)


def _keywords(values: dict[str, int]) -> dict[str, int]:
    return {_KEYWORDS.get(name, name): min(x, plan.UNLIMITED) for name, x in values.items()}


def _members(bits: int) -> tuple[int, ...]:
    return tuple(member for member in range(bits.bit_length()) if bits >> member & 1)


def _arcs(bits: int) -> tuple[str, ...]:
    return tuple(plan.ARCS[arc] for arc in _members(bits))
