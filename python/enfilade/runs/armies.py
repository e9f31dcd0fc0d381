"""The cells of a sweep whose armies differ, which need files and cards that a worker does not have."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import values
from enfilade.play import paths
from enfilade.play.battle import Battle, load_battle


class Armies(NamedTuple):
    data: dict[str, Any]
    notes: list[str]  # what the lists that were read left in doubt


def changes_army(path: str) -> bool:
    return values.fold(path.replace("[", ".").partition(".")[0]) == "sides"


def with_armies(battle: Battle, changes: Mapping[str, Any], cards: object) -> Armies:
    """The battle after those of the changes that are to its sides."""
    of_sides = {path: value for path, value in changes.items() if changes_army(path)}
    lists = {
        path: value
        for path, value in of_sides.items()
        if values.fold(path.rpartition(".")[2]) in ("list", "partial")
    }
    data = battle.to_dict()
    notes: list[str] = []
    # Lists come first, since the other paths may lead to their units.
    for stage in filter(None, (lists, {path: of_sides[path] for path in of_sides if path not in lists})):
        paths.change(data, stage, new_keys=True, spellings=battle._setup.spellings)
        for side in data["sides"] if stage is lists else ():
            if "list" in side:
                for replaced in ("units", "hand", "unmodelled"):
                    side.pop(replaced, None)
        changed = load_battle(data, cards=cards)
        data = changed.to_dict()
        notes += changed.notes
    return Armies(data, notes)
