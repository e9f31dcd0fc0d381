"""How a rule asks a player for a decision, or chance for a die."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from enfilade.play.actions import Action
from enfilade.reference.common.tree import Die
from enfilade.reference.legion.battle.world import Unit, World
from enfilade.reference.legion.dice import (
    BLACK,
    BLANK,
    BLOCK,
    CRIT,
    HIT,
    RED,
    RED_DEFENSE,
    SURGE,
    WHITE,
    WHITE_DEFENSE,
)

T = TypeVar("T")

DONE = Action("done")
ATTACK_DICE, ATTACK_FACES = (RED, BLACK, WHITE), (BLANK, SURGE, HIT, CRIT)
DEFENSE_DICE, DEFENSE_FACES = (WHITE_DEFENSE, RED_DEFENSE), (BLANK, SURGE, BLOCK)
PURPOSES = (
    "attack",
    "priority",
    "damaged",
    "ion",
    "rally",
    "damage",
    "climb",
    "cover",
    "guard",
    "soresu",
    "luck",
    "ability",
)


class Question(NamedTuple):
    """A decision. `allows` judges any action at all, and `menu` lists legal ones with their weights."""

    actor: int | str
    allows: Callable[[Action], bool]
    menu: Callable[[], Mapping[Action, int]]


Flow: TypeAlias = Generator[Question, Action, T]
"""A rule at work: it yields each question, is sent the answer, and returns its result."""


def choose(side: int, options: Sequence[Action]) -> Flow[Action]:
    return (yield Question(side, options.__contains__, lambda: dict.fromkeys(options, 1)))


def choose_or_decline(side: int, options: Sequence[Action]) -> Flow[Action | None]:
    """One of the options, or None for `done`. With no options nobody is asked."""
    if not options:
        return None
    action = yield from choose(side, [*options, DONE])
    return None if action == DONE else action


def choose_freely(
    side: int,
    candidates: Callable[[], Sequence[Action]],
    allows: Callable[[Action], bool],
    binding: Callable[[Action], bool] = lambda _: False,
) -> Flow[Action | None]:
    """Any action that the rule allows, be it a candidate or not, or None for `done`.

    `done` is illegal while one of the legal candidates is `binding`.
    """

    def judge(action: Action) -> bool:
        if action == DONE:
            return not any(binding(other) and allows(other) for other in candidates())
        return allows(action)

    action = yield Question(side, judge, lambda: dict.fromkeys(filter(judge, [*candidates(), DONE]), 1))
    return None if action == DONE else action


def any_action(_: Action) -> bool:
    """As a `binding`: the player may decline only when the menu offers nothing else."""
    return True


def draw(kind: str, names: Sequence[str], counts: Mapping[str, int]) -> Flow[str]:
    """Chance picks a name, weighted by its count. The action's option is the name's place in `names`."""
    weights = {Action(kind, option=names.index(name)): count for name, count in counts.items() if count}
    action = yield Question("chance", weights.__contains__, lambda: weights)
    return names[action.option]


def throw_defense_die(die: Die) -> Flow[str]:
    return draw("roll_defense", DEFENSE_FACES, Counter(die.sides))


def roll_to_attack(world: World, unit: Unit, die: Die, aim: int) -> Flow[str]:
    """A unit rolls one attack die: for the first time if `aim` is 0, or else with its aim of that number."""
    face = yield from draw("roll_attack", ATTACK_FACES, Counter(die.sides))
    world.tell(
        "aimed_die" if aim else "attack_die", unit, ATTACK_DICE.index(die), ATTACK_FACES.index(face), aim
    )
    return face


def roll(world: World, unit: Unit, die: Die, purpose: str) -> Flow[str]:
    """A unit rolls one defense die, which is reported."""
    face = yield from throw_defense_die(die)
    world.tell(
        "defense_die", unit, DEFENSE_DICE.index(die), DEFENSE_FACES.index(face), PURPOSES.index(purpose)
    )
    return face


def roll_white(world: World, unit: Unit, dice: int, purpose: str) -> Flow[list[str]]:
    """The faces of some white defense dice."""
    faces = []
    for _ in range(dice):
        faces.append((yield from roll(world, unit, WHITE_DEFENSE, purpose)))
    return faces
