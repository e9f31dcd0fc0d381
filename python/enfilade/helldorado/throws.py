"""One exchange with real dice, told step by step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from enfilade._common import values
from enfilade._common.words import counted
from enfilade.errors import Error, quoted
from enfilade.helldorado.results import DISTRIBUTIONS

if TYPE_CHECKING:
    from enfilade.helldorado.exchange import Exchange

_STAGES = ("rolls", "rerolls misses:", "must reroll hits:")


@dataclass(frozen=True)
class ExchangeThrow:
    """One exchange. `faces` are its dice in order, and `steps` tell it in words."""

    exchange: Exchange
    seed: int | None
    index: int
    faces: tuple[int, ...]
    attacker_hits: int
    defender_hits: int
    damage_to_attacker: int
    damage_to_defender: int
    bystanders: list[int]
    steps: list[str]

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.exchange.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.exchange._provenance(seed=self.seed, start=self.index)

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in DISTRIBUTIONS},
            **{name: list(getattr(self, name)) for name in ("bystanders", "faces", "steps")},
            **self.exchange._report(self.provenance),
        }


def throw(exchange: Exchange, seed: int | None, index: int, faces: object) -> ExchangeThrow:
    """Exchange number `index` of a seed, or the one that scripted faces give."""
    seed = values.seed(seed) if faces is None else None
    sides = exchange._scene.throw(seed or 0, index, None if faces is None else _script(faces))
    steps = []
    for name, (pool, lowest, stages, hits, inflicted) in zip(exchange.names, sides, strict=False):
        if pool:
            steps.append(
                f"{name} has a pool of {pool} and " + (f"hits on {lowest}+" if lowest < 7 else "cannot hit")
            )
            rolled = zip(_STAGES, stages, strict=True)
            steps += [f"{name} {verb} {' '.join(map(str, dice))}" for verb, dice in rolled if dice]
            steps.append(f"{name} scores {counted(hits, 'hit')} and inflicts {inflicted}")
    suffered = []
    for name, (side, by_hits, life_left) in zip(exchange.names, exchange._scene.harm_tables(), strict=True):
        suffered.append(damage := by_hits[sides[side][3]])
        if sides[side][0]:
            steps.append(f"{name} suffers {damage}" + (" and dies" if 0 < life_left <= damage else ""))
    thrown = tuple(face for side in sides for stage in side[2] for face in stage)
    hits_and_damage = sides[0][3], sides[1][3], suffered[0], suffered[1]
    return ExchangeThrow(exchange, seed, index, thrown, *hits_and_damage, suffered[2:], steps)


def _script(faces: Any) -> list[int]:
    if isinstance(faces, str):
        faces = faces.replace(",", " ").split()
    if not isinstance(faces, Sequence | np.ndarray) or getattr(faces, "ndim", 1) != 1:
        raise Error(f"must be a list of faces from 1 to 6, not {quoted(faces)}", "faces")
    return [values.whole(face, "faces", 1, 6) for face in faces[:100]]
