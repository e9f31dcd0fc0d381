"""The Command Phase: cards, priority, orders and the order pool."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import advantages, arriving, ordering, playing, powers
from enfilade.reference.legion.battle.measuring import reaches
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import (
    DEFENSE_FACES,
    Flow,
    choose,
    choose_or_decline,
    throw_defense_die,
)
from enfilade.reference.legion.battle.world import Order, Unit, World
from enfilade.reference.legion.dice import BLOCK, RED_DEFENSE

NO_CARD_PIPS = 99
MEDITATED = 1  # the option of an order that Battle Meditation allows


def command_phase(world: World) -> Flow[None]:
    yield from _play_cards(world)
    yield from _settle_priority(world)
    sides, together = (world.priority, 1 - world.priority), world.switches.both_nominate_first
    for side in sides if together else ():
        yield from _nominate(world, side)
    for side in sides:
        if not together:
            yield from _nominate(world, side)
        yield from _issue_orders(world, side)
    yield from world.announce(Moment("command phase end"))
    for side, player in enumerate(world.sides):
        player.pool = Counter()
        for unit in world.army(side):
            player.pool[unit.rank] += (unit.order == Order.NONE) + unit.extra_activations
        if world.switches.passing:
            player.passes += max(0, len(world.army(1 - side)) - len(world.army(side)) - 1)
    for unit in world.units:
        world.gain(unit, "surge", unit.has("reliable"), by="reliable")


def _nominees(world: World, side: int, number: int) -> list[Unit]:
    """The units that could be nominated for a card."""
    card, bearer = world.hands[side][number], powers.bearer(world, side, number)

    def may_lead(unit: Unit) -> bool:
        if card.characters:
            return unit.number in card.characters
        return unit.rank == "commander" or unit.has("field_commander") > 0

    terms = bearer and powers.terms_of(world, side, number, bearer)
    return [
        unit for unit in world.army(side) if terms and may_lead(unit) and terms.passes(unit, card.nominee)
    ]


def _is_playable(world: World, side: int, card: int) -> bool:
    bearer = powers.bearer(world, side, card)
    if not bearer or card in world.sides[side].barred or not _nominees(world, side, card):
        return False
    return powers.terms_of(world, side, card, bearer).holds(world.hands[side][card].playable_if)


def _play_cards(world: World) -> Flow[None]:
    while True:
        for side, player in enumerate(world.sides):
            playable = [
                Action("command", option=card) for card in player.hand if _is_playable(world, side, card)
            ]
            if playable:
                player.card = (yield from choose(side, playable)).option
        for side, player in enumerate(world.sides):
            if player.card is not None:
                world.reveal(side, player.card)
        revealed = Moment("revealed")
        yield from world.announce(revealed)
        if not revealed.cancelled:
            break
    for side, player in enumerate(world.sides):
        player.barred.clear()
        if card := world.played(side):
            player.last_pips, player.orders_left = card.pips, card.orders
    yield from world.announce(Moment("played"))


def _pips(world: World, side: int) -> int:
    card = world.played(side)
    return (
        max(0, card.pips - sum(unit.has("fewer_pips") > 0 for unit in world.army(side)))
        if card
        else NO_CARD_PIPS
    )


def _pips_in_a_tie(world: World, side: int) -> int:
    number, pips = world.sides[side].card, _pips(world, side)
    if number is None or not world.hands[side][number].characters:
        return pips
    if not (unit := powers.bearer(world, side, number)):
        return pips
    questioned = any(enemy.has("interrogate") and reaches(enemy, unit, 1) for enemy in world.enemies(unit))
    return max(0, pips - bool(unit.has("cunning"))) + questioned


def _settle_priority(world: World) -> Flow[None]:
    pips = [_pips(world, side) for side in (0, 1)]
    if pips[0] == pips[1]:
        pips = [_pips_in_a_tie(world, side) for side in (0, 1)]
    if pips[0] != pips[1]:
        world.priority = pips.index(min(pips))
    else:
        roller = world.blue if world.round % 2 else 1 - world.blue
        face = yield from throw_defense_die(RED_DEFENSE)
        world.tell("priority_die", roller, 0, DEFENSE_FACES.index(face))
        world.priority = roller if face == BLOCK else 1 - roller
    world.tell("priority", world.priority)


def _have_receivers(world: World, commander: Unit, number: int, units: list[Unit]) -> bool:
    """Whether a card's receivers have room for all of these units."""
    receivers = world.hands[commander.side][number].receivers
    terms, room = powers.terms_of(world, commander.side, number, commander), [n for n, _ in receivers]
    for unit in sorted(units, key=lambda unit: unit.number) if receivers else ():
        fitting = [
            place for place, (_, tests) in enumerate(receivers) if room[place] and terms.passes(unit, tests)
        ]
        if not fitting:
            return False
        room[fitting[0]] -= 1
    return True


def _is_in_reach(commander: Unit, ally: Unit) -> bool:
    if reach := max(commander.lasting("keyword", "orders_reach"), default=0):
        return reaches(commander, ally, reach)
    if not commander.world.switches.orders_need_range or ally.has("long_range_comlink"):
        return True
    return reaches(commander, ally, max(3, commander.has("commanding_presence")))


def _card_orders(world: World, side: int, issued: list[Action]) -> Iterator[Action]:
    """The orders that a command card could still give."""
    player = world.sides[side]
    number, commander = player.card, player.nominated
    if number is None or not (commander and commander.alive and player.orders_left):
        return
    plain = [world.units[order.target] for order in issued if order.option != MEDITATED]
    may_meditate = commander.has("battle_meditation") and len(plain) == len(issued)
    for ally in world.army(side):
        if not ordering.can_order(world, commander, ally):
            continue
        named = ally.number in world.hands[side][number].units
        if (
            named
            and _is_in_reach(commander, ally)
            and _have_receivers(world, commander, number, [*plain, ally])
        ):
            yield Action("order", commander.number, ally.number)
        elif may_meditate:
            yield Action("order", commander.number, ally.number, MEDITATED)


def _nominate(world: World, side: int) -> Flow[None]:
    card = world.sides[side].card
    if card is not None and (
        nominees := [Action("nominate", one.number) for one in _nominees(world, side, card)]
    ):
        commander = world.sides[side].nominated = world.units[(yield from choose(side, nominees)).unit]
        world.tell("nominate", commander)


def _issue_orders(world: World, side: int) -> Flow[None]:
    player = world.sides[side]
    for unit in world.army(side):
        yield from ordering.offer_order(
            world, unit, partial(Unit.is_among, descriptions=unit.printed.entourage), 2, by="entourage"
        )
    yield from arriving.order_passengers(world, side)
    yield from advantages.before_orders(world, side)

    if player.nominated and player.nominated.has("one_order"):
        player.orders_left = min(player.orders_left, 1)
    issued: list[Action] = []
    while True:
        orders = list(_card_orders(world, side, issued))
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
            player.orders_left -= 1
            player.ordered.add(ally)
            yield from ordering.give_order(world, issuer, ally, by_command_card=True)
