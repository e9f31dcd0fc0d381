"""One battle or scenario over a grid of values, with the same dice in every cell."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade._common import files, spreadsheets, values
from enfilade._common.long_calls import Deadline, Progress, checked_progress
from enfilade.errors import Error
from enfilade.play.battle import Battle
from enfilade.play.players import Players
from enfilade.runs import estimates, grids, subjects
from enfilade.runs.battle_jobs import BattleJob
from enfilade.runs.estimates import Estimate
from enfilade.runs.jobs import Job, span
from enfilade.runs.runner import Runner
from enfilade.runs.scenario_jobs import ScenarioJob
from enfilade.runs.simulation import DEFAULT_GAMES


class Cell(NamedTuple):
    """One combination of the grid's values.

    `differences` holds each measure less the first cell's, paired game by game; the first cell has none.
    `signature` is that of `simulate` for the same battle, and None for a scenario.
    """

    values: dict[str, Any]
    measures: dict[str, Estimate]
    differences: dict[str, Estimate]
    signature: str | None
    provenance: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {
            "measures": {name: estimate.to_dict() for name, estimate in self.measures.items()},
            "differences": {name: estimate.to_dict() for name, estimate in self.differences.items()},
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep:
    """The result of `sweep`. `games` is the number in each cell; exact odds have no games and no seed."""

    cells: tuple[Cell, ...]
    unmodelled: tuple[str, ...]
    seconds: float
    games: int | None = None
    seed: int | None = None
    resumed: int = 0
    notes: tuple[str, ...] = ()  # what a battle's army lists left in doubt

    @property
    def provenance(self) -> dict[str, Any]:
        """That of the first cell."""
        return self.cells[0].provenance

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each measure of each cell, for a data frame."""
        no_difference = (None, None, None)
        return [
            {"cell": index, **cell.values, "measure": name, **estimate.to_dict()}
            | dict(zip(_DIFFERENCE, cell.differences.get(name, no_difference), strict=True))
            for index, cell in enumerate(self.cells)
            for name, estimate in cell.measures.items()
        ]

    def columns(self) -> dict[str, list[Any]]:
        """The same table by column, as pandas and Polars take it."""
        rows = self.rows()
        return {name: [row[name] for row in rows] for name in rows[0]}

    def to_csv(self) -> str:
        rows = self.rows()
        for row in rows:
            for path in self.cells[0].values:
                if isinstance(row[path], dict | list):
                    row[path] = grids.text(row[path])
        return spreadsheets.to_csv(rows, list(rows[0]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "seed": self.seed,
            "seconds": self.seconds,
            "resumed": self.resumed,
            "cells": [cell.to_dict() for cell in self.cells],
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        method = "exact" if self.games is None else f"{self.games:,} games each"
        return f"<Sweep over {', '.join(self.cells[0].values)}: {len(self.cells)} cells, {method}>"


_DIFFERENCE = ("difference", "difference_low", "difference_high")


def sweep(
    source: Any,
    grid: Mapping[str, Iterable[Any]],
    games: int | None = None,
    *,
    seed: int | None = None,
    start: int = 0,
    players: Players | None = None,
    swap: bool = False,
    play: str | None = None,
    at_least: int | None = None,
    cards: Any = None,
    strict: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    scheduler: object = None,
    out: files.Path | None = None,
    shard_size: int | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> Sweep:
    """Try every combination of the values that `grid` gives for dotted paths into a battle or a scenario.

    Each cell of a battle plays the same `games`, and takes `players` and `swap`. Each cell of an attack or an
    exchange is solved exactly, or rolled `games` times if that is given, and takes `play` and `at_least`.
    Every cell is compared with the first. The other options are those of `simulate`.
    """
    runner = Runner(
        threads=threads,
        executor=executor,
        scheduler=scheduler,
        out=out,
        shard_size=shard_size,
        progress=progress,
        timeout=timeout,
    )
    changes = grids.cells(grid)
    indices = span(DEFAULT_GAMES if games is None else games, start)
    subject = subjects.read(source, lambda rules: cards)
    job: Job
    if isinstance(subject, Battle):
        _refuse("is for an attack or an exchange, not a battle", play=play, at_least=at_least)
        players = runner.players("heuristic" if players is None else players)
        job = BattleJob.of(subject, changes, indices, runner.seed(seed), players, swap, cards)
    else:
        _refuse(
            "is for a battle, not an attack or an exchange",
            players=players,
            swap=values.flag(swap, "swap") or None,
        )
        play = "best" if play is None else play
        job = ScenarioJob.of(subject, changes, indices, runner.seed(seed), play, at_least)
    left_out = [name for cell in job.cells for name in cell.unmodelled]
    unmodelled = tuple(
        dict.fromkeys(left_out if isinstance(subject, Battle) else [*subject.unmodelled, *left_out])
    )
    values.strict(strict, unmodelled)
    if isinstance(job, ScenarioJob) and games is None:
        sharding = {"executor": executor, "scheduler": scheduler, "out": out, "shard_size": shard_size}
        _refuse("needs `games`: exact odds roll no dice", seed=seed, start=start or None, **sharding)
        return _solved(job, changes, unmodelled, runner)
    return _sampled(job, changes, unmodelled, runner)


def _refuse(cause: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise Error(cause, name)


def _sampled(job: Job, changes: list[dict[str, Any]], unmodelled: tuple[str, ...], runner: Runner) -> Sweep:
    tallies, resumed, seconds = runner.run(job)
    cells = tuple(
        Cell(
            changes[index],
            tally.measures(),
            tally.differences(tallies[0]),
            tally.signature if isinstance(job, BattleJob) else None,
            job.provenance(index),
        )
        for index, tally in enumerate(tallies)
    )
    return Sweep(
        cells=cells,
        unmodelled=unmodelled,
        seconds=seconds,
        games=len(job.games),
        seed=job.seed,
        resumed=resumed,
        notes=job.notes if isinstance(job, BattleJob) else (),
    )


def _solved(
    job: ScenarioJob, changes: list[dict[str, Any]], unmodelled: tuple[str, ...], runner: Runner
) -> Sweep:
    began, deadline, report = time.perf_counter(), Deadline(runner.timeout), checked_progress(runner.progress)
    cells: list[Cell] = []
    for index, cell_values in enumerate(changes):
        report(index, len(changes))
        with grids.naming(cell_values):
            measures, provenance = job.solve(index, deadline.left())
        first = cells[0].measures if cells else {}
        differences = {
            name: estimates.exact(estimate.mean - first[name].mean)
            for name, estimate in measures.items()
            if name in first
        }
        cells.append(Cell(cell_values, measures, differences, None, provenance))
    report(len(changes), len(changes))
    return Sweep(cells=tuple(cells), unmodelled=unmodelled, seconds=time.perf_counter() - began)
