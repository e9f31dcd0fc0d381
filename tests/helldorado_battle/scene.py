"""Sets up a position, and plays it by hand in the core and the reference at once."""

import pytest

import enfilade
from enfilade.play import Action
from enfilade.reference.lockstep import Pair

INCH = 254
TOUCH = 1.19  # inches between the centres of two 30 mm bases in contact
HIT, MISS = 6, 1
PLAIN = {"dpt": 4, "cbt": 1, "defense": 4, "life": 20, "cost": 10, "damage": [2, 4, 7, 9, 12]}


def fighter(name, x, y=10, **card):
    """A plain fighter, but for what is given. `wounds_taken` and `cursed` are how it starts."""
    start = {key: card.pop(key) for key in ("wounds_taken", "cursed") if key in card}
    return {"name": name, "at": [x, y], **start}, PLAIN | card


def officer(name, x, y=10, **card):
    return fighter(name, x, y, rank="officer", **card)


def lemure(keyword="remanent", **spell):
    """The card of a lemure."""
    return PLAIN | {"rank": "lemure", "cost": 0, "spell": {"range": 6, "keyword": keyword, **spell}}


class Scene:
    """A game between two lists of fighters. Units go by name, and places are in inches."""

    def __init__(self, first, second, *, unmarked_dark=None, cards=None, **battle):
        cards = {entry["name"]: card for entry, card in first + second} | (cards or {})
        sides = [{"fighters": [entry for entry, _ in side]} for side in (first, second)]
        sides[0]["unmarked_dark"] = unmarked_dark
        self._pair = Pair({"rules": "helldorado-1635", "cards": cards, "sides": sides, **battle})
        self.state = self._pair.state
        self.events = list(self._pair.opening)
        self._names = [unit.name for unit in self.state.battle.units]

    def action(self, kind, unit=None, target=None, *, option=0, to=(0, 0)):
        numbers = (0 if name is None else self._names.index(name) for name in (unit, target))
        return Action(kind, *numbers, option, round(to[0] * INCH), round(to[1] * INCH))

    def do(self, *what, **fields):
        self._apply(self.action(*what, **fields))
        return self

    def _apply(self, action):
        self.events += self._pair.apply(action)

    def begin(self, side=0):
        """Settle any toss for the first side, and have `side` start the turn."""
        if self.asked == {"toss"}:
            self.do("toss", option=0)
        return self.do("start", option=side)

    def act(self, kind, unit, *what, **fields):
        """Activate a unit, and take its action."""
        return self.do("activate", unit).do(kind, unit, *what, **fields)

    def roll(self, *faces):
        """Throw an attack's dice, which must be all that it wants."""
        for face in faces:
            self.do("roll", option=face)
        assert self.state.actor != "chance", "the attack wants more dice"
        return self

    def end_turn(self):
        """Every unit that is still waiting does nothing."""
        turn = self.state["round"]
        while self.state["round"] == turn and not self.state.finished:
            self._apply(next(a for a in self.state.legal_actions() if a.kind in ("activate", "wait")))
        return self

    def allows(self, *what, **fields):
        return self._pair.refusal(self.action(*what, **fields)) is None

    def refuses(self, rule, *what, **fields):
        """The action is refused under the named rule, and changes nothing."""
        action, before = self.action(*what, **fields), self.state.copy()
        assert (self._pair.refusal(action) or "legal").startswith(rule)
        with pytest.raises(enfilade.Error, match=rule):
            self.state.apply(action)
        assert self.state == before
        return self

    @property
    def asked(self):
        return {action.kind for action in self.state.legal_actions()}

    @property
    def options(self):
        return [action.option for action in self.state.legal_actions()]

    def __getitem__(self, name):
        return self.state["units"][self._names.index(name)]

    def lives(self, *names):
        return [self[name]["life"] for name in names]

    def curse(self, name):
        return self[name]["cursed"], self[name]["cursed_turns"]

    def shown(self, name):
        """What a picture of the table says of a unit."""
        return self.state.view().notes[self._names.index(name)].split(", ")

    def on_table(self, name):
        return self._names.index(name) in [piece.unit for piece in self.state.view().pieces]

    def tokens(self, which="current", side=0):
        """Light and Dark."""
        tokens = self.state["companies"][side][which]
        return tokens["light"], tokens["dark"]

    def told(self, kind):
        """The units that events of one kind have named so far."""
        return [self._names[event.unit] for event in self.events if event.kind == kind]

    def pool(self, name):
        """The last pool that a unit rolled."""
        number = self._names.index(name)
        return [event.option for event in self.events if (event.kind, event.unit) == ("pool", number)][-1]
