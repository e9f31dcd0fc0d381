"""The `timeout` and `progress` options of the long calls that loop in Python."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeAlias

from enfilade._common import values
from enfilade.errors import Error, quoted

Progress: TypeAlias = Callable[[int, int], object]


def checked_progress(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise Error(f"must be a function of (done, total), not {quoted(progress)}", "progress")
    return (lambda done, total: None) if progress is None else progress


class Deadline:
    """The end of a call's `timeout`."""

    def __init__(self, timeout: float | None = None) -> None:
        seconds = values.timeout(timeout)
        self._end = None if seconds is None else time.monotonic() + seconds

    def left(self) -> float | None:
        """The seconds that remain, or None if there is no limit. It refuses once there are none."""
        if self._end is None:
            return None
        if (left := self._end - time.monotonic()) <= 0:
            raise Error("the time ran out before the answer was ready", "timeout")
        return left
