"""`enfilade compare`: loadouts side by side."""

from collections.abc import Iterator
from typing import Annotated

import typer

import enfilade
from enfilade.cli import output, reports
from enfilade.cli.charts import percent
from enfilade.cli.options import Csv, Threads, Timeout
from enfilade.cli.scenario_options import Settings, with_settings
from enfilade.legion.analysis.comparison import Comparison

_BAR = 20


@with_settings
def command(
    settings: Settings,
    loadouts: Annotated[list[str], typer.Argument(help='Such as Stormtroopers "+ DLT-19" "+ T-21".')],
    against: Annotated[list[str], typer.Option(help="A target unit, or an army list's file. May repeat.")],
    paths: reports.Outputs = None,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
    as_csv: Csv = False,
) -> None:
    """Legion loadouts side by side: is this upgrade worth its points?"""
    result = enfilade.compare(
        loadouts, against, threads=threads, timeout=timeout, **reports.options(settings)
    )
    reports.deliver(result, _table(result), as_json, as_csv, paths)


def _table(result: Comparison) -> Iterator[str]:
    rates = result.columns()["wounds_per_100_points"]
    rows = [("Loadout", "Points", "Mean wounds", "Kill chance", "Wounds per 100 points")]
    for name, row, rate in zip(result._captions, result.rows(), rates, strict=True):
        bar = "#" * round(_BAR * rate / max(filter(None, rates))) if rate else ""
        figures = str(row["points"]), f"{row['mean_wounds']:.2f}", percent(row["kill_chance"])
        rows.append((name, *figures, f"{reports.decimal(rate)} {bar:<{_BAR}}"))
    yield from reports.aligned(rows)
    yield from ["", *result.verdicts]
