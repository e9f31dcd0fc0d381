"""From a set of weapons to the dice and keywords of a pool."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import add, ge
from typing import NamedTuple

from enfilade.cards.model import Dice, Weapon, has, total
from enfilade.reference.legion.pools.situation import Situation, Target
from enfilade.reference.legion.pools.tables import has_value
from enfilade.reference.legion.pools.weapons import Volley, few, needs_long_shot

# These act on their own weapon's dice, so they are spent here and never reach the pool.
ON_OWN_DICE = ("anti_materiel", "anti_personnel", "assault", "cumbersome", "spray")
_NEED_EVERY_WEAPON = ("high_velocity", "sniper_team")


class Pool(NamedTuple):
    volley: Volley
    dice: Dice
    keywords: dict[str, int]  # the weapons' own, summed; 1 where there is no X
    aims_spent: int  # on Long Shot

    def is_as_good_as(self, other: Pool) -> bool:
        """Whether it does at least as well against any defender."""
        return (
            all(map(ge, accumulate(self.dice), accumulate(other.dice)))
            and all(
                self.keywords.get(name, 0) >= x for name, x in other.keywords.items() if name != "primitive"
            )
            and ("primitive" in other.keywords or "primitive" not in self.keywords)
            and self.aims_spent <= other.aims_spent
        )


def pools(volleys: Sequence[Volley], situation: Situation, target: Target) -> list[Pool]:
    """The pools that these volleys make, largest first, without any that another always matches."""
    every = []
    for volley in volleys:
        keywords = _keywords(volley, situation)
        aims = int(any(needs_long_shot(weapon, situation) for weapon, _ in volley))
        every += [Pool(volley, dice, keywords, aims) for dice in _dice(volley, situation, target)]
    every.sort(key=lambda pool: (-mean_results(pool.dice), -sum(pool.keywords.values()), pool.aims_spent))
    kept: list[Pool] = []
    for pool in every:
        if not any(better.is_as_good_as(pool) for better in kept):
            kept.append(pool)
    return kept


def mean_results(dice: Dice) -> float:
    """Mean hits and crits, with no help."""
    return (6 * dice.red + 4 * dice.black + 2 * dice.white) / 8


def _keywords(volley: Volley, situation: Situation) -> dict[str, int]:
    summed: dict[str, int] = {}
    for weapon, count in volley:
        for name, x, _ in weapon.keywords:
            summed[name] = summed.get(name, 0) + (1 if x is None else x) * count if has_value(name) else 1
    left_out = {*ON_OWN_DICE, "fixed", "long_shot", "shared_assault"}
    left_out |= {name for name in _NEED_EVERY_WEAPON if not all(has(w.keywords, name) for w, _ in volley)}
    left_out.add("sniper_team" if situation.moved else "ram")
    return {name: x for name, x in summed.items() if name not in left_out}


def _dice(volley: Volley, situation: Situation, target: Target) -> list[Dice]:
    """Every pool of dice that the attacker's choice of upgrades can give."""
    totals = [Dice()]
    for weapon, count in volley:
        others = (other for other, _ in volley if other != weapon and situation.ranged)
        shared = sum(total(other.keywords, "shared_assault") for other in others)
        each = _own_dice(weapon, shared, situation, target)
        if len(each) == 1:
            each, count = [Dice(*(dice * count for dice in each[0]))], 1
        for _ in range(count):
            totals = few(Dice(*map(add, so_far, dice)) for so_far in totals for dice in each)
    return totals


def _own_dice(weapon: Weapon, shared_assault: int, situation: Situation, target: Target) -> list[Dice]:
    dice, keywords = weapon.dice, weapon.keywords
    if not shared_assault and not any(keyword.name in ON_OWN_DICE for keyword in keywords):
        return [dice]
    if has(keywords, "spray"):
        dice = Dice(*(count * target.visible for count in dice))
    if situation.moved and has(keywords, "cumbersome"):
        dice = Dice(0, dice.red, dice.black + dice.white)
    upgrades = (
        total(keywords, "anti_materiel") if target.is_vehicle else 0,
        total(keywords, "anti_personnel") if not target.is_vehicle else 0,
        total(keywords, "assault") + shared_assault if (situation.band or 0) <= 1 else 0,
    )
    options = [dice]
    for steps in filter(None, upgrades):
        options = few(better for option in options for better in _upgraded(option, steps))
    return options


def _upgraded(dice: Dice, steps: int) -> Iterator[Dice]:
    """The ways that one effect can move `steps` different dice up a colour."""
    steps = min(steps, dice.black + dice.white)
    for white in range(min(steps, dice.white), max(steps - dice.black, 0) - 1, -1):
        black = steps - white
        yield Dice(dice.red + black, dice.black - black + white, dice.white - white)
