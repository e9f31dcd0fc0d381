"""One Legion attack, a function for each step. The modules follow the order of the rules:

`attacking` (steps 2 to 4), `cancelling` (5 and 6), `guarding` (6), `defending` (7 to 9) and `aftermath`.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping

from enfilade.reference.common.tree import NO_DEADLINE, Deadline, Tree, Wanted, Worth
from enfilade.reference.legion.attacking import choose_makashi
from enfilade.reference.legion.state import VEHICLE_DAMAGE, Attack, Outcome, Spent, State

__all__ = ["START", "VEHICLE_DAMAGE", "Attack", "Outcome", "Spent", "quick_attack", "tree_of"]

START = State(choose_makashi)


def tree_of(
    attack: Attack, worth: Callable[[Outcome], Worth] | None = None, deadline: Deadline = NO_DEADLINE
) -> Tree[State, Outcome]:
    """An attack's throws and choices, from `START`. Without a `worth` both sides play quickly."""
    return Tree(lambda state: state.step(attack, state), worth, deadline)


def quick_attack(values: Mapping[str, int], switches: Mapping[str, bool]) -> Generator[Wanted, str, Outcome]:
    """One attack at quick play: yields each die that it wants, is sent its face, and returns the outcome.

    `values` holds a scenario's dotted keys. A missing one is 0, which for courage means "-".
    """
    return tree_of(Attack(values, switches)).play(START)
