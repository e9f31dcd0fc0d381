"""Victory points in the End Phase, and who wins."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import setting_up
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.mission_state import POINTS, REASONS, Token
from enfilade.reference.legion.battle.missions import ground, putting
from enfilade.reference.legion.battle.missions.ground import contesting, contests, has_mark, is_in, secures
from enfilade.reference.legion.battle.questions import Flow
from enfilade.reference.legion.battle.world import World

BUNKER_WOUNDS = 3


class Award(NamedTuple):
    points: int
    source: str
    point: int = -1


def score(world: World) -> Flow[None]:
    victory = world.mission.victory
    if world.round >= world.mission.scoring_from:
        razed = _assault_bunkers(world) if victory == "bunkers" else []
        _award(world, lambda side: _objective(world, side, razed))
        if victory == "payload":
            yield from putting.shift_in_turns(
                world,
                lambda side, point: secures(world, side, point) and not is_in(world, 1 - side, point.shape),
            )
            _award(world, lambda side: _delivered(world, side))
    _award(world, lambda side: _secondary(world, side))
    _award(world, lambda side: _secret_missions(world, side))


def _award(world: World, earned: Callable[[int], Iterator[Award]]) -> None:
    for side in (0, 1):
        if world.switches.scores_name_their_source:
            for award in earned(side):
                world.award(side, *award)
        else:
            world.award(side, sum(award.points for award in earned(side)))


def _assault_bunkers(world: World) -> list[tuple[int, Token]]:
    """The bunkers that are destroyed, each with the side that did it."""
    razed = []
    for side in (world.blue, 1 - world.blue):
        for bunker in world.goals.lying("point"):
            is_reds = 2 * bunker.place[1] > world.table.depth
            if is_reds == (side == world.blue) and secures(world, side, bunker):
                ranks = {unit.rank for unit in contesting(world, side, bunker)}
                wounds = 2 if ranks & {"commander", "operative", "special_forces"} else 1
                bunker.count += wounds
                world.tell("bunker_hit", side, 0, wounds, bunker.number + 1)
                if bunker.count >= BUNKER_WOUNDS:
                    putting.remove(world, bunker)
                    razed.append((side, bunker))
    return razed


def _is_middle(world: World, point: Token) -> bool:
    return not is_in(world, 0, point.shape) and not is_in(world, 1, point.shape)


def _objective(world: World, side: int, razed: list[tuple[int, Token]]) -> Iterator[Award]:
    victory, points = world.mission.victory, world.goals.lying("point")
    secured = [point for point in points if secures(world, side, point)]
    yield from (Award(3, "bunker", bunker.number) for by, bunker in razed if by == side)
    for point in points:
        yield from (Award(*award, point.number) for award in _for_point(world, side, point, secured))
    if victory == "research":
        contested = sum(bool(contesting(world, side, point)) for point in points)
        yield Award(min(max(contested - 1, 0), 3), "research")
    if victory == "outflank":
        holders = {unit for point in secured for unit in contesting(world, side, point)}
        yield Award(int(sum(has_mark(world, unit, "vanguard") for unit in holders) >= 2), "vanguards")
    if victory == "cauldron":
        yield Award(int(sum(_is_middle(world, point) for point in secured) >= 2), "middle")


def _for_point(world: World, side: int, point: Token, secured: list[Token]) -> Iterator[tuple[int, str]]:
    worth, is_secured = world.mission.points_of_interest[point.number][1], point in secured
    at_home = is_in(world, side, point.shape)

    def is_centred_in(owner: int) -> bool:
        return any(table.holds(zone, Base(point.place, 0)) for zone in world.zones(owner))

    match world.mission.victory:
        case "hold" | "shifting" | "bunkers" | "outflank" | "payload" if is_secured:
            yield worth, "secured"
        case "contact" if is_secured:
            yield (2 * worth, "broke_through") if is_in(world, 1 - side, point.shape) else (worth, "secured")
        case "signals" if not at_home:
            if is_secured:
                yield worth, "secured"
            elif any(has_mark(world, unit, "intel") for unit in contesting(world, side, point)):
                yield worth, "intel"
        case "cauldron" if is_secured:
            linked = any(
                ground.gap(point.shape, one.shape) <= 2 * BAND for one in secured if one is not point
            )
            if at_home or (linked and _is_middle(world, point)):
                yield worth, "secured"
        case "breakthrough":
            if is_centred_in(side) and not contesting(world, 1 - side, point):
                yield 1, "defended"
            if is_centred_in(1 - side) and is_secured:
                yield 2, "broke_through"


def _delivered(world: World, side: int) -> Iterator[Award]:
    for point in world.goals.lying("point"):
        if is_in(world, 1 - side, point.shape):
            yield Award(2, "payload", point.number)


def _secondary(world: World, side: int) -> Iterator[Award]:
    goals, later = world.goals, world.round >= 2
    carriers = [unit for unit in world.army(side) if unit.on_table and unit.holds_asset]
    match world.mission.secondary:
        case "Bring Them to Heel" if later:
            ours, theirs = (sum(unit.suppressed for unit in world.army(one)) for one in (side, 1 - side))
            yield Award(int(theirs > ours), "suppressed")
        case "Destroy Enemy Base":
            for base in goals.lying("base"):
                bombers = [unit.number for unit in carriers if contests(world, unit, base)]
                if base.side != side and bombers and secures(world, side, base):
                    for token in [*(bomb for bomb in goals.tokens if bomb.holder in bombers), base]:
                        putting.remove(world, token)
                    yield Award(4, "base")
        case "Surface Scan":
            home = [point for point in goals.lying(*POINTS) if is_in(world, side, point.shape)]
            away = [unit for unit in carriers if not ground.unit_is_in(world, side, unit)]
            scanning = [unit for unit in away if not any(contests(world, unit, point) for point in home)]
            yield Award(int(later and len(scanning) >= 2), "scan")
            for scanner in goals.lying("scanner"):
                found = scanner.side != side and any(contests(world, unit, scanner) for unit in carriers)
                if found and not goals.boxes[side]:
                    goals.boxes[side].add("scanner")
                    yield Award(2, "enemy_scanner")
        case "Retrieve the Data" if later:
            for core in goals.lying("core"):
                if core.count >= 2 and secures(world, side, core):
                    putting.remove(world, core)
                    yield Award(1, "core")
        case "Align the Relay" if later:
            yield Award(sum(relay.side == side for relay in goals.lying("relay")) // 2, "relays")
        case "Failed Negotiations" if later:
            (meeting,) = goals.lying("meeting")
            yield Award(sum(ground.is_near(unit, meeting, BAND) for unit in carriers), "prisoner")


def _secret_missions(world: World, side: int) -> Iterator[Award]:
    for unit in world.army(side):
        marks = world.goals.marks[unit.number]
        if "secret" in marks and "secret_cashed" not in marks and ground.unit_is_in(world, 1 - side, unit):
            marks.add("secret_cashed")
            yield Award(1, "secret")


def close_round(world: World) -> Flow[None]:
    """The end of an End Phase that another round follows."""
    if world.mission.victory == "shifting" and world.round >= world.mission.scoring_from:
        yield from putting.shift_in_turns(world, lambda side, point: secures(world, 1 - side, point))
    for side in (world.blue, 1 - world.blue) if world.mission.victory == "signals" else ():
        secured = [point for point in world.goals.lying("point") if secures(world, side, point)]
        army = world.army(side)
        there = [unit for unit in army if any(contests(world, unit, point) for point in secured)]
        spare = 2 - sum(has_mark(world, unit, "intel") for unit in army)
        yield from setting_up.assign(world, side, "intel", spare, there, may=True)


def is_decided(world: World) -> bool:
    mission = world.mission
    behind, ahead = sorted(side.score for side in world.sides)
    return world.round == mission.rounds or (ahead > behind and 0 < mission.winning_score <= ahead)


def _verdict(world: World) -> tuple[int | None, str]:
    for side in (0, 1):
        if not world.army(side):
            return 1 - side, "elimination"
    first, second = world.sides
    if world.mission.victory == "elimination":
        return None, ""
    if first.score != second.score:
        reason = "early lead" if world.round < world.mission.rounds else "victory points"
        return int(second.score > first.score), reason
    if first.destroyed != second.destroyed:
        return int(second.destroyed > first.destroyed), "points destroyed"
    return (world.blue, "blue") if world.switches.blue_wins_ties else (None, "")


def declare_winner(world: World) -> None:
    world.winner, world.goals.decided_by = _verdict(world)
    if world.winner is None:
        world.tell("stalemate")
    else:
        reason = REASONS.index(world.goals.decided_by) if world.switches.scores_name_their_source else 0
        world.tell("victory", world.winner, 0, reason)
