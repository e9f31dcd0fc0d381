"""The words of docs/abilities.md, read from its tables, and a record of which of them a game has played."""

import re
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from enfilade.reference.legion import abilities, clauses
from enfilade.reference.legion.battle import playing, powers, steps
from enfilade.reference.legion.battle.conditions import Scene

PAGE = (Path(__file__).parents[2] / "docs" / "abilities.md").read_text(encoding="utf-8")


def first_column(heading):
    """All that is in backticks in the first column of a section's tables, but for that of `per`."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    section = re.sub(r"^\| `per` \|.*?\n\n", "", section, flags=re.MULTILINE | re.DOTALL)
    cells = re.findall(r"^\| (.*?) \|(?!.*\n\|---)", section, re.MULTILINE)
    return [words for cell in cells for words in re.findall("`(.*?)`", cell)]


def _of_step(step):
    kinds = step.words if step.verb in ("surge", "speed", "forbid", "cancel", "order", "ready") else ()
    spending = step.verb == "forbid" and step.words[0] in abilities.TOKENS
    return f"step: {' '.join((step.verb, *(('spending',) if spending else kinds)))}"


def _of_test(test):
    if test.word == "with":
        return f"test: with a {'token' if test.value in abilities.TOKENS else 'keyword'}"
    return f"test: {test.value} action" if test.word == "action" else f"test: {test.word}"


def first_test(text):
    return _of_test(clauses.read_clauses(text.lower())[0].tests[0])


def _keys(ability):
    given = {
        "when": True,
        "do": True,
        "on": ability.on,
        "if": ability.conditions,
        "who": ability.passages[0].subject.kind != "self",
        "cost": ability.cost,
        "may": ability.optional and not ability.cost,
        "until": any(step.verb in abilities.LASTING_STEPS for step in ability.passages[0].steps[0]),
        "limit": ability.once_per,
        "in_hand": ability.in_hand,
    }
    return {f"key: {key}" for key, value in given.items() if value}


def documented():
    """Every key, moment, test and step. A `hint` is for players, and changes nothing in the rules."""
    actions = {word: f"{word} action" for word in ("dodge", "recover", "standby", "attack", "move")}
    return {
        *(f"key: {key}" for key in first_column("Keys") if key != "hint"),
        *(f"moment: {moment}" for moment in first_column("Moments")),
        *(first_test(actions.get(text, text)) for text in first_column("Tests")),
        *(_of_step(abilities.read_step(text.lower())) for text in first_column("Steps")),
    }


class Played(set):
    """Words, and the abilities that have acted."""

    def __init__(self):
        super().__init__()
        self.powers = set()


@contextmanager
def recording():
    """Gives a set that gains each word as the reference plays it. A test counts when a unit passes it."""
    played = Played()
    start, take, passes, standing = playing.start, steps.take, Scene._passes, powers.standing_effect

    def noting_start(scene):
        ability = scene.power.ability
        played.powers.add(scene.power)
        played.update({f"moment: {ability.when}", *_keys(ability)})
        if ability.when == "order drawn":
            played.add(_of_step(ability.first_step))
        start(scene)

    def noting_take(scene, subject, step, unit):
        played.add(_of_step(step))
        return take(scene, subject, step, unit)

    def noting_passes(scene, unit, test, centre):
        if passed := passes(scene, unit, test, centre):
            played.add(_of_test(test))
        return passed

    def noting_standing(scene, step, unit):
        if effect := standing(scene, step, unit):
            played.update({"moment: always", _of_step(step)})
            played.powers.add(scene.power)
        return effect

    with (
        mock.patch.object(playing, "start", noting_start),
        mock.patch.object(steps, "take", noting_take),
        mock.patch.object(Scene, "_passes", noting_passes),
        mock.patch.object(powers, "standing_effect", noting_standing),
    ):
        yield played
