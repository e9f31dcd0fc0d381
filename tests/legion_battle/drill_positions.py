"""The position of a drill, made of plain units and the one real card that it is about.

Blue has its commander `hero` and the distant `rear`, and red has `foe` at range 2 and the distant `spare`.
Blue's `pal` at range 1 and red's `rival` at range 2 are there if the row names them. A row's second column
changes them, as in "pal clone trooper, aim 1, +Nimble", or the battle: "hand Next 4" gives blue a plain card
of 4 pips, "red 2" gives red one, and "point 36 12" is a point of interest. "slot force" and "weapon" give the
upgrade that slot, or a weapon called Extra.
"""

import re

from enfilade.cards.model import FACTIONS, RANKS
from enfilade.cards.supplement import packaged_tables
from enfilade.legion.battle_file.plan import TOKENS
from tests.legion_battle.script import CURRENT
from tests.legion_battle.stage import PLAIN, WALKER

PLACES = {
    "hero": [36, 10],
    "pal": [41, 10],
    "rear": [4, 3],
    "foe": [36, 20],
    "rival": [41, 20],
    "spare": [66, 32],
}
BLUE = ("hero", "pal", "rear")
TEXTS = {kind: packaged_tables(kind) for kind in ("commands", "upgrades", "forces")}
GUN, CLUB = PLAIN["weapons"]


class Position:
    def __init__(self, kind, key, changes, script):
        names = [name for name in PLACES if name not in ("pal", "rival") or name in f"{changes} {script}"]
        self.cards = {name: {**PLAIN, "name": name, "keywords": []} for name in names}
        self.cards["hero"]["rank"] = "commander"
        self.entries = {name: {"name": name, "at": PLACES[name]} for name in names}
        self.upgrades = {name: [] for name in names}
        self.hands, self.points, self.force = ([], []), [], ""
        self.mission = {"rounds": 5, "points_of_interest": self.points}
        self._add_the_subject(kind, key)
        for change in filter(None, map(str.strip, changes.split(";"))):
            first, _, rest = change.partition(" ")
            if first in PLACES:
                for trait in filter(None, rest.split(", ")):
                    self._change_unit(first, trait)
            else:
                self._change_battle(first, rest)

    def _add_the_subject(self, kind, key):
        if kind == "keywords":
            self.cards["hero"]["keywords"].append(key)
        elif kind == "words":
            ability = dict(zip(("when", "do"), key.split(" > "), strict=True))
            self.upgrades["hero"].append(
                {"name": "Charm", "slot": "gear", "points": 1, "abilities": [ability]}
            )
        elif kind == "forces":
            self.force = key
        elif kind == "commands":
            self.hands[0].append({"pips": 1, **TEXTS[kind][key], "name": "Card"})
        else:
            text = {"slot": "gear", "points": 1, **TEXTS[kind][key]}
            text["weapons"] = text.pop("missing_weapons", [])
            self.upgrades["hero"].append(
                {k: v for k, v in text.items() if k not in ("corrections", "listed_weapons")}
            )

    def _change_battle(self, what, words):
        if what == "hand":
            name, pips, owner = re.fullmatch(r"(.*) (\d)(?: (\w+))?", words).groups()
            card = {"name": name, "pips": int(pips), "orders": 4}
            self.hands[0].append(card | ({"commanders": [self.cards[owner]["name"]]} if owner else {}))
        elif what == "red":
            self.cards["spare"]["rank"] = "commander"
            name = ("First", "Second", "Third")[len(self.hands[1])]
            self.hands[1].append({"name": name, "pips": int(words), "orders": 4})
        elif what == "point":
            self.points.append(list(map(float, words.split())))
        elif what == "secondary":
            self.mission["secondary"] = words
        elif what == "slot":
            self.upgrades["hero"][0]["slot"] = words
        else:
            assert what == "weapon"
            weapons = self.upgrades["hero"][0]["weapons"]
            weapons[:0] = [{"name": "Extra", "range": "1-3", "dice": "1 white"}]

    def _change_unit(self, name, trait):
        card, entry, upgrades = self.cards[name], self.entries[name], self.upgrades[name]
        match trait.split():
            case _ if trait.startswith("+"):
                card["keywords"].append(trait[1:])
            case ["named" | "of" | "title" as key, *words]:
                card[{"named": "name", "of": "affiliation"}.get(key, key)] = " ".join(words)
            case ["carries", *words]:
                upgrades.append({"name": " ".join(words), "slot": "gear", "points": 1})
            case ["kit", slot, *kind]:
                upgrades.append({"name": "Kit", "slot": slot, "points": 1, "abilities": [_kit(*kind)]})
            case ["counterpart"]:
                upgrades.append({"name": "Pet", "slot": "counterpart", "points": 1, "minis": 1, "health": 1})
            case ["overruns"]:
                card["weapons"] = [{"name": "Ram", "dice": "1 black", "keywords": ["Overrun 1"]}]
            case ["gun", *dice]:
                card["weapons"] = [GUN | {"dice": " ".join(dice)}, CLUB]
            case ["observation", _]:
                card["abilities"] = [{"when": "setup", "do": f"gain {trait}"}]
            case ["in", "reserve"]:
                del entry["at"]
            case ["near"]:
                entry["at"] = [36, 15]
            case ["engaged", *enemy]:
                entry["engaged"] = enemy[0] if enemy else "hero"
            case ["at", x, y]:
                entry["at"] = [float(x), float(y)]
            case [key, number] if key in (*TOKENS, "wounds"):
                entry[key] = int(number)
            case [key, value] if key in (
                "minis",
                "health",
                "courage",
                "speed",
                "defense",
                "resilience",
                "limit",
            ):
                card[key] = int(value) if value.isdigit() else value
            case [*_, "trooper" | "vehicle" as kind]:
                card |= (WALKER if kind == "vehicle" else {}) | {"type": trait}
            case _:
                assert trait.replace(" ", "_") in (*RANKS, *FACTIONS), trait
                card["faction" if trait in FACTIONS else "rank"] = trait

    def battle_file(self):
        for name, upgrades in self.upgrades.items():
            self.cards[name]["slots"] = [upgrade["slot"] for upgrade in upgrades]
            self.entries[name] |= {"unit": name, "upgrades": [upgrade["name"] for upgrade in upgrades]}
        sides = [
            {
                "units": [entry for name, entry in self.entries.items() if (name in BLUE) == (side == 0)],
                "hand": [card["name"] for card in hand],
            }
            for side, hand in enumerate(self.hands)
        ]
        sides[0] |= {"battle_force": self.force} if self.force else {}
        return {
            "rules": CURRENT,
            "switches": {"orders_are_compulsory": False},
            "table": [72, 36],
            "mission": self.mission,
            "cards": {
                "units": [card | {"id": name} for name, card in self.cards.items()],
                "upgrades": list(
                    {one["name"]: one for some in reversed(self.upgrades.values()) for one in some}.values()
                ),
                "commands": [*self.hands[0], *self.hands[1]],
            },
            "sides": sides,
        }


def _kit(kind="exhaust"):
    """A card that others can ready, cancel or discard."""
    if kind == "hostile":
        return {"when": "free action", "who": "1 enemy", "do": "gain suppression 1"}
    return {"when": "free action", "do": "gain aim 1"} | ({} if kind == "free" else {"cost": kind})
