"""The battles on which the players are tuned, and the others on which they are measured."""

from __future__ import annotations

import random
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from enfilade import legion, load_battle
from enfilade.play import Battle

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = ("helldorado", "legion")
OBJECTIVES = ("Close the Pocket", "Recover the Research", "Breakthrough")

_COMPANIES = {
    "lanterns": tomllib.loads((EXAMPLES / "companies/lanterns.toml").read_text("utf-8"))["fighters"],
    "reavers": tomllib.loads((EXAMPLES / "companies/reavers.toml").read_text("utf-8"))["fighters"],
    "gunners": [
        *("Lantern Abbot", "Moth Keeper", "2 x Debtor Arquebusier"),
        *("2 x Hired Slinger", "3 x Wick Bearer", "2 x Stray Porter"),
    ],
    "brawlers": ["Tithe Reaver", "Chain Dancer", "Bell Warden", "4 x Gaff Hand", "3 x Stray Porter"],
    "throng": [
        "Tithe Reaver",
        "Hush Widow",
        "2 x Gaff Hand",
        "2 x Wick Bearer",
        "Debtor Arquebusier",
        "4 x Stray Porter",
    ],
}


def for_tuning(game: str) -> list[Battle]:
    """Mirror battles on tables drawn at random, between armies that `for_measuring` does not use."""
    if game == "helldorado":
        return [
            _companies(name, _terrain(seed, 30, 30, 3))
            for seed, name in enumerate(("gunners", "brawlers", "throng") * 2)
        ]
    armies = [_listed(name) for name in ("rebel", "empire", "republic")]
    battles = [
        _armies(
            "legion-2026",
            armies[seed % 3],
            {"objective": OBJECTIVES[(seed + seed // 3) % 3]},
            _terrain(seed, 72, 36, 8),
        )
        for seed in range(9)
    ]
    rules = _example("legion-2018")
    missions = [rules["mission"], {"victory": "points"}]
    units = [
        "Darth Vader + Saber Throw",
        *["Stormtroopers + DLT-19 Stormtrooper"] * 3,
        "Snowtroopers",
        "74-Z Speeder Bikes",
        "AT-ST",
    ]
    return battles + [
        _armies("legion-2018", units, mission, _terrain(20 + n, 72, 36, 8))
        for n, mission in enumerate(missions)
    ]


def for_measuring(game: str) -> list[Battle]:
    """Mirror battles on the tables of the examples, each of which is the same from either edge."""
    if game == "helldorado":
        terrain = _example("helldorado")["terrain"]
        symmetric = [*terrain[:1], terrain[0] | {"at": [21, 15]}, *terrain[2:]]
        return [_companies(name, symmetric) for name in ("lanterns", "reavers")]
    current, classic = _example("legion-2026"), _example("legion-2018")
    armies = [*(side["units"] for side in current["sides"]), _listed("separatist")]
    battles = [
        _armies("legion-2026", units, {"objective": objective}, current["terrain"])
        for units in armies
        for objective in OBJECTIVES
    ]
    return battles + [
        _armies("legion-2018", side["units"], classic["mission"], classic["terrain"])
        for side in classic["sides"]
    ]


def _example(name: str) -> dict[str, Any]:
    return tomllib.loads((EXAMPLES / f"{name}-battle.toml").read_text("utf-8"))


def _listed(name: str) -> list[str]:
    units = legion.read_list(EXAMPLES / "lists" / f"{name}.txt").fielded()
    return [" + ".join([unit.card.id, *(upgrade.id for upgrade in unit.upgrades)]) for unit in units]


def _companies(name: str, terrain: list[dict[str, Any]]) -> Battle:
    sides = [{"fighters": _COMPANIES[name]}] * 2
    return load_battle(
        _example("helldorado") | {"title": name, "points": None, "terrain": terrain, "sides": sides}
    )


def _armies(rules: str, units: list[Any], mission: dict[str, Any], terrain: list[dict[str, Any]]) -> Battle:
    side = {"units": units, "hand": ["Ambush", "Push", "Assault", "Standing Orders"]}
    title = f"{rules}, {str(units[0])[:16]}, {mission.get('objective') or mission['victory']}"
    return load_battle(
        {"rules": rules, "title": title, "terrain": terrain, "mission": mission, "sides": [side] * 2}
    )


def _terrain(seed: int, width: int, depth: int, pairs: int) -> list[dict[str, Any]]:
    """Pieces in pairs, each opposite its twin, clear of one another and of the points of interest."""
    rng = random.Random(seed)
    shapes = [
        {"size": [4, 3], "height": 4, "cover": "heavy", "going": "impassable"},
        {"radius": 2.5, "height": 4, "cover": "light", "going": "difficult"},
        {"size": [3, 0.5], "height": 1, "cover": "heavy"},
        {"size": [3, 0.5], "height": 1, "cover": "heavy"},
    ]
    taken = (
        [complex(x, y) for x in (6, 18, 36, 54, 66) for y in [18]]
        + [complex(x, 12) for x in (18, 42, 60)]
        + [24 + 6j]
    )
    taken = [*taken, *(complex(width, depth) - at for at in taken)] if width == 72 else []

    def places() -> Iterator[complex]:
        while True:
            at = complex(rng.randint(3, width - 3), rng.randint(depth // 3 - 2, depth // 2))
            twin = complex(width, depth) - at
            if all(abs(at - other) >= 4.5 for other in [*taken, twin]):
                taken.extend((at, twin))
                yield from (at, twin)

    spots = places()
    return [
        shapes[n // 2 % 4] | {"at": [at.real, at.imag]}
        for n, at in zip(range(2 * pairs), spots, strict=False)
    ]
