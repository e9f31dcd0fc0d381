"""One pool of a battle as the dotted keys of an attack scenario."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.legion.battle_file.plan import UNLIMITED
from enfilade.reference.common import table
from enfilade.reference.legion.battle.declaring import Pool, Volley
from enfilade.reference.legion.battle.measuring import HALF_BAND, Sight
from enfilade.reference.legion.battle.world import Turn, Unit, World
from enfilade.reference.legion.state import ALL_ARMOR, DROID_TROOPER, SURGE_TO_CRIT, TROOPER, VEHICLE

LARGEST_X = 40
COLOURS = ("red", "black", "white")
ATTACK_SURGES = ("none", "hit", "crit")
DEFENSE_SURGES = ("none", "block")
DEFENSES = ("none", "white", "red")

WEAPON_NUMBERS = ("critical", "immobilize", "impact", "ion", "lethal", "pierce", "poison")
WEAPON_FLAGS = ("blast", "immune_deflect", "overwhelm", "primitive", "suppressive", "tow_cable")
ATTACKER_KEYWORDS = ("duelist", "makashi_mastery", "marksman", "precise", "sharpshooter")
GUARDIAN_KEYWORDS = ("deflect", "immune_pierce", "shien_mastery", "soresu_mastery")
DEFENDER_KEYWORDS = (
    *GUARDIAN_KEYWORDS,
    *("block", "cover", "danger_sense", "djem_so_mastery", "duelist", "guardian", "immune_blast"),
    *(
        "immune_melee_pierce",
        "impervious",
        "low_profile",
        "nimble",
        "outmaneuver",
        "uncanny_luck",
        "unconcerned",
    ),
)


def _keywords(role: str, unit: Unit, names: Iterable[str]) -> dict[str, int]:
    return {f"{role}.keywords.{name}": min(unit.has(name), LARGEST_X) for name in names}


def _upgraded(dice: tuple[int, int, int], most: int) -> tuple[int, int, int]:
    red, black, white = dice
    from_white = min(white, most)
    from_black = min(black, most - from_white)
    return red + from_black, black - from_black + from_white, white - from_white


def _dice(world: World, turn: Turn, pool: Pool, volley: Volley) -> tuple[int, int, int]:
    keywords = volley.weapon.keywords
    red, black, white = (count * volley.shots for count in volley.weapon.dice)
    if keywords.get("cumbersome") and (turn.moved or turn.pivoted) and world.switches.cumbersome_downgrades:
        red, black, white = 0, red, black + white
    anti = keywords.get("anti_materiel" if pool.defender.vehicle else "anti_personnel", 0)
    dice = _upgraded((red, black, white), anti * volley.copies)
    if pool.melee or pool.band > 1:
        return dice
    lent = sum(other.weapon.keywords.get("lends_assault", 0) for other in pool.volleys if other is not volley)
    return _upgraded(dice, (keywords.get("assault", 0) + lent) * volley.copies)


def attacker_keys(world: World, turn: Turn, pool: Pool) -> dict[str, int]:
    """Everything about the attacker but its tokens."""
    unit = turn.unit

    def total(keyword: str) -> int:
        return sum(volley.weapon.keywords.get(keyword, 0) * volley.copies for volley in pool.volleys)

    keys = {"melee": int(pool.melee), **_keywords("attacker", unit, ATTACKER_KEYWORDS)}
    for index, colour in enumerate(COLOURS):
        keys[f"attacker.dice.{colour}"] = sum(
            _dice(world, turn, pool, volley)[index] for volley in pool.volleys
        )
    if pool.melee and unit.has("tenacity") and any(mini.health < unit.printed.health for mini in unit.roster):
        keys["attacker.dice.red"] += 1
    keys["attacker.surge"] = SURGE_TO_CRIT if total("surge_crit") else ATTACK_SURGES.index(unit.printed.surge)
    keys |= {f"attacker.keywords.{name}": min(total(name), LARGEST_X) for name in WEAPON_NUMBERS}
    keys |= {f"attacker.keywords.{name}": min(total(name), 1) for name in WEAPON_FLAGS}
    keys["attacker.keywords.high_velocity"] = all(
        volley.weapon.keywords.get("high_velocity") for volley in pool.volleys
    )
    keys["attacker.keywords.jedi_hunter"] = bool(unit.has("jedi_hunter") and pool.defender.has("force_user"))
    return keys


def _defense(role: str, unit: Unit) -> dict[str, int]:
    return {
        f"{role}.defense": DEFENSES.index(unit.printed.defense),
        f"{role}.surge": DEFENSE_SURGES.index(unit.printed.defense_surge),
    }


def _has_backup(world: World, pool: Pool) -> bool:
    defender = pool.defender

    def backs_up(ally: Unit) -> bool:
        eligible = ally.rank == "corps" or ally.has("guardian") or ally.number in defender.printed.entourage
        if not (eligible and ally.on_table and ally.trooper) or ally.suppressed:
            return False
        seen = Sight(world, ally, defender).seen_by(ally.leader)
        return any(table.within(mini.base, ally.leader.base, HALF_BAND) for mini in seen)

    if not world.switches.backup or pool.melee or pool.band <= 2:
        return False
    character = defender.trooper and defender.rank in ("commander", "operative")
    return character and any(map(backs_up, world.allies(defender)))


def defender_keys(world: World, pool: Pool) -> dict[str, int]:
    """Everything about the defender but the tokens that it may spend."""
    unit = pool.defender
    kind = VEHICLE if unit.vehicle else DROID_TROOPER if unit.printed.type == "droid_trooper" else TROOPER
    return {
        **_defense("defender", unit),
        **_keywords("defender", unit, DEFENDER_KEYWORDS),
        "defender.type": kind,
        "defender.cover": pool.cover,
        "defender.backup": _has_backup(world, pool),
        "defender.courage": unit.printed.courage,
        "defender.suppression": unit.tokens["suppression"],
        "defender.keywords.armor": ALL_ARMOR if unit.has("armor") >= UNLIMITED else unit.has("armor"),
        "defender.keywords.weak_point": unit.has("weak_point") if pool.at_weak_point else 0,
    }


def guard_strength(guardian: Unit, defender: Unit) -> int:
    """How many hits an ally could take for the defender."""
    return guardian.has("guardian") + bool(guardian.rank == "corps" and defender.has("esteemed_leader"))


def guardian_keys(guardian: Unit, defender: Unit) -> dict[str, int]:
    """Everything about the guardian but its tokens."""
    return {
        **_defense("guardian", guardian),
        **_keywords("guardian", guardian, GUARDIAN_KEYWORDS),
        "guardian.keywords.guardian": guard_strength(guardian, defender),
    }
