from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

MAX_DICE: int
MAX_KINDS: int
MAX_FACES: int
MAX_STEPS: int
MAX_TIMES: int
MAX_SCORE: int

_Dice: TypeAlias = list[tuple[int, list[tuple[int, int]]]]  # count; each face's score and reroll steps
_Rerolls: TypeAlias = list[tuple[int | None, int, bool]]  # budget, times, forced
_Question: TypeAlias = tuple[_Dice, _Rerolls, tuple[int, ...], bool, int | None]  # table, best, at least

def odds(question: _Question, timeout: float | None, /) -> list[float]: ...
def roll(
    question: _Question, out: NDArray[np.int32], seed: int, start: int, threads: int, timeout: float | None, /
) -> None: ...
def sample(weights: list[float], count: int, seed: int, /) -> NDArray[np.int64]: ...
