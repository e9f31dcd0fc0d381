from typing import Any

import numpy as np
from numpy.typing import NDArray

# Each name's default, least and most.
EXCHANGE_SWITCHES: dict[str, tuple[int, int, int]]
BATTLE_SWITCHES: dict[str, tuple[int, int, int]]
FIGHTER_NUMBERS: dict[str, tuple[int, int, int]]
MAX_BYSTANDERS: int
MAX_DAMAGE: int

class Odds:
    def hits(self, side: int, /) -> tuple[tuple[float, ...], float]: ...
    def damage(self, who: int, /) -> tuple[tuple[float, ...], float]: ...
    def death(self, who: int, /) -> float | None: ...

class Scene:
    def __init__(
        self,
        fighters: list[dict[str, Any]],
        bystanders: list[tuple[dict[str, Any], bool]],
        shot: bool,
        switches: dict[str, int],
        /,
    ) -> None: ...
    def odds(self) -> Odds: ...
    def harm_tables(self) -> list[tuple[int, list[int], int]]: ...
    def roll(
        self,
        count: int,
        damage_to_defender: NDArray[Any],
        hits: NDArray[np.uint8],
        seed: int,
        start: int,
        threads: int,
        timeout: float | None,
        path: int,
        /,
    ) -> None: ...
    def throw(
        self, seed: int, index: int, script: list[int] | None, /
    ) -> list[tuple[int, int, list[list[int]], int, int]]: ...
    def check_duel(self) -> None: ...
    def duel_odds(self, timeout: float | None, /) -> tuple[list[float], float, list[float]]: ...
    def duel_roll(
        self,
        endings: NDArray[np.uint8],
        exchanges: NDArray[np.int64],
        seed: int,
        start: int,
        threads: int,
        timeout: float | None,
        /,
    ) -> None: ...

def odds_many(
    columns: dict[str, Any],
    switches: dict[str, int],
    out: NDArray[np.float64],
    threads: int,
    timeout: float | None,
    /,
) -> None: ...
def roll_many(
    columns: dict[str, Any],
    switches: dict[str, int],
    out: NDArray[np.uint8],
    seed: int,
    start: int,
    threads: int,
    timeout: float | None,
    /,
) -> None: ...
