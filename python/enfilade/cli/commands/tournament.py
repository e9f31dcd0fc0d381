"""`enfilade tournament`: lists, or players, round robin."""

from typing import Annotated

import typer

from enfilade._common.words import printable
from enfilade.cli import list_options, output, reports, run_options
from enfilade.cli.card_options import Cards
from enfilade.cli.options import Strict, Timeout
from enfilade.cli.run_options import figures
from enfilade.contests.tournaments import DEFAULT_GAMES, MOST_UNTIL_DECIDED, Tournament, tournament
from enfilade.legion.analysis.reports import format_of, pictures
from enfilade.play.players import load


def command(
    lists: Annotated[
        list[str], typer.Argument(metavar="LIST...", help="Lists or companies; for players, battles too.")
    ],
    games: Annotated[
        int | None,
        typer.Option(
            help=f"For each pair: {DEFAULT_GAMES}, or at most {MOST_UNTIL_DECIDED:,} until decided."
        ),
    ] = None,
    seed: run_options.Seed = None,
    players: Annotated[
        str, typer.Option(metavar="A,B,...", help="One plays every list. Two or more are what is compared.")
    ] = "heuristic",
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop as soon as one of two is shown to be better.")
    ] = False,
    margin: Annotated[float, typer.Option(help="Or that the score is this close to a half.")] = 0.05,
    missions: list_options.Missions = None,
    tables: list_options.Tables = None,
    cards: Cards = None,
    rules: list_options.Rules = None,
    format: list_options.Format = None,
    partial: list_options.Partial = False,
    strict: Strict = False,
    paths: reports.Outputs = None,
    threads: run_options.Threads = None,
    scheduler: run_options.Scheduler = None,
    out: run_options.Out = None,
    shard_size: run_options.ShardSize = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Play lists, or players, round robin: a cross table, ratings and a heat map."""
    for path in paths or ():
        run_options.check_writable(path, "--output", lists)
        if format_of(path) in ("png", "svg"):
            pictures()
    with run_options.running("Games", out) as progress:
        result = tournament(
            lists,
            games,
            seed=seed,
            players=list(map(load, players.split(","))),
            until_decided=until_decided,
            margin=margin,
            missions=missions,
            tables=tables,
            cards=list_options.cards(cards),
            rules=rules,
            format=format,
            partial=partial,
            strict=strict,
            warn=list_options.warner(as_json),
            threads=threads,
            scheduler=scheduler,
            out=out,
            shard_size=shard_size,
            progress=progress,
            timeout=timeout,
        )
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)
    for path in paths or ():
        with output.saving(path):
            result.save(path)


def _show(result: Tournament) -> None:
    console, players = output.console(), result.provenance["players"]
    played_by = f", played by {players[0]}" * (len(players) == 1)
    console.print(f"Round robin ({result.provenance['rules']})", style="bold")
    console.print(printable(f"{result.games:,} games from seed {result.seed}{played_by}\n"))
    standings = output.table("", "Entrant", "Score", "95% interval", "Rating", "95% interval", text_columns=2)
    crossed = output.table("", "Score against", *map(str, range(1, len(result.names) + 1)), text_columns=2)
    for place, one in enumerate(result.standings, 1):
        heading = str(place), printable(one.name)
        standings.add_row(*heading, *figures(one.score, ".1%"), *figures(one.rating, "+.0f"))
        row = (result.cross_table[one.entrant][other.entrant] for other in result.standings)
        crossed.add_row(*heading, *("-" if record is None else f"{record.score.mean:.0%}" for record in row))
    console.print(standings)
    console.print()
    console.print(crossed if result.verdict is None else printable(_verdict(result)))
    console.print(
        f"\nA draw counts half. {list_options.footer(result.signature, result.seconds, result.resumed)}"
    )


def _verdict(result: Tournament) -> str:
    after = f"after {result.games:,} games"
    if result.verdict == "even":
        return f"Decided {after}: the score is within {100 * result.margin:g} points of 50%."
    if result.verdict == "undecided":
        return f"Not decided {after}: allow more with --games."
    return f"Decided {after}: {result.standings[0].name} is better."
