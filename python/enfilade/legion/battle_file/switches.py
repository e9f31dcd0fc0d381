"""A battle's switches. A stored battle lists all that its release had, and any later one is off in it."""

from __future__ import annotations

from itertools import takewhile
from typing import Any

from enfilade._common import values
from enfilade._core import legion_attack, legion_battle
from enfilade.legion import keywords

_ROWS = (*legion_attack.SWITCHES, *legion_battle.switches())
_FIRST = set(
    takewhile(lambda name: name != "cards_act_in_full", (row[0] for row in legion_battle.switches()))
)


def read(rules: str, given: Any) -> tuple[dict[str, bool], dict[str, bool]]:
    """Every switch, and those to store, which for a stored battle are the ones that it came with."""
    switches = keywords.read_switches(rules, given, _ROWS)
    listed = values.table({} if given is None else given, "switches")
    if not listed.keys() >= _FIRST:
        return switches, switches
    later = {row[0]: False for row in legion_battle.switches() if row[0] not in listed}
    return switches | later, {name: on for name, on in switches.items() if name not in later}
