"""What a check found."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from enfilade._common.words import counted, printable

_MOST_LINES = 12  # for one file; `moves` and the JSON have them all


class Move(NamedTuple):
    """An answer that moved beyond the tolerance. `now` is None if it is no longer given.

    For a battle, `noise` is how far other dice alone would move it, 19 times in 20.
    """

    file: str
    answer: str
    recorded: float
    now: float | None
    noise: float | None = None

    @property
    def change(self) -> float | None:
        return None if self.now is None else self.now - self.recorded

    def __str__(self) -> str:
        if self.change is None:
            return f"{self.answer}: {self.recorded:.10g} -> no longer given"
        luck = ", within sampling noise" if self.noise is not None and abs(self.change) <= self.noise else ""
        return f"{self.answer}: {self.recorded:.10g} -> {self.now:.10g} ({self.change:+.3g}{luck})"


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """`moves` and `problems` fail the check, and `notes` do not. As text, it is what the command prints."""

    files: int
    moves: tuple[Move, ...]
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    provenance: dict[str, Any]

    @property
    def passed(self) -> bool:
        return not self.moves and not self.problems

    def to_dict(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "files": self.files,
            "moves": [move._asdict() | {"change": move.change} for move in self.moves],
            "problems": list(self.problems),
            "notes": list(self.notes),
            "provenance": self.provenance,
        }

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        lines = []
        for file, group in groupby(self.moves, lambda move: move.file):
            # Means come before the chances that they are made of.
            moves = sorted(group, key=lambda move: ".pmf." in move.answer)
            lines += [file, *(f"  {move}" for move in moves[:_MOST_LINES])]
            if len(moves) > _MOST_LINES:
                lines.append(f"  and {len(moves) - _MOST_LINES} more")
        lines += [*self.problems, *(f"Note: {note}" for note in self.notes), f"{self._verdict()}."]
        return "\n".join(map(printable, lines))

    def __repr__(self) -> str:
        return f"<Report: {self._verdict()}>"

    def _verdict(self) -> str:
        checked = counted(self.files, "file")
        if self.passed:
            return f"Nothing moved in {checked}"
        problems = (
            f", and {counted(len(self.problems), 'file')} could not be compared" if self.problems else ""
        )
        moved = {move.file for move in self.moves}
        return f"{counted(len(self.moves), 'answer')} moved in {len(moved)} of {checked}{problems}"
