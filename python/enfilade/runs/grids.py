"""A sweep's grid: every combination of the values given for some dotted paths."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from enfilade._common import limits, values
from enfilade.errors import Error, quoted
from enfilade.play import paths

Built = TypeVar("Built")


def cells(grid: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """The changes that make each cell, as plain JSON. The last path varies fastest."""
    if not isinstance(grid, Mapping) or not grid:
        raise Error('must give values for at least one path, as in {"attacker.aim": [0, 1, 2]}', "grid")
    axes = {path: _axis(path, given) for path, given in grid.items()}
    distinct(axes)
    if (count := math.prod(map(len, axes.values()))) > limits.SWEEP_CELLS:
        raise Error(f"has more than the limit of {limits.SWEEP_CELLS:,} cells: {quoted(count)}", "grid")
    return [dict(zip(axes, picked, strict=True)) for picked in itertools.product(*axes.values())]


def distinct(given: Iterable[str]) -> None:
    """Refuse two spellings of one path, and a path that a later one would write over."""
    seen: list[list[str]] = []
    for path in given:
        parts = [values.fold(part) for part in path.replace("[", ".").split(".")]
        if any(earlier[: len(parts)] == parts for earlier in seen):
            raise Error("would replace a value that the grid has already set", path)
        seen.append(parts)


def _axis(path: object, given: Iterable[Any]) -> list[Any]:
    if not isinstance(path, str) or not path.strip():
        raise Error(f"keys must be dotted paths, not {quoted(path)}", "grid")
    if isinstance(given, Mapping | set | frozenset):
        raise Error(f"must be a list, not {quoted(given)}", path)
    axis: list[Any] = paths.plain(values.listed(given, path, limits.SWEEP_CELLS), path)
    if not axis:
        raise Error("needs at least one value", path)
    return axis


def each(changes: Sequence[Mapping[str, Any]], build: Callable[[Mapping[str, Any]], Built]) -> list[Built]:
    built = []
    for cell in changes:
        with naming(cell):
            built.append(build(cell))
    return built


@contextmanager
def naming(cell: Mapping[str, Any]) -> Iterator[None]:
    """Make a refusal say which cell it comes from."""
    try:
        yield
    except Error as error:
        raise error.within(f"the cell {label(cell)[:200]}") if cell else error from None


def label(changes: Mapping[str, Any]) -> str:
    return ", ".join(f"{path}={text(value)}" for path, value in changes.items())


def text(value: Any) -> str:
    """A value as it is typed on the command line."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
