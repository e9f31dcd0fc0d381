"""What a pool depends on besides the units' cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import rule_sets
from enfilade.legion.keywords import read_switches

MELEE = 0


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


def situation_of(keys: Mapping[str, Any]) -> Situation:
    switches = read_switches(keys["rules"], keys.get("switches"))
    given: dict[str, Any] = {
        name: value for name, value in (*switches.items(), *keys.items()) if name in Situation._fields
    }
    band = MELEE if keys.get("melee") or keys.get("overrun") else keys.get("range")
    return Situation(classic=rule_sets.EDITIONS[keys["rules"]] == "2018", band=band, **given)


class Target(NamedTuple):
    """All that the attacker's choice of weapons and dice needs to know about the defender."""

    is_vehicle: bool = False
    visible: int = 1
    immune_melee: bool = False
    immune_range_1: bool = False
