"""What a reader must know before a win rate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from enfilade._common import values
from enfilade.contests import armies
from enfilade.contests.matches import MatchJob
from enfilade.errors import Error, quoted


class Cautions(NamedTuple):
    """What has no effect in the games, the rules of army building that are broken, and guesses in reading."""

    unmodelled: tuple[str, ...]
    problems: tuple[str, ...]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, list[str]]:
        return {key: list(lines) for key, lines in self._asdict().items()}


Warn = Callable[[Cautions], object]


def cautions_for(job: MatchJob, entered: Sequence[armies.Army], strict: bool, warn: Warn | None) -> Cautions:
    """Gathers them and tells `warn`. With `strict`, anything unmodelled or not legal is refused."""
    if warn is not None and not callable(warn):
        raise Error(f"must be a function, not {quoted(warn)}", "warn")
    left_out = (f"{army.name}, {line}" for army in entered for line in army.left_out)
    found = Cautions((*left_out, *job.unmodelled()), armies.problems(entered), armies.notes(entered))
    if values.flag(strict, "strict") and found.problems:
        raise Error(f"a list is not legal: {'; '.join(found.problems)}", "strict")
    values.strict(strict, found.unmodelled)
    if warn is not None:
        warn(found)
    return found
