"""One pool of a battle as the dotted keys of an attack scenario."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade.reference.common import table
from enfilade.reference.legion.abilities import UNLIMITED
from enfilade.reference.legion.battle.declaring import Pool, Volley, weapon_has
from enfilade.reference.legion.battle.measuring import BAND, HALF_BAND, Sight
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.world import LARGEST_X, Turn, Unit, World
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
    *("block", "cover", "danger_sense", "djem_so_mastery", "dug_in", "duelist", "immune_blast"),
    *("immune_melee_pierce", "impervious", "low_profile", "nimble", "outmaneuver", "uncanny_luck"),
    *("ataru_mastery", "vaapad_mastery"),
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
    return min((0 if pool.detonation else unit.has(keyword)) + on_weapons, LARGEST_X)


def _volley_has(unit: Unit, pool: Pool, volley: Volley, keyword: str) -> int:
    return (
        volley.weapon.keywords.get(keyword, 0)
        if pool.detonation
        else weapon_has(unit, volley.weapon, keyword)
    )


def _volley_dice(world: World, turn: Turn, pool: Pool, volley: Volley) -> tuple[int, int, int]:
    def has(keyword: str) -> int:
        return _volley_has(turn.unit, pool, volley, keyword)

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
    if pool.detonation:
        return volleys[0]
    red, black, white = (
        sum(dice[index] for dice in volleys) + sum(unit.lasting("add dice", colour))
        for index, colour in enumerate(COLOURS)
    )
    if pool.melee and not pool.overrun and unit.hurt:
        red += pool_has(unit, pool, "tenacity")
    red, black, white = _upgraded((red, black, white), sum(unit.lasting("upgrade dice")))
    from_red = min(red, downgrades := sum(unit.lasting("downgrade dice")))
    from_black = min(black, downgrades - from_red)
    red, black, white = red - from_red, black + from_red - from_black, white + from_black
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


def _height(world: World, unit: Unit) -> int:
    """Of the tallest piece that its leader overlaps, apart from area terrain, or -1."""
    pieces = (piece for piece in world.table.pieces if piece.kind != "area")
    return max((one.height for one in pieces if table.overlaps_piece(unit.leader.base, one)), default=-1)


def _snipes(world: World, turn: Turn, pool: Pool) -> bool:
    unit = turn.unit
    if turn is not world.turn or turn.moved or turn.pivoted or not world.switches.cards_act_in_full:
        return False
    if not all(weapon_has(unit, volley.weapon, "sniper_team") for volley in pool.volleys):
        return False
    return all(map(Sight(world, unit, pool.defender).seen_by, unit.minis))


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
        "high_velocity": all(_volley_has(unit, pool, volley, "high_velocity") for volley in pool.volleys),
        "jedi_hunter": has("jedi_hunter") and pool.defender.has("force_user"),
        "hold_the_line": has("hold_the_line") and world.engaged(unit),
        "death_from_above": has("death_from_above") and _height(world, unit) > _height(world, pool.defender),
        "sniper_team": _snipes(world, turn, pool),
        "ram": has("ram") if _rams(world, unit) else 0,
        "complete_the_mission": _is_on_mission(world, unit, pool.defender),
    }
    if world.mission.victory == "contact" and ground.contests_any(world, unit, "point"):
        keywords["precise"] = min(keywords["precise"] + 1, LARGEST_X)
    keywords["precise"] -= bool(unit.has("weak_aims"))
    surge = _surge(unit, "crit" if has("surge_to_crit") else unit.printed.surge, ATTACK_SURGES)
    if pool.detonation:
        surge = ATTACK_SURGES.index("crit" if has("surge_to_crit") else "none")
        keywords |= dict.fromkeys(("complete_the_mission", "hold_the_line", "ram", "sniper_team"), 0)
    return {
        "melee": pool.melee,
        **{f"attacker.dice.{colour}": n for colour, n in zip(COLOURS, _dice(world, turn, pool), strict=True)},
        "attacker.surge": surge,
        "attacker.wounds_taken": 0 if pool.detonation else min(unit.wounds, 3),
        **{f"attacker.keywords.{name}": x for name, x in keywords.items()},
    }


def _defense(role: str, unit: Unit) -> dict[str, int]:
    return {
        f"{role}.defense": DEFENSES.index(unit.printed.defense),
        f"{role}.surge": _surge(unit, unit.printed.defense_surge, DEFENSE_SURGES),
    }


def _smoke(world: World, attacker: Unit, defender: Unit) -> int:
    leaders = [unit.leader.base for unit in (attacker, defender) if unit.trooper]
    tokens = [marker.base for marker in world.markers if marker.kind == "smoke"]
    return sum(any(table.within(token, leader, BAND) for leader in leaders) for token in tokens)


def _has_backup(world: World, pool: Pool) -> bool:
    defender = pool.defender

    def backs_up(ally: Unit) -> bool:
        named = ally.is_among(defender.printed.entourage) or ally.relates("back up", defender)
        eligible = named or ally.rank == "corps" or ally.is_a_guardian
        if not (eligible and ally.on_table and ally.trooper) or ally.suppressed or ally.has("incognito"):
            return False
        if pool.band <= 2 and not (ally.is_a_guardian and defender.has("close_backup")):
            return False
        seen = Sight(world, ally, defender).seen_by(ally.leader)
        return any(table.within(mini.base, ally.leader.base, HALF_BAND) for mini in seen)

    if not world.switches.backup or pool.melee or defender.may_not("backup") or defender.has("were_not_regs"):
        return False
    if defender.is_a_guardian and not defender.has("backed_up_anyway"):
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
        "defender.courage": LARGEST_X if unit.courage and unit.has("fearless") else unit.courage,
        "defender.keywords.unconcerned": unit.has("unconcerned") or unit.may_not("cover"),
        "defender.shields": 0 if unit.may_not("shields") else unit.tokens["shield"],
        "defender.observation": 0 if pool.detonation else unit.tokens["observation"],
        "defender.smoke": 0 if pool.melee or pool.detonation else _smoke(world, attacker, unit),
        "defender.wounds_taken": min(unit.wounds, 3) if unit.has("vaapad_mastery") else 0,
        "defender.keywords.hold_the_line": unit.has("hold_the_line") and world.engaged(unit),
        "defender.keywords.complete_the_mission": _is_on_mission(world, unit, unit),
        "defender.suppression": unit.tokens["suppression"],
        "defender.keywords.armor": ALL_ARMOR if unit.has("armor") >= UNLIMITED else unit.has("armor"),
        "defender.keywords.weak_point": unit.has("weak_point") if pool.at_weak_point else 0,
    }


def guard_strength(guardian: Unit, defender: Unit) -> int:
    """How many hits an ally could take for the defender."""
    effects = (
        [] if guardian.lasting("lose keyword", "guardian") else guardian.effects_of("keyword for", "guardian")
    )
    own = guardian.has("guardian") + sum(effect.amount for effect in effects if defender in effect.related)
    return own + bool(guardian.rank == "corps" and defender.has("esteemed_leader"))


def guardian_keys(guardian: Unit, defender: Unit) -> dict[str, int]:
    """Everything about the guardian but its tokens."""
    return {
        **_defense("guardian", guardian),
        **_keywords("guardian", guardian, GUARDIAN_KEYWORDS),
        "guardian.keywords.guardian": guard_strength(guardian, defender),
        "guardian.keywords.divine_influence": guardian.has("guards_crits"),
    }
