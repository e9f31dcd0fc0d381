"""A set of cards, and the cards built into Enfilade."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence, Sized
from functools import cache, cached_property
from typing import Any, TypeVar

from enfilade._common import limits, rule_sets, values
from enfilade.cards import notation, plain
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, BattleCard, Card, CommandCard, UnitCard, UpgradeCard
from enfilade.cards.names import Names, means_own_weapon
from enfilade.errors import Error, quoted

Record = TypeVar("Record", bound=Card)

FORMAT = "enfilade-cards"
VERSION = 1
_MORE_CARDS = {
    "2018": "The built-in 2018 cards are only a starter set: add your own with `--cards FILE` or `cards=`",
    "2026": "The built-in cards are only a starter set: pass Legion HQ's cards.json with `--cards FILE` or "
    "`cards=`, or keep it for every command but `baseline` with `enfilade cards import FILE`",
}


class CardSet:
    """Cards of one edition, found by forgiving names. Treat it as read-only.

    `source` says where they came from. `problems` names each card that could not be read, with the reason.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        *,
        edition: str = "2026",
        source: str = "",
        problems: Iterable[str] = (),
        _checked: bool = False,
    ) -> None:
        every = values.listed(cards, "cards", len(plain.KINDS) * limits.CARDS)
        if not _checked:
            every = [_checked_card(card, f"cards[{index}]") for index, card in enumerate(every)]
        self.units = tuple(card for card in every if isinstance(card, UnitCard))
        self.upgrades = tuple(card for card in every if isinstance(card, UpgradeCard))
        self.commands = tuple(card for card in every if isinstance(card, CommandCard))
        self.battle_cards = tuple(card for card in every if isinstance(card, BattleCard))
        self.edition = values.word(edition, "edition", ("2018", "2026"))
        self.source = values.instance(source, str, "source")
        self.problems = tuple(
            values.instance(line, str, "problems")
            for line in values.listed(problems, "problems", limits.CARDS)
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.units, *self.upgrades, *self.commands, *self.battle_cards)

    @property
    def _advice(self) -> str:
        """The sentence to add when a name is unknown, if more cards are to be had."""
        return f". {_MORE_CARDS[self.edition]}" if self.source.startswith("built-in") else ""

    @cached_property
    def _unit_names(self) -> Names[UnitCard]:
        return Names("unit", self.units, self._advice)

    @cached_property
    def _upgrade_names(self) -> Names[UpgradeCard]:
        return Names("upgrade", self.upgrades, self._advice)

    @cached_property
    def _command_names(self) -> Names[CommandCard]:
        return Names("command card", self.commands, self._advice)

    @cached_property
    def _battle_card_names(self) -> Names[BattleCard]:
        return Names("battle card", self.battle_cards, self._advice)

    def _names(self, kind: str) -> Names[Any]:
        """The names of the "units", "upgrades", "commands" or "battle_cards"."""
        names: Names[Any] = getattr(self, f"_{kind[:-1]}_names")
        return names

    def unit(self, name: str, *, faction: str | None = None, field: str = "unit") -> UnitCard:
        """The unit of this name. The army's `faction` settles a name that several share."""
        army = _army(faction)
        return self._unit_names.one(
            name, lambda card: not army or army in (card.faction, *card.hired_by), field
        )

    def upgrade(
        self,
        name: str,
        *,
        on: FieldedUnit | UnitCard | None = None,
        faction: str | None = None,
        field: str = "upgrade",
    ) -> UpgradeCard:
        """The upgrade of this name, preferring those that the unit and the army could take."""
        unit = None if on is None else self._fielded(on, "on")
        army = _army(faction)
        if not army and unit and unit.card.faction in SIDES:
            army = unit.card.faction

        def fits(card: UpgradeCard) -> bool:
            in_army = not army or card.faction not in SIDES or card.faction == army
            return in_army and not (unit and unit.misfit(card, SIDES.get(army)))

        card = self._upgrade_names.one(name, fits, field)
        if unit and means_own_weapon(name, unit.card, card):
            cause = f"{quoted(name.strip())} is a weapon of {unit.card.name}, not an upgrade"
            raise Error(f"{cause}: choose weapons with `--weapon` or `weapons=`", field)
        return card

    def field(
        self,
        unit: str | UnitCard | FieldedUnit,
        upgrades: Sequence[str] = (),
        *,
        faction: str | None = None,
        field: str = "unit",
    ) -> FieldedUnit:
        """A unit with its upgrades, as in "Stormtroopers + DLT-19", and with any that it must equip.

        An upgrade that it could never take is refused.
        """
        names = notation.items(upgrades, f"{field}.upgrades", "+")
        if isinstance(unit, str):
            first, *more = [unit] if self._unit_names.exactly(unit[:999]) else unit.split("+")
            names = notation.items(more + names, field)
            unit = self.unit(first, faction=faction, field=field)
        if not isinstance(unit, UnitCard | FieldedUnit):
            raise Error(f"must be the name of a unit, not {quoted(unit)}", field)
        fielded = given = self._fielded(unit, field)
        for name in names:
            card = self.upgrade(name, on=fielded, faction=faction, field=field)
            fielded = FieldedUnit(fielded.card, (*fielded.upgrades, card))
        for card in fielded.upgrades[len(given.upgrades) :]:
            if reason := fielded.misfit(card):
                raise Error(reason, field)
        return fielded if isinstance(unit, FieldedUnit) else self.equipped(fielded)

    def equipped(self, unit: FieldedUnit) -> FieldedUnit:
        """The unit with the upgrades that its Equip keyword demands."""
        unit = self._fielded(unit, "unit")
        lacking = set(unit.card.equip) - {card.id for card in unit.upgrades}
        if not lacking:
            return unit
        return FieldedUnit(
            unit.card, (*unit.upgrades, *(card for card in self.upgrades if card.id in lacking))
        )

    def label(self, unit: FieldedUnit) -> str:
        """A fielded unit's name, with a title or a faction where another unit shares it."""
        unit = self._fielded(unit, "unit")
        return " + ".join([self._unit_names.label(unit.card), *(card.name for card in unit.upgrades)])

    def _fielded(self, unit: object, field: str) -> FieldedUnit:
        """A unit or its card, in which any card from outside this set has been checked."""
        given = FieldedUnit(unit) if isinstance(unit, UnitCard) else values.instance(unit, FieldedUnit, field)

        def sound(card: object, kind: type[Record]) -> Record:
            known = values.instance(card, kind, field)
            return known if id(known) in self._identities else _checked_card(known, field)

        upgrades = notation.items(given.upgrades, f"{field}.upgrades")
        return FieldedUnit(sound(given.card, UnitCard), tuple(sound(card, UpgradeCard) for card in upgrades))

    @cached_property
    def _identities(self) -> set[int]:
        return set(map(id, self.cards))

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits that change when any card does, whatever the cards' order or source."""
        from enfilade._common.digests import hash_of

        cards = sorted(map(json.JSONEncoder(sort_keys=True).encode, map(plain.written, self.cards)))
        return hash_of("\n".join(cards).encode())

    def to_dict(self) -> dict[str, Any]:
        """The set in Enfilade's card format, which `from_dict` reads."""
        cards = {kind: plain.written(getattr(self, kind)) for kind in plain.KINDS}
        head = {"format": FORMAT, "version": VERSION, "edition": self.edition, "source": self.source}
        return {**head, "problems": list(self.problems), **cards}

    @classmethod
    def from_dict(cls, data: object) -> CardSet:
        from enfilade.cards import fields

        top = values.table(data, "", argument="data")
        values.word(top.get("format"), "format", [FORMAT])
        values.version(top.get("version"), VERSION, "card set")
        values.only_keys(top, ["format", "version", "edition", "source", "problems", *plain.KINDS], "")
        for key in ("problems", *plain.KINDS):
            if not isinstance(top.setdefault(key, []), list):
                raise Error(f"must be a list, not {quoted(top[key])}", key)
            check_count(top[key])
        cards: dict[tuple[str, str], Card] = {}
        for key, kind in plain.KINDS.items():
            for index, table in enumerate(top[key]):
                card = fields.read(kind, table, f"{key}[{index}]")
                if cards.setdefault((key, card.id), card) is not card:
                    raise Error(f"{quoted(card.id)} is the id of an earlier card too", f"{key}[{index}].id")
        return cls(
            cards.values(),
            edition=top.get("edition", "2026"),
            source=top.get("source", ""),
            problems=top["problems"],
            _checked=True,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return CardSet.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<CardSet {self.source}: {len(self.units)} units, {len(self.upgrades)} upgrades>"


def _checked_card(card: Record, field: str) -> Record:
    from enfilade.cards import fields

    return fields.checked(card, field)


def _army(faction: object) -> str:
    is_given = faction is not None and not (isinstance(faction, str) and not faction)
    return notation.faction(faction, "faction") if is_given else ""


def check_count(cards: Sized) -> None:
    if len(cards) > limits.CARDS:
        raise Error(f"has more than the limit of {limits.CARDS:,} cards")


def builtin(rules: str = rule_sets.DEFAULT) -> CardSet:
    """The starter cards for a rule set. The preview rules use the 2018 cards."""
    return _builtin(rule_sets.EDITIONS[rule_sets.read_legion(rules)])


@cache
def _builtin(edition: str) -> CardSet:
    data = packaged(edition)
    every = (plain.unchecked(kind, table) for key, kind in plain.KINDS.items() for table in data.get(key, ()))
    cards = CardSet(every, edition=edition, source=data["source"], _checked=True)
    cards.hash = data["hash"]  # working it out would slow a first answer; a test keeps it true
    return cards


def packaged(name: str) -> Any:
    """One of the JSON files that ship with this package."""
    with open(os.path.join(os.path.dirname(__file__), "data", f"{name}.json"), encoding="utf-8") as file:
        return json.load(file)
