"""Positions played by hand through the public State, with the reference following every step."""

from fractions import Fraction

import pytest

from enfilade import Error
from enfilade.cards.model import RANKS
from enfilade.legion import battles
from enfilade.legion.battle_file.plan import DAMAGE
from enfilade.play import Action
from enfilade.reference.lockstep import Pair

PREVIEW, CLASSIC, CURRENT = EDITIONS = ("legion-preview", "legion-2018", "legion-2026")
DONE = Action("done")
FACES = {"roll_attack": ("blank", "surge", "hit", "crit"), "roll_defense": ("blank", "surge", "block")}
RED_DIE = {"block": Fraction(3, 6), "surge": Fraction(1, 6), "blank": Fraction(2, 6)}
WHITE_DIE = {"block": Fraction(1, 6), "surge": Fraction(1, 6), "blank": Fraction(4, 6)}


def unit(name, card, x=None, y=None, **more):
    """A battle file's entry for a unit, with its leader at a place in inches."""
    return {"name": name, "unit": card, **({} if x is None else {"at": [x, y]}), **more}


def kinds(events):
    return [event.kind for event in events]


class Script:
    """A battle on a 72 by 36 inch table. Blue faces north from the south edge, and red faces south.

    Units go by name and moves by millimetres. Unless `hands` are given, nobody has a command card, so a
    die settles priority and every unit activates from the order pool.
    """

    def __init__(
        self, rules, blue, red, *, hands=((), ()), zones=(None, None), advantages=(None, None), **battle
    ):
        sides = [
            {"name": name, "units": units, "hand": list(hand), **({"zones": zone} if zone else {})}
            for name, units, hand, zone in zip(("Blue", "Red"), (blue, red), hands, zones, strict=True)
        ]
        for side, advantage in zip(sides, advantages, strict=True):
            side |= {"advantage": advantage} if advantage else {}
        self.pair = Pair({"rules": rules, "table": [72, 36], "sides": sides, **battle})
        self.state = self.pair.state
        self.plan = battles.plan(self.pair.battle.to_dict())
        self.numbers = {one.name: number for number, one in enumerate(self.pair.battle.units)}

    def __getitem__(self, name):
        """A unit's fields."""
        return self.state[f"units.{self.numbers[name]}"]

    def health(self, name):
        return [mini["health"] for mini in self[name]["minis"][: self._printed(name).minis]]

    def places(self, name):
        return [(mini["x"], mini["y"]) for mini in self[name]["minis"] if mini["health"]]

    def damage(self, name):
        return DAMAGE[self[name]["damage"]]

    def in_melee(self, name, other):
        return bool(self[name]["melee"] >> self.numbers[other] & 1)

    def exhausted(self, name, card):
        return bool(self[name]["exhausted"] >> self.card(name, card) & 1)

    def offered(self):
        """The kinds of action on the menu."""
        return {action.kind for action in self.state.legal_actions()}

    def die(self):
        """The odds of the die that is about to be rolled, or nothing if none is."""
        outcomes = self.state.chance_outcomes()
        return {FACES[action.kind][action.option]: odds for action, odds in outcomes if action.kind in FACES}

    def _printed(self, name):
        return self.plan.units[self.numbers[name]]

    def weapon(self, name, weapon):
        return next(number for number, one in enumerate(self._printed(name).weapons) if weapon in one.name)

    def card(self, name, card):
        return next(number for number, one in enumerate(self._printed(name).cards) if card in one.name)

    def action(self, kind, name=None, target=None, option=0, **more):
        return Action(
            kind, self.numbers[name] if name else 0, self.numbers[target] if target else 0, option, **more
        )

    def using(self, name, card, target=None):
        return self.action("use", name, target, self.card(name, card))

    def adding(self, name, weapon, copies=1):
        return Action("weapon", self.numbers[name], copies, self.weapon(name, weapon))

    def going(self, name, *, north=0, east=0, kind="move"):
        """A move that keeps the unit's facing."""
        x, y = self.places(name)[0]
        facing = self[name]["facing"] if self._printed(name).notched else 0
        return self.action(kind, name, x=x + round(10 * east), y=y + round(10 * north), facing=facing)

    def play(self, *actions):
        return [event for action in actions for event in self.pair.apply(action)]

    def do(self, *parts, **more):
        return self.play(self.action(*parts, **more))

    def move(self, name, **where):
        return self.play(self.going(name, **where))

    def allows(self, action):
        return self.pair.refusal(action) is None

    def refuses(self, action, rule):
        """Check that an action is refused in the name of a rule, and that it changes nothing."""
        before = self.state.copy()
        assert action not in before.legal_actions()
        with pytest.raises(Error) as refusal:
            self.pair.apply(action)
        assert refusal.value.cause.startswith(f"{rule}: "), refusal.value.cause
        assert self.state == before

    def roll(self, *faces):
        events = []
        for face in faces:
            kind = self.state.legal_actions()[0].kind
            events += self.play(Action(kind, option=FACES[kind].index(face)))
        return events

    def give_priority(self, side):
        """Roll the die that settles a tie."""
        blue_rolls = self.state["round"] % 2 == 1
        self.roll("block" if blue_rolls == (side == 0) else "blank")

    def activate(self, name):
        """Begin a unit's activation. The first of a round also gives its side priority."""
        side = self._printed(name).side
        if self.die():
            self.give_priority(side)
        assert self.state.side == side
        if self[name]["order"] == 0:
            self.play(Action("draw"), Action("token", option=self[name]["rank"]))
        return self.do("activate", name)

    def turn(self, name, *kinds):
        """A whole activation, of actions that need no target."""
        self.activate(name)
        self.play(*(self.action(kind, name) for kind in kinds), DONE)

    def actions(self, name, *faces):
        """Begin an activation, roll its dice, and say how many actions the unit has."""
        events = self.activate(name) + self.roll(*faces)
        return next(event.option for event in events if event.kind == "actions")

    def declare(self, name, target, weapon, copies=1):
        return self.play(self.action("attack", name, target), self.adding(name, weapon, copies), DONE)

    def resolve(self, wounds=0):
        """Roll one pool: a crit for each wound, and blanks for all its other dice and for the defense."""
        events = self.roll(*["crit"] * wounds)
        while "result" not in kinds(events):
            events += self.roll("blank")
        return events

    def strike(self, name, target, weapon, copies=1, *, wounds=0):
        return self.declare(name, target, weapon, copies) + self.resolve(wounds)

    def finish_round(self):
        """Do as little as the rules allow until the next round, or the battle's end."""
        events, number = [], self.state["round"]
        while not self.state.finished and self.state["round"] == number:
            legal = self.state.legal_actions()
            events += self.play(DONE if DONE in legal else legal[0])
        return events

    def pool(self, side):
        return {
            rank: count for rank, count in zip(RANKS, self.state[f"sides.{side}.pool"], strict=True) if count
        }
