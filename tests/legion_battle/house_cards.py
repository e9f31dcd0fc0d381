"""Small battles of made-up cards, whose keywords and abilities are drawn from the whole vocabulary.

`python -m tests.legion_battle.house_cards --battles N` plays the first N in the core and the reference.
"""

import argparse
import random

from enfilade import load_battle
from enfilade.cards.model import FACTIONS, RANKS
from enfilade.reference import lockstep
from tests.legion_battle import crowds
from tests.legion_battle.script import EDITIONS


def _words(text):
    return tuple(" ".join(words.split()) for words in text.split(","))


OF_AN_ATTACK = _words("form pool, defend, after defending, after attack")
WITH_AN_ATTACKER = (*OF_AN_ATTACK, "wounded", "defeated")
WITH_IT = (
    *WITH_AN_ATTACKER,
    *_words("ordered, activation start, after rally, activation end, after action, after move"),
)
ACTIONS = ("action", "free action")
MOMENTS = (
    *WITH_IT,
    *ACTIONS,
    *_words("always, always, round start, issue orders, activation phase start, activation phase end"),
    *_words("order drawn, end phase, form pool, after action"),
)
TOKENS = _words("aim, dodge, surge, standby, suppression, ion, poison, immobilize, shield")
COLOURS = ("red", "black", "white")
TYPES = _words("""
    trooper, trooper, clone trooper, clone trooper, droid trooper, wookiee trooper, creature trooper,
    emplacement trooper, mandalorian trooper, ground vehicle, repulsor vehicle
""")
TRAITS = (
    *(rank.replace("_", " ") for rank in RANKS),
    *FACTIONS,
    *_words("trooper, vehicle, droid, clone, creature, emplacement, wookiee, ground, repulsor"),
)
STATES = _words("""
    allied, enemy, self, other, unit, wounded, hurt, engaged, suppressed, panicked, contesting, ordered,
    activated, moved, in sight, within 1, within 2, within 3, round 1, round 2
""")

# X is drawn afresh each time.
FOR_THE_DICE = _words("""
    Anti-Materiel X, Anti-Personnel X, Assault X, Blast, Critical X, High Velocity, Immobilize X,
    Immune: Deflect, Impact X, Ion X, Lethal X, Overwhelm, Pierce X, Poison X, Primitive, Ram X,
    Suppressive, Surge to Crit, Tow Cable, Duelist, Hold the Line, Jar'Kai Mastery, Jedi Hunter, Makashi
    Mastery, Marksman, Precise X, Sharpshooter X, Vaapad Mastery
""")
FOR_A_POOL = (
    *FOR_THE_DICE,
    *_words("""
        Armor, Armor X, Block, Cover X, Danger Sense X, Deflect, Djem So Mastery, Duck and Cover,
        Hunter, Immune: Blast, Immune: Melee Pierce, Immune: Pierce, Impervious, Low Profile, Nimble,
        Outmaneuver, Shien Mastery, Soresu Mastery, Tenacity X, Tenacity X, Uncanny Luck X, Unconcerned
    """),
)
FOR_EACH_WEAPON = _words("Cumbersome, Spray, Versatile")
GIVABLE = (
    *FOR_A_POOL,
    *FOR_EACH_WEAPON,
    *_words("""
        Agile X, AI: Aim, AI: Attack, AI: Dodge, AI: Move, Arsenal X, Barrage, Battle Meditation,
        Charge, Climbing Vehicle, Commanding Presence 4, Comms Jammer, Esteemed Leader, Expert Climber,
        Full Pivot, Guardian X, Gunslinger, Immune: Range 1 Weapons, Inspire X, Jump X, Long-Range
        Comlink, Master of the Force X, Ready X, Recharge X, Relentless, Reliable X, Scale, Scout X,
        Sentinel, Speeder X, Steady, Tactical X, Unhindered, Attack Run, Bolster X, Calculate Odds,
        Defend X, Demoralize X, Disciplined X, Fire Support, Generator X, Quick Thinking,
        Regenerate X, Reinforcements, Smoke X, Strategize X, Target X
    """),
)
PRINTED = (
    *GIVABLE,
    *_words("""
        Bounty, Compel: Trooper, Coordinate: Trooper, Entourage: Corps, Hover: Ground, Immune: Melee,
        Prepared Position, Shielded X, Shielded X, Shielded X, Spotter X, Take Cover X, Weak Point X:
        Rear
    """),
)
ON_WEAPONS = (*FOR_THE_DICE, *FOR_EACH_WEAPON, *_words("Beam X, Long Shot, Fixed: Front, Shared Assault X"))
EFFECTS = _words("""
    Spotter X, Take Cover X, Force Reflexes X, Arsenal X, Full Pivot, Jedi Mind Trick X, Force Choke X,
    Force Push X, Saber Throw, HQ Uplink, Improvised Orders
""")
NAMES = ("Ash", "Birch", "Cedar", "Damson", "Elm", "Fir")
PLACES = ([8, 11], [16, 10], [24, 11], [8, 19], [16, 20], [24, 19])


class House:
    """Makes up cards."""

    def __init__(self, seed):
        self.whim = random.Random(f"house {seed}")
        self.pick, self.between = self.whim.choice, self.whim.randint

    def chance(self, share):
        return self.whim.random() < share

    def keyword(self, among):
        return self.pick(among).replace(" X", f" {self.between(1, 3)}")

    def keywords(self, among, most):
        return [self.keyword(among) for _ in range(self.between(0, most))]

    def test(self, when):
        if when == "after action" and self.chance(0.5):
            return f"{self.pick(('aim', 'dodge', 'recover', 'standby', 'attack', 'move'))} action"
        if when in OF_AN_ATTACK and self.chance(0.4):
            return self.pick(("melee", "ranged", *["weapon used"] * (when == "form pool")))
        return self.pick((*TRAITS, *STATES, *STATES, *(f"with {token}" for token in TOKENS)))

    def clause(self, when):
        if self.chance(0.12):  # these run to the next comma
            keyword = (
                self.pick([name for name in GIVABLE if ":" not in name]).removesuffix(" X").removesuffix(" 4")
            )
            tests = self.pick((f"named {self.pick((*NAMES, 'Ash the Old', 'Guild'))}", f"with {keyword}"))
        else:
            tests = " or ".join(self.test(when) for _ in range(self.between(1, 4)))
        return f"not {tests}" if self.chance(0.4) else tests

    def tests(self, when):
        return ", ".join(self.clause(when) for _ in range(self.pick((1, 1, 1, 2))))

    def named_subjects(self, when):
        return ["self", *["it"] * (when in WITH_IT), *["attacker", "defender"] * (when in WITH_AN_ATTACKER)]

    def subject(self, when):
        if self.chance(0.35):
            return self.pick(self.named_subjects(when))
        tests = self.pick(("allied", "enemy", "unit", "other allied", "enemy within 2", "allied within 2"))
        tests += f", {self.clause(when)}" if self.chance(0.5) else ""
        if when == "always" or self.chance(0.3):
            return f"each {tests}"
        return f"{self.pick(('1', '1', '2', 'up to 1', 'up to 3'))} {tests}" + ", repeating" * self.chance(
            0.15
        )

    def amount(self, rolled=False):
        if rolled and self.chance(0.7):
            return "1 per success"
        per = self.pick(("wound", "lost mini", "round", self.pick(TOKENS)))
        if self.chance(0.2):
            return f"{self.between(1, 2)} per {per}" + f" at most {self.between(1, 3)}" * self.chance(0.6)
        return str(self.pick((1, 1, 2, 3)))

    def lasting_step(self, when):
        chosen = when in ("form pool", "defend")  # the weapons, that is
        among, barred = (FOR_A_POOL, ()) if chosen else (GIVABLE, ("attacks", "moves"))
        number, _, per = self.amount().partition(" ")
        return self.pick(
            (
                *(f"keyword {self.keyword(among)}" for _ in range(5)),
                f"lose keyword {self.pick(among).removesuffix(' X').removesuffix(' 4')}",
                f"add dice {number} {self.pick(COLOURS)} {per}",
                f"upgrade dice {self.amount()}",
                f"surge {self.pick(('hit', 'crit', 'block'))}",
                f"speed {self.pick(('+1', '+2', '-1', '1', '3'))}",
                f"courage +{self.between(1, 2)}",
                f"forbid {self.pick((*barred, f'spending {self.pick(TOKENS[:3])}'))}",
            )
        )

    def step(self, when, kind, rolled):
        if when == "always" or self.chance(0.3):
            return self.lasting_step(when)
        amount, speed = self.amount(rolled), self.between(1, 3)
        dice = self.pick((f"{self.pick(COLOURS)} attack for hit or crit", "red defense for block or surge"))
        steps = [
            *(f"gain {self.pick(TOKENS)} {amount}" for _ in range(4)),
            f"remove {self.pick(TOKENS)} {self.pick((amount, 'all'))}",
            *(f"{verb} {amount}" for verb in ("wound", "wound mini", "heal")),
            f"roll {amount} {dice}",
            *("recover", "extra action", "order", "return order", "nothing"),
            *{"command": ["return card"], "upgrade": ["ready"], "unit": []}[kind],
        ]
        if when not in ("form pool", "defend"):
            steps += [
                f"move {speed}",
                f"push {speed}",
                "pivot",
                "attack",
                f"place smoke {self.between(1, 2)}",
            ]
        return self.pick(steps)

    def steps(self, when, kind):
        steps = []
        for _ in range(self.pick((1, 1, 2, 3, 4))):
            rolled = any("roll" in step for step in steps)
            choices = 2 if when != "always" and self.chance(0.15) else 1
            step = " | ".join(self.step(when, kind, rolled) for _ in range(choices))
            steps.append(f"{self.subject(when)}: {step}" if steps and self.chance(0.3) else step)
        return steps

    def ability(self, when, kind):
        ability = {"when": when, "do": self.steps(when, kind)}
        lasts = ("keyword", "dice", "surge hit", "surge crit", "surge block", "speed", "courage", "forbid")
        if when == "order drawn":
            ability["do"] = "draw token"
        elif when == "action" and self.chance(0.3):
            ability |= {"who": "1 enemy", "do": f"throw {self.between(2, 3)}"}
        else:
            if self.chance(0.5):
                ability["who"] = self.subject(when)
            if when != "always" and any(word in str(ability["do"]) for word in lasts) and self.chance(0.5):
                ability["until"] = self.pick(("attack", "activation", "round", "game"))
        if when == "defeated" or (when in WITH_IT and self.chance(0.5)):
            ability["on"] = self.pick(("allied", "enemy", "unit", self.tests(when)))
        if self.chance(0.35):
            about = [self.pick(self.named_subjects(when)) for _ in range(self.pick((1, 1, 2)))]
            ability["if"] = [f"{name} is {self.tests(when)}".removeprefix("self is ") for name in about]
        return ability if when == "always" else ability | self.terms(kind)

    def terms(self, kind):
        costs = [f"spend {self.pick(TOKENS[:3])} 1"]
        costs += ["exhaust", "exhaust for the round", "expend"] * (kind != "command")
        terms = {
            "cost": self.pick(costs),
            "may": True,
            "limit": f"once per {self.pick(('activation', 'round', 'game'))}",
            "hint": self.between(-9, 9),
        }
        return {key: value for key, value in terms.items() if self.chance(0.25)}

    def abilities(self, kind, most, *, has_effect=False):
        """A card has at most one ability for each of the moments that a player chooses."""
        found, spent = [], {*ACTIONS, "issue orders", "order drawn"} if has_effect else set()
        for _ in range(self.between(0, most)):
            when = self.pick((*MOMENTS, *(["played"] * 6 if kind == "command" else ["setup"])))
            if when not in spent:
                spent |= set(ACTIONS) if when in ACTIONS else {when} & {"issue orders", "order drawn"}
                found.append(self.ability(when, kind))
        if kind == "unit" and spent & set(ACTIONS):
            return [one for one in found if one["when"] in ("always", *ACTIONS)]
        return found

    def weapon(self, name, reach):
        dice = {colour: self.pick((0, 0, 1)) for colour in COLOURS} | {self.pick(COLOURS): self.between(1, 2)}
        return {"name": name, "range": reach, "dice": dice, "keywords": self.keywords(ON_WEAPONS, 2)}

    def upgrade(self, name, most_minis):
        card = {"name": name, "slot": self.pick(("gear", "gear", "force", "grenades")), "points": 3}
        card_keywords = ["Cycle"] * self.chance(0.2)
        if most_minis and self.chance(0.6):
            card |= {"slot": "personnel", "minis": self.between(1, most_minis), "health": self.between(1, 3)}
            card_keywords += self.pick(([], [], ["Leader"], ["Noncombatant"]))
        if self.chance(0.5):
            card["weapons"] = [self.weapon(f"{name} gun", self.pick(("melee", "melee-2", "1-3", "2+")))]
            if self.chance(0.3):
                card_keywords.append(self.pick(("Sidearm", "Sidearm: Melee", "Sidearm: Ranged")))
        if self.chance(0.25):
            card |= {"effects": [self.keyword(EFFECTS)], "action": self.pick(("none", "card", "free"))}
        others = {
            self.pick(("exhaust", "expend")): True,
            "keywords": self.keywords(PRINTED, 2),
            "removes": [self.pick(GIVABLE).removesuffix(" X").removesuffix(" 4")],
            "speed": self.pick((-1, 1)),
            "courage": self.pick((-1, 1)),
            "attack_surge": self.pick(("hit", "crit")),
            "defense_surge": "block",
        }
        card |= {key: value for key, value in others.items() if self.chance(0.25)}
        abilities = self.abilities("upgrade", 3, has_effect="effects" in card)
        if "effects" in card or any(one["when"] in ACTIONS for one in abilities):
            card.pop("weapons", None)
            abilities = [one for one in abilities if one["when"] in ("always", *ACTIONS)]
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
            "affiliation": self.pick(("", "Guild")),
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
        others = {"commander": self.pick(army), "permanent": True, "returns": True}
        card |= {key: value for key, value in others.items() if self.chance(0.3)}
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
            "hand": [house.command(f"Plan {letter}", NAMES[first : first + 3]) for letter in "AB"],
        }
        for first in (0, 3)
    ]
    return {
        "title": f"House {number}",
        "rules": EDITIONS[number % 3],
        "switches": {"cards_act_in_full": number % 10 != 9},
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


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.legion_battle.house_cards", description=__doc__)
    parser.add_argument("--battles", type=int, default=500)
    parser.add_argument("--start", type=int, default=0, help="the number of the first battle")
    given = parser.parse_args()
    tallies = [play(number) for number in range(given.start, given.start + given.battles)]
    steps, probes = sum(tally.steps for tally in tallies), sum(tally.probes for tally in tallies)
    print(f"{len(tallies):,} battles agree over {steps:,} steps and {probes:,} altered actions")


if __name__ == "__main__":
    main()
