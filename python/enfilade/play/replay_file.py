"""The replay format: JSON Lines, with a header, a line for each step, and an ending.

Each step holds its events' texts and what changed on the table, so a replay shows without the rules.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from enfilade._common import files, limits, values
from enfilade.errors import Error
from enfilade.play.setup import Area, Board, Piece, Side, Unit

FORMAT = "enfilade-replay"
VERSION = 1

_Line = TypeVar("_Line")


class _Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Deed(_Record, frozen=True):
    """An action, or an event with its text and the units that this text names."""

    kind: str
    unit: int = 0
    target: int = 0
    option: int = 0
    x: int = 0
    y: int = 0
    facing: int = 0
    text: str = ""
    names: tuple[int, ...] = ()

    @property
    def facts(self) -> tuple[Any, ...]:
        return self.kind, self.unit, self.target, self.option, self.x, self.y, self.facing


class Change(_Record, frozen=True):
    """What a step changed in the picture of the table. Pieces and notes go by unit."""

    caption: str | None = None
    pieces: dict[int, list[Piece]] = {}
    notes: dict[int, str] = {}
    areas: list[Area] | None = None


class Step(_Record, frozen=True):
    """One action and all that followed from it. Step 0 is the opening, and has no actor or action."""

    step: int
    actor: Literal["first", "second", "chance"] | None = None
    action: Deed | None = None
    events: list[Deed] = []
    table: Change | None = None


class Header(_Record, frozen=True):
    format: str
    version: int
    title: str
    seed: Annotated[int, Meta(ge=0)]
    game: Annotated[int, Meta(ge=0, le=limits.LAST_INDEX)]
    swapped: bool
    players: tuple[str, str]
    provenance: dict[str, Any]
    unmodelled: list[str]
    sides: tuple[str, str]
    units: list[Unit]
    board: Board
    battle: dict[str, Any]


class Ending(_Record, frozen=True):
    winner: Side | None
    score: tuple[int, int]
    rounds: int
    activations: int
    damage: tuple[int, ...]
    survived: tuple[bool, ...]
    hash: str


def write(header: Header, steps: list[Step], ending: Ending) -> bytes:
    return msgspec.json.Encoder().encode_lines([header, *steps, ending])


def read(text: str, source: str) -> tuple[Header, list[Step], Ending]:
    files.check_size(text.count("\n"), limits.REPLAY_LINES, "lines", source)
    lines = [(f"{source}, line {n}", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines or FORMAT not in lines[0][1]:
        raise Error(
            "is not a replay. To replay a game of a battle, give its seed and its index", source=source
        )
    place, first = lines[0]
    opening = files.parse_data(first, place)
    try:
        values.version(opening.get("version") if isinstance(opening, dict) else None, VERSION, "replay")
    except Error as error:
        raise error.within(source) from None
    header = _decode(place, first, Header)
    if len(lines) < 3 or '"hash"' not in lines[-1][1]:
        raise Error("is cut short: its last line is not the ending of a game", source=source)
    steps = [_step(place, line, number, header) for number, (place, line) in enumerate(lines[1:-1])]
    return header, steps, _decode(*lines[-1], Ending)


def _step(place: str, line: str, number: int, header: Header) -> Step:
    step = _decode(place, line, Step)
    if step.step != number:
        raise Error(
            f"is {step.step} where {number} is due: a line is missing or repeated", "step", source=place
        )
    if (step.action is None) != (number == 0):
        raise Error("belongs in every step but the first", "action", source=place)
    changed = [*step.table.pieces, *step.table.notes] if step.table else []
    if not all(0 <= unit < len(header.units) for unit in changed):
        raise Error("names a unit that is not in the battle", "table", source=place)
    return step


def _decode(place: str, line: str, form: type[_Line]) -> _Line:
    try:
        return msgspec.json.decode(line, type=form)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Error(f"is not a valid {form.__name__.lower()} of a replay: {error}", source=place) from None
