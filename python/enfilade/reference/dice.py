"""Any pool of dice, rerolls and damage table: the twin of `enfilade.dice`."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from enfilade._common import values
from enfilade.dice import ByCount, ByFace, Pool
from enfilade.distribution import Distribution
from enfilade.errors import Error, quoted
from enfilade.reference.common import results
from enfilade.reference.common.options import indices, objective
from enfilade.reference.common.sources import dice_in_turn
from enfilade.reference.common.tree import ATTACKER, Choice, Deadline, Die, End, Roll, Throw, Tree, drive

__all__ = ["odds", "roll"]


class Lying(NamedTuple):
    """A die on the table. Sorting these gives the ranking that rerolls go by."""

    rerolls: int
    place: int  # of its kind in the pool
    side: int  # the first side whose face has the same traits


class State(NamedTuple):
    table: tuple[Lying, ...] | None = None  # None until the pool is thrown
    step: int = 0
    used: int = 0  # of this step's budget
    lifted: Lying | None = None


class Rules:
    def __init__(self, pool: Any, table: Any) -> None:
        if not isinstance(table, ByCount | ByFace):
            raise Error(f"must be a ByCount or a ByFace, not {quoted(table)}", "table")
        self._rerolls = values.instance(pool, Pool, "pool").rerolls
        self._table: Any = table
        self._faces = [die.faces for die, _ in pool.dice]
        self._dice = []
        self._hand: tuple[Die, ...] = ()
        for place, (die, count) in enumerate(pool.dice):
            traits = [self._traits(face) for face in die.faces]
            self._dice.append(Die(str(place), tuple(map(traits.index, traits))))
            self._hand += (self._dice[place],) * count

    def __call__(self, state: State) -> State | Throw[State] | Choice[State] | End[int]:
        if state.table is None:
            return Throw(0, self._hand, lambda roll: State(self._landed((), roll, 0)))
        table = state.table
        if state.lifted is not None:
            rerolls, die = state.lifted.rerolls + 1, self._dice[state.lifted.place]
            return Throw(
                0, (die,), lambda roll: State(self._landed(table, roll, rerolls), state.step, state.used)
            )
        if state.step == len(self._rerolls):
            total = sum(self._score(self._face(die)) for die in table)
            entries = getattr(self._table, "entries", None)
            return End(total if entries is None else entries[min(total, len(entries) - 1)])

        reroll = self._rerolls[state.step]
        allowed = [
            die
            for die in table
            if (reroll.faces is None or self._face(die) in reroll.faces)
            and die.rerolls < reroll.times
            and (reroll.budget is None or state.used < reroll.budget)
        ]

        def lift(die: Lying | None) -> State:
            if die is None:
                return State(table, state.step + 1)
            place = table.index(die)
            return State(table[:place] + table[place + 1 :], state.step, state.used + 1, die)

        if not allowed:
            return lift(None)
        if reroll.forced:
            return lift(allowed[0])
        worst = max(allowed, key=self._shortfall)
        return Choice(ATTACKER, [None, *allowed], worst if self._shortfall(worst) > 0 else None, lift)

    def _landed(self, table: tuple[Lying, ...], roll: Roll, rerolls: int) -> tuple[Lying, ...]:
        landed = (Lying(rerolls, self._dice.index(shown.die), shown.face) for shown in roll)
        return tuple(sorted((*table, *landed)))

    def _face(self, die: Lying) -> Any:
        return self._faces[die.place][die.side]

    def _score(self, face: Any) -> int:
        if hasattr(self._table, "entries"):
            return 1 if face in self._table.of else 0
        return int(face if self._table.damage is None else self._table.damage.get(face, 0))

    def _traits(self, face: Any) -> list[int]:
        """All that matters about a face: its score, and which steps may lift it."""
        return [self._score(face), *(step.faces is None or face in step.faces for step in self._rerolls)]

    def _shortfall(self, die: Lying) -> Fraction:
        """How far a die's score is below its mean."""
        faces = self._faces[die.place]
        return Fraction(sum(map(self._score, faces)), len(faces)) - self._score(self._face(die))


def _tree(pool: Any, table: Any, play: str, at_least: int | None, timeout: float | None) -> Tree[State, int]:
    return Tree(Rules(pool, table), objective(play, at_least), Deadline(timeout))


def odds(
    pool: Any, table: Any, *, at_least: int | None = None, play: str = "best", timeout: float | None = None
) -> Distribution:
    """As `Pool.odds`, in fractions."""
    return results.distribution(_tree(pool, table, play, at_least, timeout).results(State()), int)


def roll(
    pool: Any,
    table: Any,
    n: int = 1,
    *,
    seed: int | None = None,
    start: int = 0,
    threads: int | None = None,
    play: str = "best",
    at_least: int | None = None,
    timeout: float | None = None,
) -> Any:
    """As `Pool.roll`. It runs on one thread, which changes no result."""
    values.threads(threads)
    tree, seed = _tree(pool, table, play, at_least, timeout), values.seed(seed)
    return results.array(
        (drive(tree.play(State()), dice_in_turn(seed, i)) for i in indices(n, start)), "int32"
    )
