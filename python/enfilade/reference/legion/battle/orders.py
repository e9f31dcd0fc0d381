"""The Command Phase: cards, priority, orders and the order pool."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from enfilade.legion.battle_file.plan import Command
from enfilade.play.actions import Action
from enfilade.reference.legion.battle import arriving, ordering, playing, powers
from enfilade.reference.legion.battle.measuring import reaches
from enfilade.reference.legion.battle.missions import advantages
from enfilade.reference.legion.battle.questions import (
    DEFENSE_FACES,
    Flow,
    choose,
    choose_or_decline,
    throw_defense_die,
)
from enfilade.reference.legion.battle.world import Moment, Order, Unit, World
from enfilade.reference.legion.dice import BLOCK, RED_DEFENSE

NO_CARD_PIPS = 99
MEDITATED = 1  # the option of an order that Battle Meditation allows


def command_phase(world: World) -> Flow[None]:
    yield from _play_cards(world)
    yield from world.announce(Moment("played"))
    yield from _settle_priority(world)
    sides, together = (world.priority, 1 - world.priority), world.switches.both_nominate_first
    for side in sides if together else ():
        yield from _nominate(world, side)
    for side in sides:
        if not together:
            yield from _nominate(world, side)
        yield from _issue_orders(world, side)
    for side, player in enumerate(world.sides):
        player.pool = Counter(unit.rank for unit in world.army(side) if unit.order == Order.NONE)
        if world.switches.passing:
            player.passes = max(0, len(world.army(1 - side)) - len(world.army(side)) - 1)
    for unit in world.units:
        world.gain(unit, "surge", unit.has("reliable"))


def _commanders(world: World, side: int, card: Command) -> list[Unit]:
    """The units that could be nominated for a card."""
    if card.commander >= 0:
        return [unit for unit in world.army(side) if unit.number == card.commander]
    return [unit for unit in world.army(side) if unit.rank == "commander"]


def _played(world: World, side: int) -> Command | None:
    number = world.sides[side].card
    return None if number is None else world.hands[side][number]


def _play_cards(world: World) -> Flow[None]:
    for side, player in enumerate(world.sides):
        playable = [card for card in player.hand if _commanders(world, side, world.hands[side][card])]
        if playable:
            player.card = (
                yield from choose(side, [Action("command", option=card) for card in playable])
            ).option
    for side, player in enumerate(world.sides):
        if player.card is not None:
            world.tell("command", side, 0, player.card)
            player.in_play.add(player.card)
            if not world.hands[side][player.card].returns:
                player.hand.remove(player.card)


def _settle_priority(world: World) -> Flow[None]:
    pips = [card.pips if (card := _played(world, side)) else NO_CARD_PIPS for side in (0, 1)]
    if pips[0] != pips[1]:
        world.priority = pips.index(min(pips))
    else:
        roller = world.blue if world.round % 2 else 1 - world.blue
        face = yield from throw_defense_die(RED_DEFENSE)
        world.tell("priority_die", roller, 0, DEFENSE_FACES.index(face))
        world.priority = roller if face == BLOCK else 1 - roller
    world.tell("priority", world.priority)


def _card_orders(world: World, card: Command, commander: Unit, issued: list[Action]) -> Iterator[Action]:
    """The orders that a command card could still give."""
    if len(issued) == card.orders or not commander.alive:
        return
    may_meditate = commander.has("battle_meditation") and all(order.option != MEDITATED for order in issued)
    for ally in world.army(commander.side):
        if not ordering.can_order(world, commander, ally):
            continue
        in_range = reaches(commander, ally, max(3, commander.has("commanding_presence"))) or ally.has(
            "long_range_comlink"
        )
        if ally.number in card.units and (in_range or not world.switches.orders_need_range):
            yield Action("order", commander.number, ally.number)
        elif may_meditate:
            yield Action("order", commander.number, ally.number, MEDITATED)


def _nominate(world: World, side: int) -> Flow[None]:
    card = _played(world, side)
    if card and (nominees := [Action("nominate", unit.number) for unit in _commanders(world, side, card)]):
        commander = world.sides[side].nominated = world.units[(yield from choose(side, nominees)).unit]
        world.tell("nominate", commander)


def _issue_orders(world: World, side: int) -> Flow[None]:
    card, commander = _played(world, side), world.sides[side].nominated
    for unit in world.army(side):
        yield from ordering.offer_order(world, unit, unit.printed.entourage, 2)
    yield from arriving.order_passengers(world, side)
    yield from advantages.before_orders(world, side)

    issued: list[Action] = []
    while True:
        orders = list(_card_orders(world, card, commander, issued)) if card and commander else []
        uses = powers.offered(world, side, "issue orders")
        obliged = world.switches.orders_are_compulsory and any(order.option != MEDITATED for order in orders)
        action = yield from (choose if obliged else choose_or_decline)(side, [*orders, *uses])
        if not action:
            return
        if action in uses:
            yield from playing.play(uses[action])
        else:
            issued.append(action)
            issuer, ally = world.units[action.unit], world.units[action.target]
            yield from ordering.give_order(world, issuer, ally, by_command_card=True)
