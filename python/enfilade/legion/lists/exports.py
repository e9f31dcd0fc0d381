"""The JSON that Tabletop Admiral and Legion HQ export, and the same shape written in TOML or as a dict."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from enfilade._common import limits, values
from enfilade.cards import notation
from enfilade.errors import Error, quoted, unknown
from enfilade.legion.lists.draft import Draft, DraftUnit, Mention, within

# Each key that is read, with the exporters' spellings of it.
_LIST_KEYS = {
    "name": ("listname", "title"),
    "faction": ("armyfaction",),
    "battle_force": ("battleforce",),
    "format": ("mode",),
    "points": (),
    "activations": ("numactivations",),
    "units": (),
    "commands": ("commandcards", "command_cards"),
    "contingencies": (),
    "battle_cards": ("battlefielddeck",),
    "rules": (),
    "about": ("author", "listlink"),
}
_UNIT_KEYS = {"name": ("unit",), "upgrades": (), "loadout": (), "count": (), "points": ()}


def read_export(data: object) -> Draft:
    draft = Draft(exported=True)
    top = _known(data, _LIST_KEYS, "", draft)
    if "units" not in top:
        raise Error("is missing: this is not a list as Tabletop Admiral or Legion HQ export one", "units")
    draft.name = notation.text(top.get("name", ""), "name")
    draft.format = notation.text(top.get("format", ""), "format")
    draft.battle_force = notation.text(top.get("battle_force", ""), "battle_force")
    if "faction" in top and not draft.take_allegiance(notation.text(top["faction"], "faction")):
        draft.notes.append(f"{quoted(top['faction'])} is not a known faction, so the units decide it")
    if "points" in top:
        draft.points = values.whole(top["points"], "points", 0, limits.POINTS)
    if "activations" in top:
        draft.activations = values.whole(top["activations"], "activations", 0, limits.POINTS)
    if not isinstance(top["units"], list | tuple):
        raise Error(f"must be a list, not {quoted(top['units'])}", "units")
    within(len(top["units"]), limits.LIST_UNITS, "units")
    draft.units = [_unit(unit, f"units[{index}]", draft) for index, unit in enumerate(top["units"])]
    draft.commands = _mentions(top.get("commands"), "commands")
    draft.contingencies = _mentions(top.get("contingencies"), "contingencies")
    _battle_deck(top.get("battle_cards"), draft)
    return draft


def _known(data: object, keys: Mapping[str, tuple[str, ...]], field: str, draft: Draft) -> dict[str, Any]:
    """A table under our keys, without its empty values. Exporters add keys, so a strange one is noted."""
    ours = {spelling: key for key, spellings in keys.items() for spelling in (key, *spellings)}
    table = values.table(data, field)
    within(len(table), limits.CARD_LIST, "keys", field or None)
    found: dict[str, Any] = {}
    for spelling, value in table.items():
        if spelling not in ours:
            misspelt = unknown("key", spelling, ours, field or None)
            if field and "upgrades" in misspelt.suggestions[:1] and "upgrades" not in table:
                raise misspelt  # the unit would otherwise be judged without them
            draft.notes.append(f"{values.path(field, 'key')} {quoted(spelling)} was not read")
        elif ours[spelling] in found and ours[spelling] != "about":
            raise Error("is given twice", values.path(field, ours[spelling]))
        elif not _is_empty(value):
            found[ours[spelling]] = value
    return found


def _is_empty(value: object) -> bool:
    return (
        value is None or value is False or (isinstance(value, str) and value.strip().lower() in ("", "none"))
    )


def _unit(data: object, field: str, draft: Draft) -> DraftUnit:
    if isinstance(data, str):
        name, _, upgrades = data.partition("+")
        data = {"name": name, "upgrades": upgrades}
    table = _known(data, _UNIT_KEYS, field, draft)
    if "name" not in table:
        raise Error("is missing", f"{field}.name")
    mention = Mention(notation.text(table["name"], f"{field}.name"), field)
    mention.count = values.whole(table.get("count", 1), f"{field}.count", 1, limits.LIST_UNITS)
    loadout = [card.name for card in _mentions(table.get("loadout"), f"{field}.loadout")]
    return DraftUnit(mention, _mentions(table.get("upgrades"), f"{field}.upgrades"), loadout)


def _mentions(names: object, field: str) -> list[Mention]:
    """Names from a list, in which an empty slot is null or ""."""
    mentions = []
    for index, item in enumerate([] if names is None else notation.items(names, field, "+;")):
        where = f"{field}[{index}]"
        if isinstance(item, Mapping):
            item = values.table(item, where).get("name", item)
        if item is not None and (name := notation.text(item, where)):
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
        draft.battle_cards += _mentions(names, f"battle_cards.{kind}")
