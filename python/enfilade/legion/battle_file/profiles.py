"""A fielded unit's cards, as the numbers that the game plays with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from enfilade._common import limits
from enfilade._common.terrain import INCH
from enfilade._common.values import fold
from enfilade._core import legion_battle
from enfilade.cards import FieldedUnit, Keyword, UnitCard, UpgradeCard, model
from enfilade.errors import Error
from enfilade.legion.battle_file import plan

_UNIT_KEYWORDS = frozenset(legion_battle.unit_keywords())
_WEAPON_KEYWORDS = frozenset(legion_battle.weapon_keywords())
_RENAMED = {
    "commanding_presence": "order_range",
    "shared_assault": "lends_assault",
    "surge_to_crit": "surge_crit",
}
# What each card action does, and at what range.
_EFFECTS = {
    "spotter": ("spotter", 0),
    "take_cover": ("take_cover", 0),
    "force_reflexes": ("dodge", 0),
    "arsenal": ("arsenal", 0),
    "full_pivot": ("full_pivot", 0),
    "jedi_mind_trick": ("suppress", 2),
    "force_choke": ("choke", 1),
    "force_push": ("push", 1),
    "saber_throw": ("throw", 2),
    "hq_uplink": ("uplink", 0),
    "improvised_orders": ("improvise", 0),
}
_CARD_ACTIONS = ("spotter", "take_cover")
_NAMING_ALLIES = ("coordinate", "entourage", "compel")
# These have done their work once the army is built.
_ARMY_KEYWORDS = (
    *("associate", "detachment", "equip", "flexible_response", "heavy_weapon_team", "leader"),
    *("mercenary", "programmed", "special_issue"),
)
_TYPES = ("trooper", "clone_trooper", "droid_trooper", "ground_vehicle", "repulsor_vehicle")


def silhouette(unit_type: str, base_mm: int) -> int:
    """How tall a mini is. These are house values."""
    if unit_type == "ground_vehicle":
        return round((7 if base_mm > 70 else 3.5) * INCH)
    return round((3 if unit_type == "repulsor_vehicle" else 1.5) * INCH)


def answers_to(card: UnitCard, description: str) -> bool:
    """Whether a unit has this name, or is all that these words say, as in "Corps Trooper"."""
    wanted = fold(description)
    traits = f"{card.type}_{card.rank}_{card.faction}".split("_")
    return wanted in (fold(card.name), fold(card.full_name)) or set(wanted.split("_")) <= set(traits)


class Profiler:
    """Reads one unit. `unmodelled` collects whatever on its cards will have no effect."""

    def __init__(self, unit: FieldedUnit) -> None:
        self.unit = unit
        self.unmodelled: list[str] = []

    def profile(self, name: str, side: int, allies: dict[int, UnitCard], start: plan.Start) -> plan.Unit:
        unit, card = self.unit, self.unit.card
        unit_type = self._type()
        base_mm = card.base_mm or (100 if card.is_vehicle else 27)
        if not card.base_mm:
            self._skip(card, f"its base, taken as {base_mm} mm")
        own_actions = [keyword for keyword in unit.keywords if keyword.name in _CARD_ACTIONS]
        upgrades = [self._card(upgrade) for upgrade in unit.upgrades]

        def named_by(keyword_name: str) -> tuple[int, ...]:
            options = [o for k in unit.keywords if k.name == keyword_name for o in k.options]
            return tuple(i for i, ally in allies.items() if any(answers_to(ally, o) for o in options))

        return plan.Unit(
            name=name,
            side=side,
            rank=card.rank,
            type=unit_type,
            points=max(unit.points, 0),
            minis=len(unit.minis),
            health=card.health,
            courage=0 if card.is_vehicle else unit.courage or 0,
            resilience=card.resilience or 0,
            speed=unit.speed,
            radius=base_mm * 5,
            height=silhouette(unit_type, base_mm),
            notched=card.is_vehicle or base_mm >= 50,
            defense=card.defense,
            surge=unit.attack_surge,
            defense_surge=unit.defense_surge,
            keywords=self._keywords(),
            weak_arcs=_arcs(unit.keywords, "weak_point"),
            weapons=self._weapons(),
            cards=(*upgrades, *(_action(str(keyword), keyword) for keyword in own_actions)),
            coordinates=named_by("coordinate"),
            entourage=named_by("entourage"),
            compels=named_by("compel"),
            start=start,
        )

    def _skip(self, card: UnitCard | UpgradeCard, what: object) -> None:
        self.unmodelled.append(f"{card.name}: {what}")

    def _type(self) -> str:
        card = self.unit.card
        if card.type in _TYPES:
            return card.type
        if card.type not in ("wookiee_trooper", "mandalorian_trooper"):
            self._skip(card, f"the rules of a {card.type.replace('_', ' ')}")
        if card.is_vehicle:
            return "ground_vehicle"
        return "droid_trooper" if "droid" in card.type else "trooper"

    def _keywords(self) -> dict[str, int]:
        unit = self.unit
        passive = [
            e for u in unit.upgrades if u.action == "none" for e in u.effects if e.name not in _EFFECTS
        ]
        kept = []
        for keyword in (*unit.keywords, *passive):
            if keyword.name in ("ai", "hover"):
                kept += [Keyword(f"{keyword.name}_{option}") for option in keyword.options]
            elif keyword.name == "armor" and keyword.x is None:
                kept.append(Keyword("armor", plan.UNLIMITED))
            elif keyword.name not in (*_CARD_ACTIONS, *_NAMING_ALLIES, *_ARMY_KEYWORDS):
                kept.append(keyword)
        if "force" in unit.slots:
            kept.append(Keyword("force_user"))
        return self._totals(unit.card, kept, _UNIT_KEYWORDS)

    def _totals(
        self, card: UnitCard | UpgradeCard, keywords: Iterable[Keyword], known: frozenset[str]
    ) -> dict[str, int]:
        totals = Counter[str]()
        for keyword in keywords:
            name = _RENAMED.get(keyword.name, keyword.name)
            if name in known and (not keyword.of or name == "weak_point"):
                totals[name] += 1 if keyword.x is None else keyword.x
            else:
                self._skip(card, keyword)
        for name, x in totals.items():
            if x > limits.KEYWORD_X and name != "armor":
                cause = f"{Keyword(name).printed_name} {x} is past the limit of {limits.KEYWORD_X}"
                raise Error(cause, f"cards.{card.name}.keywords")
        return {name: plan.UNLIMITED if x > limits.KEYWORD_X else x for name, x in totals.items()}

    def _card(self, upgrade: UpgradeCard) -> plan.Card:
        used = [e for e in upgrade.effects if upgrade.action != "none" or e.name in _EFFECTS]
        effect = next((effect for effect in used if effect.name in _EFFECTS), None)
        others = [k for k in upgrade.card_keywords if k.name not in ("cycle", *_ARMY_KEYWORDS)]
        for skipped in (*(e for e in used if e is not effect), *others, *upgrade.conditional):
            self._skip(upgrade, skipped)
        for gap in upgrade.gaps:
            self._skip(upgrade, f"its {gap}")
        if upgrade.minis and upgrade.health not in (None, self.unit.card.health):
            self._skip(upgrade, "its own wound threshold")
        card = _action(upgrade.name, effect)
        return card._replace(
            free=upgrade.action == "free",
            exhausts=upgrade.exhaust or upgrade.expend,
            cycle=model.has(upgrade.card_keywords, "cycle"),
            force=upgrade.slot == "force",
        )

    def _weapons(self) -> tuple[plan.Weapon, ...]:
        unit = self.unit
        weapons = [self._weapon(unit.card, weapon, -1, -1) for weapon in unit.card.weapons]
        for index, upgrade in enumerate(unit.upgrades):
            bearers = [number for number, mini in enumerate(unit.minis) if mini.upgrade is upgrade]
            for mini in bearers or [-1]:
                weapons += [self._weapon(upgrade, weapon, index, mini) for weapon in upgrade.weapons]
        return tuple(weapons)

    def _weapon(
        self, card: UnitCard | UpgradeCard, weapon: model.Weapon, index: int, mini: int
    ) -> plan.Weapon:
        reach = weapon.range
        longest = 0 if reach is None else plan.UNLIMITED if reach.most is None else reach.most
        return plan.Weapon(
            name=weapon.name,
            melee=reach is not None and reach.melee,
            shortest=max(reach.least, 1) if reach and longest else 0,
            longest=longest,
            dice=(weapon.dice.red, weapon.dice.black, weapon.dice.white),
            keywords=self._totals(card, (k for k in weapon.keywords if k.name != "fixed"), _WEAPON_KEYWORDS),
            arcs=_arcs(weapon.keywords, "fixed"),
            card=index,
            mini=mini,
            grenade=isinstance(card, UpgradeCard) and card.slot == "grenades",
        )


def _action(name: str, keyword: Keyword | None) -> plan.Card:
    effect, reach = _EFFECTS[keyword.name] if keyword else ("none", 0)
    x = 0 if keyword is None else 1 if keyword.x is None else keyword.x
    return plan.Card(name, effect, x, reach, free=False, exhausts=False, cycle=False, force=False)


def _arcs(keywords: Sequence[Keyword], name: str) -> tuple[str, ...]:
    named = {option for keyword in keywords if keyword.name == name for option in keyword.options}
    if named & {"side", "sides"}:
        named |= {"left", "right"}
    return tuple(arc for arc in plan.ARCS if arc in named)
