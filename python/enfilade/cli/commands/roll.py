"""`enfilade roll`: one attack step by step, or a histogram of many."""

from typing import Annotated

import typer

import enfilade
from enfilade._common import limits, rule_sets, values
from enfilade.cli import legion, output
from enfilade.cli.options import Threads, Timeout
from enfilade.cli.scenario_options import AtLeast, Play, Settings, Subject, with_settings
from enfilade.errors import Error


@with_settings
def command(
    subject: Subject,
    settings: Settings,
    n: Annotated[int, typer.Option("-n", "--rolls", help="How many. More than one gives a histogram.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    start: Annotated[int, typer.Option(help="The index of the first attack in the seed's run.")] = 0,
    faces: Annotated[str | None, typer.Option(help="Resolve these faces, in the order thrown.")] = None,
    play: Play = "best",
    at_least: AtLeast = None,
    threads: Threads = None,
    timeout: Timeout = None,
    as_json: output.Json = False,
) -> None:
    """Throw one attack step by step, or many for a histogram."""
    attack = settings.load(subject)
    if values.whole(n, "--rolls", 1, limits.ROLLS) == 1:
        result = enfilade.throw(
            attack, seed=seed, index=start, faces=faces, play=play, at_least=at_least, timeout=timeout
        )
    elif faces is None:
        result = enfilade.roll(
            attack, n, seed=seed, start=start, play=play, at_least=at_least, threads=threads, timeout=timeout
        )
    else:
        raise Error("scripts one attack, so it cannot go with --rolls", "--faces")
    if as_json:
        return output.print_json(result.to_dict())

    is_legion = attack.rules in rule_sets.LEGION
    if is_legion:
        legion.show_attack(attack)
    if n == 1:
        output.console().print(*result.steps, sep="\n")
        if result.seed is not None:
            output.note(f"Again with --seed {result.seed}" + (f" --start {start}" if start else ""))
    elif is_legion:
        legion.show_results(result.to_dict())
    else:
        from enfilade.cli.helldorado import show_rolls

        show_rolls(result)
    return None
