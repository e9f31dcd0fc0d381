"""Where faces come from: a seed, or a script."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from itertools import count, product
from numbers import Integral
from typing import Any

from enfilade._common import limits, values
from enfilade.errors import Error, quoted
from enfilade.reference.common.tree import R, Wanted, drive

WORDS = 2**64


def word(start: int, number: int) -> int:
    """Output `number`, counted from 0, of SplitMix64."""
    z = (start + (number + 1) * 0x9E3779B97F4A7C15) % WORDS
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORDS
    z = (z ^ z >> 27) * 0x94D049BB133111EB % WORDS
    return z ^ z >> 31


def legion_dice(seed: int, index: int) -> Callable[[Wanted], Any]:
    """The faces of a run's Legion attack number `index`. Each pair of dice has a place in the stream."""
    key = word(seed, index // 8)

    def face(wanted: Wanted) -> Any:
        sides = wanted.die.sides
        pairs = list(product(sides, sides))
        place = 256 * wanted.throw + wanted.position // 2
        while True:
            byte = word(key, place).to_bytes(8, "little")[index % 8]
            pair = byte // (256 // len(pairs))
            if pair < len(pairs):
                return pairs[pair][wanted.position % 2]
            place += 65536

    return face


def dice_in_turn(seed: int, index: int) -> Callable[[Wanted], Any]:
    """The faces of a run's item number `index`, each die taking the next word of the item's stream."""
    key, places = word(seed, index), count()

    def face(wanted: Wanted) -> Any:
        sides = wanted.die.sides
        while True:
            side, rest = divmod((word(key, next(places)) >> 32) * len(sides), 2**32)
            if rest >= 2**32 % len(sides):
                return sides[side]

    return face


def scripted(play: Generator[Wanted, Any, R], faces: Iterable[Any]) -> R:
    """The result of a play that must use exactly these faces."""
    left = values.listed(faces, "faces", limits.FACES)

    def face(wanted: Wanted) -> Any:
        if not left:
            raise Error(f"are too few: a {wanted.die.name} die is still to be rolled", "faces")
        if not isinstance(left[0], str | Integral) or left[0] not in wanted.die.sides:
            raise Error(f"a {wanted.die.name} die cannot show {quoted(left[0])}", "faces")
        return left.pop(0)

    result = drive(play, face)
    if left:
        raise Error(f"are too many: {len(left)} were not needed", "faces")
    return result
