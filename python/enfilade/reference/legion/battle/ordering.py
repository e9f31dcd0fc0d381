"""Giving a unit an order and taking one back, and the tokens of the order pool."""

from __future__ import annotations

from collections.abc import Callable

from enfilade.cards.model import RANKS
from enfilade.play.actions import Action
from enfilade.reference.legion.battle.measuring import reaches
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline, draw
from enfilade.reference.legion.battle.world import Order, Unit, World


def can_order(world: World, issuer: Unit, unit: Unit) -> bool:
    if not unit.alive or unit.side != issuer.side or unit.order != Order.NONE:
        return False
    if ground.is_near_own(world, 1 - unit.side, "scrambler", unit):
        return False
    jammers = (enemy for enemy in world.enemies(unit) if enemy.has("comms_jammer"))
    return unit is issuer or (
        _obeys(unit, issuer) and not any(reaches(jammer, unit, 1) for jammer in jammers)
    )


def _obeys(unit: Unit, issuer: Unit) -> bool:
    if unit.relates("forbid orders from", issuer):
        return False
    is_hired = unit.printed.card.affiliation and unit.printed.prints("mercenary")
    if not (is_hired and unit.world.switches.affiliations_limit_orders):
        return True
    trusted = issuer.has("allies_of_convenience") or unit.relates("take orders from", issuer)
    return bool(trusted) or unit.shares_affiliation(issuer)


def give_order(
    world: World, issuer: Unit, ally: Unit, by_command_card: bool = False, by: str = ""
) -> Flow[None]:
    ally.order = Order.FACEUP
    world.tell("order", issuer, ally, 0, world.cause(by))
    take_token(world, ally)
    yield from world.announce(Moment("ordered", ally, source=issuer, by="card" if by_command_card else ""))

    def is_coordinated(other: Unit) -> bool:
        return other.is_among(ally.printed.coordinate) or ally.relates("coordinate", other)

    yield from offer_order(world, ally, is_coordinated, 2 if ally.has("coordinate_farther") else 1)
    if lent := world.goals.coordinating.get(ally.number):
        yield from offer_order(world, ally, lambda other: other.is_among([lent]), 1)


def offer_order(
    world: World, issuer: Unit, is_meant: Callable[[Unit], bool], bands: int, by: str = "coordinate"
) -> Flow[None]:
    """A unit may order another ally that one of its keywords describes, within a range."""
    options = [
        Action("order", issuer.number, ally.number)
        for ally in world.allies(issuer)
        if issuer.alive and is_meant(ally)
        if can_order(world, issuer, ally) and reaches(issuer, ally, bands)
    ]
    if action := (yield from choose_or_decline(issuer.side, options)):
        yield from give_order(world, issuer, world.units[action.target], by=by)


def return_order(world: World, unit: Unit) -> None:
    if unit.order == Order.FACEUP:
        unit.order = Order.NONE
        world.sides[unit.side].pool[unit.rank] += 1
        world.tell("return_order", unit)


def spend_order(world: World, unit: Unit) -> None:
    if unit.order == Order.NONE:
        take_token(world, unit)
    unit.order = Order.ACTIVATED


def take_token(world: World, unit: Unit) -> bool:
    """A token of the unit's rank leaves the pool, if there is one."""
    pool = world.sides[unit.side].pool
    found = pool[unit.rank] > 0
    pool[unit.rank] -= found
    return found


def draw_token(world: World, side: int, named: str = "") -> Flow[str]:
    pool = world.sides[side].pool
    rank = named or (yield from draw("token", RANKS, pool))
    pool[rank] -= 1
    world.tell("token", side, 0, RANKS.index(rank))
    return rank
