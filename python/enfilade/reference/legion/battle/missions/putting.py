"""Putting tokens on the table, and taking them off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from enfilade._common.terrain import Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND
from enfilade.reference.legion.battle.mission_state import ADVANTAGE_TOKENS, KINDS, POINTS, Token
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.questions import Flow, choose_freely
from enfilade.reference.legion.battle.world import World

STRIKES = ("ordnance", "air_support")


def _margins(world: World, token: Token) -> tuple[int, int]:
    """How far a token is from the nearer short edge, and from the nearer long one."""
    (left, near), (right, far) = ground.bounds(token.shape)
    return min(left, world.table.width - right), min(near, world.table.depth - far)


def _has_room(world: World, token: Token) -> bool:
    others = [other for other in world.goals.lying(*KINDS) if other.number != token.number]
    solid = (*POINTS, "barricade")
    obstacles = [other.shape for other in others if other.kind in solid or token.kind in solid]
    if token.kind in ADVANTAGE_TOKENS:
        obstacles += [piece for piece in world.scenery if piece.kind == "barricade"]
    else:
        obstacles += [piece for piece in world.scenery if piece.going == "impassable" or piece.kind != "area"]
    if token.kind in solid:
        obstacles += [ground.shape_of(mini.base) for unit in world.units for mini in unit.standing]
    return min(_margins(world, token)) >= 0 and all(ground.gap(token.shape, one) > 0 for one in obstacles)


def _suits_its_card(world: World, token: Token) -> bool:
    shape, margins = token.shape, _margins(world, token)
    fellows = [
        one for one in world.goals.lying(token.kind) if token.kind != "barricade" or one.side == token.side
    ]
    apart = all(ground.gap(shape, one.shape) > BAND for one in fellows)
    match token.kind:
        case "base":
            return min(margins) > BAND
        case "cache" | "core":
            return apart and min(margins) > 2 * BAND and ground.is_in_contested(world, shape)
        case "relay":
            return (
                apart and margins[0] > BAND and abs(token.place[1] - world.table.depth // 2) <= shape.radius
            )
        case "barricade":
            return apart and not ground.is_wholly_in(world, 1 - token.side, shape)
        case "priority":
            return ground.is_in_contested(world, shape)
    return True


def lay(world: World, side: int, token: Token, place: Point, facing: int = 0) -> None:
    token.status, token.place, token.holder = "lying", place, -1
    if token.kind == "barricade":
        token.count = facing
    world.lay_out_table()
    world.tell("put_token", side, *token.names, *place, facing)


def remove(world: World, token: Token) -> None:
    token.status, token.holder = "gone", -1
    world.lay_out_table()
    world.tell("token_gone", 0, *token.names, *token.place)


def _ask(
    world: World,
    side: int,
    token: Token,
    places: Sequence[Point],
    rule: Callable[[Token], bool],
    *,
    may: bool,
) -> Flow[bool]:
    facings = (0, 90) if token.kind == "barricade" else (0,)

    def putting(place: Point, facing: int) -> Action:
        return Action("put_token", side, *token.names, *place, facing)

    def allows(action: Action) -> bool:
        trial = replace(token, place=(action.x, action.y), count=action.facing)
        well_formed = action.facing in facings and action == putting(trial.place, action.facing)
        return well_formed and _has_room(world, trial) and rule(trial)

    menu = [putting(place, facing) for place in places for facing in facings]
    action = yield from choose_freely(side, lambda: menu, allows, lambda _: not may)
    if action:
        lay(world, side, token, (action.x, action.y), action.facing)
    return action is not None


def put_new(world: World, side: int, token: Token) -> Flow[bool]:
    """Returns whether the side put it down."""
    width, depth, _ = world.table
    places = [(width * i // 16, depth * j // 8) for i in range(1, 16) for j in range(1, 8)]
    if token.kind in STRIKES:
        places += [unit.leader.place for unit in world.army(1 - side) if unit.on_table]
    may = token.kind in (*STRIKES, "barricade")
    return _ask(world, side, token, places, lambda trial: _suits_its_card(world, trial), may=may)


def _put_near(world: World, side: int, token: Token, radius: int) -> Flow[bool]:
    old, reach = ground.shape_of(Base(token.place, radius)), radius + HALF_BAND + token.shape.radius - 2
    places = [
        table.ahead(token.place, heading, far) for far in (reach, reach // 2) for heading in range(0, 360, 30)
    ]
    return _ask(world, side, token, places, lambda trial: ground.gap(old, trial.shape) <= HALF_BAND, may=True)


def put_dropped(world: World) -> Flow[None]:
    for token in world.goals.tokens:
        if token.status == "dropped":
            dropper = world.units[token.holder]
            if not (yield from _put_near(world, 1 - dropper.side, token, dropper.printed.radius)):
                lay(world, 1 - dropper.side, token, token.place)


def shift_in_turns(world: World, may_shift: Callable[[int, Token], bool]) -> Flow[None]:
    waiting = [[point for point in world.goals.lying("point") if may_shift(side, point)] for side in (0, 1)]
    side = world.blue
    while any(waiting):
        if waiting[side]:
            point = waiting[side].pop(0)
            yield from _put_near(world, side, point, point.shape.radius)
        side = 1 - side
