"""The whole battle: set-up, then rounds of three phases."""

from __future__ import annotations

from contextlib import suppress

from enfilade.cards.model import RANKS
from enfilade.play.actions import Action
from enfilade.reference.legion.battle import (
    activation,
    deployment,
    orders,
    playing,
    powers,
    scoring,
    suppression,
)
from enfilade.reference.legion.battle.missions import advantages, ground, reactions, strikes
from enfilade.reference.legion.battle.questions import Flow, choose, draw
from enfilade.reference.legion.battle.world import BattleOver, Moment, Order, Unit, World


def battle(world: World) -> Flow[None]:
    with suppress(BattleOver):
        yield from deployment.set_up(world)
        while (yield from _round(world)):
            yield from _clean_up(world)
            yield from scoring.close_round(world)
    scoring.declare_winner(world)


def _round(world: World) -> Flow[bool]:
    """A round, up to its scoring. Returns whether there is another."""
    world.round += 1
    world.tell("round", option=world.round)
    reactions.round_starts(world)
    yield from world.announce(Moment("round start"))
    yield from orders.command_phase(world)
    yield from advantages.end_command_phase(world)
    yield from world.announce(Moment("activation phase start"))
    yield from _activation_phase(world)
    yield from world.announce(Moment("activation phase end"))
    world.tell("end_phase")
    yield from world.announce(Moment("end phase"))
    yield from strikes.fall(world)
    yield from advantages.catch_up(world)
    yield from scoring.score(world)
    return not scoring.is_decided(world)


def _with_order(world: World, side: int, *states: Order) -> list[Unit]:
    return [unit for unit in world.army(side) if unit.order in states]


def _activation_phase(world: World) -> Flow[None]:
    def has_units_left(side: int) -> bool:
        return bool(_with_order(world, side, Order.NONE, Order.FACEUP))

    side, passed = world.priority, [False, False]
    yield from advantages.catch_up(world)
    while has_units_left(0) or has_units_left(1):
        if has_units_left(side):
            world.end_effects("attack", "activation")
            unit = yield from _choose_unit(world, side, may_pass=not passed[side])
            passed[side] = unit is None
            if unit:
                yield from activation.activate(world, unit)
                yield from advantages.catch_up(world)
        side = 1 - side
    world.end_effects("attack", "activation")


def _choose_unit(world: World, side: int, may_pass: bool) -> Flow[Unit | None]:
    """The unit that a side activates, or None if it passes."""
    player, drew_in_vain = world.sides[side], False
    while True:
        options = [Action("activate", unit.number) for unit in _with_order(world, side, Order.FACEUP)]
        options += [Action("pass")] if drew_in_vain or (may_pass and player.passes) else []
        options += [Action("draw")] if _with_order(world, side, Order.NONE) else []
        action = yield from choose(side, options)
        if action.kind == "activate":
            return world.units[action.unit]
        if action.kind == "pass":
            player.passes -= not drew_in_vain
            world.tell("pass", side)
            return None
        if unit := (yield from _draw_unit(world, side)):
            return unit
        drew_in_vain = world.switches.dead_order_token_may_pass


def _draw_token(world: World, side: int) -> Flow[str]:
    pool = world.sides[side].pool
    rank = yield from draw("token", RANKS, pool)
    pool[rank] -= 1
    world.tell("token", side, 0, RANKS.index(rank))
    return rank


def _draw_unit(world: World, side: int) -> Flow[Unit | None]:
    """A unit of a rank drawn from the pool, or None if the token's units are gone."""
    pool = world.sides[side].pool
    drawn = [(yield from _draw_token(world, side))]

    def matches() -> list[Action]:
        return [
            Action("activate", unit.number)
            for unit in _with_order(world, side, Order.NONE)
            if unit.rank in drawn
        ]

    if not matches():
        return None
    redraws = powers.offered(world, side, "order drawn") if pool.total() else {}
    action = yield from choose(side, [*matches(), *redraws])
    if action in redraws:
        playing.start(redraws[action])
        drawn.append((yield from _draw_token(world, side)))
        action = yield from choose(side, matches())
    unit = world.units[action.unit]
    drawn.remove(unit.rank)
    pool.update(drawn)
    return unit


def _clean_up(world: World) -> Flow[None]:
    """The End Phase after its scoring."""
    world.end_effects("attack", "activation", "round")
    world.markers.clear()
    for player, hand in zip(world.sides, world.hands, strict=True):
        player.passes, player.card, player.nominated = 0, None, None
        player.pool.clear()
        player.in_play = {card for card in player.in_play if hand[card].permanent}
    living = world.army(0) + world.army(1)
    pinned = [
        unit
        for unit in living
        if world.mission.victory == "cauldron" and ground.contests_any(world, unit, "point")
    ]
    wary = [unit for unit in living if unit not in pinned and suppression.may_keep(world, unit)]
    for unit in living:
        unit.tokens.update(aim=0, dodge=0, surge=0, standby=0, observation=0)
        unit.tokens["suppression"] = max(0, unit.tokens["suppression"] - (unit not in wary + pinned))
        unit.order = Order.NONE
    for unit in living:
        world.ready(unit, [card for card in unit.resting if unit.printed.cards[card].rests_for_a_round])
        if not world.switches.keywords_at_activation_end:
            activation.master_the_force(world, unit)
    for unit in wary:
        yield from suppression.shed(world, unit, 1)
    first = world.priority if world.switches.priority_promotes_first else 0
    for side in (first, 1 - first):
        troopers = [Action("promote", unit.number) for unit in world.army(side) if unit.trooper]
        if troopers and all(unit.rank != "commander" for unit in world.army(side)):
            action = yield from choose(side, troopers)
            world.units[action.unit].rank = "commander"
            world.tell(*action)
