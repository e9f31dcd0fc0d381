"""The `--cards` option, and which cards a command uses without it."""

import os
from typing import TYPE_CHECKING, Annotated, Any

import typer

from enfilade._common import limits, rule_sets, user_data
from enfilade._common.file_kinds import kinds_of
from enfilade.cards.card_set import CardSet, builtin
from enfilade.cli.output import note

if TYPE_CHECKING:
    from enfilade.helldorado.library import Library

Cards = Annotated[
    list[str] | None,
    typer.Option(
        "--cards",
        metavar="FILE",
        help="Legion HQ's cards.json, your own TOML or CSV cards or profiles, or 'builtin'. May repeat.",
    ),
]
Rules = Annotated[str, typer.Option("--rules", help="legion-2026, legion-2018 or legion-preview.")]


def _files(paths: list[str] | None) -> list[str]:
    return [path for path in paths or () if path != "builtin"]


def files_in(paths: list[str] | None) -> list[Any]:
    """Hell Dorado's `cards`: the files of profiles, over those that the user has imported."""
    from enfilade.helldorado import imported

    mine = None if "builtin" in (paths or ()) else imported.kept()
    return [*([mine] if mine else []), *_files(paths)]


def means_profiles(names: list[str], paths: list[str] | None) -> bool:
    """Whether these names or files are Hell Dorado's, for a command that serves both games."""
    return _are_profiles([*names, *_files(paths)]) or any(name in _known_profiles(paths) for name in names)


def means_fighters(names: list[str], paths: list[str] | None) -> bool:
    """The same for the two sides of an attack, each of which may be part of a name."""
    if _are_profiles([*names, *_files(paths)]):
        return True
    if all(builtin()._unit_names.partly(name[: limits.NAME].partition("+")[0]) for name in names):
        return False  # which spares the loading of any profile
    known = _known_profiles(paths)
    return any(name in known for name in names) or all(map(known._partly, names))


def _are_profiles(paths: list[str]) -> bool:
    return any("profiles" in kinds_of(path) for path in paths)


def _known_profiles(paths: list[str] | None) -> "Library":
    from enfilade.helldorado.library import load_profiles

    return load_profiles(files_in([path for path in paths or () if path == "builtin"]))


def chosen(paths: list[str] | None, rules: str | None = rule_sets.DEFAULT) -> CardSet:
    """The files over the user's imported cards, or over the built-in ones if none suit the rules."""
    starter = builtin(rules or rule_sets.DEFAULT)
    files = _files(paths)
    if not files and not os.path.exists(user_data.path(user_data.CARDS)):
        return starter
    from enfilade.cards.loading import imported, layered  # slow to load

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
