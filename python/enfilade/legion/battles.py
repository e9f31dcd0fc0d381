"""Reads a Legion battle file. `enfilade.load_battle` is the way in; docs/legion-battles.md has the keys."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from enfilade._common import limits, rule_sets, shapes, terrain, values
from enfilade._core import legion_battle
from enfilade.cards.house_rules import OTHER_KEYS
from enfilade.errors import Error
from enfilade.legion.battle_file import (
    hands,
    migrations,
    missions,
    picture,
    profiles,
    sides,
    starts,
    switches,
)
from enfilade.legion.battle_file.library import Library
from enfilade.legion.battle_file.plan import Command, Enlisted, Inputs, Plan, Unit
from enfilade.legion.battle_file.tables import SYNONYMS, VERSION, BattleTable
from enfilade.play import paths, setup

_FACINGS = [f" facing {degrees}\N{DEGREE SIGN}" for degrees in range(360)]


def plan(data: Mapping[str, Any]) -> Plan:
    """The battle with every name resolved. The core checks that it is possible; this does not."""
    return _Reader(data, None, Path()).plan


def inputs(data: Mapping[str, Any]) -> Inputs:
    """What the battle says, with its cards as they are printed."""
    reader = _Reader(data, None, Path())
    units = tuple(
        Enlisted(unit.name, side, *entry.unit, unit.start, entry.given.height)
        for unit, (side, entry) in zip(reader.plan.units, reader.entries, strict=True)
    )
    return Inputs(*reader.plan[:5], units, reader.plan.hands)


def read(data: Mapping[str, Any], *, cards: object = None, folder: Path | None = None) -> setup.Setup:
    """The battle, ready to play."""
    reader = _Reader(data, cards, folder or Path())
    resolved = reader.plan
    return setup.Setup(
        engine=legion_battle.engine(resolved, reader.armies),
        data=reader.self_contained(),
        rules=resolved.rules,
        switches=resolved.switches,
        title=reader.title,
        sides=[side.name for side in reader.sides],
        units=[setup.Unit(unit.name, unit.side) for unit in resolved.units],
        board=picture.board(resolved),
        view=partial(picture.view, resolved),
        names={
            "weapons": [_weapon_names(resolved, index) for index in range(len(resolved.units))],
            "cards": [[card.name for card in unit.cards] for unit in resolved.units],
            "facings": [_FACINGS if unit.notched else [""] for unit in resolved.units],
            "hands": [[card.name for card in hand] for hand in resolved.hands],
            "commands": [[card.name for card in resolved.hands[unit.side]] for unit in resolved.units],
            "points": ["", *(f" {name}" for name in missions.point_names(resolved.mission, resolved.table))],
            "keywords": legion_battle.keyword_abilities(),
        },
        stages=legion_battle.stages(),
        migrate=partial(migrations.migrated, resolved),
        synonyms={"ready": "standby", "retreat": "withdraw"},
        spellings=OTHER_KEYS | SYNONYMS,
        unmodelled=list(dict.fromkeys(reader.unmodelled)),
        notes=[note for side in reader.sides for note in side.notes],
    )


def _weapon_names(resolved: Plan, index: int) -> list[str]:
    """A unit's own weapons, and then those of its command cards."""
    unit = resolved.units[index]
    cards = [card for card in resolved.hands[unit.side] if index in card.characters or not card.characters]
    return [one.name for one in unit.weapons] + [one.name for card in cards for one in card.weapons]


class _Reader:
    def __init__(self, data: Mapping[str, Any], cards: object, folder: Path) -> None:
        given = values.table(data, "")
        values.version(given.get("version", VERSION), VERSION, "battle")
        self.given = given = missions.with_table_laid_out(given)
        top = shapes.read(BattleTable, given)
        rules = rule_sets.read_legion(top.rules)
        self.library = Library(top.cards, cards, rules, folder)
        if len(top.sides) != 2:
            raise Error("a battle needs two, each under [[sides]]", "sides")
        self.sides = [sides.read(side, i, self.library, rules, folder) for i, side in enumerate(top.sides)]
        self.title = top.title
        self.entries = [(index, entry) for index, side in enumerate(self.sides) for entry in side.entries]
        self.names = sides.unique_names([entry for _, entry in self.entries])
        self.unmodelled = [name for side in self.sides for name in side.left_out]

        table = terrain.read_table(given, missions.STANDARD_TABLE, kinds=True)
        advantages, decks = [side.advantage for side in top.sides], [side.deck for side in self.sides]
        self.choices = missions.choose(top.mission, rules, table, advantages, decks)
        mission, table, zones = missions.read(self.choices, rules, table)
        for index, side in enumerate(self.sides):
            if side.zones is not None:
                boxes = [side.zones] if isinstance(side.zones, Mapping) else side.zones
                listed = values.entries(boxes, f"sides[{index}].zones", limits.DEPLOYMENT_ZONES)
                zones[index] = tuple(terrain.zone(box, field, table) for field, box in listed)
        self.switches, self._stored_switches = switches.read(rules, top.switches)
        self.armies = legion_battle.Armies(
            [(entry.unit._in_core, side) for side, entry in self.entries], self.switches
        )
        self.plan = Plan(
            rules=rules,
            switches=self.switches,
            table=table,
            zones=(zones[0], zones[1]),
            mission=mission,
            units=self._units(),
            hands=(self._hand(0), self._hand(1)),
        )

    def _units(self) -> tuple[Unit, ...]:
        units = []
        for name, (side, entry), profile in zip(
            self.names, self.entries, self.armies.profiles(), strict=True
        ):
            unit = profiles.shown(profile, entry.unit, name, side, starts.read(entry.given, entry.field))
            if entry.given.height is not None:
                unit = unit._replace(height=entry.given.height)
            units.append(unit)
            self.unmodelled += profile["unmodelled"]
        for index, (_, entry) in enumerate(self.entries):
            if entry.given.engaged is not None:
                units[index] = starts.in_contact(
                    units[index], entry.given.engaged, units, f"{entry.field}.engaged"
                )
        return tuple(units)

    def _hand(self, side: int) -> tuple[Command, ...]:
        army = {i: (self.names[i], e.unit) for i, (s, e) in enumerate(self.entries) if s == side}
        tables = self.sides[side].hand
        hand = tuple(hands.read(card, army, f"sides[{side}].hand[{i}]") for i, card in enumerate(tables))
        for table, card in zip(tables, hand, strict=True):
            self.unmodelled += hands.unmodelled(table, card, self.switches)
        return hand

    def self_contained(self) -> dict[str, Any]:
        """The battle as plain JSON that needs no file and no other cards."""
        written: list[dict[str, Any]] = [{"name": s.name, "hand": s.hand, "units": []} for s in self.sides]
        for table, side, advantage in zip(written, self.sides, self.choices.advantages, strict=True):
            if advantage:
                table["advantage"] = advantage
            if side.left_out:
                table["unmodelled"] = side.left_out
            if side.zones is not None:
                table["zones"] = _tidied(side.zones)
        keep = self.library.keep
        for name, (index, entry) in zip(self.names, self.entries, strict=True):
            cards = {"unit": keep(entry.unit.card), "upgrades": [keep(card) for card in entry.unit.upgrades]}
            written[index]["units"].append(cards | entry.written | {"name": name})
        data = {
            "version": VERSION,
            "rules": self.plan.rules,
            "title": self.title,
            "switches": self._stored_switches,
            "table": self.given.get("table", missions.STANDARD_TABLE),
            "terrain": _tidied(self.given.get("terrain", [])),
            "mission": _tidied(self.choices.mission),
            "sides": written,
            "cards": self.library.written(),
        }
        return {key: paths.plain(value, key) for key, value in data.items()}


def _tidied(given: Any) -> Any:
    """A part of a file that has been checked, with our spelling of its keys and no stray spaces."""
    if isinstance(given, Mapping):
        return {key: _tidied(value) for key, value in values.table(given, "").items()}
    if isinstance(given, list | tuple):
        return list(map(_tidied, given))
    return given.strip() if isinstance(given, str) else given
