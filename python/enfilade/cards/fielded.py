"""A unit as it takes the field: its card with its upgrades."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from enfilade._common import values
from enfilade.cards.model import Keywords, UnitCard, UpgradeCard, Weapon, has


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
    def points(self) -> int:
        return self.card.points + sum(upgrade.points for upgrade in self.upgrades)

    @property
    def keywords(self) -> Keywords:
        """The card's keywords and those that its upgrades always grant. A keyword may repeat."""
        if not self.upgrades:
            return self.card.keywords
        lost = {(keyword.name, keyword.of) for upgrade in self.upgrades for keyword in upgrade.removes}
        kept = (k for k in self.card.keywords if not lost & {(k.name, ""), (k.name, k.of)})
        return (*kept, *(keyword for upgrade in self.upgrades for keyword in upgrade.keywords))

    @property
    def effects(self) -> Keywords:
        return tuple(effect for upgrade in self.upgrades for effect in upgrade.effects)

    @property
    def speed(self) -> int:
        return min(max(self.card.speed + sum(upgrade.speed for upgrade in self.upgrades), 0), 3)

    @property
    def courage(self) -> int | None:
        if self.card.courage is None:
            return None
        return max(self.card.courage + sum(upgrade.courage for upgrade in self.upgrades), 1)

    @property
    def attack_surge(self) -> str:
        surges = [self.card.attack_surge, *(upgrade.attack_surge for upgrade in self.upgrades)]
        return max(surges, key=("none", "hit", "crit").index)

    @property
    def defense_surge(self) -> str:
        surges = [self.card.defense_surge, *(upgrade.defense_surge for upgrade in self.upgrades)]
        return max(surges, key=("none", "block").index)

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
        shared = self.card.weapons + tuple(
            w for card in self.upgrades if not card.minis for w in card.weapons
        )
        plain = [Mini(None, self.card.health, shared)] * self.card.minis
        if not self.upgrades:
            return tuple(plain)
        added = []
        for card in self.upgrades:
            weapons = card.weapons if card.slot == "counterpart" else card.weapons + shared
            unarmed = has(card.card_keywords, "noncombatant")
            added += [Mini(card, card.health or self.card.health, () if unarmed else weapons)] * card.minis
        led_by_upgrade = has(self.keywords, "heavy_weapon_team") or any(map(_is_leader, added))
        leader = [] if led_by_upgrade else plain[:1]
        added.sort(key=lambda mini: (not _is_leader(mini), not (mini.upgrade and mini.upgrade.weapons)))
        return (*leader, *added, *plain[len(leader) :])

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


def _is_leader(mini: Mini) -> bool:
    return mini.upgrade is not None and has(mini.upgrade.card_keywords, "leader")
