"""What a pool depends on besides the two units' cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import limits, rule_sets, values
from enfilade.cards import notation
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import has
from enfilade.errors import Error
from enfilade.legion.keywords import FIELDS, read_switches

MELEE = 0
_arc = notation.choice(("front", "sides", "rear"), side="sides", flank="sides", back="rear")
_FLAGS = ("overrun", "moved", "engaged", "exhausted", "high_ground", "on_mission", "dug_in", "wheel_mode")
CONDITIONS = ("range", "melee", "arc", "defender_arc", "pips", *_FLAGS)


class Situation(NamedTuple):
    """The conditions of an attack. docs/cards.md says which keywords each one acts on."""

    classic: bool  # the 2018 rules for grenades
    cumbersome_downgrades: bool
    cover_needs_suppressed: bool
    band: int | None  # MELEE, a range band, or None until one is chosen for the attacker
    arc: str = "front"  # the attacker's arc that holds the defender
    defender_arc: str = "front"
    pips: int = 1
    overrun: bool = False
    moved: bool = False
    engaged: bool = False
    exhausted: bool = False
    high_ground: bool = False
    on_mission: bool = False
    dug_in: bool = False
    wheel_mode: bool = False

    @property
    def melee(self) -> bool:
        return self.band == MELEE and not self.overrun

    @property
    def ranged(self) -> bool:
        return self.band != MELEE

    @property
    def where(self) -> str:
        return "in an overrun" if self.overrun else "in melee" if self.melee else f"at range {self.band}"


def read_situation(scenario: Mapping[str, Any]) -> Situation:
    """The conditions at the top of a scenario, whose keys are already folded."""
    rules = rule_sets.read_legion(scenario.get("rules", rule_sets.DEFAULT))
    switches = read_switches(rules, scenario.get("switches"))
    given: dict[str, Any] = {name: values.flag(scenario[name], name) for name in _FLAGS if name in scenario}
    given |= {name: _arc(scenario[name], name) for name in ("arc", "defender_arc") if name in scenario}
    given["pips"] = values.whole(scenario.get("pips", 1), "pips", 1, 4)

    band = _band(scenario.get("range"))
    if values.flag(scenario.get("melee", False), "melee") or given.get("overrun"):
        band = MELEE
    given |= {name: switches[name] for name in ("cumbersome_downgrades", "cover_needs_suppressed")}
    return Situation(classic=rule_sets.EDITIONS[rules] == "2018", band=band, **given)


def check_range(given: Mapping[str, Any]) -> None:
    """Refuse a range and melee that are asked for together."""
    if values.flag(given.get("melee", False), "melee") and (band := _band(given.get("range"))):
        raise Error(f"an attack cannot be both in melee and at range {band}: give one of them", "range")


def _band(value: object) -> int | None:
    if isinstance(value, str) and values.fold(value) == "melee":
        return MELEE
    return None if value is None else values.whole(value, "range", 0, limits.CARD_NUMBER)


class Target(NamedTuple):
    """All that the attacker's choice of weapons and keywords needs to know about the defender."""

    type: str = ""
    visible: int = 1
    has_force_slot: bool = False
    wounded: bool = False
    immune_melee: bool = False
    immune_range_1: bool = False

    def through(self, sees: tuple[bool, ...]) -> Target:
        """The target with every field that is not seen put back to its default."""
        return Target._make(
            mine if seen else plain for mine, plain, seen in zip(self, Target(), sees, strict=True)
        )


def target_of(defender: Mapping[str, Any], unit: FieldedUnit | None) -> Target:
    """The target that a scenario's defender table describes, with its card if it has one."""

    def count(key: str) -> int:
        return FIELDS[f"defender.{key}"].read(defender.get(key, 0))

    visible, wounded = count("visible") or count("minis") or 1, count("wounds_taken") > 0
    visible = min(visible, count("minis") or visible)
    if unit is None:
        kind = defender.get("type", "vehicle" if "resilience" in defender else "trooper")
        return Target(values.fold(notation.text(kind, "defender.type")), visible, wounded=wounded)
    keywords = unit.keywords
    immunities = has(keywords, "immune_melee"), has(keywords, "immune_range_1_weapons")
    return Target(unit.card.type, visible, "force" in unit.slots, wounded, *immunities)
