"""Runs a job: finds which shards are still to make, has them made, stores them and adds them up."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from enfilade._common import files, values
from enfilade._common.long_calls import Deadline, Progress, checked_progress
from enfilade.errors import Error
from enfilade.play.players import Players, as_stored
from enfilade.runs import shards
from enfilade.runs.jobs import Job, split
from enfilade.runs.shards import Shard, Task
from enfilade.runs.tally import Tally

if TYPE_CHECKING:
    from enfilade.runs.executors import Workers
    from enfilade.runs.store import Store


class Totals(NamedTuple):
    tallies: list[Tally]
    resumed: int  # the games of each cell that an earlier attempt had stored
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Runner:
    """Where and how a job runs. None of this changes its result."""

    threads: int | None
    executor: Executor | None
    scheduler: object
    out: files.Path | None
    shard_size: int | None
    progress: Progress | None
    timeout: float | None

    def __post_init__(self) -> None:
        values.threads(self.threads)
        checked_progress(self.progress)
        if self.executor is not None and self.scheduler is not None:
            raise Error("cannot be given together with an executor", "scheduler")

    def seed(self, given: object) -> int:
        """The caller's seed; or else that of the run to resume; or else a new one."""
        if given is None and self.out is not None:
            from enfilade.runs.store import stored_seed

            given = stored_seed(self.out)
        return values.seed(given)

    def players(self, given: Players) -> Players:
        """The caller's players, in the versions of the run to resume unless they name their own."""
        if self.out is None:
            return given
        from enfilade.runs.store import stored_players

        return as_stored(given, stored_players(self.out))

    def run(self, job: Job) -> Totals:
        deadline = Deadline(self.timeout)
        given = None if self.shard_size is None else job.checked_shard_size(self.shard_size)
        with ExitStack() as stack:
            workers = self._workers(stack, deadline)
            began = time.perf_counter()
            size = given or job.usual_shard_size(1 if workers is None else workers.count())
            store = None
            if self.out is not None:
                from enfilade.runs.store import Store

                store = Store(self.out, job, size)
                size = store.shard_size
                if given not in (None, size):
                    cause = f"this folder's shards hold {size} games each: leave the size out"
                    raise Error(cause, "shard_size", source=str(self.out))
            ledger = _Ledger(job, store, checked_progress(self.progress))
            missing = ledger.missing(split(job.games, size), deadline)
            if workers is None:
                threads = values.threads(self.threads)
                for games in missing:
                    ledger.enter(
                        shards.make(job, games, threads, store is not None, deadline, ledger.advance)
                    )
            else:
                task = Task.of(job, values.threads(self.threads or 1), store is not None)
                workers.run(task, missing, deadline, ledger.receive)
            return Totals(ledger.tallies, ledger.resumed, time.perf_counter() - began)

    def _workers(self, stack: ExitStack, deadline: Deadline) -> Workers | None:
        if self.scheduler is not None:
            from enfilade.runs.cluster import connect

            return stack.enter_context(connect(self.scheduler, deadline))
        if self.executor is not None:
            from enfilade.runs.executors import Workers

            return Workers(self.executor)
        return None


class _Ledger:
    """The running totals. A shard counts only once it is safely stored."""

    def __init__(self, job: Job, store: Store | None, progress: Progress) -> None:
        self.tallies = job.new_tallies()
        self.resumed = 0
        self._store, self._progress = store, progress
        self._done, self._total = 0, len(job.games) * len(self.tallies)
        self.advance(0)

    def missing(self, wanted: Iterator[range], deadline: Deadline) -> Iterator[range]:
        """The shards that are not stored yet. The others are counted on the way."""
        for games in wanted:
            deadline.left()
            if self._store is not None and (shard := self._store.load(games)):
                self.resumed += len(games)
                self.receive(shard)
            else:
                yield games

    def enter(self, shard: Shard) -> None:
        if self._store is not None and shard.parquet is not None:
            self._store.save(shard.games, shard.parquet)
        for total, tally in zip(self.tallies, shard.tallies, strict=True):
            total.add(tally)

    def receive(self, shard: Shard) -> None:
        """Enter a shard that was made elsewhere, and so has not yet shown as progress."""
        self.enter(shard)
        self.advance(len(shard.games) * len(self.tallies))

    def advance(self, rows: int) -> None:
        self._done += rows
        self._progress(self._done, self._total)
