"""Small, crowded battles that between them field every built-in card, each mission and each switch.

`python -m tests.legion_battle.crowds --battles N` plays the first N of them in the core and the reference.
"""

import argparse
import random
from collections import Counter
from functools import cache

from enfilade import cards, load_battle
from enfilade.reference import lockstep
from tests.legion_battle.script import EDITIONS

SIZE = 30  # inches, each way
UNITS = 8
MISSIONS = ("points", "hold", "research", "elimination", "breakthrough")
EAGERNESS = {
    "done": 1,
    "recover": 1,
    "attack": 8,
    "use": 8,
    "use_command": 8,
    "use_keyword": 8,
    "extra": 8,
    "weapon": 6,
    "climb": 6,
    "withdraw": 6,
}
ZONES = (
    ([{"y": [0, 9]}], [{"y": [21, 30]}]),
    ([{"x": [0, 9]}], [{"x": [21, 30]}]),
    ([{"x": [0, 20], "y": [0, 8]}, {"x": [0, 5], "y": [8, 14]}], [{"x": [10, 30], "y": [22, 30]}]),
)
HAND = ["Ambush", "Push", "Assault", "Standing Orders"]

# Each army has one made-up unit, for the keywords and the combinations that no built-in card has.
ODD_MODELS = ("Rebel Troopers", "Rebel Troopers", "Luke Skywalker", "AT-RT", "74-Z Speeder Bikes")
ODD_KEYWORDS = (
    *("Sentinel", "Duelist", "Makashi Mastery", "Danger Sense 2", "Djem So Mastery", "Shien Mastery"),
    *(
        "Immune: Melee",
        "Immune: Melee Pierce",
        "Unconcerned",
        "Guardian 2",
        "Gunslinger",
        "Barrage",
        "Deflect",
    ),
    *("AI: Aim", "AI: Move, Attack", "Arsenal 2", "Entourage: Corps", "Compel: Trooper", "Coordinate: Corps"),
    *("Jump 2", "Speeder 1", "Charge", "Relentless", "Tactical 1", "Bounty", "Spotter 1", "Soresu Mastery"),
    *("Prepared Position", "Scout 2", "Hover: Ground", "Weak Point 1: Sides", "Full Pivot", "Nimble"),
)
# Each of them also has three of these.
MOVEMENT_KEYWORDS = (
    *(
        "Disengage",
        "Hover: Air 1",
        "Strafe",
        "Mobile",
        "Plodding",
        "Stationary",
        "Spur",
        "Spur",
        "Reposition",
    ),
    *(
        "Reposition",
        "Infiltrate",
        "Transport",
        "Transport",
        "Scouting Party 2",
        "Scout 1",
        "Scatter",
    ),
    *("Detachment: Corps", "Reinforcements"),
)
ODD_RULES = ("rule held back", "rule wide cohesion", "rule fast climb", "forbid transport")
ODD_WEAPON_KEYWORDS = (
    *(
        "Anti-Materiel 1",
        "Anti-Personnel 2",
        "Assault 1",
        "Shared Assault 1",
        "Immobilize 1",
        "Immune: Deflect",
    ),
    *("Lethal 1", "Primitive", "Poison 2", "Ion 2", "Tow Cable", "Beam 1", "Long Shot", "Versatile"),
    *("Cumbersome", "Spray", "Fixed: Front, Sides", "Overwhelm", "High Velocity", "Pierce 1"),
)


@cache
def loadouts(rules):
    """Units with their slots filled, until every built-in card has been used."""
    built_in, used, found = cards.builtin(rules), Counter(), []
    while len(used) < len(built_in.upgrades):
        first_lap = not found
        for card in built_in.units:
            unit = cards.FieldedUnit(card)
            for slot in card.slots:
                fits = [
                    u
                    for u in built_in.upgrades
                    if u.slot == slot and not unit.misfit(u) and u not in unit.upgrades
                ]
                if fits:
                    unit = cards.FieldedUnit(
                        card, (*unit.upgrades, min(fits, key=lambda upgrade: used[upgrade.id]))
                    )
            if first_lap or any(not used[upgrade.id] for upgrade in unit.upgrades):
                used.update(upgrade.id for upgrade in unit.upgrades)
                found.append(unit)
    return found


def _army_lists(rules, number):
    """Consecutive battles of a rule set deal through a shuffled deck of all its loadouts."""
    deck = list(loadouts(rules))
    per_deck = -(-len(deck) // UNITS)
    random.Random(number // per_deck).shuffle(deck)
    start = number % per_deck * UNITS
    return (deck + deck)[start : start + UNITS]


def _terrain(rng):
    for cover, going, heights in (
        ("heavy", "impassable", (1, 4, 8, 13)),
        ("light", "difficult", (0, 1, 5)),
        ("heavy", "open", (0.5, 1)),
        ("light", "impassable", (1, 2)),
    ):
        shape = (
            {"radius": rng.uniform(0.5, 2)}
            if rng.random() < 0.4
            else {"size": [rng.randint(1, 5), rng.randint(1, 3)]}
        )
        at = [rng.uniform(4, SIZE - 4), rng.uniform(10, SIZE - 10)]
        yield {"at": at, **shape, "height": rng.choice(heights), "cover": cover, "going": going}
    for at, height in (([10, 4], 1), ([20, 26], 3)):  # walls where the armies start, to be crossed or climbed
        yield {"at": at, "size": [0.3, 6], "height": height, "cover": "light", "kind": "obstacle"}
    yield {"at": [15, 9], "size": [3, 0.5], "kind": "barricade"}


def _entry(rng, unit):
    """A unit that may begin the battle the worse for wear, or with tokens."""
    entry = {"unit": unit.card.name, "upgrades": [upgrade.name for upgrade in unit.upgrades]}
    if unit.card.resilience:
        entry["wounds"] = rng.choice((0, unit.card.resilience - 1, unit.card.resilience))
        entry["damage"] = rng.choice(("none", "none", "none", "damaged", "disabled"))
        entry["ion"] = rng.choice((0, 0, 0, 2))
    elif unit.courage:
        entry["suppression"] = rng.choice((0, 0, 0, 1, 4))
    return entry | {"aim": rng.randrange(2), "dodge": rng.randrange(2)}


def _oddity(rng, name, switches):
    weapons = [
        {
            "name": f"Gadget {reach}",
            "dice": "1 red, 1 black, 1 white",
            "range": reach,
            "keywords": rng.sample(ODD_WEAPON_KEYWORDS, 3),
        }
        for reach in ("melee-1", "1-3")
    ]
    card = {"name": name, "based_on": rng.choice(ODD_MODELS), "minis": rng.randint(1, 3), "health": 3}
    card |= {
        "base_mm": rng.choice((27, 27, 50)),
        "keywords": rng.sample(ODD_KEYWORDS, 6),
        "weapons": weapons,
    }
    if card["based_on"] == "Rebel Troopers":
        card["type"] = rng.choice(("trooper", "clone_trooper", "droid_trooper"))
        card["keywords"] += ["Danger Sense 1"]
    if card["based_on"] == "Luke Skywalker" and switches["large_troopers_move_freely"]:
        card["type"] = rng.choice(
            ("trooper", "creature_trooper", "emplacement_trooper", "heavy_droid_trooper")
        )
    if switches["cards_act_in_full"]:
        card["abilities"] = [{"when": "always", "do": rng.choice(ODD_RULES)}] * (rng.random() < 0.3)
        card["keywords"] += sorted(set(rng.sample(MOVEMENT_KEYWORDS, 3)))
        weapons.append({"name": "Ram", "dice": "2 black", "keywords": [f"Overrun {rng.randint(1, 2)}"]})
    return card | ({"resilience": 1} if card["based_on"] == "AT-RT" else {})


def _start_a_brawl(rng, first, second):
    """Put three units of each army on the table, clear of the terrain. The first two are in melee."""
    for army, places in ((first, ([15, 4], [5, 4], [15, 26])), (second, ([25, 4], [25, 26], [5, 26]))):
        for entry, at in zip(army, places, strict=False):
            is_trooper = "suppression" in entry
            entry |= {"at": at, "standby": rng.randrange(2) * is_trooper}
    first[0]["name"] = second[0]["engaged"] = "Vanguard"


def _mission(rng, number):
    victory = MISSIONS[number % len(MISSIONS)]
    mission = {"victory": victory, "rounds": 3 + number // 16 % 3}
    if victory in ("points", "elimination"):
        return mission
    points = [{"at": at, "worth": rng.randint(1, 3)} for at in ([10, 9], [15, 15], [20, 21], [24, 12])]
    return mission | {"points_of_interest": points, "scoring_from": 1, "winning_score": rng.choice((0, 5))}


def _flips(switch, number):
    """Four of every eight battles have house rules, and between them those four flip every switch."""
    return number // 4 % 2 and random.Random(f"{switch} {number // 8}").randrange(4) == number % 4


def crowd(number):
    """Battle `number` of an endless series."""
    rng, rules = random.Random(number), EDITIONS[(0, 2, 1, 2)[number % 4]]
    entries = [_entry(rng, unit) for unit in _army_lists(rules, number // 2)]
    armies = ([*entries[:6], {"unit": "Curio"}], [*entries[6:], {"unit": "Oddity"}])
    for army in armies:
        rng.shuffle(army)
    if rng.random() < 0.5:
        _start_a_brawl(rng, *armies)
    own_card = {"name": "My Way", "pips": 2, "orders": 2, "commander": "Curio", "units": ["Curio", "corps"]}
    hands = ([*HAND, own_card], HAND)
    switches = {name: not on for name, on in _presets(rules).items() if _flips(name, number)}
    data = {
        "title": f"Crowd {number}",
        "rules": rules,
        "table": [SIZE, SIZE],
        "terrain": list(_terrain(rng)),
        "mission": _mission(rng, number),
        "cards": {"units": [_oddity(rng, name, _presets(rules) | switches) for name in ("Curio", "Oddity")]},
        "sides": [
            {"zones": zones, "hand": hand, "units": army}
            for zones, hand, army in zip(rng.choice(ZONES), hands, armies, strict=True)
        ],
    }
    return load_battle(data | {"switches": switches}, strict=True)


@cache
def _presets(rules):
    return load_battle({"rules": rules, "sides": [{"units": ["AT-RT"]}] * 2}).to_dict()["switches"]


def curious_player(seed):
    """Picks a kind of action first. Moves fill most of a menu, so the random player seldom does much else."""
    rng = random.Random(seed)

    def player(state):
        legal = state.legal_actions()
        eagerness = {action.kind: EAGERNESS.get(action.kind, 2) for action in legal}
        [kind] = rng.choices(list(eagerness), list(eagerness.values()))
        return rng.choice([action for action in legal if action.kind == kind])

    return player


def play(number):
    curious = curious_player(number)
    players = (
        curious,
        "heuristic",
        ("random", curious),
        curious,
        ("heuristic", "random"),
        curious,
        (curious, "heuristic"),
    )
    return lockstep.compare(
        crowd(number), 1, seed=number, start=number // 3, players=players[number % len(players)]
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.legion_battle.crowds", description=__doc__)
    parser.add_argument("--battles", type=int, default=500)
    parser.add_argument("--start", type=int, default=0, help="the number of the first battle")
    given = parser.parse_args()
    tallies = [play(number) for number in range(given.start, given.start + given.battles)]
    steps, probes = sum(tally.steps for tally in tallies), sum(tally.probes for tally in tallies)
    print(f"{len(tallies):,} battles agree over {steps:,} steps and {probes:,} altered actions")


if __name__ == "__main__":
    main()
