"""Removing suppression, some of which Danger Sense may keep."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.world import MOST_TOKENS, Unit, World


def may_keep(world: World, unit: Unit) -> int:
    """How many of the tokens that a unit would lose it may keep."""
    return unit.has("danger_sense") if world.switches.danger_sense_keeps_tokens else 0


def shed(
    world: World, unit: Unit, tokens: int = MOST_TOKENS, *, rallying: bool = False, in_end_phase: bool = False
) -> Flow[None]:
    if unit.may_not("losing suppression") and not in_end_phase:
        return
    tokens = min(tokens, unit.tokens["suppression"])
    most = tokens if rallying and unit.has("inconspicuous") else min(tokens, may_keep(world, unit))
    action = yield from choose_or_decline(
        unit.side, [Action("keep", unit.number, option=kept + 1) for kept in range(most)]
    )
    world.lose(unit, "suppression", tokens - (action.option if action else 0), in_end_phase=in_end_phase)


def recover(world: World, unit: Unit) -> Flow[None]:
    world.tell("recover", unit)
    asks = may_keep(world, unit)
    if not asks:
        world.lose(unit, "suppression")
    world.ready(unit, unit.resting)
    world.gain(unit, "shield", unit.has("recharge"), by="recharge")
    if asks:
        yield from shed(world, unit)
    yield from world.announce(Moment("recovered", unit))
