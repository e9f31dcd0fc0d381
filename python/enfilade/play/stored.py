"""What saved battles, states and replays have in common."""

from __future__ import annotations

from enfilade.errors import Error, quoted


def check_version(what: str, found: object, known: int) -> None:
    """Refuse a saved thing that is in any other version of its format."""
    if type(found) is not int or found != known:
        cause = f"this {what} was saved in format {quoted(found)}, and this Enfilade reads format {known}"
        raise Error(cause, "version")
