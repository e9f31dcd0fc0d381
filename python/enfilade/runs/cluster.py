"""A Dask cluster as a pool of workers. Its scheduler makes a dead worker's shards again on another."""

from __future__ import annotations

import asyncio
import pkgutil
import time
from collections.abc import Awaitable, Callable, Collection, Iterator
from concurrent.futures import CancelledError, wait
from contextlib import contextmanager, suppress
from typing import Any

from enfilade._common import values
from enfilade._common.long_calls import Deadline
from enfilade.errors import Error, how_to_install, quoted
from enfilade.runs.executors import POLL_SECONDS, Workers
from enfilade.runs.shards import Shard, Task, check_release

CONNECT_SECONDS = 3
FIRST_WORKER_SECONDS = 10
NO_WORKER_SECONDS = 120  # in the middle of a run, when a cluster may be replacing its machines
_CENSUS_SECONDS = 1
_CANCEL_SECONDS = 1
_INSTALL = how_to_install("cluster")


@contextmanager
def connect(scheduler: object, deadline: Deadline) -> Iterator[Cluster]:
    """The cluster at an address, or behind a `distributed.Client`, which is left open."""
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise Error(f"needs Dask: {_INSTALL}", "scheduler") from None
    if isinstance(scheduler, Client):
        yield Cluster(scheduler, deadline)
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise Error(f"must be an address such as tcp://127.0.0.1:8786, not {quoted(scheduler)}", "scheduler")
    try:
        # A client that fails on a malformed address takes seconds to be collected.
        values.whole(get_address_host_port(scheduler.strip())[1], "port", 1, 65535)
        client = Client(scheduler.strip(), timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        cause = (
            f"nothing answers at {quoted(scheduler)}: check the address, or start one with `dask scheduler`"
        )
        raise Error(cause, "scheduler") from None
    except (ValueError, TypeError, RuntimeError) as error:
        raise Error(f"{quoted(scheduler)} is not a usable address: {error}", "scheduler") from None
    try:
        yield Cluster(client, deadline)
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]


class Cluster(Workers):
    def __init__(self, client: Any, deadline: Deadline) -> None:
        if client.status != "running":
            raise Error("this client is closed", "scheduler")
        self._client = client
        self._deadline = deadline
        self._address = client.scheduler.address
        self._threads = 0
        self._next_census = 0.0
        self._give_up_at = time.monotonic() + FIRST_WORKER_SECONDS

    @property
    def client(self) -> Any:
        return self._client

    def admit(self, task: Task) -> None:
        """Check the versions before any work is sent. A worker that joins later is checked by its shards."""
        # The standard library asks the question, so even a machine without Enfilade can answer.
        question = (pkgutil.resolve_name, "enfilade:__version__")
        try:
            versions = {"the scheduler": self._ask(lambda: self._client.run_on_scheduler(*question))}
        except ImportError as error:
            versions = {"the scheduler": error}
        for address, answer in self._ask(lambda: self._client.run(*question, on_error="return")).items():
            versions[f"the worker at {address}"] = answer
        for machine, version in versions.items():
            if isinstance(version, ImportError):
                raise Error(f"{machine} has no Enfilade: {_INSTALL}", "scheduler")
            # Any other exception is from a worker that has just died.
            if not isinstance(version, Exception):
                check_release(machine, version, task.version)

    def count(self) -> int:
        now = time.monotonic()
        if now >= self._next_census:
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._next_census = now + _CENSUS_SECONDS
            if self._threads:
                self._give_up_at = now + NO_WORKER_SECONDS
            elif now > self._give_up_at:
                raise Error(f"has no workers: start one with `dask worker {self._address}`", "scheduler")
        return self._threads

    def submit(self, task: Task, games: range) -> Any:
        with self._in_touch():
            return self._client.submit(task, games, key=f"enfilade-{task.token.hex()}{games.start:024x}")

    def result(self, future: Any) -> Shard:
        from distributed import KilledWorker

        try:
            if future.status == "error":
                raise future.exception()
        except KilledWorker:
            cause = "one shard has killed several workers: look in their logs, or lower the shard size"
            raise Error(cause, "scheduler") from None
        except (ImportError, RuntimeError) as error:
            if isinstance(error, RuntimeError) and "deserialization" not in str(error):
                raise
            cause = "the cluster cannot load them: install their modules on the scheduler and on every worker"
            raise Error(cause, "players") from error
        # A shard that is lost with the last worker is waited for only as long as a new worker is.
        shard: Shard = self._ask(future.result, meanwhile=self.count)
        return shard

    def cancel(self, futures: Collection[Any]) -> None:
        self._deadline = Deadline(_CANCEL_SECONDS)
        with suppress(Error):
            self._ask(lambda: self._client.cancel(list(futures)))

    def _ask(self, call: Callable[[], Awaitable[Any]], meanwhile: Callable[[], object] = lambda: None) -> Any:
        """Make a call on the client's own loop, where it cannot block this thread past the deadline."""

        async def asked() -> Any:
            return await call()

        with self._in_touch():
            answer = asyncio.run_coroutine_threadsafe(asked(), self._client.loop.asyncio_loop)
            try:
                while not wait([answer], POLL_SECONDS).done and not answer.cancelled():
                    self._deadline.left()
                    meanwhile()
                return answer.result()
            finally:
                answer.cancel()

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        lost = Error(f"the connection to {self._address} was lost", "scheduler")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError):
            raise lost from None
