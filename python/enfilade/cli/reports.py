"""What `matchup` and `compare` share: their options for output, and how they print."""

import json
import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

import typer
from rich.cells import cell_len

from enfilade._common import values
from enfilade.cli import card_options, output
from enfilade.cli.scenario_options import Settings
from enfilade.legion.analysis.reports import Report, format_of
from enfilade.legion.pools.options import OPTIONS


def _check_formats(paths: list[str] | None) -> list[str] | None:
    for path in paths or ():
        format_of(path)
    return paths


Outputs = Annotated[
    list[str] | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=_check_formats,
        help="Save a .png, .svg, .csv or .json file.",
    ),
]


def deliver(
    report: Report, lines: Iterable[str], as_json: bool, as_csv: bool, paths: list[str] | None, **drawing: Any
) -> None:
    """Save the files, then print the report as JSON, as CSV or as these lines."""
    if as_json and as_csv:
        raise typer.BadParameter("choose one of --json and --csv, and save the other with --output")
    for path in paths or ():
        with output.saving(path):
            report.save(path, **drawing)
    if as_json:
        # Indenting takes the slow encoder, and a whole card set has tens of thousands of rows.
        data = report.to_dict()
        print(json.dumps(data, allow_nan=False, indent=2 if len(data["rows"]) < 1000 else None))
        return
    remarks = [f"Not modelled: {'; '.join(report.unmodelled)}"] if report.unmodelled else []
    remarks += report.notes
    if as_csv:
        print(report.to_csv(), end="")
        for remark in remarks:
            output.note(remark)
    else:
        print("\n".join([f"{report.title}, {report.setting}", "", *lines, *[""] * bool(remarks), *remarks]))


def options(settings: Settings) -> dict[str, Any]:
    """The command's options as keyword arguments. `--set` gives the conditions that have no flag."""
    given = {name: value for name, value in vars(settings).items() if value is not None}
    changes = dict(change.partition("=")[::2] for change in given.pop("changes", ()))
    values.only_keys(changes, OPTIONS, "--set")
    return (
        given | changes | {"cards": card_options.chosen(settings.cards, changes.get("rules", settings.rules))}
    )


def decimal(number: float | None) -> str:
    return "-" if number is None or math.isnan(number) else f"{number:.2f}"


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name and some figures to a line. Rich would take many seconds over a whole card set."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = min(widths[0], max(output.console().width - sum(widths[1:]) - 2 * len(widths), 30))
    for name, *figures in rows:
        *start, end = textwrap.wrap(name, room, subsequent_indent="      ") if len(name) > room else [name]
        yield from start
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        yield "  ".join([end + " " * (room - cell_len(end)), *cells]).rstrip()
