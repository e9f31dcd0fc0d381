"""The special abilities that Enfilade knows, and how people write them."""

from __future__ import annotations

from enfilade._common import limits, values
from enfilade.errors import Error, quoted
from enfilade.helldorado import stats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping
    from typing import Any

WITH_X = ("bloodthirsty", "cannon_fodder", "first_contact", "master_at_arms", "prestige")
WITH_FACTION = ("loyal", "rancor")
PLAIN = (
    "circular_strike",
    "enlightened",
    "fanatic",
    "frightening",
    "insignificant",
    "leader",
    "prescient",
    "teleportation",
)
KNOWN = (*WITH_X, *WITH_FACTION, *PLAIN)
FACTIONS = ("westerners", "demons", "lost", "saracens", "immortals", "mercenaries")

_ABILITY_OF = {
    "man_at_arms": "master_at_arms",
    "maitre_darmes": "master_at_arms",
    "chair_a_canon": "cannon_fodder",
    "effrayant": "frightening",
    "fanatique": "fanatic",
    "frappe_circulaire": "circular_strike",
    "illumine": "enlightened",
    "insignifiant": "insignificant",
    "meneur": "leader",
    "premier_contact": "first_contact",
    "rancour": "rancor",
    "rancune": "rancor",
    "sanguinaire": "bloodthirsty",
}
_FRENCH_FACTIONS = ("occidentaux", "demons", "egares", "sarrasins", "immortels", "mercenaires")
_FACTION_OF = {
    spelling: english
    for english, french in zip(FACTIONS, _FRENCH_FACTIONS, strict=True)
    for spelling in (english, english.removesuffix("s"), french, french.removesuffix("s"))
}
_SEPARATORS = str.maketrans(";|\n", ",,,")


def faction(value: object, field: str) -> str:
    """One of the six factions, named in French or English."""
    known = _FACTION_OF.get(values.fold(value)) if isinstance(value, str) else None
    return known or values.word(value, field, FACTIONS)


def canonical(written: str, field: str, declared: Collection[str] = ()) -> str:
    """Our name for a folded ability. One that we do not know keeps its own, unless it looks like a slip."""
    name = _ABILITY_OF.get(written, written)
    if name in KNOWN or name in declared:
        return name
    from difflib import get_close_matches

    close = get_close_matches(name[:80], [*KNOWN, *_ABILITY_OF, *declared], cutoff=0.85)
    if close or not 0 < len(name) <= 80:
        meant = dict.fromkeys(_ABILITY_OF.get(match, match) for match in close)
        raise Error(f"{quoted(written)} is not a known ability", values.path(field, written), meant)
    return name


def read_abilities(given: Any, field: str, declared: Collection[str] = ()) -> dict[str, int | str]:
    """Abilities from a table, or as a card prints them: "Frightening, Bloodthirsty 2, Rancor (Demons)"."""
    if isinstance(given, str):
        given = [text for text in given.translate(_SEPARATORS).split(",") if text.strip()]
    if isinstance(given, list | tuple | dict) and len(given) > limits.ABILITIES:
        raise Error(f"has more than {limits.ABILITIES} entries", field)
    if isinstance(given, list | tuple):
        pairs = [_printed(text, field) for text in given if not stats.is_dash(text)]
    else:
        pairs = list(values.table(given, field).items())
    found: dict[str, int | str] = {}
    for written, value in pairs:
        name = canonical(written, field, declared)
        if name in found:
            raise Error("is given twice", values.path(field, name))
        found[name] = _value(name, value, values.path(field, name))
    return {name: value for name, value in found.items() if value}


def _printed(text: object, field: str) -> tuple[str, object]:
    if not isinstance(text, str):
        raise Error(f"must list abilities by name, not {quoted(text)}", field)
    written = values.fold(text)
    first, _, rest = written.partition("_")
    if rest and _ABILITY_OF.get(first, first) in WITH_FACTION:
        return first, rest
    start, _, last = written.rpartition("_")
    return (start, last) if start and last.isdecimal() else (written, True)


def _value(name: str, value: Any, field: str) -> int | str:
    if value is False:
        return False
    if name in PLAIN:
        return values.flag(value, field)
    if name in WITH_FACTION:
        if value is True and name == "rancor":
            raise Error('needs the faction that it resents, as in rancor = "demons"', field)
        return True if value is True else faction(value, field)
    if value is True:
        if name in WITH_X and name != "bloodthirsty":  # whose X matters only for moving
            raise Error(f"needs its number, as in {name} = 1", field)
        return True
    return values.whole(value, field, 0, limits.ABILITIES)


def unmodelled(
    carried: Iterable[Mapping[str, object]], effects: Collection[str], strict: bool
) -> tuple[str, ...]:
    """The abilities that neither the rules nor the user's effects give a meaning."""
    names = sorted({name for held in carried for name in held if name not in KNOWN and name not in effects})
    values.strict(strict, names)
    return tuple(names)
