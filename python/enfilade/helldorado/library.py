"""Sets of profiles: the built-in examples, and a player's own from TOML, JSON or CSV."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from enfilade._common import files, limits, spreadsheets, values
from enfilade._common.file_kinds import explained
from enfilade.errors import Error, quoted, unknown
from enfilade.helldorado import rules, stats
from enfilade.helldorado.file_shapes import FORMAT_VERSION
from enfilade.helldorado.model import Profile
from enfilade.helldorado.profiles import PROFILE_KEYS, profile_data, read_profile
from enfilade.helldorado.stats import FIGHTER_KEYS

_NESTED = {"spell": "spell", "sort": "spell", "order": "order", "ordre": "order"}


class Library(Mapping[str, Profile]):
    """Profiles by name, in any letter case and with or without accents. A later one replaces an earlier."""

    def __init__(self, profiles: Iterable[Profile] = (), *, _are_defaults: bool = False) -> None:
        self._profiles = {values.fold(profile.name): profile for profile in profiles}
        # Built-in and imported profiles, which never replace one that a file gives.
        self._defaults = set(self._profiles if _are_defaults else ())

    def find(self, name: object, field: str) -> Profile:
        """The profile of that name, or an Error with the nearest names."""
        if isinstance(name, str) and name in self:
            return self[name]
        raise unknown("profile", name, self, field)

    def _partly(self, text: str) -> list[str]:
        """The name that the text is, or else those that have each of its words, whole or as a start."""
        if text in self:
            return [text]
        wanted = [f"_{word}" for word in values.fold(text[: limits.NAME]).split("_") if word]
        return [
            one.name for key, one in self._profiles.items() if wanted and all(w in f"_{key}" for w in wanted)
        ]

    def __or__(self, later: Library) -> Library:
        given = self._profiles.keys() - self._defaults
        kept = given & later._defaults
        added = {key: profile for key, profile in later._profiles.items() if key not in kept}
        both = Library((self._profiles | added).values())
        both._defaults = both._profiles.keys() - given - (later._profiles.keys() - later._defaults)
        return both

    def __getitem__(self, name: str) -> Profile:
        return self._profiles[values.fold(name) if isinstance(name, str) else name]

    def __iter__(self) -> Iterator[str]:
        return (profile.name for profile in self._profiles.values())

    def __len__(self) -> int:
        return len(self._profiles)

    def __repr__(self) -> str:
        return f"<Library of {len(self)} Hell Dorado profiles>"


@cache
def builtin() -> Library:
    """The profiles of the two example companies, which are our own invention."""
    return Library(read_cards(Path(__file__).with_name("examples.toml")).values(), _are_defaults=True)


def load_profiles(cards: object = None) -> Library:
    """The built-in example profiles, under those of a file, a list of files, or a dict of cards by name."""
    return builtin() | read_cards(cards)


def read_cards(cards: Any, folder: files.Path | None = None, declared: Collection[str] = ()) -> Library:
    """The profiles that a `cards` key or argument gives, and no others."""
    if cards is None:
        return Library()
    if isinstance(cards, Library):
        return cards
    if isinstance(cards, str | os.PathLike):
        return _read_file(os.path.join(folder or "", cards), declared)
    if isinstance(cards, list | tuple) and all(
        isinstance(entry, str | os.PathLike | Library) for entry in cards
    ):
        layers = (
            read_cards(path, folder, declared)
            for _, path in values.entries(cards, "cards", limits.CARD_FILES)
        )
        return reduce(Library.__or__, layers, Library())
    return _read_tables(cards, declared)


def fighter_keys(given: object, field: str, cards: object, declared: Collection[str]) -> dict[str, Any]:
    """A scenario's keys for a fighter given as a profile, its name, a file that holds it, or a dict."""
    if isinstance(given, str | os.PathLike):
        library = builtin() | read_cards(cards, None, declared)
        path = os.fspath(given)
        if path not in library and (
            os.path.isfile(path) or path.lower().endswith((".toml", ".json", ".csv"))
        ):
            library = read_cards(path, None, declared)
            if len(library) != 1:
                raise Error(
                    f"holds {len(library)} profiles: pass it as cards, and name one", field, source=path
                )
            [path] = library
        if len(names := library._partly(path)) > 1:
            raise Error(f"{quoted(path)} could be any of {len(names)} profiles", field, names[:6])
        given = library.find(names[0] if names else path, field)
    if isinstance(given, Profile):
        given = profile_data(given)
    if not isinstance(given, Mapping):
        raise Error(f"must be a profile's name, a file or a dict, not {quoted(given)}", field)
    keys = stats.read_keys(given, (*FIGHTER_KEYS, *PROFILE_KEYS), field)
    return {key: value for key, value in keys.items() if key in FIGHTER_KEYS}


def _read_tables(cards: Any, declared: Collection[str]) -> Library:
    if isinstance(cards, Mapping):
        if len(cards) > limits.PROFILES:
            raise Error(f"has more than {limits.PROFILES} profiles", "cards")
        entries = [(f"cards.{name}", _named(name, card)) for name, card in cards.items()]
    else:
        entries = values.entries(cards, "cards", limits.PROFILES)
    plain = ((field, profile_data(card) if isinstance(card, Profile) else card) for field, card in entries)
    return _distinct((None, read_profile(card, field, declared)) for field, card in plain)


def _named(name: object, card: object) -> object:
    if isinstance(card, Profile):
        card = profile_data(card)
    return {"name": name} | stats.read_keys(card, PROFILE_KEYS, f"cards.{values.name(name, 'cards')}")


def _distinct(profiles: Iterable[tuple[str | None, Profile]]) -> Library:
    found: dict[str, Profile] = {}
    for place, profile in profiles:
        if found.setdefault(values.fold(profile.name), profile) != profile:
            raise Error(f"two different profiles are called {quoted(profile.name)}", "name", source=place)
    return Library(found.values())


def _read_file(path: str, declared: Collection[str]) -> Library:
    text, source = files.read_text(path), files.name_of(path)
    try:
        if spreadsheets.is_csv(text, source):
            return _distinct(_read_rows(text, source, declared))
        data = files.parse_data(text, source)
        if isinstance(data, list):
            return _read_tables(data, declared)
        top = values.table(data, "")
        values.word(top.pop("rules", rules.NAME), "rules", [rules.NAME])
        values.version(top.pop("version", FORMAT_VERSION), FORMAT_VERSION, "profile file")
        keys = {stats.KEY_OF.get(key, key) for key in top}
        if keys & {"name", "life"}:
            return Library(
                [read_profile(top if "name" in keys else top | {"name": Path(path).stem}, "", declared)]
            )
        values.only_keys(top, ["cards"], "")
        return _read_tables(top.get("cards"), declared)
    except Error as error:
        raise explained(error, path, "profiles") from None


def _read_rows(text: str, source: str, declared: Collection[str]) -> Iterator[tuple[str, Profile]]:
    rows = spreadsheets.read_rows(text, source, [*PROFILE_KEYS, *stats.KEY_OF])
    if not 0 < len(rows) <= limits.PROFILES:
        raise Error(f"must have between 1 and {limits.PROFILES} profiles, not {len(rows)}")
    for row in rows:
        try:
            yield row.place, read_profile(_nest(row.cells), "", declared)
        except Error as error:
            raise spreadsheets.with_date_hint(error, row.cells).within(row.place) from None


def _nest(cells: Mapping[str, str]) -> dict[str, Any]:
    """Columns such as "spell", "spell range", "order cost" and "damage 3" are parts of one value."""
    card: dict[str, Any] = {}
    parts: dict[str, dict[str, str]] = {}
    tables: dict[str, dict[int, str]] = {}
    for heading, cell in cells.items():
        first, _, rest = heading.partition("_")
        table, _, hits = heading.rpartition("_")
        if hits in ("1", "2", "3", "4", "5"):
            tables.setdefault(table or "damage", {})[int(hits)] = cell
        elif first not in _NESTED:
            card[heading] = cell
        elif not stats.is_dash(cell):
            parts.setdefault(_NESTED[first], {})[rest or "name"] = cell
    for table, entries in tables.items():
        if table in card:
            raise Error("is given twice, in one column and in five", table)
        card[table] = [entries[hits] for hits in sorted(entries) if not stats.is_dash(entries[hits])] or None
    return card | {"spell": parts.get("spell")} | ({"orders": [parts["order"]]} if "order" in parts else {})
