"""Finds the commands, and makes one application of them."""

import importlib
import pkgutil
from typing import Annotated

import typer

import enfilade
from enfilade.cli import commands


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
