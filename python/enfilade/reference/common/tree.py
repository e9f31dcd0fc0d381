"""Rules as a tree of throws and choices, and the two ways through it: every branch, or one.

A rule is a function from a state to what comes next: another state, a throw, a choice or the end.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from enfilade._common import values
from enfilade.errors import Error

S = TypeVar("S", bound=Hashable)  # a state
R = TypeVar("R", bound=Hashable)  # a result

Worth: TypeAlias = tuple[Fraction | int, ...]
"""What a result is worth to the attacker. Later entries only settle ties between earlier ones."""


@dataclass(frozen=True, eq=False)
class Die:
    """A die, with its sides in the order that the dice stream numbers them."""

    name: str
    sides: tuple[Any, ...]

    def __lt__(self, other: Die) -> bool:
        return self.name < other.name


class Shown(NamedTuple):
    """A die on the table."""

    die: Die
    face: Any


Roll: TypeAlias = tuple[Shown, ...]
"""Dice on the table, sorted so that equal rolls compare equal."""


class Wanted(NamedTuple):
    """A die to be rolled, and its place in the dice stream."""

    die: Die
    throw: int
    position: int


@dataclass
class Throw(Generic[S]):
    """Dice rolled together, as the dice stream's throw `number`."""

    number: int
    dice: tuple[Die, ...]
    then: Callable[[Roll], S]


@dataclass
class Choice(Generic[S]):
    """A decision. Best play takes the first of the best `options`; quick play takes the `habit`."""

    side: Callable[..., Any]
    options: Iterable[Any]
    habit: Any
    then: Callable[[Any], S]


# Both return the first of several equal items, which is what settles a tie.
ATTACKER, DEFENDER = max, min


@dataclass
class End(Generic[R]):
    """The result."""

    result: R


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        seconds = values.timeout(timeout)
        self._end = None if seconds is None else time.monotonic() + seconds

    def check(self) -> None:
        if self._end is not None and time.monotonic() > self._end:
            raise Error("the time ran out", "timeout")


NO_DEADLINE = Deadline(None)


@cache
def every_roll(dice: tuple[Die, ...]) -> dict[Roll, Fraction]:
    """The chance of each way that the dice can fall."""
    if not dice:
        return {(): Fraction(1)}
    last = dice[-1]
    rolls: dict[Roll, Fraction] = defaultdict(Fraction)
    for roll, chance in every_roll(dice[:-1]).items():
        for face in last.sides:
            rolls[tuple(sorted((*roll, Shown(last, face))))] += chance / len(last.sides)
    return dict(rolls)


class Tree(Generic[S, R]):
    """The rules, played quickly or, given a `worth` for each result, as well as they can be."""

    def __init__(
        self,
        rules: Callable[[S], S | Throw[S] | Choice[S] | End[R]],
        worth: Callable[[R], Worth] | None = None,
        deadline: Deadline = NO_DEADLINE,
    ) -> None:
        self._rules = rules
        self._worth = worth
        self._deadline = deadline
        self._values: dict[S, Worth] = {}

    def moves(self, start: S) -> Iterator[tuple[S, S | End[R], Fraction]]:
        """Every move that can be made from a state to what follows it, with the chance that it is made."""
        states = {start: Fraction(1)}
        while states:
            following: dict[S, Fraction] = defaultdict(Fraction)
            for state, chance in states.items():
                node = self._next(state)
                if isinstance(node, Throw):
                    for roll, share in every_roll(node.dice).items():
                        after, both = node.then(roll), chance * share
                        following[after] += both
                        yield state, after, both
                else:
                    if not isinstance(node, End):
                        following[node] += chance
                    yield state, node, chance
            states = following

    def results(self, start: S) -> dict[R, Fraction]:
        """The chance of every result."""
        results: dict[R, Fraction] = defaultdict(Fraction)
        for _, after, chance in self.moves(start):
            if isinstance(after, End):
                results[after.result] += chance
        return dict(results)

    def play(self, state: S) -> Generator[Wanted, Any, R]:
        """One way through: yields each die that it wants, is sent its face, and returns the result."""
        while not isinstance(node := self._next(state), End):
            if isinstance(node, Throw):
                roll = []
                for position, die in enumerate(node.dice):
                    face = yield Wanted(die, node.number, position)
                    roll.append(Shown(die, face))
                state = node.then(tuple(sorted(roll)))
            else:
                state = node
        return node.result

    def value(self, state: S) -> Worth:
        """The mean worth of the results that follow from a state."""
        assert self._worth is not None
        if state not in self._values:
            node = self._next(state)
            if isinstance(node, End):
                self._values[state] = self._worth(node.result)
            elif isinstance(node, Throw):
                rolls = every_roll(node.dice)
                self._values[state] = mean((self.value(node.then(roll)), rolls[roll]) for roll in rolls)
            else:
                self._values[state] = self.value(node)
        return self._values[state]

    def _next(self, state: S) -> S | Throw[S] | End[R]:
        """What follows a state, with any choice made."""
        self._deadline.check()
        node = self._rules(state)
        if not isinstance(node, Choice):
            return node
        if self._worth is None:
            return node.then(node.habit)
        chosen: S = node.side(map(node.then, node.options), key=self.value)
        return chosen


def mean(worths: Iterable[tuple[Worth, Fraction]]) -> Worth:
    """The mean of worths, each given with its chance."""
    weighted = [[part * chance for part in worth] for worth, chance in worths]
    return tuple(sum(column) for column in zip(*weighted, strict=True))


def drive(play: Generator[Wanted, Any, R], source: Callable[[Wanted], Any]) -> R:
    """The result of a play whose faces come from `source`."""
    try:
        wanted = next(play)
        while True:
            wanted = play.send(source(wanted))
    except StopIteration as finished:
        result: R = finished.value
        return result
