"""Alters saved states and replays at random: `python -m tests.play.fuzz SECONDS [FIRST_SEED]`.

Each must be refused with an Error, or else work. It is most telling on a build with the sanitizers.
"""

import itertools
import json
import random
import sys
import tempfile
import time
from pathlib import Path

import enfilade
from enfilade.play import Dice, paths, record
from enfilade.reference.lockstep import altered
from tests.play.support import BATTLES, leaves, load, positions

TRIES = 60
EXTREMES = [-(2**31), -32768, -128, -1, 0, 1, 63, 64, 100, 127, 255, 32767, 65535, 2**31 - 1, 2**64 - 1]


def alter_states(battle, seed):
    """Plays on from altered positions of one game. Returns how many of them were accepted."""
    whim = random.Random(seed)
    game = [state.copy() for state in positions(battle, whim.choice(["random", "heuristic"]), seed)]
    # Most fields belong to unused slots, so those that a game really changes get half of the tries.
    opening = set(leaves(game[0].fields))
    every = sorted(dict(opening))
    live = sorted({path for state in whim.sample(game, 8) for path, _ in set(leaves(state.fields)) - opening})
    shallow = [path for path in every if not any(part.isdigit() for part in path.split("."))]
    accepted = 0
    for _ in range(TRIES):
        state, changes = whim.choice(game), {}
        for _ in range(whim.choice([1, 1, 2, 3])):
            path = whim.choice(whim.choice([every, live, live, shallow]))
            nearby = state[path] + whim.randint(-3, 3)
            changes[path] = whim.choice([whim.choice(EXTREMES), nearby, whim.choice(game)[path]])
        try:
            changed = state.changed(changes)
        except enfilade.Error:
            continue
        accepted += 1
        try:
            _use(changed, whim)
        except Exception as failure:
            failure.add_note(f"seed {seed} of {battle.title}: {changes}")
            raise
    return accepted


def _use(state, whim):
    state.svg()
    state.observation(0)
    state.observation(1)
    dice = Dice(whim.randrange(100))
    for _ in range(5):
        if not state.finished:
            action = dice.choose(state, "random")
            state.refusal(altered(action, state.battle, whim))
            state.apply(action)
    dice.finish(state.copy(), "random")
    dice.finish(state, "heuristic")


def alter_replays(text, seed, file, tries=TRIES):
    """Opens altered copies of a replay. Returns how many of them were refused."""
    whim, refused = random.Random(seed), 0
    for _ in range(tries):
        lines = text.split("\n")[:-1]
        place = whim.choice([0, 0, 1, len(lines) - 1, whim.randrange(len(lines))])
        if whim.random() < 0.2:
            lines[place] = lines[place][: whim.randrange(len(lines[place]))]
        else:
            line = json.loads(lines[place])
            parts = whim.choice(list(leaves(line)))[0].split(".")
            value = whim.choice([whim.choice(EXTREMES), 10**400, 1e308, 1e-300, None, "", "\ud800<", [], {}])
            paths.change(line, {".".join(parts[: whim.randint(1, len(parts) + 3)]): value})
            lines[place] = json.dumps(line)
        file.write_text("\n".join(lines), "utf-8")
        try:
            opened = enfilade.replay(file)
        except enfilade.Error:
            refused += 1
            continue
        (
            opened.text() + opened.html() + json.dumps(opened.to_dict(), allow_nan=False) + repr(opened)
        ).encode()
    return refused


if __name__ == "__main__":
    end = time.monotonic() + float(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "replay.jsonl"
        for number in itertools.count(int(sys.argv[2]) if sys.argv[2:] else 0):
            if time.monotonic() > end:
                break
            example = load(BATTLES[number % len(BATTLES)])
            print(
                f"seed {number}, {example.title}: {alter_states(example, number)} states accepted", flush=True
            )
            if number % 7 == 0:
                record(example, seed=number).save(scratch)
                alter_replays(scratch.read_text("utf-8"), number, scratch, tries=6)
