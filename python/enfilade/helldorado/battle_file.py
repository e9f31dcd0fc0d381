"""Reads a battle file into a Plan, and writes a self-contained copy of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from enfilade._common import files, limits, shapes, terrain, values
from enfilade._common.words import numbered
from enfilade.errors import Error
from enfilade.helldorado import companies, roster, stats
from enfilade.helldorado.deployment import line_up
from enfilade.helldorado.file_shapes import FORMAT_VERSION, BattleTable, CompanyTable, SideTable
from enfilade.helldorado.library import Library, builtin, read_cards
from enfilade.helldorado.model import Changes, Plan, Unit, Zone
from enfilade.helldorado.profiles import profile_data
from enfilade.helldorado.rules import NAME, Rules, read_rules


class _Side(NamedTuple):
    name: str
    recruits: list[roster.Recruit]
    library: Library
    unmarked_dark: int | None


def read_plan(data: Mapping[str, Any], *, cards: object = None, folder: files.Path | None = None) -> Plan:
    """The battle that a parsed file describes. Its paths start from `folder`."""
    return read_battle(data, cards=cards, folder=folder)[0]


def read_battle(
    data: Mapping[str, Any], *, cards: object = None, folder: files.Path | None = None
) -> tuple[Plan, dict[str, Any]]:
    """The plan, and plain data from which it can be read again with no other file."""
    given = shapes.read(BattleTable, data)
    rules = read_rules(given.rules, folder).amend(given.amendments)
    own = read_cards(given.cards, folder, rules.effects) | read_cards(cards, None, rules.effects)
    if len(given.sides) != 2:
        raise Error("must be two sides, each written [[sides]]", "sides")
    sides = [_read_side(side, index, own, rules, folder) for index, side in enumerate(given.sides)]
    if given.points is not None:
        _require_legal(sides, given.points, rules)
    table, stated_pr = _read_table(given)
    usual_pr = {"none": 0} | {cover: rules.switches[f"{cover}_cover_pr"] for cover in ("light", "heavy")}
    plan = Plan(
        title=given.title or f"{sides[0].name} against {sides[1].name}"[: limits.NAME].strip(),
        sides=(sides[0].name, sides[1].name + " 2" * (sides[0].name == sides[1].name)),
        switches=rules.switches,
        effects={name: Changes(**changes) for name, changes in rules.effects.items()},
        table=table,
        cover_pr=tuple(
            usual_pr[piece.cover] if pr is None else pr
            for piece, pr in zip(table.pieces, stated_pr, strict=True)
        ),
        zones=tuple(Zone(zone.name, zone.faction, zone.changes) for zone in given.zones),
        units=_units(sides, table, rules.switches["base_size"]),
        unmarked_dark=(sides[0].unmarked_dark, sides[1].unmarked_dark),
    )
    return plan, _as_data(plan, sides, stated_pr, given.points)


def _read_side(given: SideTable, index: int, own: Library, rules: Rules, folder: files.Path | None) -> _Side:
    field = f"sides[{index}]"
    if (given.company is None) == (given.fighters is None):
        raise Error("needs either a company file or a list of fighters", field)
    company, source = CompanyTable(fighters=given.fighters or ()), None
    if given.company is not None:
        company, folder, source = roster.open_company(given.company, folder)
    try:
        library = builtin() | read_cards(company.cards, folder, rules.effects) | own
        recruits = roster.read_fighters(company.fighters, "" if source else field, library)
    except Error as error:
        raise (error.within(source) if source else error) from None
    name = given.name or company.name or ("First company", "Second company")[index]
    dark = given.unmarked_dark
    if dark is not None:
        unmarked = sum(recruit.profile.cmd for recruit in recruits if recruit.profile.tint == "none")
        dark = values.whole(dark, f"{field}.unmarked_dark", 0, unmarked)
    return _Side(name, recruits, library, dark)


def _require_legal(sides: list[_Side], points: int, rules: Rules) -> None:
    for index, side in enumerate(sides):
        profiles = [recruit.profile for recruit in side.recruits]
        if found := [f"{p.message} ({p.rule})" for p in companies.problems(profiles, points, rules.switches)]:
            raise Error(f"is not a legal company: {'; '.join(found)}", f"sides[{index}]")


def _read_table(given: BattleTable) -> tuple[terrain.Table, list[int | None]]:
    """The table, and the PR that each piece states."""
    pieces, stated = [], []
    for field, value in values.entries(given.terrain, "terrain", limits.TERRAIN):
        pieces.append(piece := values.table(value, field))
        pr = piece.pop("pr", None)
        stated.append(None if pr is None else stats.number(pr, "pr", field))
    return terrain.read_table({"terrain": pieces}, given.table), stated


def _units(sides: list[_Side], table: terrain.Table, base_size: int) -> tuple[Unit, ...]:
    units: list[Unit] = []
    unplaced = []
    for index, side in enumerate(sides):
        first = len(units)
        summoned = [
            (roster.Recruit(lemure, (0, 0)), first + number)
            for number, recruit in enumerate(side.recruits)
            for lemure in roster.lemures_of(recruit.profile, side.library)
        ]
        figures = [*((recruit, None) for recruit in side.recruits), *summoned]
        if len(figures) > 32:
            raise Error(f"has {len(figures)} fighters and lemures, and the limit is 32", f"sides[{index}]")
        for (profile, at, wounds, cursed), summoner in figures:
            unplaced += [len(units)] * (at is None)
            radius = (profile.base or base_size) * 5
            units.append(Unit(profile.name, index, profile, radius, at or (0, 0), summoner, wounds, *cursed))
    units = line_up(units, unplaced, table)
    names = numbered([unit.name for unit in units])
    return tuple(unit._replace(name=name) for unit, name in zip(units, names, strict=True))


def _as_data(
    plan: Plan, sides: list[_Side], stated_pr: list[int | None], points: int | None
) -> dict[str, Any]:
    used: dict[str, dict[str, Any]] = {}
    for unit in plan.units:
        card = profile_data(unit.profile)
        if used.setdefault(values.fold(unit.profile.name), card) != card:
            raise Error(f"the two companies have different profiles called {unit.profile.name!r}", "sides")
    return {
        "rules": NAME,
        "version": FORMAT_VERSION,
        "title": plan.title,
        "points": points,
        "switches": dict(plan.switches),
        "effects": {name: changes._asdict() for name, changes in plan.effects.items()},
        "table": _in_inches((plan.table.width, plan.table.depth)),
        "terrain": [
            _piece_data(piece) | {"pr": pr} for piece, pr in zip(plan.table.pieces, stated_pr, strict=True)
        ],
        "zones": [
            {"name": zone.name, "faction": zone.faction, **zone.changes._asdict()} for zone in plan.zones
        ],
        "cards": {card.pop("name"): card for card in used.values()},
        "sides": [
            {
                "name": side.name,
                "unmarked_dark": side.unmarked_dark,
                "fighters": [
                    {
                        "name": profile.name,
                        "at": at and _in_inches(at),
                        "wounds_taken": wounds,
                        "cursed": stats.curse_text(*cursed),
                    }
                    for profile, at, wounds, cursed in side.recruits
                ],
            }
            for side in sides
        ],
    }


def _in_inches(pair: tuple[int, int]) -> list[float]:
    return [terrain.inches(length) for length in pair]


def _piece_data(piece: terrain.Piece) -> dict[str, Any]:
    (left, near), (right, far) = piece.box
    size = right - left, far - near
    return {
        "name": piece.name,
        "at": _in_inches((left + size[0] // 2, near + size[1] // 2)),
        **({"radius": terrain.inches(piece.radius)} if piece.radius else {"size": _in_inches(size)}),
        "height": terrain.inches(piece.height),
        "cover": piece.cover,
        "going": piece.going,
    }
