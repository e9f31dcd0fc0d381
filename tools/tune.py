"""Sets the players' numbers by self-play, and writes them into the game's weights.hpp. Build again after it.

python -m tools.tune weights legion --trials 3000       heuristic/2's weights
python -m tools.tune evaluation legion --games 2000     the evaluation that lets a rollout stop early
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from enfilade import _core
from enfilade.play import Battle, play_games
from tools import arenas

CORE = Path(__file__).parents[1] / "cpp" / "enfilade"
PROBE = 0.4  # how far a trial moves each weight, as a logarithm
ANCHOR = 1 / 800  # draws each back to where it began, so that one that hardly matters does not wander
GAMES_A_TRIAL = 8
# Self-play would spend Legion's leaders more freely than people do, for no gain that shows on other lists.
HELD = {"legion": ("caution", "leader", "hero", "wary", "mortal", "unseen"), "helldorado": ()}


def retuned(
    battle: Battle, first: NDArray[np.float64], second: NDArray[np.float64], horizon: int | None = None
) -> Battle:
    """The battle, with these weights for each side's heuristic/2, and any other horizon for the search."""
    engine = battle._setup.engine
    _, _, usual, trust = _core.play.weights(engine)
    horizon = usual if horizon is None else horizon
    return Battle(
        replace(battle._setup, engine=_core.play.tuned(engine, [list(first), list(second)], horizon, trust))
    )


def lead(battle: Battle, one: NDArray[np.float64], other: NDArray[np.float64], seed: int) -> float:
    """How much better one set of weights does than another, on the same dice from both seats.

    They play each other, and each plays heuristic/1, so that they cannot agree on some odd way to play.
    """

    def value(seated: Battle, *players: str) -> float:
        games = play_games(seated, GAMES_A_TRIAL, seed=seed, players=players, swap=True, threads=1)
        score, winner = games["score"], games["winner"]
        margin = (score[:, 0] - score[:, 1]) / (score.sum(1).mean() + 1)
        return float(np.mean((winner == 0) * 0.5 - (winner == 1) * 0.5 + margin))

    ahead, behind = retuned(battle, one, other), retuned(battle, other, one)
    found = value(ahead, "heuristic/2") - value(behind, "heuristic/2")
    if seed % 3 == 0:
        found += value(ahead, "heuristic/2", "heuristic/1") - value(behind, "heuristic/2", "heuristic/1")
    return found


def tune_weights(battles: list[Battle], trials: int, pace: float, seed: int) -> dict[str, float]:
    """Spall's simultaneous perturbation, on the logarithms of the weights, averaged over its second half."""
    start = _core.play.weights(battles[0]._setup.engine)[0]
    logs, rng = np.log(np.maximum(list(start.values()), 1e-3)), np.random.default_rng(seed)
    free = np.array([name not in HELD[battles[0].game] for name in start])
    first, path = logs, []
    for trial in range(trials):
        step = PROBE * rng.choice([-1, 1], len(logs)) * free
        battle = battles[trial % len(battles)]
        gain = lead(battle, np.exp(logs + step), np.exp(logs - step), int(rng.integers(2**62)))
        logs = logs + pace * gain * step + ANCHOR * (first - logs)
        path.append(logs)
    return dict(zip(start, np.exp(np.mean(path[len(path) // 2 :], axis=0)), strict=True))


def fit_evaluation(battles: list[Battle], games: int, seed: int) -> dict[str, float]:
    """Least squares from the features of a game's positions to the value that it ended with."""
    rng = np.random.default_rng(seed)
    rows: list[list[float]] = []
    values: list[float] = []
    for game in range(games):
        state = battles[game % len(battles)].start(game // len(battles) % 2 == 1)
        while True:
            value = _core.play.rollout(state._position, int(rng.integers(2**62)), int(rng.integers(1, 10)))
            if state.finished:
                break
            rows.append(_core.play.features(state._position))
        values += [value] * (len(rows) - len(values))
    weights, *_ = np.linalg.lstsq(np.array(rows), np.array(values), rcond=1e-4)
    explained = 1 - np.mean((np.array(rows) @ weights - values) ** 2) / np.mean(np.square(values))
    print(f"{len(rows):,} positions; the fit explains {explained:.0%} of the variance")
    return dict(zip(_core.play.weights(battles[0]._setup.engine)[1], weights, strict=True))


def write(game: str, numbers: Mapping[str, float]) -> None:
    path = CORE / game / "battle" / "weights.hpp"
    text = path.read_text("utf-8")
    for name, number in numbers.items():
        text = re.sub(rf"ROW\({name}, .*?\) *", f"ROW({name}, {number:.3f}F)".ljust(29), text)
    path.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("weights", "evaluation"))
    parser.add_argument("game", choices=arenas.GAMES)
    parser.add_argument("--trials", type=int, default=3000, help="for the weights, of about 20 games each")
    parser.add_argument("--pace", type=float, default=0.06, help="how far a trial's result moves the weights")
    parser.add_argument("--games", type=int, default=2000, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    battles = arenas.for_tuning(given.game)
    if given.what == "weights":
        numbers = tune_weights(battles, given.trials, given.pace, given.seed)
    else:
        numbers = fit_evaluation(battles, given.games, given.seed)
    print(", ".join(f"{name} {number:.3f}" for name, number in numbers.items()))
    write(given.game, numbers)


if __name__ == "__main__":
    main()
