"""What sweeps and baselines ask about: a battle, or the scenario of one attack or exchange."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from enfilade import questions
from enfilade._common import rule_sets, scenarios, values
from enfilade._common.file_kinds import explained
from enfilade.cards import fields, house_rules
from enfilade.cards.card_set import CardSet, builtin
from enfilade.cards.choosing import resolve
from enfilade.cards.model import Card
from enfilade.errors import Error, quoted
from enfilade.helldorado import stats
from enfilade.legion.pools.units import take_unit
from enfilade.legion.scenario import names_units
from enfilade.play import paths
from enfilade.play.battle import Battle, from_file, load_battle


class Scenario(NamedTuple):
    """A scenario that refers to no file, with its cards if it names any."""

    data: dict[str, Any]
    cards: CardSet | None
    unmodelled: tuple[str, ...] = ()  # what was left out when a loaded attack was formed from cards

    def load(self, changes: Mapping[str, Any]) -> Any:
        """The attack or exchange, with the values at some dotted paths replaced."""
        data, cards = copy.deepcopy(self.data), self.cards
        for path, value in changes.items():
            if values.fold(path.split(".")[0]) != "cards":
                _set(data, path, value)
        if cards is None and names_units(data):
            cards = builtin(data["rules"])
        for path, value in changes.items():
            if values.fold(path.split(".")[0]) == "cards":
                if data["rules"] in rule_sets.HELL_DORADO:
                    raise Error("an exchange holds its fighters' stats: vary those, as in attacker.cbt", path)
                if cards is None:
                    raise Error("would change nothing: this scenario names no unit", path)
                # Where the units vary too, a card may be meant for other cells.
                units_vary = any(values.fold(key).endswith(("unit", "upgrades")) for key in changes)
                cards = _with_card_value(cards, path, value, None if units_vary else _fielded(data, cards))
        return questions.load(data, cards=cards)


def is_scenario(data: Mapping[str, Any]) -> bool:
    return "attacker" in data or "defender" in data


def read(source: Any, cards_for: Callable[[str], Any]) -> Battle | Scenario:
    """A file, a dict, or something already loaded. `cards_for` gives the cards once the rules are known."""
    if isinstance(source, Scenario | Battle):
        return source
    if isinstance(source, Mapping):
        data = values.table(source, "")
        if is_scenario(data):
            return _scenario(data, cards_for)
        return load_battle(data, cards=cards_for(str(data.get("rules"))))
    if hasattr(source, "_odds"):
        return _scenario(source.to_dict(), cards_for)._replace(unmodelled=source.unmodelled)
    if not isinstance(source, str | os.PathLike):
        raise Error(f"must be a battle or a scenario, not {quoted(source)}", "source")
    try:
        data = scenarios.read_file(source)
        # A battle's file may name others beside it. Standard input has no folder, and is read only once.
        return read(data, cards_for) if is_scenario(data) or source == "-" else from_file(source, cards_for)
    except Error as error:
        raise explained(error, source, "battle", "attack") from None


def _scenario(data: dict[str, Any], cards_for: Callable[[str], Any]) -> Scenario:
    rules = rule_sets.read(data.get("rules", rule_sets.DEFAULT))
    data = data | {"rules": rules}
    if rules in rule_sets.HELL_DORADO:
        # The complete form has one spelling of each key.
        return Scenario(questions.load(data, cards=cards_for(rules)).to_dict(), None)
    # The form as written keeps the names of units. The built-in cards follow a change of rule set.
    chosen = cards_for(rules)
    cards = None if chosen is None or chosen is builtin(rules) else resolve(chosen, rules)
    return Scenario(paths.plain(data, "scenario"), cards)


def _set(data: dict[str, Any], path: str, value: Any) -> None:
    *tables, key = path.split(".")
    is_exchange = data["rules"] in rule_sets.HELL_DORADO
    if is_exchange and values.fold(key) == "unit":
        raise Error("cannot be varied, since the profile's stats are written in: vary those", path)
    # A scenario leaves out its empty tables, so those on the way are added.
    for depth in range(len(tables)):
        table = ".".join(tables[: depth + 1])
        try:
            paths.get(data, table)
        except Error:
            paths.change(data, {table: {}}, new_keys=True)
    paths.change(data, {path: value}, new_keys=True, spellings=stats.KEY_OF if is_exchange else None)


def _fielded(data: dict[str, Any], cards: CardSet) -> list[Card]:
    tables = values.table(data, "")
    sides = ("attacker", "defender", "guardian")
    units = (take_unit(values.table(tables.get(side, {}), side), side, cards) for side in sides)
    fielded: list[Card] = []
    for unit in filter(None, units):
        fielded += (unit.card, *unit.upgrades)
    return fielded


def _with_card_value(cards: CardSet, path: str, value: Any, fielded: list[Card] | None) -> CardSet:
    """The cards with "cards.NAME.KEY" changed. A name may hold dots of its own."""
    parts = path.split(".")[1:]
    if len(parts) < 2:
        raise Error("must name a card and one of its values, as in cards.Stormtroopers.health", path)
    names = [".".join(parts[:taken]) for taken in range(1, len(parts))]
    indexes: list[Any] = [cards._unit_names, cards._upgrade_names]
    known = [(index, name) for name in names for index in indexes if index.exactly(name)]
    known += [(index, names[0]) for index in indexes if index.partly(names[0])]
    index, name = known[0] if known else (cards._unit_names, names[0])
    card = index.one(name, None, path)
    if fielded is not None and card not in fielded:
        raise Error(f"would change nothing: {card.name} takes no part in this scenario", path)
    table = fields.written(card)
    paths.change(
        table, {".".join(parts)[len(name) + 1 :]: value}, new_keys=True, spellings=house_rules.OTHER_KEYS
    )
    changed = fields.read(type(card), house_rules.respelled(table), f"cards.{name}")
    return CardSet(
        (changed if other is card else other for other in cards.cards),
        edition=cards.edition,
        source=cards.source,
        _checked=True,
    )
