"""`enfilade profiles`: keep Hell Dorado profiles for every later command."""

from typing import Annotated

import typer

from enfilade._common import user_data
from enfilade._common.words import counted
from enfilade.cli import output
from enfilade.helldorado import imported

command = typer.Typer(help="Import Hell Dorado profiles, for every later command.", no_args_is_help=True)


@command.command("import")
def import_files(
    files: Annotated[list[str], typer.Argument(help="Profiles in TOML, JSON or CSV.")],
    as_json: output.Json = False,
) -> None:
    """Keep profiles in your data folder, in place of any earlier import."""
    count, path = len(imported.keep(files)), user_data.path(user_data.PROFILES)
    if as_json:
        output.print_json({"profiles": count, "path": path})
    else:
        print(f"Imported {counted(count, 'profile')}\nKept in {path}")


@command.command()
def forget(as_json: output.Json = False) -> None:
    """Remove the imported profiles."""
    removed = user_data.remove(user_data.PROFILES)
    if as_json:
        output.print_json({"removed": removed})
    else:
        print("Removed the imported profiles." if removed else "No profiles were imported.")
