"""The keys of a Legion battle file. docs/legion-battles.md explains them."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from enfilade._common import limits, values
from enfilade._common.shapes import Name, Shape, also, between, parsed, up_to
from enfilade._common.terrain import Inches, Pair
from enfilade.cards import fields, notation
from enfilade.cards.model import Ability, Weapon

VERSION = 1
# The preview translation's words.
SYNONYMS = {"ready": "standby", "locked": "engaged"}


def _tokens(value: object, field: str) -> int:
    return int(value) if isinstance(value, bool) else values.whole(value, field, 0, 20)


def _names(value: object, field: str) -> tuple[str, ...]:
    return tuple(values.name(word, field) for word in notation.items(value, field))


Tokens = Annotated[int, parsed(_tokens)]
Names = Annotated[tuple[str, ...], parsed(_names)]


class _Table(Shape, frozen=True):
    null_is_absent: ClassVar[bool] = False


class UnitTable(_Table, frozen=True):
    other_keys: ClassVar[Mapping[str, str]] = SYNONYMS

    unit: Any  # looked up, with suggestions, as its upgrades and the unit that it is engaged with are
    upgrades: Any = ()
    name: Name | None = None
    count: Annotated[int, between(1, limits.SIDE_UNITS)] = 1
    at: Pair | None = None
    minis: Annotated[tuple[Pair, ...], up_to(limits.MINIS)] | None = None
    facing: Annotated[int, between(-360, 360)] | None = None
    engaged: Any = None
    wounds: Annotated[int, between(0, 999)] = 0
    damage: Annotated[Literal["none", "damaged", "disabled"], also(immobilized="disabled")] = "none"
    height: Inches | None = None
    aim: Tokens | None = None
    dodge: Tokens | None = None
    surge: Tokens | None = None
    standby: Tokens | None = None
    suppression: Tokens | None = None
    ion: Tokens | None = None
    poison: Tokens | None = None
    immobilize: Tokens | None = None
    any_upgrades: bool = False


class CommandTable(_Table, frozen=True):
    name: Name
    pips: Annotated[int, between(0, 4)]
    orders: Annotated[int, between(0, limits.SIDE_UNITS)]
    returns: bool = False
    commander: Names | None = None
    units: Names | None = None
    abilities: Annotated[tuple[Ability, ...], parsed(partial(fields.abilities, of_command=True))] = ()
    permanent: bool = False
    standing: bool = False
    receivers: Annotated[str, parsed(partial(fields.command_term, "receivers"))] = ""
    nominee: Annotated[str, parsed(partial(fields.command_term, "nominee"))] = ""
    playable_if: Annotated[str, parsed(partial(fields.command_term, "playable_if"))] = ""
    weapons: Annotated[tuple[Weapon, ...], parsed(fields.weapons)] = ()
    unmodelled: Any = None


class SideTable(_Table, frozen=True):
    name: Name | None = None
    faction: Name | None = None
    battle_force: Name | None = None
    zones: Any = None  # one or several, which must fit the table
    hand: Annotated[tuple[Any, ...], up_to(limits.HAND)] | None = None  # each is a name or a CommandTable
    list: Any = None  # a path, a link or an ArmyList
    partial: bool = False  # plays on without the names of its list that fit no card
    unmodelled: Annotated[tuple[str, ...], up_to(limits.LIST_NAMES)] = ()  # those names, in a stored battle
    advantage: Any = None
    deck: Any = None  # the names of its battle cards
    units: Annotated[tuple[Any, ...], up_to(limits.SIDE_UNITS)] = ()  # each is a name or a UnitTable


class BattleTable(_Table, frozen=True):
    version: Any = VERSION  # checked first, since another version may have other keys
    rules: Any = None
    title: Name = "Legion battle"
    switches: Any = None
    cards: Any = None
    table: Any = None  # these two are shared with Hell Dorado
    terrain: Any = ()
    mission: Any = msgspec.field(default_factory=dict)
    sides: Annotated[tuple[SideTable, ...], up_to(2)] = ()
