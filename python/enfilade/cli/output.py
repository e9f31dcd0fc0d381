"""How every command writes: results to standard output, notes to standard error."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from enfilade._common.words import printable

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that names from users' files print as they are."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 160
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def table(*headings: str, title: str | None = None, text_columns: int = 1) -> Table:
    """A plain table whose first columns hold text and whose others hold numbers."""
    made = Table(title=title, title_justify="left", title_style="bold", box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        made.add_column(heading, justify="left" if index < text_columns else "right", overflow="fold")
    return made


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def note(message: str) -> None:
    print(message, file=sys.stderr)


def note_unmodelled(names: Iterable[str]) -> None:
    if listed := ", ".join(names):
        note(printable(f"Not modelled: {listed}"))
