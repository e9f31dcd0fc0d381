"""What matchups and comparisons share: a table of results, and the files that it can be saved as."""

from __future__ import annotations

import json
import os
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from enfilade._common import files, spreadsheets
from enfilade.errors import Error, how_to_install

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from enfilade.legion.analysis.grid import Grid

FORMATS = ("csv", "json", "png", "svg")


class Report(ABC):
    """`setting` is the range, cover and tokens in words. `unmodelled` starts with what lists left out."""

    def __init__(self, grid: Grid, title: str, left_out: list[str], notes: list[str]) -> None:
        self._grid = grid
        self.title = title
        self.setting = grid.setting
        self.unmodelled = tuple(dict.fromkeys([*left_out, *grid.unmodelled]))
        self.notes = (*notes, *grid.notes)

    @property
    def provenance(self) -> dict[str, object]:
        return {**self._grid.provenance, "cards": self._grid.cards.hash}

    @abstractmethod
    def columns(self) -> dict[str, list[Any]]:
        """The table by column, for `pandas.DataFrame(...)` or `polars.DataFrame(...)`."""

    @abstractmethod
    def figure(self) -> Figure:
        """The picture, as a matplotlib figure."""

    def rows(self) -> list[dict[str, Any]]:
        """The table by row."""
        columns = self.columns()
        return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.rows(),
            "title": self.title,
            "setting": self.setting,
            "unmodelled": list(self.unmodelled),
            "notes": list(self.notes),
            "provenance": self.provenance,
        }

    def to_csv(self) -> str:
        rows = self.rows()
        return spreadsheets.to_csv(rows, list(rows[0]))

    def save(self, path: files.Path, **drawing: Any) -> None:
        """Write a .csv, .json, .png or .svg file. `drawing` holds options for `figure`."""
        kind = format_of(path)
        if kind == "csv":  # without the mark, Excel takes accents for Windows-1252
            text = self.to_csv()
            files.write_atomically(path, text if text.isascii() else f"\ufeff{text}")
        elif kind == "json":
            files.write_atomically(path, json.dumps(self.to_dict(), allow_nan=False))
        else:
            figure = self.figure(**drawing)
            files.write_atomically(path, pictures().rendered(figure, kind))


def format_of(path: files.Path) -> str:
    kind = os.path.splitext(files.name_of(path))[1][1:].lower()
    if kind not in FORMATS:
        raise Error(f"must end in one of .{', .'.join(FORMATS)}", source=files.name_of(path))
    return kind


def pictures() -> Any:
    """The module that draws, which needs matplotlib."""
    try:
        from enfilade.legion.analysis import drawing
    except ImportError as error:
        raise Error(f"pictures need matplotlib ({error}): {how_to_install('plot')}") from None
    return drawing
