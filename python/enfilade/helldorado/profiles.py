"""Reads one fighter's card, and writes it back as plain data."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from enfilade._common import limits, terrain, values
from enfilade.errors import Error
from enfilade.helldorado import abilities, stats
from enfilade.helldorado.model import Changes, Order, Profile, Spell

PROFILE_KEYS = (*Profile._fields, "notes")  # notes are for the player alone
SPELL_KEYS = ("name", "range", "damage", "cursed", "keyword")
ORDER_KEYS = ("name", "cost", "permanent", "tint", "range", *stats.CHANGEABLE)

_RANKS = ("officer", "independent", "trooper", "lemure")
_TINTS = ("none", "light", "dark")
_FRENCH = {
    "officier": "officer",
    "independant": "independent",
    "troupier": "trooper",
    "clair": "light",
    "sombre": "dark",
    "aucune": "none",
}
_NO_DAMAGE = (0,) * 5


def read_profile(value: object, field: str, declared: Collection[str] = ()) -> Profile:
    """A card, checked. `declared` are the abilities that the user's rules add."""
    given = stats.read_keys(value, PROFILE_KEYS, field)
    _split(given, "life", "wounded_at", r"(\d+)\s*/\s*(\d+)", field)
    _split(given, "cmd", "tint", r"(\d+)\W*([^\W\d]+)\W*", field)
    cbt, tir = (stats.skill(given.get(key, stats.DASH), key, field) for key in ("cbt", "tir"))
    # A dash in any other column is one that does not apply to this card.
    given = {key: entry for key, entry in given.items() if not stats.is_dash(entry)}
    needed = ["name", "defense", "life", *(["damage"] if cbt else [])]
    _require(given, needed + (["shot_damage"] if tir and "damage" not in given else []), field)

    def at(key: str) -> str:
        return values.path(field, key)

    def whole(key: str, least: int, most: int) -> int:
        return values.whole(given.get(key, 0), at(key), least, most)

    _require(given, ["range"] if tir else [], field)
    damage = tuple(stats.damage(given.get("damage", _NO_DAMAGE), at("damage")))
    profile = Profile(
        name=values.name(given["name"], at("name")),
        faction=abilities.faction(given["faction"], at("faction")) if "faction" in given else None,
        rank=_word(given.get("rank", "trooper"), at("rank"), _RANKS),
        cost=whole("cost", 0, 1000),
        limit=whole("limit", 1, 99) if "limit" in given else None,
        base=whole("base", 10, 200) if "base" in given else None,
        dpt=whole("dpt", 0, 50),
        tir=tir,
        cbt=cbt,
        defense=stats.number(given["defense"], "defense", field, 1),
        pr=stats.number(given.get("pr", 0), "pr", field),
        foi=whole("foi", 0, 50),
        life=stats.number(given["life"], "life", field, 1),
        wounded_at=stats.number(given.get("wounded_at", 0), "wounded_at", field),
        cmd=stats.number(given.get("cmd", 0), "cmd", field),
        tint=_word(given.get("tint", "none"), at("tint"), _TINTS),
        range=terrain.length(given.get("range", 0), at("range")),
        damage=damage,
        shot_damage=tuple(stats.damage(given.get("shot_damage", damage), at("shot_damage"))),
        abilities=abilities.read_abilities(given.get("abilities", {}), at("abilities"), declared),
        lemures=_lemures(given.get("lemures", ()), at("lemures")),
        orders=tuple(
            _order(order, place)
            for place, order in values.entries(given.get("orders", ()), at("orders"), limits.ORDERS)
        ),
        spell=_spell(given["spell"], at("spell")) if "spell" in given else None,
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


def _require(given: dict[str, Any], keys: Collection[str], field: str) -> None:
    for key in keys:
        if key not in given:
            raise Error("is missing", values.path(field, key))


def _word(value: object, field: str, choices: Collection[str]) -> str:
    english = _FRENCH.get(values.fold(value), value) if isinstance(value, str) else value
    return values.word(english, field, choices)


def _lemures(value: object, field: str) -> tuple[str, ...]:
    listed = [name for name in re.split("[,;|]", value) if name.strip()] if isinstance(value, str) else value
    return tuple(values.name(name, place) for place, name in values.entries(listed, field, limits.LEMURES))


def _order(value: object, field: str) -> Order:
    given = stats.read_keys(value, ORDER_KEYS, field)
    _require(given, ("name", "cost"), field)
    return Order(
        name=values.name(given["name"], f"{field}.name"),
        cost=values.whole(given["cost"], f"{field}.cost", 0, 99),
        permanent=values.flag(given.get("permanent", False), f"{field}.permanent"),
        tint=_word(given.get("tint", "none"), f"{field}.tint", _TINTS),
        range=terrain.length(given["range"], f"{field}.range") if "range" in given else None,
        changes=Changes(**stats.changes(given, field)),
    )


def _spell(value: object, field: str) -> Spell:
    given = stats.read_keys(value, SPELL_KEYS, field)
    if "keyword" not in given:
        raise Error('is missing: a spell is "remanent" or "evanescent"', f"{field}.keyword")
    cursed, turns = stats.curse(given.get("cursed", 0), f"{field}.cursed", needs_turns=True)
    return Spell(
        name=values.name(given.get("name", "Spell"), f"{field}.name"),
        range=terrain.length(given.get("range", 0), f"{field}.range"),
        damage=values.whole(given.get("damage", 0), f"{field}.damage", 0, 200),
        cursed=cursed,
        cursed_turns=turns,
        remanent=values.word(given["keyword"], f"{field}.keyword", ("remanent", "evanescent")) == "remanent",
    )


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
