"""Plays a row of the tables in effects/, in the core and the reference at once.

A row is "subject | position | script", and `drill_positions` explains the position. The script is a list of
wishes and checks. The game goes on until a wish can be met, or for a check until a player is to choose a
card, an order, a unit or an action. Meanwhile dice are blank, blue has priority, an optional ability is used,
any other offer is declined, and a choice that must be made is the first.

Wishes: play CARD; order UNIT; go UNIT; draw; end; phase and round (on to the next turn or round);
aim, dodge, recover; use [TARGET or CARD]; shoot TARGET [WEAPON]; walk [X Y or ENEMY]; pick UNIT [red];
option N; no; accept; keep N; guard UNIT; roll FACES (attack dice); save FACES (defense dice). What an ability
grants is: fire TARGET; move UNIT SPEED [blue]; charge ENEMY; pivot; place; mark X Y.
Checks: can or cannot WISH; UNIT and numbers such as "aim 1 wounds 2"; UNIT has or lacks KEYWORDS;
told EVENT N; dice, saves, covers or rallies and their colours; and a few more that `_check` spells out.
"""

import re
from collections import Counter

from enfilade._common.values import fold
from enfilade.cards.model import COLOURS, RANKS
from enfilade.play import Action
from enfilade.reference.legion import abilities
from enfilade.reference.legion.battle import routes
from enfilade.reference.legion.battle.actions import TRAVELS, USES
from enfilade.reference.legion.battle.questions import PURPOSES
from enfilade.reference.lockstep import Pair
from tests.legion_battle.script import DONE, FACES

AT_REST = ("_issue_orders", "_take_turn", "_draw_unit", "take_actions")
CHECKS = (
    "can",
    "cannot",
    "told",
    "dice",
    "saves",
    "covers",
    "rallies",
    "plays",
    "red",
    "holds",
    "score",
    "passes",
)
LONGEST_WAIT = 150


class Drill:
    def __init__(self, battle, script):
        self.pair = Pair(battle)
        self.world = self.pair.twin_state.world
        self.units = {
            entry["name"]: unit for entry, unit in zip(_entries(battle), self.world.units, strict=True)
        }
        self.events = list(self.pair.opening)
        self.script = [line.split() for line in script.split(";")]
        self.weapon = ""  # that the attack at hand is to use
        self.side = self.pair.state.side  # that was last asked

    def run(self):
        while self.script:
            words = self.script[0]
            try:
                self._run(words)
            except AssertionError as failure:
                failure.add_note(
                    f'at "{" ".join(words)}", after {[event[:4] for event in self.events[-12:]]}'
                )
                raise
            del self.script[0]

    def _run(self, words):
        if words[0] in (*CHECKS, *self.units):
            about_the_hand = words[0] == "holds" or "play" in words
            self._wait(lambda: self.asker in AT_REST or (about_the_hand and self.asker == "_play_cards"))
            self._check(words)
        elif words[0] == "phase":
            self._wait(lambda: self.asker == "_take_turn")
        elif words[0] == "round":
            this = max(self.world.round, 1)
            self._wait(lambda: self.world.round > this)
        else:
            for wish in [[words[0], face] for face in words[1:]] if words[0] in ("roll", "save") else [words]:
                self._apply(self._wait(lambda wish=wish: self._meet(wish)))
                if wish[0] in ("shoot", "fire"):
                    self.weapon = " ".join(wish[2:])

    @property
    def asker(self):
        """The rule of the reference that is asking."""
        flow, names = self.pair.twin_state._flow, []
        while flow:
            if not flow.gi_code.co_filename.endswith("questions.py"):
                names.append(flow.gi_code.co_name)
            flow = flow.gi_yieldfrom
        return names[-1]

    def _menu(self, *kinds):
        return [action for action in self.pair.state.legal_actions() if not kinds or action.kind in kinds]

    def _apply(self, action):
        self.events += self.pair.apply(action)
        self.side = self.side if self.pair.state.side is None else self.pair.state.side

    def _wait(self, ready):
        for _ in range(LONGEST_WAIT):
            assert not self.pair.state.finished, "the battle is over"
            if found := ready():
                return found
            self._apply(self._by_default())
        raise AssertionError("it never comes to that")

    def _by_default(self):
        menu, asker = self._menu(), self.asker
        if asker == "_settle_priority":
            return Action("roll_defense", option=2 if self.world.round % 2 else 0)
        if asker == "announce":
            return self._menu(*USES)[0]
        if asker == "complete" and self.events[-1].kind != "weapon":
            weapons = self.world.units[menu[0].unit].weapons
            wanted = [one for one in self._menu("weapon") if self.weapon in weapons[one.option].name]
            return max(wanted, key=lambda action: (-action.option, action.target))
        if asker in ("_take_turn", "draw_token", "_draw_unit"):
            return self._toward_the_next_unit(menu)
        return DONE if DONE in menu else menu[0]

    def _toward_the_next_unit(self, menu):
        """The unit that the script is waiting for, or else the last one that it has no use for."""
        wanted = [self.units[words[1]] for words in self.script if words[0] == "go"]
        now = wanted[:1] if self.script[0][0] == "go" else []
        for unit in [*now, *(one for one in self.world.units[::-1] if one not in wanted), *wanted[::-1]]:
            waits = unit.alive and (unit.order == 0 or unit.extra_activations)
            steps = [Action("activate", unit.number)]
            steps += [Action("draw"), Action("token", option=RANKS.index(unit.rank))] if waits else []
            if unit.side == self.side and (found := [step for step in steps if step in menu]):
                return found[0]
        return menu[0]

    def _meet(self, wish):
        """The legal action that meets a wish, if there is one."""
        return next(filter(lambda action: not self.pair.refusal(action), self._ways(wish)), None)

    def _ways(self, wish):
        granted, number = (
            self.asker != "take_actions",
            {name: unit.number for name, unit in self.units.items()},
        )
        match wish:
            case ["play", name]:
                hand = self.world.hands[self.pair.state.side or 0]
                return [one for one in self._menu("command") if hand[one.option].name.startswith(name)]
            case ["order" | "pick" as kind, name, *side]:
                asked = not side or self.pair.state.side == 1
                return [
                    one
                    for one in self._menu({"pick": "choose"}.get(kind, kind))
                    if asked and one.target == number[name]
                ]
            case ["go" | "guard" as kind, name]:
                return [Action({"go": "activate"}.get(kind, kind), number[name])]
            case ["end" | "no" as kind]:
                return [DONE] if self.asker == {"end": "take_actions", "no": "announce"}[kind] else []
            case ["use", *what] if self.asker in AT_REST:
                return [one for one in self._menu(*USES) if self._is_meant(one, *what)]
            case ["shoot" | "fire" as kind, name, *_] if (
                granted == (kind == "fire") and self.asker != "complete"
            ):
                return [one for one in self._menu("attack") if one.target == number[name]]
            case ["option" | "keep" as kind, option]:
                return [one for one in self._menu(kind) if one.option == int(option)]
            case ["roll" | "save" as kind, face] if self.asker != "_settle_priority":
                die = "roll_attack" if kind == "roll" else "roll_defense"
                return [Action(die, option=FACES[die].index(face))]
            case ["walk" | "mark" as kind, x, y] if granted == (kind == "mark"):
                like = self._menu({"walk": "move"}.get(kind, kind))[:1]
                facing = like and self.world.units[like[0].unit].facing * bool(like[0].facing)
                return [one._replace(x=int(x) * 254, y=int(y) * 254, facing=facing) for one in like]
            case ["walk" | "charge" as kind, *enemy] if granted == (kind == "charge"):
                return self._toward(self.units[enemy[0]]) if enemy else self._menu(*TRAVELS)
            case ["move", name, speed, *side] if granted and (not side or self.pair.state.side == 0):
                return self._at_speed(self.units[name], int(speed))
            case [kind] if kind in ("aim", "dodge", "recover", "draw", "accept") or granted:
                return self._menu(kind)
        return []

    def _is_meant(self, use, what=None):
        card = self.world.units[use.unit].printed.cards[use.option].name if use.kind == "use" else ""
        if what is None or what in self.units:
            return what is None or use.target == self.units[what].number
        return card.startswith(what)

    def _toward(self, enemy):
        x, y = enemy.leader.place
        return sorted(self._menu("move"), key=lambda move: abs(move.x - x) + abs(move.y - y))[:1]

    def _at_speed(self, unit, speed):
        """The shortest of the moves on offer, once the longest is seen to be of this speed."""
        x, y = unit.leader.place
        moves = {
            round(abs(complex(one.x - x, one.y - y))): one
            for one in self._menu(*TRAVELS)
            if one.unit == unit.number
        }
        assert not moves or abs(max(moves) - routes.travel(unit, speed)) < 10, f"it may go {max(moves)}"
        return [moves[min(moves)]] if moves else []

    def _check(self, words):
        sides = self.pair.state["sides"]
        match words:
            case ["can" | "cannot" as verb, *wish]:
                assert bool(self._meet(wish)) == (verb == "can")
            case ["told", kind, times]:
                assert (found := sum(event.kind == kind for event in self.events)) == int(times), found
            case ["dice" | "saves" | "covers" | "rallies" as kind, *dice]:
                assert (found := self._rolled(kind)) == dict(
                    zip(dice[1::2], map(int, dice[::2]), strict=True)
                ), found
            case [*red, "plays", name]:
                assert self.world.hands[len(red)][sides[len(red)]["card"]].name == name
            case ["holds", *name]:
                held = [card.name for n, card in enumerate(self.world.hands[0]) if sides[0]["hand"] >> n & 1]
                assert " ".join(name) in held if name != ["nothing"] else "Card" not in held
            case ["score", points]:
                assert sum(event.option for event in self.events if event.kind == "score") - sides[0][
                    "destroyed"
                ] == int(points)
            case ["passes", passes]:
                assert sides[0]["passes"] == int(passes)
            case [name, *rest]:
                self._check_unit(self.units[name], rest)

    def _rolled(self, kind):
        """The colours of the first throw of some dice, since the last attack or activation began."""
        begins = ("activation",) if kind == "rallies" else ("attack", "strike", "detonate")
        start = max(place for place, event in enumerate(self.events) if event.kind in begins)
        if kind == "dice":
            return Counter(COLOURS[one.target] for one in self.events[start:] if one.kind == "attack_die")
        purpose = PURPOSES.index({"saves": "attack", "covers": "cover", "rallies": "rally"}[kind])
        dice = (one for one in self.events[start:] if one.kind == "defense_die" and one.x == purpose)
        return Counter(("white", "red")[one.target] for one in dice)

    def _check_unit(self, unit, words):
        match words:
            case ["has" | "lacks" as verb, *keywords]:
                for keyword in " ".join(keywords).split(", "):
                    name, x = re.fullmatch(r"(.*?)(?: (\d))?", keyword).groups()
                    value = unit.has(abilities.keyword_names(name)[0])
                    assert value == int(x) if x else bool(value) == (verb == "has"), f"{name} is {value}"
            case ["forbids" | "converts" as verb, word]:
                assert unit.lasting({"forbids": "forbid", "converts": "surge"}[verb], fold(word))
            case ["unordered" | "ordered" | "activated" as state]:
                assert unit.order == ("unordered", "ordered", "activated").index(state)
            case ["active"]:
                assert self.world.turn_of(unit)
            case ["stored", token, number]:
                assert unit.stored[token] == int(number)
            case _:
                wanted = dict(zip(words[::2], map(int, words[1::2]), strict=True))
                assert (found := {name: self._numbers(unit)[name] for name in wanted}) == wanted, found

    def _numbers(self, unit):
        turn = self.world.turn_of(unit)
        return unit.tokens | {
            "wounds": unit.wounds,
            "minis": len(unit.minis),
            "counterpart": sum(
                unit.printed.minis[mini.number].counterpart for mini in unit.minis if mini is not unit.leader
            ),
            "speed": unit.speed,
            "courage": unit.courage,
            "exhausted": len(unit.exhausted),
            "actions": turn and turn.actions,
        }


def _entries(battle):
    return [entry for side in battle["sides"] for entry in side["units"]]
