"""The saved games that `tools.fuzz` alters: states and replays of each example battle.

An input is a few edits as JSON, which keep their meaning when the rules, and so the saved games, change.
"""

import json
import random
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import enfilade
from enfilade._common.digests import digest
from enfilade.play import Battle, Dice, State, record
from enfilade.reference.lockstep import altered
from tools.fuzz_text import ROOT, answers

BATTLES = sorted(path.stem for path in (ROOT / "examples").glob("*-battle.toml"))
NUMBERS = [-(2**31), -32768, -128, -1, 0, 1, 2, 3, 12, 31, 32, 63, 64, 100, 127, 255, 32767, 65535, 2**31 - 1]
OTHERS = [
    2**64 - 1,
    10**400,
    1e308,
    1e-300,
    0.5,
    None,
    True,
    "",
    "-",
    "\ud800<",
    "a" * 300,
    [],
    {},
    [[]],
    {"": 0},
]
GONE = "<gone>"
MOST_EDITS = 5

Place = tuple[str | int, ...]


@cache
def battle_of(name: str) -> Battle:
    return enfilade.load_battle(ROOT / "examples" / f"{name}.toml")


def parts(tree: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """The place and the value of everything in nested dicts and lists."""
    if isinstance(tree, dict | list):
        for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield (*place, key), item
            yield from parts(item, (*place, key))


def edited(tree: Any, place: Place, value: Any) -> Any:
    """A copy with one part replaced or gone. An edit of a part that is not there changes nothing."""
    key, *deeper = place
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    if key not in keys:
        return tree
    tree = tree.copy()
    if not deeper and isinstance(value, str) and value == GONE:
        del tree[key]
    else:
        tree[key] = edited(tree[key], tuple(deeper), value) if deeper else value
    return tree


class Saved:
    """An input names a battle and one of its `samples`, and lists the edits to make."""

    is_text = False

    def __init__(self) -> None:
        self.samples = cache(self.make_samples)
        self.seeds = [json.dumps({"battle": name, "sample": 0, "edits": []}).encode() for name in BATTLES]

    def mutate(self, data: bytes, rng: random.Random) -> bytes:
        try:
            recipe = json.loads(data)
        except ValueError:  # atheris starts from an empty input
            recipe = json.loads(rng.choice(self.seeds))
        samples = self.samples(recipe["battle"])
        if not recipe["edits"] or rng.random() < 0.4:
            recipe["sample"] = rng.randrange(len(samples))
        kept = rng.sample(recipe["edits"], min(len(recipe["edits"]), rng.randrange(MOST_EDITS)))
        new = self.edit(recipe["battle"], samples[recipe["sample"] % len(samples)], rng)
        return json.dumps(recipe | {"edits": [*kept, new]}).encode()

    def accepts(self, data: bytes) -> bool:
        if not data:
            return False
        recipe = json.loads(data)
        samples = self.samples(recipe["battle"])
        saved = samples[recipe["sample"] % len(samples)]
        for place, value in recipe["edits"]:
            saved = edited(saved, place, value)
        return self.opens(saved, recipe)

    @staticmethod
    def change_within(tree: Any, place: Place, rng: random.Random) -> tuple[Place, Any]:
        """A new value for some part of a tree: a near one, an extreme one, or another part's."""
        found = list(parts(tree, place))
        place, old = rng.choice(found)
        near = old + rng.randint(-3, 3) if type(old) in (int, float) else GONE
        alike = rng.choice([value for _, value in found if type(value) is type(old)])
        alike = alike if len(json.dumps(alike)) < 1000 else GONE
        return place, rng.choice([near, near, alike, alike, rng.choice(NUMBERS), rng.choice(OTHERS)])

    def make_samples(self, name: str) -> list[Any]:
        raise NotImplementedError

    def edit(self, name: str, saved: Any, rng: random.Random) -> tuple[Place, Any]:
        raise NotImplementedError

    def opens(self, saved: Any, recipe: dict[str, Any]) -> bool:
        raise NotImplementedError


class States(Saved):
    """Positions from all through a game. Their digests are made good, so that the edits reach the core."""

    def __init__(self) -> None:
        super().__init__()
        self.changing = cache(self._changing)

    def make_samples(self, name: str) -> list[Any]:
        state, dice, rng = battle_of(name).start(), Dice(1), random.Random(1)
        opening = state.to_dict()
        samples = [opening]
        while not state.finished:
            dice.step(state, rng.choice(["random", "heuristic", "heuristic"]))
            if rng.random() < 0.15:
                samples.append(opening | {"fields": state.fields})
        return samples

    def _changing(self, name: str) -> list[list[tuple[Place, list[int]]]]:
        """The fields that a game really changes, with their values, in a group for each name.

        Most others belong to unused slots.
        """
        seen: dict[Place, set[int]] = {}
        for sample in self.samples(name)[::4]:
            for place, value in parts(sample["fields"], ("fields",)):
                if isinstance(value, int):
                    seen.setdefault(place, set()).add(value)
        groups: dict[Place, list[tuple[Place, list[int]]]] = {}
        for place, values in seen.items():
            if len(values) > 1:
                names = tuple(key for key in place if isinstance(key, str))
                groups.setdefault(names, []).append((place, sorted(values)))
        return list(groups.values())

    def edit(self, name: str, saved: Any, rng: random.Random) -> tuple[Place, Any]:
        if rng.random() < 0.7:
            place, values = rng.choice(rng.choice(self.changing(name)))
            value = rng.choice(values)
            return place, rng.choice([value, value, value + rng.randint(-3, 3), rng.choice(NUMBERS)])
        part = rng.choice(["fields", "battle"])
        key = rng.choice(list(saved[part]))
        return self.change_within({key: saved[part][key]}, (part,), rng)

    def opens(self, saved: Any, recipe: dict[str, Any]) -> bool:
        try:
            if all(place[0] == "fields" and value != GONE for place, value in recipe["edits"]):
                state = battle_of(recipe["battle"]).start().changed(saved["fields"])  # reads no battle
            else:
                state = State.from_dict(
                    saved | {f"{key}_digest": digest(saved[key]) for key in ("fields", "battle")}
                )
        except enfilade.Error as error:
            str(error).encode()
            return False
        play_on(state, random.Random(str(recipe["edits"])))
        return True


def play_on(state: State, rng: random.Random) -> None:
    """A state that was accepted must show itself, and play to the end without a refusal."""
    state.svg().encode()
    state.observation(rng.randrange(2))
    dice = Dice(rng.randrange(100))
    for _ in range(5):
        if not state.finished:
            action = dice.choose(state, "random")
            state.refusal(altered(action, state.battle, rng))
            state.apply(action)
    dice.finish(state.copy(), "random")
    dice.finish(state, "heuristic")


class Replays(Saved):
    """Recorded games, as lists of lines. Most are cut to their first steps, which is far quicker."""

    def __init__(self) -> None:
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        self.file = Path(self._folder.name) / "replay.jsonl"

    def make_samples(self, name: str) -> list[Any]:
        record(battle_of(name), seed=1).save(self.file)
        *lines, ending = map(json.loads, self.file.read_text("utf-8").splitlines())
        return [[*lines[:length], ending] for length in [*range(2, 42), 100, len(lines)]]

    def edit(self, name: str, saved: Any, rng: random.Random) -> tuple[Place, Any]:
        line = rng.choice([0, 0, 1, len(saved) - 1, *rng.choices(range(len(saved)), k=2)])
        if rng.random() < 0.05:
            return (line,), rng.choice([GONE, json.dumps(saved[line])[: rng.randrange(200)]])
        key = rng.choice(list(saved[line]))
        return self.change_within({key: saved[line][key]}, (line,), rng)

    def opens(self, saved: Any, recipe: dict[str, Any]) -> bool:
        lines = (line if isinstance(line, str) else json.dumps(line) for line in saved)
        self.file.write_text("\n".join(lines), "utf-8")
        return answers(self._show)

    def _show(self) -> object:
        replay = enfilade.replay(self.file)
        (replay.text() + replay.html()).encode()
        return replay
