"""Cards as the core holds them. What a card does is worked out there."""

from __future__ import annotations

from functools import lru_cache

from enfilade._core import legion_battle, legion_cards
from enfilade.cards.model import CommandCard, UnitCard, UpgradeCard
from enfilade.cards.plain import written

_KEPT = 4096


@lru_cache(_KEPT)
def _unit_card(card: UnitCard) -> legion_cards.UnitCard:
    return legion_cards.UnitCard(written(card))


@lru_cache(_KEPT)
def _upgrade_card(card: UpgradeCard) -> legion_cards.UpgradeCard:
    return legion_cards.UpgradeCard(written(card))


@lru_cache(_KEPT)
def fielded(card: UnitCard, upgrades: tuple[UpgradeCard, ...]) -> legion_cards.FieldedUnit:
    return legion_cards.FieldedUnit(_unit_card(card), list(map(_upgrade_card, upgrades)))


def answers_to(card: UnitCard, description: str) -> bool:
    """Whether a unit has this name, or is all that these words say, as in "Corps Trooper"."""
    return _unit_card(card).answers_to(description)


def abilities_in_words(card: UnitCard | UpgradeCard | CommandCard) -> list[str]:
    """A sentence for each of a card's abilities."""
    return legion_cards.abilities_in_words(
        written(card.abilities), isinstance(card, CommandCard), "abilities"
    )


def effects_in_words(card: UpgradeCard, switches: dict[str, bool]) -> list[str]:
    """A sentence for each of an upgrade's effects that stands for an ability."""
    return legion_battle.effects_in_words(_upgrade_card(card), switches)
