"""Exact odds and bulk rolls for your own dice, reroll caps and damage tables. See docs/dice.md."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from enfilade._common import values
from enfilade._common.long_calls import Deadline
from enfilade._core import dice as _core
from enfilade.distribution import Distribution
from enfilade.errors import Error, quoted, unknown

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["ByCount", "ByFace", "Die", "Distribution", "Pool", "Reroll", "d"]

Face = int | str
_ANY = 2**31 - 1
_LONGEST_LIST = _core.MAX_KINDS * _core.MAX_FACES


def _listed(given: Any, field: str, most: int) -> list[Any]:
    if items := values.listed(given, field, most):
        return items
    raise Error("must have at least one entry", field)


def _faces(given: Any, field: str, most: int = _LONGEST_LIST) -> tuple[Face, ...]:
    items = _listed([given] if isinstance(given, int | str) else given, field, most)
    return tuple(_face(face, field) for face in items)


def _face(given: Any, field: str) -> Face:
    return given if isinstance(given, str) else values.whole(given, field, -_ANY, _ANY)


@dataclass(frozen=True, init=False)
class Die:
    """A die whose faces, numbers or words, are equally likely. Repeat a face to make it likelier."""

    faces: tuple[Face, ...]

    def __init__(self, faces: Iterable[Face]) -> None:
        object.__setattr__(self, "faces", _faces(_listed(faces, "faces", _core.MAX_FACES), "faces"))


def d(sides: int) -> Die:
    """The die numbered from 1 to `sides`."""
    return Die(range(1, values.whole(sides, "sides", 1, _core.MAX_FACES) + 1))


@dataclass(frozen=True, init=False)
class Reroll:
    """One reroll step and its caps, as `Pool.reroll` describes them."""

    faces: tuple[Face, ...] | None
    budget: int | None
    times: int
    forced: bool

    def __init__(
        self,
        faces: Iterable[Face] | Face | None = None,
        *,
        budget: int | None = None,
        times: int = 1,
        forced: bool = False,
    ) -> None:
        vars(self).update(
            faces=None if faces is None else _faces(faces, "faces"),
            budget=None if budget is None else values.whole(budget, "budget", 0, _ANY),
            times=values.whole(times, "times", 1, _core.MAX_TIMES),
            forced=values.flag(forced, "forced"),
        )


@dataclass(frozen=True, init=False)
class ByCount:
    """Damage by how many dice show one of the faces `of`: `entries[0]` for none, `entries[1]` for one."""

    entries: tuple[int, ...]
    of: tuple[Face, ...]

    def __init__(self, entries: Iterable[int], *, of: Iterable[Face] | Face) -> None:
        listed = _listed(entries, "entries", _core.MAX_DICE + 1)
        vars(self).update(
            entries=tuple(values.whole(entry, "entries", 0, _core.MAX_SCORE) for entry in listed),
            of=_faces(of, "of"),
        )

    def _score(self, face: Face) -> int:
        """What one face adds to the count."""
        return int(face in self.of)


class ByFace:
    """Damage for each face, summed over the pool. With no table, a face deals the number on it."""

    def __init__(self, damage: Mapping[Any, int] | None = None) -> None:
        self._damage = None
        if damage is not None:
            if not isinstance(damage, Mapping):
                raise Error(f"must map faces to damage, not {quoted(damage)}", "damage")
            amounts = (values.whole(amount, "damage", 0, _core.MAX_SCORE) for amount in damage.values())
            self._damage = dict(zip(_faces(damage.keys(), "damage"), amounts, strict=True))

    @property
    def damage(self) -> dict[Face, int] | None:
        return None if self._damage is None else dict(self._damage)

    def _score(self, face: Face) -> int:
        """What one face adds to the damage."""
        if self._damage is not None:
            return self._damage.get(face, 0)
        if isinstance(face, str) or not 0 <= face <= _core.MAX_SCORE:
            raise Error(f"is needed, since the face {quoted(face)} is not an amount of damage", "damage")
        return face

    def __repr__(self) -> str:
        return f"ByFace({self._damage!r})"


@dataclass(frozen=True, init=False)
class Pool:
    """Dice that are thrown together, and the reroll steps that follow."""

    dice: tuple[tuple[Die, int], ...]
    rerolls: tuple[Reroll, ...]

    def __init__(self, dice: Mapping[Die, int], rerolls: Iterable[Reroll] = ()) -> None:
        if not isinstance(dice, Mapping) or not all(isinstance(die, Die) for die in dice):
            raise Error("must map each Die to how many are thrown, as in Pool({d(6): 5})", "dice")
        counted = tuple((die, values.whole(count, "dice", 0, _core.MAX_DICE)) for die, count in dice.items())
        if len(counted) > _core.MAX_KINDS or sum(count for _, count in counted) > _core.MAX_DICE:
            raise Error(f"must be at most {_core.MAX_DICE} dice of {_core.MAX_KINDS} kinds", "dice")
        steps = (
            (rerolls,)
            if isinstance(rerolls, Reroll)
            else tuple(values.listed(rerolls, "rerolls", _core.MAX_STEPS))
        )
        if not all(isinstance(step, Reroll) for step in steps):
            raise Error("must be Reroll steps", "rerolls")
        vars(self).update(dice=counted, rerolls=steps)
        for step in steps:
            self._require_faces(step.faces or (), "faces")

    def reroll(
        self,
        faces: Iterable[Face] | Face | None = None,
        *,
        budget: int | None = None,
        times: int = 1,
        forced: bool = False,
    ) -> Pool:
        """This pool with one more reroll step.

        The step may lift dice that show one of `faces` (any face, if None) and have been rerolled fewer than
        `times` times, up to `budget` rerolls in all. It makes every such reroll if it is `forced`, and
        otherwise those that the roller chooses.
        """
        return Pool(
            dict(self.dice), (*self.rerolls, Reroll(faces, budget=budget, times=times, forced=forced))
        )

    def odds(
        self,
        table: ByCount | ByFace,
        *,
        play: str = "best",
        at_least: int | None = None,
        timeout: float | None = None,
    ) -> Distribution:
        """The exact distribution of damage. Best play aims for the mean, or first for `at_least` damage."""
        question, deadline = self._question(table, play, at_least), Deadline(timeout)
        kinds, steps, entries, is_best, _ = question
        thrown = sum(count for _, count in self.dice)
        aims_at_a_total = at_least is not None and is_best and not all(step.forced for step in self.rerolls)
        shares_a_budget = any(s.budget is not None and s.budget < thrown * s.times for s in self.rerolls)
        if entries or aims_at_a_total or shares_a_budget or not steps:
            return Distribution(_core.odds(question, deadline.left()))
        # Nothing links the dice, so one of each kind is solved alone.
        import numpy as np

        total = np.ones(1)
        for count, faces in kinds:
            one = _core.odds(([(1, faces)], steps, (), is_best, None), deadline.left())
            for _ in range(count):
                deadline.left()
                total = np.convolve(total, one)
        return Distribution(total)

    def roll(
        self,
        table: ByCount | ByFace,
        n: int = 1,
        *,
        seed: int | None = None,
        start: int = 0,
        threads: int | None = None,
        play: str = "best",
        at_least: int | None = None,
        timeout: float | None = None,
    ) -> NDArray[np.int32]:
        """The damage of n throws. Entry i depends on the seed and on `start + i` alone."""
        from enfilade._common import arrays

        question = self._question(table, play, at_least)
        n = values.whole(n, "n", 0, 2**63)
        run = values.seed(seed), values.whole(start, "start", 0, 2**64 - n - 1), values.threads(threads)
        out = arrays.new(n, "int32")
        _core.roll(question, out, *run, values.timeout(timeout))
        return out

    def _require_faces(self, named: Iterable[Face], field: str) -> None:
        known = {face for die, _ in self.dice for face in die.faces}
        for face in named:
            if face not in known:
                raise unknown("face", face, sorted(word for word in known if isinstance(word, str)), field)

    def _question(self, table: ByCount | ByFace, play: str, at_least: int | None) -> _core._Question:
        if isinstance(table, ByCount):
            self._require_faces(table.of, "of")
        elif isinstance(table, ByFace):
            self._require_faces(table.damage or (), "damage")
        else:
            raise Error(f"must be a ByCount or a ByFace, not {quoted(table)}", "table")

        def described(face: Face) -> tuple[int, int]:
            lifts = (step.faces is None or face in step.faces for step in self.rerolls)
            return table._score(face), sum(lifted << index for index, lifted in enumerate(lifts))

        return (
            [(count, [described(face) for face in die.faces]) for die, count in self.dice],
            [(step.budget, step.times, step.forced) for step in self.rerolls],
            table.entries if isinstance(table, ByCount) else (),
            values.play(play) == "best",
            None if at_least is None else values.whole(at_least, "at_least", 0, _ANY),
        )
