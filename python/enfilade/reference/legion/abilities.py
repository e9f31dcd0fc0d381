"""The text of an ability, as docs/abilities.md defines it, read into its parts.

The text has been accepted when its card was loaded, so nothing here refuses any.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from enfilade._common.values import fold
from enfilade.cards import model
from enfilade.cards.glossary import OTHER_SPELLINGS
from enfilade.reference.legion.clauses import (
    ROLES,
    TOKENS,
    Amount,
    Clauses,
    Condition,
    Test,
    read_amount,
    read_clauses,
    read_conditions,
    split,
)

__all__ = ["TOKENS", "Ability", "Amount", "Clauses", "Passage", "Step", "Subject", "Test", "read"]

UNLIMITED = 99  # as an amount, a weapon's longest range, or the X of an Armor that cancels every hit
NAMED_SUBJECTS = ROLES
CARD_ACTIONS = ("action", "free action")
SPANS = ("attack", "move", "activation", "round", "game")
AI = ("ai_attack", "ai_move", "ai_dodge", "ai_aim")
# These end in tests in brackets.
RELATIONS = (
    *("keyword for", "back up", "must attack", "coordinate", "take orders from", "forbid orders from"),
    *("borrow", "borrow all"),
)
LASTING_STEPS = (
    *("keyword", "lose keyword", "add dice", "upgrade dice", "downgrade dice", "reroll dice", "add defense"),
    *("upgrade defense", "downgrade defense", "surge", "card weapon", "speed", "courage", "courage none"),
    *("keep", "forbid"),
)
# No ability gives or takes these.
PRINTED_ONLY = (
    *("hover", "immune_melee", "shielded", "spotter", "take_cover", "beam", "long_shot", "fixed"),
    *("coordinate", "entourage", "overrun"),
)
# These are cards of their unit, so an ability can only take them.
_NEVER_GIVEN = (
    *("advanced_targeting", "aid", "direct", "guidance", "independent", "pulling_the_strings", "repair"),
    *("treat", "retinue", "teamwork", "this_is_the_way"),
)

_LONG_VERBS = sorted(
    (
        *RELATIONS,
        *LASTING_STEPS,
        *("wound mini", "move action", "attack action", "card attack", "be attacked", "gain pass"),
        *("place nearby", "place beside", "place clear", "place smoke", "place graffiti", "place charge"),
        *("place bounty", "extra action", "lose action", "return order", "spend order", "extra order token"),
        *("set aside", "draw aside", "draw token", "reroll all", "prevent all but", "flip card"),
        *("expend card", "discard upgrade", "cancel card", "return card", "return card named"),
        *("return card of", "keep in play", "discard card", "play first", "swap in", "lock pips"),
    ),
    key=len,
    reverse=True,
)
_FILLERS = ("for", "or", "spending", "from", "by", "to", "with")
_LASTS_FOR = {
    "game": ("setup",),
    "attack": (
        *("form pool", "attack rolled", "defend", "hits known", "defense rolled", "wounds due"),
        "after guarding",
    ),
    "activation": (
        *("activation start", "after rally", "panics", "activation end", *CARD_ACTIONS, "after action"),
        *("after move", "recovered", "force used", "after defending", "after attack"),
    ),
}


class Subject(NamedTuple):
    kind: str  # one of NAMED_SUBJECTS, "each" or "chosen"
    clauses: Clauses = ()
    amount: Amount = Amount()
    up_to: bool = False
    repeating: bool = False
    by_the_opponent: bool = False

    @property
    def number(self) -> int:
        return self.amount.number


class Step(NamedTuple):
    """`words` are what the verb acts on: a token, keywords, a colour, or a die and the faces that count.

    A named rule is held as a keyword, as are the bans on leaving and on transport.
    """

    verb: str
    words: tuple[str, ...] = ()
    amount: Amount = Amount()
    guard: tuple[Condition, ...] = ()
    until: str = ""  # if it has its own time
    among: Clauses = ()  # the units that it relates its subject to

    def is_a(self, verb: str, word: str = "") -> bool:
        return self.verb == verb and (not word or word in self.words)


class Passage(NamedTuple):
    """A subject and its steps. Each of those is a tuple: of one step, or of several to choose from."""

    subject: Subject
    steps: tuple[tuple[Step, ...], ...]


class Ability(NamedTuple):
    when: str
    on: Clauses | None  # None if it is left out
    conditions: tuple[Condition, ...]
    passages: tuple[Passage, ...]
    cost: str  # "exhaust", "exhaust for the round", "expend", "spend", "spend pass", "forgo order" or ""
    spends: Step | None
    optional: bool
    until: str
    once_per: str  # "attack", "activation", "round", "game" or ""
    times: int = 1  # that it may be used in that span
    in_hand: bool = False

    @property
    def first_step(self) -> Step:
        return self.passages[0].steps[0][0]

    @property
    def all_steps(self) -> Iterator[Step]:
        return (step for passage in self.passages for choices in passage.steps for step in choices)

    @property
    def limited_per(self) -> str:
        return self.once_per or ("round" if self.when == "issue orders" else "")

    @property
    def costs_its_card(self) -> bool:
        return self.cost.startswith(("exhaust", "expend"))

    @property
    def names_its_target(self) -> bool:
        """Whether the action that starts it also picks its first subject."""
        first = self.passages[0].subject
        alone = first.kind == "chosen" and first.amount == Amount(1) and not first.up_to
        return alone and not first.by_the_opponent and self.when in CARD_ACTIONS


@cache
def read(written: model.Ability) -> Ability:
    when, cost = tidy(written.when), tidy(written.cost)
    spends = read_step(cost) if cost.startswith("spend") and cost != "spend pass" else None
    lasts = next((span for span, moments in _LASTS_FOR.items() if when in moments), "round")
    often, _, span = tidy(written.limit).partition(" per ")
    return Ability(
        when=when,
        on=read_clauses(tidy(written.on)) or None,
        conditions=read_conditions(tidy(written.condition)),
        passages=_passages(tidy(written.who) or "self", split(tidy(written.do), ";")),
        cost="spend" if spends else cost,
        spends=spends,
        optional=written.may or bool(cost),
        until=tidy(written.until) or lasts,
        once_per=span,
        times={"": 1, "once": 1, "twice": 2}.get(often) or int(often.split()[0]),
        in_hand=written.in_hand,
    )


@cache
def keyword_names(name: str, after_colon: str = "") -> tuple[str, ...]:
    """The keys of a printed keyword. AI and Hover have one for each word after the colon."""
    key = fold(f"{name} {after_colon}" if fold(name) == "immune" else name)
    if key == "ai" and not after_colon:
        return AI
    if key in ("ai", "hover"):
        return tuple(f"{key}_{fold(word)}" for word in after_colon.split(",") if word.strip())
    return (OTHER_SPELLINGS.get(key, key),)


def tidy(text: str) -> str:
    return " ".join(text.lower().split())


def read_subject(text: str) -> Subject:
    if text in NAMED_SUBJECTS:
        return Subject(text)
    if text.startswith("each"):
        return Subject("each", read_clauses(text.removeprefix("each")))
    number, _, rest = text.removeprefix("up to ").replace(",", " ,", 1).partition(" ")
    rest, repeats = re.subn(r"\brepeating\b", "", rest)
    rest, opposed = re.subn(r"\bby the opponent\b", "", rest)
    tests, *per = re.split(r"(?=\bper )", rest, maxsplit=1)
    amount, later = read_amount(" ".join((number, *per)))
    clauses = read_clauses(f"{tests},{later}")
    return Subject("chosen", clauses, amount, text.startswith("up to"), bool(repeats), bool(opposed))


def _passages(who: str, steps: list[str]) -> tuple[Passage, ...]:
    passages = [Passage(read_subject(who), ())]
    for text in steps:
        rest = text
        if re.match(rf"({'|'.join(NAMED_SUBJECTS)}|each|up to|\d+)\b", text):
            # The colon of a keyword, as in "with AI: Attack", does not end the subject.
            end = r"(?<!\bimmune)(?<!\bhover):(?!(?<=\bai:) (?:aim|dodge|attack|move)\b[^;|]*:)"
            subject, rest = re.split(end, text, maxsplit=1)
            passages.append(Passage(read_subject(subject.strip()), ()))
        choices = tuple(map(read_step, split(rest, "|")))
        passages[-1] = Passage(passages[-1].subject, (*passages[-1].steps, choices))
    return tuple(passage for passage in passages if passage.steps)


def read_step(text: str) -> Step:
    until = re.search(rf"(?<!^exhaust) for the ({'|'.join(SPANS)})\b", text)
    deed, _, guard = (text.replace(until[0], "") if until else text).partition(" if ")
    return _deed(deed)._replace(guard=read_conditions(guard, "subject"), until=until[1] if until else "")


def _deed(text: str) -> Step:
    verb = next((verb for verb in _LONG_VERBS if re.match(rf"{verb}\b", text)), text.split()[0])
    rest = text.removeprefix(verb).strip()
    if verb in RELATIONS or (verb == "keyword" and " for (" in rest):
        before, _, among = rest.partition("(")
        step = (
            _keyword_step(verb, before.removesuffix(" for ")) if verb == "keyword" else _plain(verb, before)
        )
        return step._replace(
            verb="keyword for" if verb == "keyword" else verb, among=read_clauses(among[:-1])
        )
    match verb:
        case "keyword" | "lose keyword":
            return _keyword_step(verb, rest)
        case "rule":
            amount, name = read_amount(rest)
            return Step("keyword", (fold(name),), amount)
        case "forbid" if rest in ("leaving", "transport"):
            return Step("keyword", (f"no_{rest}",))
        case "forbid" | "return card named" | "return card of":
            return Step(verb, (rest.removeprefix("spending "),))
        case "add dice" | "add defense":  # the colour stands inside the amount: "1 white per wound"
            number, *others = rest.split()
            colour = tuple(word for word in others[:1] if word in model.COLOURS)
            return Step(verb, colour or ("own",), read_amount(" ".join((number, *others[len(colour) :])))[0])
        case "speed":
            amount, _ = read_amount(rest)
            kind = {"+": "more", "-": "less"}.get(rest[0], "set")
            return Step(verb, (kind,), amount._replace(number=abs(amount.number)))
    return _plain(verb, rest)


def _plain(verb: str, text: str) -> Step:
    amount, others = read_amount(text)
    words = tuple(word for word in others.replace(",", " ").split() if word not in (*_FILLERS, "all"))
    return Step(verb, words, Amount(UNLIMITED) if "all" in others.split() else amount)


def _keyword_step(verb: str, text: str) -> Step:
    amount, named = (Amount(), text) if text.startswith("immune") else read_amount(text)
    name, _, after_colon = named.partition(":")
    names = keyword_names(name.strip(), after_colon)
    worded = after_colon and fold(name) not in ("ai", "immune")
    barred = PRINTED_ONLY + _NEVER_GIVEN if verb == "keyword" else PRINTED_ONLY
    if worded or not names or names[0] in barred:
        return Step("nothing")
    return Step(verb, names, Amount(UNLIMITED) if names == ("armor",) and named == text else amount)
