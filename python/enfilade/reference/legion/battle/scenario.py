"""One pool of a battle as the dotted keys of an attack scenario."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.abilities import UNLIMITED
from enfilade.reference.legion.battle.declaring import Pool, Volley, weapon_has
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND, Sight
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.world import LARGEST_X, SMOKE_RADIUS, Turn, Unit, World
from enfilade.reference.legion.cards import ATTACK_SURGES, ATTACKER_KEYWORDS, DEFENSE_SURGES
from enfilade.reference.legion.state import ALL_ARMOR, DROID_TROOPER, TROOPER, VEHICLE

MOST_DICE = 100
COLOURS = ("red", "black", "white")
DEFENSES = ("none", "white", "red")

WEAPON_NUMBERS = ("critical", "immobilize", "impact", "ion", "lethal", "pierce", "poison")
WEAPON_FLAGS = ("blast", "immune_deflect", "overwhelm", "primitive", "suppressive", "tow_cable")
ONLY_IN_MELEE = ("djem_so_mastery", "duelist", "immune_melee_pierce", "jarkai_mastery", "makashi_mastery")
GUARDIAN_KEYWORDS = ("deflect", "immune_pierce", "shien_mastery", "soresu_mastery")
DEFENDER_KEYWORDS = (
    *GUARDIAN_KEYWORDS,
    *("block", "cover", "danger_sense", "djem_so_mastery", "duelist", "guardian", "immune_blast"),
    *("immune_melee_pierce", "impervious", "low_profile", "nimble", "outmaneuver", "uncanny_luck"),
    *("unconcerned", "vaapad_mastery"),
)


def _keywords(role: str, unit: Unit, names: Iterable[str]) -> dict[str, int]:
    return {f"{role}.keywords.{name}": unit.has(name) for name in names}


def _upgraded(dice: tuple[int, int, int], most: int) -> tuple[int, int, int]:
    red, black, white = dice
    from_white = min(white, most)
    from_black = min(black, most - from_white)
    return red + from_black, black - from_black + from_white, white - from_white


def pool_has(unit: Unit, pool: Pool, keyword: str) -> int:
    """A keyword's X in a pool: once for the unit, and once for each copy of each weapon."""
    on_weapons = sum(volley.weapon.keywords.get(keyword, 0) * volley.copies for volley in pool.volleys)
    return min(unit.has(keyword) + on_weapons, LARGEST_X)


def _volley_dice(world: World, turn: Turn, pool: Pool, volley: Volley) -> tuple[int, int, int]:
    def has(keyword: str) -> int:
        return weapon_has(turn.unit, volley.weapon, keyword)

    red, black, white = (count * volley.shots for count in volley.weapon.dice)
    if has("cumbersome") and (turn.moved or turn.pivoted) and world.switches.cumbersome_downgrades:
        red, black, white = 0, red, black + white
    anti = has("anti_materiel" if pool.defender.vehicle else "anti_personnel")
    dice = _upgraded((red, black, white), anti * volley.copies)
    if pool.melee or pool.band > 1:
        return dice
    lent = sum(
        other.weapon.keywords.get("shared_assault", 0) for other in pool.volleys if other is not volley
    )
    return _upgraded(dice, (has("assault") + lent) * volley.copies)


def _dice(world: World, turn: Turn, pool: Pool) -> tuple[int, int, int]:
    unit, volleys = turn.unit, [_volley_dice(world, turn, pool, volley) for volley in pool.volleys]
    red, black, white = (
        sum(dice[index] for dice in volleys) + sum(unit.lasting("add dice", colour))
        for index, colour in enumerate(COLOURS)
    )
    if pool.melee and not pool.overrun and unit.hurt:
        red += pool_has(unit, pool, "tenacity")
    red, black, white = _upgraded((red, black, white), sum(unit.lasting("upgrade dice")))
    red = min(red, MOST_DICE)
    black = min(black, MOST_DICE - red)
    return red, black, min(white, MOST_DICE - red - black)


def _surge(unit: Unit, printed: str, charts: tuple[str, ...]) -> int:
    """The best of a unit's surge charts, as its place among them."""
    return max(
        place for place, chart in enumerate(charts) if chart == printed or unit.lasting("surge", chart)
    )


def _rams(world: World, unit: Unit) -> bool:
    turn = world.turn_of(unit)
    return bool(turn and (turn.moved_in_full if unit.printed.notched else turn.moved))


def _is_on_mission(world: World, unit: Unit, near: Unit) -> bool:
    return bool(unit.has("complete_the_mission")) and ground.is_near_own(world, unit.side, "priority", near)


def attacker_keys(world: World, turn: Turn, pool: Pool) -> dict[str, int]:
    """Everything about the attacker but its tokens."""
    unit = turn.unit

    def has(keyword: str) -> int:
        return pool_has(unit, pool, keyword)

    keywords = {name: has(name) for name in (*ATTACKER_KEYWORDS, *WEAPON_NUMBERS)}
    keywords |= {name: min(has(name), 1) for name in WEAPON_FLAGS}
    keywords |= {
        "high_velocity": all(weapon_has(unit, volley.weapon, "high_velocity") for volley in pool.volleys),
        "jedi_hunter": has("jedi_hunter") and pool.defender.has("force_user"),
        "hold_the_line": has("hold_the_line") and world.engaged(unit),
        "ram": has("ram") if _rams(world, unit) else 0,
        "complete_the_mission": _is_on_mission(world, unit, pool.defender),
    }
    if world.mission.victory == "contact" and ground.contests_any(world, unit, "point"):
        keywords["precise"] = min(keywords["precise"] + 1, LARGEST_X)
    return {
        "melee": pool.melee,
        **{f"attacker.dice.{colour}": n for colour, n in zip(COLOURS, _dice(world, turn, pool), strict=True)},
        "attacker.surge": _surge(unit, "crit" if has("surge_to_crit") else unit.printed.surge, ATTACK_SURGES),
        "attacker.wounds_taken": min(unit.wounds, 3),
        **{f"attacker.keywords.{name}": x for name, x in keywords.items()},
    }


def _defense(role: str, unit: Unit) -> dict[str, int]:
    return {
        f"{role}.defense": DEFENSES.index(unit.printed.defense),
        f"{role}.surge": _surge(unit, unit.printed.defense_surge, DEFENSE_SURGES),
    }


def _smoke(world: World, attacker: Unit, defender: Unit) -> int:
    leaders = [unit.leader.base for unit in (attacker, defender) if unit.trooper]
    tokens = [Base(place, SMOKE_RADIUS) for place in world.markers]
    return sum(any(table.within(token, leader, BAND) for leader in leaders) for token in tokens)


def _has_backup(world: World, pool: Pool) -> bool:
    defender = pool.defender

    def backs_up(ally: Unit) -> bool:
        eligible = ally.rank == "corps" or ally.has("guardian") or ally.is_among(defender.printed.entourage)
        if not (eligible and ally.on_table and ally.trooper) or ally.suppressed:
            return False
        seen = Sight(world, ally, defender).seen_by(ally.leader)
        return any(table.within(mini.base, ally.leader.base, HALF_BAND) for mini in seen)

    if not world.switches.backup or pool.melee or pool.band <= 2:
        return False
    character = defender.trooper and defender.rank in ("commander", "operative")
    return character and any(map(backs_up, world.allies(defender)))


def defender_keys(world: World, attacker: Unit, pool: Pool) -> dict[str, int]:
    """Everything about the defender but its dodge and surge tokens."""
    unit = pool.defender
    kind = VEHICLE if unit.vehicle else DROID_TROOPER if unit.printed.type == "droid_trooper" else TROOPER
    return {
        **_defense("defender", unit),
        **_keywords("defender", unit, DEFENDER_KEYWORDS),
        "defender.type": kind,
        "defender.cover": pool.cover,
        "defender.backup": _has_backup(world, pool),
        "defender.courage": unit.courage,
        "defender.shields": unit.tokens["shield"],
        "defender.observation": unit.tokens["observation"],
        "defender.smoke": 0 if pool.melee else _smoke(world, attacker, unit),
        "defender.wounds_taken": min(unit.wounds, 3) if unit.has("vaapad_mastery") else 0,
        "defender.keywords.hold_the_line": unit.has("hold_the_line") and world.engaged(unit),
        "defender.keywords.complete_the_mission": _is_on_mission(world, unit, unit),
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
