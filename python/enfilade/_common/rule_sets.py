"""The names of the rule sets, and which game each belongs to."""

from __future__ import annotations

from enfilade._common import values
from enfilade._core.legion_attack import RULE_SETS

LEGION = RULE_SETS
HELL_DORADO = ("helldorado-1635",)
DEFAULT = "legion-2026"

GAMES = dict.fromkeys(LEGION, "legion") | dict.fromkeys(HELL_DORADO, "helldorado")
EDITIONS = {"legion-preview": "2018", "legion-2018": "2018", "legion-2026": "2026"}  # of Legion's cards


def read(name: object) -> str:
    """The rule set that a name spells."""
    return values.word(name, "rules", GAMES)


def read_legion(name: object) -> str:
    """The same, where only Legion's will do."""
    return values.word(name, "rules", LEGION)
