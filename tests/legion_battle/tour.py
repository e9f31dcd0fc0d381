"""What the playthrough of the preview battle must show, as patterns over its text.

If a change to the rules spoils it, `python -m tests.legion_battle.tour` finds another game that shows it all.
"""

import re
from itertools import count

import enfilade
from examples.preview_tour import player

SIGHTS = {
    "a block damages a vehicle": r"for damage: block\n.* is damaged",
    "a blank immobilizes a vehicle": r"for damage: blank\n.* is disabled",
    "a surge destroys a weapon": r"for damage: surge\n.* has a weapon destroyed\n.* loses its",
    "a damaged vehicle loses an action": r"as damaged: blank\n.* has 1 action",
    "one move takes both of an immobilized vehicle's actions": (
        r"    (.+) is disabled\n(?:.*\n)*?    \1 has 2 actions\n    \1 moves to.*\n(?!    \1 )"
    ),
    "a vehicle with no resistance takes wounds": "74-Z Speeder Bikes takes",
    "troopers are locked": "Luke Skywalker enters melee with Snowtroopers",
    "locked troopers retreat, and do nothing else": r"Snowtroopers withdraws to.*\n(?! *Snowtroopers)",
    "a unit card's action": "Luke Skywalker jumps",
    "an upgrade's action": "Luke Skywalker uses Force Reflexes",
    "the ready action": "Fleet Troopers gains 1 standby",
    "a reaction in the enemy's activation": (
        r"  (.+) activates\n(?:    .*\n)*?    (?!\1)(.+) loses 1 standby\n    \2 (?:shoots|strikes)"
    ),
    "suppression takes the ready token": r"gains 1 suppression\n.* loses 1 standby",
    "a repulsor passes over the walker in front of it, and displaces troopers": (
        r"\A(?:(?! *AT-RT (?:moves|is destroyed)|Round 2).*\n)* *T-47 Airspeeder displaces Stormtroopers"
    ),
}


if __name__ == "__main__":
    battle = enfilade.load_battle("examples/legion-preview-battle.toml")
    for game in count():
        text = enfilade.play.record(battle, game, seed=1, players=player).text()
        if all(re.search(sight, text) for sight in SIGHTS.values()):
            print(f"--seed 1 --game {game}")
            break
