"""Short ways to write the attacks that the tests use."""

import json
from pathlib import Path

import enfilade
from enfilade.legion.keywords import FIELDS

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
W2 = Path(__file__).parents[2] / "examples" / "attack.toml"


def attack(dice, attacker=None, defender=None, rules="legion-2026", **more):
    """An attack on red defense dice unless told otherwise."""
    sides = {
        "attacker": {"dice": dice, **(attacker or {})},
        "defender": {"defense": "red", **(defender or {})},
    }
    return enfilade.load({"rules": rules, **sides, **more})


def having(**keywords):
    return {"keywords": keywords}


def random_columns(rng, rows, share=0.15):
    """Rows that between them use every key of the keyword table."""
    columns = {
        path: rng.integers(0, min(field.most, 3) + 1, rows) * (rng.random(rows) < 2 * share)
        for path, field in FIELDS.items()
    }
    for path in ("attacker.dice.red", "attacker.dice.black", "attacker.dice.white", "defender.defense"):
        columns[path] = rng.integers(0, 3, rows)
    columns["overrun"] *= 1 - columns["melee"]
    columns["defender.health"] = rng.integers(4, 6, rows)
    columns["defender.last_health"] = rng.integers(4, 7, rows)
    columns["defender.minis"] = rng.integers(1, 3, rows)
    columns["defender.visible"] %= 2
    columns["defender.type"][columns["defender.resilience"] > 0] = 2
    return columns


def row_of(columns, row, rules):
    scenario = {"rules": rules}
    for path, column in columns.items():
        *tables, key = path.split(".")
        table = scenario
        for name in tables:
            table = table.setdefault(name, {})
        if column[row] or key in ("courage", "shields"):
            table[key] = FIELDS[path].write(int(column[row]))
    return enfilade.load(scenario)
