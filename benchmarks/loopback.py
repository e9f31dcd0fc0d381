"""A real Dask scheduler and worker processes on the loopback interface, for tests and benchmarks."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from distributed import Client

_PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition: Callable[[], object], seconds: float = 120) -> None:
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError(f"not so after {seconds} s")
        time.sleep(0.02)


class Loopback:
    """Use it in a `with` block, which ends every process that it has started."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []
        self._client: Client | None = None

    def __enter__(self) -> "Loopback":
        file = self._folder / "scheduler.json"
        try:
            self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            self.address: str = json.loads(file.read_text())["address"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        if self._client is not None:
            self._client.close()
        for process in reversed(self._processes):
            process.kill()
            process.wait()

    @property
    def client(self) -> Client:
        self._client = self._client or Client(self.address, set_as_default=False)
        return self._client

    def add_worker(self, *options: str) -> subprocess.Popen[bytes]:
        """Start a worker of one thread, and wait for it to join."""
        before = set(self.client.nthreads())
        plain = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self._folder)]
        worker = self._start("worker", self.address, *plain, *options)
        wait_until(lambda: set(self.client.nthreads()) - before)
        return worker

    def kill(self, worker: subprocess.Popen[bytes]) -> None:
        """End a worker without warning, and wait for the scheduler to notice."""
        before = len(self.client.nthreads())
        worker.kill()
        worker.wait()
        wait_until(lambda: len(self.client.nthreads()) < before)

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        with open(self._folder / f"{arguments[0]}-{len(self._processes)}.log", "wb") as log:
            command = [sys.executable, "-m", "dask", *arguments, *_PRIVATE]
            self._processes.append(subprocess.Popen(command, stdout=log, stderr=log))
        return self._processes[-1]
