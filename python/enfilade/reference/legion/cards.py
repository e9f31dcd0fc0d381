"""From cards to a unit, as docs/spec/legion-abilities.md defines it.

Minis, weapons and cards are named by their place in their tuple, and -1 is none.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from enfilade._common.values import fold
from enfilade.cards import model
from enfilade.cards.model import Keyword, UnitCard, UpgradeCard
from enfilade.reference.legion import abilities, keywords
from enfilade.reference.legion.abilities import UNLIMITED, Ability, Test

INCH = 254
ARCS = ("front", "left", "rear", "right")
ATTACK_SURGES = ("none", "hit", "crit")
DEFENSE_SURGES = ("none", "block")

# The keywords that belong on a weapon, and those of a unit that bear on its attack dice.
WEAPON_KEYWORDS = (
    *("anti_materiel", "anti_personnel", "assault", "beam", "blast", "critical", "cumbersome"),
    *("high_velocity", "immobilize", "immune_deflect", "impact", "ion", "lethal", "long_shot", "overwhelm"),
    *("pierce", "poison", "primitive", "ram", "shared_assault", "spray", "suppressive", "surge_to_crit"),
    *("tow_cable", "versatile"),
)
ATTACKER_KEYWORDS = (
    *("duelist", "hold_the_line", "jarkai_mastery", "jedi_hunter", "makashi_mastery", "marksman"),
    *("precise", "sharpshooter", "vaapad_mastery"),
)

# These do nothing without the switch `cards_act_in_full`.
IN_FULL_ONLY = frozenset(
    (
        *(keyword for keyword, _ in keywords.ROWS),
        *("ram", "shielded", "recharge", "vaapad_mastery", "hold_the_line", "jarkai_mastery", "cache"),
        *("allies_of_convenience", "command_vehicle", "field_commander", "dauntless", "cunning"),
        *("interrogate", "death_from_above", "dug_in", "sniper_team", "inconspicuous", "indomitable"),
        *("self_preservation", "were_not_regs", "immune_enemy_effects", "compel"),
        *("complete_the_mission", "hunted", "im_part_of_the_squad_too", "secret_mission"),
        *(
            "disengage",
            "hover_air",
            "infiltrate",
            "mobile",
        ),
        *("plodding", "reposition", "scatter", "scouting_party", "spur", "stationary"),
        *("strafe", "transport", "weighed_down"),
    )
)
# What an upgrade gives of these outlasts it.
_NEVER_END = (*abilities.PRINTED_ONLY, "hover_ground", "hover_air", "cache")


class Weapon(NamedTuple):
    """One weapon. It is ranged if `longest` is above 0, and may be a melee weapon as well."""

    name: str
    melee: bool
    shortest: int
    longest: int
    dice: tuple[int, int, int]  # red, black, white
    keywords: Mapping[str, int]
    arcs: tuple[str, ...]  # Fixed; empty if it fires all round
    card: int  # the upgrade that it is printed on
    mini: int  # the only mini that may use it
    grenade: bool
    on_the_back: bool | None = None  # of a card with two sides
    command: int = -1  # the command card that it is printed on


class Mini(NamedTuple):
    threshold: int
    card: int = -1  # the upgrade that added it
    noncombatant: bool = False
    counterpart: bool = False
    small: bool = False


class Card(NamedTuple):
    """An upgrade, a keyword that is a card, or the unit's own card."""

    name: str
    abilities: tuple[Ability, ...]
    weapon_cost: str = ""  # "exhaust" or "expend", for using one of its weapons
    minis: tuple[int, ...] = ()
    sidearm: tuple[str, ...] = ()  # "melee" and "ranged"
    cycle: bool = False
    of_the_unit: bool = False
    upgrade: UpgradeCard | None = None
    gives: Mapping[str, int] = MappingProxyType({})  # the keywords that end with it
    keyword: str = ""  # that it stands for
    giver: int = -1  # the upgrade that this keyword ends with

    @property
    def slot(self) -> str:
        return self.upgrade.slot if self.upgrade else ""

    @property
    def force(self) -> bool:
        return self.slot == "force"

    @property
    def rests_for_a_round(self) -> bool:
        return any(ability.cost == "exhaust for the round" for ability in self.abilities)


class Fielded(NamedTuple):
    """A unit with its upgrades. A courage or a resilience of 0 is the printed dash."""

    card: UnitCard  # with the rank and the affiliation that its upgrades give it
    type: str  # trooper, clone_trooper, droid_trooper, ground_vehicle or repulsor_vehicle
    points: int
    courage: int
    resilience: int
    speed: int
    radius: int
    length: int  # of its base
    height: int
    notched: bool
    defense: str
    surge: str
    defense_surge: str
    keywords: Mapping[str, int]
    worded: frozenset[str]  # the keywords that it has in print with no value
    weak_arcs: tuple[str, ...]
    minis: tuple[Mini, ...]
    weapons: tuple[Weapon, ...]
    cards: tuple[Card, ...]
    coordinate: tuple[str, ...]  # the names, ranks or types that follow each of these keywords
    entourage: tuple[str, ...]
    compel: tuple[str, ...]
    detachment: tuple[str, ...]

    def may_use(self, mini: int, weapon: Weapon, kind: str) -> bool:
        """Whether a mini carries a weapon, and may use it for a "melee" or a "ranged" attack."""
        sidearms = [
            number
            for number, card in enumerate(self.cards)
            if kind in card.sidearm
            and (mini in card.minis or not (card.minis or self.minis[mini].counterpart))
        ]
        bearers = (mini,) if self.minis[mini].counterpart else (-1, mini)
        carries = weapon.mini in bearers and not self.minis[mini].noncombatant
        return carries and (not sidearms or weapon.card in sidearms or weapon.command >= 0)

    def prints(self, keyword: str) -> bool:
        return keyword in self.worded or keyword in self.keywords

    def is_like(self, words: str) -> bool:
        """Whether it has that name, or is all that the words say, as in "Corps Trooper"."""
        card, wanted = self.card, _words(words)
        if wanted[:1] == ("non",):
            return not self.is_like(" ".join(wanted[1:]))
        traits = _words(f"unit {card.type} {card.rank} {card.faction} {card.affiliation} {card.title}")
        return is_called(card, words) or {*traits, *filter(self.prints, ("ai", "mercenary"))}.issuperset(
            wanted
        )

    def passes(self, test: Test) -> bool:
        """One of the tests that its cards alone decide."""
        card = self.card
        match test.word:
            case "named":
                return is_called(card, test.value) or fold(test.value) == fold(card.affiliation)
            case "like":
                return self.is_like(test.value)
            case "unique":
                return card.limit == 1
            case "small base":
                return not self.notched
        return fold(test.word) in ("unit", "units", card.rank, card.faction, *card.type.split("_"))


def field(card: UnitCard, upgrades: Sequence[UpgradeCard], switches: Mapping[str, bool]) -> Fielded:
    in_full = switches.get("cards_act_in_full", False)
    card = _upgraded(card, upgrades, in_full)
    given = list(_keywords(card, upgrades, switches))
    printed = [keyword for _, keyword in given]
    values = _totals(printed, ignored=() if in_full else WEAPON_KEYWORDS)
    if "force" in (*card.slots, *(slot for upgrade in upgrades for slot in upgrade.adds_slots)):
        values["force_user"] += 1
    minis = _minis(card, upgrades, "heavy_weapon_team" in values, in_full)
    vehicle = card.type.endswith("vehicle")
    base_mm = card.base_mm or (100 if vehicle else 27)
    as_printed = switches.get("printed_silhouettes", False)
    mounted = card.type.startswith(("creature", "emplacement"))
    courage = max(1, (card.courage or 0) + sum(upgrade.courage for upgrade in upgrades))
    return Fielded(
        card=card,
        type=_type(card),
        points=max(0, card.points + sum(upgrade.points for upgrade in upgrades)),
        courage=0 if vehicle or card.courage is None else courage,
        resilience=card.resilience or 0,
        speed=min(3, max(0, card.speed + sum(upgrade.speed for upgrade in upgrades))),
        radius=base_mm * 5,
        length=10 * ((as_printed and card.base_length_mm) or base_mm),
        height=_height(card, base_mm, as_printed),
        notched=vehicle or base_mm >= 50 or (mounted and switches.get("large_troopers_move_freely", False)),
        defense=card.defense,
        surge=max((card.attack_surge, *(one.attack_surge for one in upgrades)), key=ATTACK_SURGES.index),
        defense_surge=card.defense_surge,
        keywords=dict(values),
        worded=frozenset(keyword.name for keyword in printed if keyword.of),
        weak_arcs=_arcs(printed, "weak_point"),
        minis=minis,
        weapons=tuple(_weapons(card, upgrades, minis, in_full)),
        cards=tuple(_cards(card, upgrades, given, minis, switches)),
        coordinate=_after_colon(printed, "coordinate"),
        entourage=_after_colon(printed, "entourage"),
        compel=_after_colon(printed, "compel"),
        detachment=_after_colon(printed, "detachment"),
    )


def command_weapon(printed: model.Weapon, card: int) -> Weapon:
    return _weapon(printed, in_full=True)._replace(mini=0, command=card)


def is_called(card: UnitCard | UpgradeCard, name: str) -> bool:
    return _words(name) in (_words(card.name), _words(f"{card.name} {card.title}"))


@cache
def _words(text: str) -> tuple[str, ...]:
    return tuple(fold(text).split("_"))


def _upgraded(card: UnitCard, upgrades: Sequence[UpgradeCard], in_full: bool) -> UnitCard:
    """A unit's card with what its upgrades replace."""
    for upgrade in upgrades:
        surge = max(card.defense_surge, upgrade.defense_surge, key=DEFENSE_SURGES.index)
        card = card._replace(affiliation=upgrade.affiliation or card.affiliation, defense_surge=surge)
        if in_full:
            card = card._replace(rank=upgrade.new_rank or card.rank)
        if in_full and upgrade.defense:
            card = card._replace(defense=upgrade.defense, defense_surge=upgrade.defense_surge)
    return card


def _type(card: UnitCard) -> str:
    if card.type in ("clone_trooper", "repulsor_vehicle"):
        return card.type
    if card.type.endswith("vehicle"):
        return "ground_vehicle"
    return "droid_trooper" if "droid" in card.type else "trooper"


def _height(card: UnitCard, base_mm: int, as_printed: bool) -> int:
    if as_printed and card.silhouette_mm:
        return 10 * card.silhouette_mm
    large = {"creature", "emplacement", "heavy"} & set(card.type.split("_"))
    trooper = (2.8 if large else 1.7) if as_printed else 1.5
    inches = {"repulsor_vehicle": 3, "ground_vehicle": 7 if base_mm > 70 else 3.5}.get(_type(card), trooper)
    return round(inches * INCH)


def _x(keyword: Keyword) -> int:
    return 1 if keyword.x is None else keyword.x


def _keywords(
    card: UnitCard, upgrades: Sequence[UpgradeCard], switches: Mapping[str, bool]
) -> Iterator[tuple[int, Keyword]]:
    """The unit's keywords, each with the upgrade that gives it."""
    losses = [lost for upgrade in upgrades for lost in upgrade.removes]
    for keyword in card.keywords:
        if not any(lost.name == keyword.name and lost.of in ("", keyword.of) for lost in losses):
            yield -1, keyword
    for number, upgrade in enumerate(upgrades):
        effects = upgrade.effects if upgrade.action == "none" else ()
        plain = (effect for effect in effects if not _effect_steps(effect, switches))
        yield from ((number, keyword) for keyword in (*upgrade.keywords, *plain))


def _totals(keywords: Iterable[Keyword], ignored: Sequence[str]) -> Counter[str]:
    totals = Counter[str]()
    for keyword in keywords:
        valued = keyword.name in ("ai", "hover", "weak_point", "added_dice", "cache") and keyword.of != "X"
        if keyword.name in ignored or (keyword.of and not valued):
            continue
        if keyword.name == "hover" and (air := re.fullmatch(r"air_(\d+)", fold(keyword.of))):
            totals["hover_air"] += int(air[1])
            continue
        for name in abilities.keyword_names(keyword.name, keyword.of):
            totals[name] += UNLIMITED if name == "armor" and keyword.x is None else _x(keyword)
    return totals


def _after_colon(keywords: Iterable[Keyword], name: str) -> tuple[str, ...]:
    texts = [keyword.of for keyword in keywords if keyword.name == name]
    return tuple(fold(words) for text in texts for words in text.split(",") if words.strip())


def _arcs(keywords: Iterable[Keyword], name: str) -> tuple[str, ...]:
    named = _after_colon(keywords, name)
    sides = ("left", "right") if "side" in named or "sides" in named else ()
    return tuple(arc for arc in ARCS if arc in (*named, *sides))


def _says(upgrade: UpgradeCard, name: str) -> bool:
    return any(keyword.name == name for keyword in upgrade.card_keywords)


def _minis(card: UnitCard, upgrades: Sequence[UpgradeCard], team: bool, in_full: bool) -> tuple[Mini, ...]:
    def place(number: int) -> tuple[bool, bool]:
        return not _says(upgrades[number], "leader"), not upgrades[number].weapons

    added = []
    for number in sorted(range(len(upgrades)), key=place):
        upgrade = upgrades[number]
        threshold = upgrade.health if in_full and upgrade.health else card.health
        traits = (_says(upgrade, "noncombatant"), upgrade.slot == "counterpart", _says(upgrade, "small"))
        added += [Mini(threshold, number, *(in_full and trait for trait in traits))] * upgrade.minis
    own = [Mini(card.health)] * card.minis
    if team or any(_says(upgrades[mini.card], "leader") for mini in added):
        return (*added, *own)
    return (*own[:1], *added, *own[1:])


def _weapon(printed: model.Weapon, in_full: bool) -> Weapon:
    least, most = printed.range or (1, 0)
    ignored = () if in_full else (*ATTACKER_KEYWORDS, *IN_FULL_ONLY, "added_dice")
    return Weapon(
        name=printed.name,
        melee=least == 0,
        shortest=max(least, 1),
        longest=UNLIMITED if most is None else most,
        dice=(printed.dice.red, printed.dice.black, printed.dice.white),
        keywords=dict(_totals(printed.keywords, ignored)),
        arcs=_arcs(printed.keywords, "fixed"),
        card=-1,
        mini=-1,
        grenade=False,
    )


def _weapons(
    card: UnitCard, upgrades: Sequence[UpgradeCard], minis: Sequence[Mini], in_full: bool
) -> Iterator[Weapon]:
    yield from (_weapon(printed, in_full) for printed in card.weapons)
    for number, upgrade in enumerate(upgrades):
        for bearer in _added_by(number, minis) or (-1,):
            for place, printed in enumerate(upgrade.weapons):
                yield _weapon(printed, in_full)._replace(
                    card=number,
                    mini=bearer,
                    grenade=upgrade.slot == "grenades",
                    on_the_back=place > 0 if in_full and upgrade.two_sided else None,
                )


def _added_by(upgrade: int, minis: Sequence[Mini]) -> tuple[int, ...]:
    return tuple(number for number, mini in enumerate(minis) if mini.card == upgrade)


def _effect_steps(effect: Keyword, switches: Mapping[str, bool]) -> str:
    """What an effect's short name stands for, or "" if it is none of these."""
    x, farther = _x(effect), switches.get("support_reaches_farther")
    return {
        "spotter": f"up to {x} allied within {2 if farther else 1}: gain aim 1",
        "take_cover": f"up to {x} allied {'within 2' if farther else 'trooper within 1'}: gain dodge 1",
        "force_reflexes": f"gain dodge {x}",
        "arsenal": f"keyword Arsenal {x}",
        "full_pivot": "keyword Full Pivot",
        "jedi_mind_trick": f"1 enemy trooper within 2: gain suppression {x}",
        "force_choke": (
            f"1 enemy trooper within 1, not commander or operative: wound {x}"
            if switches.get("choke_spares_operatives")
            else f"1 enemy trooper within 1, not commander: wound mini {x}"
        ),
        "force_push": f"1 enemy trooper within 1: push {x}",
        "saber_throw": "1 enemy: throw 2",
        "hq_uplink": "order",
        "improvised_orders": "draw token",
    }.get(effect.name, "")


def _price(upgrade: UpgradeCard) -> str:
    return "expend" if upgrade.expend else "exhaust" if upgrade.exhaust else ""


def _effect(upgrade: UpgradeCard, switches: Mapping[str, bool]) -> Iterator[model.Ability]:
    """The ability of the upgrade's first effect that has one."""
    for effect in upgrade.effects:
        steps, cost = _effect_steps(effect, switches), _price(upgrade)
        when = "free action" if upgrade.action == "free" else "action"
        if effect.name == "hq_uplink":
            when = "issue orders"
        if effect.name == "improvised_orders":
            returns = cost == "exhaust" or (cost and not switches["cards_act_in_full"])
            when, cost = "order drawn", "exhaust for the round" if returns else cost
        if steps:
            yield model.Ability(when, steps, cost=cost)
            return


def _sidearm(upgrade: UpgradeCard) -> tuple[str, ...]:
    if not _says(upgrade, "sidearm"):
        return ()
    ranges = [weapon.range for weapon in upgrade.weapons if weapon.range]
    able = ["melee" for reach in ranges if reach.least == 0]
    able += ["ranged" for reach in ranges if reach.most != 0]
    return _after_colon(upgrade.card_keywords, "sidearm") or tuple(able)


def _upgrade_card(
    upgrade: UpgradeCard, gives: Iterable[Keyword], minis: tuple[int, ...], switches: Mapping[str, bool]
) -> Card:
    in_full = switches.get("cards_act_in_full")
    written = [*_effect(upgrade, switches), *upgrade.abilities]
    if in_full and _says(upgrade, "reconfigure"):
        written.append(model.Ability("recovered", "flip card", may=True))
    own = tuple(map(abilities.read, written))
    return Card(
        name=upgrade.name,
        abilities=own,
        weapon_cost="" if in_full and any(one.costs_its_card for one in own) else _price(upgrade),
        minis=minis,
        sidearm=_sidearm(upgrade) if in_full else (),
        cycle=_says(upgrade, "cycle"),
        upgrade=upgrade,
        gives={name: x for name, x in _totals(gives, ()).items() if name not in _NEVER_END},
    )


def _cards(
    card: UnitCard,
    upgrades: Sequence[UpgradeCard],
    given: Sequence[tuple[int, Keyword]],
    minis: Sequence[Mini],
    switches: Mapping[str, bool],
) -> Iterator[Card]:
    for number, upgrade in enumerate(upgrades):
        gives = (keyword for giver, keyword in given if giver == number)
        yield _upgrade_card(upgrade, gives, _added_by(number, minis), switches)
    for _, keyword in given:
        if keyword.name in ("spotter", "take_cover"):
            ability = abilities.read(model.Ability("action", _effect_steps(keyword, switches)))
            yield Card(str(keyword), (ability,), keyword=keyword.name)
    if card.abilities:
        yield Card(card.name, tuple(map(abilities.read, card.abilities)), of_the_unit=True)
    for giver, keyword in given if switches.get("cards_act_in_full") else ():
        if written := keywords.of_card(keyword, free=giver >= 0 and upgrades[giver].action == "free"):
            ends_with = -1 if keyword.name in _NEVER_END else giver
            yield Card(
                str(keyword), tuple(map(abilities.read, written)), keyword=keyword.name, giver=ends_with
            )
