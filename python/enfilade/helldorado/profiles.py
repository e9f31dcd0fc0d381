"""Reads one fighter's card, and writes it back as plain data."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from enfilade._common import shapes, terrain, values
from enfilade.errors import Error
from enfilade.helldorado import abilities, stats
from enfilade.helldorado.file_shapes import ProfileTable, SpellTable
from enfilade.helldorado.model import Order, Profile, Spell

PROFILE_KEYS = ProfileTable.__struct_fields__


def read_profile(value: object, field: str, declared: Collection[str] = ()) -> Profile:
    """A card, checked. `declared` are the abilities that the user's rules add."""
    given = shapes.keys(ProfileTable, value, field)
    _split(given, "life", "wounded_at", r"(\d+)\s*/\s*(\d+)", field)
    _split(given, "cmd", "tint", r"(\d+)\W*([^\W\d]+)\W*", field)
    # A dash is in a column that does not apply to this card.
    given = {
        key: entry for key, entry in given.items() if not stats.is_dash(entry) or key not in PROFILE_KEYS
    }
    card = shapes.read(ProfileTable, given, field)
    needed = {"damage": card.cbt, "shot_damage": card.tir and "damage" not in given, "range": card.tir}
    for key in needed:
        if needed[key] and key not in given:
            raise Error("is missing", values.path(field, key))
    profile = Profile(*(getattr(card, key) for key in Profile._fields))._replace(
        shot_damage=card.shot_damage or card.damage,
        abilities=abilities.read_abilities(card.abilities, values.path(field, "abilities"), declared),
        orders=tuple(Order(o.name, o.cost, o.permanent, o.tint, o.range, o.changes) for o in card.orders),
        spell=None if card.spell is None else _spell(card.spell, values.path(field, "spell")),
    )
    _check(profile, field)
    return profile


def profile_data(profile: Profile) -> dict[str, Any]:
    """What `read_profile` reads back, as plain JSON."""
    spell = profile.spell
    return profile._asdict() | {
        "cbt": stats.DASH if profile.cbt is None else profile.cbt,
        "tir": stats.DASH if profile.tir is None else profile.tir,
        "range": terrain.inches(profile.range),
        "damage": list(profile.damage),
        "shot_damage": None if profile.shot_damage == profile.damage else list(profile.shot_damage),
        "abilities": dict(profile.abilities),
        "lemures": list(profile.lemures),
        "orders": [
            {key: getattr(order, key) for key in ("name", "cost", "permanent", "tint")}
            | {"range": None if order.range is None else terrain.inches(order.range)}
            | order.changes._asdict()
            for order in profile.orders
        ],
        "spell": spell
        and {
            "name": spell.name,
            "range": terrain.inches(spell.range),
            "damage": spell.damage,
            "cursed": stats.curse_text(spell.cursed, spell.cursed_turns),
            "keyword": "remanent" if spell.remanent else "evanescent",
        },
    }


def _split(given: dict[str, Any], key: str, second: str, pattern: str, field: str) -> None:
    """Cards print two values together: life and its threshold as "12/4", CMD and its tint as "3 Dark"."""
    text = given.get(key)
    if isinstance(text, str) and (both := re.fullmatch(pattern, text.strip()[:50])):
        if second in given:
            raise Error(f"is given twice, here and in {key}", values.path(field, second))
        given[key], given[second] = both.groups()


def _spell(given: SpellTable, field: str) -> Spell:
    if given.keyword is None:
        raise Error('is missing: a spell is "remanent" or "evanescent"', f"{field}.keyword")
    return Spell(given.name, given.range, given.damage, *given.cursed, given.keyword == "remanent")


def _check(profile: Profile, field: str) -> None:
    lemure = profile.rank == "lemure"
    faults = {
        "cmd": lemure and profile.cmd and "must be 0 for a lemure",
        "lemures": lemure and profile.lemures and "cannot be summoned by a lemure",
        "spell": not lemure and profile.spell and 'needs rank = "lemure"',
        "abilities.bloodthirsty": profile.abilities.get("bloodthirsty") is True
        and "needs its number, as in bloodthirsty = 2",
    }
    for key, fault in faults.items():
        if isinstance(fault, str):
            raise Error(fault, values.path(field, key))
