"""`enfilade matchup`: every unit of one army against every unit of another."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import enfilade
from enfilade._common import values
from enfilade._common.file_kinds import kinds_of
from enfilade.cli import card_options, output, reports
from enfilade.cli.charts import percent
from enfilade.cli.options import Csv, Threads, Timeout
from enfilade.cli.reports import decimal
from enfilade.cli.scenario_options import Settings, with_settings
from enfilade.errors import Error
from enfilade.legion.analysis.matchups import MEASURES, Matchup, caption

if TYPE_CHECKING:
    from enfilade.helldorado import CompanyMatchup

_TARGETS_SHOWN_OF_ALL = 3


@with_settings
def command(
    settings: Settings,
    attackers: Annotated[
        str | None, typer.Argument(help="A list's or a company's file, or one unit.")
    ] = None,
    defenders: Annotated[str | None, typer.Argument(help="The same, for the side that is attacked.")] = None,
    against: Annotated[
        str | None, typer.Option(help="The side that is attacked. With --all, every unit attacks it.")
    ] = None,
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
    """Every unit of one Legion army or Hell Dorado company against every unit of another, exactly."""
    if against is not None and defenders is not None:
        raise Error("is given twice, as the second army too", "--against")
    defenders = defenders if against is None else against
    if every_unit == (attackers is not None and defenders is not None):
        raise Error("give two armies, or --all with at most one")
    if any("company" in kinds_of(side) for side in (attackers, defenders)):
        if every_unit or paths or top or settings.overrides().keys() - {"rules"}:
            raise Error(
                "two Hell Dorado companies take only --cards, --rules, --strict, --timeout, --csv and --json"
            )
        cards = card_options.files_in(settings.cards)
        pairings = enfilade.helldorado.matchup(
            attackers, defenders, cards=cards, rules=settings.rules, strict=settings.strict, timeout=timeout
        )
        return _show_companies(pairings, as_json, as_csv)
    measure = values.word(measure, "--measure", MEASURES)
    result = enfilade.matchup(
        attackers, defenders, threads=threads, timeout=timeout, **reports.options(settings)
    )
    top = top or (_TARGETS_SHOWN_OF_ALL if attackers is None else None)
    reports.deliver(result, _table(result, top), as_json, as_csv, paths, measure=measure)
    return None


def _show_companies(result: "CompanyMatchup", as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise Error("choose one of --json and --csv")
    if as_json:
        return output.print_json(result.to_dict())
    rows = [("Attacker, and each defender", "Deals", "Takes", "Kill chance", "Wins a duel", "Shot deals")]
    for attacker, pairings in groupby(result.pairings, lambda pairing: pairing.attacker):
        rows.append((attacker, "", "", "", "", ""))
        for _, defender, dealt, taken, kill, win, shot in pairings:
            kills, wins = ("-" if chance is None else percent(chance) for chance in (kill, win))
            rows.append((f"  {defender}", decimal(dealt), decimal(taken), kills, wins, decimal(shot)))
    text = "\n".join([f"{result.title}, mean damage in one exchange", "", *reports.aligned(rows), ""])
    print(result.to_csv() if as_csv else text, end="")
    return output.note_unmodelled(result.unmodelled)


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
            rows.append((f"  {caption(defender)}", f"{wounds:.2f}", percent(kill), decimal(value)))
        if not targets:
            rows.append(("  no weapon that it can use", "", "", ""))
        elif len(targets) < len(defenders) and not top:
            rows += [(f"  {caption(d)}", "cannot", "", "") for d in defenders if d not in targets]
    yield from reports.aligned(rows)
    if top and top < len(defenders):
        yield f"\nThe best {top} of {len(defenders)} targets: --top shows more, and --csv shows all."
