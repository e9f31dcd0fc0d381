"""The abilities that each side has: which are in play, which are ready, and what `always` gives."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.play.actions import Action
from enfilade.reference.legion import keywords
from enfilade.reference.legion.abilities import Ability, Passage, Step, Subject
from enfilade.reference.legion.battle.catalogue import Power
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.world import Effect, Unit, World

_NO_ABILITY = Ability("", None, (), (Passage(Subject("self"), ()),), "", None, False, "", "")


def in_play(world: World, side: int, moment: Moment) -> Iterator[Scene]:
    """A side's abilities of a moment, in the order that they are looked at, each when its turn comes."""
    return filter(None, (_scene(world, power, moment) for power in world.catalogue.at(side, moment.name)))


def _scene(world: World, power: Power, moment: Moment) -> Scene | None:
    """An ability at a moment, if it is in play."""
    unit = power.holder
    if unit is None:
        unit = bearer(world, power.side, power.option) if _card_is_in_play(world, power) else None
        return Scene(world, power, unit, moment) if unit else None
    if not unit.alive:
        return None
    if power.is_a_row:
        x = unit.has(power.keyword)
        return (
            Scene(world, power._replace(ability=keywords.of_row(power.option, x)), unit, moment)
            if x
            else None
        )
    return Scene(world, power, unit, moment) if unit.in_force(power.option) else None


def _card_is_in_play(world: World, power: Power) -> bool:
    side, ability = world.sides[power.side], power.ability
    from_the_hand = ability.in_hand or ability.when == "setup"
    standing = world.hands[power.side][power.option].standing
    return power.option in (side.hand if from_the_hand and not standing else side.in_play)


def bearer(world: World, side: int, card: int) -> Unit | None:
    """The unit that a command card calls `self`."""
    characters, army = world.hands[side][card].characters, world.army(side)
    able = [unit for unit in army if not characters or unit.number in characters]
    nominated = [unit for unit in able if unit is world.sides[side].nominated]
    commanders = [unit for unit in able if unit.rank == "commander" and not characters]
    return next(iter(nominated + commanders + able), None)


def terms_of(world: World, side: int, card: int, unit: Unit) -> Scene:
    """Where a command card's own tests are judged."""
    return Scene(world, Power(side, None, "use_command", card, -1, _NO_ABILITY), unit, Moment(""))


def _can_pay(scene: Scene) -> bool:
    ability, unit, side = scene.power.ability, scene.unit, scene.world.sides[scene.power.side]
    if ability.spends:
        return unit.tokens[ability.spends.words[0]] >= scene.count(ability.spends.amount)
    if ability.costs_its_card:
        return scene.power.option not in unit.exhausted
    return {"spend pass": side.passes, "forgo order": side.orders_left}.get(ability.cost, 1) > 0


def is_ready(scene: Scene) -> bool:
    ability = scene.power.ability
    first = ability.passages[0]
    orders = ability.first_step.verb == "order" and not ability.first_step.guard
    return (
        scene.world.uses[ability.limited_per][scene.power.key] < ability.times
        and _can_pay(scene)
        and scene.holds(ability.conditions)
        and (not (orders or first.subject.kind in ("each", "chosen")) or bool(scene.candidates(first)))
    )


def use_of(scene: Scene, target: int = 0) -> Action:
    """The action that starts an ability."""
    return Action(scene.power.kind, scene.unit.number, target, scene.power.option)


def offered(world: World, side: int, when: str) -> dict[Action, Scene]:
    """What a side may use at a chosen moment. Of a card's abilities there, the first that is ready counts."""
    found: dict[Action, Scene] = {}
    for scene in filter(is_ready, in_play(world, side, Moment(when))):
        found.setdefault(use_of(scene), scene)
    return found


def standing_effects(world: World, unit: Unit, verb: str, word: str) -> Iterator[Effect]:
    """The steps of one kind that `always` abilities give a unit just now."""
    scenes = (_scene(world, power, Moment("always")) for power in world.catalogue.giving(verb, word))
    for scene in filter(None, scenes):
        for passage in scene.power.ability.passages:
            steps = [step for (step,) in passage.steps if step.is_a(verb, word)]
            if steps and scene.is_candidate(passage, unit) and scene.holds(scene.power.ability.conditions):
                yield from filter(None, (standing_effect(scene, step, unit) for step in steps))


def standing_effect(scene: Scene, step: Step, unit: Unit) -> Effect | None:
    if not (scene.holds(step.guard, unit) and (amount := scene.count(step.amount, unit))):
        return None
    return Effect(step, amount, "always", tuple(scene.around(unit, step.among)) if step.among else ())
