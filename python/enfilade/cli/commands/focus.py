"""`enfilade focus`: several attacks in a row on one unit."""

from typing import Annotated, Any

import typer

import enfilade
from enfilade._common import rule_sets, values
from enfilade._common.file_kinds import explained
from enfilade._core.legion_attack import MAX_ORDERED
from enfilade.cli import card_options, legion, output
from enfilade.cli.charts import percent
from enfilade.cli.options import Timeout
from enfilade.cli.scenario_options import AtLeast, Play, Settings, with_settings
from enfilade.errors import Error
from enfilade.legion.dice_text import pool_text
from enfilade.legion.focus_fire import FocusOdds

_ORDERS_SHOWN = 5


@with_settings
def command(
    subject: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE | ATTACKER... DEFENDER", help="A focus file, or units with the defender last."
        ),
    ],
    settings: Settings,
    order: Annotated[
        str, typer.Option(help=f"given, or best to try every order of up to {MAX_ORDERED}.")
    ] = "given",
    play: Play = "best",
    at_least: AtLeast = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Several attacks in a row on one unit, and the order with the best chance of a kill."""
    try:
        data: dict[str, Any] = {"attackers": subject[:-1], "defender": {"unit": subject[-1]}}
        data = values.merged(
            data if len(subject) > 1 else settings.read_file(subject[0]), settings.overrides()
        )
        cards = card_options.chosen(settings.cards, data.get("rules", rule_sets.DEFAULT))
        result = enfilade.focus(
            data,
            order=order,
            play=play,
            at_least=at_least,
            cards=cards,
            strict=settings.strict,
            timeout=timeout,
        )
    except Error as error:
        raise error if len(subject) > 1 else explained(error, subject[0], "focus") from None
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)


def _show(result: FocusOdds) -> None:
    console = output.console()
    for place in result.order:
        if title := result.attacks[place].title:
            console.print(f"{place + 1}. {title}")
    console.print(f"Rules: {result.attacks[0].rules}\n")
    steps = output.table("attack", "pool", "mean wounds so far", "kill chance so far", text_columns=2)
    for place, step in zip(result.order, result.steps, strict=True):
        kill = "" if step.kill_chance is None else percent(step.kill_chance)
        pool = pool_text(result.attacks[place].dice.items())
        steps.add_row(f"{place + 1}. {step.attacker}", pool, f"{step.mean_wounds:.3f}", kill)
    console.print(steps, "")
    if result.unmodelled:
        console.print(f"Not modelled: {', '.join(result.unmodelled)}\n", style="yellow")
    legion.show_results(result.to_dict())

    if result.orders:
        orders = output.table("order", f"{result.at_least}+ wounds" if result.at_least else "", "mean wounds")
        for rank, tried in enumerate(result.orders):
            if (
                rank < _ORDERS_SHOWN
                or rank == len(result.orders) - 1
                or list(tried.order) == sorted(tried.order)
            ):
                chance = "" if tried.chance is None else percent(tried.chance)
                orders.add_row(
                    ", ".join(str(place + 1) for place in tried.order), chance, f"{tried.mean:.3f}"
                )
        console.print("", orders)
    elif 1 < len(result.order) <= MAX_ORDERED:
        output.note("`--order best` finds the order with the best chance.")
