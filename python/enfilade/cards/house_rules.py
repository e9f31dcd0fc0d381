"""Users' own TOML, JSON and CSV files, which add cards to a set or change those in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from enfilade._common import spreadsheets, values
from enfilade.cards import fields, notation
from enfilade.cards.card_set import VERSION, CardSet, check_count
from enfilade.cards.model import Card, UnitCard, UpgradeCard
from enfilade.cards.names import Names
from enfilade.errors import Error, quoted

_kind = notation.choice(fields.KINDS, **{kind[:-1]: kind for kind in fields.KINDS}, command_cards="commands")
OTHER_KEYS = {
    "resistance": "resilience",
    "cost": "points",
    "wounds": "health",
    "defence": "defense",
    "weapon": "weapons",
    "ability": "abilities",
}
_REMARKS = ("note", "notes", "comment", "comments", "remarks")
_HEADINGS = ("name", "points", "card", "keywords", *UnitCard._fields, *UpgradeCard._fields, *OTHER_KEYS)
_TELLTALES = {"rank": "units", "slot": "upgrades", "pips": "commands"}


class Change(NamedTuple):
    place: str
    kind: str | None  # a key of fields.KINDS, if the file says
    table: dict[str, Any]


def changes_in_data(data: object, source: str) -> Iterator[Change]:
    top = values.table(data, "")
    values.version(top.pop("version", 1), VERSION, "card file")
    for key, tables in top.items():
        kind = _kind(key, key)
        if not isinstance(tables, list | dict):
            raise Error(f"must be a list of cards, each under [[{key}]], not {quoted(tables)}", key)
        check_count(tables)
        for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
            yield Change(f"{source}, [[{key}]] number {number}", kind, values.table(table, key))


def changes_in_csv(text: str, source: str) -> Iterator[Change]:
    for place, cells in spreadsheets.read_rows(text, source, _HEADINGS):
        says_kind = [
            key for key in ("kind", "type") if values.fold(cells.get(key, "")) in ("unit", "upgrade")
        ]
        column = next((key for key in ("card", *says_kind) if key in cells), None)
        try:
            yield Change(place, column and _kind(cells.pop(column), column), cells)
        except Error as error:
            raise error.within(place) from None


def apply(base: CardSet, changes: Iterable[Change], source: str) -> CardSet:
    """The set with these cards added or changed. A change gives only the keys that differ."""
    cards = {(type(card), card.id): card for card in base.cards}
    seen: dict[tuple[type, str], tuple[Card, str]] = {}
    earlier_cards: dict[str, Card] = {}
    for change in changes:
        try:
            card = _card(base, change, earlier_cards)
            earlier, place = seen.setdefault((type(card), card.id), (card, change.place))
            if earlier != card:
                raise Error(f"{quoted(card.name)} is given twice: it is given differently at {place}", "name")
        except Error as error:
            raise spreadsheets.with_date_hint(error, change.table).within(_place(change, error)) from None
        cards[type(card), card.id] = card
        earlier_cards |= dict.fromkeys(map(values.fold, (card.name, card.full_name)), card)
    if not seen:
        raise Error("holds no cards", source=source)
    return CardSet(
        cards.values(),
        edition=base.edition,
        source=f"{base.source} + {source}",
        problems=base.problems,
        _checked=True,
    )


def _place(change: Change, error: Error) -> str:
    """Where a change is. A fault deep in an ability names its card too."""
    in_ability = (error.field or "").startswith("abilities") and "name" in change.table
    return f"{change.place} ({quoted(change.table['name'])})" if in_ability else change.place


def respelled(given: dict[str, Any]) -> dict[str, Any]:
    """A card's table under the usual keys, without its remarks."""
    table = {}
    for key, value in given.items():
        if OTHER_KEYS.get(key) in given:
            raise Error(f"means the same as {OTHER_KEYS[key]}, which is given too", key)
        if key not in _REMARKS:
            table[OTHER_KEYS.get(key, key)] = value
    return table


def _card(base: CardSet, change: Change, earlier_cards: dict[str, Card]) -> Card:
    table = respelled(change.table)
    if "name" not in table and "id" not in table:
        raise Error("is missing", "name")
    model = table.pop("based_on", None)
    kind = change.kind or next((kind for key, kind in _TELLTALES.items() if key in table), None)
    indexes = [base._names(key) for key in ([kind] if kind else ("units", "upgrades"))]
    name = " ".join(notation.text(table[key], key) for key in _naming_keys(table))

    if model is not None:
        model = notation.text(model, "based_on")
        original = earlier_cards.get(values.fold(model))
        if original is None or (kind and not isinstance(original, fields.KINDS[kind])):
            original = _single(indexes, model, "based_on") or indexes[0].one(model, field="based_on")
        own = {"name": name, "id": fields.slug(name), "title": "", "aliases": ()}
        return _with(original, own | table)
    if existing := _single(indexes, name, "name"):
        # A name that only finds the card does not rename it.
        return _with(existing, {k: v for k, v in table.items() if k not in _naming_keys(table)})
    made = fields.KINDS[kind or "units"]
    earlier = earlier_cards.get(values.fold(name))
    if earlier and not (kind and (type(earlier) is not made or not _missing(made, table))):
        raise Error(f"{quoted(name)} is given twice: put all of its values in one place", "name")
    if kind:
        fields.read_keys(made, table, "")
    if missing := _missing(made, table):
        near = [names.label(card) for names in indexes for card in names.partly(name)[:3]]
        near = near or [label for names in indexes for label in names.nearest(name)]
        needs = ", ".join(missing) if kind else "a rank or a slot"
        raise Error(
            f"{quoted(name)} is not a known card, and a new one needs {needs}{base._advice}", "name", near
        )
    return fields.read(made, table, "")


def _missing(kind: type[Card], table: dict[str, Any]) -> list[str]:
    return [key for key in kind._fields[1:] if key not in table and key not in kind._field_defaults]


def _naming_keys(table: dict[str, Any]) -> list[str]:
    return ["id"] if "id" in table else [key for key in ("name", "title") if key in table]


def _single(indexes: list[Names[Any]], name: str, field: str) -> Card | None:
    found: list[tuple[Names[Any], Card]] = [
        (names, card) for names in indexes for card in names.exactly(name)
    ]
    if len({type(card) for _, card in found}) > 1:
        raise Error(f'{quoted(name)} is both a unit and an upgrade: say which in a "card" column', field)
    if len(found) > 1:
        labels = [names.label(card) for names, card in found]
        raise Error(f"{quoted(name)} could be any of {len(found)} cards", field, labels)
    return found[0][1] if found else None


def _with(card: Card, table: dict[str, Any]) -> Card:
    if "title" not in card._fields:
        table = {key: value for key, value in table.items() if key != "title" or value}
    return card._replace(**fields.read_keys(type(card), table, ""))
