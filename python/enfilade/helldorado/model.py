"""Profiles and battles as plain, checked data. The core and the reference both start from these.

Lengths are in the core's tenths of a millimetre, except `dpt`, which is in whole inches as on a card.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from enfilade._common.terrain import Point, Table


class Changes(NamedTuple):
    """What an ability, an order or a zone adds to a fighter's stats."""

    cbt: int = 0
    tir: int = 0
    defense: int = 0
    pr: int = 0
    dpt: int = 0


class Spell(NamedTuple):
    """What a lemure casts. It is Evanescent unless it is Remanent."""

    name: str
    range: int
    damage: int
    cursed: int
    cursed_turns: int
    remanent: bool


class Order(NamedTuple):
    """Stat changes for one friend until the end of the turn. `tint` is "none", "light" or "dark"."""

    name: str
    cost: int
    permanent: bool
    tint: str
    range: int | None
    changes: Changes


class Profile(NamedTuple):
    """One card. A `cbt` or `tir` of None is a dash.

    `abilities` maps snake-case names to X, to True where there is none, or to a faction for `loyal` and
    `rancor`. `rank` is "officer", "independent", "trooper" or "lemure". `base` is in millimetres.
    """

    name: str
    faction: str | None
    rank: str
    cost: int
    limit: int | None
    base: int | None
    dpt: int
    tir: int | None
    cbt: int | None
    defense: int
    pr: int
    foi: int
    life: int
    wounded_at: int
    cmd: int
    tint: str
    range: int
    damage: tuple[int, ...]
    shot_damage: tuple[int, ...]
    abilities: Mapping[str, int | str]
    lemures: tuple[str, ...]
    orders: tuple[Order, ...]
    spell: Spell | None


class Unit(NamedTuple):
    """A figure as the battle begins. A lemure with a `summoner` (a unit's number) is in reserve."""

    name: str
    side: int
    profile: Profile
    radius: int
    at: Point
    summoner: int | None
    wounds_taken: int
    cursed: int
    cursed_turns: int
    deploys: bool = False  # whether `at` is only its place in the line-up


class Zone(NamedTuple):
    """A zone of conflict. It changes every unit, or those of one faction."""

    name: str
    faction: str | None
    changes: Changes


class Plan(NamedTuple):
    """A whole battle. `cover_pr` has an entry for each piece of the table, and `effects` are not applied."""

    title: str
    sides: tuple[str, str]
    switches: Mapping[str, int]
    effects: Mapping[str, Changes]
    table: Table
    cover_pr: tuple[int, ...]
    zones: tuple[Zone, ...]
    units: tuple[Unit, ...]
    unmarked_dark: tuple[int | None, int | None]
