"""`enfilade sweep`: try a grid of values on a battle, an attack or an exchange."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import typer

from enfilade._common import values
from enfilade._common.words import printable
from enfilade.cli import battle_options, card_options, output, run_options
from enfilade.cli.options import Csv, Strict, Timeout
from enfilade.cli.run_options import figures
from enfilade.errors import Error, quoted, unknown
from enfilade.play.battle import Battle
from enfilade.runs import grids, subjects
from enfilade.runs.sweeps import Sweep, sweep

_HEADLINES = ("first_wins", "second_wins", "wounds", "damage_to_defender", "damage_to_attacker", "at_least")


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A battle, or a scenario of either game.")],
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="PATH=A,B", help="Values to try, as in attacker.aim=0..3. Repeat it for a grid."
        ),
    ],
    games: Annotated[
        int | None, typer.Option(help="Games in each cell: 1000 for a battle, and exact odds for a scenario.")
    ] = None,
    measure: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="What to print, such as rounds or draws.")
    ] = None,
    seed: run_options.Seed = None,
    start: run_options.Start = 0,
    players: battle_options.Players = None,
    swap: battle_options.Swap = False,
    play: Annotated[str | None, typer.Option(help="For an attack: best (the default) or quick.")] = None,
    at_least: Annotated[
        int | None, typer.Option(help="For an attack: the chance of this many wounds.")
    ] = None,
    cards: card_options.Cards = None,
    strict: Strict = False,
    threads: run_options.Threads = None,
    scheduler: run_options.Scheduler = None,
    out: run_options.Out = None,
    shard_size: run_options.ShardSize = None,
    timeout: Timeout = None,
    as_csv: Csv = False,
    as_json: output.Json = False,
) -> None:
    """Try every combination of some values, with the same dice in each, and compare each with the first."""
    if as_csv + as_json + bool(measure) > 1:
        raise Error("give only one of --csv, --json and --measure")
    axes = [_axis(text) for text in vary]
    grids.distinct(path for path, _ in axes)
    cards_for = cache(battle_options.cards_for(cards))
    subject = subjects.read(file, cards_for)
    with run_options.running("Sweep", out) as progress:
        result = sweep(
            subject,
            dict(axes),
            games,
            seed=seed,
            start=start,
            players=players and battle_options.chosen_players(players),
            swap=swap,
            play=play,
            at_least=at_least,
            cards=cards_for(subject.rules) if isinstance(subject, Battle) else None,
            strict=strict,
            threads=threads,
            scheduler=scheduler,
            out=out,
            shard_size=shard_size,
            progress=progress,
            timeout=timeout,
        )
    if as_json:
        output.print_json(result.to_dict())
    elif as_csv:
        print(result.to_csv(), end="")
    else:
        _show(result, measure)
    output.note_doubts(result.notes)
    output.note_unmodelled(result.unmodelled)


def _axis(text: str) -> tuple[str, Iterable[Any]]:
    """ "path=0..3", "path=light,heavy", or any values in TOML: 'path=[1,2],[3,4]'."""
    path, _, listed = (part.strip() for part in text.partition("="))
    if not path or not listed:
        raise Error(f"must be a path and its values, as in attacker.aim=0,1,2, not {quoted(text)}", "--vary")
    if ends := re.fullmatch(r"(-?\d{1,9}) *\.\. *(-?\d{1,9})", listed):
        first, last = int(ends[1]), int(ends[2])
        step = 1 if first <= last else -1
        return path, range(first, last + step, step)
    return path, _toml(listed) or [(_toml(word) or [word.strip()])[0] for word in listed.split(",")]


def _toml(listed: str) -> list[Any] | None:
    try:
        return list(tomllib.loads(f"values = [{listed}]")["values"])
    except (ValueError, RecursionError):
        return None


def _show(result: Sweep, wanted: list[str] | None) -> None:
    known = {values.fold(name): name for cell in result.cells for name in cell.measures}
    shown = [name for name in wanted or _HEADLINES if values.fold(name) in known]
    console = output.console()
    sampled = result.games is not None
    console.print(
        f"{result.games:,} games in each cell, from seed {result.seed}" if sampled else "Exact odds"
    )
    paths = [printable(path) for path in result.cells[0].values]
    width = 2 if sampled else 1
    for name in (known[values.fold(name)] for name in shown or _HEADLINES if values.fold(name) in known):
        headings = (*("Mean", "95% interval")[:width], *("Difference", "95% paired interval")[:width])
        table = output.table(*paths, *headings, title=printable(name), text_columns=len(paths))
        for cell in result.cells:
            own = figures(cell.measures[name], ".4f") if name in cell.measures else ("", "")
            gap = figures(cell.differences[name], "+.4f") if name in cell.differences else ("", "")
            table.add_row(
                *(printable(grids.text(value)) for value in cell.values.values()), *own[:width], *gap[:width]
            )
        console.print()
        console.print(table)
    # The measures are known only after the run, which a misspelt name should not waste.
    for name in wanted or ():
        if name not in shown:
            raise unknown("measure", name, known.values(), "--measure")
