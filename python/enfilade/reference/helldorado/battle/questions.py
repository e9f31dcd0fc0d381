"""How the rules stop and ask for a decision."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

from enfilade.play.actions import Action

T = TypeVar("T")

CHANCE = "chance"


@dataclass
class Question:
    """A decision for a side, or for chance, to which every option is equally likely.

    An action that names a point has too many forms to list, so `allows` judges it.
    """

    actor: int | str
    options: Iterable[Action]
    allows: Callable[[Action], bool] = lambda action: False

    @cached_property
    def menu(self) -> list[Action]:
        return list(self.options)


Asking: TypeAlias = Generator[Question, Action, T]
"""A rule that may ask questions on its way to a result."""


def pick(actor: int | str, kind: str, options: Iterable[int], unit: int = 0) -> Asking[int]:
    """Ask for one of some numbers."""
    answer = yield Question(actor, (Action(kind, unit, option=option) for option in options))
    return answer.option
