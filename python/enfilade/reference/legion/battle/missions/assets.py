"""The actions that battle cards give: claiming and cashing assets, and working on tokens."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import mobility
from enfilade.reference.legion.battle.measuring import HALF_BAND
from enfilade.reference.legion.battle.mission_state import POINTS, Token
from enfilade.reference.legion.battle.missions import ground, putting
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.world import Turn, Unit, World

ACTIONS = ("claim", "operate", "remove_token")


def may_carry(unit: Unit, kind: str) -> bool:
    if kind == "prisoner":
        return unit.trooper and unit.rank in ("corps", "special_forces")
    return unit.trooper or kind != "cache"


def _may_claim(world: World, turn: Turn, token: Token) -> bool:
    unit = turn.unit
    return (
        may_carry(unit, token.kind)
        and (token.kind != "scanner" or token.side == unit.side)
        and (token.kind == "prisoner" or not unit.holds_asset)
        and ground.contests(world, unit, token)
        and mobility.may_claim_after_moving(world, unit)
    )


def open_to(world: World, turn: Turn) -> list[Action]:
    """The mission's actions that a unit could take, cost aside."""
    unit, lying = turn.unit, world.goals.lying
    not_ours = [token for token in lying("core", "relay", "scrambler") if token.side != unit.side]
    tokens = {
        "claim": [
            one for one in lying("scanner", "bomb", "cache", "prisoner") if _may_claim(world, turn, one)
        ],
        "operate": [one for one in not_ours if one.kind != "scrambler" and ground.contests(world, unit, one)],
        "remove_token": [
            one for one in not_ours if one.kind == "scrambler" and ground.is_near(unit, one, HALF_BAND)
        ],
    }
    return [
        Action(kind, unit.number, *one.names)
        for kind in ACTIONS
        if kind not in turn.taken
        for one in tokens[kind]
    ]


def is_free(world: World, action: Action) -> bool:
    return action.kind == "claim" and world.goals.tokens[action.option].kind in ("scanner", "bomb")


def perform(world: World, action: Action) -> None:
    token = world.goals.tokens[action.option]
    world.tell(*action)
    if action.kind == "claim":
        token.status, token.holder = "held", action.unit
    elif token.kind == "core":
        token.count = min(token.count + 1, 2)
    elif token.kind == "relay":
        token.side = world.units[action.unit].side
    else:
        putting.remove(world, token)


def offer_to_cash(world: World, unit: Unit) -> Flow[None]:
    caches = [token for token in world.goals.held_by(unit.number) if token.kind == "cache"]
    if caches and world.round >= 2 and ground.contests_any(world, unit, *POINTS):
        action = yield from choose_or_decline(unit.side, [Action("cash", unit.number, *caches[0].names)])
        if action:
            world.tell(*action)
            putting.remove(world, caches[0])
            world.award(unit.side, 2 if world.round >= 4 else 1, "cache")
