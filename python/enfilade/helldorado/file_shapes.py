"""The keys of Hell Dorado's profile, company and battle files. docs/helldorado.md explains them."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

from enfilade._common import limits, values
from enfilade._common.shapes import Name, Shape, also, between, parsed, split_at, up_to
from enfilade._common.stat_names import KEY_OF
from enfilade._common.terrain import Inches, Pair
from enfilade._core.helldorado import FIGHTER_NUMBERS
from enfilade.helldorado import abilities, stats
from enfilade.helldorado.model import Changes

FORMAT_VERSION = 1


def _stat(key: str, least: int = 0) -> Any:
    return between(least, FIGHTER_NUMBERS[key][2])


def _version(of: str) -> Any:
    def read(found: object, field: str) -> int:
        values.version(found, FORMAT_VERSION, of)
        return FORMAT_VERSION

    return parsed(read)


Change = Annotated[int, between(-20, 20)]
Curse = Annotated[tuple[int, int], parsed(partial(stats.curse, needs_turns=True))]
Damage = Annotated[tuple[int, ...], parsed(stats.damage)]
Faction = Annotated[str, parsed(abilities.faction)]
Points = Annotated[int, between(1, limits.POINTS)]
Tint = Annotated[Literal["none", "light", "dark"], also(aucune="none", clair="light", sombre="dark")]
Rank = Annotated[
    Literal["officer", "independent", "trooper", "lemure"],
    also(officier="officer", independant="independent", troupier="trooper"),
]


class _Table(Shape, frozen=True):
    other_keys: ClassVar[Mapping[str, str]] = KEY_OF


class ChangesTable(_Table, kw_only=True, frozen=True):
    cbt: Change = 0
    tir: Change = 0
    defense: Change = 0
    pr: Change = 0
    dpt: Change = 0

    @property
    def changes(self) -> Changes:
        return Changes(self.cbt, self.tir, self.defense, self.pr, self.dpt)


class OrderTable(ChangesTable, frozen=True):
    name: Name
    cost: Annotated[int, between(0, 99)]
    permanent: bool = False
    tint: Tint = "none"
    range: Inches | None = None


class SpellTable(_Table, frozen=True):
    keyword: Literal["remanent", "evanescent"] | None = None
    name: Name = "Spell"
    range: Inches = 0
    damage: Annotated[int, between(0, 200)] = 0
    cursed: Curse = (0, 0)


class ProfileTable(_Table, kw_only=True, frozen=True):
    name: Name
    faction: Faction | None = None
    rank: Rank = "trooper"
    cost: Annotated[int, between(0, 1000)] = 0
    limit: Annotated[int, between(1, 99)] | None = None
    base: Annotated[int, between(10, 200)] | None = None
    dpt: Annotated[int, between(0, 50)] = 0
    tir: Annotated[int, _stat("tir")] | None = None
    cbt: Annotated[int, _stat("cbt")] | None = None
    defense: Annotated[int, _stat("defense", 1)]
    pr: Annotated[int, _stat("pr")] = 0
    foi: Annotated[int, between(0, 50)] = 0
    life: Annotated[int, _stat("life", 1)]
    wounded_at: Annotated[int, _stat("wounded_at")] = 0
    cmd: Annotated[int, _stat("cmd")] = 0
    tint: Tint = "none"
    range: Inches = 0
    damage: Damage = (0,) * 5
    shot_damage: Damage | None = None
    abilities: Any = ()  # read once the user's own are known
    lemures: Annotated[tuple[Name, ...], up_to(limits.LEMURES), split_at(",;|")] = ()
    orders: Annotated[tuple[OrderTable, ...], up_to(limits.ORDERS)] = ()
    spell: SpellTable | None = None
    notes: Any = None  # for the player alone


class FighterTable(_Table, frozen=True):
    name: Any = None  # looked up, with suggestions
    count: Annotated[int, between(1, limits.COMPANY_FIGHTERS)] = 1
    at: Pair | None = None
    wounds_taken: Any = 0  # its range depends on the profile
    cursed: Curse = (0, 0)


# Each is a FighterTable, or a text such as "3 x Name".
Fighters = Annotated[tuple[Any, ...], up_to(limits.COMPANY_FIGHTERS)]


class _WithRules(_Table, frozen=True):
    rules: Any = None
    switches: Any = None
    effects: Any = None
    cards: Any = None
    points: Points | None = None

    @property
    def amendments(self) -> dict[str, Any]:
        return {key: value for key in ("switches", "effects") if (value := getattr(self, key)) is not None}


class CompanyTable(_WithRules, kw_only=True, frozen=True):
    version: Annotated[int, _version("company")] = FORMAT_VERSION
    name: Name | None = None
    fighters: Fighters


class SideTable(_Table, frozen=True):
    name: Name | None = None
    company: Any = None
    fighters: Fighters | None = None
    unmarked_dark: Any = None  # its range depends on the fighters


class ZoneTable(ChangesTable, frozen=True):
    name: Name
    faction: Faction | None = None


class BattleTable(_WithRules, frozen=True):
    version: Annotated[int, _version("battle")] = FORMAT_VERSION
    title: Name | None = None
    table: Any = (30, 30)
    terrain: Annotated[tuple[Any, ...], up_to(limits.TERRAIN)] = ()
    zones: Annotated[tuple[ZoneTable, ...], up_to(limits.ZONES)] = ()
    sides: Annotated[tuple[SideTable, ...], up_to(2)] = ()
