"""`enfilade odds`: the exact odds of an attack or an exchange."""

from typing import Annotated

import typer

import enfilade
from enfilade._common import rule_sets
from enfilade.cli import legion, output
from enfilade.cli.options import Timeout
from enfilade.cli.scenario_options import AtLeast, Play, Settings, Subject, with_settings


@with_settings
def command(
    subject: Subject,
    settings: Settings,
    play: Play = "best",
    at_least: AtLeast = None,
    paths: Annotated[
        list[str] | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save a .png, .svg, .csv or .json file."),
    ] = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Exact odds of a Legion attack or a Hell Dorado exchange."""
    attack = settings.load(subject)
    odds = enfilade.odds(attack, play=play, at_least=at_least, timeout=timeout)
    for path in paths or ():
        from enfilade.cli.odds_picture import save

        save(odds, path)
    if as_json:
        output.print_json(odds.to_dict())
    elif attack.rules in rule_sets.HELL_DORADO:
        from enfilade.cli.helldorado import show_odds

        show_odds(odds)
    else:
        legion.show_attack(attack, odds.dice)
        legion.show_results(odds.to_dict())
        legion.show_removed(sum(odds.dice.values()), odds.removed)
