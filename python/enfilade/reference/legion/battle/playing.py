"""Playing abilities: the moments that set them off, their costs, and their subjects one after another."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.abilities import CARD_ACTIONS, Passage, Step
from enfilade.reference.legion.battle import powers, steps
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose, choose_or_decline
from enfilade.reference.legion.battle.world import Unit, World

DEEPEST = 3
MOST_FOLLOWERS = 32
BLUE_FIRST = ("setup", "round start", "revealed", "played")


def announce(world: World, moment: Moment) -> Flow[None]:
    """A moment comes, and sets off the abilities that answer it."""
    first = world.blue if moment.name in BLUE_FIRST else world.priority
    for side in (first, 1 - first):
        for scene in powers.in_play(world, side, moment):
            if moment.it and not moment.it.alive and moment.name != "defeated":
                return
            if not (_answers(scene) and _has_room(scene) and powers.is_ready(scene)):
                continue
            if not scene.power.ability.optional or (
                yield from choose_or_decline(side, [powers.use_of(scene)])
            ):
                yield from play(scene)
            if moment.name == "revealed" and moment.cancelled:
                return


def _answers(scene: Scene) -> bool:
    """Whether the moment is one that the ability is waiting for."""
    power, moment = scene.power, scene.moment
    chosen_this_round = power.holder is None and scene.world.sides[power.side].card == power.option
    if moment.name in ("revealed", "played"):
        return chosen_this_round or power.holder is not None or power.ability.in_hand
    if moment.it is None:
        return True
    if power.ability.on:
        return scene.passes(moment.it, power.ability.on)
    if moment.name == "ordered" and power.holder is None:
        return chosen_this_round and moment.by == "card" and moment.it.side == power.side
    return moment.it is scene.unit


def _has_room(scene: Scene) -> bool:
    """Whether the chain of abilities that are under way may grow by this one."""
    world, chain = scene.world, [power.key for power in scene.world.under_way]
    return not chain or (
        scene.power.key not in chain and len(chain) < DEEPEST and world.followers < MOST_FOLLOWERS
    )


def start(scene: Scene) -> None:
    """Report an ability, use up its limit, and pay."""
    world, power, ability = scene.world, scene.power, scene.power.ability
    side = world.sides[power.side]
    world.tell(*powers.use_of(scene))
    if ability.limited_per:
        world.uses[ability.limited_per][power.key] += 1
    if ability.when == "setup" and power.holder is None:
        side.divulged.add(power.option)
    if ability.spends:
        token, amount = ability.spends.words[0], scene.count(ability.spends.amount)
        world.lose(scene.unit, token, amount)
        world.note(scene.unit, "spent", token, 0 if token == "standby" else amount)  # `lose` notes that
    elif ability.costs_its_card:
        world.exhaust(scene.unit, power.option, ability.cost)
    side.passes -= ability.cost == "spend pass"
    side.orders_left -= ability.cost == "forgo order"


def play(scene: Scene, target: Unit | None = None) -> Flow[None]:
    """A whole ability. `target` is its first subject, if the action that started it has named that."""
    world, power = scene.world, scene.power
    world.followers = world.followers + 1 if world.under_way else 0
    world.under_way.append(power)
    start(scene)
    force = Moment("force used", scene.unit)
    if power.card and power.card.force and (power.ability.cost or power.ability.when in CARD_ACTIONS):
        yield from announce(world, force)
    for place, passage in enumerate(() if force.cancelled else power.ability.passages):
        scene.last = scene.turns[-1] if scene.turns else None
        if target and place == 0:
            scene.chosen.add(target)
            yield from _play_on(scene, passage, target)
        elif passage.subject.kind == "chosen":
            yield from _play_on_chosen(scene, passage)
        else:
            yield from _play_on_each(scene, passage)
    world.under_way.pop()
    for unit in world.units if power.keyword else ():
        if unit in scene.chosen:
            yield from announce(world, Moment("chosen", unit, source=scene.unit, by=power.keyword))


def _play_on_each(scene: Scene, passage: Passage) -> Flow[None]:
    had_their_turn: list[Unit] = []
    while waiting := [unit for unit in scene.candidates(passage) if unit not in had_their_turn]:
        had_their_turn.append(waiting[0])
        yield from _play_on(scene, passage, waiting[0])


def _play_on_chosen(scene: Scene, passage: Passage) -> Flow[None]:
    subject, number = passage.subject, scene.count(passage.subject.amount)
    chosen: list[Unit] = []
    while len(chosen) < number and scene.unit.alive:
        options = [
            Action("choose", scene.unit.number, unit.number)
            for unit in scene.candidates(passage)
            if subject.repeating or unit not in chosen
        ]
        ask = choose_or_decline if subject.up_to or not options else choose
        action = yield from ask(scene.power.side ^ subject.by_the_opponent, options)
        if not action:
            return
        chosen.append(scene.world.units[action.target])
        scene.chosen.add(chosen[-1])
        yield from _play_on(scene, passage, chosen[-1])


def _play_on(scene: Scene, passage: Passage, unit: Unit) -> Flow[None]:
    scene.turns.append(unit)
    for choices in passage.steps:
        if not (unit.alive and scene.unit.alive):
            return
        if step := (yield from _pick_step(scene, choices, unit)):
            yield from steps.take(scene, passage.subject, step, unit)


def _pick_step(scene: Scene, choices: tuple[Step, ...], unit: Unit) -> Flow[Step | None]:
    numbers = [number for number, step in enumerate(choices) if scene.holds(step.guard, unit)]
    if not numbers or len(choices) == 1:
        return choices[0] if numbers else None
    options = [Action("option", scene.unit.number, option=number) for number in numbers]
    picked = (yield from choose(scene.power.side, options)).option
    scene.option = picked + 1
    return choices[picked]
