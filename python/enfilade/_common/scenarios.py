"""Scenario files, of either game."""

from __future__ import annotations

import os

from enfilade._common import rule_sets, values
from enfilade.errors import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_file(path: Any, *, has_rules: bool = False) -> dict[str, Any]:
    """The contents of a scenario file, which must name its rules unless the caller `has_rules`."""
    from enfilade._common import files

    if isinstance(path, str) and path != "-" and {".", os.sep}.isdisjoint(path) and not os.path.exists(path):
        raise Error(
            "cannot be read: there is no such file. Units by name need an attacker and a defender: "
            "`enfilade odds ATTACKER DEFENDER`, or in Python `enfilade.legion.attack(attacker, defender)`",
            source=files.name_of(path),
        )
    data = values.table(files.read_data(path), "")
    if "rules" not in data and not has_rules:
        raise Error("is missing", "rules", rule_sets.GAMES)
    return data
