"""`enfilade summary`: one Legion army at a glance."""

from typing import Annotated

import typer

from enfilade._common import rule_sets
from enfilade._common.words import printable
from enfilade.cli import card_options, output, reports
from enfilade.cli.options import Strict, Threads, Timeout
from enfilade.legion.summaries import Summary, summary


def command(
    army: Annotated[str, typer.Argument(metavar="LIST", help="An army list's file.")],
    rules: card_options.Rules = rule_sets.DEFAULT,
    cards: card_options.Cards = None,
    strict: Strict = False,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """One Legion list's dice by range, toughness and anti-armor, and what hurts it most."""
    chosen = card_options.chosen(cards, rules)
    result = summary(army, rules=rules, cards=chosen, strict=strict, threads=threads, timeout=timeout)
    if as_json:
        output.print_json(result.to_dict())
    else:
        _show(result)
    for note in result.notes:
        output.note(printable(note))
    output.note_unmodelled(result.unmodelled)


def _show(result: Summary) -> None:
    total = result.total
    units, bands = [*result.units, total], list(total.dice)
    dice = [
        ("Dice by range", *bands),
        *((unit.name, *(_pool(unit.dice.get(band, {})) for band in bands)) for unit in units),
        ("Mean wounds on red defense", *(f"{total.mean_wounds[band]:.1f}" for band in bands)),
    ]
    toughness = [
        ("Toughness and anti-armor", "Points", "Wounds", "Hits to defeat", "Wounds on Armor"),
        *(
            (u.name, str(u.points), str(u.wounds), f"{u.hits_to_defeat:.1f}", f"{u.armor_wounds:.2f}")
            for u in units
        ),
    ]
    threats = [
        ("What hurts it most, for its cost", "Points", "Points removed", "Best target"),
        *(
            (t.name, str(t.points), f"{t.points_removed:.1f}", t.best_target.partition(" + ")[0])
            for t in result.threats
        ),
    ]
    print(printable(f"{result.title}: {len(result.units)} units, {total.points} points"))
    for rows in (dice, toughness, threats):
        print("", *reports.aligned(rows), sep="\n")


def _pool(dice: dict[str, int]) -> str:
    return " ".join(f"{count}{colour[0]}" for colour, count in dice.items() if count) or "-"
