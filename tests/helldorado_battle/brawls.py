"""Small, crowded battles drawn from a seed. Between them they use every ability and every switch.

For a long lockstep run: `python -m tests.helldorado_battle.brawls --battles 2000`.
"""

import argparse
import itertools
import math
import random
from collections import Counter

from enfilade import load_battle
from enfilade.helldorado import abilities
from enfilade.helldorado.rules import COMPANY_SWITCHES, SWITCHES
from enfilade.reference import lockstep

GAME_SWITCHES = {name: span for name, span in SWITCHES.items() if name not in COMPANY_SWITCHES}
FOR_RECRUITING = ("cannon_fodder", "leader", "loyal", "prestige", "rancor")
PLAIN = [name for name in abilities.PLAIN if name not in FOR_RECRUITING]
WITH_X = [name for name in abilities.WITH_X if name not in FOR_RECRUITING]
WITH_EFFECTS = ("fanatic", "enlightened", "bloodthirsty", "teleportation", "frightening", "thick_hide")
FACTIONS = ("immortals", "demons")
TINTS = ("none", "light", "dark")
PLAYERS = ("random", "heuristic", ("heuristic", "random"))
SPACING = 1.19  # inches: two 30 mm bases this far apart touch
COLUMNS, ROWS = 7, 6


def brawl(seed):
    rng = random.Random(seed)
    cells = list(itertools.product(range(COLUMNS), range(ROWS)))
    rng.shuffle(cells)
    terrain = [_piece(rng, cells) for _ in range(rng.randrange(5))]
    if rng.random() < 0.4:  # a scrum in the middle, as cells are taken from the end
        cells.sort(key=lambda cell: -math.dist(cell, (COLUMNS / 2, ROWS / 2)))
    cards = {name: _lemure(rng) for name in ("Imp", "Wisp", "Mote")}
    mirrored = rng.random() < 0.15  # equal companies reach the tie-breaks
    companies = [_company(rng, "Red", cards)]
    companies.append(companies[0] if mirrored else _company(rng, "Blue", cards))
    return {
        "rules": "helldorado-1635",
        "title": f"Brawl {seed}",
        "table": [4 + (COLUMNS - 1) * SPACING, 4 + (ROWS - 1) * SPACING],
        "switches": _switches(rng),
        "effects": {
            name: _changes(rng) for name in WITH_EFFECTS if name == "thick_hide" or rng.random() < 0.5
        },
        "zones": [
            {"name": f"Zone {number}", "faction": rng.choice((None, *FACTIONS)), **_changes(rng)}
            for number in range(rng.randrange(4))
        ],
        "terrain": terrain,
        "cards": cards,
        "sides": [_side(rng, names, cards, cells) for names in companies],
    }


def _switches(rng):
    changed = {"turns": rng.randint(1, 4)}
    for name, (default, least, most) in GAME_SWITCHES.items():
        if rng.random() < 0.25 and name != "turns":
            values = range(max(least, default - 3), min(most, default + 3) + 1)
            value = rng.choice([value for value in values if value != default])
            changed[name] = bool(value) if most == 1 else value
    # A larger base would not fit on the grid.
    return changed | {"base_size": min(changed.get("base_size", 30), 30)}


def _changes(rng):
    return {
        stat: rng.choice((-2, -1, 1, 2)) for stat in rng.sample(("cbt", "tir", "defense", "pr", "dpt"), 2)
    }


def _curse(rng):
    return f"{rng.choice((1, 1, 2, 3, 6))}/{rng.randint(1, 3)}"


def _card(rng):
    life = rng.randint(3, 12)
    plain = {name: True for name in (*PLAIN, "thick_hide") if rng.random() < 0.25}
    return {
        "faction": rng.choice(FACTIONS),
        "cost": rng.choice((0, 5, 10, 10, 20)),
        "base": rng.choice((None, None, None, None, 25)),
        "dpt": rng.randint(0, 4),
        "cbt": rng.choice(("-", 0, 1, 2, 3, 4, 5, 7, 11)),
        "tir": rng.choice(("-", "-", "-", 0, 3, 6, 12)),
        "range": rng.randint(2, 10),
        "defense": rng.randint(1, 7),
        "pr": rng.randint(0, 3),
        "life": life,
        "wounded_at": rng.randrange(life),
        "damage": sorted(rng.randint(1, 10) for _ in range(5)),
        "shot_damage": sorted(rng.randint(1, 10) for _ in range(5)),
        "abilities": plain | {name: rng.randint(1, 3) for name in WITH_X if rng.random() < 0.3},
    }


def _lemure(rng):
    spell = {
        "range": rng.randint(0, 5),
        "damage": rng.randint(0, 6),
        "cursed": rng.choice((0, _curse(rng), _curse(rng))),
        "keyword": rng.choice(("remanent", "evanescent")),
    }
    return _card(rng) | {"rank": "lemure", "spell": spell if rng.random() < 0.9 else None}


def _order(rng):
    return {
        "name": "Order",
        "cost": rng.randint(0, 3),
        "permanent": rng.random() < 0.4,
        "tint": rng.choice(TINTS),
        "range": rng.choice((None, 0, 3)),
        **_changes(rng),
    }


def _company(rng, colour, cards):
    """Adds a company's cards, and gives their names."""
    names = [f"{colour} {number}" for number in range(rng.randint(2, 5))]
    for name in names:
        cards[name] = _card(rng) | {
            "rank": "officer" if name == names[0] else rng.choice(("independent", "trooper")),
            "cmd": rng.randint(0, 3),
            "tint": rng.choice(TINTS),
            "lemures": rng.sample(("Imp", "Wisp", "Mote"), rng.choice((0, 0, 1, 2))),
            "orders": [_order(rng)] if rng.random() < 0.3 else [],
        }
    return names + ["Imp"] * (rng.random() < 0.3)


def _side(rng, names, cards, cells):
    unmarked = sum(cards[name].get("cmd", 0) for name in names if cards[name].get("tint") == "none")
    fighters = [
        {
            "name": name,
            "at": _place(cells.pop()),
            "wounds_taken": rng.randint(0, 2),
            "cursed": _curse(rng) if rng.random() < 0.15 else 0,
        }
        for name in names
    ]
    if rng.random() < 0.2:
        del fighters[-1]["at"]
    return {"fighters": fighters, "unmarked_dark": rng.choice((None, None, rng.randint(0, unmarked)))}


def _place(cell):
    return [2 + index * SPACING for index in cell]


def _piece(rng, cells):
    going, (column, row) = rng.choice(("open", "difficult", "impassable")), cells.pop()
    across = 1 if going == "impassable" else rng.uniform(1, 3)
    opposite = COLUMNS - 1 - column, ROWS - 1 - row
    if opposite in cells:  # whoever stood there would be inside the piece when the sides swap edges
        cells.remove(opposite)
    return {
        "at": _place((column, row)),
        **({"radius": across / 2} if rng.random() < 0.5 else {"size": [across, rng.uniform(0.2, across)]}),
        "going": going,
        "height": rng.choice((0.5, 1.35, 1.4, 3)),
        "cover": rng.choice(("none", "light", "heavy")),
        **({"pr": rng.randint(0, 5)} if rng.random() < 0.3 else {}),
    }


def compare(seeds):
    """Plays each brawl in lockstep from both edges, and counts what was played."""
    played = Counter()
    for seed in seeds:
        tally = lockstep.compare(load_battle(brawl(seed)), 2, seed=seed, players=PLAYERS[seed % len(PLAYERS)])
        played.update(games=tally.games, steps=tally.steps, probes=tally.probes)
        played.update({("action", kind): count for kind, count in tally.actions.items()})
        played.update({("event", kind): count for kind, count in tally.events.items()})
    return played


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--start", type=int, default=0, help="the seed of the first battle")
    given = parser.parse_args()
    total = compare(range(given.start, given.start + given.battles))
    print("{games:,} games agree over {steps:,} steps and {probes:,} altered actions".format_map(total))
