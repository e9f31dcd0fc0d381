"""`enfilade cards export`: a whole card set as one file, for the calculator and the JavaScript package."""

import json
import os
from typing import Annotated

import typer

from enfilade._common import files, rule_sets
from enfilade.cards.card_set import FORMAT
from enfilade.cli import card_options, output
from enfilade.cli.card_options import Cards, Rules
from enfilade.errors import Error


def export(
    file: Annotated[str, typer.Argument(help="The JSON file to write, or - for standard output.")] = "-",
    cards: Cards = None,
    rules: Rules = rule_sets.DEFAULT,
    as_json: output.Json = False,
) -> None:
    """Write the cards that other commands would use as one file, which the calculator page loads."""
    card_set = card_options.chosen(cards, rules)
    text = json.dumps(card_set.to_dict(), separators=(",", ":"))
    if file == "-":
        print(text)
        return
    # Legion HQ's file is called cards.json too, and `import` takes it in this very place.
    if os.path.isfile(file) and os.path.getsize(file) and FORMAT not in files.read_text(file)[:200]:
        raise Error("is not an exported card set, so it is not replaced: choose another name", source=file)
    files.write_json(file, text)
    if as_json:
        output.print_json({"path": file, "hash": card_set.hash})
    else:
        print(f"Wrote {len(card_set.units)} units and {len(card_set.upgrades)} upgrades to {file}")
