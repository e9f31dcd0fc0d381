"""What a mission makes of things that happen in a round."""

from __future__ import annotations

from enfilade.reference.legion.battle.measuring import Sight, band, panicked
from enfilade.reference.legion.battle.mission_state import MARKS
from enfilade.reference.legion.battle.missions import ground, putting
from enfilade.reference.legion.battle.world import Unit, World


def round_starts(world: World) -> None:
    world.goals.coordinating.clear()
    for unit in world.units:
        if not unit.has("secret_mission") or ground.has_mark(world, unit, "secret"):
            continue
        if ground.unit_is_wholly_in(world, 1 - unit.side, unit):
            world.goals.marks[unit.number].add("secret")
            world.tell("assign", unit, 0, MARKS.index("secret"))


def _tick(world: World, side: int, boxes: list[tuple[str, bool, int, str]]) -> None:
    """Once a round, the first open box that holds. Each is a name, whether it holds, points and a source."""
    goals = world.goals
    for name, holds, points, source in boxes:
        if holds and name not in goals.boxes[side] and goals.last_scored[side] < world.round:
            goals.boxes[side].add(name)
            goals.last_scored[side] = world.round
            world.award(side, points, source)


def suppressed(world: World, unit: Unit) -> None:
    if world.mission.advantages[unit.side] == "Extreme Discipline":
        world.goals.shaken.add(unit.number)
    if world.mission.secondary == "Bring Them to Heel":
        army = world.army(unit.side)
        every = all(one.tokens["suppression"] for one in army if one.trooper and one.courage)
        panic = any(panicked(world, one) for one in army)
        _tick(world, 1 - unit.side, [("every", every, 2, "all_suppressed"), ("panic", panic, 2, "panicked")])


def drop_assets(world: World, unit: Unit) -> None:
    for token in world.goals.held_by(unit.number):
        world.tell("drop", unit, *token.names)
        if unit.in_reserve:
            putting.remove(world, token)
        else:
            token.status, token.place = "dropped", unit.leader.place


def defeated(world: World, unit: Unit, dealer: Unit | None) -> None:
    enemy, points = 1 - unit.side, unit.printed.points
    points_battle = world.mission.victory == "points"
    if points_battle:
        world.award(enemy, points, "destroyed")
    if ground.has_mark(world, unit, "marked"):
        world.award(enemy, 1, "marked")
    if unit.bounty and dealer and dealer.has("bounty"):
        world.award(enemy, points if points_battle else 1, "bounty")
    if world.mission.secondary == "Sweep and Clear" and dealer and dealer is world.attacker:
        leader = ground.shape_of(dealer.leader.base)
        boxes = [
            ("enemy", ground.is_in(world, unit.side, leader), 2, "sweep"),
            ("allied", ground.is_in(world, enemy, leader), 1, "sweep"),
            ("contested", ground.is_in_contested(world, leader), 1, "sweep"),
            ("anywhere", True, 1, "sweep"),
        ]
        _tick(world, enemy, boxes)


def activation_ends(world: World, unit: Unit) -> None:
    if world.mission.secondary != "Recon Mission" or not (unit.on_table and unit.holds_asset):
        return
    scanned = [
        one
        for one in world.enemies(unit)
        if band(unit, one) <= 2 and Sight(world, unit, one).seen_by(unit.leader)
    ]
    for enemy in scanned:
        world.gain(enemy, "observation", by="recon mission")
    if len(scanned) >= 2 and world.round >= 2 and world.goals.last_scored[unit.side] < world.round:
        world.goals.last_scored[unit.side] = world.round
        world.award(unit.side, 1, "recon")
