"""Many different exchanges at once: columns in, arrays out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade import arrays, values
from enfilade._core import helldorado as _core
from enfilade.distribution import Distribution
from enfilade.errors import Error, unknown
from enfilade.helldorado import abilities, rules, stats
from enfilade.helldorado.exchange import ROLES
from enfilade.helldorado.results import DEATHS, DISTRIBUTIONS
from enfilade.provenance import provenance

Floats = NDArray[np.float64]
_KEYS = [
    key for key in _core.FIGHTER_NUMBERS if key not in ("cursed_turns", "cmd", "abilities.circular_strike")
]
_COLUMNS = ["shot", *(f"{role}.{key}" for role in ROLES for key in (*_KEYS, "damage"))]


@dataclass(frozen=True, eq=False, repr=False)
class Distributions:
    """A distribution for each row. Indexing gives one row's."""

    _chances: Floats  # of 0 to 5 hits
    _amounts: Floats  # what each number of hits comes to

    @cached_property
    def mean(self) -> Floats:
        return np.asarray((self._chances * self._amounts).sum(axis=1))

    @cached_property
    def pmf(self) -> Floats:
        """The chance of each amount, one row each."""
        amounts = self._amounts.astype(np.intp)
        pmf = np.zeros((len(self), amounts.max(initial=0) + 1))
        for chances, column in zip(self._chances.T, amounts.T, strict=True):
            pmf[np.arange(len(self)), column] += chances
        return pmf

    def at_least(self, n: int) -> Floats:
        reached = self._amounts >= values.whole(n, "n", -(2**31), 2**31)
        return np.asarray(self._chances.sum(axis=1, where=reached))

    def __getitem__(self, row: int) -> Distribution:
        return Distribution(np.bincount(self._amounts[row].astype(np.intp), self._chances[row]).tolist())

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Distributions: {len(self):,} rows>"


@dataclass(frozen=True, eq=False)
class BatchOdds:
    """The exact odds of each row. A chance of death is NaN where a life is not given."""

    attacker_hits: Distributions
    defender_hits: Distributions
    damage_to_defender: Distributions
    damage_to_attacker: Distributions
    defender_dies: Floats
    attacker_dies: Floats
    provenance: dict[str, object]

    @property
    def both_die(self) -> Floats:
        return self.attacker_dies * self.defender_dies

    @property
    def either_dies(self) -> Floats:
        return self.attacker_dies + self.defender_dies - self.both_die

    def to_dict(self) -> dict[str, Any]:
        found = {name: getattr(self, name) for name in DISTRIBUTIONS}
        return {
            **{name: {"pmf": rows.pmf.tolist(), "mean": rows.mean.tolist()} for name, rows in found.items()},
            **{name: [None if np.isnan(p) else p for p in getattr(self, name).tolist()] for name in DEATHS},
            "provenance": self.provenance,
        }

    def __len__(self) -> int:
        return len(self.defender_dies)


@dataclass(frozen=True, eq=False)
class BatchRolls:
    """One roll of each row. A fighter whose life is not given never dies."""

    attacker_hits: NDArray[np.uint8]
    defender_hits: NDArray[np.uint8]
    damage_to_defender: NDArray[np.uint8]
    damage_to_attacker: NDArray[np.uint8]
    defender_dies: NDArray[np.bool_]
    attacker_dies: NDArray[np.bool_]
    seed: int
    provenance: dict[str, object]

    @property
    def both_die(self) -> NDArray[np.bool_]:
        return self.attacker_dies & self.defender_dies

    @property
    def either_dies(self) -> NDArray[np.bool_]:
        return self.attacker_dies | self.defender_dies

    def to_dict(self) -> dict[str, Any]:
        listed = {name: getattr(self, name).tolist() for name in (*DISTRIBUTIONS, *DEATHS)}
        return listed | {"provenance": self.provenance}

    def __len__(self) -> int:
        return len(self.defender_dies)


def odds_many(
    columns: Mapping[str, object], switches: Mapping[str, object] | None, threads: int, timeout: float | None
) -> BatchOdds:
    """What `enfilade.odds_many` gives for Hell Dorado."""
    given, rows = _read_columns(columns)
    chosen = _read_switches(switches)
    out = arrays.new(rows * 26, np.float64, field="columns").reshape(rows, 26)
    _core.odds_many(given, chosen, out, threads, timeout)
    first, second, to_defender, to_attacker, deaths = np.split(out, [6, 12, 18, 24], axis=1)
    counts = np.broadcast_to(np.arange(6.0), first.shape)
    return BatchOdds(
        Distributions(first, counts),
        Distributions(second, counts),
        Distributions(first, to_defender),
        Distributions(second, to_attacker),
        deaths[:, 0],
        deaths[:, 1],
        provenance(rules.NAME, chosen),
    )


def roll_many(
    columns: Mapping[str, object],
    switches: Mapping[str, object] | None,
    seed: int,
    start: int,
    threads: int,
    timeout: float | None,
) -> BatchRolls:
    """What `enfilade.roll_many` gives for Hell Dorado."""
    given, rows = _read_columns(columns)
    chosen = _read_switches(switches)
    out = arrays.new(rows * 6, field="columns").reshape(rows, 6)
    _core.roll_many(given, chosen, out, seed, start, threads, timeout)
    died = out[:, 4:].view(np.bool_)
    made = provenance(rules.NAME, chosen, seed=seed, start=start)
    return BatchRolls(out[:, 0], out[:, 1], out[:, 2], out[:, 3], died[:, 0], died[:, 1], seed, made)


def _read_switches(switches: Mapping[str, object] | None) -> dict[str, int]:
    return rules.Rules().amend({"switches": switches or {}}).only(rules.EXCHANGE_SWITCHES)


def _read_columns(columns: Mapping[str, object]) -> tuple[dict[str, Any], int]:
    given: dict[str, Any] = {}
    for written, value in columns.items():
        field = _column_name(written)
        if field in given:
            raise Error("is given twice, under two names", field)
        given[field] = _damage(value, field) if field.endswith(".damage") else arrays.column(value, field)
    given.setdefault("shot", np.array(0))
    each = {field: column[0] if isinstance(column, list) else column for field, column in given.items()}
    return given, arrays.row_count(each)


def _column_name(written: str) -> str:
    *start, last = written.split(".")
    key = abilities.canonical(last, ".".join(start)) if start[1:] else stats.KEY_OF.get(last, last)
    if (field := ".".join([*start, key])) not in _COLUMNS:
        raise unknown("column", written, _COLUMNS, written)
    return field


def _damage(value: Any, field: str) -> list[NDArray[Any]]:
    try:
        table = np.asanyarray(stats.damage(value, field) if isinstance(value, str) else value)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim not in (1, 2) or table.shape[-1] != 5:
        raise Error("must be five numbers, or an array of shape (rows, 5)", field)
    return [arrays.column(table[..., entry], field) for entry in range(5)]
