"""The shape of a card in a file. Imported cards and users' own files share these keys."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from enfilade._common import limits, shapes, values
from enfilade._common.shapes import Shape, also, between, dash_means, parsed
from enfilade._core import legion_cards
from enfilade.cards import notation
from enfilade.cards.model import GAPS, Ability, Card, CommandCard, UnitCard, UpgradeCard, Weapon, has
from enfilade.cards.plain import KEYWORD_LISTS, RESTRICTIONS
from enfilade.cards.plain import KINDS as KINDS
from enfilade.cards.plain import slug as slug
from enfilade.cards.plain import written as written
from enfilade.cards.restrictions import restriction as restriction
from enfilade.errors import Error, quoted

Record = TypeVar("Record", bound=Card | Weapon)

COMMAND_TERMS = ("receivers", "nominee", "playable_if")


def _phrases(value: object, field: str) -> str:
    return "; ".join(notation.text(part, field) for part in notation.items(value, field, ";\n"))


_Phrases = Annotated[str, parsed(_phrases)]


class _Ability(Shape, rename={"condition": "if"}, frozen=True):
    when: _Phrases = ""
    do: _Phrases = ""
    on: _Phrases = ""
    condition: _Phrases = ""
    who: _Phrases = ""
    cost: _Phrases = ""
    may: bool = False
    until: _Phrases = ""
    limit: _Phrases = ""
    hint: Annotated[int, between(-9, 9)] | None = None
    in_hand: bool = False


def abilities(value: object, field: str, *, of_command: bool = False) -> tuple[Ability, ...]:
    """A card's abilities, each of which the core has understood."""
    if isinstance(value, str):
        raise Error('must be a list of tables such as { when = "ordered", do = "gain aim 1" }', field)
    tables = [value] if isinstance(value, Mapping) else notation.items(value, field)
    given = shapes.read(tuple[_Ability, ...], tables, field)
    found = tuple(Ability(**msgspec.structs.asdict(ability)) for ability in given)
    legion_cards.abilities_in_words(written(found), of_command, field)
    return found


def command_term(key: str, value: object, field: str) -> str:
    """One of COMMAND_TERMS, which the core has understood."""
    text = _phrases(value, field)
    legion_cards.check_command_term(key, text, field)
    return text


def weapons(value: object, field: str) -> tuple[Weapon, ...]:
    return tuple(_weapon(one, field) for one in notation.items(value, field, ";|\n"))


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


def _by(parse: shapes.Parser) -> Any:
    return Annotated[Any, parsed(parse)]


def _number(least: int = 0, most: int = limits.CARD_NUMBER) -> Any:
    return Annotated[int, between(least, most)]


def _number_or_dash(least: int, most: int = limits.CARD_NUMBER) -> Any:
    return Annotated[_number(least, most) | None, dash_means(None)]


def _or_dash(parse: shapes.Parser, blank: object = None) -> Any:
    return Annotated[Any, parsed(parse), dash_means(blank)]


def _each(parse: shapes.Parser, separators: str = ";|\n") -> Any:
    return _or_dash(
        lambda value, field: tuple(parse(v, field) for v in notation.items(value, field, separators)), ()
    )


_FLAGS = ("unique_title", "exhaust", "expend", "two_sided", "returns_to_hand", "needs_all", "needs_no_slot")
_TYPES: dict[str, Any] = {
    **dict.fromkeys(("id", "name"), _by(notation.name)),
    **dict.fromkeys(
        ("title", "affiliation", "group", "battle_force", "builder_id", "unmodelled"),
        _or_dash(notation.text, ""),
    ),
    **dict.fromkeys(("aliases", "commanders", "equip", "lets_take", "oddities"), _each(notation.name)),
    **dict.fromkeys(("slots", "adds_slots", "must_fill"), _each(notation.slot, ";|\n,")),
    **dict.fromkeys(KEYWORD_LISTS, _or_dash(notation.keywords, ())),
    **dict.fromkeys((*_FLAGS, "permanent", "outlasts_minis", "one_mini"), bool),
    **{key: _or_dash(partial(command_term, key), "") for key in COMMAND_TERMS},
    **dict.fromkeys(RESTRICTIONS, _or_dash(restriction)),
    **dict.fromkeys(("health", "courage", "resilience", "limit"), _number_or_dash(1)),
    "abilities": _or_dash(abilities, ()),
    "action": Annotated[Literal["none", "card", "free"], dash_means("none")],
    "attack_surge": Annotated[
        Literal["none", "hit", "crit"], also(h="hit", c="crit", critical="crit"), dash_means("none")
    ],
    **dict.fromkeys(("base_mm", "base_length_mm", "silhouette_mm"), _number_or_dash(10, 300)),
    "defense": _by(notation.defense),
    "defense_surge": Annotated[Literal["none", "block"], also(b="block"), dash_means("none")],
    "dice": _by(notation.dice),
    "discount": _number(0, 999),
    "faction": _or_dash(notation.faction, ""),
    "gaps": _each(notation.choice(GAPS)),
    "hired_by": _each(notation.faction, ";|\n,"),
    "kind": Literal["primary", "secondary", "advantage"],
    "minis": _number(),
    "new_rank": _or_dash(notation.rank, ""),
    "orders": _number_or_dash(0),
    "pips": _number(0, 4),
    "printed_pips": _number_or_dash(0, 4),
    "points": _number(-999, 9999),
    "range": _or_dash(notation.reach),
    "rank": _by(notation.rank),
    "slot": _by(notation.slot),
    "type": _by(notation.unit_type),
    "weapons": _or_dash(weapons, ()),
}
# Where one kind of card has a key in its own way.
_OWN_TYPES: dict[type, dict[str, Any]] = {
    CommandCard: {"abilities": _or_dash(partial(abilities, of_command=True), ())},
    UnitCard: {"faction": _by(notation.faction), "health": _number(1), "speed": _number(0, 3)},
    UpgradeCard: {
        "speed": _number(-3, 3),
        "courage": _number(-9, 9),
        "defense": _or_dash(notation.defense, ""),
    },
}


@cache
def _shape(kind: Any) -> Any:
    """A card's keys, none of them required, since a file may give only those that it changes."""
    types = _TYPES | _OWN_TYPES.get(kind, {})
    members = [(key, types[key], msgspec.UNSET) for key in kind._fields]
    return msgspec.defstruct(kind.__name__, members, bases=(Shape,), namespace={"null_is_absent": False})


def read_keys(kind: type[Record], table: object, field: str) -> dict[str, Any]:
    """The checked values of whichever of a card's keys the table gives."""
    card: Any = kind
    given = msgspec.structs.asdict(shapes.read(_shape(card), table, field))
    return {key: value for key, value in given.items() if value is not msgspec.UNSET}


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
