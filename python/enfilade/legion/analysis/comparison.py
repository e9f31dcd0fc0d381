"""Loadouts side by side: is this upgrade worth its points?"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from enfilade._common import limits, rule_sets, values
from enfilade._core.legion_pools import TIE, USUAL_BANDS
from enfilade.cards import CardSet, FieldedUnit
from enfilade.cards.choosing import resolve
from enfilade.cards.lookup import keywords_on
from enfilade.errors import Error
from enfilade.legion.analysis import reports
from enfilade.legion.analysis.grid import Grid
from enfilade.legion.analysis.lineups import Lineup, lineup, several

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SPEND_AIM = ("precise", "lethal", "marksman", "long_shot")


class Comparison(reports.Report):
    """Each loadout's attack, averaged over the targets, and set against the first loadout's.

    A loadout is worth its points if it deals at least as many wounds per point as the first. `fair_points` is
    the cost at which it would deal just as many.
    """

    def __init__(self, grid: Grid, targets: Lineup, aimed: bool) -> None:
        whom = targets.title or " / ".join(dict.fromkeys(map(grid.cards.label, targets.units)))
        if len(targets.units) > 1:
            whom += f" (the mean of {len(targets.units)} targets)"
        super().__init__(grid, f"Against {whom}", targets.left_out, targets.notes)
        self._aimed = aimed
        self.loadouts = list(map(grid.cards.label, grid.attackers))
        self.points = [unit.points for unit in grid.attackers]
        self.mean_wounds: list[float] = grid.mean_wounds.mean(axis=1).tolist()

    def columns(self) -> dict[str, list[Any]]:
        pairs = list(zip(self.mean_wounds, self.points, strict=True))
        base_wounds, base_points = pairs[0]
        fair = [wounds / base_wounds * base_points if base_wounds else None for wounds, _ in pairs]
        worth = [
            wounds > 0 if price is None else price >= points - TIE * 1e3
            for (wounds, points), price in zip(pairs, fair, strict=True)
        ]
        return {
            "loadout": list(self.loadouts),
            "points": list(self.points),
            "range": list(self._grid.bands),
            "mean_wounds": list(self.mean_wounds),
            "kill_chance": self._grid.kill_chance.mean(axis=1).tolist(),
            "wounds_per_100_points": [
                100 * wounds / points if points > 0 else None for wounds, points in pairs
            ],
            "extra_points": [points - base_points for _, points in pairs],
            "extra_wounds": [wounds - base_wounds for wounds, _ in pairs],
            "fair_points": fair,
            "worth_it": [None, *worth[1:]],
        }

    @property
    def verdicts(self) -> list[str]:
        """A sentence on each loadout after the first."""
        first, *others = self._grid.attackers
        return [
            f"{row['loadout']}: {_verdict(row, self.points[0], not self._aimed and _needs_aim(unit, first))}."
            for row, unit in zip(self.rows()[1:], others, strict=True)
        ]

    @cached_property
    def chances_at_least(self) -> list[list[float]]:
        """For each loadout, the chance of at least 0, 1, 2... wounds."""
        chances: list[list[float]] = np.cumsum(self._grid.pmf().mean(axis=1)[:, ::-1], axis=1)[
            :, ::-1
        ].tolist()
        return chances

    @property
    def _captions(self) -> list[str]:
        return [name + self._grid.remark(place) for place, name in enumerate(self.loadouts)]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"verdicts": self.verdicts, "chances_at_least": self.chances_at_least}

    def figure(self) -> Figure:
        figure: Figure = reports.pictures().side_by_side(self)
        return figure

    def __repr__(self) -> str:
        return "\n".join([f"{self.title}, {self.setting}, compared with {self.loadouts[0]}", *self.verdicts])


def _needs_aim(unit: FieldedUnit, first: FieldedUnit) -> bool:
    added = (card for card in unit.upgrades if card not in first.upgrades)
    return any(keyword.name in _SPEND_AIM for card in added for keyword in keywords_on(card))


def _verdict(row: dict[str, Any], base_points: int, needs_aim: bool) -> str:
    change = f"{row['extra_wounds']:+.2f} wounds for {row['extra_points']:+} points"
    if abs(row["extra_wounds"]) <= TIE:
        hint = "; it needs an aim token, so try `--aim 1` or `aim=1`" if needs_aim else ""
        return f"adds nothing to this attack, for {row['extra_points']:+} points{hint}"
    if row["fair_points"] is None:
        return f"worth it, {change} where the first deals none"
    answer = "worth it" if row["worth_it"] else "not worth it"
    return f"{answer}, {change}; it breaks even at {row['fair_points'] - base_points:+.1f} points"


def compare(
    loadouts: object,
    against: object,
    *,
    rules: str = rule_sets.DEFAULT,
    cards: object = None,
    strict: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Comparison:
    """Several loadouts' attacks on the same targets, each set against the first.

    "+ DLT-19" adds to the first loadout, and a lone "Stormtroopers + DLT-19" is compared with the same unit
    without its last upgrade. `against` is a unit, an army list or a sequence of those, and `options` are
    those of `enfilade.legion.attack`.
    """
    card_set = resolve(cards, rules)
    targets = lineup(against, card_set, rules, "against")
    units, options = _loadouts(loadouts, card_set), options | {"rules": rules}
    grid = Grid(units, targets.units, card_set, options)
    if len(set(grid.bands)) > 1 and len({unit.card.id for unit in units}) == 1:
        # Otherwise a gun would move its bearer out of melee, and seem to cost wounds.
        band = min(grid.bands, key=USUAL_BANDS.index)
        grid = Grid(units, targets.units, card_set, options | {"range": band})
    values.strict(strict, targets.left_out + grid.unmodelled)
    grid.solve(threads, timeout)
    return Comparison(grid, targets, bool(options.get("aim")))


def _loadouts(given: Any, cards: CardSet) -> list[FieldedUnit]:
    if len(several(given)) > limits.LOADOUTS:
        raise Error(f"are more than the limit of {limits.LOADOUTS}", "loadouts")
    units: list[FieldedUnit] = []
    for one in several(given):
        adds = units and isinstance(one, str) and one.lstrip().startswith("+")
        units.append(
            cards.field(units[0], one, field="loadouts") if adds else cards.field(one, field="loadouts")
        )
    if len(units) == 1:
        card, upgrades = units[0]
        if optional := [place for place, upgrade in enumerate(upgrades) if upgrade.id not in card.equip]:
            units.insert(0, FieldedUnit(card, upgrades[: optional[-1]] + upgrades[optional[-1] + 1 :]))
    if len(units) < 2:
        raise Error('needs two or more, or one with an upgrade, such as "Stormtroopers + DLT-19"', "loadouts")
    return units
