"""Playing abilities: the moments that set them off, their costs, and their subjects one after another."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.abilities import Passage
from enfilade.reference.legion.battle import powers, steps
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.questions import Flow, choose, choose_or_decline
from enfilade.reference.legion.battle.world import Moment, Unit, World

DEEPEST = 3
MOST_FOLLOWERS = 32


def announce(world: World, moment: Moment) -> Flow[None]:
    """A moment comes, and sets off the abilities that answer it."""
    first = world.blue if moment.name in ("setup", "round start", "played") else world.priority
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


def _answers(scene: Scene) -> bool:
    """Whether the moment is one that the ability is waiting for."""
    power, moment = scene.power, scene.moment
    chosen_this_round = power.holder is None and scene.world.sides[power.side].card == power.option
    if moment.name == "played":
        return chosen_this_round
    if moment.it is None:
        return True
    if power.ability.on:
        return scene.passes(moment.it, power.ability.on)
    if moment.name == "ordered" and power.holder is None:
        return chosen_this_round and moment.by_command_card and moment.it.side == power.side
    return moment.it is scene.unit


def _has_room(scene: Scene) -> bool:
    """Whether the chain of abilities that are under way may grow by this one."""
    world, chain = scene.world, scene.world.under_way
    return not chain or (
        scene.power.key not in chain and len(chain) < DEEPEST and world.followers < MOST_FOLLOWERS
    )


def start(scene: Scene) -> None:
    """Report an ability, use up its limit, and pay."""
    world, power, ability = scene.world, scene.power, scene.power.ability
    world.tell(*powers.use_of(scene))
    if ability.when == "issue orders" and ability.once_per != "game":
        world.used_limits[power.key] = "round"
    elif ability.once_per:
        world.used_limits[power.key] = ability.once_per
    if ability.spends:
        world.lose(scene.unit, ability.spends.words[0], scene.count(ability.spends.amount))
    elif ability.cost:
        world.exhaust(scene.unit, power.option, ability.cost)


def play(scene: Scene, target: Unit | None = None) -> Flow[None]:
    """A whole ability. `target` is its first subject, if the action that started it has named that."""
    world = scene.world
    world.followers = world.followers + 1 if world.under_way else 0
    world.under_way.append(scene.power.key)
    start(scene)
    for place, passage in enumerate(scene.power.ability.passages):
        if target and place == 0:
            yield from _play_on(scene, passage, target)
        elif passage.subject.kind == "chosen":
            yield from _play_on_chosen(scene, passage)
        else:
            yield from _play_on_each(scene, passage)
    world.under_way.pop()


def _play_on_each(scene: Scene, passage: Passage) -> Flow[None]:
    had_their_turn: list[Unit] = []
    while waiting := [unit for unit in scene.candidates(passage) if unit not in had_their_turn]:
        had_their_turn.append(waiting[0])
        yield from _play_on(scene, passage, waiting[0])


def _play_on_chosen(scene: Scene, passage: Passage) -> Flow[None]:
    subject = passage.subject
    chosen: list[Unit] = []
    while len(chosen) < subject.number and scene.unit.alive:
        options = [
            Action("choose", scene.unit.number, unit.number)
            for unit in scene.candidates(passage)
            if subject.repeating or unit not in chosen
        ]
        ask = choose_or_decline if subject.up_to or not options else choose
        action = yield from ask(scene.power.side, options)
        if not action:
            return
        chosen.append(scene.world.units[action.target])
        yield from _play_on(scene, passage, chosen[-1])


def _play_on(scene: Scene, passage: Passage, unit: Unit) -> Flow[None]:
    for choices in passage.steps:
        if not (unit.alive and scene.unit.alive):
            return
        picked = 0
        if len(choices) > 1:
            options = [Action("option", scene.unit.number, option=number) for number in range(len(choices))]
            picked = (yield from choose(scene.power.side, options)).option
        yield from steps.take(scene, passage.subject, choices[picked], unit)
