"""The names of the rule sets, and which game each belongs to."""

from __future__ import annotations

from enfilade import values
from enfilade._core.legion_attack import RULE_SETS

LEGION = RULE_SETS
HELL_DORADO = ("helldorado-1635",)
DEFAULT = "legion-2026"


def read(name: object) -> str:
    """The rule set that a name spells."""
    return values.word(name, "rules", (*LEGION, *HELL_DORADO))
