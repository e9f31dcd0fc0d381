"""The whole battle: set-up, then rounds of three phases."""

from __future__ import annotations

from contextlib import suppress

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import (
    activation,
    advantages,
    deployment,
    orders,
    scoring,
    strikes,
    suppression,
    turns,
)
from enfilade.reference.legion.battle.missions import ground, reactions
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose
from enfilade.reference.legion.battle.world import BattleOver, Order, World

KEEPABLE = ("suppression", "aim", "dodge", "surge", "observation")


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
    for unit in world.units:
        unit.long_lost = set(unit.roster) - set(unit.minis)
    reactions.round_starts(world)
    yield from world.announce(Moment("round start"))
    yield from orders.command_phase(world)
    yield from advantages.end_command_phase(world)
    yield from world.announce(Moment("activation phase start"))
    yield from turns.activation_phase(world)
    yield from world.announce(Moment("activation phase end"))
    world.tell("end_phase")
    yield from world.announce(Moment("end phase"))
    yield from strikes.fall(world)
    yield from advantages.catch_up(world)
    yield from scoring.score(world)
    return not scoring.is_decided(world)


def _clean_up(world: World) -> Flow[None]:
    """The End Phase after its scoring."""
    kept = {(unit, token): sum(unit.lasting("keep", token)) for unit in world.units for token in KEEPABLE}
    world.end_effects(*turns.SHORT_SPANS, "round")
    world.markers = [marker for marker in world.markers if marker.kind != "smoke"]
    world.notes.clear()
    world.next_up = None
    for player, hand in zip(world.sides, world.hands, strict=True):
        player.passes, player.card, player.nominated, player.orders_left = 0, None, None, 0
        for pile in (player.pool, player.aside, player.stock, player.ordered):
            pile.clear()
        player.in_play = {card for card in player.in_play if hand[card].permanent or card in player.kept}
    living = world.army(0) + world.army(1)
    pinned = [
        unit
        for unit in living
        if kept[unit, "suppression"]
        or (world.mission.victory == "cauldron" and ground.contests_any(world, unit, "point"))
    ]
    wary = [unit for unit in living if unit not in pinned and suppression.may_keep(world, unit)]
    for unit in living:
        unit.tokens.update(
            {token: min(unit.tokens[token], kept[unit, token]) for token in KEEPABLE[1:]}, standby=0
        )
        unit.tokens["suppression"] = max(0, unit.tokens["suppression"] - (unit not in wary + pinned))
        unit.order, unit.extra_activations, unit.extra_tokens = Order.NONE, 0, 0
    for unit in living:
        world.ready(unit, [card for card in unit.resting if unit.printed.cards[card].rests_for_a_round])
        if not world.switches.keywords_at_activation_end:
            activation.master_the_force(world, unit)
    for unit in wary:
        yield from suppression.shed(world, unit, 1, in_end_phase=True)
    first = world.priority if world.switches.priority_promotes_first else 0
    for side in (first, 1 - first):
        troopers = [Action("promote", unit.number) for unit in world.army(side) if unit.trooper]
        if troopers and not any(
            unit.rank == "commander" or unit.holds_commander_token for unit in world.army(side)
        ):
            action = yield from choose(side, troopers)
            world.units[action.unit].rank = "commander"
            world.tell(*action)
