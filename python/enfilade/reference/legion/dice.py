"""Legion's five dice, and the ways to pick some of them up again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from enfilade.reference.common.tree import Die, Roll, Shown

CRIT, HIT, SURGE, BLANK, BLOCK = "crit", "hit", "surge", "blank", "block"

RED = Die("red attack", (CRIT, SURGE, HIT, HIT, HIT, HIT, HIT, BLANK))
BLACK = Die("black attack", (CRIT, SURGE, HIT, HIT, HIT, BLANK, BLANK, BLANK))
WHITE = Die("white attack", (CRIT, SURGE, HIT, BLANK, BLANK, BLANK, BLANK, BLANK))
RED_DEFENSE = Die("red defense", (SURGE, BLOCK, BLOCK, BLOCK, BLANK, BLANK))
WHITE_DEFENSE = Die("white defense", (SURGE, BLOCK, BLANK, BLANK, BLANK, BLANK))

COLOUR_ORDER = (RED, BLACK, WHITE, RED_DEFENSE, WHITE_DEFENSE)

# The dice stream's number for each throw.
COVER_THROW = 0
GUARDIAN_THROW = 1
GUARDIAN_REROLL = 2
DEFENSE_THROW = 3
SORESU_THROW = 4
UNCANNY_LUCK_THROW = 5
DAMAGE_THROW = 6
ATTACK_THROW = 7
FIRST_AIM_THROW = 8
FIRST_OBSERVATION_THROW = 64


def count(roll: Roll, *faces: str) -> int:
    """How many dice show one of the faces."""
    return sum(shown.face in faces for shown in roll)


def in_hand(roll: Iterable[Shown]) -> tuple[Die, ...]:
    """The dice of a roll, in the order that they are thrown."""
    return tuple(sorted((shown.die for shown in roll), key=COLOUR_ORDER.index))


def without(roll: Roll, lifted: Roll) -> Roll:
    """The dice that stay on the table."""
    kept = list(roll)
    for shown in lifted:
        kept.remove(shown)
    return tuple(kept)


def duds(roll: Roll, convertible: int) -> Roll:
    """The blanks, and the surges beyond the `convertible` ones, in the order that quick play lifts them."""
    spare_surges = count(roll, SURGE) - convertible
    found = []
    for die in COLOUR_ORDER:
        found += [shown for shown in roll if shown == Shown(die, BLANK)]
        for shown in roll:
            if shown == Shown(die, SURGE) and spare_surges > 0:
                found.append(shown)
                spare_surges -= 1
    return tuple(found)


def lifts(roll: Roll, least: int, most: int, *, surge_is_crit: bool = False) -> Iterator[Roll]:
    """Every set of `least` to `most` dice, in the order that settles a tie between rerolls."""

    def preference(lifted: Roll) -> list[int]:
        by_colour = [tuple(shown for shown in lifted if shown.die is die) for die in COLOUR_ORDER]
        order = [-len(dice) for dice in by_colour]
        for dice in by_colour:
            best = count(dice, CRIT, SURGE) if surge_is_crit else count(dice, CRIT, BLOCK)
            order += [best, count(dice, HIT), count(dice, SURGE)]
        return order

    for size in range(least, min(most, len(roll)) + 1):
        yield from sorted(set(combinations(roll, size)), key=preference)
