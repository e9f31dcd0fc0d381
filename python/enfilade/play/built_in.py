"""The names of the core's own players: "heuristic", "heuristic/1", "search@200"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from enfilade import _core
from enfilade._common import values
from enfilade.errors import Error, quoted, unknown

OUTSIDE, SEARCH = 2, 4
# Each player's versions, from 1, as the core numbers them.
_CODES = {"random": (0,), "heuristic": (1, 3), "search": (SEARCH,)}
HEURISTICS = _CODES["heuristic"]
_NAME = re.compile(r"([^/@]*)(?:/([^@]*))?(?:@(.*))?", re.DOTALL)


class BuiltIn(NamedTuple):
    """A `version` of 0 is the newest, and a `budget` of 0 is the game's usual one."""

    family: str
    version: int = 0
    budget: int = 0

    @property
    def code(self) -> int:
        return _CODES[self.family][self.version - 1]

    def pinned(self) -> BuiltIn:
        return self._replace(version=self.version or len(_CODES[self.family]))

    def __str__(self) -> str:
        return self.family + f"/{self.version}" * bool(self.version) + f"@{self.budget}" * bool(self.budget)


@lru_cache(maxsize=256)
def read(name: str) -> BuiltIn:
    parts = _NAME.fullmatch(name[:1000])
    family = values.fold(parts[1]) if parts else ""
    if not parts or family not in _CODES:
        raise unknown("player", parts[1] if parts else name, _CODES, "players")
    versions = [str(number + 1) for number in range(len(_CODES[family]))]
    if parts[2] is not None and parts[2].strip() not in versions:
        known = [f"{family}/{version}" for version in versions]
        raise Error(f"{quoted(name)} names no version that this Enfilade has", "players", known)
    if parts[3] is not None and family != "search":
        raise Error(f"{quoted(name)} has a budget, which only the search takes", "players")
    return BuiltIn(family, int(parts[2] or 0), 0 if parts[3] is None else _budget(name, parts[3]))


def _budget(name: str, text: str) -> int:
    most = _core.play.MAX_BUDGET
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or not 1 <= int(text) <= most:
        raise Error(f"the budget of {quoted(name)} must be from 1 to {most:,} rollouts", "players")
    return int(text)
