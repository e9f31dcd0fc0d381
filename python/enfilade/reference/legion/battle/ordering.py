"""Giving a unit an order, and taking one back."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.play.actions import Action
from enfilade.reference.legion.battle.measuring import reaches
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.world import Moment, Order, Unit, World


def can_order(world: World, issuer: Unit, unit: Unit) -> bool:
    if not unit.alive or unit.side != issuer.side or unit.order != Order.NONE:
        return False
    if ground.is_near_own(world, 1 - unit.side, "scrambler", unit):
        return False
    jammers = (enemy for enemy in world.enemies(unit) if enemy.has("comms_jammer"))
    return unit is issuer or not any(reaches(jammer, unit, 1) for jammer in jammers)


def give_order(world: World, issuer: Unit, ally: Unit, by_command_card: bool = False) -> Flow[None]:
    ally.order = Order.FACEUP
    world.tell("order", issuer, ally)
    pool = world.sides[ally.side].pool
    pool[ally.rank] = max(0, pool[ally.rank] - 1)
    yield from world.announce(Moment("ordered", ally, by_command_card=by_command_card))
    yield from offer_order(world, ally, ally.printed.coordinate, 1)
    if lent := world.goals.coordinating.get(ally.number):
        yield from offer_order(world, ally, [lent], 1)


def offer_order(world: World, issuer: Unit, descriptions: Iterable[str], bands: int) -> Flow[None]:
    """A unit may order another ally that one of its keywords describes, within a range."""
    options = [
        Action("order", issuer.number, ally.number)
        for ally in world.allies(issuer)
        if issuer.alive and ally.is_among(descriptions)
        if can_order(world, issuer, ally) and reaches(issuer, ally, bands)
    ]
    if action := (yield from choose_or_decline(issuer.side, options)):
        yield from give_order(world, issuer, world.units[action.target])


def return_order(world: World, unit: Unit) -> None:
    if unit.order == Order.FACEUP:
        unit.order = Order.NONE
        world.sides[unit.side].pool[unit.rank] += 1
        world.tell("return_order", unit)
