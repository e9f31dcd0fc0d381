from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

FIELDS: list[tuple[str, str, int, str]]
SWITCHES: list[tuple[str, list[int], str]]
RULE_SETS: tuple[str, ...]
COLOURS: tuple[str, ...]
FACES: tuple[str, ...]
STEPS: tuple[str, ...]
RESULTS: tuple[str, ...]
DAMAGE: tuple[str, ...]
PATHS: tuple[str, ...]
ALL_HITS: int
MAX_FOCUSED: int
MAX_ORDERED: int

_Story = tuple[list[int], list[tuple[str, str, list[tuple[str, str]], dict[str, int]]]]
_Option = tuple[str, list[list[int]], float, float]

def has_path(path: int, /) -> bool: ...
def focus(
    attackers: list[list[Question]],
    quick: bool,
    at_least: int,
    best_order: bool,
    timeout: float | None,
    /,
    shortcuts: bool = True,
) -> tuple[int, list[tuple[list[int], float, float]], list[list[tuple[float, list[int]]]]]: ...

class Odds:
    def distribution(self, which: int, /) -> tuple[tuple[float, ...], float]: ...
    def removed(self) -> list[float]: ...
    def dice(self) -> list[int]: ...
    def tokens(self) -> tuple[float, int, int, int]: ...

class Question:
    def __init__(self, values: bytes, switches: bytes, /) -> None: ...
    def values(self) -> bytes: ...
    def dice(self) -> list[int]: ...
    def odds(self, quick: bool, at_least: int, timeout: float | None, /) -> Odds: ...
    def odds_by(self, quick: bool, at_least: int, path: int, shortcuts: bool, /) -> Odds: ...
    def is_solved_worst_first(self, at_least: int, /) -> bool: ...
    def face_order(self, at_least: int, /) -> list[tuple[int, int]]: ...
    def throw_seeded(
        self, seed: int, index: int, quick: bool, at_least: int, timeout: float | None, /
    ) -> _Story: ...
    def throw_scripted(
        self, faces: Sequence[int], quick: bool, at_least: int, timeout: float | None, /
    ) -> _Story: ...
    def advise(
        self, roll: Sequence[Sequence[int]], at_least: int, timeout: float | None, /
    ) -> tuple[list[_Option], tuple[int, int, int, int, bool]]: ...

class Batch:
    def __init__(
        self,
        rows: int,
        common: bytes,
        switches: bytes,
        columns: dict[int, NDArray[Any]],
        quick: bool,
        at_least: NDArray[Any],
        /,
    ) -> None: ...
    def roll(
        self,
        outputs: dict[int, NDArray[Any]],
        seed: int,
        start: int,
        threads: int,
        path: int,
        timeout: float | None,
        /,
    ) -> None: ...
    def most_wounds(self, threads: int, timeout: float | None, /) -> int: ...
    def solve(
        self, pmf: NDArray[Any], figures: NDArray[Any], threads: int, timeout: float | None, /
    ) -> None: ...
