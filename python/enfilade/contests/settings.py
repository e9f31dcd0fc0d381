"""The missions and tables on which a contest is played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from enfilade._common import limits, rule_sets, values
from enfilade.cards.card_set import CardSet
from enfilade.contests.armies import Army, Company
from enfilade.helldorado import layouts
from enfilade.legion import missions
from enfilade.legion.army.army_list import ArmyList
from enfilade.play.battle import Battle, load_battle

Names = str | Sequence[str] | None

_ON_POINTS = "Points destroyed"
_ENOUGH_TO_ALTERNATE = 12


class Setting(NamedTuple):
    """A battle without its armies. `advantage` is a format, and which of its own each army takes."""

    mission: str
    table: str
    battle: dict[str, Any]
    advantage: tuple[str, int] | None = None


def for_armies(armies: Sequence[Army], mission_names: Names, table_names: Names) -> list[Setting]:
    """Every mission on every table, in an order that changes both at each step."""
    first = armies[0]
    if isinstance(first, Company):
        effects = {
            k: v for army in armies if isinstance(army, Company) for k, v in army.house_rules.effects.items()
        }
        common = {"rules": first.rules, "switches": first.house_rules.switches, "effects": effects}
        [mission] = _chosen(mission_names, [_ON_POINTS], "missions")
        names = _chosen(table_names, list(layouts.TABLES), "tables")
        return [Setting(mission, name, common | {"terrain": layouts.terrain(name)}) for name in names]
    tables = _chosen(table_names, missions.tables(first.format), "tables")
    if first.rules != rule_sets.DEFAULT:
        [mission] = _chosen(mission_names, [_ON_POINTS], "missions")
        common = {"rules": first.rules, "mission": {"victory": "points"}}
        return [Setting(mission, name, common | {"table": name}) for name in tables]
    objectives = _chosen(mission_names, missions.objectives(first.format), "missions")
    return list(_with_battle_cards(objectives, tables, first.format))


def seatings(places: Sequence[Setting]) -> list[tuple[int, bool]]:
    """Each setting's number, and whether the second army takes the first seat there.

    Where each mission and each table still gets both seats equally, a setting has only one seating, since
    reading a battle costs as much as ten games.
    """
    cards, tables = (list(dict.fromkeys(place[part] for place in places)) for part in (0, 1))
    if len(places) < _ENOUGH_TO_ALTERNATE or len(cards) % 2 or len(tables) % 2:
        return [(number, flipped) for number in range(len(places)) for flipped in (False, True)]
    return [
        (number, (2 * cards.index(place.mission) // len(cards) + tables.index(place.table)) % 2 == 1)
        for number, place in enumerate(places)
    ]


def battle_in(setting: Setting, sides: Sequence[dict[str, Any]], cards: CardSet | None) -> Battle:
    """`sides` each have a name, and either a `company` or a `list` that has been read."""
    if setting.advantage is not None:
        sides = [side | {"advantage": _advantage(side["list"], *setting.advantage)} for side in sides]
    title = " against ".join(side["name"] for side in sides)
    return load_battle(setting.battle | {"title": title, "sides": sides}, cards=cards)


def _advantage(army: ArmyList, format: str, number: int) -> str:
    """One of the advantages in an army's battle deck, or of all that it may take if it names none."""
    allowed = missions.advantages(format, army.faction)
    held = set(map(values.fold, army.battle_cards))
    own = [name for name in allowed if values.fold(name) in held] or allowed
    return own[number % len(own)]


def _with_battle_cards(objectives: Sequence[str], tables: Sequence[str], format: str) -> Iterator[Setting]:
    secondaries = missions.secondaries(format)
    for lap in range(len(tables)):
        for place, objective in enumerate(objectives):
            table = tables[(place + lap) % len(tables)]
            mission = {"objective": objective, "secondary": secondaries[(place + 7 * lap) % len(secondaries)]}
            battle = {"rules": rule_sets.DEFAULT, "table": table, "mission": mission}
            yield Setting(objective, table, battle, advantage=(format, place + 5 * lap))


def _chosen(given: Names, known: Sequence[str], field: str) -> list[str]:
    if given is None:
        return list(known)
    names = values.listed(given, field, limits.CARD_LIST) if isinstance(given, list | tuple) else [given]
    return list(dict.fromkeys(values.word(name, field, known) for name in names)) or list(known)
