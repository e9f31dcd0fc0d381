"""`enfilade replay`: check, print and draw one game."""

import os
from typing import Annotated

import typer

from enfilade._common import files
from enfilade.cli import battle_options, output
from enfilade.cli.card_options import Cards
from enfilade.cli.options import Timeout
from enfilade.errors import Error
from enfilade.play.replays import replay


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A saved replay, or a battle with --seed.")],
    seed: Annotated[int | None, typer.Option(help="The seed of a run of the battle.")] = None,
    game: Annotated[int | None, typer.Option(help="The game's index in that run; 0 unless given.")] = None,
    players: battle_options.Players = None,
    swap: battle_options.Swap = False,
    cards: Cards = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Save the game as JSON Lines.")] = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a page that steps through it.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Do not print the game.")] = False,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Check a saved game against today's rules and print it, or play one game of a run again."""
    paths = [os.path.realpath(path) for path in (file, save, html) if path is not None]
    if len(set(paths)) < len(paths):
        raise Error("the input, --save and --html must be different files")
    played = replay(
        file if seed is None else battle_options.battle(file, cards),
        game=game,
        seed=seed,
        players=players and battle_options.chosen_players(players),
        swap=swap,
        cards=cards or None if seed is None else None,
        timeout=timeout,
    )
    if save is not None:
        played.save(save)
    if html is not None:
        files.write_atomically(html, played.html())
    if as_json:
        output.print_json(played.to_dict())
    elif not quiet:
        print(played.text(), end="")
    output.note_unmodelled(played.unmodelled)
    if not played.matches:
        output.note(f"Today's rules give another game: {played.difference}")
        raise typer.Exit(1)
    if seed is None:
        output.note("Checked: today's rules give this same game.")
