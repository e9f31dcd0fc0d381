"""The core's keyword table and switches, and how a scenario's values are read against them."""

from __future__ import annotations

from enfilade._common import values
from enfilade._core import legion_attack as _core
from enfilade.errors import Error, unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_OTHER_SPELLINGS = {"resistance": "resilience", "defence": "defense", "armour": "armor"}


class Field:
    """One row of the table. `words` are the texts that stand for its numbers."""

    __slots__ = ("help", "index", "kind", "most", "path", "words")

    def __init__(self, index: int, path: str, kind: str, most: int, meaning: str) -> None:
        self.index, self.path, self.kind, self.most, self.help = index, path, kind, most, meaning
        self.words: dict[str, int] = {}
        if kind == "choice":
            self.words = {word: number for number, word in enumerate(meaning.split())}
            if "trooper" in self.words:  # the preview rules say infantry
                self.words["infantry"] = self.words["trooper"]
        elif kind == "stat":
            self.words = {"-": 0, "none": 0}
        elif kind == "armor":
            self.words = {"all": _core.ALL_HITS}
        elif kind == "flag":
            self.words = {"false": 0, "true": 1}

    def read(self, value: Any) -> int:
        """The number that the core takes for a scenario's value."""
        if self.kind == "flag":
            return int(values.flag(value, self.path))
        if self.kind == "stat" and value is None:
            return 0
        if self.kind == "armor" and isinstance(value, bool):
            return _core.ALL_HITS if value else 0
        if self.kind == "choice" or (
            self.words and isinstance(value, str) and not value.strip("- ").isdigit()
        ):
            return self.words[values.word("none" if value is None else value, self.path, self.words)]
        return values.whole(value, self.path, 0, self.most)

    def write(self, number: int) -> bool | int | str:
        """The reverse of `read`."""
        if self.kind == "flag":
            return bool(number)
        return next((word for word, meant in self.words.items() if meant == number), number)


FIELDS = {row[0]: Field(index, *row) for index, row in enumerate(_core.FIELDS)}
_TABLES = {
    "attacker",
    "attacker.dice",
    "attacker.keywords",
    "defender",
    "defender.keywords",
    "guardian",
    "guardian.keywords",
}


def flatten(table: Any, start: str = "") -> Iterator[tuple[str, Any]]:
    """The dotted path and the value of everything in a scenario, known or not."""
    for key, value in values.table(table, start).items():
        path = values.path(start, _OTHER_SPELLINGS.get(key, key))
        if path == "attacker.dice" and isinstance(value, str):
            from enfilade.legion.dice_text import read_pool

            yield from flatten(read_pool(value, path), path)
        elif path in _TABLES:
            yield from flatten(value, path)
        else:
            yield path, value


def unknown_key(path: str) -> Error:
    """The refusal of a path that is not in the table, with what may have been meant."""
    start, _, key = path.rpartition(".")
    elsewhere = [known for known in FIELDS if known.endswith(f".{key}")]
    if elsewhere:
        return Error("does not belong in this table", path, elsewhere)
    paths = [*FIELDS, *sorted(_TABLES), "rules", "switches", "range", "attacker.unit", "defender.unit"]
    beside = [known.rpartition(".")[2] for known in paths if known.rpartition(".")[0] == start]
    return unknown("keyword" if start.endswith("keywords") else "key", key, beside, path)


def read_switches(rules: str, changes: Any, rows: Iterable[Any] = _core.SWITCHES) -> dict[str, bool]:
    """Every switch of a rule set, with a file's changes. A battle has more `rows` than an attack."""
    column = _core.RULE_SETS.index(rules)
    switches = {name: bool(presets[column]) for name, presets, _ in rows}
    changes = values.table({} if changes is None else changes, "switches")
    values.only_keys(changes, switches, "switches")
    return switches | {name: values.flag(value, f"switches.{name}") for name, value in changes.items()}


def read_goal(play: object, at_least: object) -> tuple[bool, int]:
    """Whether play is quick, and the wounds to aim for, as the core takes them."""
    return values.play(play) == "quick", min(values.at_least(at_least) or 0, _core.ALL_HITS)
