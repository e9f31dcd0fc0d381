"""Small battles of made-up cards, whose keywords and abilities are drawn from the whole vocabulary.

`python -m tests.legion_battle.house_cards --battles N` plays the first N in the core and the reference.
"""

from enfilade import load_battle
from enfilade.cards.model import COLOURS, FACTIONS, RANKS
from enfilade.reference import lockstep
from tests.legion_battle import crowds, long_runs
from tests.legion_battle.house_abilities import (
    FOR_EACH_WEAPON,
    FOR_THE_DICE,
    GIVABLE,
    NAMES,
    TOKENS,
    Inventor,
    words,
)
from tests.legion_battle.script import EDITIONS

TYPES = words("""
    trooper, trooper, clone trooper, clone trooper, droid trooper, wookiee trooper, creature trooper,
    emplacement trooper, mandalorian trooper, ground vehicle, repulsor vehicle
""")
PRINTED = (
    *GIVABLE,
    *words("""
        Bounty, Compel: Trooper, Coordinate: Trooper, Entourage: Corps, Hover: Ground, Immune: Melee,
        Prepared Position, Shielded X, Shielded X, Shielded X, Spotter X, Take Cover X, Weak Point X:
        Rear, Advanced Targeting: Trooper X, Aid: Trooper, Cache: Aim 1, Cache: Surge 2, Direct: Trooper,
        Guardian X: Trooper, Guidance: Trooper, Independent: Aim 1 or Dodge 1, Independent: Recover,
        Pulling the Strings, Repair X: Capacity 2, Treat X: Capacity 2, Retinue: Commander, Teamwork: Trooper,
        This Is the Way: Aim 1 or Dodge 1, Mercenary: Rebels, Mercenary: Empire, Wound 1
    """),
)
ON_WEAPONS = (
    *FOR_THE_DICE,
    *FOR_EACH_WEAPON,
    *words("Beam X, Long Shot, Fixed: Front, Shared Assault X, Sniper Team"),
)
EFFECTS = words("""
    Spotter X, Take Cover X, Force Reflexes X, Arsenal X, Full Pivot, Jedi Mind Trick X, Force Choke X,
    Force Push X, Saber Throw, HQ Uplink, Improvised Orders
""")
PLACES = ([8, 11], [16, 10], [24, 11], [8, 19], [16, 20], [24, 19])


class House(Inventor):
    """Makes up cards."""

    def keywords(self, among, most):
        return [
            self.pick(among).replace(" X", f" {self.between(1, 3)}") for _ in range(self.between(0, most))
        ]

    def weapon(self, name, reach):
        dice = {colour: self.pick((0, 0, 1)) for colour in COLOURS} | {self.pick(COLOURS): self.between(1, 2)}
        return {"name": name, "range": reach, "dice": dice, "keywords": self.keywords(ON_WEAPONS, 2)}

    def upgrade(self, name, most_minis):
        card = {
            "name": name,
            "slot": self.pick(("gear", "gear", "force", "force", "grenades", "programming")),
            "points": 3,
        }
        card_keywords = ["Cycle"] * self.chance(0.2)
        if most_minis and self.chance(0.6):
            card |= {"slot": "personnel", "minis": self.between(1, most_minis), "health": self.between(1, 3)}
            card_keywords += self.pick(([], [], ["Leader"], ["Noncombatant"]))
            if self.chance(0.2):
                card |= {"slot": "counterpart", "minis": 1}
                card_keywords = ["Small"] * self.chance(0.5)
        if self.chance(0.5):
            card["weapons"] = [self.weapon(f"{name} gun", self.pick(("melee", "melee-2", "1-3", "2+")))]
            if self.chance(0.2):
                card |= {"two_sided": True, "weapons": [*card["weapons"], self.weapon(f"{name} back", "1-2")]}
                card_keywords.append("Reconfigure")
            if self.chance(0.3):
                card_keywords.append(self.pick(("Sidearm", "Sidearm: Melee", "Sidearm: Ranged")))
        if self.chance(0.25):
            card |= {"effects": [self.one(EFFECTS)], "action": self.pick(("none", "card", "free"))}
        others = {
            self.pick(("exhaust", "expend")): True,
            "keywords": self.keywords(PRINTED, 2),
            "removes": [self.bare(GIVABLE)],
            "speed": self.pick((-1, 1)),
            "courage": self.pick((-1, 1)),
            "attack_surge": self.pick(("hit", "crit")),
            "defense_surge": "block",
            self.pick(("outlasts_minis", "one_mini")): True,
        }
        card |= {key: value for key, value in others.items() if self.chance(0.25)}
        abilities = self.abilities("upgrade", 3, has_effect="effects" in card)
        return card | {"card_keywords": card_keywords, "abilities": abilities}

    def unit(self, name, rank):
        """A unit's card and its upgrades."""
        kind, horde = self.pick(TYPES), self.chance(0.1)
        small = kind.endswith("trooper") and kind != "creature trooper"
        minis = 12 if small and horde else self.between(1, 3 if small else 2)
        upgrades = [self.upgrade(f"{name} {part}", 2 * small) for part in ("kit", "aide")]
        card = {
            "name": name,
            "title": "the Old",
            "faction": self.pick(FACTIONS),
            "affiliation": self.pick(("", "Guild", "Guild", "Ewok", "Children of the Watch")),
            "rank": rank,
            "type": kind,
            "points": self.between(20, 90),
            "minis": minis,
            "health": 1 if minis > 3 else self.between(2, 5),
            "courage": self.pick((1, 1, 2, "-")) if kind.endswith("trooper") else "-",
            "resilience": self.pick((2, "-")) if kind.endswith("vehicle") else "-",
            "defense": self.pick(("white", "red")),
            "attack_surge": self.pick(("none", "none", "hit")),
            "speed": self.pick((1, 1, 2, 3)),
            "base_mm": 27 if small else self.pick((50, 70)),
            "slots": [upgrade["slot"] for upgrade in upgrades],
            "keywords": self.keywords(PRINTED, 6) + ["Heavy Weapon Team"] * self.chance(0.1),
            "weapons": [self.weapon("Club", "melee"), self.weapon("Rifle", self.pick(("1-2", "melee-3")))],
            "abilities": self.abilities("unit", 2),
        }
        return card, upgrades

    def command(self, name, army):
        card = {"name": name, "pips": self.between(1, 4), "orders": self.between(0, 3)}
        self.when = ""
        others = {
            "commander": self.pick(army),
            "permanent": True,
            "returns": True,
            "receivers": self.pick(("self", f"self; 2 {self.tests()}", f"1 {self.tests()}; 1 unit")),
            "nominee": self.pick(("trooper", "not wounded")),
            "playable_if": self.pick(("not round 1", "has 1 (enemy within 2)")),
        }
        card |= {key: value for key, value in others.items() if self.chance(0.25)}
        card["weapons"] = [self.weapon(f"{name} gun", self.pick(("melee-2", "1+")))] * self.chance(0.6)
        return card | {"abilities": self.abilities("command", 4)}

    def entry(self, card, upgrades, place):
        entry = {"unit": card["name"], "name": card["name"], "upgrades": [one["name"] for one in upgrades]}
        entry |= {token: self.pick((0, 1, 2)) for token in TOKENS[:3]} | {"wounds": self.pick((0, 0, 1))}
        if card["courage"] != "-":
            entry["suppression"] = self.pick((0, 0, 1, 4))
        return entry | ({"at": place} if self.chance(0.9) else {})


def battle_file(number):
    """Battle `number` of an endless series."""
    house = House(number)
    units = [house.unit(name, "commander" if name in NAMES[::3] else house.pick(RANKS)) for name in NAMES]
    entries = [house.entry(*unit, place) for unit, place in zip(units, PLACES, strict=True)]
    if "at" in entries[0] and "at" in entries[3] and house.chance(0.5):
        entries[3]["engaged"] = NAMES[0]
    sides = [
        {
            "units": entries[first : first + 3],
            "hand": [house.command(f"Plan {letter}", NAMES[first : first + 3]) for letter in "ABC"],
        }
        for first in (0, 3)
    ]
    in_full = number % 10 != 9
    cards = [card for one, two in units for card in (one, *two)] + sides[0]["hand"] + sides[1]["hand"]
    for card in () if in_full else cards:
        card["abilities"] = []
    return {
        "title": f"House {number}",
        "rules": EDITIONS[number % 3],
        "switches": {"cards_act_in_full": in_full},
        "table": [32, 30],
        "terrain": [{"at": [20, 15], "size": [3, 1], "height": 2, "cover": "heavy", "going": "impassable"}],
        "mission": {"rounds": 2 + number % 2, "points_of_interest": [[12, 12], [12, 18]]},
        "cards": {"units": [card for card, _ in units], "upgrades": [one for _, two in units for one in two]},
        "sides": sides,
    }


def play(number):
    curious = crowds.curious_player(number)
    players = (curious, curious, ("heuristic/1", curious), (curious, "random"))[number // 3 % 4]
    return lockstep.compare(
        load_battle(battle_file(number)), 1, seed=number, start=number // 2, players=players
    )


if __name__ == "__main__":
    long_runs.run(long_runs.parser("house_cards", __doc__).parse_args(), play)
