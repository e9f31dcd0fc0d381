"""A fixed, seeded workload that times this machine and signs its answers.

The signature depends on the rules alone: an optimisation, a thread count or a CPU must never change it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from enfilade import _core
from enfilade._common import values
from enfilade._common.digests import hash_of
from enfilade._common.lanes import available_lanes
from enfilade._common.long_calls import Progress, checked_progress
from enfilade.many import odds_many, roll_many
from enfilade.play.battle import load_battle
from enfilade.play.games import play_games
from enfilade.questions import load, odds, roll

Work: TypeAlias = Callable[[], Iterable[NDArray[Any]]]

_SEED = 1635
_ATTACK = {
    "attacker": {
        "dice": {"red": 2, "black": 3, "white": 5},
        "surge": "hit",
        "aim": 2,
        "keywords": {"precise": 1, "critical": 1, "pierce": 1},
    },
    "defender": {"defense": "red", "surge": "block", "cover": "heavy", "dodge": 1},
}
_EXCHANGE = {
    "rules": "helldorado-1635",
    "attacker": {"cbt": 7, "defense": 4, "pr": 1, "damage": [2, 3, 5, 7, 9], "cursed": 2},
    "defender": {"cbt": 4, "defense": 3, "pr": 2, "damage": [1, 2, 4, 5, 6]},
}
# Every combination of these counts, from 0, is one of the mixed attacks.
_MIXED = {
    "attacker.dice.red": 3,
    "attacker.dice.black": 3,
    "attacker.dice.white": 4,
    "attacker.surge": 3,
    "attacker.aim": 2,
    "attacker.keywords.pierce": 2,
    "attacker.keywords.impact": 2,
    "defender.defense": 3,
    "defender.cover": 3,
    "defender.dodge": 2,
    "defender.keywords.armor": 2,
}
_TERRAIN = [
    {"at": [9, 13], "size": [5, 3], "height": 4, "cover": "heavy", "going": "impassable"},
    {"at": [21, 17], "radius": 3, "height": 3, "cover": "light", "going": "difficult"},
]
_REBELS = [
    "Luke Skywalker + Force Push",
    "Rebel Troopers + Z-6 Trooper",
    "Fleet Troopers",
    "AT-RT",
    "T-47 Airspeeder",
]
_EMPIRE = [
    "Darth Vader",
    "Stormtroopers + DLT-19",
    "Snowtroopers + Flametrooper",
    "74-Z Speeder Bikes",
    "AT-ST",
]
_LEGION_BATTLE = {"terrain": _TERRAIN, "sides": [{"units": _REBELS}, {"units": _EMPIRE}]}
_HELL_DORADO_BATTLE = {
    "terrain": _TERRAIN,
    "sides": [
        {"fighters": ["Lantern Abbot", "3 x Wick Bearer", "Moth Keeper", "Debtor Arquebusier"]},
        {"fighters": ["Tithe Reaver", "Chain Dancer", "3 x Gaff Hand", "Hush Widow", "Hired Slinger"]},
    ],
}


class Workload(NamedTuple):
    """`items` is a number of `unit`, such as "games", and `signature` is a hash of their results."""

    name: str
    items: int
    unit: str
    seconds: float
    signature: str

    @property
    def rate(self) -> float:
        """Items a second."""
        return self.items / self.seconds


@dataclass(frozen=True, repr=False)
class Bench:
    workloads: tuple[Workload, ...]
    provenance: dict[str, Any]

    @property
    def signature(self) -> str:
        """One hash of every workload's results."""
        return hash_of("".join(workload.signature for workload in self.workloads).encode())

    def signatures(self) -> str:
        """A line for each workload's signature, and a last one for the whole."""
        lines = [(workload.signature, workload.name) for workload in self.workloads]
        return "".join(
            f"{signature}  {name}\n" for signature, name in [*lines, (self.signature, "Signature")]
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "workloads": [workload._asdict() | {"rate": workload.rate} for workload in self.workloads],
            "provenance": dict(self.provenance),
        }

    def __repr__(self) -> str:
        return f"<Bench: {len(self.workloads)} workloads, signature {self.signature}>"


def bench(*, threads: int | None = 1, progress: Progress | None = None) -> Bench:
    """Run the workload once, on one thread unless told otherwise. `threads=None` is one for each core."""
    threads, report = values.threads(threads), checked_progress(progress)
    planned = list(_workloads(threads))
    done: list[Workload] = []
    for name, items, unit, work in planned:
        report(len(done), len(planned))
        began = time.perf_counter()
        results = work()
        seconds = time.perf_counter() - began
        done.append(Workload(name, items, unit, seconds, hash_of(b"".join(map(_as_bytes, results)))))
    report(len(done), len(planned))
    facts = {"version": _core.VERSION, "dice_stream": _core.STREAM_VERSION, "seed": _SEED}
    return Bench(tuple(done), facts | {"threads": threads, "lanes": available_lanes()[-1]})


def _workloads(threads: int) -> Iterator[tuple[str, int, str, Work]]:
    attack, exchange = load(_ATTACK), load(_EXCHANGE)
    counts = np.indices(tuple(_MIXED.values()), np.uint8).reshape(len(_MIXED), -1)
    few, many = (dict(zip(_MIXED, rows, strict=True)) for rows in (counts[:, ::7], np.tile(counts, 32)))

    def solve(scenario: Any, result: str, times: int) -> list[NDArray[Any]]:
        return [np.array([getattr(odds(scenario), result).pmf for _ in range(times)][-1])]

    def throw(scenario: Any, result: str, play: str, times: int) -> list[NDArray[Any]]:
        return [getattr(roll(scenario, times, seed=_SEED, play=play, threads=threads), result)]

    def solve_mixed(rules: str) -> Iterable[NDArray[Any]]:
        return [odds_many(few, rules=rules, threads=threads).mean_wounds]

    def throw_mixed() -> Iterable[NDArray[Any]]:
        return [roll_many(many, seed=_SEED, play="quick", threads=threads).wounds]

    def battle(data: dict[str, Any], rules: str, games: int) -> tuple[str, int, str, Work]:
        loaded = load_battle(data | {"rules": rules})
        run = partial(play_games, loaded, games, seed=_SEED, players="heuristic/1", swap=True)
        return f"Battles, {rules}", games, "games", lambda: run(threads=threads).values()

    def repeated(
        name: str, times: int, unit: str, work: Callable[..., Any], *arguments: object
    ) -> tuple[str, int, str, Work]:
        return name, times, unit, partial(work, *arguments, times)

    yield repeated("Legion odds, best play", 200, "attacks", solve, attack, "wounds")
    for rules in ("legion-2018", "legion-2026"):
        yield f"Mixed odds, {rules}", len(few["attacker.aim"]), "attacks", partial(solve_mixed, rules)
    yield repeated("Legion rolls, quick play", 4_000_000, "attacks", throw, attack, "wounds", "quick")
    yield repeated("Legion rolls, best play", 100_000, "attacks", throw, attack, "wounds", "best")
    yield "Mixed rolls, quick play", len(many["attacker.aim"]), "attacks", throw_mixed
    yield repeated("Hell Dorado odds", 10_000, "exchanges", solve, exchange, "damage_to_defender")
    yield repeated("Hell Dorado rolls", 1_000_000, "exchanges", throw, exchange, "damage_to_defender", "best")
    for rules in ("legion-preview", "legion-2018", "legion-2026"):
        yield battle(_LEGION_BATTLE, rules, 200)
    yield battle(_HELL_DORADO_BATTLE, "helldorado-1635", 1000)


def _as_bytes(results: NDArray[Any]) -> bytes:
    if results.dtype.kind == "f":
        # Nine decimals let a sum be taken in another order. Dice give chances that end in an exact half,
        # so the cut is made elsewhere.
        results = np.floor(results * 1e9 + 1 / np.pi).astype("<i8")
    return results.astype(results.dtype.newbyteorder("<"), copy=False).tobytes()
