"""What an army may hold: the limits of each format, and the battle forces that replace them."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from enfilade._common.values import fold
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import RANKS, SIDES, UnitCard


class Ranks(NamedTuple):
    spans: Mapping[str, tuple[int, int]]  # the least and the most units of each rank
    most_characters: int | None = None  # commanders and operatives together

    @classmethod
    def read(cls, text: str) -> Ranks:
        """From "1-2 2 3-6 3 3 2 max 3": a span for each rank in order, where a lone number is a maximum."""
        spans, _, most = text.partition(" max ")
        bounds = (span.rpartition("-") for span in spans.split())
        limits = {
            rank: (int(low or 0), int(high)) for rank, (low, _, high) in zip(RANKS, bounds, strict=True)
        }
        return cls(limits, int(most) if most else None)


class Format(NamedTuple):
    points: int
    ranks: Ranks


_STANDARD = Ranks.read("1-2 2 3-6 3 3 2")
FORMATS = {
    "2018": {"standard": Format(800, _STANDARD)},
    "2026": {
        "standard": Format(1000, _STANDARD),
        "recon": Format(600, Ranks.read("1-1 1 2-4 2 2 1")),
        "escalation": Format(800, _STANDARD),
        "grand_army": Format(1600, Ranks.read("1-4 3 6-10 5 5 4")),
    },
}


class Quota(NamedTuple):
    """How many units a battle force takes from a group, together."""

    units: Sequence[str]
    least: int = 0
    most: int | None = None


@dataclass(frozen=True)
class BattleForce:
    """One table of battle_forces.toml, whose header explains the fields."""

    name: str
    faction: str
    link: str
    ranks: Mapping[str, Ranks]
    roster: Mapping[str, Sequence[str]]
    as_corps: Sequence[str] = ()
    quotas: Sequence[Quota] = ()
    mercenaries_count: bool = False
    side: str | None = None
    affiliation: str = ""
    extra_slots: Mapping[str, str] = field(default_factory=dict)
    rules: Sequence[str] = ()
    unchecked: Sequence[str] = ()

    def rank_of(self, card: UnitCard) -> str | None:
        """The rank that a unit fills here, or None if it has no place."""
        if card.faction in SIDES and card.faction != self.faction and "any_faction" not in self.rules:
            return None
        if is_among(card, self.as_corps) and card.rank == "special_forces":
            return "corps"
        return card.rank if is_among(card, self.roster.get(card.rank, ())) else None

    def outfitted(self, unit: FieldedUnit) -> FieldedUnit:
        """The unit with the affiliation and the slots that it has in this force."""
        extra = tuple(slot for name, slot in self.extra_slots.items() if is_among(unit.card, [name]))
        affiliation = self.affiliation or unit.card.affiliation
        return unit._replace(card=unit.card._replace(slots=unit.card.slots + extra, affiliation=affiliation))


def is_among(card: UnitCard, names: Sequence[str]) -> bool:
    return not {fold(card.name), fold(card.full_name)}.isdisjoint(map(fold, names))


@cache
def battle_forces() -> dict[str, BattleForce]:
    import tomllib

    with open(os.path.join(os.path.dirname(__file__), "battle_forces.toml"), "rb") as file:
        tables = tomllib.load(file)
    return {_key(name): _force(name, table, tables) for name, table in tables.items() if name[0] != "_"}


def _force(name: str, own: dict[str, Any], tables: dict[str, Any]) -> BattleForce:
    base = tables.get(own.get("extends", ""), {})
    table = {key: value for key, value in (base | own).items() if key not in ("extends", *RANKS)}
    table["roster"] = {rank: base.get(rank, []) + own.get(rank, []) for rank in RANKS}
    table["ranks"] = {size: Ranks.read(table.pop(size)) for size in FORMATS["2026"] if size in table}
    table["quotas"] = [Quota(**quota) for quota in table.get("quotas", ())]
    return BattleForce(name, **table)


def battle_force(name: str) -> BattleForce | None:
    return battle_forces().get(_key(name)) if name else None


def _key(name: str) -> str:
    """Builders differ on "The", "Force" and "Battle Force", and cut the numbered forces to their numbers."""
    key = re.sub(r"^the_|_(battle_?)?force$", "", fold(name)).replace("_", "")
    numbered = re.fullmatch(r"([0-9]+)(?:st|th)?(?:legion|(?:attack)?bat+al+ion)?", key)
    return numbered[1] if numbered else key.removesuffix("s")
