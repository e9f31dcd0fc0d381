"""What saved battles, states and replays have in common."""

from __future__ import annotations

import hashlib
import json

from enfilade.errors import Error, quoted


def digest(data: object) -> str:
    """A hash of plain JSON, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def check_digest(what: str, data: object, found: object) -> None:
    """Refuse data that is not as it was saved."""
    try:
        intact = digest(data) == found
    except (TypeError, ValueError, RecursionError):
        intact = False
    if not intact:
        raise Error("has been altered since it was saved", what)


def check_version(what: str, found: object, known: int) -> None:
    """Refuse a saved thing that is in any other version of its format."""
    if type(found) is not int or found != known:
        cause = f"this {what} was saved in format {quoted(found)}, and this Enfilade reads format {known}"
        raise Error(cause, "version")
