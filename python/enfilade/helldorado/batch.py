"""Many different exchanges at once: columns in, arrays out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from enfilade._common import arrays
from enfilade._common.provenance import provenance
from enfilade._core import helldorado as _core
from enfilade.columns import Distributions, Floats
from enfilade.errors import Error, unknown
from enfilade.helldorado import abilities, rules, stats
from enfilade.helldorado.results import DEATHS, DISTRIBUTIONS
from enfilade.helldorado.rolls import require_room
from enfilade.helldorado.stats import ROLES

_KEYS = [
    key for key in _core.FIGHTER_NUMBERS if key not in ("cursed_turns", "cmd", "abilities.circular_strike")
]
_COLUMNS = ["shot", *(f"{role}.{key}" for role in ROLES for key in (*_KEYS, "damage"))]


@dataclass(frozen=True, eq=False, repr=False)
class BatchOdds:
    """The exact odds of each row. A chance of death is NaN where a life is not given."""

    _hits: Floats  # by row, side and number of hits
    _damage: Floats  # what each of those deals
    defender_dies: Floats
    attacker_dies: Floats
    provenance: dict[str, object]

    @cached_property
    def attacker_hits(self) -> Distributions:
        return Distributions(self._hits[:, 0])

    @cached_property
    def defender_hits(self) -> Distributions:
        return Distributions(self._hits[:, 1])

    @cached_property
    def damage_to_defender(self) -> Distributions:
        return self._dealt_by(0)

    @cached_property
    def damage_to_attacker(self) -> Distributions:
        return self._dealt_by(1)

    @property
    def both_die(self) -> Floats:
        return self.attacker_dies * self.defender_dies

    @property
    def either_dies(self) -> Floats:
        return self.attacker_dies + self.defender_dies - self.both_die

    def columns(self) -> dict[str, Floats]:
        """The means and chances, as pandas and Polars take them."""
        means = {f"mean_{name}": getattr(self, name).mean for name in DISTRIBUTIONS}
        return means | {name: getattr(self, name) for name in DEATHS}

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name).to_dict() for name in DISTRIBUTIONS},
            **{name: [None if np.isnan(p) else p for p in getattr(self, name).tolist()] for name in DEATHS},
            "provenance": self.provenance,
        }

    def __len__(self) -> int:
        return len(self._hits)

    def __repr__(self) -> str:
        return f"<BatchOdds: {len(self):,} exchanges>"

    def _dealt_by(self, side: int) -> Distributions:
        amounts = self._damage[:, side].astype(np.intp)
        pmf = np.zeros((len(self), amounts.max(initial=0) + 1))
        for chances, column in zip(self._hits[:, side].T, amounts.T, strict=True):
            pmf[np.arange(len(self)), column] += chances
        return Distributions(pmf)


@dataclass(frozen=True, eq=False, repr=False)
class BatchRolls:
    """One roll of each row. A fighter whose life is not given never dies."""

    attacker_hits: NDArray[np.uint8]
    defender_hits: NDArray[np.uint8]
    damage_to_defender: NDArray[Any]
    damage_to_attacker: NDArray[np.uint8]
    defender_dies: NDArray[np.bool_]
    attacker_dies: NDArray[np.bool_]
    seed: int
    start: int
    provenance: dict[str, object]

    @property
    def both_die(self) -> NDArray[np.bool_]:
        return self.attacker_dies & self.defender_dies

    @property
    def either_dies(self) -> NDArray[np.bool_]:
        return self.attacker_dies | self.defender_dies

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every result, as pandas and Polars take them."""
        return {name: getattr(self, name) for name in (*DISTRIBUTIONS, *DEATHS)}

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: column.tolist() for name, column in self.columns().items()},
            "provenance": self.provenance,
        }

    def __len__(self) -> int:
        return len(self.defender_dies)

    def __repr__(self) -> str:
        return f"<BatchRolls: {len(self):,} exchanges from seed {self.seed}>"


def odds_many(
    columns: Mapping[str, object], switches: Mapping[str, object] | None, threads: int, timeout: float | None
) -> BatchOdds:
    """What `enfilade.odds_many` gives for Hell Dorado."""
    given, rows = _read_columns(columns)
    chosen = _read_switches(switches)
    out = arrays.new(rows * 26, np.float64, field="columns").reshape(rows, 26)
    _core.odds_many(given, chosen, out, threads, timeout)
    hits, damage = (part.reshape(rows, 2, 6) for part in (out[:, :12], out[:, 12:24]))
    return BatchOdds(hits, damage, out[:, 24], out[:, 25], provenance(rules.NAME, chosen))


def roll_many(
    columns: Mapping[str, object],
    switches: Mapping[str, object] | None,
    seed: int,
    start: int,
    threads: int,
    timeout: float | None,
    out: object = None,
) -> BatchRolls:
    """What `enfilade.roll_many` gives for Hell Dorado."""
    given, rows = _read_columns(columns)
    chosen = _read_switches(switches)
    damage = arrays.output(out, rows)
    rolled = arrays.new(rows * 6, field="columns").reshape(rows, 6)
    _core.roll_many(given, chosen, rolled, seed, start, threads, timeout)
    require_room(damage, int(rolled[:, 2].max(initial=0)))
    damage[:] = rolled[:, 2]
    died = rolled[:, 4:].view(np.bool_)
    made = provenance(rules.NAME, chosen, seed=seed, start=start)
    return BatchRolls(
        rolled[:, 0], rolled[:, 1], damage, rolled[:, 3], died[:, 0], died[:, 1], seed, start, made
    )


def _read_switches(switches: Mapping[str, object] | None) -> dict[str, int]:
    return (
        rules.Rules().amend({"switches": {} if switches is None else switches}).only(rules.EXCHANGE_SWITCHES)
    )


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
    except (TypeError, ValueError, MemoryError):
        table = np.empty(0)
    if table.ndim not in (1, 2) or table.shape[-1] != 5:
        raise Error("must be five numbers, or an array of shape (rows, 5)", field)
    return [arrays.column(table[..., entry], field) for entry in range(5)]
