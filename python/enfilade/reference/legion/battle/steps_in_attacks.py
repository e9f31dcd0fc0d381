"""The steps of abilities that change a pool's dice and wounds."""

from __future__ import annotations

from enfilade.reference.common.tree import Shown
from enfilade.reference.legion import dice
from enfilade.reference.legion.abilities import Step
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.questions import Flow, roll, roll_to_attack
from enfilade.reference.legion.battle.world import Unit

VERBS = ("reroll all", "turn", "cancel", "prevent", "prevent all but")
BY_AN_ABILITY = 5  # as the cause of the event `cancel`


def take(scene: Scene, step: Step, _unit: Unit, x: int) -> Flow[None]:
    if step.verb == "reroll all":
        yield from _reroll(scene)
    elif step.verb == "turn":
        _turn(scene, *step.words)
    elif step.verb == "cancel":
        _cancel(scene, step.words[0], x)
    else:
        _prevent(scene, x if step.verb == "prevent" else scene.moment.amount - x)


def _reroll(scene: Scene) -> Flow[None]:
    world, moment = scene.world, scene.moment
    assert moment.dice
    assert moment.it
    shown = []
    for die in dice.in_hand(moment.dice.roll):
        attacking = moment.name == "attack rolled"
        throw = (
            roll_to_attack(world, moment.it, die, 0) if attacking else roll(world, moment.it, die, "attack")
        )
        shown.append(Shown(die, (yield from throw)))
    moment.dice, moment.rerolled = moment.dice._replace(roll=tuple(sorted(shown))), True


def _turn(scene: Scene, old: str, new: str) -> None:
    state = scene.moment.dice
    assert state
    for die in (dice.WHITE, dice.BLACK, dice.RED):
        if Shown(die, old) in state.roll:
            kept = state._replace(roll=dice.without(state.roll, (Shown(die, old),)))
            scene.moment.dice = kept.land((Shown(die, new),))
            return


def _cancel(scene: Scene, face: str, most: int) -> None:
    moment, state = scene.moment, scene.moment.dice
    assert state
    assert moment.defender
    crits = 0 if face == "hit" else min(most, state.crits)
    hits = 0 if face == "crit" else min(most - crits, state.hits)
    for kind, count in enumerate((hits, crits)):
        if count:
            scene.world.tell("cancel", moment.defender, kind, count, BY_AN_ABILITY)
    moment.dice = state._replace(hits=state.hits - hits, crits=state.crits - crits)
    scene.removed += hits + crits


def _prevent(scene: Scene, most: int) -> None:
    moment = scene.moment
    assert moment.defender
    if (wounds := min(most, moment.amount)) > 0:
        moment.amount -= wounds
        scene.removed += wounds
        scene.world.tell("prevent", moment.defender, 0, wounds)
