"""`enfilade advise`: what to do with dice as they fell."""

from typing import Annotated

import typer

import enfilade
from enfilade._common.words import counted
from enfilade.cli import legion, output
from enfilade.cli.charts import percent
from enfilade.cli.options import Timeout
from enfilade.cli.scenario_options import AtLeast, Settings, Subject, with_settings
from enfilade.legion.advice import Advice

_SHOWN = 6
_TARGETING = "attacker.keywords.advanced_targeting"


@with_settings
def command(
    subject: Subject,
    settings: Settings,
    faces: Annotated[str, typer.Option(help='The dice as they fell: "red: hit blank, white: 2 surges".')],
    targeting_spent: Annotated[
        bool,
        typer.Option("--targeting-spent", help="--aim already counts what is left of Advanced Targeting."),
    ] = False,
    at_least: AtLeast = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """What to reroll or keep, with the tokens that you have left."""
    if targeting_spent:
        settings.changes = [*(settings.changes or ()), f"{_TARGETING}=0"]
    advice = enfilade.advise(settings.load(subject), faces, at_least=at_least, timeout=timeout)
    if granted := advice.attack.values[_TARGETING]:
        output.note(
            f"Advanced Targeting adds {counted(granted, 'aim token')} to those given. "
            "Once any is spent, pass --targeting-spent, and count all that are left in --aim."
        )
    if as_json:
        output.print_json(advice.to_dict())
    else:
        _show(advice)


def _show(advice: Advice) -> None:
    console = output.console()
    legion.show_attack(advice.attack)
    console.print(f"Best: {advice.best}", style="bold")
    if advice.best.token is None and advice.if_kept:
        console.print(f"Then {', and '.join(advice.if_kept)}.")
    if second := advice.next_best:
        cost = (
            f"{second.cost:.6f} wounds"
            if second.chance_cost is None
            else f"{percent(second.chance_cost)} of the chance"
        )
        console.print(f"Next best: {second}, which costs {cost}")

    chance = [f"{advice.at_least}+ wounds"] if advice.at_least else []
    table = output.table("choice", *chance, "mean wounds", "cost")
    for rank, option in enumerate(advice.options):
        if rank < _SHOWN or option.token is None:
            chance = [] if option.chance is None else [percent(option.chance)]
            table.add_row(str(option), *chance, f"{option.mean:.6f}", f"{option.cost:.6f}")
    console.print("", table)
