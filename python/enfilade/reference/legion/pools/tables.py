"""Cards' keywords as an attack's table takes them."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.cards.model import Keyword, has, total
from enfilade.legion.keywords import FIELDS

# For each side, the keywords that have a row, with the kind of value that each takes.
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


def as_rows(keywords: Iterable[Keyword], side: str) -> dict[str, int]:
    """Those of the keywords that act on this side, by their dotted keys, with their values summed."""
    keywords = tuple(keywords)
    rows = {}
    for name, kind in KEYWORDS[side].items():
        all_hits = kind == "armor" and Keyword(name) in keywords
        x = int(has(keywords, name)) if kind == "flag" else total(keywords, name)
        rows[f"{side}.keywords.{name}"] = FIELDS["defender.keywords.armor"].words["all"] if all_hits else x
    return rows
