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
from enfilade.legion.army.army_list import ArmyList, Problem
from enfilade.legion.army.formats import FORMATS, battle_force
from enfilade.legion.army.members import Army, Findings

_RULES = (
    ranks.faction,
    ranks.ranks,
    ranks.mercenaries,
    ranks.detachments,
    forces.battle_force_rules,
    upgrades.slots,
    upgrades.restrictions,
    upgrades.required,
    upgrades.demands,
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
        listed = self.army
        return {
            "name": self.name,
            "legal": self.legal,
            "points": self.points,
            "stated_points": self.stated_points,
            "limit": self.limit,
            "format": self.format,
            "faction": listed.faction or None,
            "battle_force": listed.battle_force or None,
            "units": [unit._asdict() | {"upgrades": list(unit.upgrades)} for unit in self.units],
            "commands": [card.name for card in listed.commands],
            "battle_cards": list(listed.battle_cards),
            "problems": [problem.to_dict() for problem in self.problems],
            "unchecked": list(self.unchecked),
            "notes": list(self.notes),
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        verdict = "legal" if self.legal else f"{len(self.problems)} problems"
        return f"<ListCheck {self.name!r}: {verdict}, {self.points} of {self.limit} points>"


def check_list(listed: ArmyList, *, format: str | None = None, points: int | None = None) -> ListCheck:
    edition = rule_sets.EDITIONS[listed.rules]
    formats = FORMATS[edition]
    size = _stated_format(listed) if format is None else values.word(format, "format", formats)
    limit = formats[size].points if points is None else values.whole(points, "points", 1, limits.POINTS)
    force = battle_force(listed.battle_force) if edition == "2026" else None
    army = Army(
        listed, force.ranks.get(size, force.ranks["standard"]) if force else formats[size].ranks, force
    )
    units = tuple(_units(army))
    spent = sum(unit.points or 0 for unit in units)
    over = [Problem("points", f"{spent} points, and the most allowed is {limit}")] if spent > limit else []
    found = [
        *listed.problems,
        *over,
        *(found for rule in _RULES for found in rule(army)),
        *_beyond_check(listed),
    ]
    findings = dict.fromkeys(found)
    return ListCheck(
        army=listed,
        format=size,
        limit=limit,
        points=spent,
        units=units,
        problems=tuple(finding for finding in findings if isinstance(finding, Problem)),
        unchecked=tuple(finding for finding in findings if isinstance(finding, str)),
        notes=(*listed.notes, *_disagreements(listed, size, limit)),
    )


def _stated_format(listed: ArmyList) -> str:
    formats = FORMATS[rule_sets.EDITIONS[listed.rules]]
    # Some builders still call the small game by its first-edition name.
    named = f"_{listed.stated_format.replace('skirmish', 'recon')}_"
    by_name = (name for name in formats if f"_{name}_" in named)
    by_limit = (name for name, known in formats.items() if known.points == listed.stated_limit)
    # Escalation has the first edition's limit, and a list of that time is today's standard game.
    return next(by_name, None) or ("standard" if listed.first_edition else next(by_limit, "standard"))


def _units(army: Army) -> Iterator[CheckedUnit]:
    members = iter(army.members)
    for entry in army.listed.entries:
        rank = points = None
        if entry.unit:
            member = next(members)
            rank, points = (
                member.rank,
                member.unit.points - forces.discount(army, member) - upgrades.discount(army, member),
            )
        yield CheckedUnit(entry.name, entry.upgrades, rank, points, entry.written, not entry.unmatched)


def _beyond_check(listed: ArmyList) -> Findings:
    if listed.left_out:
        yield "the points and the rules of the cards that were not matched"
    for entry in listed.entries:
        if entry.loadout:
            yield f"the loadout of {entry.name}: {', '.join(entry.loadout)}"
        if entry.unit and not entry.unit.card.points:
            yield f"the points of {entry.name}, which the cards give as 0"
    if listed.contingencies:
        yield f"the contingencies: {', '.join(listed.contingencies)}"
    if listed.battle_cards:
        yield "the battle deck"


def _disagreements(listed: ArmyList, size: str, limit: int) -> Iterator[str]:
    if listed.stated_format and f"_{size}_" not in f"_{listed.stated_format}_":
        yield f"the list's format is {quoted(listed.stated_format)}, and it was checked as {size}"
    if listed.stated_limit not in (None, limit):
        old = ", as in the first edition" if listed.first_edition else ""
        yield f"the list's limit is {listed.stated_limit} points{old}, and it was checked against {limit}"
    if (force := battle_force(listed.battle_force)) and size not in force.ranks:
        yield f"{force.name} has no ranks for {size.replace('_', ' ')}, so its standard ones were used"
    if listed.problems and listed.cards is builtin(listed.rules):
        yield "the built-in cards are a starter set: `enfilade cards import` or `--cards` gives the rest"
