"""The short hashes that name cards, battles, jobs and results, and that guard saved states."""

from __future__ import annotations

import hashlib
import json

from enfilade.errors import Error


def hash_of(data: bytes) -> str:
    """Sixteen hex digits."""
    return hashlib.sha256(data).hexdigest()[:16]


def digest(data: object) -> str:
    """A hash of plain JSON, whatever the order of its keys."""
    return hash_of(json.dumps(data, sort_keys=True).encode())


def check_digest(what: str, data: object, found: object) -> None:
    """Refuse data that is not as it was saved."""
    try:
        intact = digest(data) == found
    except (TypeError, ValueError, RecursionError):
        intact = False
    if not intact:
        raise Error("has been altered since it was saved", what)
