"""Any number of rolls in flat memory: each part is summed up before the next is rolled."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from enfilade.distribution import Distribution

PART = 2**22


def in_parts(n: int, summarize: Callable[[int, int], dict[str, Any]]) -> dict[str, Any]:
    """The `to_dict()` of n rolls, given `summarize(offset, count)` for each part."""
    total = summarize(0, min(n, PART))
    for done in range(PART, n, PART):
        count = min(PART, n - done)
        part = summarize(done, count)
        total = {
            key: value if key in ("scenario", "provenance") else _joined(value, done, part[key], count)
            for key, value in total.items()
        } | {"rolls": done + count}
    return total


def _joined(first: Any, firsts: int, second: Any, seconds: int) -> Any:
    """Two results as one. Each float is a share of its rolls, and so stands for a whole number of them."""
    rolls = firsts + seconds
    if isinstance(first, float):
        return (round(first * firsts) + round(second * seconds)) / rolls
    if isinstance(first, list):
        return [_joined(a, firsts, b, seconds) for a, b in zip(first, second, strict=True)]
    if not isinstance(first, dict):
        return first
    joined = {key: _joined(first[key], firsts, second[key], seconds) for key in first if key != "pmf"}
    if "pmf" in first:
        pairs = zip_longest(first["pmf"], second["pmf"], fillvalue=0.0)
        shares = Distribution(_joined(a, firsts, b, seconds) for a, b in pairs)
        joined = shares.to_dict() | joined | {"mean": shares.mean, "standard_error": shares.std / rolls**0.5}
    return joined
