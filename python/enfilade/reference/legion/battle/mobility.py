"""What a unit's type and keywords allow it on the move, as docs/spec/legion-movement.md defines it."""

from __future__ import annotations

from enfilade.reference.legion.battle.world import FASTEST, Turn, Unit, World

INVOKED = ("disengage", "held_back", "infiltrate", "reposition", "spur")
INVOKED_ON = ("overrun", "scatter", "scouting_party", "transport", "passenger")


def invoke(world: World, rule: str, unit: Unit, target: Unit | int = 0) -> None:
    kind, rules = ("invoke", INVOKED) if rule in INVOKED else ("invoke_on", INVOKED_ON)
    world.tell(kind, unit, target, rules.index(rule))


def is_large(unit: Unit, *types: str) -> bool:
    """Whether it is a trooper of one of these types, and they have rules of their own."""
    words = unit.printed.card.type.split("_")
    return unit.world.switches.large_troopers_move_freely and unit.trooper and any(t in words for t in types)


def fights_and_withdraws(unit: Unit) -> bool:
    return is_large(unit, "creature", "heavy")


def hovers(unit: Unit) -> bool:
    return bool(unit.has("hover_ground") or unit.has("hover_air"))


def must_keep_moving(unit: Unit) -> bool:
    return bool(unit.has("speeder") or unit.has("mobile"))


def is_rooted(unit: Unit) -> bool:
    return bool(unit.has("stationary") or unit.has("no_leaving"))


def is_held(world: World, unit: Unit) -> bool:
    """Whether a melee keeps it from moving normally."""
    locked_with = [enemy for enemy in unit.melee if world.engaged(enemy)]
    return world.engaged(unit) and not (unit.has("disengage") and len(locked_with) == 1)


def speed(unit: Unit, *, set_to: int | None = None, more: int = 0) -> int:
    """Its speed for one move, which may set it or bring one more increase."""
    if unit.may_not("moves"):
        return 0
    base = max(unit.lasting("speed", "set"), default=unit.printed.speed) if set_to is None else set_to
    raised = min(base + more + sum(unit.lasting("speed", "more")), FASTEST)
    return max(0, raised - sum(unit.lasting("speed", "less")) - unit.tokens["immobilize"])


def may_spur(unit: Unit) -> bool:
    return bool(unit.has("spur") and unit.courage)


def may_turn(world: World, unit: Unit) -> bool:
    """Whether it is free to pivot."""
    emplaced = unit.has("stationary") and not unit.printed.speed
    able = (speed(unit, set_to=1) if emplaced else unit.speed) > 0
    return able and (not is_held(world, unit) or is_large(unit, "creature", "emplacement", "heavy"))


def has_a_move_left(turn: Turn) -> bool:
    unit = turn.unit
    just_one = unit.has("plodding") or (must_keep_moving(unit) and unit.holds_asset)
    return not (just_one and turn.chosen_moves) and not (unit.has("juyo_mastery") and turn.chosen_moves >= 2)


def may_claim_after_moving(world: World, unit: Unit) -> bool:
    turn = world.turn_of(unit)
    return not (turn and must_keep_moving(unit) and turn.chosen_moves > 1)
