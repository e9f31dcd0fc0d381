"""The baseline file: JSON in a fixed order with one number to a line, so that a diff shows what moved."""

from __future__ import annotations

import json
import math
import os
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from enfilade._common import files, limits, values
from enfilade.errors import Error, quoted
from enfilade.play import built_in

NAME = "enfilade-baseline.json"
FORMAT = "enfilade-baseline"
VERSION = 1


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one file gave. Only a battle has a signature."""

    kind: Literal["scenario", "battle"]
    rules: str
    answers: dict[str, float]
    signature: str | None = None
    unmodelled: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what a battle's army lists left in doubt


class Baseline(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The recorded answers by file, with the settings that gave them.

    `cards` are paths from the folder; with none, the built-in cards are used. `skipped` names the folder's
    other TOML and JSON files, such as cards and army lists. `players` play both sides of every battle; a
    baseline of release 0.1.0 names none, and means the only heuristic of its day.
    """

    format: str = FORMAT
    version: int = VERSION
    enfilade: str
    cards: tuple[str, ...]
    games: Annotated[int, Meta(ge=1, le=limits.GAMES)]
    seed: Annotated[int, Meta(ge=0)]
    players: str = "heuristic/1"
    skipped: tuple[str, ...] = ()
    files: dict[str, Entry]

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain

    def __repr__(self) -> str:
        answers = sum(len(entry.answers) for entry in self.files.values())
        return f"<Baseline of {len(self.files)} files, {answers:,} answers>"


def as_folder(folder: object) -> Path:
    if not files.is_path(folder):
        raise Error(f"must be the path of a folder, not {quoted(folder)}", "folder")
    if not os.path.isdir(folder):
        raise Error("is not a folder", source=os.fspath(folder))
    return Path(folder)


def write(folder: Path, baseline: Baseline) -> None:
    files.write_json(folder / NAME, json.dumps(baseline.to_dict(), indent=2, ensure_ascii=False) + "\n")


def read(folder: Path) -> Baseline | None:
    """The folder's baseline, if it has one."""
    path = folder / NAME
    if not path.exists():
        return None
    try:
        data = values.table(files.read_data(path), "")
        values.word(data.get("format"), "format", [FORMAT])
        values.version(data.get("version"), VERSION, "baseline")
        baseline = msgspec.convert(data, Baseline)
        if not built_in.read(baseline.players).version:
            raise Error("must name its version", "players")
        for name, entry in baseline.files.items():
            if not all(map(math.isfinite, entry.answers.values())):
                raise Error("holds an answer that is not a number", f"files.{name}")
    except msgspec.ValidationError as error:
        raise Error(f"is damaged: {error}", source=str(path)) from None
    except Error as error:
        raise error.within(path) from None
    return baseline
