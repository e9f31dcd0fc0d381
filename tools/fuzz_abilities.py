"""The fuzzing target for abilities: any that is accepted is put into words, and played."""

from __future__ import annotations

import re

import enfilade
from enfilade.cards.in_core import abilities_in_words
from enfilade.legion import battles
from tools.fuzz_text import ROOT, Text, answers

SEEDS = [
    "when = activation start\ndo = gain dodge 2",
    "when = form pool\ndo = keyword Pierce 1; add dice 2 white\nuntil = attack\nif = ranged",
    "when = free action\ncost = exhaust\nwho = 1 enemy trooper within 4, not commander\ndo = push 1",
    "when = wounded\non = unit\nwho = each unit\ndo = heal 1; wound 1",
    "when = after attack\non = unit\nwho = each unit\ndo = attack; move 1\nlimit = once per round",
    "when = after move\non = unit\ndo = up to 2 allied, repeating: move 1 | pivot | extra action",
    "when = always\nif = hurt\nwho = each allied within 2\ndo = speed +1; courage +1; lose keyword Precise",
    "when = after rally\ndo = roll 3 red defense for block or surge; place smoke 1 per success at most 2",
    "when = ordered\non = allied\nwho = 1 other allied\ndo = order; return order",
]


class Abilities(Text):
    """One ability, a `key = value` to a line."""

    def __init__(self) -> None:
        super().__init__(
            SEEDS, re.findall(r"`([^`\n]+)`", (ROOT / "docs" / "abilities.md").read_text("utf-8"))
        )

    def read(self, text: str) -> bool:
        ability = dict(line.partition(" = ")[::2] for line in text.splitlines())
        return answers(_play, ability)


def _play(ability: dict[str, str]) -> None:
    sides = [
        {"units": [{"unit": unit, "at": [x, y]} for unit, x in (("Rebel Troopers", 20), ("Leia Organa", 30))]}
        for y in (10, 20)
    ]
    house = {"Rebel Troopers": {"abilities": [ability]}}
    data = {"rules": "legion-2018", "cards": house, "sides": sides, "mission": {"rounds": 2}}
    battle = enfilade.load_battle(data)
    kept = battles.inputs(battle.to_dict()).units[0].card
    assert all(abilities_in_words(kept))
    try:
        enfilade.play.play_games(battle, 2, seed=1, players=("random", "heuristic"), threads=1)
    except enfilade.Error as error:
        raise AssertionError("a battle that loads must play") from error
