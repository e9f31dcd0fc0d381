from functools import cache
from pathlib import Path

import enfilade
from enfilade.play import Dice

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests" / "fixtures" / "formats"
BATTLES = sorted(path.stem for path in (ROOT / "examples").glob("*-battle.toml"))
ONE_OF_EACH_GAME = ["legion-2026-battle", "helldorado-battle"]


def path_of(name):
    return ROOT / "examples" / f"{name}.toml"


@cache
def load(name):
    return enfilade.load_battle(path_of(name))


def positions(battle, players="random", seed=1, game=0):
    """Every position of one game, the last included. Each is the same State, played on."""
    state, dice = battle.start(game % 2 == 1), Dice(seed, game)
    yield state
    while not state.finished:
        dice.step(state, players)
        yield state


def midgame(battle, steps=150):
    """A position some way into a game, with a player to act."""
    return next(s for n, s in enumerate(positions(battle, "heuristic")) if n >= steps and s.side is not None)


def leaves(tree, path=""):
    """The dotted path and the value of everything in nested dicts and lists."""
    if not isinstance(tree, dict | list):
        yield path[1:], tree
        return
    for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield from leaves(item, f"{path}.{key}")


def same_rows(one, other):
    return one.keys() == other.keys() and all(one[name].tolist() == other[name].tolist() for name in one)
