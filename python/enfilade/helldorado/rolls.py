"""One exchange, rolled many times."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from enfilade.columns import summary
from enfilade.errors import Error
from enfilade.helldorado.results import DEATHS, DISTRIBUTIONS

if TYPE_CHECKING:
    from enfilade.helldorado.exchange import Exchange

Deaths = NDArray[np.bool_] | None


def require_room(out: NDArray[Any], damage: int) -> None:
    """Refuse a caller's array whose type cannot hold this much damage."""
    if damage > np.iinfo(out.dtype).max:
        raise Error(f"is of a type too small for {damage} damage", "out")


@dataclass(frozen=True, eq=False, repr=False)
class ExchangeRolls:
    """Arrays with an entry for each exchange. Deaths are None if a life is not given."""

    exchange: Exchange
    damage_to_defender: NDArray[Any]
    _both_hits: NDArray[np.uint8]
    seed: int
    start: int
    play: str

    @cached_property
    def attacker_hits(self) -> NDArray[np.uint8]:
        return self._both_hits & np.uint8(15)

    @cached_property
    def defender_hits(self) -> NDArray[np.uint8]:
        return self._both_hits >> np.uint8(4)

    @cached_property
    def damage_to_attacker(self) -> NDArray[np.uint8]:
        return self._damage(0)

    @cached_property
    def bystanders(self) -> NDArray[np.uint8]:
        """The damage to each bystander, one row each."""
        rows = [self._damage(who) for who in range(2, len(self.exchange.names))]
        return np.array(rows, np.uint8).reshape(len(rows), len(self))

    @cached_property
    def attacker_dies(self) -> Deaths:
        return self._dies(0)

    @cached_property
    def defender_dies(self) -> Deaths:
        return self._dies(1)

    @property
    def bystanders_die(self) -> list[Deaths]:
        return [self._dies(who) for who in range(2, len(self.exchange.names))]

    @property
    def both_die(self) -> Deaths:
        first, second = self.attacker_dies, self.defender_dies
        return None if first is None or second is None else first & second

    @property
    def either_dies(self) -> Deaths:
        first, second = self.attacker_dies, self.defender_dies
        return None if first is None or second is None else first | second

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.exchange.unmodelled

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every result that the exchange has, as pandas and Polars take them."""
        found = {name: getattr(self, name) for name in (*DISTRIBUTIONS, *DEATHS)}
        found |= {f"damage_to_bystander_{number}": row for number, row in enumerate(self.bystanders, 1)}
        return {name: column for name, column in found.items() if column is not None}

    @property
    def provenance(self) -> dict[str, object]:
        return self.exchange._provenance(play=self.play, seed=self.seed, start=self.start)

    def to_dict(self) -> dict[str, Any]:
        """Histograms and shares, in the shape of the exact odds."""

        def share(died: Deaths) -> float | None:
            return float(died.mean()) if died is not None and len(self) else None

        bystanders = zip(self.exchange.names[2:], self.bystanders, self.bystanders_die, strict=True)
        return {
            "rolls": len(self),
            **{name: summary(getattr(self, name)) for name in DISTRIBUTIONS},
            "bystanders": [
                {"name": name, **summary(row), "dies": share(died)} for name, row, died in bystanders
            ],
            **{name: share(getattr(self, name)) for name in DEATHS},
            **self.exchange._report(self.provenance),
        }

    def __len__(self) -> int:
        return len(self._both_hits)

    def __repr__(self) -> str:
        return f"<ExchangeRolls: {len(self):,} exchanges from seed {self.seed}>"

    def _damage(self, who: int) -> NDArray[np.uint8]:
        side, by_hits, _ = self.exchange._scene.harm_tables()[who]
        return np.array(by_hits, np.uint8)[self.defender_hits if side else self.attacker_hits]

    def _dies(self, who: int) -> Deaths:
        life_left = self.exchange._scene.harm_tables()[who][2]
        return self._damage(who) >= np.int16(life_left) if life_left else None
