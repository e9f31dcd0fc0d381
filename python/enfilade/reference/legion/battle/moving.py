"""What a move does: melee, displacement and falls; and the moves that a unit is forced to make."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from enfilade._common.terrain import Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import melee, mobility, placing, routes, wounds
from enfilade.reference.legion.battle.measuring import BAND, toward_nearest_edge
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, any_action, choose_freely, roll_white
from enfilade.reference.legion.battle.routes import BENDS, Route, travel
from enfilade.reference.legion.battle.world import Presence, Unit, World
from enfilade.reference.legion.dice import BLOCK

QUARTERS = (4, 3, 2, 1)


def pivot(world: World, unit: Unit, action: Action) -> None:
    world.lose(unit, "standby")
    world.tell(*action)
    unit.facing = action.facing


def may_pivot(world: World, unit: Unit, action: Action) -> bool:
    most = 180 if unit.has("full_pivot") else 90
    return mobility.may_turn(world, unit) and routes.may_pivot(unit, action, most)


def _reposition(world: World, unit: Unit) -> Flow[None]:
    allows, pivots = partial(may_pivot, world, unit), routes.pivots(unit)
    if any(map(allows, pivots)) and (action := (yield from choose_freely(unit.side, lambda: pivots, allows))):
        mobility.invoke(world, "reposition", unit)
        pivot(world, unit, action)


def spur(world: World, unit: Unit) -> None:
    mobility.invoke(world, "spur", unit)
    world.gain(unit, "suppression")


def arrive(
    world: World,
    unit: Unit,
    action: Action,
    *,
    hurried: bool = False,
    fits: Callable[[Base], bool] = lambda _: True,
) -> None:
    """Put a unit at the place and the facing of an action."""
    if unit.printed.notched:
        unit.facing = action.facing
    placing.put_down(world, unit, (action.x, action.y), hurried=hurried, fits=fits)


def reward_standard_move(world: World, unit: Unit) -> None:
    world.gain(unit, "dodge", unit.has("agile"), by="agile")
    world.gain(unit, "aim", unit.has("tactical"), by="tactical")


def move(route: Route, action: Action, *, is_action: bool = False) -> Flow[None]:
    world, unit, end = route.world, route.unit, (action.x, action.y)
    world.lose(unit, "standby")
    if world.engaged(unit) and route.kind not in ("withdraw", "flee") and not route.pushed:
        mobility.invoke(world, "disengage", unit)
    if action.option and (faster := route.with_spur):
        route = faster
        spur(world, unit)
    turned_first = not route.steers(end, action.facing, repositions=False)
    if turned_first:
        mobility.invoke(world, "reposition", unit)
    world.tell(*action._replace(kind=route.kind, option=0))
    unit.leave_melees()
    run_over = [
        enemy
        for enemy in world.enemies(unit)
        if any(
            table.passes_within(unit.leader.place, end, mini.place, unit.printed.radius + mini.radius)
            for mini in enemy.standing
        )
    ]
    if turn := world.turn_of(unit):
        turn.chosen_moves += is_action and route.kind != "compulsory"
        turn.moved |= is_action or route.kind != "move"
        if route.kind == "compulsory" or (route.kind == "move" and is_action):
            turn.moved_in_full |= table.distance(unit.leader.place, end) >= travel(unit, unit.speed) - 20

    displaced = route.displaced(end)
    for other in displaced:
        other.presence = Presence.LEADER_LIFTED if route.displaces(other.leader, end) else Presence.LIFTED
        other.leave_melees()
        placing.lift(other)
    arrive(world, unit, action, hurried=route.hurries(table.distance(unit.leader.place, end)))

    for enemy in placing.touched(world, unit, unit.leader.base):
        unit.join_melee(enemy)
        world.tell("melee", unit, enemy)
        if world.switches.minis_pile_in:
            melee.pile_in(world, unit, enemy)
    standby_first, rewarded = world.switches.standby_comes_first, is_action and route.is_standard
    if rewarded and not standby_first:
        reward_standard_move(world, unit)
    for other in displaced:
        yield from _displace(world, unit, other)

    sure_footed = unit.has("expert_climber") or unit.has("scale")
    if route.kind == "climb" and world.switches.climbing_is_risky and not sure_footed:
        faces = yield from roll_white(world, unit, len(unit.minis), "climb")
        yield from wounds.suffer(world, unit, faces.count(BLOCK))
    if route.may_reposition and not turned_first and unit.alive:
        yield from _reposition(world, unit)
    if standby_first and not route.pushed and (is_action or route.kind == "move"):
        yield from world.alert(unit)
    if rewarded and standby_first:
        reward_standard_move(world, unit)
    if route.is_standard and not route.pushed:
        yield from world.overrun(unit, run_over)
    yield from world.announce(Moment("after move", unit))


def offer_move(side: int, route: Route) -> Flow[None]:
    """A side may make a move that is no action."""
    if action := (yield from choose_freely(side, route.candidates, route.allows)):
        yield from move(route, action)


def _displace(world: World, mover: Unit, unit: Unit) -> Flow[None]:
    world.tell("displace", mover, unit)
    world.gain(unit, "suppression", by="displacement")
    old = unit.leader.place

    def to(x: int, y: int) -> Action:
        return Action("place", unit.number, x=x, y=y)

    def candidates() -> list[Action]:
        around = [
            table.ahead(old, heading, far) for far in (500, 1000, 1500) for heading in range(0, 360, 30)
        ]
        return [to(*place) for place in (old, *around)]

    def allows(action: Action) -> bool:
        new = (action.x, action.y)
        return action == to(*new) and table.distance(old, new) <= BAND and placing.free_spot(world, unit, new)

    action: Action | None = to(*old)
    if unit.presence == Presence.LEADER_LIFTED or not placing.free_spot(world, unit, old):
        action = yield from choose_freely(1 - mover.side, candidates, allows, any_action)
    if action:
        world.tell(*action)
        placing.put_down(world, unit, (action.x, action.y))
    else:
        wounds.destroy(world, unit)


class CompulsoryMove:
    """A speeder's move, as far as it can go: in full, or else some quarters of that."""

    def __init__(self, world: World, unit: Unit) -> None:
        self.world, self.unit = world, unit
        self.route = Route(world, unit, "compulsory", 0 if mobility.is_held(world, unit) else unit.speed)
        self.full = travel(unit, unit.speed)
        possible = (q for q in QUARTERS if any(self._allows(step, q) for step in self._steps(q)))
        self.quarters = next(possible, 0)

    def _reach(self, farthest: Point, quarters: int) -> int:
        """How far it must go toward the place that an unslowed move would reach."""
        slows = self.world.switches.repulsors_are_slowed
        owed = self.route.length(self.unit.leader.place, farthest) if slows else self.full
        return owed * quarters // 4 - 1

    def _steps(self, quarters: int) -> Iterator[Action]:
        start, facing = self.unit.leader.place, self.unit.facing
        for bend in BENDS:
            reach = self._reach(table.ahead(start, facing + bend, self.full - 1), quarters)
            yield self.route.step(facing + bend, reach, facing + 2 * bend)

    def _allows(self, action: Action, quarters: int) -> bool:
        start, end = self.unit.leader.place, (action.x, action.y)
        reach = self._reach(table.toward(start, end, self.full - 1), quarters)
        return self.route.allows(action) and table.distance(start, end) >= reach - 10

    def ask(self, may_wait: bool) -> Flow[Action | None]:
        steps = list(self._steps(self.quarters)) if self.quarters else []
        allows = partial(self._allows, quarters=self.quarters)
        return choose_freely(self.unit.side, lambda: steps, allows, lambda _: not may_wait)

    def make(self, action: Action | None) -> Flow[None]:
        world, unit = self.world, self.unit
        if action:
            yield from move(self.route, action, is_action=world.switches.compulsory_move_is_action)
        if self.quarters < 4 and unit.alive:
            world.tell("crash", unit)
            if world.switches.crashes_wound:
                yield from wounds.suffer(world, unit, unit.speed)


def flee(world: World, unit: Unit) -> Flow[bool]:
    """A panicked unit runs for the nearest edge. Returns whether it moved."""
    if unit.speed <= 0 or mobility.is_rooted(unit):
        return False
    route = Route(world, unit, "flee", 1 if world.engaged(unit) else unit.speed)
    heading, full = toward_nearest_edge(world, unit.leader.place), travel(unit, route.speed)
    farthest = Base(table.ahead(unit.leader.place, heading, full), unit.printed.radius)
    if not table.holds(table.bounds(world.table), farthest):
        wounds.destroy(world, unit)
        return False
    for quarters in QUARTERS:
        for turn in (0, 45, -45):
            action = route.step(heading + turn, full * quarters // 4 - 1, unit.facing)
            if route.allows(action):
                yield from move(route, action)
                return True
    return False
