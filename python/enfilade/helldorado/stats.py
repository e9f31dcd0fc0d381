"""The stats on a Hell Dorado card, in French or English, as scenarios and profiles write them."""

from __future__ import annotations

from enfilade._common import values
from enfilade._common.stat_names import KEY_OF as KEY_OF
from enfilade._core import helldorado as _core
from enfilade.errors import Error, unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

DASH = "-"
CHANGEABLE = ("cbt", "tir", "defense", "pr", "dpt")
ROLES = ("attacker", "defender")
COUNTS = ("pr", "wounds_taken", "wounded_at", "vae_victis", "support", "cover", "cmd")
FIGHTER_KEYS = (
    *("name", "cbt", "tir", "defense", "life", "damage", "shot_damage", "cursed", "charge", "modifier"),
    *COUNTS,
    "abilities",
)


def read_keys(given: object, known: Collection[str], field: str) -> dict[str, Any]:
    """A table under our own names for its keys. A key whose value is None counts as left out."""
    found: dict[str, Any] = {}
    for written, value in values.table(given, field).items():
        key = written if written in known else KEY_OF.get(written, written)
        if key not in known:
            others = [other for other, meant in KEY_OF.items() if meant in known]
            raise unknown("key", written, [*known, *others], values.path(field, written))
        if key in found:
            raise Error("is given twice, under two names", values.path(field, key))
        found[key] = value
    return {key: value for key, value in found.items() if value is not None}


def number(value: object, key: str, field: str, least: int | None = None) -> int:
    """A number in the core's range for that key."""
    _, lowest, most = _core.FIGHTER_NUMBERS[key]
    return values.whole(value, values.path(field, key), max(lowest, 0) if least is None else least, most)


def is_dash(value: object) -> bool:
    return isinstance(value, str) and value.strip() in (DASH, "\u2013", "\u2014", "\u2212")


def skill(value: object, key: str, field: str) -> int | None:
    """A CBT or a TIR. None is a dash."""
    return None if is_dash(value) else number(value, key, field)


def damage(value: Any, field: str) -> list[int]:
    """The damage for 1 to 5 hits: a list, or text such as "2/3/5/7/9"."""
    if isinstance(value, str):
        value = "".join(" " if c in "/,;|" else c for c in value[:200]).split()
    elif getattr(value, "ndim", 0) == 1:
        value = value[:6].tolist()
    if not isinstance(value, list | tuple) or len(value) != 5:
        raise Error("must be five numbers, the damage for 1 to 5 hits, such as [2, 3, 5, 7, 9]", field)
    return [values.whole(entry, field, 0, _core.MAX_DAMAGE) for entry in value]


def curse(value: object, field: str, *, needs_turns: bool = False) -> tuple[int, int]:
    """Cursed x or "x/y", as the hits to reroll and the turns left. With no turns given, they are 0."""
    hits, slash, turns = value.partition("/") if isinstance(value, str) else (value, "", "")
    count = values.whole(hits, field, 0, _core.FIGHTER_NUMBERS["cursed"][2])
    if count and needs_turns and not slash:
        raise Error(f'needs its number of turns, as in "{count}/2"', field)
    lasts = values.whole(turns, field, 1, _core.FIGHTER_NUMBERS["cursed_turns"][2]) if slash else 0
    return count, lasts if count else 0


def curse_text(hits: int, turns: int) -> int | str:
    """What `curse` reads back."""
    return f"{hits}/{turns}" if turns else hits


def changes(given: dict[str, Any], field: str) -> dict[str, int]:
    """Every stat's change, from a table that `read_keys` has read."""
    return {stat: values.whole(given.get(stat, 0), values.path(field, stat), -20, 20) for stat in CHANGEABLE}
