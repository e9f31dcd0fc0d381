"""Who may take a card, as files write it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from enfilade._common import limits, values
from enfilade.cards import notation
from enfilade.cards.model import Restriction
from enfilade.cards.notation import choice, items
from enfilade.errors import Error

_TESTS: dict[str, Callable[[Any, str], str]] = {
    **dict.fromkeys(("name", "title", "affiliation", "keyword"), notation.name),
    "faction": notation.faction,
    "rank": notation.rank,
    "type": notation.unit_type,
    "slot": notation.slot,
    "defense": notation.defense,
    "side": choice(("light", "dark"), light_side="light", dark_side="dark"),
}


def restriction(value: Any, field: str, depth: int = 0) -> Restriction:
    """A table of tests that must all pass, in which a list offers alternatives; or just units' names."""
    if depth > limits.NESTING:
        raise Error(f"is nested deeper than the limit of {limits.NESTING} levels", field)
    tests = values.table(value if isinstance(value, Mapping) else {"name": value}, field)
    values.only_keys(tests, [*_TESTS, "all", "any", "not"], field)
    parts = []
    for test, wanted in tests.items():
        where = values.path(field, test)
        options = [wanted] if isinstance(wanted, Mapping) else items(wanted, where)
        if test in _TESTS:
            parts.append(_joined("any", [Restriction(test, _TESTS[test](one, where)) for one in options]))
        else:
            parts.append(_joined(test, [restriction(one, where, depth + 1) for one in options]))
    return _joined("all", parts)


def _joined(how: str, parts: list[Restriction]) -> Restriction:
    return parts[0] if len(parts) == 1 and how != "not" else Restriction(how, parts=tuple(parts))
