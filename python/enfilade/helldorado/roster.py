"""Reads who is in a company, from its own file or from a side of a battle."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from typing import Any, NamedTuple

from enfilade._common import files, limits, shapes, values
from enfilade._common.terrain import Point
from enfilade.errors import Error
from enfilade.helldorado.file_shapes import CompanyTable, Fighters, FighterTable
from enfilade.helldorado.library import Library
from enfilade.helldorado.model import Profile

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

    data: CompanyTable
    folder: files.Path | None
    source: str | None


def open_company(company: object, folder: files.Path | None = None) -> CompanyFile:
    """A company from its file, or from the same as a dict."""
    source = None
    if isinstance(company, str | os.PathLike):
        path = os.path.join(folder or "", company)
        company, folder, source = files.read_data(path), os.path.dirname(path), files.name_of(path)
    try:
        data = shapes.read(CompanyTable, values.table(company, "", argument=None if source else "company"))
    except Error as error:
        raise (error.within(source) if source else error) from None
    return CompanyFile(data, folder, source)


def read_fighters(
    fighters: Fighters, field: str, library: Library, strangers: list[tuple[str, Error]] | None = None
) -> list[Recruit]:
    """One recruit for each figure of the `fighters` list.

    An unknown name is refused, unless `strangers` is given to take it and its refusal for each figure.
    """
    field = values.path(field, "fighters")
    recruits: list[Recruit] = []
    for index, entry in enumerate(fighters):
        place = f"{field}[{index}]"
        given = shapes.read(
            FighterTable, _spelled_out(entry, library) if isinstance(entry, str) else entry, place
        )
        try:
            profile = library.find(given.name, place)
        except Error as refusal:
            if strangers is None or not isinstance(given.name, str) or len(strangers) >= _MOST_STRANGERS:
                raise
            strangers += [(values.name(given.name, place), refusal)] * given.count
            continue
        if given.count > 1 and given.at:
            raise Error("cannot be shared by several fighters", f"{place}.at")
        wounds = values.whole(given.wounds_taken, f"{place}.wounds_taken", 0, profile.life - 1)
        recruits += [Recruit(profile, given.at, wounds, given.cursed)] * given.count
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
