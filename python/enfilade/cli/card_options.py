"""The `--cards` option, and which cards a command uses without it."""

from typing import Annotated

import typer

from enfilade._common import rule_sets
from enfilade._common.file_kinds import kinds_of
from enfilade.cards.card_set import CardSet, builtin
from enfilade.cards.loading import imported, layered
from enfilade.cli.output import note
from enfilade.helldorado import library

Cards = Annotated[
    list[str] | None,
    typer.Option(
        "--cards",
        metavar="FILE",
        help="Legion HQ's cards.json, your own TOML or CSV cards or profiles, or 'builtin'. May repeat.",
    ),
]
Rules = Annotated[str, typer.Option("--rules", help="legion-2026, legion-2018 or legion-preview.")]


def files_in(paths: list[str] | None) -> list[str]:
    return [path for path in paths or () if path != "builtin"]


def means_profiles(names: list[str], paths: list[str] | None) -> bool:
    """Whether these names or files are Hell Dorado's, for a command that serves both games."""
    if any("profiles" in kinds_of(path) for path in (*names, *files_in(paths))):
        return True
    return any(name in library.builtin() for name in names)


def chosen(paths: list[str] | None, rules: str | None = rule_sets.DEFAULT) -> CardSet:
    """The files over the user's imported cards, or over the built-in ones if none suit the rules."""
    starter = builtin(rules or rule_sets.DEFAULT)
    files = files_in(paths)

    def beneath() -> CardSet:
        mine = None if "builtin" in (paths or ()) else imported()
        if mine is None or mine.edition != starter.edition:
            return starter
        note(f"Using your imported cards ({mine.source}); `--cards builtin` uses the built-in ones.")
        return mine

    cards = layered(files, beneath)
    if cards.edition != starter.edition:
        note(f"These are {cards.edition} cards, and these rules were written for {starter.edition} ones.")
    for problem in cards.problems if files else ():
        note(f"Card not loaded: {problem}")
    return cards
