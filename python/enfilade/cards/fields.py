"""Cards to and from plain tables. Built-in cards, imported cards and users' own files share these keys."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from enfilade._common import limits, values
from enfilade._core import legion_cards
from enfilade.cards import notation
from enfilade.cards.model import (
    GAPS,
    Ability,
    BattleCard,
    Card,
    CommandCard,
    Dice,
    Keyword,
    Range,
    Restriction,
    UnitCard,
    UpgradeCard,
    Weapon,
    has,
)
from enfilade.cards.notation import choice, items, text
from enfilade.errors import Error, quoted

Reader: TypeAlias = Callable[[Any, str], Any]
Record = TypeVar("Record", bound=Card | Weapon)

KINDS: dict[str, type[Card]] = {
    "units": UnitCard,
    "upgrades": UpgradeCard,
    "commands": CommandCard,
    "battle_cards": BattleCard,
}


def _number(least: int = 0, most: int = limits.CARD_NUMBER) -> Reader:
    return lambda value, field: values.whole(value, field, least, most)


def _or_dash(read: Reader, blank: object = None) -> Reader:
    def read_or_blank(value: object, field: str) -> object:
        is_dash = isinstance(value, str) and value.strip().lower() in ("", "-", "\u2013", "\u2014", "none")
        return blank if is_dash or value is None else read(value, field)

    return read_or_blank


def _each(read: Reader, separators: str = ";|\n") -> Reader:
    return _or_dash(lambda value, field: tuple(read(v, field) for v in items(value, field, separators)), ())


def _name(value: object, field: str) -> str:
    name = text(value, field)
    if not any(map(str.isalnum, name)):
        raise Error(f"must have a letter or a digit in it, not {quoted(value)}", field)
    return name


def _unit_type(value: object, field: str) -> str:
    kind = values.fold(text(value, field)).replace("infantry", "trooper").replace("repulser", "repulsor")
    if not kind.endswith(("trooper", "vehicle")):
        raise Error(f'must be a kind of trooper or vehicle ("ground vehicle"), not {quoted(value)}', field)
    return kind


_defense = choice(("red", "white"), r="red", w="white")
_TESTS: dict[str, Reader] = {
    **dict.fromkeys(("name", "title", "affiliation", "keyword"), _name),
    "faction": notation.faction,
    "rank": notation.rank,
    "type": _unit_type,
    "slot": notation.slot,
    "defense": _defense,
    "side": choice(("light", "dark"), light_side="light", dark_side="dark"),
}


def restriction(value: Any, field: str, depth: int = 0) -> Restriction:
    """A table of tests that must all pass, in which a list offers alternatives; or just units' names."""
    if depth > limits.NESTING:
        raise Error(f"is nested deeper than the limit of {limits.NESTING} levels", field)
    tests = values.table(value if isinstance(value, Mapping) else {"name": value}, field)
    values.only_keys(tests, [*_TESTS, "all", "any", "not"], field)
    parts = []
    for test, wanted in tests.items():
        where = values.path(field, test)
        options = [wanted] if isinstance(wanted, Mapping) else items(wanted, where)
        if test in _TESTS:
            parts.append(_joined("any", [Restriction(test, _TESTS[test](one, where)) for one in options]))
        else:
            parts.append(_joined(test, [restriction(one, where, depth + 1) for one in options]))
    return _joined("all", parts)


def _joined(how: str, parts: list[Restriction]) -> Restriction:
    return parts[0] if len(parts) == 1 and how != "not" else Restriction(how, parts=tuple(parts))


def _weapon(value: object, field: str) -> Weapon:
    if isinstance(value, str):  # a spreadsheet's "Blaster / 1-3 / 2 black / Pierce 1"
        cells = [cell.strip() for cell in value.split(" / ")]
        if len(cells) not in (3, 4):
            raise Error(f'must be "name / range / dice / keywords", not {quoted(value)}', field)
        value = dict(zip(("name", "range", "dice", "keywords"), cells, strict=False))
    weapon = read(Weapon, value, field)
    if weapon.range is None and not (has(weapon.keywords, "overrun") or has(weapon.keywords, "added_dice")):
        raise Error("is missing, and only an Overrun weapon has none", values.path(field, "range"))
    return weapon


def _ability(value: object, field: str) -> Ability:
    given = values.table(value, field)
    values.only_keys(given, _ABILITY_KEYS, field)
    made: dict[str, Any] = {"when": "", "do": ""}
    for key, item in given.items():
        where = values.path(field, key)
        if key in ("may", "hint"):
            made[key] = values.flag(item, where) if key == "may" else values.whole(item, where, -9, 9)
        else:
            made[_ABILITY_KEYS[key]] = "; ".join(text(part, where) for part in items(item, where, ";\n"))
    return Ability(**made)


def abilities(value: object, field: str, *, of_command: bool = False) -> tuple[Ability, ...]:
    """A card's abilities, each of which the core has understood."""
    if isinstance(value, str):
        raise Error('must be a list of tables such as { when = "ordered", do = "gain aim 1" }', field)
    tables = [value] if isinstance(value, Mapping) else items(value, field)
    found = tuple(_ability(table, f"{field}[{index}]") for index, table in enumerate(tables))
    legion_cards.abilities_in_words(written(found), of_command, field)
    return found


_ABILITY_KEYS = {"if" if name == "condition" else name: name for name in Ability._fields}
_READERS: dict[str, Reader] = {
    "abilities": _or_dash(abilities, ()),
    "permanent": values.flag,
    **dict.fromkeys(("id", "name"), _name),
    **dict.fromkeys(("title", "affiliation", "group", "battle_force", "builder_id"), _or_dash(text, "")),
    **dict.fromkeys(("aliases", "commanders", "equip", "lets_take", "oddities"), _each(_name)),
    **dict.fromkeys(("slots", "adds_slots", "must_fill"), _each(notation.slot, ";|\n,")),
    **dict.fromkeys(
        ("keywords", "card_keywords", "effects", "conditional", "removes"), _or_dash(notation.keywords, ())
    ),
    **dict.fromkeys(
        ("unique_title", "exhaust", "expend", "two_sided", "returns_to_hand", "needs_all", "needs_no_slot"),
        values.flag,
    ),
    **dict.fromkeys(
        ("only", "no_slot_for", "adds_slots_for", "never_with", "discount_with"), _or_dash(restriction)
    ),
    **dict.fromkeys(("health", "courage", "resilience", "limit", "orders"), _or_dash(_number(1))),
    "action": _or_dash(choice(("none", "card", "free")), "none"),
    "attack_surge": _or_dash(choice(("none", "hit", "crit"), h="hit", c="crit", critical="crit"), "none"),
    "base_mm": _or_dash(_number(10, 300)),
    "defense": _defense,
    "defense_surge": _or_dash(choice(("none", "block"), b="block"), "none"),
    "dice": notation.dice,
    "discount": _number(0, 999),
    "faction": _or_dash(notation.faction, ""),
    "gaps": _each(choice(GAPS)),
    "hired_by": _each(notation.faction, ";|\n,"),
    "kind": choice(("primary", "secondary", "advantage")),
    "minis": _number(),
    "new_rank": _or_dash(notation.rank, ""),
    "pips": _number(0, 4),
    "points": _number(-999, 9999),
    "range": _or_dash(notation.reach),
    "rank": notation.rank,
    "slot": notation.slot,
    "type": _unit_type,
    "weapons": _each(_weapon),
}
# Where one kind of card reads a key in its own way.
_OWN_READERS: dict[tuple[type, str], Reader] = {
    (CommandCard, "abilities"): _or_dash(lambda value, field: abilities(value, field, of_command=True), ()),
    (UnitCard, "faction"): notation.faction,
    (UnitCard, "health"): _number(1),
    (UnitCard, "speed"): _number(0, 3),
    (UpgradeCard, "speed"): _number(-3, 3),
    (UpgradeCard, "courage"): _number(-9, 9),
}


def read_keys(kind: type[Record], table: object, field: str) -> dict[str, Any]:
    """The checked values of whichever of a card's keys the table gives."""
    given = values.table(table, field)
    values.only_keys(given, kind._fields, field)
    return {
        key: (_OWN_READERS.get((kind, key)) or _READERS[key])(value, values.path(field, key))
        for key, value in given.items()
    }


def read(kind: type[Record], table: object, field: str) -> Record:
    """A whole card or weapon. A card without an id takes one from its name."""
    given = read_keys(kind, table, field)
    if "id" in kind._fields and "id" not in given and "name" in given:
        given["id"] = slug(given["name"], given.get("title", ""))
    for key in sorted(kind._fields, key=lambda key: key != "name"):
        if key not in given and key not in kind._field_defaults:
            raise Error("is missing", values.path(field, key))
    made: Any = kind
    record: Record = made(**given)
    return record


def checked(card: Record, field: str) -> Record:
    """A card that was made in Python, held to the same rules as one in a file."""
    if not isinstance(card, tuple(KINDS.values())):
        raise Error(f"must be a card, not {quoted(card)}", field)
    try:
        table = written(card)
    except (AttributeError, TypeError, ValueError):
        raise Error("holds a value of the wrong type", field) from None
    return read(type(card), table, field)


def slug(*words: str) -> str:
    return values.fold(" ".join(words)).replace("_", "-")


def written(value: Any) -> Any:
    """A card, or a part of one, as plain data that `read` takes back. Defaults are left out."""
    if not isinstance(value, tuple):
        return value
    kind: Any = type(value)
    if kind is tuple:
        return list(map(written, value))
    if kind in (Keyword, Dice, Range):
        return str(value)
    if isinstance(value, Restriction):
        return {value.test: value.value or written(value.parts)}
    defaults = kind._field_defaults
    pairs = zip(kind._fields, value, strict=True)
    table = {key: written(item) for key, item in pairs if key not in defaults or item != defaults[key]}
    if kind is Ability:
        return {key: table[name] for key, name in _ABILITY_KEYS.items() if name in table}
    return table
