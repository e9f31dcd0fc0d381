"""`enfilade baseline`: pin a folder's answers, and check them later."""

from typing import Annotated

import typer

from enfilade import baseline
from enfilade._common.words import counted, printable
from enfilade.baseline import stored
from enfilade.baseline.checking import DEFAULT_TOLERANCE
from enfilade.cli import output, progress
from enfilade.cli.options import Threads, Timeout

command = typer.Typer(no_args_is_help=True, help="Pin the answers for a folder of scenarios and battles.")

Folder = Annotated[str, typer.Argument(metavar="DIR", help="A folder of scenarios and battles.")]


@command.command()
def record(
    folder: Folder,
    cards: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Legion card files, or 'builtin'. Imported cards are never used."),
    ] = None,
    games: Annotated[int | None, typer.Option(help="Games of each battle; 1000 at first.")] = None,
    seed: Annotated[int | None, typer.Option(help="The battles' seed; 1 at first.")] = None,
    players: Annotated[str | None, typer.Option(help="The battles' player; heuristic at first.")] = None,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Store today's answers in the folder. An option that is left out stays as it was last recorded."""
    with progress.bar("Recording") as report:
        recorded = baseline.record(
            folder,
            cards=_files(cards),
            games=games,
            seed=seed,
            players=players,
            threads=threads,
            progress=report,
            timeout=timeout,
        )
    if as_json:
        output.print_json(recorded.to_dict())
    else:
        print(f"Recorded {counted(len(recorded.files), 'file')} in {stored.as_folder(folder) / stored.NAME}")
    if recorded.skipped:
        output.note(printable(f"Neither a scenario nor a battle: {', '.join(recorded.skipped)}"))
    output.note_doubts(f"{name}: {note}" for name, entry in recorded.files.items() for note in entry.notes)
    output.note_unmodelled(sorted({name for entry in recorded.files.values() for name in entry.unmodelled}))


@command.command()
def check(
    folder: Folder,
    tolerance: Annotated[float, typer.Option(help="How far an answer may move.")] = DEFAULT_TOLERANCE,
    battle_tolerance: Annotated[
        float | None, typer.Option(help="How far a battle's answer may move, if that differs.")
    ] = None,
    noise: Annotated[
        float, typer.Option(help="Let a battle's answer move this many times its sampling noise.")
    ] = 0,
    cards: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Try these Legion cards, or 'builtin', in place of the recorded."),
    ] = None,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Say what has moved and by how much, and exit with 1 if anything has."""
    with progress.bar("Checking") as report:
        found = baseline.check(
            folder,
            tolerance=tolerance,
            battle_tolerance=battle_tolerance,
            noise=noise,
            cards=_files(cards),
            threads=threads,
            progress=report,
            timeout=timeout,
        )
    if as_json:
        output.print_json(found.to_dict())
    else:
        print(found)
    raise typer.Exit(0 if found.passed else 1)


def _files(cards: list[str] | None) -> list[str] | None:
    return [path for path in cards if path != "builtin"] if cards else None
