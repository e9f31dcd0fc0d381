"""The tests, conditions and amounts in the text of an ability, read into their parts."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

TOKENS = (
    *("aim", "dodge", "surge", "standby", "suppression", "ion", "poison", "immobilize"),
    *("shield", "observation"),
)
ROLES = ("self", "it", "attacker", "defender", "source", "last", "them")

_ROLE = "|".join(ROLES)
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_NAME = r"(?:victory or death|[^,]+?)(?=,| or |$)"
_PHRASES = (
    *("special forces", "small base", "half wounded", "can ready", "near objective", "at home"),
    *("near charge", "own order", "in front", "at the side", "one pool", "weapon used", "weapon alone"),
    *("card used", "just played", "pips equal", "graffiti placed"),
)
# The first that fits is the test. Their groups are the fields of a Test.
_TESTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<word>has) (?P<value>\d+) ?(?P<inner>{_BRACKETS})",
        rf"(?P<word>engaged with) (?P<of>{_ROLE})\b",
        rf"(?P<word>with) (?P<value>{'|'.join(TOKENS)})\b(?! to crit)",
        rf"(?P<word>named|like|carries|with|by) (?P<value>{_NAME})",
        rf"(?P<word>within) (?P<value>\d+|half)(?: of (?P<of>{_ROLE})\b)?",
        rf"(?P<word>in sight)(?: of (?P<of>{_ROLE})\b)?",
        rf"(?P<word>{'|'.join(_PHRASES)})\b",
        r"(?P<word>stored|wounds|minis|moves|actions|amount|option|round|spent|token|rolled) (?P<value>\w+)",
        r"(?P<value>\w+) (?P<word>action)\b",
        r"(?P<word>\w+)",
    )
)
_COUNTED = (
    rf"(?:(?P<token>\w+) on )?(?P<among>{_BRACKETS})"
    r"|rolled \w+(?: or \w+)*|stored \w+|lost mini|spare courage|defeated enemy|\w+"
)
_AMOUNT = re.compile(
    rf"(?P<number>[+-]?\d+)(?: per (?P<per>(?:their )?(?:{_COUNTED})))?(?: at most (?P<most>\d+))?"
)


class Test(NamedTuple):
    """ "within 2 of it" is Test("within", "2", "it"), and "aim action" is Test("action", "aim")."""

    word: str
    value: str = ""
    of: str = ""  # the unit that it is measured from, if that is named
    inner: tuple[Clause, ...] = ()  # what stands in its brackets


class Clause(NamedTuple):
    """Tests that `or` joins: one of them must pass or, after `not`, none."""

    negated: bool
    tests: tuple[Test, ...]


Clauses: TypeAlias = tuple[Clause, ...]


class Condition(NamedTuple):
    about: str  # one of ROLES, or "subject"
    clauses: Clauses


class Amount(NamedTuple):
    """With `among`, `per` is "unit among" or, for their tokens, such as "aim among"."""

    number: int = 1
    per: str = ""
    most: int | None = None
    among: Clauses = ()


def split(text: str, mark: str) -> list[str]:
    """The parts between some mark, which does not count inside brackets."""
    parts = re.findall(rf"(?:{_BRACKETS}|[^{mark}])+", text)
    return [part.strip() for part in parts if part.strip()]


def read_clauses(text: str) -> Clauses:
    clauses: list[Clause] = []
    negated = joined = False
    while text := text.lstrip(", "):
        found = next(filter(None, (pattern.match(text) for pattern in _TESTS)))
        text, parts = text[found.end() :], found.groupdict("")
        if parts["word"] == "not":
            negated = True
        elif parts["word"] == "or":
            joined = True
        else:
            inner = read_clauses(parts.get("inner", "")[1:-1])
            test = Test(parts["word"], parts.get("value", "").strip(), parts.get("of", ""), inner)
            if joined:
                clauses[-1] = Clause(clauses[-1].negated, (*clauses[-1].tests, test))
            else:
                clauses.append(Clause(negated, (test,)))
            negated = joined = False
    return tuple(clauses)


def read_conditions(text: str, about: str = "self") -> tuple[Condition, ...]:
    def condition(part: str) -> Condition:
        role, found, tests = part.partition(" is ")
        named = found and role in ROLES
        return Condition(role, read_clauses(tests)) if named else Condition(about, read_clauses(part))

    return tuple(map(condition, split(text, ";")))


def read_amount(text: str) -> tuple[Amount, str]:
    """The first amount in a text, and the text without it."""
    found = _AMOUNT.search(text)
    if not found:
        return Amount(), text
    per = f"{found['token'] or 'unit'} among" if found["among"] else found["per"] or ""
    most = int(found["most"]) if found["most"] else None
    amount = Amount(int(found["number"]), per, most, read_clauses((found["among"] or "")[1:-1]))
    return amount, text[: found.start()] + text[found.end() :]
