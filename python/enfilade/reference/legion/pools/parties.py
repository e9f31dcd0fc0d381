"""The three sides of an attack as the question finds them: after their losses, and before any ability."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from enfilade.cards.model import Keyword, Keywords, has, total
from enfilade.errors import Error
from enfilade.legion.keywords import FIELDS
from enfilade.reference.legion.pools.situation import Situation
from enfilade.reference.legion.pools.units import Mini, Unit, remnant

# The tokens that a question tells of, with their keys.
TOKEN_KEYS = {
    ("attacker", "aim"): "attacker.aim",
    ("attacker", "surge"): "attacker.surge_tokens",
    ("attacker", "dodge"): "attacker.dodge",
    ("defender", "dodge"): "defender.dodge",
    ("defender", "surge"): "defender.surge_tokens",
    ("defender", "shield"): "defender.shields",
    ("defender", "observation"): "defender.observation",
    ("defender", "suppression"): "defender.suppression",
    ("guardian", "surge"): "guardian.surge_tokens",
    ("guardian", "dodge"): "guardian.dodge",
}


class Party(NamedTuple):
    """One side. With no `unit`, it is only what its keys say."""

    unit: Unit | None  # what is left of it
    type: str = "trooper"
    keywords: Keywords = ()
    minis: tuple[Mini, ...] = ()
    wound_tokens: int = 0
    minis_lost: int = 0
    courage: int = 1  # 0 is the printed dash

    @property
    def is_vehicle(self) -> bool:
        return self.type.endswith("vehicle")


def party(unit: Unit | None, side: str, given: Mapping[str, int], situation: Situation) -> Party:
    wounds, minis = given.get(f"{side}.wounds_taken", 0), given.get(f"{side}.minis")
    for key in ("defender.minis", "defender.health"):
        if given.get(key) == 0:
            raise Error("must be at least 1", key)
    if unit is None:
        kind = "vehicle" if f"{side}.resilience" in given else "trooper"
        if f"{side}.type" in given:
            kind = str(FIELDS["defender.type"].write(given["defender.type"]))
        return Party(None, kind, wound_tokens=wounds)

    has_force_slot = "force_user" in unit.stats.keywords
    if side == "defender":
        extra = max((minis or 0) - len(unit.minis), 0)
        health = given.get("defender.health", unit.card.health)
        unit = Unit(unit.card._replace(minis=unit.card.minis + extra, health=health), unit.upgrades)
    left = remnant(unit, wounds, minis, side)
    keywords = _keywords(left.unit, situation) + (Keyword("force_user"),) * has_force_slot
    if side == "defender" and situation.wheel_mode and has(keywords, "wheel_mode"):
        keywords = (*(k for k in keywords if k.name not in ("shielded", "unconcerned")), Keyword("cover", 2))
    courage = situation.pips if has(keywords, "my_mood_is_based_on_profit") else left.unit.stats.courage
    return Party(left.unit, unit.card.type, keywords, left.minis, left.wound_tokens, left.minis_lost, courage)


def tokens_of(defender: Party, given: Mapping[str, int]) -> dict[tuple[str, str], int]:
    shields = given.get("defender.keywords.shielded", total(defender.keywords, "shielded"))
    return {held: given.get(key, shields * (held[1] == "shield")) for held, key in TOKEN_KEYS.items()}


def _keywords(unit: Unit, situation: Situation) -> Keywords:
    """A unit's keywords with the effects of its ready cards, and with a value for each X that varies."""
    ready = (card for card in unit.upgrades if not (situation.exhausted and (card.exhaust or card.expend)))
    keywords = unit.keywords + tuple(effect for card in ready for effect in card.effects)
    return tuple(Keyword(k.name, situation.pips) if k.of == "X" else k for k in keywords)


def unmet(keyword: Keyword, side: str, situation: Situation) -> str | None:
    """The condition that a keyword is waiting for, if the user is the one who would know of it."""
    match keyword.name, side:
        case "ram", "attacker" if not situation.moved:
            return "moved"
        case "death_from_above", "attacker" if not situation.high_ground:
            return "high_ground"
        case "complete_the_mission", _ if not situation.on_mission:
            return "on_mission"
        case "dug_in" | "wheel_mode", "defender" if not getattr(situation, keyword.name):
            return keyword.name
        case "weak_point", "defender" if keyword.of and situation.defender_arc not in keyword.options:
            return f"defender_arc {' or '.join(keyword.options)}"
    return None
