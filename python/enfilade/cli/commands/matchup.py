"""`enfilade matchup`: every unit of one army against every unit of another."""

from collections.abc import Iterator
from typing import Annotated

import typer

import enfilade
from enfilade._common import values
from enfilade.cli import output, reports
from enfilade.cli.charts import percent
from enfilade.cli.options import Csv, Threads, Timeout
from enfilade.cli.scenario_options import Settings, with_settings
from enfilade.errors import Error
from enfilade.legion.analysis.matchups import MEASURES, Matchup, caption

_TARGETS_SHOWN_OF_ALL = 3


@with_settings
def command(
    settings: Settings,
    attackers: Annotated[str | None, typer.Argument(help="An army list's file, or one unit's name.")] = None,
    defenders: Annotated[str | None, typer.Argument(help="The same, for the side that is attacked.")] = None,
    every_unit: Annotated[
        bool, typer.Option("--all", help="Use the whole card set for a side not named.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(min=1, help="Show this many of each attacker's best targets.")
    ] = None,
    measure: Annotated[
        str, typer.Option(help=f"What a heat map shows: {', '.join(MEASURES)}.")
    ] = "mean_wounds",
    paths: reports.Outputs = None,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
    as_csv: Csv = False,
) -> None:
    """Every Legion unit of one army against every unit of another, exactly."""
    if every_unit == (defenders is not None):
        raise Error("give two armies, or --all with at most one")
    measure = values.word(measure, "--measure", MEASURES)
    result = enfilade.matchup(
        attackers, defenders, threads=threads, timeout=timeout, **reports.options(settings)
    )
    top = top or (_TARGETS_SHOWN_OF_ALL if attackers is None else None)
    reports.deliver(result, _table(result, top), as_json, as_csv, paths, measure=measure)


def _table(result: Matchup, top: int | None) -> Iterator[str]:
    attackers, defenders = result._distinct()
    rows = [("Attacker, and its best targets first", "Mean wounds", "Kill chance", "Points per point")]
    for attacker in attackers:
        rows.append((result._attacker_caption(attacker), "", "", ""))
        row = attacker.place
        targets = [defender for defender in defenders if result.can_attack[row, defender.place]]
        targets.sort(key=lambda defender: -result.points_removed[row, defender.place])
        for defender in targets[:top]:
            wounds, kill, value = (getattr(result, measure)[row, defender.place] for measure in MEASURES)
            rows.append((f"  {caption(defender)}", f"{wounds:.2f}", percent(kill), reports.decimal(value)))
        if not targets:
            rows.append(("  no weapon that it can use", "", "", ""))
        elif len(targets) < len(defenders) and not top:
            rows += [(f"  {caption(d)}", "cannot", "", "") for d in defenders if d not in targets]
    yield from reports.aligned(rows)
    if top and top < len(defenders):
        yield f"\nThe best {top} of {len(defenders)} targets: --top shows more, and --csv shows all."
