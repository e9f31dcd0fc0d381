"""One army at a glance: its dice by range, its toughness, its answer to armor, and what hurts it most."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade._common import rule_sets, values
from enfilade._common.long_calls import Deadline
from enfilade.cards import CardSet, FieldedUnit
from enfilade.cards.choosing import resolve
from enfilade.errors import Error
from enfilade.legion.analysis.lineups import lineup
from enfilade.legion.analysis.matchups import matchup
from enfilade.legion.pools.named import attack
from enfilade.legion.scenario import Attack

BANDS = ("melee", "1", "2", "3", "4", "5")
_THREATS = 5
# The targets by which weapons are chosen and judged.
_TROOPERS = {"defense": "red"}
_ARMOR = {"defense": "red", "type": "vehicle", "keywords": {"armor": "all"}}


class UnitSummary(NamedTuple):
    """`dice` has the pool of each band in which the unit can attack, and `mean_wounds` what that deals.

    `hits_to_defeat` is its wounds over the chance that one defense die fails. `armor_wounds` is the most that
    it deals, in any band, to a vehicle with Armor.
    """

    name: str
    points: int
    wounds: int
    hits_to_defeat: float
    dice: dict[str, dict[str, int]]
    mean_wounds: dict[str, float]
    armor_wounds: float


class Threat(NamedTuple):
    """A unit of the card set, with the mean points that it removes by one attack on a unit of the army."""

    name: str
    points: int
    points_removed: float
    points_per_point: float
    best_target: str


@dataclass(frozen=True, repr=False)
class Summary:
    """The result of `summary`. `threats` are in order of `points_per_point`."""

    title: str
    units: tuple[UnitSummary, ...]
    threats: tuple[Threat, ...]
    unmodelled: tuple[str, ...]
    notes: tuple[str, ...]
    provenance: dict[str, object]

    @property
    def total(self) -> UnitSummary:
        """The sums over the army."""
        units = self.units
        return UnitSummary(
            "Total",
            sum(unit.points for unit in units),
            sum(unit.wounds for unit in units),
            sum(unit.hits_to_defeat for unit in units),
            {
                band: {colour: sum(pool[colour] for pool in pools) for colour in pools[0]}
                for band in BANDS
                if (pools := [unit.dice[band] for unit in units if band in unit.dice])
            },
            {band: sum(unit.mean_wounds.get(band, 0) for unit in units) for band in BANDS},
            sum(unit.armor_wounds for unit in units),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "units": [unit._asdict() for unit in self.units],
            "total": self.total._asdict(),
            "threats": [threat._asdict() for threat in self.threats],
            "unmodelled": list(self.unmodelled),
            "notes": list(self.notes),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        return f"<Summary of {self.title}: {len(self.units)} units, {self.total.points} points>"


def summary(
    army: object,
    *,
    rules: str = rule_sets.DEFAULT,
    cards: object = None,
    strict: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Summary:
    """What one army throws, survives and fears, with no tokens or cover. `army` is as in `matchup`."""
    deadline, card_set = Deadline(timeout), resolve(cards, rules)
    ours = lineup(army, card_set, rules, "army")
    unmodelled = list(ours.left_out)
    distinct = {
        unit: _unit(unit, card_set, rules, deadline, unmodelled) for unit in dict.fromkeys(ours.units)
    }
    values.strict(strict, dict.fromkeys(unmodelled))
    against = matchup(None, ours.units, rules=rules, cards=card_set, threads=threads, timeout=deadline.left())
    costs = against.columns()["attacker_points"][:: len(ours.units)]
    threats = [
        Threat(name, cost, float(row.mean()), float(row.mean()) / cost, against.defenders[row.argmax()])
        for name, cost, row in zip(against.attackers, costs, against.points_removed, strict=True)
        if cost > 0
    ]
    return Summary(
        ours.title or "Army",
        tuple(distinct[unit] for unit in ours.units),
        tuple(sorted(threats, key=lambda threat: -threat.points_per_point)[:_THREATS]),
        tuple(dict.fromkeys(unmodelled)),
        tuple(ours.notes),
        against.provenance,
    )


def _unit(
    unit: FieldedUnit, cards: CardSet, rules: str, deadline: Deadline, unmodelled: list[str]
) -> UnitSummary:
    def attacks(target: dict[str, Any]) -> dict[str, Attack]:
        found = {}
        for band in BANDS:
            try:
                found[band] = attack(unit, target, range=band, rules=rules, cards=cards)
            except Error as error:
                if error.field != "range":  # anything but having no weapon for this band
                    raise
        return found

    def mean(one: Attack) -> float:
        unmodelled.extend(one.unmodelled)
        return one._odds("best", None, deadline.left()).wounds.mean

    on_troopers = attacks(_TROOPERS)
    wounds = sum(mini.health for mini in unit.minis)
    saves = {"white": 1, "red": 3}[unit.card.defense] + (unit.defense_surge == "block")
    return UnitSummary(
        name=cards.label(unit),
        points=unit.points,
        wounds=wounds,
        hits_to_defeat=wounds * 6 / (6 - saves),
        dice={band: one.dice for band, one in on_troopers.items()},
        mean_wounds={band: mean(one) for band, one in on_troopers.items()},
        armor_wounds=max(map(mean, attacks(_ARMOR).values()), default=0.0),
    )
