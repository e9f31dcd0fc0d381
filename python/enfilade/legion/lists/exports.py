"""The JSON that Tabletop Admiral and Legion HQ export, and the same shape written in TOML or as a dict."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from enfilade._common import limits, shapes, values
from enfilade._common.shapes import Shape, between, parsed
from enfilade.cards import notation
from enfilade.cards.names import squashed
from enfilade.errors import Error, quoted, unknown
from enfilade.legion.army.formats import FORMATS
from enfilade.legion.lists.draft import Draft, DraftUnit, Mention, within
from enfilade.legion.lists.links import limit_in

Table = TypeVar("Table", bound=Shape)
Text = Annotated[str, parsed(notation.text)]
Points = Annotated[int, between(0, limits.POINTS)]
Count = Annotated[int, between(1, limits.LIST_UNITS)]


class _Card(Shape, frozen=True):
    """An upgrade or a command card that is given as a table. Only its name and count are used."""

    other_keys: ClassVar = {"qty": "count", "quantity": "count", "cost": "points", "type": "slot"}
    null_is_absent: ClassVar = False

    name: Text
    count: Count = 1
    points: Any = None
    slot: Any = None
    pips: Any = None


class _Unit(Shape, frozen=True):
    other_keys: ClassVar = {"unit": "name", "qty": "count", "quantity": "count"}
    null_is_absent: ClassVar = False

    name: Text
    count: Count = 1
    upgrades: Any = ()
    loadout: Any = ()
    points: Any = None


class _List(Shape, frozen=True):
    other_keys: ClassVar = {
        "listname": "name",
        "title": "name",
        "armyfaction": "faction",
        "mode": "format",
        "numactivations": "activations",
        "commandcards": "commands",
        "battlefielddeck": "battle_cards",
    }

    units: Any = None
    name: Text = ""
    faction: Text = ""
    battle_force: Text = ""
    format: Text = ""
    points: Points | None = None
    activations: Points | None = None
    commands: Any = ()
    contingencies: Any = ()
    battle_cards: Any = ()
    rules: Any = None  # read before the cards are chosen
    author: Any = None
    listlink: Any = None


def read_export(data: object) -> Draft:
    draft = Draft(exported=True)
    top = _read(_List, data, "", draft)
    if top.units is None:
        raise Error("is missing: this is not a list as Tabletop Admiral or Legion HQ export one", "units")
    if not isinstance(top.units, list | tuple):
        raise Error(f"must be a list, not {quoted(top.units)}", "units")
    within(len(top.units), limits.LIST_UNITS, "units")
    draft.name, draft.format, draft.battle_force = top.name, top.format, top.battle_force
    draft.points, draft.activations = top.points, top.activations
    if top.faction and not draft.take_allegiance(top.faction):
        draft.notes.append(f"{quoted(top.faction)} is not a known faction, so the units decide it")
    draft.units = [_unit(unit, f"units[{index}]", draft) for index, unit in enumerate(top.units)]
    draft.commands = _mentions(top.commands, "commands", draft)
    draft.contingencies = _mentions(top.contingencies, "contingencies", draft)
    _battle_deck(top.battle_cards, draft)
    # Legion HQ calls every game but Recon "standard", and only its link has the limit.
    if draft.format == "standard" and not top.format and isinstance(top.listlink, str):
        sizes = {size.points: name for name, size in FORMATS["2026"].items()}
        draft.format = sizes.get(limit_in(top.listlink) or 0, draft.format)
    return draft


def _read(shape: type[Table], data: object, field: str, draft: Draft) -> Table:
    """A table without its empty values. Exporters add keys, so a strange one is noted and not refused."""
    spellings = {key: key for key in shape.__struct_fields__} | dict(shape.other_keys)
    ours = {squashed(spelling): key for spelling, key in spellings.items()}
    table = values.table(data, field)
    within(len(table), limits.CARD_LIST, "keys", field or None)
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = ours.get(squashed(written))
        if key is None:
            misspelt = unknown("key", written, spellings, field or None)
            if "upgrades" in misspelt.suggestions[:1] and "upgrades" not in table:
                raise misspelt  # the unit would otherwise be judged without them
            draft.notes.append(f"{values.path(field, 'key')} {quoted(written)} was not read")
        elif key in found:
            raise Error("is given twice", values.path(field, key))
        elif key == "count" or not _is_empty(value):  # an empty count may mean none or one
            found[key] = value
    return shapes.read(shape, found, field)


def _is_empty(value: object) -> bool:
    return (
        value is None or value is False or (isinstance(value, str) and value.strip().lower() in ("", "none"))
    )


def _unit(data: object, field: str, draft: Draft) -> DraftUnit:
    if isinstance(data, str):
        name, _, upgrades = data.partition("+")
        counted = re.match(r" *([0-9]{1,9}) ?[x\u00d7] (.+)", name)
        data = {
            "name": counted[2] if counted else name,
            "count": counted[1] if counted else 1,
            "upgrades": upgrades,
        }
    unit = _read(_Unit, data, field, draft)
    loadout = [card.name for card in _mentions(unit.loadout, f"{field}.loadout", draft)]
    mention = Mention(unit.name, field, count=unit.count)
    return DraftUnit(mention, _mentions(unit.upgrades, f"{field}.upgrades", draft), loadout)


def _mentions(names: object, field: str, draft: Draft) -> list[Mention]:
    """Names from a list, in which an empty slot is null or ""."""
    mentions = []
    for index, item in enumerate([] if names is None else notation.items(names, field, "+;")):
        where = f"{field}[{index}]"
        if isinstance(item, Mapping):
            card = _read(_Card, item, where, draft)
            mentions.append(Mention(card.name, where, count=card.count if card.count > 1 else None))
        elif item is not None and (name := notation.text(item, where)):
            mentions.append(Mention(name, where))
    return mentions


def _battle_deck(deck: object, draft: Draft) -> None:
    # Exporters file today's cards under the first edition's three kinds, so the kinds say nothing.
    piles = values.table(deck, "battle_cards") if isinstance(deck, Mapping) else {"deck": deck}
    within(len(piles), limits.CARD_LIST, "keys", "battle_cards")
    scenario = piles.pop("scenario", None)
    if scenario is not None:
        draft.format = draft.format or notation.text(scenario, "battle_cards.scenario")
    for kind, names in piles.items():
        draft.battle_cards += _mentions(names, f"battle_cards.{kind}", draft)
