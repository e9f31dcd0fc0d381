"""Reads a Legion scenario, loading the cards only if it names units."""

from __future__ import annotations

from enfilade._common import values
from enfilade.legion.scenario import Attack, names_units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_scenario(data: dict[str, Any], cards: object, strict: bool) -> Attack:
    """An attack from a scenario whose sides are dice and keywords, or units by name."""
    if "range" in data or names_units(data):
        from enfilade.legion.pools.named import read_named

        return read_named(data, cards, strict)
    attack = Attack(data)
    values.strict(strict, attack.unmodelled)
    return attack
