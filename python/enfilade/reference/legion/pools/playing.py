"""Plays the abilities of an attack by name, as a tree of the players' choices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from enfilade.reference.legion.abilities import LASTING_STEPS, Passage, Step
from enfilade.reference.legion.pools.scene import IN_A_POOL, Power, Scene

Values: TypeAlias = dict[str, int]


class Choice(NamedTuple):
    side: str
    options: list[Outlook]


# A choice, an attack, or None if the attacker has no weapon to use.
Outlook: TypeAlias = Choice | Values | None
Then: TypeAlias = Callable[[Scene], Outlook]


def attacks_in(outlook: Outlook) -> Iterator[Values]:
    if isinstance(outlook, Choice):
        for option in outlook.options:
            yield from attacks_in(option)
    elif outlook is not None:
        yield outlook


def play(scene: Scene, moments: Sequence[str], then: Then) -> Outlook:
    return _powers(scene, [power for moment in moments for power in scene.powers(moment)], then)


def _powers(scene: Scene, powers: Sequence[Power], then: Then) -> Outlook:
    if not powers:
        return then(scene)
    power, ability = powers[0], powers[0].ability

    def go_on(after: Scene) -> Outlook:
        return _powers(after, powers[1:], then)

    if not scene.is_ready(power) or not _can_matter(power):
        return go_on(scene)
    paid = scene
    if ability.spends:
        paid = scene.gaining(power.side, ability.spends.words[0], -ability.spends.amount.number)
    elif ability.cost:
        paid = scene._replace(exhausted=scene.exhausted | {(power.side, power.place)})
    used = _passages(paid, power, ability.passages, go_on)
    if not ability.optional and ability.when != "free action":
        return used
    return Choice(power.side, [go_on(scene), used] if ability.spends else [used, go_on(scene)])


def _can_matter(power: Power) -> bool:
    """Before the attack, only what lasts matters: the question gives the tokens."""
    steps = (step for passage in power.ability.passages for choice in passage.steps for step in choice)
    return power.ability.when in IN_A_POOL or any(step.verb in LASTING_STEPS for step in steps)


def _passages(scene: Scene, power: Power, passages: Sequence[Passage], then: Then) -> Outlook:
    if not passages:
        return then(scene)
    subject, steps = passages[0]
    sides = scene.candidates(subject, power)
    picks = [sides]
    if subject.kind == "chosen":  # the table may hold other candidates, so any fewer of these will do
        times = range(subject.number if subject.repeating else 1, -1, -1)
        shares = (share for share in product(times, repeat=len(sides)) if sum(share) <= subject.number)
        picks = [[side for side, n in zip(sides, share, strict=True) for _ in range(n)] for share in shares]

    def go_on(after: Scene) -> Outlook:
        return _passages(after, power, passages[1:], then)

    turns = ([(side, choice) for side in pick for choice in steps] for pick in picks)
    return Choice(power.side, [_steps(scene, power, turn, go_on) for turn in turns])


def _steps(scene: Scene, power: Power, turns: Sequence[tuple[str, Sequence[Step]]], then: Then) -> Outlook:
    if not turns:
        return then(scene)
    side, choice = turns[0]
    return Choice(power.side, [_steps(_after(scene, power, s, side), power, turns[1:], then) for s in choice])


def _after(scene: Scene, power: Power, step: Step, side: str) -> Scene:
    amount = scene.amount(step.amount, power)
    if amount is None:
        return scene
    if step.verb in LASTING_STEPS:
        return scene._replace(lasting=(*scene.lasting, (side, step, amount)))
    if step.verb in ("gain", "remove") and power.ability.when in IN_A_POOL:
        return scene.gaining(side, step.words[0], amount if step.verb == "gain" else -amount)
    return scene
