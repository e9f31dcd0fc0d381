"""The figures of docs/players.md: `python -m tools.measure_players legion versus variants`.

Every match is played on mirror battles that the tuning never saw, from both seats and both edges. A draw
counts half, and an interval is Wilson's 95%.
"""

from __future__ import annotations

import argparse
import copy
import random
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from enfilade import _core, load_battle
from enfilade.play import Action, Battle, Dice, State, play_games
from enfilade.play.players import Player, load
from enfilade.runs import estimates
from tools import arenas
from tools.tune import retuned

MOVES = {"move", "reverse", "climb", "jump", "withdraw", "walk", "run", "disengage"}
HABITS = (
    "commanders",
    "early losses",
    "level scores",
    "pass",
    "withdraw",
    "Force Push",
    "compulsory",
    "crash",
)
# The kinds of action among which a variant chooses at random.
CHOICES = {
    "helldorado": {
        "deployment": {"deploy"},
        "who starts": {"start"},
        "who activates": {"activate", "pass"},
        "moves": MOVES,
        "targets": {"assault", "charge", "melee", "shoot", "cast"},
        "Vae Victis": {"vae_victis"},
        "tints and zones": {"assign", "pay", "lose", "zone"},
    },
    "legion": {
        "deployment": {"deploy"},
        "command cards": {"command"},
        "orders": {"order"},
        "who activates": {"activate", "draw", "pass"},
        "moves": MOVES,
        "targets": {"attack"},
        "tokens": {"aim", "dodge", "standby", "recover"},
        "casualties": {"casualty"},
    },
}


def at_random(kinds: Collection[str]) -> Player:
    rng = random.Random(1)

    def player(state: State) -> Action:
        habit = state.heuristic()
        if habit.kind not in kinds:
            return habit
        return rng.choice([action for action in state.legal_actions() if action.kind in kinds] or [habit])

    return player


def standing_still(state: State) -> Action:
    habit = state.heuristic()
    if habit.kind not in MOVES:
        return habit
    rests = [action for action in state.legal_actions() if action.kind in ("wait", "attack", "dodge", "done")]
    return min(
        rests, key=lambda action: ("attack", "dodge", "wait", "done").index(action.kind), default=habit
    )


def points(battle: Battle, games: int, seed: int, *players: Player, swap: bool = True) -> Any:
    """What the first side gets from each game."""
    winner = play_games(battle, games, seed=seed, players=players, swap=swap, threads=1)["winner"]
    return (winner == 0) + (winner < 0) / 2


def told(results: Any) -> str:
    mean, low, high = estimates.rate(len(results), results.sum())
    return f"{mean:.1%} of {len(results):,} games ({low:.1%} to {high:.1%})"


def match(battles: Sequence[Battle], games: int, one: Player, other: Player = "heuristic/2") -> str:
    each, began, results = max(round(games / len(battles) / 4), 1) * 2, time.process_time(), []
    for seed, battle in enumerate(battles):
        results += [points(battle, each, seed, one, other), 1 - points(battle, each, seed + 1000, other, one)]
    played = np.concatenate(results)
    return f"{told(played)}, {(time.process_time() - began) / len(played) * 1000:,.2f} ms a game"


def shuffled(data: dict[str, Any], rng: random.Random) -> Battle:
    """The battle with the first side's lines, the terrain and the points of interest in another order."""
    data = copy.deepcopy(data)
    first = data["sides"][0]
    for lines in (
        first.get("units"),
        first.get("fighters"),
        first.get("hand"),
        data["terrain"],
        data.get("mission", {}).get("points_of_interest"),
    ):
        rng.shuffle(lines or [])
    return load_battle(data)


def versus(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    for battle in battles:
        print(f"{battle.title}: {match([battle], given.games // len(battles), 'heuristic/2', 'heuristic/1')}")
    print(f"heuristic/2 against heuristic/1: {match(battles, given.games, 'heuristic/2', 'heuristic/1')}")


def variants(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    others = {f"{name} at random": at_random(kinds) for name, kinds in CHOICES[given.game].items()}
    for name, player in (others | {"standing still": standing_still}).items():
        print(f"{name}: {match(battles, given.games, player)}", flush=True)


def shuffles(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    name = "helldorado" if given.game == "helldorado" else "legion-2026"
    data, rng = load_battle(arenas.EXAMPLES / f"{name}-battle.toml").to_dict(), random.Random(1)
    for player in ("heuristic/1", "heuristic/2"):
        runs = [points(shuffled(data, rng), given.games, seed, player) for seed in range(8)]
        rates = [run.mean() for run in runs]
        noise = np.mean([run.std() for run in runs]) / given.games**0.5
        print(
            f"{player}, 8 shuffles of {given.games:,} games: {min(rates):.1%} to {max(rates):.1%}; "
            f"their deviation is {np.std(rates, ddof=1):.1%}, and that of sampling alone {noise:.1%}"
        )


def edges(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    each = given.games // len(battles) // 2 * 2
    first = np.array([points(battle, each, seed, "heuristic/2") for seed, battle in enumerate(battles)])
    print(f"the first side: {told(first.ravel())}")
    print(f"the near edge: {told(np.concatenate([first[:, ::2], 1 - first[:, 1::2]]).ravel())}")


def habits(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    """What happens in a game of each heuristic against itself."""
    for player in ("heuristic/1", "heuristic/2"):
        seen: Counter[str] = Counter()
        for game in range(given.games):
            battle, played = battles[game % len(battles)], 0
            ranks = (
                [unit["rank"] for unit in battle.start()["units"][: len(battle.units)]]
                if given.game == "legion"
                else []
            )
            state, dice = battle.start(), Dice(1, game)
            while not state.finished:
                for event in dice.step(state, player)[1]:
                    played += event.kind == "round"
                    seen[event.kind] += 1
                    seen["Force Push"] += "uses Force Push" in event.text
                    seen["early losses"] += (
                        event.kind == "destroyed" and played <= 2 and not ranks[event.unit]
                    )
            seen["commanders"] += ranks.count(0)
            seen["level scores"] += state.outcome.score[0] == state.outcome.score[1]
        print(player, ", ".join(f"{name} {seen[name] / given.games:.2f}" for name in HABITS), flush=True)


def players(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    for name in given.players.split(","):
        print(
            f"{name} against {given.against}: {match(battles, given.games, load(name), load(given.against))}",
            flush=True,
        )


def whole_rollouts(battles: Sequence[Battle], given: argparse.Namespace) -> None:
    """The same as `players`, with a search that has no evaluation and so plays each rollout to the end."""
    weights = np.array(list(_core.play.weights(battles[0]._setup.engine)[0].values()))
    players([retuned(battle, weights, weights, horizon=0) for battle in battles], given)


MEASURES: dict[str, Callable[[Sequence[Battle], argparse.Namespace], None]] = {
    measure.__name__: measure
    for measure in (versus, variants, shuffles, edges, habits, players, whole_rollouts)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=arenas.GAMES)
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", default="search", help="for `players`: names, with commas between")
    parser.add_argument("--against", default="heuristic/2")
    given = parser.parse_args()
    battles = arenas.for_measuring(given.game)
    for name in given.measures:
        MEASURES[name](battles, given)


if __name__ == "__main__":
    main()
