"""What abilities answer, with all that their tests can ask about it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from enfilade.reference.legion.cards import Weapon
from enfilade.reference.legion.state import State

if TYPE_CHECKING:
    from enfilade.reference.legion.battle.world import Unit


@dataclass
class Fight:
    """What a whole attack has come to so far."""

    defenders: list[Unit]  # one for each pool
    spent_aim: bool = False
    dodged: set[Unit] = field(default_factory=set)
    wounded: set[Unit] = field(default_factory=set)


@dataclass
class Moment:
    """Steps may change its `amount` and its `dice`, or cancel it."""

    name: str
    it: Unit | None = None
    attacker: Unit | None = None
    defender: Unit | None = None
    source: Unit | None = None
    attack: str = ""  # "melee", "ranged" or "overrun"
    weapons: tuple[Weapon, ...] = ()  # in the pool, once for each copy
    fight: Fight | None = None
    dice: State | None = None
    rerolled: bool = False
    action: str = ""
    by: str = ""  # "card" for one of a command card's own orders, "attack" for wounds, or a keyword
    token: str = ""
    amount: int = 0  # of wounds or tokens
    thinned: bool = False
    cancelled: bool = False
