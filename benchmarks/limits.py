"""Time and memory past the limits, and at ten times the usual size: `python -m benchmarks.limits`.

Each case runs in a process of its own, on Linux. The time is the CPU time of the call, and the memory is the
peak of the whole process.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import enfilade
from enfilade._common import limits

EXAMPLES = Path(__file__).parents[1] / "examples"
FULL = limits.FILE_BYTES - 100
RULES = 'rules = "legion-2026"\n'
MILITIA = {"faction": "rebel", "rank": "corps", "points": 30, "minis": 5, "defense": "white"}
MILITIA |= {"keywords": "Low Profile; Danger Sense 1", "weapons": "Rifle / 1-2 / 1 black / Impact 1"}
DEFENDER = {"defense": "red", "cover": "heavy", "dodge": 1}


class Case(NamedTuple):
    """`ask` is given the path of a file that holds what `text` makes."""

    ask: Callable[[Path], object]
    text: Callable[[], str] = str
    suffix: str = ""


def _cards_csv(count: int) -> str:
    rows = (",".join(["unit", f"Militia {n}", *map(str, MILITIA.values())]) for n in range(count))
    return "\n".join([",".join(["card", "name", *MILITIA]), *rows])


def _cards_json(count: int) -> str:
    units = [{"name": f"Militia {n}", **MILITIA} for n in range(count)]
    return json.dumps({"format": "enfilade-cards", "version": 1, "units": units})


def _attack(dice: str, aim: int) -> dict[str, Any]:
    return {"attacker": {"dice": dice, "aim": aim, "keywords": {"precise": 1}}, "defender": DEFENDER}


def _list(units: int) -> str:
    return "Stormtroopers\n- DLT-19 Stormtrooper\n- Targeting Scopes\n" * units


def _battle(units: int, pieces: int) -> dict[str, Any]:
    terrain = [
        {"at": [8 + 14 * (n % 8), 14 + 4 * (n // 8)], "radius": 1, "height": 2, "cover": "light"}
        for n in range(pieces)
    ]
    sides = [{"units": [name] * units} for name in ("Rebel Troopers", "Stormtroopers")]
    return {"rules": "legion-2026", "table": [120, 56], "terrain": terrain, "sides": sides}


def _games(battle: object, games: int) -> Case:
    return Case(lambda _: enfilade.simulate(battle, games, seed=1, threads=1))


def _rolls(count: int) -> Case:
    return Case(lambda _: enfilade.roll(EXAMPLES / "attack.toml", count, seed=1, play="quick", threads=1))


def _numbered(form: str, count: int) -> str:
    return "".join(form.format(n) for n in range(count))


# The worst shapes that we found: first past a limit of size, and then just inside it.
REFUSED = {
    "16 MiB of JSON lists": Case(enfilade.load, lambda: '{"a":[' + "[]," * (FULL // 3) + "0]}"),
    "16 MiB of TOML numbers": Case(enfilade.load, lambda: "a=[" + "1," * (FULL // 2) + "]"),
    "16 MiB of CSV commas": Case(enfilade.cards.load, lambda: "name,points\n" + "," * FULL, ".csv"),
    "16 MiB of replay lines": Case(enfilade.replay, lambda: "enfilade-replay\n" + "1\n" * (FULL // 2)),
    "16 MiB of army list": Case(enfilade.check, lambda: "a\n" * (FULL // 2)),
    "16 MiB in one JSON text": Case(enfilade.load, lambda: '{"rules":"\U0001f3b2' + "a" * FULL + '"}'),
    "16 MiB in accented JSON keys": Case(
        enfilade.load, lambda: "{" + _numbered('"' + "\u00e9" * 190 + '{}":0,', 40_000) + '"":0}'
    ),
    "The most JSON tables": Case(
        enfilade.load, lambda: '{"a":[' + '{"a":0},' * (limits.JSON_MARKS // 2 - 2) + "0]}"
    ),
    "The most JSON keys": Case(
        enfilade.load, lambda: "{" + _numbered('"{}":0,', limits.JSON_MARKS - 1) + '"":0}'
    ),
    "The most TOML keys": Case(enfilade.load, lambda: _numbered("a{}=0\n", limits.TOML_MARKS - 1)),
    "The most TOML dotted keys": Case(
        enfilade.load,
        lambda: "[" + "a." * 30 + "a]\n" + _numbered("{}" + ".a" * 30 + "=0\n", limits.TOML_MARKS // 32),
    ),
    "The most TOML keys in a deep table": Case(
        enfilade.load, lambda: "[" + "a." * 30 + "a]\n" + _numbered("a{}=0\n", limits.TOML_MARKS - 40)
    ),
    "The longest TOML text": Case(
        enfilade.load, lambda: 'a="' + "\\t" * (limits.TOML_CHARACTERS // 2 - 4) + '"'
    ),
    "The most CSV cells": Case(
        enfilade.cards.load,
        lambda: "name,points" + _numbered(",{}", 18) + ("\n" + "1.0," * 18 + "1") * (limits.CSV_CELLS // 20),
        ".csv",
    ),
    "One card too many": Case(enfilade.cards.load, lambda: _cards_json(limits.CARDS + 1)),
    "One row too many": Case(enfilade.cards.load, lambda: _cards_csv(limits.CSV_ROWS + 1), ".csv"),
    "One unit too many in a list": Case(enfilade.check, lambda: _list(limits.LIST_UNITS + 1)),
    "One unit too many in a battle": Case(lambda _: enfilade.load_battle(_battle(limits.SIDE_UNITS + 1, 0))),
    "Exact odds of 30 dice of each colour": Case(lambda _: enfilade.odds(_attack("30r 30b 30w", 4))),
}

# The usual size, and ten times that or the limit, whichever is less.
GROWN = {
    "Check a list of 12 units, and of 120": [Case(enfilade.check, lambda n=n: _list(n)) for n in (12, 120)],
    "Read 900 cards of JSON, and 9,000": [
        Case(enfilade.cards.load, lambda n=n: _cards_json(n)) for n in (900, 9000)
    ],
    "Read 100 cards of CSV, and 1,000": [
        Case(enfilade.cards.load, lambda n=n: _cards_csv(n), ".csv") for n in (100, 1000)
    ],
    "Exact odds of 4 black dice with 2 aims, and of 40": [
        Case(lambda _, n=n: enfilade.odds(_attack(f"{n} black", 2))) for n in (4, 40)
    ],
    "Exact odds of 2r 3b 5w with 2 aims, and with 20": [
        Case(lambda _, n=n: enfilade.odds(_attack("2r 3b 5w", n))) for n in (2, 20)
    ],
    "Roll 10 million attacks, and 100 million": [_rolls(10**7), _rolls(10**8)],
    "Play 100 Legion games, and 1,000": [
        _games(EXAMPLES / "legion-2026-battle.toml", n) for n in (100, 1000)
    ],
    "Play 20 of 12 units a side and 14 pieces, and of 32 and 64": [
        _games(_battle(12, 14), 20),
        _games(_battle(limits.SIDE_UNITS, limits.TERRAIN), 20),
    ],
}
CASES = [*REFUSED.values(), *(case for pair in GROWN.values() for case in pair)]


def _measure_here(case: Case, path: Path) -> None:
    started = time.process_time()
    try:
        case.ask(path)
        outcome = "answered"
    except enfilade.Error:
        outcome = "refused"
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    print(outcome, f"{time.process_time() - started:.2f} s, {peak / 1024:.0f} MiB")


def _measured(case: Case, outcome: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"input{case.suffix}"
        path.write_text(case.text(), "utf-8")
        command = [sys.executable, "-m", "benchmarks.limits", str(CASES.index(case)), str(path)]
        found, _, figures = subprocess.check_output(command, text=True).strip().partition(" ")
    assert found == outcome
    return figures


if __name__ == "__main__":
    if sys.argv[1:]:
        _measure_here(CASES[int(sys.argv[1])], Path(sys.argv[2]))
        sys.exit()
    print("| Refusal | Time and memory |\n|---|--:|")
    for name, refused in REFUSED.items():
        print(f"| {name} | {_measured(refused, 'refused')} |", flush=True)
    print("\n| Work | Usual | Larger |\n|---|--:|--:|")
    for name, pair in GROWN.items():
        print(f"| {name} | {' | '.join(_measured(case, 'answered') for case in pair)} |", flush=True)
