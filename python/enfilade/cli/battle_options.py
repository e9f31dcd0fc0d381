"""How a command reads a battle and its players."""

from collections.abc import Callable
from typing import Annotated

import typer

from enfilade._common import rule_sets
from enfilade.cli import card_options, output
from enfilade.play import players
from enfilade.play.battle import Battle, from_file

Players = Annotated[
    str | None,
    typer.Option(
        "--players",
        metavar="A,B",
        help="heuristic (the default), heuristic/1, search, search@ROLLOUTS, random, or module:function. "
        "One name plays both sides.",
    ),
]
Swap = Annotated[bool, typer.Option("--swap", help="Exchange table edges in every other game.")]


def battle(path: str, cards: list[str] | None) -> Battle:
    loaded = from_file(path, cards_for(cards))
    output.note_doubts(loaded.notes)
    return loaded


def cards_for(cards: list[str] | None) -> Callable[[str], object]:
    """Legion's rules take the cards that every command does; Hell Dorado's, any files of profiles."""
    return lambda rules: (
        card_options.chosen(cards, rules)
        if rule_sets.GAMES.get(rules) == "legion"
        else card_options.files_in(cards) or None
    )


def chosen_players(names: str | None) -> tuple[players.Player, players.Player]:
    return players.pair([players.load(name) for name in (names or "heuristic").split(",")])
