"""Finds the commands, runs one, and turns a refusal into a message and exit status 2."""

import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated

import typer

import enfilade
from enfilade.cli import commands
from enfilade.errors import Error


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"enfilade {enfilade.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Exact odds, bulk dice and whole battles for Star Wars: Legion and Hell Dorado."""


def build(only: str | None = None) -> typer.Typer:
    """The application. Naming a command spares the imports of the others."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
    for name in [only] if only in names else names:
        command = importlib.import_module(f"{commands.__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run the command line. Always ends in SystemExit."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build(arguments[0] if arguments else None)(arguments, prog_name="enfilade")
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except (OSError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(2)
