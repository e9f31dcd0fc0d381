"""`enfilade roll`: one attack step by step, or a histogram of many."""

from typing import Annotated, Any

import typer

import enfilade
from enfilade._common import limits, rule_sets, values
from enfilade._common.long_calls import Deadline
from enfilade.cli import histograms, legion, output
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
    is_legion = attack.rules in rule_sets.LEGION
    choices: dict[str, Any] = {"play": play, "at_least": at_least}
    if values.whole(n, "--rolls", 1, limits.ROLLS) == 1:
        thrown = enfilade.throw(attack, seed=seed, index=start, faces=faces, timeout=timeout, **choices)
        if as_json:
            return output.print_json(thrown.to_dict())
        if is_legion:
            legion.show_attack(attack)
        output.console().print(*thrown.steps, sep="\n")
        if thrown.seed is not None:
            output.note(f"Again with --seed {thrown.seed}" + (f" --start {start}" if start else ""))
        return None
    if faces is not None:
        raise Error("scripts one attack, so it cannot go with --rolls", "--faces")

    choices |= {"seed": values.seed(seed), "threads": threads}
    deadline = Deadline(timeout)
    result = histograms.in_parts(
        n,
        lambda done, count: enfilade.roll(
            attack, count, start=start + done, timeout=deadline.left(), **choices
        ).to_dict(),
    )
    if as_json:
        output.print_json(result)
    elif is_legion:
        legion.show_attack(attack)
        legion.show_results(result)
    else:
        from enfilade.cli.helldorado import show_rolls

        show_rolls(attack, result)
    return None
