"""A unit as it takes the field: its card with its upgrades."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from enfilade._common import values
from enfilade._core import legion_cards
from enfilade.cards import in_core
from enfilade.cards.model import Keywords, UnitCard, UpgradeCard, Weapon


class Mini(NamedTuple):
    """One miniature. `upgrade` is the card that added it, if one did."""

    upgrade: UpgradeCard | None
    health: int
    weapons: tuple[Weapon, ...]  # all that it may choose from, before Sidearm


class FieldedUnit(NamedTuple):
    """A unit card and its upgrades, with the values that they have together."""

    card: UnitCard
    upgrades: tuple[UpgradeCard, ...] = ()

    @property
    def name(self) -> str:
        return " + ".join([self.card.name, *(upgrade.name for upgrade in self.upgrades)])

    @property
    def _in_core(self) -> legion_cards.FieldedUnit:
        return in_core.fielded(self.card, tuple(self.upgrades))

    @property
    def _cards(self) -> tuple[UpgradeCard | UnitCard, ...]:
        """As the core numbers them: the unit's own card is -1."""
        return (*self.upgrades, self.card)

    @property
    def points(self) -> int:
        return self._in_core.points

    @property
    def keywords(self) -> Keywords:
        """The card's keywords and those that its upgrades always grant. A keyword may repeat."""
        if not self.upgrades:
            return self.card.keywords
        cards = self._cards
        return tuple(cards[card].keywords[index] for card, index in self._in_core.keywords())

    @property
    def effects(self) -> Keywords:
        return tuple(effect for upgrade in self.upgrades for effect in upgrade.effects)

    @property
    def speed(self) -> int:
        return self._in_core.speed

    @property
    def courage(self) -> int | None:
        return self._in_core.courage or None

    @property
    def attack_surge(self) -> str:
        return ("none", "hit", "crit")[self._in_core.attack_surge()]

    @property
    def defense_surge(self) -> str:
        return ("none", "block")[self._in_core.defense_surge()]

    @property
    def slots(self) -> tuple[str, ...]:
        adding = (up for up in self.upgrades if not up.adds_slots_for or up.adds_slots_for.allows(self.card))
        return (*self.card.slots, *(slot for upgrade in adding for slot in upgrade.adds_slots))

    @property
    def rank(self) -> str:
        return next((upgrade.new_rank for upgrade in self.upgrades if upgrade.new_rank), self.card.rank)

    def _needs_slot(self, upgrade: UpgradeCard) -> bool:
        """A card that may do without its slot still fills one on a unit that has it."""
        waived = upgrade.needs_no_slot or (upgrade.no_slot_for and upgrade.no_slot_for.allows(self.card))
        return not waived or upgrade.slot in self.slots

    @property
    def _overfilled(self) -> list[str]:
        """The kinds of slot of which it has too few for its upgrades."""
        filled = Counter(card.slot for card in self.upgrades if self._needs_slot(card))
        return list(filled - Counter((*self.slots, "counterpart")))

    @property
    def minis(self) -> tuple[Mini, ...]:
        """Every mini, as their owner would keep them: the leader first, and the first to be lost last."""
        cards, adders = self._cards, (*self.upgrades, None)
        return tuple(
            Mini(adders[adder], health, tuple(cards[card].weapons[index] for card, index in weapons))
            for adder, health, weapons in self._in_core.minis()
        )

    def misfit(self, upgrade: UpgradeCard, side: str | None = None) -> str | None:
        """Why this unit could never take the upgrade, or None if it could. Full slots are not judged."""
        values.instance(upgrade, UpgradeCard, "upgrade")
        if self._needs_slot(upgrade) and upgrade.slot not in (*self.slots, "counterpart"):
            return f"{self.card.name} has no {upgrade.slot.replace('_', ' ')} slot for {upgrade.name}"
        if upgrade.only is None or any(upgrade.id in card.lets_take for card in self.upgrades):
            return None
        others = FieldedUnit(self.card, tuple(card for card in self.upgrades if card != upgrade))
        changed = [card.affiliation for card in others.upgrades if card.affiliation]
        equipped = self.card._replace(keywords=others.keywords, slots=others.slots, rank=others.rank)
        forms = (self.card, equipped, *(equipped._replace(affiliation=clan) for clan in changed))
        if any(upgrade.only.allows(form, side) for form in forms):
            return None
        return f"{upgrade.name} is only for {upgrade.only}, not {self.card.full_name}"

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<FieldedUnit {self.name}, {self.points} points>"
