"""What Legion's lists and Hell Dorado's companies are made of, for the search for a better one."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from enfilade.cards.equipment import fitting
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import UnitCard
from enfilade.contests.armies import Army, Company, LegionArmy
from enfilade.contests.changes import Item, Items, Workshop
from enfilade.helldorado import companies
from enfilade.helldorado.library import builtin
from enfilade.helldorado.profiles import profile_data
from enfilade.helldorado.rules import Rules
from enfilade.legion.army.army_list import Entry
from enfilade.legion.army.checking import check_list
from enfilade.legion.army.formats import battle_force
from enfilade.legion.lists.writing import as_export

_UNIT = "unit "  # before a unit's id, which an upgrade may share


def workshop_for(army: Army) -> Workshop:
    return _Lists(army) if isinstance(army, LegionArmy) else _Companies(army)


class _Lists(Workshop):
    def __init__(self, army: LegionArmy) -> None:
        self._army, self._listed, self._set = army, army.listed, army.listed.cards
        self._force = battle_force(self._listed.battle_force)
        self._units = {_UNIT + card.id: card for card in self._set.units}
        self._upgrades = {card.id: card for card in self._set.upgrades}
        self._recruits = [
            _item(self._set.equipped(FieldedUnit(c))) for c in self._set.units if self._serves(c)
        ]
        self._options = cache(self._list_options)
        self.items = tuple(map(_item, self._listed.fielded()))
        self.limit = army.verdict.limit

    def name(self, card: str) -> str:
        if card in self._units:
            return self._set._unit_names.label(self._units[card])
        return self._upgrades[card].name

    def cost(self, card: str) -> int:
        return (self._units.get(card) or self._upgrades[card]).points

    def recruits(self) -> Sequence[Item]:
        return self._recruits

    def upgrades_for(self, item: Item) -> Sequence[str]:
        return self._options(item)

    def equip(self, item: Item, upgrade: str, chance: random.Random) -> Item:
        held = item.upgrades
        rivals = [card for card in held if self._upgrades[card].slot == self._upgrades[upgrade].slot]
        if rivals and self._outfitted(Item(item.card, (*held, upgrade)))._overfilled:
            dropped = rivals[int(chance.random() * len(rivals))]
            held = tuple(card for card in held if card != dropped)
        return Item(item.card, tuple(sorted((*held, upgrade))))

    def army(self, items: Items) -> Army:
        units = map(self._fielded, items)
        entries = tuple(
            Entry(
                unit.card.name,
                tuple(card.name for card in unit.upgrades),
                unit,
                unit.card.name,
                f"units[{place}]",
            )
            for place, unit in enumerate(units)
        )
        size = self._army.verdict.format
        listed = replace(self._listed, entries=entries, stated_points=None)
        return LegionArmy(self._army.name, check_list(listed, format=size, points=self.limit))

    def saved(self, army: Army) -> dict[str, Any]:
        assert isinstance(army, LegionArmy)
        return as_export(replace(army.listed, stated_format=army.verdict.format))

    def _serves(self, card: UnitCard) -> bool:
        if not card.points:  # the cards do not know its price
            return False
        if self._force:
            return self._force.rank_of(card) is not None
        return self._listed.faction in (card.faction, *card.hired_by)

    def _fielded(self, item: Item) -> FieldedUnit:
        return FieldedUnit(self._units[item.card], tuple(self._upgrades[card] for card in item.upgrades))

    def _outfitted(self, item: Item) -> FieldedUnit:
        return self._force.outfitted(self._fielded(item)) if self._force else self._fielded(item)

    def _list_options(self, item: Item) -> list[str]:
        return [card.id for card in fitting(self._set, self._outfitted(item), self._listed.faction)]


def _item(unit: FieldedUnit) -> Item:
    return Item(_UNIT + unit.card.id, tuple(sorted(card.id for card in unit.upgrades)))


class _Companies(Workshop):
    def __init__(self, company: Company) -> None:
        self._company, self._library = company, company.library
        self.items = tuple(Item(fighter.name) for fighter in company.fighters)
        self.limit = company.verdict.limit

    def name(self, card: str) -> str:
        return card

    def cost(self, card: str) -> int:
        return self._library[card].cost

    def recruits(self) -> Sequence[Item]:
        """The built-in profiles are invented, so they join only a company that has one of them already."""
        examples = builtin()
        mixes = any(examples.get(fighter.name) == fighter for fighter in self._company.fighters)
        known = (one for one in self._library.values() if mixes or examples.get(one.name) != one)
        return [Item(one.name) for one in known if one.cost and one.rank != "lemure"]

    def army(self, items: Items) -> Army:
        fighters = tuple(self._library[item.card] for item in items)
        verdict = replace(
            self._company.verdict,
            units=tuple(companies.CheckedUnit(fighter.name, fighter.cost) for fighter in fighters),
            problems=tuple(companies.problems(fighters, self.limit, self._company.house_rules.switches)),
        )
        return replace(self._company, fighters=fighters, verdict=verdict)

    def saved(self, army: Army) -> dict[str, Any]:
        assert isinstance(army, Company)
        usual, rules = Rules().switches, army.house_rules
        written = {
            "rules": army.rules,
            "name": army.verdict.name,
            "points": self.limit,
            "switches": {name: value for name, value in rules.switches.items() if value != usual[name]},
            "effects": rules.effects,
            "fighters": [{"name": fighter.name} for fighter in army.fighters],
            "cards": [
                profile_data(one) for name, one in army.profiles().items() if builtin().get(name) != one
            ],
        }
        return {key: value for key, value in written.items() if value}
