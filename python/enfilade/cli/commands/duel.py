"""`enfilade duel`: the exact odds of a Hell Dorado fight to the death."""

from typing import Annotated

import typer

from enfilade.cli import card_options
from enfilade.cli.helldorado import show_duel
from enfilade.cli.options import Strict, Timeout
from enfilade.cli.output import Json, print_json
from enfilade.helldorado.duels import duel


def command(
    first: Annotated[str, typer.Argument(help="A profile's name or file; or, alone, a scenario file.")],
    second: Annotated[str | None, typer.Argument(help="The other profile's name or file.")] = None,
    cards: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Your profiles, in TOML or CSV. May be repeated.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="A rule file.")] = None,
    vae_victis: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="A B", help="The bonus that each buys in every exchange."),
    ] = None,
    cmd: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="A B", help="The CMD that each can spend; else its card's."),
    ] = None,
    cursed: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Each one's curse, as x/y or 0.")
    ] = None,
    strict: Strict = False,
    timeout: Timeout = None,
    as_json: Json = False,
) -> None:
    """Hell Dorado: the exact chance that each of two fighters wins a fight to the death."""
    result = duel(
        first,
        second,
        cards=card_options.files_in(cards),
        rules=rules,
        vae_victis=vae_victis,
        cmd=cmd,
        cursed=cursed,
        strict=strict,
        timeout=timeout,
    )
    if as_json:
        print_json(result.to_dict())
    else:
        show_duel(result)
