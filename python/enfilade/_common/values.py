"""Checks on single values, shared by every reader and entry point. Each refusal names its field."""

from __future__ import annotations

import os

from enfilade._common import limits
from enfilade.errors import Error, quoted, unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any, TypeVar

    Kind = TypeVar("Kind")

_FOLDED_ASCII = bytes(c if chr(c).isalnum() else ord(" ") for c in range(128)).lower().ljust(256)


def fold(name: str) -> str:
    """A key or a word as we spell it: "Immune: Pierce" and " immune-pierce " are "immune_pierce"."""
    if name.isascii():
        return "_".join(name.encode().translate(_FOLDED_ASCII, b"'").decode().split())
    import unicodedata

    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = (c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return "_".join("".join(c if c.isalnum() else " " for c in bare).split())


def integer(value: Any, field: str) -> int:
    """A whole number, however it was written: 3, 3.0, " 3 " or a NumPy integer."""
    try:
        if isinstance(value, bool):
            raise TypeError
        if isinstance(value, str) or (isinstance(value, float) and value.is_integer()):
            return int(value)
        return int(value.__index__())
    except (AttributeError, TypeError, ValueError):
        raise Error(f"must be a whole number, not {quoted(value)}", field) from None


def whole(value: Any, field: str, least: int, most: int) -> int:
    """A whole number in a range."""
    number = value if type(value) is int else integer(value, field)
    if not least <= number <= most:
        raise Error(f"must be between {least} and {most}, not {quoted(number)}", field)
    return number


def flag(value: Any, field: str) -> bool:
    """True or false, which may also be written 1, 0, "yes" or "no"."""
    if isinstance(value, str):
        word = fold(value[: limits.NAME])
        if word in ("true", "yes", "1", "false", "no", "0"):
            return word in ("true", "yes", "1")
    elif getattr(value, "ndim", 0) == 0 and value in (0, 1):
        return bool(value)
    raise Error(f"must be true or false, not {quoted(value)}", field)


def word(value: object, field: str, choices: Collection[str]) -> str:
    """The one of `choices` that the value spells, in any letter case."""
    if isinstance(value, str):
        if value in choices:
            return value
        folded = fold(value[: limits.NAME])
        for choice in choices:
            if fold(choice) == folded:
                return choice
    raise unknown("choice", value, choices, field)


def name(value: object, field: str) -> str:
    """A name that a user gave, on one line."""
    if not isinstance(value, str) or not value.strip() or len(value) > limits.NAME:
        raise Error(f"must be text of 1 to {limits.NAME} characters, not {quoted(value)}", field)
    return " ".join("".join(c if c.isprintable() else " " for c in value).split())


def instance(value: object, kind: type[Kind], field: str) -> Kind:
    """A value that can only be of one class."""
    if not isinstance(value, kind):
        raise Error(f"must be a {kind.__name__}, not {quoted(value)}", field)
    return value


def listed(value: Any, field: str, most: int) -> list[Any]:
    """The items of a list, an array or an iterator. One that is too long is refused before it is read."""
    try:
        if isinstance(value, str | bytes | dict):
            raise TypeError
        iterator = iter(value)
    except TypeError:
        raise Error(f"must be a list, not {quoted(value)}", field) from None
    items = [item for _, item in zip(range(most + 1), iterator, strict=False)]
    if len(items) > most:
        raise Error(f"has more than the limit of {most:,} entries", field)
    return items


def entries(value: Any, field: str, most: int) -> list[tuple[str, Any]]:
    """The items of a file's list, each after its field name."""
    if not isinstance(value, list | tuple):
        raise Error(f"must be a list, not {quoted(value)}", field)
    if len(value) > most:
        raise Error(f"has {len(value)} entries, and the limit is {most}", field)
    return [(f"{field}[{index}]", item) for index, item in enumerate(value)]


def table(value: Any, field: str, *, argument: str | None = None) -> dict[str, Any]:
    """A mapping with its keys folded. `field` is empty for the top of a file, or of a whole `argument`."""
    if not hasattr(value, "items") or isinstance(value, type):
        raise Error(f"must be a table of keys and values, not {quoted(value)}", field or argument)
    folded: dict[str, Any] = {}
    for key, item in value.items():
        if not isinstance(key, str):
            raise Error(f"keys must be text, not {quoted(key)}", field or argument or "top level")
        if len(key) > limits.NAME or len(folded) == limits.KEYS:
            cause = f"{quoted(key)} is past the limit of {limits.KEYS:,} keys of {limits.NAME} characters"
            raise Error(cause, field or argument or "top level")
        key = fold(key)
        if key in folded:
            raise Error("is given twice", path(field, key))
        folded[key] = item
    return folded


def merged(under: Any, over: Any, field: str = "") -> Any:
    """One table laid over another, at every level that both have."""
    if not isinstance(under, dict) or not isinstance(over, dict):
        return over
    below = table(under, field)
    return below | {
        key: merged(below.get(key), value, path(field, key)) for key, value in table(over, field).items()
    }


def only_keys(given: Collection[str], known: Collection[str], field: str) -> None:
    """Refuse the first key of a table that is not among `known`."""
    for key in given:
        if key not in known:
            raise unknown("key", key, known, path(field, key))


def path(field: str, key: str) -> str:
    """The dotted name of a key inside a table."""
    return f"{field}.{key}" if field else key


def version(found: object, known: int, what: str) -> None:
    """Refuse a stored thing that is in any other version of its format."""
    if whole(found, "version", 0, 10**6) != known:
        cause = f"this {what} was saved in format {quoted(found)}, and this Enfilade reads format {known}"
        raise Error(cause, "version")


def strict(value: object, unmodelled: Collection[str]) -> None:
    """Refuse what is not modelled, if the caller asked for that."""
    if flag(value, "strict") and unmodelled:
        raise Error(f"these could change the result, and are not modelled: {', '.join(unmodelled)}", "strict")


def play(value: object) -> str:
    return word(value, "play", ("best", "quick"))


def at_least(value: object) -> int | None:
    return None if value is None else whole(value, "at_least", 0, 10**6)


def seed(value: object) -> int:
    """A seed, drawn from the system if the caller gave none."""
    return int.from_bytes(os.urandom(6)) if value is None else whole(value, "seed", 0, 2**64 - 1)


def threads(value: object) -> int:
    """A number of threads; None is one for each core that this process may use."""
    if value is not None:
        return whole(value, "threads", 1, limits.THREADS)
    from enfilade._common import cores

    return min(cores.usable(), limits.THREADS)


def timeout(value: Any) -> float | None:
    """A time limit in seconds, or None for no limit."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise Error(f"must be a positive number of seconds, not {quoted(value)}", "timeout")
    return float(min(value, 1e9))
