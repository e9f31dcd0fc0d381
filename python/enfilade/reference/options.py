"""The arguments that the reference's questions share."""

from __future__ import annotations

from collections.abc import Callable

from enfilade import limits, values
from enfilade.reference.tree import Worth


def objective(play: str, at_least: int | None) -> Callable[[int], Worth] | None:
    """What so much damage is worth to the attacker, or None at quick play, which weighs nothing."""
    goal = None if at_least is None else values.whole(at_least, "at_least", 0, 10**6)
    if values.word(play, "play", ("best", "quick")) == "quick":
        return None
    return lambda damage: (damage,) if goal is None else (int(damage >= goal), damage)


def indices(n: int, start: int) -> range:
    """The places in a run of `n` items from `start`."""
    first = values.whole(start, "start", 0, limits.LAST_INDEX)
    return range(first, first + values.whole(n, "n", 0, limits.ROLLS))
