"""How every command writes: results to standard output, notes to standard error."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from enfilade._common.words import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that names from users' files print as they are."""
    from rich.console import Console  # slow to load, and JSON does without

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 160
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def table(*headings: str, title: str | None = None, text_columns: int = 1) -> Table:
    """A plain table whose first columns hold text and whose others hold numbers."""
    from rich.table import Table

    made = Table(title=title, title_justify="left", title_style="bold", box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        made.add_column(heading, justify="left" if index < text_columns else "right", overflow="fold")
    return made


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def note(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def saving(path: str) -> Iterator[None]:
    """Says that a file was written, with any warning about it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    note(f"Wrote {path}")
    for warning in caught:
        note(printable(f"Warning: {warning.message}"))


def note_doubts(notes: Iterable[str]) -> None:
    for doubt in notes:
        note(printable(f"Note: {doubt}"))


def note_unmodelled(names: Iterable[str]) -> None:
    if listed := ", ".join(names):
        note(printable(f"Not modelled: {listed}"))
