"""Workload W3: many different attacks between the built-in cards."""

from itertools import combinations

import numpy as np

from enfilade.cards import FieldedUnit, builtin
from enfilade.legion.analysis.grid import Grid

TOKENS = {"attacker.aim": 3, "attacker.surge_tokens": 2, "defender.dodge": 3, "defender.cover": 3}
TOKENS["defender.surge_tokens"] = 2


def loadouts():
    """Each unit bare, and with every one or two upgrades that it can take in different slots."""
    cards = builtin()
    for unit in map(cards.field, cards.units):
        fitting = [card for card in cards.upgrades if not unit.misfit(card)]
        for size in range(3):
            for chosen in combinations(fitting, size):
                if len({card.slot for card in chosen}) == size:
                    yield FieldedUnit(unit.card, chosen)


def card_attacks(rows=10**6, seed=1):
    """Columns for `roll_many` or `odds_many`, shuffled, in which no two rows are the same."""
    units = list(loadouts())
    parts = [
        Grid(units, units, builtin(), {"rules": "legion-2026", "range": band}).candidates()
        for band in range(5)
    ]
    paths = sorted({path for part in parts for path in part})
    table = np.hstack([[part.get(path, 0 * part["defender.courage"]) for path in paths] for part in parts])
    table = (
        np.unique(np.ascontiguousarray(table.T).view(f"V{len(paths)}")).view(np.uint8).reshape(-1, len(paths))
    )

    shape = (len(table), *TOKENS.values())
    drawn = np.random.default_rng(seed).choice(np.prod(shape), rows, replace=False)
    attack, *tokens = np.unravel_index(drawn, shape)
    columns = {path: table[:, place][attack] for place, path in enumerate(paths)}
    return columns | {path: column.astype(np.uint8) for path, column in zip(TOKENS, tokens, strict=True)}
