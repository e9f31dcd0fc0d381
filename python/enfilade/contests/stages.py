"""Several jobs, each decided by those before it, behind one progress bar, timeout and connection."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from enfilade._common import files
from enfilade._common.long_calls import Deadline, checked_progress
from enfilade.contests.matches import MatchJob, MatchTally
from enfilade.errors import Error, quoted
from enfilade.play import players as seats
from enfilade.runs.runner import Runner, Totals


class Stages:
    """With `out`, each stage is a run in a folder of its own there. The stage called "" is `out` itself."""

    def __init__(self, runner: Runner, first: str = "") -> None:
        if runner.out is not None and not files.is_path(runner.out):
            raise Error(f"must be the path of a folder, not {quoted(runner.out)}", "out")
        self._runner, self._first = runner, first
        self._deadline, self._progress = Deadline(runner.timeout), checked_progress(runner.progress)
        self._began, self._expected = time.perf_counter(), 0
        self.games = self.resumed = self._hashes = 0

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    @property
    def signature(self) -> str:
        return f"{self._hashes % 2**64:016x}"

    def seed(self, given: object) -> int:
        return self._for(self._first).seed(given)

    def players(self, given: Sequence[seats.Player]) -> list[seats.Player]:
        """Each in the version of the run to resume, unless it names its own."""
        stored: object = None
        if (out := self._for(self._first).out) is not None:
            from enfilade.runs.store import stored_players

            stored = stored_players(out)
        names = stored if isinstance(stored, list) else []
        return [
            seats.as_stored([player], names[number : number + 1])[0] for number, player in enumerate(given)
        ]

    def check_time(self) -> None:
        self._deadline.left()

    @contextmanager
    def running(self, expected: int) -> Iterator[None]:
        """`expected` is the most games that the stages will play."""
        self._expected, own = expected, self._runner
        with ExitStack() as stack:
            if own.scheduler is not None:
                from enfilade.runs.cluster import connect

                self._runner = replace(
                    own, scheduler=stack.enter_context(connect(own.scheduler, self._deadline)).client
                )
            yield
        if self.games != expected:
            self._progress(self.games, self.games)

    def run(self, job: MatchJob, stage: str = "") -> MatchTally:
        def advance(done: int, total: int) -> None:
            self._progress(self.games + done, max(self._expected, self.games + total))

        totals: Totals = replace(self._for(stage), progress=advance, timeout=self._deadline.left()).run(job)
        [tally] = totals.tallies
        assert isinstance(tally, MatchTally)
        self.games += tally.games
        self.resumed += totals.resumed
        self._hashes += tally.hashes
        return tally

    def _for(self, stage: str) -> Runner:
        out = self._runner.out
        return (
            self._runner if out is None or not stage else replace(self._runner, out=os.path.join(out, stage))
        )
