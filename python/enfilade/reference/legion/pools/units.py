"""A named unit, and what is left of it after losses."""

from __future__ import annotations

from typing import NamedTuple

from enfilade.cards.model import Keywords, UnitCard, UpgradeCard, Weapon
from enfilade.errors import Error
from enfilade.reference.legion import cards


class Mini(NamedTuple):
    upgrade: UpgradeCard | None  # the card that added it
    health: int
    weapons: tuple[Weapon, ...]  # all that it may choose from, before Sidearm


class Unit(NamedTuple):
    card: UnitCard
    upgrades: tuple[UpgradeCard, ...]

    @property
    def name(self) -> str:
        return " + ".join([self.card.name, *(card.name for card in self.upgrades)])

    @property
    def all_cards(self) -> tuple[UpgradeCard | UnitCard, ...]:
        return (*self.upgrades, self.card)

    @property
    def stats(self) -> cards.Fielded:
        return cards.field(self.card, self.upgrades, {"cards_act_in_full": True})

    @property
    def keywords(self) -> Keywords:
        """As they are printed, with the words after a colon that a battle has no use for."""
        losses = [lost for upgrade in self.upgrades for lost in upgrade.removes]
        kept = (
            keyword
            for keyword in self.card.keywords
            if not any(lost.name == keyword.name and lost.of in ("", keyword.of) for lost in losses)
        )
        return (*kept, *(keyword for upgrade in self.upgrades for keyword in upgrade.keywords))

    @property
    def minis(self) -> tuple[Mini, ...]:
        """The leader first, and the first to be lost last."""
        shared = (*self.card.weapons, *(w for card in self.upgrades if not card.minis for w in card.weapons))
        minis = []
        for mini in self.stats.minis:
            upgrade = self.upgrades[mini.card] if mini.card >= 0 else None
            weapons = upgrade.weapons if upgrade else ()
            if not upgrade or upgrade.slot != "counterpart":
                weapons += shared
            minis.append(Mini(upgrade, mini.threshold, () if mini.noncombatant else weapons))
        return tuple(minis)


class Remnant(NamedTuple):
    unit: Unit  # without the cards of the minis that were lost
    minis: tuple[Mini, ...]
    wound_tokens: int
    minis_lost: int


def remnant(unit: Unit, wounds: int, most_minis: int | None, side: str) -> Remnant:
    """The unit cut down to `most_minis`, and then dealt these wounds."""
    whole_unit = unit.minis
    minis, tokens = whole_unit[:most_minis], wounds
    while minis and tokens >= minis[-1].health:
        tokens, minis = tokens - minis[-1].health, minis[:-1]
    if not minis:
        raise Error(f"{unit.name} has no minis left", f"{side}.wounds_taken" if wounds else side)
    carried = [mini.upgrade for mini in minis]
    left = Unit(unit.card, tuple(card for card in unit.upgrades if not card.minis or card in carried))
    return Remnant(left, minis, tokens, len(whole_unit) - len(minis))
