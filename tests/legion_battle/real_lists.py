"""Battles between random legal lists, on random tables and missions, in the core and the reference.

`python -m tests.legion_battle.real_lists CARDS LISTS` makes a long run. CARDS is Legion HQ's file, and LISTS
is as `tools.list_agreement` reads it.
"""

import json
import random
from functools import partial
from pathlib import Path

import enfilade
from enfilade.legion import missions
from enfilade.reference import lockstep
from tests.legion_battle import crowds, long_runs
from tools.list_agreement import read_rows


class Lists:
    def __init__(self, cards, lists):
        self.cards = enfilade.cards.load(cards)
        self.rows = [
            row for row in read_rows(Path(lists)) if row["legal"] and row["format"] in ("standard", "recon")
        ]

    def battle(self, number):
        """Battle `number` of an endless series, in which each list in turn meets another of its size."""
        draw, first = random.Random(f"lists {number}"), self.rows[number % len(self.rows)]
        second = draw.choice([row for row in self.rows if row["format"] == first["format"]])
        armies = (
            enfilade.legion.read_list(json.loads(row["exports"]["json"]), cards=self.cards)
            for row in (first, second)
        )
        battle = {
            "title": f"Lists {number}",
            "rules": "legion-2026",
            "table": draw.choice(missions.tables(first["format"])),
            "mission": {"seed": number},
            "sides": [
                {"name": name, "list": army} for name, army in zip(("Blue", "Red"), armies, strict=True)
            ],
        }
        return enfilade.load_battle(battle, cards=self.cards)


def play(lists, number, menus=1.0):
    curious = crowds.curious_player(number)
    players = ("heuristic", (curious, "heuristic"), ("heuristic", curious))[number % 3]
    return lockstep.compare(
        lists.battle(number), 1, seed=number, start=number // 3, players=players, menus=menus
    )


def main():
    parser = long_runs.parser("real_lists", __doc__)
    parser.add_argument("cards", metavar="CARDS")
    parser.add_argument("lists", metavar="LISTS")
    parser.add_argument("--menus", type=float, default=1.0, help="the share of whole menus to compare")
    given = parser.parse_args()
    long_runs.run(given, partial(play, Lists(given.cards, given.lists), menus=given.menus))


if __name__ == "__main__":
    main()
