"""An army list as the JSON that `read_list` reads."""

from __future__ import annotations

from typing import Any

from enfilade.cards.lookup import kind_of
from enfilade.cards.model import Card
from enfilade.legion.army.army_list import ArmyList


def as_export(army: ArmyList, *, by_id: bool = False) -> dict[str, Any]:
    """Each card goes by a name that no other card of the set shares, or by its id."""

    def name(card: Card) -> str:
        return card.id if by_id else army.cards._names(kind_of(card)).label(card)

    written = {
        "name": army.name,
        "rules": army.rules,
        "faction": army.faction,
        "battle_force": army.battle_force,
        "format": army.stated_format,
        "units": [
            {"name": name(unit.card), "upgrades": list(map(name, unit.upgrades))} for unit in army.fielded()
        ],
        "commands": list(map(name, army.commands)),
        "contingencies": list(army.contingencies),
        "battle_cards": list(army.battle_cards),
    }
    return {key: value for key, value in written.items() if value}
