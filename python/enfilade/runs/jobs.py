"""A job says which games or rolls to make, and a shard is a range of them that can be made anywhere."""

from __future__ import annotations

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from enfilade._common import digests, limits, values
from enfilade.runs.tally import Columns, Tally


class Grain(NamedTuple):
    """Sizes in rows that suit a kind of job."""

    piece: int  # what one thread makes between two looks at the clock
    least_shard: int
    most_shard: int


@dataclass(frozen=True)
class Job(ABC):
    """The same `games` in each of one or more cells. It holds plain data, and so travels cheaply.

    `recipe` is JSON from which any process builds the cells, with no file.
    """

    recipe: str
    games: range
    seed: int

    index: ClassVar[str]  # the column that numbers the rows

    @property
    @abstractmethod
    def cells(self) -> Sequence[Any]: ...

    @property
    @abstractmethod
    def grain(self) -> Grain: ...

    @abstractmethod
    def provenance(self, cell: int = 0) -> dict[str, Any]:
        """What a cell's rows depend on."""

    @abstractmethod
    def rows(self, cell: int, games: range, threads: int, timeout: float | None) -> Columns:
        """Make one row for each of these games."""

    @abstractmethod
    def measures(self, rows: Columns) -> Columns:
        """The columns whose means are of interest."""

    def check_described(self) -> None:  # noqa: B027 (most jobs are)
        """Refuse a job that its description would not tell from another."""

    @cached_property
    def digest(self) -> str:
        return digests.digest(self.description())

    def description(self) -> dict[str, Any]:
        """Everything that decides the rows. Two jobs are the same if this is."""
        recipe = json.loads(self.recipe)
        changes = recipe.pop("changes")
        described = {
            **self.provenance(),
            "input": digests.digest(recipe),
            "start": self.games.start,
            "games": len(self.games),
            "cells": changes,
        }
        plain: dict[str, Any] = json.loads(json.dumps(described))
        return plain

    def checked_shard_size(self, given: object) -> int:
        return values.whole(given, "shard_size", 1, limits.SHARD_ROWS // len(self.cells))

    def usual_shard_size(self, workers: int) -> int:
        """The games in a shard: enough to dwarf its overhead, and few enough to keep every worker busy."""
        cells, grain = len(self.cells), self.grain
        # Eight shards for each of a few workers; nearer two for many, as one scheduler handles them all.
        share = math.ceil(len(self.games) / min(8 * max(workers, 2), 2 * workers + 128))
        return max(min(max(share, grain.least_shard // cells), grain.most_shard // cells), 1)

    def new_tallies(self) -> list[Tally]:
        return [Tally() for _ in self.cells]

    def count(self, tallies: list[Tally], rows_by_cell: Iterator[Columns]) -> None:
        """Add the rows of the same games in each cell to that cell's tally."""
        first = None
        for tally, rows in zip(tallies, rows_by_cell, strict=True):
            measures = self.measures(rows)
            first = first or measures
            tally.count(measures, first, rows.get("hash"))


def span(games: object, start: object) -> range:
    """The indices of a run's games."""
    count = values.whole(games, "games", 1, limits.GAMES)
    first = values.whole(start, "start", 0, 2**63 - 1 - count)
    return range(first, first + count)


def split(games: range, size: int) -> Iterator[range]:
    return (games[at : at + size] for at in range(0, len(games), size))
