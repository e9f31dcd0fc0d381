"""The Activation Phase: whose turn it is, and which unit it activates."""

from __future__ import annotations

from collections.abc import Collection

from enfilade.cards.model import RANKS
from enfilade.play.actions import Action
from enfilade.reference.legion.battle import activation, advantages, notes, ordering, playing, powers
from enfilade.reference.legion.battle.questions import Flow, choose
from enfilade.reference.legion.battle.world import Order, Unit, World

SHORT_SPANS = ("attack", "move", "activation")


def activation_phase(world: World) -> Flow[None]:
    def has_units_left(side: int) -> bool:
        return any(unit.order != Order.ACTIVATED or unit.extra_activations for unit in world.army(side))

    side, passed = world.priority, [False, False]
    yield from _before_a_turn(world)
    while has_units_left(0) or has_units_left(1):
        if has_units_left(side):
            passed[side] = not (yield from _take_turn(world, side, may_pass=not passed[side]))
            yield from _before_a_turn(world)
        side = 1 - side


def _before_a_turn(world: World) -> Flow[None]:
    while True:
        yield from notes.answer(world, advantages.catch_up)
        world.end_effects(*SHORT_SPANS)
        unit, world.next_up = world.next_up, None
        if not (unit and unit.alive and unit.order != Order.ACTIVATED):
            return
        if unit.order == Order.NONE:
            ordering.take_token(world, unit)
        yield from activation.activate(world, unit)


def _awaiting_tokens(world: World, side: int, ranks: Collection[str] = RANKS) -> list[Action]:
    """The activations that an order token of one of some ranks would allow."""
    return [
        Action("activate", unit.number)
        for unit in world.army(side)
        if unit.rank in ranks and (unit.order == Order.NONE or unit.extra_activations)
    ]


def _take_turn(world: World, side: int, may_pass: bool) -> Flow[bool]:
    """Returns whether the side activated a unit."""
    player, drew_in_vain = world.sides[side], False
    while True:
        ordered = [unit for unit in world.army(side) if unit.order == Order.FACEUP]
        is_first = all(unit.order != Order.ACTIVATED for unit in world.army(side))
        options = [
            Action("activate", one.number) for one in ordered if is_first or not one.has("first_or_last")
        ]
        aside = [
            one
            for one in _awaiting_tokens(world, side, +player.aside)
            if world.units[one.unit] not in ordered
        ]
        options += aside + ([Action("draw")] if player.pool.total() and _awaiting_tokens(world, side) else [])
        options = options or [Action("activate", unit.number) for unit in ordered]
        options += [Action("pass")] if drew_in_vain or (may_pass and player.passes) else []
        action = yield from choose(side, options)
        if action.kind == "pass":
            player.passes -= not drew_in_vain
            world.tell("pass", side)
            return False
        unit = world.units[action.unit] if action.kind == "activate" else (yield from _draw_unit(world, side))
        if unit:
            player.aside[unit.rank] -= action in aside
            by_token = action in aside or action.kind == "draw"
            yield from activation.activate(world, unit, extra=by_token and unit.order != Order.NONE)
            return True
        drew_in_vain = world.switches.dead_order_token_may_pass


def _named_draw(world: World, side: int) -> Flow[str]:
    """The rank that an enemy makes a side draw, if any may."""
    unit = next((enemy for enemy in world.army(1 - side) if enemy.has("names_a_draw")), None)
    if not unit:
        return ""
    options = [Action("option", unit.number, option=RANKS.index(rank)) for rank in +world.sides[side].pool]
    action = yield from choose(unit.side, options)
    unit.lose_keyword("names_a_draw", "round")
    return RANKS[action.option]


def _draw_unit(world: World, side: int) -> Flow[Unit | None]:
    """A unit of a rank drawn from the pool, or None if the token's units are gone."""
    pool = world.sides[side].pool
    drawn = [(yield from ordering.draw_token(world, side, (yield from _named_draw(world, side))))]
    if not _awaiting_tokens(world, side, drawn):
        return None
    redraws = powers.offered(world, side, "order drawn") if pool.total() else {}
    action = yield from choose(side, [*_awaiting_tokens(world, side, drawn), *redraws])
    if action in redraws:
        playing.start(redraws[action])
        drawn.append((yield from ordering.draw_token(world, side)))
        action = yield from choose(side, _awaiting_tokens(world, side, drawn))
    unit = world.units[action.unit]
    drawn.remove(unit.rank)
    pool.update(drawn)
    return unit
