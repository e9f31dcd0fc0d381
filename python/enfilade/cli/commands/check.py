"""`enfilade check`: whether an army list or a company is legal."""

import sys
from typing import Annotated

import typer

from enfilade import armies
from enfilade._common.words import counted
from enfilade.cards.model import in_words
from enfilade.cli import card_options, output
from enfilade.legion.army.checking import ListCheck
from enfilade.legion.lists.reading import open_document, rules_for


def command(
    army: Annotated[
        str,
        typer.Argument(
            metavar="LIST",
            help="A Legion list or its share link, a Hell Dorado company, or - for standard input.",
        ),
    ] = "-",
    cards: card_options.Cards = None,
    rules: Annotated[str | None, typer.Option(help="The rule set; the list's own, or legion-2026.")] = None,
    format: Annotated[
        str | None,
        typer.Option(help="standard, recon, escalation or grand-army; the list's own if left out."),
    ] = None,
    points: Annotated[int | None, typer.Option(help="A points limit, in place of the format's.")] = None,
    as_json: output.Json = False,
) -> None:
    """Say whether an army list is legal, with every problem. Exits with 1 if it is not."""
    if army == "-" and sys.stdin.isatty():
        output.note("Paste the list, then press Ctrl-D (Ctrl-Z and Enter on Windows).")
    document = open_document(army)
    is_company = armies.is_company(document, rules)
    chosen = cards if is_company else card_options.chosen(cards, rules_for(document, rules=rules))
    verdict = armies.check(document, cards=chosen, rules=rules, format=format, points=points)
    if as_json:
        output.print_json(verdict.to_dict())
    else:
        _show(verdict)
    raise typer.Exit(0 if verdict.legal else 1)


def _show(verdict: armies.Check) -> None:
    console = output.console()
    about, total = [], f"{verdict.points} of {verdict.limit} points"
    if isinstance(verdict, ListCheck):
        army = verdict.army
        about = [in_words(army.faction), army.battle_force, verdict.format, army.rules]
        total += "" if army.stated_points is None else f" (the list says {army.stated_points})"
    heading = (verdict.name, ", ".join(filter(None, about)))
    console.print(": ".join(filter(None, heading)), style="bold", soft_wrap=True)
    table = output.table("Unit", "Upgrades", "Points", text_columns=2)
    for unit in verdict.units:
        table.add_row(unit.name, ", ".join(unit.upgrades), "?" if unit.points is None else str(unit.points))
    console.print(table)
    sections = {
        "Problems": [problem.message for problem in verdict.problems],
        "Not checked": verdict.unchecked,
        "Not modelled": verdict.unmodelled,
        "Notes": verdict.notes,
    }
    for title, lines in sections.items():
        if lines:
            console.print(f"\n{title}", style="bold")
            console.print("\n".join(f"  {line}" for line in lines), soft_wrap=True)
    ruling = "Legal" if verdict.legal else f"Not legal, {counted(len(verdict.problems), 'problem')}"
    summary = f"\n{ruling}: {counted(len(verdict.units), 'unit')}, {total}"
    console.print(summary, style="bold green" if verdict.legal else "bold red", soft_wrap=True)
