from collections.abc import Sequence
from typing import Any, TypeAlias

from .legion_cards import FieldedUnit

_Lines: TypeAlias = tuple[str, ...]

USUAL_BANDS: tuple[int, ...]
TIE: float

# The attack's numbers, the end of its title, its pool, the defender's notes, the other notes, and what is
# unmodelled.
def form(
    attacker: FieldedUnit | None,
    defender: FieldedUnit | None,
    guardian: FieldedUnit | None,
    keys: dict[str, Any],
    /,
) -> tuple[bytes, str, _Lines, _Lines, _Lines, _Lines]: ...

# Each is its name, its upgrade's name if it has one, and whether it can be used.
def weapons(
    attacker: FieldedUnit | None, defender: FieldedUnit | None, keys: dict[str, Any], /
) -> list[tuple[str, str, bool]]: ...

# The band that was given, or else the usual one, and the same in words.
def where(keys: dict[str, Any], /) -> tuple[int, str]: ...

class Matchups:
    salvos: list[str]
    bands: list[int]
    def __init__(
        self,
        attackers: Sequence[FieldedUnit],
        defenders: Sequence[FieldedUnit],
        guardian: FieldedUnit | None,
        keys: dict[str, Any],
        /,
    ) -> None: ...
    def attacks(self) -> bytes: ...
    # What is unmodelled for each attacker, for each defender and for all, and then the notes.
    def accounts(self) -> tuple[list[_Lines], list[_Lines], _Lines, _Lines]: ...
    # Two C ints for each pair: its row of `attacks` and its place in `salvos`, or -1 for both.
    def best(self, means: Sequence[float], /) -> bytes: ...
