"""A card as one side of a scenario: its stats, and those of its keywords that are in effect."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from enfilade._common import values
from enfilade.cards import notation
from enfilade.cards.fielded import FieldedUnit, Mini
from enfilade.cards.model import Keyword, Keywords, Weapon, has, total
from enfilade.errors import Error
from enfilade.legion.keywords import FIELDS
from enfilade.legion.pools import forming, weapons
from enfilade.legion.pools.forming import Pool
from enfilade.legion.pools.situation import MELEE, Situation, Target
from enfilade.legion.pools.tables import as_table

# With no range given, an attacker takes the first of these at which it has a weapon.
USUAL_BANDS = (2, 1, 3, 4, 5, MELEE)
_SIZE = ("minis", "health", "wounds_taken")
_SEE_THE_TYPE = {"advanced_targeting", "anti_materiel", "anti_personnel", "hold_the_line", "hunter"}


class Remnant(NamedTuple):
    """What is left of a unit."""

    unit: FieldedUnit  # without the cards of the minis that were lost
    minis: tuple[Mini, ...]
    wound_tokens: int
    is_hurt: bool


def remnant(unit: FieldedUnit, wounds: int, most_minis: int | None, side: str) -> Remnant:
    """The unit cut down to `most_minis`, and then dealt these wounds."""
    whole_unit = unit.minis
    minis, tokens = whole_unit[:most_minis], wounds
    while minis and tokens >= minis[-1].health:
        tokens, minis = tokens - minis[-1].health, minis[:-1]
    if not minis:
        raise Error(f"{unit.name} has no minis left", f"{side}.wounds_taken" if wounds else side)
    if len(minis) < len(whole_unit):
        carried = [mini.upgrade for mini in minis]
        unit = FieldedUnit(unit.card, tuple(c for c in unit.upgrades if not c.minis or c in carried))
    return Remnant(unit, minis, tokens, wounds > 0 or len(minis) < len(whole_unit))


def keywords_of(unit: FieldedUnit, situation: Situation) -> Keywords:
    """A unit's keywords with the effects of its ready cards, and with a value for each X that varies."""
    ready = (card for card in unit.upgrades if not (situation.exhausted and (card.exhaust or card.expend)))
    keywords = unit.keywords + tuple(effect for card in ready for effect in card.effects)
    return tuple(Keyword(k.name, situation.pips) if k.of == "X" else k for k in keywords)


def unmet(keyword: Keyword, side: str, situation: Situation) -> str | None:
    """The condition that a keyword is waiting for, if the user is the one who would know of it."""
    match keyword.name, side:
        case "ram", "attacker" if not situation.moved:
            return "moved"
        case "death_from_above", "attacker" if not situation.high_ground:
            return "high_ground"
        case "complete_the_mission", _ if not situation.on_mission:
            return "on_mission"
        case "dug_in" | "wheel_mode", "defender" if not getattr(situation, keyword.name):
            return keyword.name
        case "weak_point", "defender" if keyword.of and situation.defender_arc not in keyword.options:
            return f"defender_arc {' or '.join(keyword.options)}"
    return None


class Attacker:
    """An attacking unit in one situation."""

    def __init__(
        self,
        unit: FieldedUnit,
        situation: Situation,
        *,
        aim: int = 0,
        wounds: int = 0,
        minis: int | None = None,
    ) -> None:
        if minis is not None:
            minis = values.whole(minis, "attacker.minis", 1, len(unit.minis))
        self.unit, self._minis, self._wound_tokens, self._is_hurt = remnant(unit, wounds, minis, "attacker")
        self.aim = aim
        self.keywords = keywords_of(self.unit, situation)
        for band in (*USUAL_BANDS, USUAL_BANDS[0]) if situation.band is None else (situation.band,):
            self.situation = situation._replace(band=band)
            self.arms = self._armoury()
            self.carried = list(dict.fromkeys(w for mini in self.arms.minis for w in mini.weapons))
            if situation.band is None and any(weapon.range for weapon in self.usable(Target(), aims=0)):
                break
        self._names = {k.name for k in self.keywords} | {k.name for w in self.carried for k in w.keywords}

    def _armoury(self) -> weapons.Armoury:
        unit, minis = self.unit, self._minis
        if lent := tuple(k for k in self.keywords if k.name in (*forming.ON_OWN_DICE, "long_shot")):
            # A weapon keyword that the unit has belongs to each of its weapons.
            def arm(card: Any) -> Any:
                return card._replace(
                    weapons=tuple(w._replace(keywords=w.keywords + lent) for w in card.weapons)
                )

            unit = FieldedUnit(arm(unit.card), tuple(map(arm, unit.upgrades)))
            minis = unit.minis[: len(minis)]
        return weapons.armoury(unit, minis, max(total(self.keywords, "arsenal"), 1), self.situation)

    def obstacle(self, weapon: Weapon, target: Target) -> str | None:
        return weapons.obstacle(weapon, self.arms, self.situation, target, self.aim)

    def usable(self, target: Target, aims: int) -> list[Weapon]:
        return [w for w in self.carried if not weapons.obstacle(w, self.arms, self.situation, target, aims)]

    def sees(self) -> tuple[bool, ...]:
        """Which fields of a Target can change what this unit does."""
        at_range_1 = (self.situation.band or 0) <= 2 and any(
            weapon.range and weapon.range.most == 1 for weapon in self.usable(Target(), self.aim)
        )
        keyed = (name in self._names for name in ("spray", "jedi_hunter", "hunter"))
        return (bool(self._names & _SEE_THE_TYPE), *keyed, self.situation.melee, at_range_1)

    def pools(self, target: Target, picks: weapons.Picks | None = None) -> list[Pool]:
        """Every pool that could be the best. There are none if no weapon can be used."""
        usable = [weapon for weapon in self.usable(target, self.aim) if not picks or weapon in picks]
        volleys = weapons.volleys(self.arms, usable, self.situation, picks or {})
        return forming.pools(volleys, self.situation, target)

    def table(self, pool: Pool, target: Target) -> dict[str, Any]:
        """The [attacker] table of a scenario."""
        keywords = [*self._in_effect(target), *(Keyword(name, x) for name, x in pool.keywords.items())]
        tenacious = self.situation.melee and self._is_hurt
        hunting = target.wounded and target.type.endswith("trooper") and has(self.keywords, "hunter")
        return {
            "dice": pool.dice._replace(
                red=pool.dice.red + tenacious * total(self.keywords, "tenacity")
            )._asdict(),
            "surge": "crit" if has(tuple(keywords), "surge_to_crit") else self.unit.attack_surge,
            "aim": self.aim - pool.aims_spent + hunting,
            "wounds_taken": self._wound_tokens,
            "keywords": as_table(keywords, "attacker"),
        }

    def _in_effect(self, target: Target) -> Iterator[Keyword]:
        situation = self.situation
        engaged = situation.melee and not self.unit.card.is_vehicle and target.type.endswith("trooper")
        for keyword in self.keywords:
            if keyword.name == "advanced_targeting":
                kind = notation.keyword(keyword.of or "any", "keywords")
                if not keyword.of or target.type.endswith(kind.name):
                    yield Keyword(keyword.name, kind.x or keyword.x)
            elif keyword.name == "jedi_hunter":
                yield from [keyword] * target.has_force_slot
            elif keyword.name == "hold_the_line":
                yield from [keyword] * (engaged or situation.engaged)
            elif keyword.name not in forming.ON_OWN_DICE and not unmet(keyword, "attacker", situation):
                yield keyword


def defender_table(
    unit: FieldedUnit, situation: Situation, given: dict[str, Any], *, attacker_is_vehicle: bool
) -> dict[str, Any]:
    """The [defender] table of a scenario. The keys in `given` add to the card's or override them."""
    card = unit.card
    unit, size = _strength(unit, given)
    keywords = keywords_of(unit, situation)
    if situation.wheel_mode and has(keywords, "wheel_mode"):
        keywords = (*(k for k in keywords if k.name not in ("shielded", "unconcerned")), Keyword("cover", 2))
    engaged = situation.melee and not attacker_is_vehicle and not card.is_vehicle
    in_effect = [
        k for k in keywords if not unmet(k, "defender", situation) and (engaged or k.name != "hold_the_line")
    ]
    table: dict[str, Any] = {
        "type": "vehicle" if card.is_vehicle else "droid_trooper" if "droid" in card.type else "trooper",
        "defense": card.defense,
        "surge": unit.defense_surge,
        "keywords": as_table(in_effect, "defender"),
    }
    if card.is_vehicle:
        table["resilience"] = card.resilience or "-"
    else:
        enraged = has(keywords, "enrage") and size["wounds_taken"] >= total(keywords, "enrage")
        courage = situation.pips if has(keywords, "my_mood_is_based_on_profit") else unit.courage
        table["courage"] = "-" if enraged or courage is None else courage
    table = overridden(table | size, {k: v for k, v in given.items() if k not in _SIZE}, "defender")
    if "backup" in table and not may_have_backup(unit, situation):
        table["backup"] = values.flag(table["backup"], "defender.backup") and False
    if has(keywords, "duck_and_cover") and situation.ranged and _gains_by_ducking(table, situation):
        table["suppression"] = int(table.get("suppression", 0)) + 1
    return table


def _strength(unit: FieldedUnit, given: dict[str, Any]) -> tuple[FieldedUnit, dict[str, int]]:
    """The defender as its losses leave it, and the keys that say how many wounds it can still take."""
    size = {key: FIELDS[f"defender.{key}"].read(given[key]) for key in _SIZE if key in given}
    if 0 in (size.get("minis"), size.get("health")):
        raise Error("must be at least 1", "defender.minis" if size.get("minis") == 0 else "defender.health")
    extra = max(size.get("minis", 0) - len(unit.minis), 0)
    card = unit.card._replace(minis=unit.card.minis + extra, health=size.get("health", unit.card.health))
    left = remnant(
        FieldedUnit(card, unit.upgrades), size.get("wounds_taken", 0), size.get("minis"), "defender"
    )
    # The core knows two thresholds, the last mini's and the others', so the last takes up any difference.
    healths = [mini.health for mini in left.minis]
    others = len(healths) - 1
    usual = healths[-1] if sum(healths) > healths[-1] * others else min(healths)
    size = {"minis": len(healths), "health": usual, "last_health": sum(healths) - usual * others}
    return left.unit, size | {"wounds_taken": left.wound_tokens}


def may_have_backup(unit: FieldedUnit, situation: Situation) -> bool:
    is_hero = unit.card.rank in ("commander", "operative")
    return is_hero and (situation.band or 0) > 2 and not has(unit.keywords, "were_not_regs")


def _gains_by_ducking(table: dict[str, Any], situation: Situation) -> bool:
    """Whether one more suppression token gives cover, or a die from Danger Sense."""
    tokens, courage = (
        FIELDS[f"defender.{key}"].read(table.get(key, 0)) for key in ("suppression", "courage")
    )
    dice = FIELDS["defender.keywords.danger_sense"].read(table["keywords"].get("danger_sense", 0))
    needed = courage if situation.cover_needs_suppressed else 1
    return courage > 0 and (tokens + 1 == needed or tokens < dice)


def guardian_table(unit: FieldedUnit, situation: Situation, given: dict[str, Any]) -> dict[str, Any]:
    """The [guardian] table of a scenario."""
    keywords = [k for k in keywords_of(unit, situation) if k.name != "divine_influence"]  # C-3PO lends it
    table = {
        "defense": unit.card.defense,
        "surge": unit.defense_surge,
        "keywords": as_table(keywords, "guardian"),
    }
    table = overridden(table, given, "guardian")
    if not values.table(table["keywords"], "guardian.keywords").get("guardian"):
        raise Error(f"{unit.name} does not have Guardian", "guardian")
    return table


def overridden(table: dict[str, Any], given: dict[str, Any], side: str) -> dict[str, Any]:
    keywords = table["keywords"] | values.table(given.get("keywords", {}), f"{side}.keywords")
    return table | given | {"keywords": keywords}
