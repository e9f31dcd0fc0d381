"""Cards' keywords as the core's keyword table takes them."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.cards.model import Keyword
from enfilade.legion.keywords import FIELDS

# For each side, the keywords that the core knows, with the kind of value that each takes.
KEYWORDS = {
    side: {
        path.rpartition(".")[2]: field.kind
        for path, field in FIELDS.items()
        if path.startswith(f"{side}.keywords.")
    }
    for side in ("attacker", "defender", "guardian")
}


def has_value(name: str) -> bool:
    """Whether an attacker's keyword has an X, which adds up over a pool."""
    return KEYWORDS["attacker"].get(name, "flag") != "flag"


def as_table(keywords: Iterable[Keyword], side: str) -> dict[str, object]:
    """Those of the keywords that act on this side, with their values summed."""
    kinds = KEYWORDS[side]
    summed: dict[str, int] = {}
    worded: dict[str, object] = {}
    for name, x, _ in keywords:
        kind = kinds.get(name)
        if kind == "flag":
            worded[name] = True
        elif kind == "armor" and x is None:
            worded[name] = "all"
        elif kind:
            summed[name] = summed.get(name, 0) + (1 if x is None else x)
    return {**summed, **worded}
