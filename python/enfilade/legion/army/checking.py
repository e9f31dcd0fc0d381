"""Applies every rule of army building to a list, and gathers what they find."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade._common import limits, rule_sets, values
from enfilade._common.provenance import provenance
from enfilade.cards.card_set import builtin
from enfilade.errors import quoted
from enfilade.legion.army import forces, hand, ranks, upgrades
from enfilade.legion.army.muster import Findings, Muster
from enfilade.legion.lists.army_list import ArmyList, Problem
from enfilade.legion.lists.first_edition import FIRST_EDITION_LIMITS
from enfilade.legion.lists.formats import FORMATS, battle_force

_RULES = (
    ranks.faction,
    ranks.ranks,
    ranks.mercenaries,
    ranks.detachments,
    forces.battle_force_rules,
    upgrades.slots,
    upgrades.restrictions,
    upgrades.required,
    upgrades.uniqueness,
    hand.command_hand,
)


class CheckedUnit(NamedTuple):
    """`rank` and `points` are None for a unit that was not matched. `written` is its name in the list."""

    name: str
    upgrades: tuple[str, ...]
    rank: str | None
    points: int | None
    written: str
    matched: bool  # the unit and all its upgrades


@dataclass(frozen=True, repr=False)
class ListCheck:
    """The verdict on a Legion list. `points` comes from the cards, and `stated_points` from the list."""

    army: ArmyList
    format: str
    limit: int
    points: int
    units: tuple[CheckedUnit, ...]
    problems: tuple[Problem, ...]
    unchecked: tuple[str, ...]
    notes: tuple[str, ...]
    unmodelled: tuple[str, ...] = ()  # what a list check leaves out is in `unchecked`

    @property
    def name(self) -> str:
        return self.army.name

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def stated_points(self) -> int | None:
        return self.army.stated_points

    @property
    def provenance(self) -> dict[str, object]:
        return provenance(self.army.rules, {}, cards=self.army.cards.hash)

    def to_dict(self) -> dict[str, Any]:
        army = self.army
        return {
            "name": self.name,
            "legal": self.legal,
            "points": self.points,
            "stated_points": self.stated_points,
            "limit": self.limit,
            "format": self.format,
            "faction": army.faction or None,
            "battle_force": army.battle_force or None,
            "units": [unit._asdict() | {"upgrades": list(unit.upgrades)} for unit in self.units],
            "commands": [card.name for card in army.commands],
            "battle_cards": list(army.battle_cards),
            "problems": [problem.to_dict() for problem in self.problems],
            "unchecked": list(self.unchecked),
            "notes": list(self.notes),
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        verdict = "legal" if self.legal else f"{len(self.problems)} problems"
        return f"<ListCheck {self.name!r}: {verdict}, {self.points} of {self.limit} points>"


def check_list(army: ArmyList, *, format: str | None = None, points: int | None = None) -> ListCheck:
    edition = rule_sets.EDITIONS[army.rules]
    formats = FORMATS[edition]
    size = _stated_format(army) if format is None else values.word(format, "format", formats)
    limit = formats[size].points if points is None else values.whole(points, "points", 1, limits.POINTS)
    force = battle_force(army.battle_force) if edition == "2026" else None
    muster = Muster(army, force.ranks[size] if force else formats[size].ranks, force)
    units = tuple(_units(muster))
    spent = sum(unit.points or 0 for unit in units)
    over = [Problem("points", f"{spent} points, and the most allowed is {limit}")] if spent > limit else []
    found = [
        *army.problems,
        *over,
        *(found for rule in _RULES for found in rule(muster)),
        *_beyond_check(army),
    ]
    findings = dict.fromkeys(found)
    return ListCheck(
        army=army,
        format=size,
        limit=limit,
        points=spent,
        units=units,
        problems=tuple(finding for finding in findings if isinstance(finding, Problem)),
        unchecked=tuple(finding for finding in findings if isinstance(finding, str)),
        notes=(*army.notes, *_disagreements(army, size, limit, spent)),
    )


def _stated_format(army: ArmyList) -> str:
    formats = FORMATS[rule_sets.EDITIONS[army.rules]]
    # Some builders still call the small game by its first-edition name.
    named = army.stated_format.replace("skirmish", "recon").split("_")
    by_name = (name for name in formats if name in named)
    by_limit = (name for name, known in formats.items() if known.points == army.stated_limit)
    return next(by_name, None) or next(by_limit, "standard")


def _units(muster: Muster) -> Iterator[CheckedUnit]:
    members = iter(muster.members)
    for entry in muster.army.entries:
        rank = points = None
        if entry.unit:
            member = next(members)
            rank, points = member.rank, member.unit.points - forces.discount(muster, member)
        yield CheckedUnit(entry.name, entry.upgrades, rank, points, entry.written, not entry.unmatched)


def _beyond_check(army: ArmyList) -> Findings:
    if army.left_out:
        yield "the points and the rules of the cards that were not matched"
    for entry in army.entries:
        if entry.loadout:
            yield f"the loadout of {entry.name}: {', '.join(entry.loadout)}"
        if entry.unit and not entry.unit.card.points:
            yield f"the points of {entry.name}, which the cards give as 0"
    if army.contingencies:
        yield f"the contingencies: {', '.join(army.contingencies)}"
    if army.battle_cards:
        yield "the battle deck"


def _disagreements(army: ArmyList, size: str, limit: int, spent: int) -> Iterator[str]:
    if army.stated_points not in (None, spent):
        yield f"the list says {army.stated_points} points, and these cards make it {spent}"
    if army.stated_format and size not in army.stated_format.split("_"):
        yield f"the list's format is {quoted(army.stated_format)}, and it was checked as {size}"
    if army.stated_limit not in (None, limit):
        old = ", as in the first edition" if army.stated_limit in FIRST_EDITION_LIMITS else ""
        yield f"the list's limit is {army.stated_limit} points{old}, and it was checked against {limit}"
    if army.problems and army.cards is builtin(army.rules):
        yield "the built-in cards are a starter set: `enfilade cards import` or `--cards` gives the rest"
