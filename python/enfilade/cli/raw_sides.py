"""A side of a Legion attack typed as dice and keywords: "3 red 2 black, surge crit, pierce 1"."""

import re
from typing import Any

from enfilade._common import limits, values
from enfilade._core.legion_attack import COLOURS
from enfilade.errors import Error, quoted, unknown
from enfilade.legion.keywords import FIELDS

_FILLERS = ("x", "and", "with", "to", "die", "dice", "defense", "defence", "save")
_SPELLINGS = {"armour": "armor", "aims": "aim", "dodges": "dodge", "shield": "shields", "token": "tokens"}
_LONGEST_KEY = 4  # in words


def looks_raw(text: str) -> bool:
    """Whether it starts with dice. So does "Black Sun Vigo", which `read` then refuses."""
    return bool(re.match(r"\s*(\d+\s*[x\u00d7]?\s*)?(red|black|white|[rbw]+)(?![a-z])", text[:100], re.I))


def read(text: str, side: str) -> dict[str, Any]:
    """The table of the "attacker" or the "defender"."""
    if len(text) > limits.LIST_LINE:
        raise Error("is far too long", side)
    if stray := re.search(r"(?<![^\W\d])-\s*\d|\d[.+]\d|\d\+", text):
        raise Error(f"takes only whole numbers, not {quoted(stray[0])}", side)
    table: dict[str, Any] = {}
    for phrase in re.split("[,;]", text.replace("\u00d7", " ")):
        tokens = re.findall(r"\d+|[^\W\d_]+", values.fold(phrase))
        words = [_SPELLINGS.get(word, word) for word in tokens if word not in _FILLERS]
        while words:
            for path, value in _take(words, side):
                _set(table, path, value)
    return table


def _take(words: list[str], side: str) -> list[tuple[str, Any]]:
    """The paths and values of the first item, which is taken off the words."""
    before = words.pop(0) if len(words) > 1 and _is_value(words[0], words[1]) else None
    colours = [words[0]] if words[0] in COLOURS else []
    if set(words[0]) <= set("rbw"):
        colours = [COLOURS["rbw".index(letter)] for letter in words[0]]
    if colours and side == "defender":
        if before or len(colours) > 1:
            raise Error('throws a die for each hit, so give only its colour, as in "red surge"', side)
        del words[0]
        return [("defender.defense", colours[0])]
    if colours:
        del words[0]
        counts = [before or 1] + [1] * len(colours)
        return [(f"attacker.dice.{colour}", count) for colour, count in zip(colours, counts, strict=False)]
    path = _take_key(words, side, before)
    field = FIELDS[path]
    if before is not None:
        return [(path, "none" if before == "no" else before)]
    if (
        field.kind != "flag"
        and words
        and (words[0] in field.words or (words[0].isdigit() and field.kind != "choice"))
    ):
        return [(path, words.pop(0))]
    alone = {"attacker.surge": "hit", "defender.surge": "block", "defender.keywords.armor": "all"}
    if field.kind == "flag" or path in alone:
        return [(path, alone.get(path, True))]
    raise Error(
        f"needs {'one of ' + ', '.join(field.words) if field.kind == 'choice' else 'its number'}", path
    )


def _is_value(word: str, following: str) -> bool:
    """Whether a word is the value of the next, as in "2 aims", "heavy cover" and "no surge"."""
    return word.isdigit() or (word in ("light", "heavy", "no") and following in ("cover", "surge"))


def _take_key(words: list[str], side: str, before: str | None) -> str:
    paths = {
        path.rpartition(".")[2]: path for path in FIELDS if path.startswith(side) and ".dice." not in path
    }
    for length in range(min(_LONGEST_KEY, len(words)), 0, -1):
        if (key := "_".join(words[:length])) in paths:
            del words[:length]
            # Cover 1 is a keyword, and heavy cover is terrain.
            is_terrain = key == "cover" and not (before or "".join(words[:1])).isdigit()
            return "defender.cover" if is_terrain else paths[key]
    raise unknown("colour, keyword or token", words[0], [*COLOURS, *paths], side)


def _set(table: dict[str, Any], path: str, value: Any) -> None:
    *tables, key = path.split(".")[1:]
    for name in tables:
        table = table.setdefault(name, {})
    field = FIELDS[path]
    if key in table and field.kind != "dice":
        raise Error("is given twice", path)
    table[key] = field.write(field.read(value) + table.get(key, 0))
