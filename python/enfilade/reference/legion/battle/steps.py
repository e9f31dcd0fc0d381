"""What each step of an ability does to its subject. The `steps_` modules have the steps of one kind each."""

from __future__ import annotations

from collections import Counter

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.legion import dice
from enfilade.reference.legion.abilities import LASTING_STEPS, Step, Subject
from enfilade.reference.legion.battle import (
    ordering,
    steps_in_attacks,
    steps_on_cards,
    steps_on_the_table,
    suppression,
    wounds,
)
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.questions import Flow, choose, roll, roll_to_attack
from enfilade.reference.legion.battle.world import MOST_TOKENS, STORED, Effect, Order, Unit

MOST_DICE = 40
MOST_EXTRA_ACTIONS = 2
MOST_EXTRA_TOKENS = 2


def take(scene: Scene, subject: Subject, step: Step, unit: Unit) -> Flow[None]:
    world, x = scene.world, scene.count(step.amount, unit)
    if not x and step.verb not in ("roll", "pick"):
        return
    match step.verb:
        case verb if verb in LASTING_STEPS:
            unit.effects.append(Effect(step, x, step.until or scene.power.ability.until))
        case "mark":
            world.marks[scene.power.card_key].add(unit)
        case "unmark":
            world.marks[scene.power.card_key].discard(unit)
        case "gain" | "remove" | "take" | "store" | "unstore" | "stock":
            yield from _handle_tokens(scene, step, unit, x)
        case "wound":
            yield from wounds.suffer(world, unit, x, scene.unit)
        case "wound mini":
            yield from _wound_mini(scene, subject, unit, x)
        case "heal":
            wounds.heal(world, unit, x)
        case "defeat":
            yield from wounds.defeat(world, unit)
        case "restore" | "revive":
            wounds.restore(world, unit, x, in_full=step.verb == "revive")
        case "mend":
            wounds.mend(world, unit)
        case "recover":
            yield from suppression.recover(world, unit)
        case "roll":
            yield from _roll(scene, min(x, MOST_DICE), *step.words)
        case "pick":
            options = [Action("option", scene.unit.number, option=number) for number in range(x + 1)]
            scene.successes = (yield from choose(scene.power.side, options)).option if x else 0
        case "place bounty":
            unit.bounty = True
            world.tell("bounty", scene.unit, unit)
        case "gain pass":
            world.sides[unit.side].passes += x
        case "score":
            world.award(unit.side, x, "card")
        case verb if verb in steps_on_the_table.VERBS:
            yield from steps_on_the_table.take(scene, step, unit, x)
        case verb if verb in steps_in_attacks.VERBS:
            yield from steps_in_attacks.take(scene, step, unit, x)
        case verb if verb in steps_on_cards.VERBS:
            yield from steps_on_cards.take(scene, step, unit)
        case _:
            yield from _change_turns(scene, step, unit, x)


def _handle_tokens(scene: Scene, step: Step, unit: Unit, x: int) -> Flow[None]:
    world, token = scene.world, scene.moment.token if step.words[0] == "that" else step.words[0]
    giver = scene.named(step.words[1]) if step.verb == "take" else unit
    if step.verb in ("remove", "take"):
        if not giver:
            return
        held = giver.tokens[token]
        if token == "suppression" and step.verb == "remove":
            yield from suppression.shed(world, giver, x)
        else:
            world.lose(giver, token, x)
        scene.removed += (x := held - giver.tokens[token])
    if step.verb in ("gain", "take"):
        if token != "standby" or world.can_stand_by(unit):
            world.gain(unit, token, x)
    elif step.verb == "stock" and token in STORED:
        stock = world.sides[scene.power.side].stock
        stock[token] = min(stock[token] + x, MOST_TOKENS)
    elif step.verb in ("store", "unstore") and token in STORED:
        world.store(unit, token, x if step.verb == "store" else -x)


def _change_turns(scene: Scene, step: Step, unit: Unit, x: int) -> Flow[None]:
    """The steps that bear on orders, activations and actions."""
    world, turn = scene.world, scene.world.turn_of(unit)
    match step.verb:
        case "order" if (issuer := scene.issuer(step, unit)) and scene.can_order(step, unit):
            yield from ordering.give_order(world, issuer, unit)
        case "return order":
            ordering.return_order(world, unit)
        case "spend order":
            ordering.spend_order(world, unit)
        case "extra order token" if unit.extra_tokens < MOST_EXTRA_TOKENS:
            unit.extra_tokens += 1
            unit.extra_activations += 1
            world.sides[unit.side].pool[unit.rank] += 1
        case "activate" if unit.order != Order.ACTIVATED and not world.next_up:
            world.next_up = unit
        case "set aside" if ordering.take_token(world, unit):
            world.sides[unit.side].aside[unit.rank] += 1
        case "draw aside":
            for _ in range(min(x, world.sides[unit.side].pool.total())):
                world.sides[unit.side].aside[(yield from ordering.draw_token(world, unit.side))] += 1
        case "extra action" if turn and turn.extra_actions < MOST_EXTRA_ACTIONS:
            turn.extra_actions += 1
            turn.actions += 1
        case "lose action" if turn:
            turn.actions = max(0, turn.actions - 1)


def _wound_mini(scene: Scene, subject: Subject, unit: Unit, x: int) -> Flow[None]:
    tests = [test for _, tests in subject.clauses for test in tests]
    ranges = [int(test.value) for test in tests if test.word == "within" and test.value != "half"]
    leader = scene.unit.leader
    minis = [
        mini for mini in unit.minis if not ranges or table.within(leader.base, mini.base, ranges[0] * BAND)
    ]
    if minis := [mini for mini in minis if mini not in wounds.shielded(unit)]:
        victim = yield from wounds.pick(scene.power.side, unit, minis)
        yield from wounds.suffer(scene.world, unit, x, scene.unit, [victim])


def _roll(scene: Scene, number: int, colour: str, kind: str, *successes: str) -> Flow[None]:
    world, unit = scene.world, scene.unit
    die = next(die for die in dice.COLOUR_ORDER if die.name == f"{colour} {kind}")
    scene.faces = Counter()
    for _ in range(number):
        throw = roll_to_attack(world, unit, die, 0) if kind == "attack" else roll(world, unit, die, "ability")
        scene.faces[(yield from throw)] += 1
    scene.successes = sum(scene.faces[face] for face in set(successes))
