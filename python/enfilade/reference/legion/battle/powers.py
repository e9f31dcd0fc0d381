"""The abilities that each side has: which are in play, which are ready, and what `always` gives."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.play.actions import Action
from enfilade.reference.legion import abilities, cards
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.world import Effect, Moment, Power, Unit, World


def _keyword_powers(unit: Unit, when: str) -> Iterator[Power]:
    for row, (keyword, written) in enumerate(cards.KEYWORD_ABILITIES.items()):
        if written.when == when and (x := unit.has(keyword)):
            yield Power(unit.side, unit, "use_keyword", row, 0, cards.keyword_ability(keyword, x))


def _card_powers(unit: Unit, when: str) -> Iterator[Power]:
    for number, card in enumerate(unit.printed.cards):
        for place, ability in enumerate(card.abilities):
            if ability.when == when and (not card.minis or any(unit.roster[m].health for m in card.minis)):
                yield Power(unit.side, unit, "use", number, place, ability)


def in_play(world: World, side: int, moment: Moment) -> Iterator[Scene]:
    """A side's abilities of a moment, in the order that they are looked at, each when its turn comes."""
    for unit in world.army(side):
        for kind in (_keyword_powers, _card_powers):
            yield from (Scene(world, power, unit, moment) for power in kind(unit, moment.name) if unit.alive)
    for number in sorted(world.sides[side].in_play):
        for place, ability in enumerate(map(abilities.read, world.hands[side][number].abilities)):
            if ability.when == moment.name and (bearer := _bearer(world, side, number)):
                yield Scene(world, Power(side, None, "use_command", number, place, ability), bearer, moment)


def _bearer(world: World, side: int, card: int) -> Unit | None:
    """The unit that a command card calls `self`."""
    character, army = world.hands[side][card].commander, world.army(side)
    if character >= 0:
        return next((unit for unit in army if unit.number == character), None)
    nominated = [unit for unit in army if unit is world.sides[side].nominated]
    commanders = [unit for unit in army if unit.rank == "commander"]
    return next(iter(nominated + commanders + army), None)


def _can_pay(scene: Scene) -> bool:
    ability, unit = scene.power.ability, scene.unit
    if ability.spends:
        return unit.tokens[ability.spends.words[0]] >= scene.count(ability.spends.amount)
    return not ability.cost or scene.power.option not in unit.exhausted


def is_ready(scene: Scene) -> bool:
    ability = scene.power.ability
    first = ability.passages[0]
    needs_candidate = first.subject.kind in ("each", "chosen") or ability.first_step.verb == "order"
    return (
        scene.power.key not in scene.world.used_limits
        and _can_pay(scene)
        and scene.conditions_hold()
        and (not needs_candidate or bool(scene.candidates(first)))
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
    for scene in (scene for side in (0, 1) for scene in in_play(world, side, Moment("always"))):
        for passage in scene.power.ability.passages:
            steps = [step for (step,) in passage.steps if step.is_a(verb, word)]
            if steps and scene.conditions_hold() and unit in scene.candidates(passage):
                yield from (Effect(step, scene.count(step.amount), "always") for step in steps)
