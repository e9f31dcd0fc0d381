"""Dotted paths into nested tables and lists, such as "units.3.aim" or "cards.Stormtroopers.health"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from enfilade._common import values
from enfilade.errors import Error, quoted, unknown

_KEYWORD = re.compile(r"(?:(.+)\.)?keywords\.([a-z][^.]*)", re.IGNORECASE)


def get(tree: Any, path: str) -> Any:
    return reduce(getitem, route(tree, path), tree)


def route(tree: Any, path: str) -> list[Any]:
    """The keys and indices that a path spells."""
    return _locate(tree, path, new_keys=False, spellings={})


def change(
    tree: Any,
    changes: Mapping[str, Any],
    *,
    new_keys: bool = False,
    spellings: Mapping[str, str] | None = None,
) -> None:
    """Set each path's value in place. With `new_keys`, the last part of a path need not be there yet.

    `spellings` gives the usual key for each other way to write one.
    """
    if not isinstance(changes, Mapping):
        raise Error(f"must be a table of paths and values, not {quoted(changes)}", "changes")
    for path, value in changes.items():
        if new_keys and _change_keyword(tree, path, value):
            continue
        *way, key = _locate(tree, path, new_keys=new_keys, spellings=spellings or {})
        reduce(getitem, way, tree)[key] = plain(value, path)


def _change_keyword(tree: Any, path: object, value: Any) -> bool:
    """A card lists its keywords as texts, yet "keywords.precise" sets one as if they were a table."""
    found = _KEYWORD.fullmatch(path[:1000]) if isinstance(path, str) else None
    card = found and (get(tree, found[1]) if found[1] else tree)
    if not found or not isinstance(card, dict) or not isinstance(card.get("keywords", []), list):
        return False
    name = values.fold(found[2])
    kept = [text for text in card.get("keywords", []) if re.sub(r"_\d+$", "", values.fold(str(text))) != name]
    given = plain(value, found[0])
    card["keywords"] = kept + (
        [] if given == 0 else [name if given is True or given == "all" else f"{name} {given}"]
    )
    return True


def plain(value: Any, path: str) -> Any:
    """A copy in plain JSON types, so that a later change leaves the caller's own value alone."""
    import json

    try:
        return json.loads(json.dumps(value, allow_nan=False, default=lambda other: other.tolist()))
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise Error(f"cannot be set to {quoted(value)}", path) from None


def _locate(tree: Any, path: str, *, new_keys: bool, spellings: Mapping[str, str]) -> list[Any]:
    if not isinstance(path, str) or not path.strip() or len(path) > 1000:
        raise Error(f"must be a dotted path, not {quoted(path)}", "path")
    parts = path.replace("[", ".").replace("]", "").split(".")
    way: list[Any] = []
    while True:
        keys = _keys(tree, path)
        # A name may hold dots of its own, so the longest run of parts that spells a key is taken.
        spelled = ((_match(".".join(parts[:taken]), keys), taken) for taken in range(len(parts), 0, -1))
        key, taken = next((found for found in spelled if found[0] is not None), (None, 0))
        if not taken and (usual := spellings.get(values.fold(parts[0]), parts[0])) in keys:
            key, taken = keys[usual], 1
        if taken == len(parts):
            return [*way, key]
        if taken:
            way.append(key)
            tree, parts = tree[key], parts[taken:]
        elif new_keys and len(parts) == 1 and isinstance(tree, dict):
            return [*way, values.fold(parts[0])]
        else:
            raise unknown("key" if isinstance(tree, dict) else "item", parts[0], keys, path)


def _keys(tree: Any, path: str) -> dict[str, Any]:
    """The keys of a table or a list, by their spelling. An item that has a name answers to that too."""
    if isinstance(tree, dict):
        return {key: key for key in tree}
    if not isinstance(tree, list):
        raise Error(f"leads through {quoted(tree)}, which has no parts", path)
    names = [str(item.get("name", "")) if isinstance(item, dict) else "" for item in tree]
    unique = {name: index for index, name in enumerate(names) if name and names.count(name) == 1}
    return unique | {str(index): index for index in range(len(tree))}


def _match(spelling: str, keys: dict[str, Any]) -> Any:
    if spelling in keys:
        return keys[spelling]
    wanted = [values.fold(part) for part in spelling.split(".")]
    close = (key for name, key in keys.items() if [values.fold(part) for part in name.split(".")] == wanted)
    return None if spelling.strip().startswith("-") else next(close, None)
