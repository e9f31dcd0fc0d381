"""The text of an ability, as docs/abilities.md defines it, read into its parts.

The text has been accepted when its card was loaded, so nothing here refuses any.
"""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple, TypeAlias

from enfilade._common.values import fold
from enfilade.cards import model
from enfilade.cards.glossary import OTHER_SPELLINGS

TOKENS = (
    *("aim", "dodge", "surge", "standby", "suppression", "ion", "poison", "immobilize"),
    *("shield", "observation"),
)
UNLIMITED = 99  # as an amount, a weapon's longest range, or the X of an Armor that cancels every hit
NAMED_SUBJECTS = ("self", "it", "attacker", "defender")
CARD_ACTIONS = ("action", "free action")
LASTING_STEPS = ("keyword", "lose keyword", "add dice", "upgrade dice", "surge", "speed", "courage", "forbid")

_TWO_WORD_STEPS = (
    *("wound mini", "extra action", "return order", "return card", "place smoke", "draw token"),
    *("lose keyword", "add dice", "upgrade dice"),
)
_LASTS_FOR = {
    "game": ("setup",),
    "attack": ("form pool", "defend"),
    "activation": (
        *("activation start", "after rally", "activation end", *CARD_ACTIONS),
        *("after action", "after move", "after defending", "after attack"),
    ),
}
# No ability gives or takes these.
_PRINTED_ONLY = (
    *("hover", "immune_melee", "shielded", "spotter", "take_cover", "bounty"),
    *("beam", "long_shot", "fixed", "overrun"),
)
_AMOUNT = re.compile(r"([+-]?\d+)(?: per (lost mini|\w+))?(?: at most (\d+))?")
_TEST = re.compile(
    rf"(with) ({'|'.join(TOKENS)})\b(?! to crit)|(named|with) ([^,]+)|(within|round) (\d+)|(\w+) (action)\b"
    r"|(special forces|in sight|weapon used|\w+)"
)


class Test(NamedTuple):
    """ "within 2" is Test("within", "2"), "aim action" Test("action", "aim"), and "corps" Test("corps")."""

    word: str
    value: str = ""


class Clause(NamedTuple):
    """Tests that `or` joins: one of them must pass or, after `not`, none."""

    negated: bool
    tests: tuple[Test, ...]


Clauses: TypeAlias = tuple[Clause, ...]


class Condition(NamedTuple):
    about: str  # one of NAMED_SUBJECTS
    clauses: Clauses


class Subject(NamedTuple):
    kind: str  # one of NAMED_SUBJECTS, "each" or "chosen"
    clauses: Clauses = ()
    number: int = 1
    up_to: bool = False
    repeating: bool = False


class Amount(NamedTuple):
    number: int = 1
    per: str = ""
    most: int | None = None


class Step(NamedTuple):
    """`words` are what the verb acts on: a token, keywords, a colour, or a die and the faces that count."""

    verb: str
    words: tuple[str, ...] = ()
    amount: Amount = Amount()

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
    cost: str  # "exhaust", "exhaust for the round", "expend", "spend" or ""
    spends: Step | None
    optional: bool
    until: str
    once_per: str  # "activation", "round", "game" or ""

    @property
    def first_step(self) -> Step:
        return self.passages[0].steps[0][0]

    @property
    def names_its_target(self) -> bool:
        """Whether the action that starts it also picks its first subject."""
        first = self.passages[0].subject
        return self.when in CARD_ACTIONS and first.kind == "chosen" and first.number == 1 and not first.up_to


@cache
def read(written: model.Ability) -> Ability:
    when, cost = _tidy(written.when), _tidy(written.cost)
    spends = _step(cost) if cost.startswith("spend") else None
    lasts = next((span for span, moments in _LASTS_FOR.items() if when in moments), "round")
    return Ability(
        when=when,
        on=_clauses(_tidy(written.on)) or None,
        conditions=tuple(map(_condition, _listed(written.condition))),
        passages=_passages(_tidy(written.who) or "self", _listed(written.do)),
        cost="spend" if spends else cost,
        spends=spends,
        optional=written.may or bool(cost),
        until=_tidy(written.until) or lasts,
        once_per=_tidy(written.limit).removeprefix("once per "),
    )


def keyword_names(name: str, after_colon: str = "") -> tuple[str, ...]:
    """The keys of a printed keyword. AI and Hover have one for each word after the colon."""
    key = fold(f"{name} {after_colon}" if fold(name) == "immune" else name)
    if key in ("ai", "hover"):
        return tuple(f"{key}_{fold(word)}" for word in after_colon.split(",") if word.strip())
    return (OTHER_SPELLINGS.get(key, key),)


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


def _listed(text: str) -> list[str]:
    return [_tidy(part) for part in text.split(";") if part.strip()]


def _clauses(text: str) -> Clauses:
    clauses: list[Clause] = []
    negated = joined = False
    for found in _TEST.finditer(text):
        words = [word.strip() for word in found.groups() if word]
        if words == ["not"]:
            negated = True
        elif words == ["or"]:
            joined = True
        else:
            test = Test(*reversed(words)) if found[8] else Test(*words)
            if joined:
                clauses[-1] = Clause(clauses[-1].negated, (*clauses[-1].tests, test))
            else:
                clauses.append(Clause(negated, (test,)))
            negated = joined = False
    return tuple(clauses)


def _condition(text: str) -> Condition:
    about, _, tests = text.partition(" is ")
    if about in NAMED_SUBJECTS:
        return Condition(about, _clauses(tests))
    return Condition("self", _clauses(text))


def _subject(text: str) -> Subject:
    if text in NAMED_SUBJECTS:
        return Subject(text)
    if text.startswith("each"):
        return Subject("each", _clauses(text.removeprefix("each")))
    number, _, tests = text.removeprefix("up to ").replace(",", " ,").partition(" ")
    tests, repeats = re.subn(r"\brepeating\b", "", tests)
    return Subject("chosen", _clauses(tests), int(number), text.startswith("up to"), bool(repeats))


def _passages(who: str, steps: list[str]) -> tuple[Passage, ...]:
    passages = [Passage(_subject(who), ())]
    for text in steps:
        rest = text
        if re.match(rf"({'|'.join(NAMED_SUBJECTS)}|each|up to|\d+)\b", text):
            # The colon of a keyword, as in "with AI: Attack", does not end the subject.
            subject, rest = re.split(r"(?<!\bai)(?<!\bimmune)(?<!\bhover):", text, maxsplit=1)
            passages.append(Passage(_subject(subject.strip()), ()))
        choices = tuple(_step(choice.strip()) for choice in rest.split("|"))
        passages[-1] = Passage(passages[-1].subject, (*passages[-1].steps, choices))
    return tuple(passage for passage in passages if passage.steps)


def _amount(text: str) -> tuple[Amount, str]:
    """The amount in a text, and the text without it."""
    found = _AMOUNT.search(text)
    if not found:
        return Amount(), text
    amount = Amount(int(found[1]), found[2] or "", int(found[3]) if found[3] else None)
    return amount, text[: found.start()] + text[found.end() :]


def _step(text: str) -> Step:
    verb = next((verb for verb in _TWO_WORD_STEPS if text.startswith(verb)), text.split()[0])
    rest = text.removeprefix(verb).strip()
    if verb in ("keyword", "lose keyword"):
        return _keyword_step(verb, rest)
    if verb == "add dice":  # its colour stands inside its amount: "1 white per wound"
        number, colour, *per = rest.split()
        return Step(verb, (colour,), _amount(" ".join((number, *per)))[0])
    amount, others = _amount(rest)
    words = tuple(word for word in others.replace(",", " ").split() if word not in ("for", "or", "spending"))
    if verb == "speed":
        words = ({"+": "more", "-": "less"}.get(rest[0], "set"),)
        amount = amount._replace(number=abs(amount.number))
    if "all" in words:
        return Step(verb, words[:1], Amount(UNLIMITED))
    return Step(verb, words, amount)


def _keyword_step(verb: str, text: str) -> Step:
    amount, named = (Amount(), text) if text.startswith("immune") else _amount(text)
    name, _, after_colon = named.partition(":")
    names = keyword_names(name, after_colon)
    unmodelled = after_colon and fold(name) not in ("ai", "immune")
    if unmodelled or not names or names[0] in _PRINTED_ONLY:
        return Step("nothing")
    return Step(verb, names, Amount(UNLIMITED) if names == ("armor",) and named == text else amount)
