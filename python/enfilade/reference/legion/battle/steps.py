"""What each step of an ability does to its subject."""

from __future__ import annotations

from dataclasses import replace

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion import dice
from enfilade.reference.legion.abilities import LASTING_STEPS, Step, Subject
from enfilade.reference.legion.battle import (
    declaring,
    deployment,
    moving,
    ordering,
    resolving,
    routes,
    suppression,
    wounds,
)
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.questions import (
    Flow,
    choose_freely,
    choose_or_decline,
    roll,
    roll_to_attack,
)
from enfilade.reference.legion.battle.world import FASTEST, SMOKE_RADIUS, Effect, Turn, Unit, World

MOST_MARKERS = 16
MOST_DICE = 40
MOST_EXTRA_ACTIONS = 2
ON_THE_TABLE = ("move", "push", "pivot", "attack", "place smoke")


def take(scene: Scene, subject: Subject, step: Step, unit: Unit) -> Flow[None]:
    world, x = scene.world, scene.count(step.amount)
    if step.verb == "move" and unit.in_reserve:
        yield from deployment.enter_by_grant(world, unit, x)
        return
    if step.verb in ON_THE_TABLE and not unit.on_table:
        return
    match step.verb:
        case lasting if lasting in LASTING_STEPS:
            unit.effects.append(Effect(step, x, scene.power.ability.until))
        case "gain":
            if step.words[0] != "standby" or world.can_stand_by(unit):
                world.gain(unit, step.words[0], x)
        case "remove" if step.words[0] == "suppression":
            yield from suppression.shed(world, unit, x)
        case "remove":
            world.lose(unit, step.words[0], x)
        case "wound":
            yield from wounds.suffer(world, unit, x, scene.unit)
        case "wound mini":
            yield from _wound_mini(scene, subject, unit, x)
        case "heal":
            wounds.heal(world, unit, x)
        case "move":
            yield from moving.offer_move(unit.side, routes.granted_route(world, unit, x))
        case "push":
            yield from _offer_move(world, scene.power.side, unit, x, pushed=True)
        case "pivot":
            yield from _offer_pivot(world, unit)
        case "attack":
            yield from _offer_attack(world, unit)
        case "throw":
            turn = world.turn_of(scene.unit)
            assert turn
            yield from resolving.resolve(world, turn, declaring.throw(world, turn, unit))
        case "recover":
            yield from suppression.recover(world, unit)
        case "extra action":
            _extra_action(world, unit)
        case "order":
            if ordering.can_order(world, scene.unit, unit):
                yield from ordering.give_order(world, scene.unit, unit)
        case "return order":
            ordering.return_order(world, unit)
        case "place smoke":
            yield from _place_smoke(world, unit, x)
        case "roll":
            scene.successes = yield from _roll(world, scene.unit, min(x, MOST_DICE), *step.words)
        case "ready":
            world.ready(scene.unit, [card for card in scene.unit.resting if card == scene.power.option])
        case "return card":
            _return_card(world, scene.power.side, scene.power.option)


def _wound_mini(scene: Scene, subject: Subject, unit: Unit, x: int) -> Flow[None]:
    ranges = [int(test.value) for _, tests in subject.clauses for test in tests if test.word == "within"]
    leader = scene.unit.leader
    minis = [
        mini for mini in unit.minis if not ranges or table.within(leader.base, mini.base, ranges[0] * BAND)
    ]
    if x and minis:
        victim = yield from wounds.pick(scene.power.side, unit, minis)
        yield from wounds.suffer(scene.world, unit, x, scene.unit, [victim])


def _offer_move(world: World, side: int, unit: Unit, speed: int, pushed: bool = False) -> Flow[None]:
    speed = min(speed, FASTEST) if unit.speed > 0 else 0
    return moving.offer_move(side, routes.Route(world, unit, "move", speed, pushed=pushed))


def _offer_pivot(world: World, unit: Unit) -> Flow[None]:
    def allows(action: Action) -> bool:
        return moving.may_pivot(world, unit, action)

    pivots = routes.pivots(unit)
    if any(map(allows, pivots)) and (action := (yield from choose_freely(unit.side, lambda: pivots, allows))):
        moving.pivot(world, unit, action)
        if turn := world.turn_of(unit):
            turn.pivoted = True


def _offer_attack(world: World, unit: Unit) -> Flow[None]:
    if world.attacking:
        return
    # An active unit's moves bear on the attack, but the attacks that it has made do not.
    activation = world.turn_of(unit) or Turn(unit)
    turn = replace(activation, taken=[])
    if action := (yield from choose_or_decline(unit.side, declaring.attacks(world, turn))):
        yield from resolving.attack(world, turn, action)
        activation.fired_cumbersome |= turn.fired_cumbersome


def _extra_action(world: World, unit: Unit) -> None:
    turn = world.turn_of(unit)
    if turn and turn.extra_actions < MOST_EXTRA_ACTIONS:
        turn.extra_actions += 1
        turn.actions += 1


def _place_smoke(world: World, unit: Unit, tokens: int) -> Flow[None]:
    centre, radius = unit.leader.base

    def allows(action: Action) -> bool:
        place = (action.x, action.y)
        return (
            action == Action("mark", unit.number, x=action.x, y=action.y)
            and table.distance(centre, place) <= BAND + radius - SMOKE_RADIUS
            and table.room(world.table, Base(place, SMOKE_RADIUS))
        )

    places = [table.ahead(centre, heading, far) for far in (600, 1300) for heading in range(0, 360, 45)]
    marks = [Action("mark", unit.number, x=x, y=y) for x, y in places]
    for _ in range(tokens):
        if len(world.markers) == MOST_MARKERS or not any(map(allows, marks)):
            return
        action = yield from choose_freely(unit.side, lambda: marks, allows)
        if not action:
            return
        world.markers.append((action.x, action.y))
        world.tell(*action)


def _roll(world: World, unit: Unit, number: int, colour: str, kind: str, *faces: str) -> Flow[int]:
    """How many of some dice show one of the faces."""
    die = next(die for die in dice.COLOUR_ORDER if die.name == f"{colour} {kind}")
    successes = 0
    for _ in range(number):
        throw = roll_to_attack(world, unit, die, 0) if kind == "attack" else roll(world, unit, die, "ability")
        successes += (yield from throw) in faces
    return successes


def _return_card(world: World, side: int, card: int) -> None:
    if card not in world.sides[side].hand:
        world.sides[side].hand.add(card)
        world.tell("return_card", side, 0, card)
