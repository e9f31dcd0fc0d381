"""Small battles that between them play every objective, secondary objective and advantage.

`python -m tests.legion_battle.sorties --battles N` plays the first N of them in the core and the reference.
"""

import argparse
import random

from enfilade import load_battle
from enfilade.legion import missions
from enfilade.reference import lockstep
from tests.legion_battle.crowds import curious_player
from tests.legion_battle.script import CURRENT

KEYWORDS = (
    *("Bounty", "Hunted", "Secret Mission", "Complete the Mission", "I'm Part of the Squad Too"),
    *("Transport", "Infiltrate", "Speeder 1"),
)
KINDS = (
    {"rank": "commander"},
    {"rank": "corps", "type": "clone_trooper"},
    {"rank": "special_forces", "type": "droid_trooper", "keywords": ["AI: Attack"]},
    {"rank": "support", "type": "ground vehicle", "base_mm": 70, "courage": "-", "minis": 1, "health": 4},
)
SQUAD = {
    "points": 10,
    "defense": "white",
    "minis": 2,
    "health": 2,
    "courage": 1,
    "speed": 3,
    "weapons": [
        {"name": "Gun", "range": "1-3", "dice": "1 red"},
        {"name": "Club", "range": "melee", "dice": "1 red"},
    ],
}


def _army(rng, side, faction, is_deployed):
    for place, kind in enumerate(KINDS):
        name = f"{faction} {place} of side {side}"
        keywords = [*kind.get("keywords", ()), rng.choice(KEYWORDS)]
        start = {"at": [21 + 10 * place, (15, 21)[side]]} if is_deployed else {}
        yield SQUAD | kind | {"name": name, "faction": faction, "keywords": keywords}, {"unit": name, **start}


def sortie(number):
    """Battle `number` of an endless series. Any ten in a row have every card."""
    rng, lap = random.Random(number), number // 10
    objective = missions.objectives()[number % 10]
    secondary = missions.secondaries()[(number + lap) % 10]
    is_recon = lap % 2 and objective in missions.objectives("recon")
    cards, sides = [], []
    for side in (0, 1):
        advantage = missions.advantages()[(2 * number + side * (2 * lap + 1)) % 14]
        faction = missions.battle_cards.ADVANTAGES[advantage] or "rebel"
        units, entries = zip(*_army(rng, side, faction, not is_recon and number % 3), strict=True)
        cards += units
        sides.append({"units": list(entries), "advantage": advantage})
    data = {
        "title": f"Sortie {number}",
        "rules": CURRENT,
        "table": [36 if is_recon else 72, 36],
        "terrain": [{"at": [12, 18], "size": [2, 3], "height": 4, "cover": "heavy", "going": "impassable"}],
        "mission": {"objective": objective, "secondary": secondary, "rounds": 4},
        "cards": {"units": cards},
        "sides": sides,
    }
    return load_battle(data)


def play(number):
    curious = curious_player(number)
    players = ("heuristic", (curious, "heuristic"), "heuristic", curious, ("heuristic", "random"))
    return lockstep.compare(
        sortie(number), 1, seed=number, start=number // 2, players=players[number % 7 % 5]
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.legion_battle.sorties", description=__doc__)
    parser.add_argument("--battles", type=int, default=500)
    parser.add_argument("--start", type=int, default=0, help="the number of the first battle")
    given = parser.parse_args()
    tallies = [play(number) for number in range(given.start, given.start + given.battles)]
    print(f"{len(tallies):,} battles agree over {sum(tally.steps for tally in tallies):,} steps")


if __name__ == "__main__":
    main()
