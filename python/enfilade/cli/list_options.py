"""What `simulate`, `tournament` and `improve` share when they are given army lists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from enfilade._common.words import printable
from enfilade.cli import battle_options, output

if TYPE_CHECKING:
    from enfilade.contests.armies import CardsByRules
    from enfilade.contests.cautions import Cautions, Warn
    from enfilade.runs.estimates import Estimate

Missions = Annotated[
    list[str] | None, typer.Option("--mission", metavar="NAME", help="Play only this objective. May repeat.")
]
Tables = Annotated[
    list[str] | None, typer.Option("--table", metavar="NAME", help="Play only on this table. May repeat.")
]
Rules = Annotated[str | None, typer.Option("--rules", help="The rule set; the lists' own, or legion-2026.")]
Format = Annotated[
    str | None, typer.Option("--format", help="standard or recon; the lists' own if left out.")
]
Partial = Annotated[bool, typer.Option("--partial", help="Play on without the names that fit no card.")]


def cards(paths: list[str] | None) -> CardsByRules:
    from enfilade.contests.armies import CardsByRules  # slow to load, and a battle file does without

    return CardsByRules(battle_options.cards_for(paths))


def warner(as_json: bool) -> Warn:
    """Prints the cautions before any game: above the result, or as notes if that is JSON."""

    def warn(cautions: Cautions) -> None:
        lines = [f"Not modelled: {', '.join(cautions.unmodelled)}"] * bool(cautions.unmodelled)
        lines += [f"Not legal: {problem}" for problem in cautions.problems]
        for line in [f"Note: {note}" for note in cautions.notes] + lines * as_json:
            output.note(printable(line))
        if lines and not as_json:
            print("\n".join(map(printable, lines)), end="\n\n", flush=True)

    return warn


def shift(estimate: Estimate) -> str:
    """A difference of two scores, in points of a hundred."""
    mean, low, high = (100 * (part or 0) for part in estimate)
    return f"{mean:+.1f} ({low:+.1f} to {high:+.1f})"


def footer(signature: str, seconds: float, resumed: int) -> str:
    return f"Signature {signature}, {seconds:.2f} s" + f", {resumed:,} games resumed" * bool(resumed)
