"""The instruction sets that bulk rolls can run on. All of them give the same results."""

from __future__ import annotations

from enfilade._common import values
from enfilade._core.legion_attack import PATHS, has_path
from enfilade.errors import Error


def available_lanes() -> list[str]:
    """The paths that this build has and this CPU can run, slowest first."""
    return [name for number, name in enumerate(PATHS) if has_path(number)]


def path_number(lanes: object) -> int:
    """The core's number for a path; None is the fastest available."""
    name = available_lanes()[-1] if lanes is None else values.word(lanes, "lanes", PATHS)
    if name not in available_lanes():
        raise Error(f"this build or this CPU has no {name} path", "lanes", available_lanes())
    return PATHS.index(name)
