"""Hands shards to a `concurrent.futures` executor, a few at a time, and collects them as they finish."""

from __future__ import annotations

import pickle
import queue
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from itertools import islice
from typing import Any

from enfilade._common.long_calls import Deadline
from enfilade.errors import Error, quoted
from enfilade.runs.shards import Shard, Task

POLL_SECONDS = 0.2
_WORKERS_IF_UNKNOWN = 512


class Workers:
    """Workers behind an executor, which stays its owner's to shut down."""

    def __init__(self, executor: Executor) -> None:
        if not callable(getattr(executor, "submit", None)):
            raise Error(f"must be a concurrent.futures executor, not {quoted(executor)}", "executor")
        self._executor = executor

    def run(
        self, task: Task, shards: Iterator[range], deadline: Deadline, take: Callable[[Shard], None]
    ) -> None:
        """Give `take` each shard exactly once, on this thread. Few are under way, so memory stays flat."""
        self.admit(task)
        waiting: set[Any] = set()
        try:
            # The loop is in a function of its own because Python 3.11 can skip the handler when Ctrl-C
            # arrives at the head of a `while True` directly inside its `try`.
            self._collect(task, shards, waiting, deadline, take)
        except BaseException:
            task.abandon()
            self.cancel(waiting)
            raise

    def _collect(
        self,
        task: Task,
        shards: Iterator[range],
        waiting: set[Any],
        deadline: Deadline,
        take: Callable[[Shard], None],
    ) -> None:
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        while True:
            for games in islice(shards, max(2 * self.count() + 1 - len(waiting), 0)):
                future = self.submit(task, games)
                waiting.add(future)
                future.add_done_callback(finished.put)
            if not waiting:
                return
            deadline.left()
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            waiting.remove(future)
            take(self.result(future))

    def admit(self, task: Task) -> None:
        """Refuse a task that these workers cannot run."""
        if isinstance(self._executor, ProcessPoolExecutor):
            try:
                pickle.dumps(task)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                cause = f"cannot be sent to another process ({error}): define them at the top of a module"
                raise Error(cause, "players") from None

    def count(self) -> int:
        """How many shards can be made at once. The standard executors keep that private."""
        return getattr(self._executor, "_max_workers", _WORKERS_IF_UNKNOWN)

    def submit(self, task: Task, games: range) -> Any:
        try:
            return self._executor.submit(task, games)
        except RuntimeError as error:
            raise Error(f"takes no more work: {error}", "executor") from None

    def result(self, future: Any) -> Shard:
        try:
            shard: Shard = future.result()
        except (BrokenExecutor, CancelledError) as error:
            raise Error(f"lost a shard: {str(error) or 'it was cancelled'}", "executor") from None
        return shard

    def cancel(self, futures: Collection[Any]) -> None:
        for future in futures:
            future.cancel()
