"""Many different attacks or exchanges in one call: a column for each key, a row for each attack."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from enfilade._common import limits, rule_sets, values
from enfilade.errors import Error, quoted


def odds_many(
    columns: Any,
    *,
    rules: str = rule_sets.DEFAULT,
    switches: Any = None,
    play: str = "best",
    at_least: Any = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """The exact odds of each row, solved on all cores.

    `columns` maps a scenario's keys, nested or dotted ("attacker.dice.red"), to arrays, or to one value for
    every row; a pandas or Polars frame or an Arrow table will do. `at_least` may be a column too.
    """
    rules, threads, timeout = rule_sets.read(rules), values.threads(threads), values.timeout(timeout)
    if rules in rule_sets.HELL_DORADO:
        from enfilade.helldorado import batch

        return batch.odds_many(_flat(columns), switches, threads, timeout)
    from enfilade.legion.batch import Rows

    return Rows(_flat(columns), rules, switches, play, at_least).odds(threads, timeout)


def roll_many(
    columns: Any,
    *,
    rules: str = rule_sets.DEFAULT,
    switches: Any = None,
    seed: int | None = None,
    start: int = 0,
    play: str = "best",
    at_least: Any = None,
    threads: int | None = None,
    lanes: str | None = None,
    out: Any = None,
    timeout: float | None = None,
) -> Any:
    """Roll each row once, on all cores. Row i gets the dice that `roll` gives to attack `start + i`.

    The columns are those of `odds_many`. Best play solves each row first; `play="quick"` is far faster.
    """
    rules, threads, timeout = rule_sets.read(rules), values.threads(threads), values.timeout(timeout)
    seed, start = values.seed(seed), values.whole(start, "start", 0, limits.LAST_INDEX)
    if rules in rule_sets.HELL_DORADO:
        from enfilade.helldorado import batch

        return batch.roll_many(_flat(columns), switches, seed, start, threads, timeout, out)
    from enfilade.legion.batch import Rows

    return Rows(_flat(columns), rules, switches, play, at_least).roll(
        seed, start, threads, lanes, out, timeout
    )


def _flat(columns: Any) -> dict[str, Any]:
    if hasattr(columns, "collect"):  # a lazy frame
        columns = columns.collect()
    if hasattr(columns, "column_names"):  # an Arrow table
        columns = {name: columns[name] for name in columns.column_names}
    elif hasattr(columns, "columns") and hasattr(columns, "__getitem__") and not isinstance(columns, dict):
        columns = {name: columns[name] for name in columns.columns}
    if not hasattr(columns, "items"):
        raise Error(f"must map keys to arrays, not {quoted(columns)}", "columns")
    flat: dict[str, Any] = {}
    for path, column in _walk(columns, "", 0):
        if path in flat:
            raise Error("is given twice", path)
        if path in ("rules", "switches") or path.startswith("switches."):
            raise Error(f"is not a column: pass {path.partition('.')[0]}= for the whole batch", path)
        flat[path] = column
    return flat


def _walk(table: Any, start: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if not isinstance(key, str):
            raise Error(f"keys must be text, not {quoted(key)}", start or "columns")
        path = values.path(start, ".".join(map(values.fold, key.split("."))))
        if isinstance(value, dict) and depth < limits.NESTING:
            yield from _walk(value, path, depth + 1)
        else:
            yield path, value
