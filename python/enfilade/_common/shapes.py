"""Reads a file's data into the msgspec structs that declare its shape.

Keys and words are first respelled, so that "Defense Surge" is `defense_surge` and " 3 " is 3. Then msgspec
checks the keys, ranges and lengths, and its refusal is put in our words.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec import Meta, inspect

from enfilade._common import limits, values
from enfilade.errors import Error, quoted, unknown

Kind = TypeVar("Kind")
Parser = Callable[[Any, str], Any]

_BLANKS = ("", "-", "\u2013", "\u2014", "none")
_REFUSAL = re.compile(r"(?:Object \w+ (unknown|required) field `(\w*)`)?.*?(?: - at `\$\.?(.*)`)?", re.DOTALL)


class Shape(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A table in a file. A null in it counts as left out, unless `null_is_absent` is turned off."""

    other_keys: ClassVar[Mapping[str, str]] = {}  # further spellings, each with the key that it means
    null_is_absent: ClassVar[bool] = True


def between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most)


def up_to(entries: int) -> Meta:
    return Meta(max_length=entries)


def parsed(parse: Parser) -> Meta:
    """Marks a value in a notation of its own, such as dice or inches, which `parse(value, field)` reads."""
    return Meta(extra={"parse": parse})


def dash_means(blank: object) -> Meta:
    """What a dash, a null or an empty cell stands for."""
    return Meta(extra={"blank": blank})


def split_at(separators: str) -> Meta:
    """Lets a list be one text, as in a spreadsheet's cell."""
    return Meta(extra={"separator": f"[{re.escape(separators)}]"})


def also(**other_words: str) -> Meta:
    """Further spellings of a Literal's words."""
    return Meta(extra={"other_words": other_words})


Name = Annotated[str, parsed(values.name)]


def read(shape: type[Kind], data: object, field: str = "") -> Kind:
    """The data in that shape. `field` names it in a refusal, and is empty for the top of a file."""
    places: dict[str, tuple[inspect.Type, Any]] = {}
    respelled = _respelled(data, _info(shape), field, places)
    try:
        return msgspec.convert(respelled, shape)
    except msgspec.ValidationError as error:
        raise _refusal(str(error), field, places) from None


_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


@cache
def _members(shape: type[Shape]) -> dict[str, inspect.Type]:
    info: Any = _info(shape)
    return {member.encode_name: member.type for member in info.fields}


def _respelled(value: Any, kind: inspect.Type, field: str, places: dict[str, Any]) -> Any:
    """The value as msgspec takes it. `places` gains the kind and the value of each field."""
    places[field] = kind, value
    match kind:
        case inspect.Metadata():
            extra = kind.extra or {}
            if "blank" in extra and _is_blank(value):
                return extra["blank"]
            if "parse" in extra:
                return extra["parse"](value, field)
            if isinstance(value, str) and "separator" in extra:
                value = [part.strip() for part in re.split(extra["separator"], value) if part.strip()]
            elif isinstance(value, str) and "other_words" in extra:
                value = extra["other_words"].get(values.fold(value[: limits.NAME]), value)
            return _respelled(value, kind.type, field, places)
        case inspect.UnionType(types=(wanted, inspect.NoneType())) if value is not None:
            return _respelled(value, wanted, field, places)
        case inspect.StructType(cls=shape) if issubclass(shape, Shape):
            members = _members(shape)
            return {
                key: _respelled(item, members[key], values.path(field, key), places)
                if key in members
                else item
                for key, item in keys(shape, value, field).items()
            }
        case inspect.CollectionType(item_type=item, max_length=most):
            entries = values.entries(value, field, most or 2**31)
            return [_respelled(entry, item, place, places) for place, entry in entries]
        case inspect.LiteralType(values=words):
            return values.word(value, field, [word for word in words if isinstance(word, str)])
        case inspect.BoolType():
            return values.flag(value, field)
        case inspect.IntType():
            return values.integer(value, field)
    return value


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _BLANKS)


def keys(shape: type[Shape], table: object, field: str) -> dict[str, Any]:
    """A table under the shape's own spelling of its keys, for a reader that must look at it first."""
    members = _members(shape)
    if type(table) is dict and table.keys() <= members.keys() and not shape.null_is_absent:
        return dict(table)  # a stored card set has thousands of these
    found: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for written, value in values.table(table, field).items():
        meant = shape.other_keys.get(written)
        key = meant if meant and meant in members and written not in members else written
        if key in found:
            other = written if written != key else spellings[key]
            cause = f"is given twice, under two names: {other} means the same as {key}"
            raise Error(cause, values.path(field, key))
        spellings[key] = written
        found[key] = value
    return {k: v for k, v in found.items() if v is not None or not shape.null_is_absent or k not in members}


def _refusal(message: str, top: str, places: dict[str, Any]) -> Error:
    parts: Any = _REFUSAL.fullmatch(message)
    fault, key, inner = parts.groups("")
    field = top + inner if inner[:1] in ("", "[") else values.path(top, inner)
    kind, value = places.get(field, (None, None))
    if fault == "required":
        return Error("is missing", values.path(field, key))
    if fault == "unknown":
        members = _members(kind.cls)
        others = [other for other, meant in kind.cls.other_keys.items() if meant in members]
        return unknown("key", key, [*members, *others], values.path(field, key))
    if isinstance(kind, inspect.IntType):
        return Error(
            f"must be between {kind.ge} and {kind.le}, not {quoted(values.integer(value, field))}", field
        )
    if isinstance(kind, inspect.StrType):
        return Error(f"must be text, not {quoted(value)}", field)
    return Error(message.partition(" - at `")[0], field or None)
