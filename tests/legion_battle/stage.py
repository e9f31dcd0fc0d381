"""A position of plain made-up units, to which a test adds the one card or keyword that it is about."""

from enfilade.play import Action
from tests.legion_battle.script import CURRENT, DONE, Script, unit

PLAIN = {
    "faction": "rebel",
    "rank": "corps",
    "points": 10,
    "defense": "white",
    "health": 5,
    "courage": 2,
    "base_mm": 27,
    "weapons": [
        {"name": "Gun", "range": "1-3", "dice": "1 black"},
        {"name": "Club", "range": "melee", "dice": "1 black"},
    ],
}
WALKER = {"type": "ground vehicle", "base_mm": 70, "courage": "-"}
# From the hero, its pal is at range 1, the foe at range 2, and the spare out of every range.
PLACES = {"hero": (36, 10), "pal": (41, 10), "foe": (36, 20), "spare": (66, 32)}
OF_THE_START = ("at", "engaged", "wounds", "aim", "dodge", "surge", "suppression", "standby")


def ability(when, do, condition=None, **more):
    return {"when": when, "do": do, **({"if": condition} if condition else {}), **more}


def always(do, **more):
    """The keys of a unit card that follows a rule."""
    return {"abilities": [ability("always", do)], **more}


def command(*abilities, **more):
    return {"name": "Plan", "pips": 1, "orders": 0, "abilities": list(abilities), **more}


def stage(*abilities, rules=CURRENT, **changes):
    """Blue's `hero` and `pal` face red's `foe` and `spare`. Any `abilities` are on the hero's first upgrade.

    Under a unit's name go changes to its card, its `upgrades`, and how it starts. The rest is the battle's.
    """
    cards, entries = {"units": [], "upgrades": []}, []
    for name, place in PLACES.items():
        given = dict(changes.pop(name, {}))
        upgrades = [{"abilities": list(abilities)}] if abilities and name == "hero" else []
        upgrades = [
            {"name": f"{name} card {number}", "slot": "gear", "points": 1, **upgrade}
            for number, upgrade in enumerate(upgrades + given.pop("upgrades", []))
        ]
        start = {key: given.pop(key) for key in OF_THE_START if key in given}
        cards["units"].append({**PLAIN, "name": name, "slots": [one["slot"] for one in upgrades], **given})
        cards["upgrades"] += upgrades
        entries.append(unit(name, name, *place, upgrades=[one["name"] for one in upgrades]) | start)
    return Script(rules, entries[:2], entries[2:], cards=cards, **changes)


def acting(*abilities, **changes):
    """The same, once the hero has begun its activation and rallied no suppression."""
    game = stage(*abilities, **changes)
    game.activate("hero")
    while game.die():
        game.roll("blank")
    return game


def use(game, target=None, card=0):
    return game.do("use", "hero", target, card)


def used(steps, **changes):
    """The hero has begun a free action of these steps."""
    game = acting(ability("free action", steps), **changes)
    use(game)
    return game


def play_card(game):
    """Blue plays its one command card, and nominates the hero."""
    events = game.play(Action("command"))
    return events + game.do("nominate", "hero")


def shoot(game, wounds=0, name="hero", target="foe"):
    return game.strike(name, target, "Gun", wounds=wounds)


def next_round(game):
    """End the hero's activation and the round, and begin its next."""
    game.play(DONE)
    return game.finish_round() + game.activate("hero")


def targets(game, kind):
    """The names of the units that the menu offers for a kind of action."""
    names = list(game.numbers)
    return {names[action.target] for action in game.state.legal_actions() if action.kind == kind}


def reach(game, name="hero"):
    """The fastest move due west that a small base may make: 25 + 50 mm a speed, and its own width."""
    fits = [speed for speed in (1, 2, 3, 4) if game.allows(game.going(name, east=-(52 + 50 * speed)))]
    return max(fits, default=0)
