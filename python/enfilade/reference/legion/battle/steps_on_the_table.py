"""The steps of abilities that move a unit, have it attack, or put tokens on the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from enfilade._common.terrain import Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.abilities import Step
from enfilade.reference.legion.battle import declaring, deployment, moving, placing, resolving, routes
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.declaring import Pool, Volley
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND, is_near_marker
from enfilade.reference.legion.battle.questions import Flow, choose_freely, choose_or_decline
from enfilade.reference.legion.battle.world import FASTEST, MARKER_RADIUS, Effect, Marker, Turn, Unit, World

VERBS = (
    *("move", "push", "pivot", "move action", "jump", "attack", "attack action", "card attack"),
    *("be attacked", "throw", "detonate", "place nearby", "place beside", "place clear", "place smoke"),
    *("place graffiti", "place charge"),
)
MOST_MARKERS = 16


def take(scene: Scene, step: Step, unit: Unit, x: int) -> Flow[None]:
    world = scene.world
    if step.verb == "move" and unit.in_reserve:
        yield from deployment.enter_by_grant(world, unit, x)
        return
    if not unit.on_table and not (step.verb == "place clear" and unit.in_reserve):
        return
    match step.verb:
        case "move":
            route = replace(routes.granted_route(world, unit, x), unhindered="unhindered" in step.words)
            yield from moving.offer_move(unit.side, route)
        case "push":
            speed = min(x, FASTEST) if unit.speed > 0 else 0
            yield from moving.offer_move(
                scene.power.side, routes.Route(world, unit, "move", speed, pushed=True)
            )
        case "pivot":
            yield from _offer_pivot(world, unit)
        case "move action":
            yield from _offer_move_action(world, unit, ("move", "reverse", "pivot", "withdraw", "strafe"))
        case "jump":
            as_if = Effect(Step("keyword", ("jump",)), max(0, x - unit.has("jump")), "move")
            unit.effects.append(as_if)
            yield from _offer_move_action(world, unit, ("jump",), lambda: unit.effects.remove(as_if))
        case "throw":
            turn = world.turn_of(scene.unit)
            assert turn
            if declaring.may_throw(world, turn, unit, x):
                yield from resolving.resolve(world, turn, declaring.throw(world, turn, unit))
        case "detonate":
            yield from _detonate(scene, x)
        case "place nearby" | "place beside" | "place clear":
            yield from _place_unit(scene, step.verb, unit)
        case "place smoke" | "place graffiti" | "place charge":
            yield from _place_markers(scene, step.verb.removeprefix("place "), unit, x)
        case _:
            yield from _offer_attack(scene, step, unit)


def _ask_if_any(side: int, menu: Sequence[Action], allows: Callable[[Action], bool]) -> Flow[Action | None]:
    return (yield from choose_freely(side, lambda: menu, allows)) if any(map(allows, menu)) else None


def _offer_pivot(world: World, unit: Unit) -> Flow[None]:
    if action := (
        yield from _ask_if_any(unit.side, routes.pivots(unit), partial(moving.may_pivot, world, unit))
    ):
        moving.pivot(world, unit, action)
        if turn := world.turn_of(unit):
            turn.pivoted = True


def _offer_move_action(
    world: World, unit: Unit, kinds: Sequence[str], answered: Callable[[], None] = lambda: None
) -> Flow[None]:
    fresh = Turn(unit, actions=1)
    ways = {kind: routes.move_action(world, fresh, kind) for kind in kinds if kind != "pivot"}

    def allows(action: Action) -> bool:
        if action.kind == "pivot":
            return "pivot" in kinds and moving.may_pivot(world, unit, action)
        route = ways.get(action.kind)
        return route is not None and route.allows(action)

    def candidates() -> list[Action]:
        return [
            *(one for route in ways.values() if route for one in route.candidates()),
            *routes.pivots(unit),
        ]

    action = yield from choose_freely(unit.side, candidates, allows)
    answered()
    if not action:
        return
    if turn := world.turn_of(unit):
        turn.begun.append(action.kind)
        turn.begin_move()
    if route := ways.get(action.kind):
        yield from moving.move(route, action, is_action=True)
    else:
        moving.pivot(world, unit, action)
    if not route or not world.switches.standby_comes_first:
        yield from world.alert(unit)
    if turn:
        turn.taken.append(turn.begun.pop())
        turn.pivoted |= not route
        turn.chosen_moves += not route
        world.end_effects("move")


def _offer_attack(scene: Scene, step: Step, subject: Unit) -> Flow[None]:
    world = scene.world
    unit, only_target = (scene.unit, subject) if step.verb == "be attacked" else (subject, None)
    if world.attacking or not unit.on_table:
        return
    activation = world.turn_of(unit)
    own_action = activation if step.verb == "attack action" else None
    if own_action and not declaring.has_an_attack_left(world, own_action):
        return
    # An active unit's moves bear on any attack, but the attacks that it has made bear only on its actions.
    turn = own_action or replace(activation or Turn(unit), taken=[], attacks=0, only_target=only_target)
    if step.verb == "card attack" or "card" in step.words:
        if unit.side != scene.power.side or scene.power.holder not in (None, unit):
            return
        turn.only_weapons = scene.power.has_weapon
    if action := (yield from choose_or_decline(unit.side, declaring.attacks(world, turn))):
        world.lose(unit, "standby")
        yield from resolving.attack(world, turn, action)
        turn.taken.append("attack")
        if activation:
            activation.fired_cumbersome |= turn.fired_cumbersome


def _detonate(scene: Scene, times: int) -> Flow[None]:
    world, unit = scene.world, scene.unit
    printed = (
        unit.weapons if scene.power.holder else world.hands[scene.power.side][scene.power.option].weapons
    )
    weapon = next(filter(scene.power.has_weapon, printed), None)
    if world.attacking or not weapon:
        return
    for _ in range(times):
        charges = [
            n for n, marker in enumerate(world.markers) if marker.is_charge_of(scene.power) and unit.alive
        ]
        action = yield from choose_or_decline(
            unit.side, [Action("option", unit.number, option=n) for n in charges]
        )
        if not action:
            return
        charge = world.markers.pop(action.option)
        world.tell("detonate", unit, 0, 0, *charge.place)
        for victim in [one for one in world.units if is_near_marker(one, charge, 1)]:
            if victim.on_table:
                volleys = [Volley(0, weapon, 1, 1)]
                pool = Pool(victim, False, 1, 0, victim.minis, False, True, volleys, detonation=True)
                yield from resolving.resolve(world, Turn(unit), [pool])


def _place_unit(scene: Scene, verb: str, unit: Unit) -> Flow[None]:
    world, radius, anchor = scene.world, unit.printed.radius, scene.unit.leader.base
    start, reach = unit.leader.place, HALF_BAND + 2 * radius
    if verb == "place beside" and not scene.unit.on_table:
        return

    def is_in_reach(place: Point) -> bool:
        if verb == "place nearby":
            return table.distance(start, place) <= reach
        if verb == "place beside":
            return table.gap(anchor, Base(place, radius)) <= 20
        enemies = (mini for enemy in world.enemies(unit) for mini in enemy.standing)
        return not any(table.within(Base(place, radius), mini.base, 2 * BAND) for mini in enemies)

    def allows(action: Action) -> bool:
        place, standing = (action.x, action.y), unit.standing
        placing.lift(unit)
        free = (
            action == _at("place", unit, place)
            and is_in_reach(place)
            and placing.free_spot(world, unit, place)
        )
        for mini in standing:
            mini.standing = True
        return free

    width, depth = world.table.width, world.table.depth
    places = {
        "place nearby": [table.ahead(start, heading, reach - 1) for heading in range(0, 360, 45)],
        "place beside": [
            table.ahead(anchor.centre, h, anchor.radius + radius + 5) for h in range(0, 360, 30)
        ],
        "place clear": [(width * x // 16, depth * y // 8) for x in range(1, 16, 2) for y in range(1, 8, 2)],
    }[verb]
    if action := (
        yield from _ask_if_any(scene.power.side, [_at("place", unit, one) for one in places], allows)
    ):
        unit.leave_melees()
        world.tell(*action)
        placing.put_down(world, unit, (action.x, action.y))


def _at(kind: str, unit: Unit, place: Point) -> Action:
    return Action(kind, unit.number, 0, 0, *place)


def _place_markers(scene: Scene, kind: str, unit: Unit, tokens: int) -> Flow[None]:
    world, (centre, radius) = scene.world, unit.leader.base

    def allows(action: Action) -> bool:
        place = (action.x, action.y)
        return (
            action == _at("mark", unit, place)
            and len(world.markers) < MOST_MARKERS
            and table.distance(centre, place) <= BAND + radius - MARKER_RADIUS
            and table.room(world.table, Base(place, MARKER_RADIUS))
        )

    menu = [_at("mark", unit, table.ahead(centre, h, far)) for far in (600, 1300) for h in range(0, 360, 45)]
    for _ in range(tokens):
        if not (action := (yield from _ask_if_any(unit.side, menu, allows))):
            return
        world.markers.append(Marker(kind, (action.x, action.y), unit.side, scene.power.card_key))
        world.tell(*action._replace(kind="mark" if kind == "smoke" else kind))
