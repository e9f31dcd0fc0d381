"""The exact odds of an attack."""

from __future__ import annotations

from enfilade._core import legion_attack as _core
from enfilade.distribution import Distribution, from_core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from enfilade.legion.scenario import Attack

COUNTS = _core.RESULTS[:-1]
_WOUNDS = COUNTS.index("wounds")

# What players call each of the core's steps that can add or remove results.
_REMOVED_BY = {
    "convert": "misses",
    "improve": "marksman",
    "snipe": "sniper_team",
    "cover_roll": "cover",
    "modify": "ram",
    "guard": "guardian",
    "defense_roll": "blocks",
    "block": "blocks",
    "compare": "overkill",
}


class AttackOdds:
    """Every result of one attack, as exact distributions. docs/legion-attacks.md defines them."""

    __slots__ = ("_goal", "_odds", "attack")

    def __init__(self, attack: Attack, odds: _core.Odds, goal: tuple[bool, int]) -> None:
        self.attack = attack
        self._odds = odds
        self._goal = goal

    @property
    def wounds(self) -> Distribution:
        return from_core(self._odds.distribution(_WOUNDS))

    @property
    def minis_lost(self) -> Distribution | None:
        """None unless the defender's minis are given."""
        return self._count("minis_lost") if self.attack._has("minis_lost") else None

    @property
    def kill_chance(self) -> float | None:
        """The chance that the whole unit is defeated. None unless its minis are given."""
        return self._damage()["destroyed"] if self.attack._has("minis_lost") else None

    @property
    def suppression(self) -> Distribution:
        return self._count("suppression")

    @property
    def wounds_back(self) -> Distribution:
        return self._count("wounds_back")

    @property
    def guardian_wounds(self) -> Distribution:
        return self._count("guardian_wounds")

    @property
    def dodges_left(self) -> Distribution:
        return self._count("dodges_left")

    @property
    def vehicle_damage(self) -> dict[str, float] | None:
        """The chance of each outcome. None unless the defender has a resilience."""
        return self._damage() if self.attack._has("vehicle_damage") else None

    @property
    def tokens(self) -> dict[str, Distribution]:
        """The ion, poison and immobilize tokens that the attack can give."""
        chance, *amounts = self._odds.tokens()
        return {
            name: Distribution([1 - chance, *[0.0] * (amount - 1), chance] if chance else [1.0])
            for name, amount in zip(("ion", "poison", "immobilize"), amounts, strict=True)
            if amount
        }

    @property
    def dice(self) -> dict[str, int]:
        """The dice that are thrown."""
        return dict(zip(_core.COLOURS, self._odds.dice(), strict=True))

    @property
    def removed(self) -> dict[str, float]:
        """The mean number of dice that each step takes out of play. What is left is the mean wounds."""
        removed: dict[str, float] = {}
        for step, mean in zip(_core.STEPS, self._odds.removed(), strict=True):
            if mean:
                name = _REMOVED_BY.get(step, step)
                removed[name] = removed.get(name, 0) + mean
        return removed

    @property
    def play(self) -> str:
        return "quick" if self._goal[0] else "best"

    @property
    def at_least(self) -> int | None:
        return self._goal[1] or None

    @property
    def chance(self) -> float | None:
        """The chance of the `at_least` wounds that were asked about."""
        return None if self.at_least is None else self.wounds.at_least(self.at_least)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.attack.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.attack._provenance(*self._goal)

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: self._count(name).to_dict() if self.attack._has(name) else None for name in COUNTS},
            "kill_chance": self.kill_chance,
            "vehicle_damage": self.vehicle_damage,
            "tokens": {name: tokens.to_dict() for name, tokens in self.tokens.items()},
            "dice": self.dice,
            "removed": self.removed,
            "at_least": self.at_least,
            "chance": self.chance,
            **self.attack._report(self.provenance),
        }

    def __reduce__(self) -> tuple[Callable[..., AttackOdds], tuple[Any, ...]]:
        return self.attack._odds, (self.play, self._goal[1])

    def __repr__(self) -> str:
        return f"<AttackOdds: {self.wounds.mean:.6f} wounds on average at {self.play} play>"

    def _count(self, name: str) -> Distribution:
        return from_core(self._odds.distribution(_core.RESULTS.index(name)))

    def _damage(self) -> dict[str, float]:
        return damage_chances(self._count("vehicle_damage").pmf)


def damage_chances(pmf: list[float]) -> dict[str, float]:
    """The chances of the numbered vehicle outcomes, by name."""
    return dict.fromkeys(_core.DAMAGE, 0.0) | dict(zip(_core.DAMAGE, pmf, strict=False))
