"""The rule set with a user's changes: switches, and stat changes for named abilities."""

from __future__ import annotations

import os

from enfilade._common import limits, rule_sets, values
from enfilade._core import helldorado as _core
from enfilade.errors import Error, quoted, unknown
from enfilade.helldorado import abilities, stats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

    from enfilade._common.files import Path

[NAME] = rule_sets.HELL_DORADO

# Each switch's default, least and most. One whose most is 1 is true or false.
EXCHANGE_SWITCHES = _core.EXCHANGE_SWITCHES
COMPANY_SWITCHES = {
    "trooper_limit": (8, 0, 99),
    "leader_trooper_limit": (10, 0, 99),
    "mercenary_limit": (99, 0, 99),
    "prestige_officer_only": (1, 0, 1),
    "cannon_fodder_strict": (0, 0, 1),
}
SWITCHES = EXCHANGE_SWITCHES | _core.BATTLE_SWITCHES | COMPANY_SWITCHES


class Rules:
    """Every switch, and each ability's stat changes."""

    def __init__(self) -> None:
        self.switches: dict[str, int] = {
            name: bool(default) if most == 1 else default for name, (default, _, most) in SWITCHES.items()
        }
        self.effects: dict[str, dict[str, int]] = {}

    def only(self, names: Collection[str]) -> dict[str, int]:
        return {name: self.switches[name] for name in names}

    def amend(self, data: Mapping[str, Any]) -> Rules:
        """Take in the `switches` and `effects` of a file."""
        for name, value in values.table(data.get("switches", {}), "switches").items():
            field = f"switches.{name}"
            if name not in SWITCHES:
                raise unknown("switch", name, SWITCHES, field)
            _, least, most = SWITCHES[name]
            self.switches[name] = (
                values.flag(value, field) if most == 1 else values.whole(value, field, least, most)
            )
        effects = values.table(data.get("effects", {}), "effects")
        if len(effects) > limits.EFFECTS:
            raise Error(f"has more than {limits.EFFECTS} entries", "effects")
        for name, value in effects.items():
            field = f"effects.{name}"
            changes = stats.changes(stats.read_keys(value, stats.CHANGEABLE, field), field)
            self.effects[abilities.canonical(name, "effects")] = changes
        return self


def read_rules(given: Any = None, folder: Path | None = None) -> Rules:
    """The rule set's name, the path of a rule file, or such a file's contents."""
    if given is None or (isinstance(given, str) and values.fold(given) == values.fold(NAME)):
        return Rules()
    if hasattr(given, "items"):
        return _from_table(given)
    if not isinstance(given, str | os.PathLike):
        raise Error(f"must be {NAME!r} or the path of a rule file, not {quoted(given)}", "rules")
    path = os.path.join(folder or "", given)
    if not os.path.exists(path) and not os.path.splitext(path)[1]:
        raise unknown("Hell Dorado rule set", os.fspath(given), [NAME], "rules")
    from enfilade._common import files

    try:
        return _from_table(files.read_data(path))
    except Error as error:
        raise error.within(path) from None


def _from_table(given: object) -> Rules:
    data = values.table(given, "")
    values.only_keys(data, ("rules", "base", "switches", "effects"), "")
    values.word(data.get("rules", data.get("base", NAME)), "rules", [NAME])
    return Rules().amend(data)
