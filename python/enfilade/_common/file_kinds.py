"""Tells what kind of file a refused one is, so that the refusal can name the command that takes it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping

from enfilade._common import files, spreadsheets, values
from enfilade._common.stat_names import KEY_OF
from enfilade.errors import Error

# What each kind is called, and where it goes.
_KINDS = {
    "attack": ("one attack", "`odds` and `roll` take it"),
    "focus": ("focus fire", "`focus` takes it"),
    "battle": ("a battle", "`simulate`, `sweep` and `replay --seed` take it"),
    "replay": ("a saved replay", "`replay` takes it, with no seed"),
    "list": ("a Legion army list", "`check` and `matchup` take it, and `simulate` takes two"),
    "company": (
        "a Hell Dorado company",
        "`check` and `matchup` take it, `simulate` takes two, and a battle's side may name it as `company`",
    ),
    "cards": ("a file of Legion cards", "`cards import` and `--cards` take it"),
    "profiles": (
        "a file of Hell Dorado profiles",
        "keep it with `profiles import`, or give it as `--cards` to `odds`, `roll` or `duel` with two names, "
        "or to `check`, `matchup` or `simulate`",
    ),
    "rules": ("a Hell Dorado rule file", "give it as `--rules` to `odds`, `roll`, `duel` or `check`"),
}


def explained(error: Error, source: object, *expected: str) -> Error:
    """The refusal of a file or a dict; or a better one, if it is plainly of no `expected` kind."""
    found = kinds_of(source)
    if found and set(expected).isdisjoint(found):
        called, advice = _KINDS[found[0]]
        field = None if files.is_path(source) else expected[0]
        error = Error(f"this is {called} and not {_KINDS[expected[0]][0]}: {advice}", field)
    return error.within(files.name_of(source)) if files.is_path(source) else error


def kinds_of(source: object) -> list[str]:
    """The kinds whose marks a file or a dict bears. A pipe has none, since it cannot be read twice."""
    try:
        if isinstance(source, Mapping):
            return list(_of_data(source))
        if not files.is_path(source) or not os.path.isfile(source):
            return []
        text, name = files.read_text(source), files.name_of(source)
        if '"enfilade-replay"' in text[:200]:
            return ["replay"]
        if not spreadsheets.is_csv(text, name):
            return list(_of_data(files.parse_data(text, name)))
    except Error:
        return []
    for line in text[:5000].splitlines()[:5]:
        headings = _keys("".join("," if c in ";\t|" else c for c in line).split(","))
        if _is_profile(headings):
            return ["profiles"]
        if "name" in headings and (headings & {"slot", "minis", "weapons"} or headings == {"name", "cost"}):
            return ["cards"]
    return ["list"] if name.lower().endswith(".txt") else []


def is_legion_hq(data: object) -> bool:
    entries = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    keys = (key for entry in entries if isinstance(entry, dict) for key in entry)
    return any(isinstance(key, str) and values.fold(key) == "cardtype" for key in keys)


def _of_data(data: object) -> Iterator[str]:
    if is_legion_hq(data):
        yield "cards"
        return
    top = {"cards": data} if isinstance(data, list) else values.table(data, "")
    keys, cards = _keys(top), top.get("cards")
    entries = cards.values() if isinstance(cards, Mapping) else cards if isinstance(cards, list) else ()
    marks = {
        "battle": "sides" in keys,
        "focus": isinstance(top.get("attackers"), list),
        "attack": "attacker" in keys,
        "company": "fighters" in keys,
        "list": "units" in keys and bool(keys & {"faction", "armyfaction", "cost"}),
        "cards": top.get("format") == "enfilade-cards",
    }
    yield from (kind for kind, marked in marks.items() if marked)
    if any(marks.values()):
        return  # a battle or a company may hold profiles and switches of its own
    if any(isinstance(entry, Mapping) and _is_profile(_keys(entry)) for entry in (top, *entries)):
        yield "profiles"
    elif "effects" in keys and keys <= {"rules", "base", "switches", "effects"}:
        yield "rules"


def _keys(written: Iterable[object]) -> set[str]:
    folded = (values.fold(key) for key in written if isinstance(key, str))
    return {KEY_OF.get(key, key) for key in folded}


def _is_profile(keys: set[str]) -> bool:
    return bool(keys & {"cbt", "tir"}) or keys >= {"life", "dpt"}
