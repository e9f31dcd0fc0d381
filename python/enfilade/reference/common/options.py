"""The arguments that the reference's questions share."""

from __future__ import annotations

from collections.abc import Callable

from enfilade._common import limits, values
from enfilade.reference.common.tree import Worth


def objective(play: str, at_least: int | None) -> Callable[[int], Worth] | None:
    """What so much damage is worth to the attacker, or None at quick play, which weighs nothing."""
    goal = values.at_least(at_least)
    if values.play(play) == "quick":
        return None
    return lambda damage: (damage,) if goal is None else (int(damage >= goal), damage)


def indices(n: int, start: int) -> range:
    """The places in a run of `n` items from `start`."""
    first = values.whole(start, "start", 0, limits.LAST_INDEX)
    return range(first, first + values.whole(n, "n", 0, limits.ROLLS))
