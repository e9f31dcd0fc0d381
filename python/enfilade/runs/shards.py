"""Making one shard. This is all that a worker runs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import enfilade
from enfilade._common.long_calls import Deadline
from enfilade.errors import Error
from enfilade.runs.jobs import Job, split
from enfilade.runs.tally import Columns, Tally

# The tasks of this process that nobody waits for. A thread that is making one of their shards drops it.
_abandoned: set[bytes] = set()


class Shard(NamedTuple):
    games: range
    tallies: list[Tally]
    parquet: bytes | None


def make(
    job: Job, games: range, threads: int, keep_rows: bool, deadline: Deadline, made: Callable[[int], None]
) -> Shard:
    """Make a shard in short pieces, telling `made` how many rows each one has."""
    tallies = job.new_tallies()
    kept: list[list[Columns]] = [[] for _ in tallies]

    def rows_by_cell(piece: range) -> Iterator[Columns]:
        for cell, pieces in enumerate(kept):
            rows = job.rows(cell, piece, threads, deadline.left())
            if keep_rows:
                pieces.append(rows)
            made(len(piece))
            yield rows

    for piece in split(games, max(job.grain.piece * threads, 1)):
        job.count(tallies, rows_by_cell(piece))
    if not keep_rows:
        return Shard(games, tallies, None)
    from enfilade.runs import parquet

    return Shard(games, tallies, parquet.encode(job, kept))


@dataclass(frozen=True)
class Task:
    """What an executor is sent: called with a range of games, it makes their shard."""

    job: Job
    threads: int
    keep_rows: bool
    version: str
    provenance: dict[str, Any]
    token: bytes = field(default_factory=lambda: os.urandom(8))

    @classmethod
    def of(cls, job: Job, threads: int, keep_rows: bool) -> Task:
        return cls(job, threads, keep_rows, enfilade.__version__, _build_facts(job))

    def __call__(self, games: range) -> Shard:
        check_release("a worker", enfilade.__version__, self.version)
        for name, here in _build_facts(self.job).items():
            if here != self.provenance[name]:
                cause = f"a worker's Enfilade has {name} {here}, and not {self.provenance[name]}"
                raise Error(f"{cause}: install the same build everywhere", "version")
        return make(self.job, games, self.threads, self.keep_rows, Deadline(), self._check_wanted)

    def abandon(self) -> None:
        _abandoned.add(self.token)

    def _check_wanted(self, rows: int) -> None:
        if self.token in _abandoned:
            raise Error("the run was stopped")


def check_release(worker: str, found: object, wanted: str) -> None:
    if found != wanted:
        cause = f"{worker} has Enfilade {found}, and this run uses {wanted}"
        raise Error(f"{cause}: install the same version everywhere", "version")


def _build_facts(job: Job) -> dict[str, Any]:
    """What two builds that carry one version number may still disagree on."""
    provenance = job.provenance()
    return {name: provenance.get(name) for name in ("version", "dice_stream", "switches", "players")}
