"""`enfilade improve`: search for changes that make a list win more."""

from typing import Annotated

import typer

from enfilade._common.words import counted, printable
from enfilade.cli import battle_options, list_options, output, run_options
from enfilade.cli.card_options import Cards
from enfilade.cli.options import Strict, Timeout
from enfilade.cli.run_options import figures
from enfilade.contests.improving import Change, Improvement, improve
from enfilade.contests.records import Record
from enfilade.errors import Error


def command(
    lists: Annotated[
        list[str],
        typer.Argument(metavar="LIST", help="The list or the company to improve.", show_default=False),
    ],
    against: Annotated[
        list[str] | None, typer.Option(metavar="LIST...", help="The field: one or more lists to beat.")
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Write the best list, as JSON.")] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A unit or an upgrade to leave alone. May repeat."),
    ] = None,
    max_change: Annotated[
        int | None, typer.Option(metavar="POINTS", help="The most that may be taken out, or put in.")
    ] = None,
    steps: Annotated[int, typer.Option(help="The most changes to make.")] = 3,
    games: Annotated[
        int | None, typer.Option(help="The most to play in all. The default takes about a minute.")
    ] = None,
    seed: run_options.Seed = None,
    players: battle_options.Players = None,
    missions: list_options.Missions = None,
    tables: list_options.Tables = None,
    cards: Cards = None,
    rules: list_options.Rules = None,
    format: list_options.Format = None,
    partial: list_options.Partial = False,
    points: Annotated[int | None, typer.Option(help="A points limit, in place of the format's.")] = None,
    strict: Strict = False,
    threads: run_options.Threads = None,
    scheduler: run_options.Scheduler = None,
    out: run_options.Out = None,
    shard_size: run_options.ShardSize = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Search for legal changes that make a list win more against a field, and confirm them on fresh seeds."""
    if not against:
        raise Error("is missing: name one or more lists to beat", "--against")
    # An option takes one word, so the lists that follow the first after --against arrive as arguments.
    army, field = lists[0], [*against, *lists[1:]]
    if save is not None:
        run_options.check_writable(save, "--save", [army, *field])
    with run_options.running("Games", out) as progress:
        result = improve(
            army,
            field,
            games,
            keep=keep or (),
            max_change=max_change,
            steps=steps,
            seed=seed,
            players=battle_options.chosen_players(players),
            missions=missions,
            tables=tables,
            cards=list_options.cards(cards),
            rules=rules,
            format=format,
            partial=partial,
            points=points,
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
    if save is not None:
        with output.saving(save):
            result.save(save)


def _show(result: Improvement) -> None:
    console = output.console()
    players = " against ".join(dict.fromkeys(result.provenance["players"]))
    console.print(printable(f"{result.name} against {', '.join(result.against)}"), style="bold")
    tried = counted(result.candidates, "candidate")
    console.print(f"{tried} in {result.games:,} games from seed {result.seed}, {players}")
    lines = ["", f"As it is, it scores {_score(result.before)}."]
    for number, change in enumerate(result.changes, 1):
        lines += _change(f"Change {number}", change)
    if result.changes:
        lines += [
            "",
            f"Changed, it scores {_score(result.after)}: a gain of {list_options.shift(result.gain)}.",
        ]
    elif not result.candidates:
        lines += ["No legal change was found within what may be changed."]
    else:
        lines += ["No change was shown to be better. More --games can find smaller gains."]
    for change in result.unconfirmed:
        lines += _change("Not borne out, and not made", change)
    lines += [
        "",
        "These figures are from games that had no part in choosing the changes. A draw counts half.",
    ]
    lines += [list_options.footer(result.signature, result.seconds, result.resumed)]
    console.print("\n".join(map(printable, lines)), soft_wrap=True)


def _change(heading: str, change: Change) -> list[str]:
    lines = [
        *change.edits,
        *[f"Not modelled on these cards: {', '.join(change.unmodelled)}"] * bool(change.unmodelled),
    ]
    return [
        "",
        f"{heading}: gain {list_options.shift(change.gain)}, {change.points} points",
        *(f"  {line}" for line in lines),
    ]


def _score(record: Record) -> str:
    return "{} ({})".format(*figures(record.score, ".1%"))
