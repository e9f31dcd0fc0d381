"""The rules for building a company."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade._common import limits, values
from enfilade._common.provenance import provenance
from enfilade.errors import Error
from enfilade.helldorado import abilities, roster
from enfilade.helldorado.library import builtin, read_cards
from enfilade.helldorado.model import Profile
from enfilade.helldorado.rules import COMPANY_SWITCHES, NAME, read_rules

USUAL_POINTS = 200


class Problem(NamedTuple):
    """A rule that the company breaks, and the fighter that breaks it if there is one."""

    rule: str
    message: str
    unit: str | None = None


class CheckedUnit(NamedTuple):
    """One fighter. Hell Dorado has no upgrades; the field keeps both games' reports alike."""

    name: str
    points: int
    upgrades: tuple[str, ...] = ()


@dataclass(frozen=True)
class CompanyCheck:
    """A company, and every rule that it breaks."""

    name: str
    limit: int
    units: tuple[CheckedUnit, ...]
    problems: tuple[Problem, ...]
    unmodelled: tuple[str, ...]
    provenance: dict[str, object]
    unchecked: tuple[str, ...] = ()  # every rule of a company can be checked

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def notes(self) -> tuple[str, ...]:
        """What is legal but looks like a slip."""
        unknown = {problem.unit for problem in self.problems if problem.rule == "unknown"}
        free = dict.fromkeys(unit.name for unit in self.units if not unit.points and unit.name not in unknown)
        return tuple(f"{name} costs no points: is the cost missing from its card?" for name in free)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "legal": self.legal,
            "points": self.points,
            "limit": self.limit,
            "units": [unit._asdict() | {"upgrades": []} for unit in self.units],
            "problems": [problem._asdict() for problem in self.problems],
            "unchecked": list(self.unchecked),
            "notes": list(self.notes),
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        verdict = (
            "legal" if self.legal else "breaks " + ", ".join(dict.fromkeys(p.rule for p in self.problems))
        )
        return f"<CompanyCheck: {self.name}, {self.points}/{self.limit} points, {verdict}>"


def check_company(
    company: object,
    *,
    cards: object = None,
    rules: object = None,
    points: int | None = None,
    strict: bool = False,
) -> CompanyCheck:
    """Check a company, from its file or the same as a dict.

    `cards` adds profiles, and `rules` (a rule file) and `points` replace the company's own.
    """
    data, folder, source = roster.open_company(company)
    try:
        changed = (read_rules(data.rules, folder) if rules is None else read_rules(rules)).amend(
            data.amendments
        )
        library = builtin() | read_cards(data.cards, folder, changed.effects)
        library |= read_cards(cards, None, changed.effects)
        strangers: list[tuple[str, Error]] = []
        profiles = [
            recruit.profile for recruit in roster.read_fighters(data.fighters, "", library, strangers)
        ]
        unknown = dict.fromkeys(Problem("unknown", str(refusal), name) for name, refusal in strangers)
        units = [CheckedUnit(profile.name, profile.cost) for profile in profiles]
        units += (CheckedUnit(name, 0) for name, _ in strangers)
        lemures = [lemure for profile in profiles for lemure in roster.lemures_of(profile, library)]
        limit = values.whole(
            (data.points or USUAL_POINTS) if points is None else points, "points", 1, limits.POINTS
        )
        return CompanyCheck(
            name=data.name or "Company",
            limit=limit,
            units=tuple(units),
            problems=(*unknown, *problems(profiles, limit, changed.switches)),
            unmodelled=abilities.unmodelled(
                (p.abilities for p in profiles + lemures), changed.effects, strict
            ),
            provenance=provenance(NAME, changed.only(COMPANY_SWITCHES)),
        )
    except Error as error:
        raise (error.within(source) if source else error) from None


def problems(company: Sequence[Profile], limit: int, switches: Mapping[str, int]) -> Iterator[Problem]:
    """Every rule that these fighters break as a company."""
    if (points := sum(profile.cost for profile in company)) > limit:
        yield Problem("points", f"The company costs {points} points, and the limit is {limit}")
    officers = [profile for profile in company if profile.rank == "officer"]
    if len(officers) != 1:
        names = ": " + ", ".join(officer.name for officer in officers) if officers else ""
        yield Problem("officer", f"A company needs exactly one officer, and has {len(officers)}{names}")
    copies = Counter(profile.name for profile in company)
    for name, profile in {profile.name: profile for profile in company}.items():
        if profile.limit is not None and copies[name] > profile.limit:
            yield Problem(
                "copies", f"{name} is limited to {profile.limit}, and there are {copies[name]}", name
            )
        if profile.rank == "lemure":
            yield Problem("lemure", f"{name} is a lemure: it is summoned, not recruited", name)
        elif profile.faction is None:
            yield Problem("faction", f"{name} has no faction on its card", name)
    if officers:
        officer = officers[0]
        most = switches["leader_trooper_limit" if "leader" in officer.abilities else "trooper_limit"]
        if (troopers := sum(profile.rank == "trooper" for profile in company)) > most:
            yield Problem("troopers", f"{officer.name} can lead {most} troopers, and there are {troopers}")
        if officer.faction is not None:
            yield from dict.fromkeys(_recruiting(company, officer, switches))


def _recruiting(
    company: Sequence[Profile], officer: Profile, switches: Mapping[str, int]
) -> Iterator[Problem]:
    """Each fighter of another faction comes in as Cannon Fodder, as a mercenary, or else by Prestige."""
    banner = str(officer.faction).title()
    patrons = (
        [officer]
        if switches["prestige_officer_only"]
        else [p for p in company if p.faction == officer.faction]
    )
    prestige = sum(int(patron.abilities.get("prestige", 0)) for patron in patrons)
    others = _not_cannon_fodder(company, bool(switches["cannon_fodder_strict"]))
    foreigners = [p for p in others if p.faction not in (None, officer.faction) and p.rank != "lemure"]
    disloyal = [p for p in company if _loyal_to(p) not in (None, officer.faction)]
    for profile in disloyal:
        master = str(_loyal_to(profile)).title()
        yield Problem("loyal", f"{profile.name} is Loyal: it needs an officer of the {master}", profile.name)
    hired = admitted = 0
    # Those whom Prestige cannot admit go first, so that they get any mercenary's place.
    for profile in sorted(foreigners, key=lambda p: p.abilities.get("rancor") != officer.faction):
        name, mercenary = profile.name, profile.faction == "mercenaries" and profile.rank != "officer"
        if profile in disloyal:
            continue
        if mercenary and hired < switches["mercenary_limit"]:
            hired += 1
        elif prestige and profile.abilities.get("rancor") == officer.faction:
            yield Problem("rancor", f"{name} has Rancor: no Prestige brings it under the {banner}", name)
        elif admitted < prestige:
            admitted += 1
        elif mercenary:
            yield Problem("mercenaries", f"{name} is past the limit of {hired} mercenaries", name)
        elif prestige:
            yield Problem(
                "prestige", f"{name} is past the {prestige} that Prestige admits{_fodder(profile)}", name
            )
        else:
            cause = f"{name} is of the {str(profile.faction).title()}, and the officer is of the {banner}"
            yield Problem("faction", cause + _fodder(profile), name)


def _not_cannon_fodder(company: Sequence[Profile], strict: bool) -> Iterator[Profile]:
    copies = Counter(profile.name for profile in company)
    seen: Counter[str] = Counter()
    for profile in company:
        seen[profile.name] += 1
        if (copies if strict else seen)[profile.name] > int(profile.abilities.get("cannon_fodder", 0)):
            yield profile


def _fodder(profile: Profile) -> str:
    covered = profile.abilities.get("cannon_fodder")
    return f" (Cannon Fodder covers up to {covered})" if covered else ""


def _loyal_to(profile: Profile) -> object:
    label = profile.abilities.get("loyal")
    return profile.faction if label is True else label
