"""Reads who is in a company, from its own file or from a side of a battle."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from enfilade._common import files, limits, terrain, values
from enfilade._common.terrain import Point
from enfilade.errors import Error
from enfilade.helldorado import stats
from enfilade.helldorado.library import FORMAT_VERSION, Library
from enfilade.helldorado.model import Profile

COMPANY_KEYS = ("rules", "version", "name", "points", "cards", "fighters", "switches", "effects")
_ENTRY_KEYS = ("name", "count", "at", "wounds_taken", "cursed")
_MOST_STRANGERS = 40  # finding the nearest names is slow, and a company with more is no company
_COUNTED = re.compile(
    r"(?P<before>\d+)\s*[x\u00d7]?\s+(?P<name>.+)|(?P<first>.+?)\s+[x\u00d7]\s*(?P<after>\d+)", re.I
)


class Recruit(NamedTuple):
    """One fighter of a company, and how it starts a battle."""

    profile: Profile
    at: Point | None = None
    wounds_taken: int = 0
    cursed: tuple[int, int] = (0, 0)


class CompanyFile(NamedTuple):
    """A company's keys, the folder that its paths start from, and the name of its file if it has one."""

    data: dict[str, Any]
    folder: files.Path | None
    source: str | None


def open_company(company: object, folder: files.Path | None = None) -> CompanyFile:
    """A company from its file, or from the same as a dict."""
    source = None
    if isinstance(company, str | os.PathLike):
        path = os.path.join(folder or "", company)
        company, folder, source = files.read_data(path), os.path.dirname(path), files.name_of(path)
    try:
        data = stats.read_keys(
            values.table(company, "", argument=None if source else "company"), COMPANY_KEYS, ""
        )
        values.version(data.get("version", FORMAT_VERSION), FORMAT_VERSION, "company")
    except Error as error:
        raise (error.within(source) if source else error) from None
    return CompanyFile(data, folder, source)


def read_fighters(
    data: Mapping[str, Any], field: str, library: Library, strangers: list[tuple[str, Error]] | None = None
) -> list[Recruit]:
    """One recruit for each figure of the `fighters` list.

    An unknown name is refused, unless `strangers` is given to take it and its refusal for each figure.
    """
    field = values.path(field, "fighters")
    if "fighters" not in data:
        raise Error("is missing", field)
    recruits: list[Recruit] = []
    for place, entry in values.entries(data["fighters"], field, limits.COMPANY_FIGHTERS):
        given = (
            _spelled_out(entry, library)
            if isinstance(entry, str)
            else stats.read_keys(entry, _ENTRY_KEYS, place)
        )
        count = values.whole(given.get("count", 1), f"{place}.count", 1, limits.COMPANY_FIGHTERS)
        try:
            profile = library.find(given.get("name"), place)
        except Error as refusal:
            if (
                strangers is None
                or not isinstance(given.get("name"), str)
                or len(strangers) >= _MOST_STRANGERS
            ):
                raise
            strangers += [(values.name(given["name"], place), refusal)] * count
            continue
        if count > 1 and "at" in given:
            raise Error("cannot be shared by several fighters", f"{place}.at")
        recruit = Recruit(
            profile,
            terrain.point(given["at"], f"{place}.at") if "at" in given else None,
            values.whole(given.get("wounds_taken", 0), f"{place}.wounds_taken", 0, profile.life - 1),
            stats.curse(given.get("cursed", 0), f"{place}.cursed", needs_turns=True),
        )
        recruits += [recruit] * count
        if len(recruits) > limits.COMPANY_FIGHTERS:
            raise Error(f"has more than {limits.COMPANY_FIGHTERS} fighters", field)
    return recruits


def lemures_of(profile: Profile, library: Library) -> list[Profile]:
    """The profiles that a summoner brings."""
    field = f"cards.{profile.name}.lemures"
    lemures = [library.find(name, field) for name in profile.lemures]
    for lemure in lemures:
        if lemure.rank != "lemure":
            raise Error(f'names {lemure.name}, which needs rank = "lemure"', field)
    return lemures


def _spelled_out(text: str, names: Collection[str]) -> dict[str, Any]:
    """A name, "3 x Name" or "Name x3"."""
    counted = None if text in names else _COUNTED.fullmatch(text.strip()[:300])
    if counted is None:
        return {"name": text}
    return {"name": counted["name"] or counted["first"], "count": counted["before"] or counted["after"]}
