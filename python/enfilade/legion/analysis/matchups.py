"""Every unit of one army against every unit of another."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from enfilade._common import rule_sets, values
from enfilade.cards import FieldedUnit
from enfilade.cards.choosing import resolve
from enfilade.legion.analysis import reports
from enfilade.legion.analysis.grid import Grid
from enfilade.legion.analysis.lineups import EVERY_UNIT, lineup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEASURES = {
    "mean_wounds": "Mean wounds",
    "kill_chance": "Chance to destroy the unit",
    "points_per_point": "Points removed per point spent",
}


class Entrant(NamedTuple):
    """A unit, standing for all of its identical copies in a lineup."""

    place: int
    name: str
    copies: int


class Matchup(reports.Report):
    """Exact results with a row for each attacker and a column for each defender.

    `points_removed` is the defender's cost times the mean share of its wounds that it loses.
    """

    def __init__(self, grid: Grid, titles: tuple[str, str], left_out: list[str], notes: list[str]) -> None:
        ours = "Every unit" if titles[0] == EVERY_UNIT else titles[0] or "Attackers"
        super().__init__(grid, f"{ours} against {titles[1] or 'defenders'}", left_out, notes)
        self.attackers = list(map(grid.cards.label, grid.attackers))
        same = grid.defenders == grid.attackers
        self.defenders = self.attackers if same else list(map(grid.cards.label, grid.defenders))
        self.mean_wounds, self.kill_chance = grid.mean_wounds, grid.kill_chance
        self.can_attack, self.solves = grid.can_attack, grid.solves
        self._costs = _points(grid.attackers), _points(grid.defenders)
        self.points_removed = self.mean_wounds * self._costs[1] / grid.healths
        spent = np.where(self._costs[0] > 0, self._costs[0], np.nan)
        self.points_per_point = self.points_removed / spent[:, None]

    def columns(self) -> dict[str, list[Any]]:
        grid = self._grid

        def by_attacker(cells: list[Any]) -> list[Any]:
            return [cell for cell in cells for _ in self.defenders]

        def by_defender(cells: list[Any]) -> list[Any]:
            return cells * len(self.attackers)

        ours, theirs = (["; ".join(names) for names in side] for side in grid.doubts)
        return {
            "attacker": by_attacker(self.attackers),
            "defender": by_defender(self.defenders),
            "mean_wounds": self.mean_wounds.ravel().tolist(),
            "kill_chance": self.kill_chance.ravel().tolist(),
            "points_removed": self.points_removed.ravel().tolist(),
            "points_per_point": [None if x != x else x for x in self.points_per_point.ravel().tolist()],
            "attacker_points": by_attacker(self._costs[0].tolist()),
            "defender_points": by_defender(self._costs[1].tolist()),
            "range": by_attacker(grid.bands),
            "weapons": grid.weapons(),
            "unmodelled": [f"{a}; {d}" if a and d and a != d else a or d for a in ours for d in theirs],
        }

    def _distinct(self) -> tuple[list[Entrant], list[Entrant]]:
        """The attackers and the defenders, without repeats."""
        return _entrants(self._grid.attackers, self.attackers), _entrants(
            self._grid.defenders, self.defenders
        )

    def _attacker_caption(self, attacker: Entrant) -> str:
        """An attacker's name, and its range where that is not the usual one."""
        return caption(attacker) + self._grid.remark(attacker.place)

    def figure(self, measure: str = "mean_wounds") -> Figure:
        """A heat map of "mean_wounds", "kill_chance" or "points_per_point"."""
        measure = values.word(measure, "measure", MEASURES)
        rows, columns = self._distinct()
        cells = np.ix_([row.place for row in rows], [column.place for column in columns])
        figure: Figure = reports.pictures().heat_map(
            self,
            np.ma.masked_where(~self.can_attack[cells], getattr(self, measure)[cells]),
            list(map(self._attacker_caption, rows)),
            list(map(caption, columns)),
            MEASURES[measure],
            percent=measure == "kill_chance",
        )
        return figure

    def __repr__(self) -> str:
        return f"<Matchup {self.title}: {len(self.attackers)} x {len(self.defenders)} units, {self.setting}>"


def caption(entrant: Entrant) -> str:
    return f"{entrant.name} ({entrant.copies} fielded)" if entrant.copies > 1 else entrant.name


def _points(units: list[FieldedUnit]) -> NDArray[np.int64]:
    return np.array([unit.points for unit in units], dtype=np.int64)


def _entrants(units: list[FieldedUnit], names: list[str]) -> list[Entrant]:
    copies = Counter(units)
    return [Entrant(i, names[i], copies.pop(unit)) for i, unit in enumerate(units) if unit in copies]


def matchup(
    attackers: object = None,
    defenders: object = None,
    *,
    rules: str = rule_sets.DEFAULT,
    cards: object = None,
    strict: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Matchup:
    """Each attacker's best attack on each defender, exactly.

    Either side is an army list (a path, its text, or an export's dict), a unit's name, or a sequence of
    those. None is every unit in the card set. `options` are those of `enfilade.legion.attack`, such as
    `range`, `cover`, `aim` and `dodge`. A unit with no weapon in range deals no wounds.
    """
    card_set = resolve(cards, rules)
    ours, theirs = (
        lineup(attackers, card_set, rules, "attackers"),
        lineup(defenders, card_set, rules, "defenders"),
    )
    grid = Grid(ours.units, theirs.units, card_set, options | {"rules": rules})
    left_out = ours.left_out + theirs.left_out
    values.strict(strict, left_out + grid.unmodelled)
    grid.solve(threads, timeout)
    return Matchup(grid, (ours.title, theirs.title), left_out, ours.notes + theirs.notes)
