"""`check`: whether a Legion army list or a Hell Dorado company is legal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from enfilade.errors import Error
from enfilade.legion.army.army_list import ArmyList
from enfilade.legion.army.checking import check_list
from enfilade.legion.lists.reading import Document, open_document, read_list


class Check(Protocol):
    """What the verdicts of both games have in common.

    Each unit has a `name`, `upgrades` and `points`, and each problem a `rule`, a `message` and a `unit`.
    """

    @property
    def name(self) -> str: ...
    @property
    def legal(self) -> bool: ...
    @property
    def points(self) -> int: ...
    @property
    def limit(self) -> int: ...
    @property
    def units(self) -> Sequence[Any]: ...
    @property
    def problems(self) -> Sequence[Any]: ...
    @property
    def unchecked(self) -> Sequence[str]: ...

    @property
    def notes(self) -> Sequence[str]: ...

    @property
    def unmodelled(self) -> Sequence[str]: ...

    @property
    def provenance(self) -> dict[str, object]: ...

    def to_dict(self) -> dict[str, Any]: ...


def check(
    army: object,
    *,
    cards: Any = None,
    rules: str | None = None,
    format: str | None = None,
    points: int | None = None,
) -> Check:
    """Every rule of army building that a list breaks, and those that could not be checked.

    `army` is a path ("-" is standard input), pasted text, a share link, a dict, or what `read_list`
    returned. `format` is "standard", "recon", "escalation" or "grand_army", and is the list's own if left
    out. `points` replaces the format's limit.
    """
    document = army if isinstance(army, Document | ArmyList) else open_document(army)
    if isinstance(document, ArmyList) or not is_company(document, rules):
        return check_list(read_list(document, cards=cards, rules=rules), format=format, points=points)
    from enfilade.helldorado.companies import check_company

    if format is not None:
        raise Error("is for Legion lists, and this is a Hell Dorado company", "format")
    company = document.source if document.is_file else document.content
    if isinstance(document.content, str):
        cause = "is not a Hell Dorado company, which is TOML or JSON with a list of `fighters`"
        raise Error(cause, source=document.source)
    try:
        verdict: Check = check_company(company, cards=cards, rules=rules, points=points)
    except Error as error:
        raise document.explain(error, "company") from None
    return verdict


def is_company(document: Document, rules: object = None) -> bool:
    table = document.content if isinstance(document.content, dict) else {}
    named = table.get("rules") if rules is None else rules
    return "fighters" in table or (isinstance(named, str) and "helldorado" in named.lower())
