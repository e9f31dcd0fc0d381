"""The battles on which the players are tuned, and the others on which they are measured.

With `ENFILADE_TEST_DATA` set, Legion also has the lists in that folder, played with Legion HQ's cards.
"""

from __future__ import annotations

import json
import os
import random
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import enfilade
from enfilade import legion, load_battle
from enfilade.cards import CardSet
from enfilade.legion import missions
from enfilade.play import Battle

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = ("helldorado", "legion")
DATA = Path(folder) if (folder := os.environ.get("ENFILADE_TEST_DATA")) else None

_COMPANIES = {
    "lanterns": tomllib.loads((EXAMPLES / "companies/lanterns.toml").read_text("utf-8"))["fighters"],
    "reavers": tomllib.loads((EXAMPLES / "companies/reavers.toml").read_text("utf-8"))["fighters"],
    "gunners": [
        *("Lantern Abbot", "Moth Keeper", "2 x Debtor Arquebusier"),
        *("2 x Hired Slinger", "3 x Wick Bearer", "2 x Stray Porter"),
    ],
    "brawlers": ["Tithe Reaver", "Chain Dancer", "Bell Warden", "4 x Gaff Hand", "3 x Stray Porter"],
    "throng": [
        *("Tithe Reaver", "Hush Widow", "2 x Gaff Hand"),
        *("2 x Wick Bearer", "Debtor Arquebusier", "4 x Stray Porter"),
    ],
}
_NEUTRAL_HAND = ["Ambush", "Push", "Assault", "Standing Orders"]


def for_tuning(game: str) -> list[Battle]:
    """Mirror battles with armies and tables that `for_measuring` does not use."""
    if game == "helldorado":
        names = ("gunners", "brawlers", "throng") * 4
        return [_companies(name, _terrain(seed, 30, 30, 3)) for seed, name in enumerate(names)]
    lists = [_read(EXAMPLES / "lists" / f"{name}.txt") for name in ("rebel", "empire", "republic")]
    lists += _generated_lists(12)
    troopers = ["Stormtroopers + DLT-19 Stormtrooper"] * 3
    units = [
        "Darth Vader + Saber Throw + Force Push",
        *troopers,
        "Snowtroopers",
        "74-Z Speeder Bikes",
        "AT-ST",
    ]
    classic = [
        _classic(units, mission, _terrain(seed, 72, 36, 8))
        for seed, mission in enumerate([example("legion-2018")["mission"], {"victory": "points"}])
    ]
    return _missions(lists, missions.tables("standard")[::2], 30) + classic


def for_measuring(game: str) -> list[Battle]:
    """Mirror battles on tables that are the same from either edge."""
    if game == "helldorado":
        terrain = example("helldorado")["terrain"]
        symmetric = [*terrain[:1], terrain[0] | {"at": [21, 15]}, *terrain[2:]]
        return [_companies(name, symmetric) for name in ("lanterns", "reavers")]
    classic = example("legion-2018")
    lists = [_read(EXAMPLES / "lists" / "separatist.txt"), *real_lists()]
    return _missions(lists, missions.tables("standard")[1::2], 20) + [
        _classic(side["units"], classic["mission"], classic["terrain"]) for side in classic["sides"]
    ]


def example(name: str) -> dict[str, Any]:
    return tomllib.loads((EXAMPLES / f"{name}-battle.toml").read_text("utf-8"))


def real_lists() -> list[legion.ArmyList]:
    """Lists that players have exported."""
    return [_read(path) for path in sorted(DATA.glob("lists/*.json"))] if DATA else []


def on_mission(lists: Sequence[legion.ArmyList], table: str, number: int, title: str = "") -> Battle:
    """Two lists with the objective, the secondary and the advantage that come round at this number."""
    decks = missions.objectives("standard"), missions.secondaries("standard"), _advantages()
    objective, secondary, advantage = (
        names[(number + 3 * deck * (number // 10)) % len(names)] for deck, names in enumerate(decks)
    )
    return load_battle(
        {
            "rules": "legion-2026",
            "title": f"{title}{objective}, {secondary}, {table}",
            "table": table,
            "mission": {"objective": objective, "secondary": secondary},
            "sides": [{"list": army, "partial": True, "advantage": advantage} for army in lists],
        },
        cards=_cards(),
    )


@cache
def _cards() -> CardSet | None:
    return enfilade.cards.load(DATA / "cards/legionhq/cards.json") if DATA else None


def _advantages() -> list[str]:
    """Those that are open to every faction."""
    rebel, empire = (missions.advantages("standard", faction) for faction in ("rebel", "empire"))
    return [name for name in rebel if name in empire]


def _read(source: Path | str) -> legion.ArmyList:
    return legion.read_list(source, cards=_cards())


def _generated_lists(count: int) -> list[legion.ArmyList]:
    """Random lists, which bring cards of every kind."""
    lines = (DATA / "lists/generated.jsonl").read_text("utf-8").splitlines() if DATA else []
    rows = [
        row for row in map(json.loads, lines) if row["legal"] and row["points"] > 900 and row["units"] > 6
    ]
    return [_read(row["exports"]["json"]) for row in rows[-count:]]


def _missions(lists: Sequence[legion.ArmyList], tables: Sequence[str], count: int) -> list[Battle]:
    battles = []
    for number in range(count):
        which, table = ((number + number // 10) % len(among) for among in (lists, tables))
        battles.append(on_mission([lists[which]] * 2, tables[table], number, f"list {which}, "))
    return battles


def _companies(name: str, terrain: list[dict[str, Any]]) -> Battle:
    sides = [{"fighters": _COMPANIES[name]}] * 2
    return load_battle(
        example("helldorado") | {"title": name, "points": None, "terrain": terrain, "sides": sides}
    )


def _classic(units: list[Any], mission: dict[str, Any], terrain: list[dict[str, Any]]) -> Battle:
    title, sides = (
        f"2018, {str(units[0])[:16]}, {mission['victory']}",
        [{"units": units, "hand": _NEUTRAL_HAND}] * 2,
    )
    return load_battle(
        {"rules": "legion-2018", "title": title, "terrain": terrain, "mission": mission, "sides": sides}
    )


def _terrain(seed: int, width: int, depth: int, pairs: int) -> list[dict[str, Any]]:
    """Pieces in pairs, each opposite its twin, clear of one another and of a Legion table's middle line."""
    rng = random.Random(seed)
    shapes: list[dict[str, Any]] = [
        {"size": [4, 3], "height": 4, "cover": "heavy", "going": "impassable"},
        {"radius": 2.5, "height": 4, "cover": "light", "going": "difficult"},
        {"size": [3, 0.5], "height": 1, "cover": "heavy"},
        {"size": [3, 0.5], "height": 1, "cover": "heavy"},
    ]
    taken = [complex(x, 18) for x in (18, 36, 54)] if width == 72 else []

    def places() -> Iterator[complex]:
        while True:
            at = complex(rng.randint(3, width - 3), rng.randint(depth // 3 - 2, depth // 2))
            twin = complex(width, depth) - at
            if all(abs(at - other) >= 4.5 for other in [*taken, twin]):
                taken.extend((at, twin))
                yield from (at, twin)

    return [
        shapes[n // 2 % 4] | {"at": [at.real, at.imag]}
        for n, at in zip(range(2 * pairs), places(), strict=False)
    ]
