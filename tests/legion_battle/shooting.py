"""A position with a shooter and a target, and ways to read an attack's events."""

from collections import Counter

from tests.legion_battle.script import Script, kinds, unit

SPARE = unit("spare", "Stormtroopers", 66, 32)


def duel(rules, card, target="Stormtroopers", y=20, *, blue=(), red=(), mine=None, theirs=None, **battle):
    """The `shooter`, 10 inches from the south edge, has begun its activation due south of the `target`."""
    shooter, target = (
        unit("shooter", card, 36, 10, **mine or {}),
        unit("target", target, 36, y, **theirs or {}),
    )
    game = Script(rules, [shooter, *blue], [target, *red, SPARE], **battle)
    game.activate("shooter")
    return game


def colours(events):
    return Counter(("red", "black", "white")[event.target] for event in events if event.kind == "attack_die")


def result(events):
    return next(event.option for event in events if event.kind == "result")


def wall(y, cover="heavy", height=0.6, x=36, width=12):
    return {"at": [x, y], "size": [width, 0.5], "height": height, "cover": cover}


def wounds_through(game):
    """The wounds of four hits if every cover and defense die is blank, and how many dice those were."""
    game.declare("shooter", "target", "E-11", 4)
    events = game.roll(*["hit"] * 4)
    events += [] if "result" in kinds(events) else game.resolve()
    return result(events), kinds(events).count("defense_die")
