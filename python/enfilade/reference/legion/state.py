"""What an attack is asked, where it stands, and how it ends."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from enfilade.reference.common.tree import Choice, Die, End, Roll, Throw
from enfilade.reference.legion.dice import RED_DEFENSE, WHITE_DEFENSE

# A key with a choice of words holds the word's place in its list.
SURGE_TO_HIT, SURGE_TO_CRIT = 1, 2
TROOPER, DROID_TROOPER, VEHICLE = 0, 1, 2
DEFENSE_DICE: tuple[tuple[Die, ...], ...] = ((), (WHITE_DEFENSE,), (RED_DEFENSE,))
ALL_ARMOR = 255

VEHICLE_DAMAGE = ("none", "damaged", "disabled", "weapon_destroyed", "destroyed")


class Numbers:
    """Named numbers. One that was not given is 0."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self.__dict__.update(numbers)

    def __getattr__(self, name: str) -> int:
        return 0


def _unit(values: Mapping[str, int], name: str) -> Numbers:
    """A unit's keys and keywords. `cover` is the keyword, so the key of that name becomes `terrain`."""
    return Numbers(
        {
            "terrain" if key == "defender.cover" else key.rpartition(".")[2]: value
            for key, value in values.items()
            if key.startswith(f"{name}.")
        }
    )


class Attack:
    """One pool against one unit, from a scenario's dotted keys and its switches."""

    def __init__(self, values: Mapping[str, int], switches: Mapping[str, bool]) -> None:
        self.attacker = _unit(values, "attacker")
        self.defender = _unit(values, "defender")
        self.guardian = _unit(values, "guardian")
        self.switches = Numbers(switches)
        self.melee = bool(values.get("melee"))
        self.ranged = not self.melee and not values.get("overrun")
        self.at_vehicle = self.defender.type == VEHICLE
        self.can_suppress = not self.at_vehicle and self.defender.courage > 0
        self.suppression = self.defender.suppression if self.can_suppress else 0
        self.total_wounds = self.defender.wounds_taken  # in a sequence, with those of fallen minis
        self.aims = self.attacker.aim + self.attacker.advanced_targeting


class Spent(NamedTuple):
    """The tokens used up on every side. Shields that Ion flips count as spent."""

    aims: int = 0
    attacker_surges: int = 0
    attacker_dodges: int = 0
    observation: int = 0
    dodges: int = 0
    shields: int = 0
    defender_surges: int = 0
    guardian_dodges: int = 0
    guardian_surges: int = 0


class Outcome(NamedTuple):
    """How one attack ended. `vehicle_damage` is an index into `VEHICLE_DAMAGE`."""

    wounds: int
    minis_lost: int
    defeated: bool
    suppression: int
    wounds_back: int
    guardian_used: bool
    guardian_wounds: int
    dodges_left: int
    vehicle_damage: int
    ion: int
    poison: int
    immobilize: int
    spent: Spent


class State(NamedTuple):
    """An attack under way. `step` is the rule that acts next."""

    step: Callable[[Attack, Any], Any]
    roll: Roll = ()  # the attack dice in step 4, the guardian's in step 6 and the defense dice in step 7
    hand: tuple[Die, ...] = ()  # dice about to be thrown
    crits: int = 0
    hits: int = 0
    blanks: int = 0
    blocks: int = 0
    makashi: bool = False
    may_snipe: bool = False
    aimed: bool = False  # an aim was spent on a reroll
    suppresses: bool = False  # the pool has shown what causes suppression
    gained_pierce: int = 0
    spent_pierce: int = 0
    guarded: int = 0  # results that the guardian took
    used_soresu: bool = False
    used_luck: bool = False
    wounds: int = 0
    wounds_back: int = 0
    guardian_wounds: int = 0
    vehicle_damage: int = 0
    spent: Spent = Spent()

    def to(self, step: Callable[[Attack, State], Next], **changes: Any) -> State:
        """On to another step."""
        return self._replace(step=step, **changes)

    def spend(self, **tokens: int) -> State:
        """The same state with more tokens spent."""
        totals = {name: getattr(self.spent, name) + more for name, more in tokens.items()}
        return self._replace(spent=self.spent._replace(**totals))

    def land(self, thrown: Roll) -> State:
        """The same state with the dice in hand on the table."""
        return self._replace(roll=tuple(sorted(self.roll + thrown)), hand=())

    @property
    def results(self) -> int:
        return self.crits + self.hits


Next: TypeAlias = State | Throw[State] | Choice[State] | End[Outcome]
