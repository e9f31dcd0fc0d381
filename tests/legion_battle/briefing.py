"""A mission in a set position, of plain made-up units."""

from enfilade.play import Action
from tests.legion_battle.script import CURRENT, DONE, Script, unit
from tests.legion_battle.stage import OF_THE_START, PLAIN

MARKS = ("named", "intel", "vanguard", "marked", "secret", "secret_cashed", "scanner", "bomb", "prisoner")
# Out of everyone's way, so that neither side is wiped out and nobody is promoted.
CHIEFS = ({"at": [1, 1], "rank": "commander"}, {"at": [71, 35], "rank": "commander"})
FAR_POINT = {"points_of_interest": [{"at": [3, 33], "worth": 0}]}


class Briefing(Script):
    """Blue's units are b1, b2 and so on, and red's r1, r2. Each is a place, or changes to a plain unit.

    Each side also has a commander in a corner: b0 and r0.
    """

    def __init__(self, mission, blue=(), red=(), *, chiefs=CHIEFS, **battle):
        cards, armies = [], ([], [])
        for letter, army, chief, units in zip("br", armies, chiefs, (blue, red), strict=True):
            for number, one in enumerate((chief, *units)):
                name, given = f"{letter}{number}", dict(one) if isinstance(one, dict) else {"at": list(one)}
                start = {key: given.pop(key) for key in OF_THE_START if key in given}
                cards.append({**PLAIN, "name": name, **given})
                army.append(unit(name, name) | start)
        super().__init__(CURRENT, *armies, cards={"units": cards}, mission=mission, **battle)

    @property
    def score(self):
        return self.state["sides.0.score"], self.state["sides.1.score"]

    def token(self, number):
        return self.state[f"mission.tokens.{number}"]

    def assigning(self, mark, name):
        return self.action("assign", name, option=MARKS.index(mark))

    def assign(self, mark, *names):
        return self.play(*(self.assigning(mark, name) for name in names))

    def putting(self, x, y, facing=0, kind="put_token"):
        """The answer, in inches, to the question of where a token goes."""
        offered = next(action for action in self.state.legal_actions() if action.kind == kind)
        return offered._replace(x=round(254 * x), y=round(254 * y), facing=facing)

    def put(self, *places):
        return [event for place in places for event in self.play(self.putting(*place))]

    def on_token(self, kind, name, number):
        return Action(kind, self.numbers[name], self.token(number)["kind"], number)

    def idle_until(self, kind):
        """Do as little as the rules allow until a kind of action is on the menu."""
        events = []
        while kind not in self.offered():
            legal = self.state.legal_actions()
            events += self.play(DONE if DONE in legal else legal[0])
        return events

    def begin(self, name):
        """Begin a unit's activation, once as few others as need be have idled through theirs."""
        side = "br".index(name[0])
        if self.die():
            self.give_priority(side)
        while self.state.side != side:
            self.idle_until("aim")
            self.play(DONE)
        return self.activate(name)

    def rounds(self, number=1):
        """What is scored until the end of so many rounds, as the replay tells it."""
        return self.scores([event for _ in range(number) for event in self.finish_round()])

    def scores(self, events):
        texts = (event.text for event in events if event.kind == "score")
        return [text.removeprefix("Score for ") for text in texts]


def objective(name, blue=(), red=(), **more):
    """The objective scores from round 1."""
    return Briefing({"objective": name, "scoring_from": 1}, blue, red, **more)


def secondary(name, blue=(), red=(), points=FAR_POINT, **more):
    """The territories are the strips of 6 inches along the long edges."""
    return Briefing({"secondary": name, **points}, blue, red, **more)
