"""What a game's battle reader hands to the machinery that both games share.

Lengths are in the core's integer steps, from a corner of the table, with y upward. A facing of 0 looks along
x, and grows anticlockwise.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from enfilade._core.play import Engine

# The bounds are checked when a board comes from a replay file.
Length = Annotated[float, Meta(ge=1e-3, le=1e12)]
Side = Annotated[int, Meta(ge=0, le=1)]


class Unit(Struct, frozen=True):
    """A unit or a fighter. Its place in the battle's list is its number in actions and events."""

    name: str
    side: Side


class Area(Struct, frozen=True, omit_defaults=True):
    """A circle if it has a radius, or else a rectangle, around the point (x, y)."""

    kind: Literal["terrain", "zone", "objective"]
    name: str
    x: float
    y: float
    radius: float = 0
    width: float = 0
    depth: float = 0
    facing: float = 0
    side: Side | None = None
    note: str = ""
    cover: Literal["", "light", "heavy"] = ""
    faint: bool = False


class Board(Struct, frozen=True):
    """The table. `scale` steps make one `length_unit`, and `turn` steps of facing make a full circle."""

    width: Length
    depth: Length
    scale: Length
    length_unit: str = "in"
    turn: Annotated[int, Meta(ge=1, le=2**32)] = 360
    areas: Sequence[Area] = ()


class Piece(Struct, frozen=True, array_like=True):
    """One mini on the table."""

    unit: int
    x: float
    y: float
    radius: float
    facing: float | None = None
    leader: bool = False


class View(Struct, frozen=True):
    """What a state looks like: `notes` has a few words on each unit, and `areas` the markers that change."""

    caption: str
    pieces: Sequence[Piece]
    notes: Sequence[str]
    areas: Sequence[Area] = ()


@dataclass(frozen=True, kw_only=True)
class Setup:
    """A battle that has been read.

    `data` is plain JSON from which the same reader builds the same game, with no file and no other cards.
    `view` pictures a state from its fields and `holders`, the side that holds each objective.
    `names` has the lists that the game's texts refer to.
    `synonyms` gives other words for kinds of action, and `spellings` for the keys of `data`.
    A saved state names the game's `stages`, and `migrate` takes its fields, their version and those names.
    """

    data: Mapping[str, Any]
    rules: str
    switches: Mapping[str, Any]
    engine: Engine
    title: str
    sides: Sequence[str]
    units: Sequence[Unit]
    board: Board
    view: Callable[[dict[str, Any]], View]
    names: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)
    unmodelled: Sequence[str] = ()
    notes: Sequence[str] = ()  # what its army lists left in doubt
    stages: Sequence[str] = ()
    migrate: Callable[[dict[str, Any], int, list[str] | None], dict[str, Any]] | None = None
