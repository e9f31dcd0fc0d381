"""The options that the commands which play many games share, and how they print an estimate."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from enfilade.cli import output, progress
from enfilade.errors import Error

Seed = Annotated[int | None, typer.Option("--seed", help="Decides every game. A new one unless given.")]
Start = Annotated[int, typer.Option("--start", help="The index of the first game.")]
Threads = Annotated[
    int | None, typer.Option("--threads", help="One for each core unless given; on a cluster, 1 for a shard.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="URL", help="Run on the Dask cluster at this address.")
]
Out = Annotated[
    str | None,
    typer.Option(
        "--out", metavar="DIR", help="Write a Parquet row for each game, and resume from those there."
    ),
]
ShardSize = Annotated[int | None, typer.Option("--shard-size", help="Games in each shard.")]


@contextmanager
def running(label: str, out: str | None) -> Iterator[Callable[[int, int], None] | None]:
    """Gives a run its progress bar, and says how to go on after Ctrl-C."""
    # Dask logs a traceback for each broken connection. The ones that matter reach the user as refusals.
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with progress.bar(label) as report:
            yield report
    except KeyboardInterrupt:
        output.note("Stopped." + (f" The same command resumes from {out}." if out else ""))
        raise typer.Exit(130) from None
    finally:
        logging.disable(before)


def check_writable(path: str, option: str, inputs: Iterable[str]) -> None:
    """Refuse before the games what would be refused, or regretted, after them."""
    target = os.path.realpath(path)
    if target in map(os.path.realpath, inputs):
        raise Error("would write over a file that the command reads", option)
    folder = os.path.dirname(target)
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    if (
        os.path.isdir(target)
        or not os.path.isdir(folder)
        or not (os.path.exists(target) or os.access(folder, os.W_OK))
    ):
        raise Error("cannot be written", option, source=path)


def figures(estimate: tuple[float, float | None, float | None], form: str) -> tuple[str, str]:
    """A mean and its interval, in a format such as ".1%"."""
    mean, low, high = estimate
    return format(mean, form), "" if low is None else f"{low:{form}} to {high:{form}}"
