"""Which moves are legal, and which of them the menu offers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from enfilade._common.terrain import Piece, Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import mobility, placing
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.world import FASTEST, Mini, Turn, Unit, World

BENDS = (0, 22, -22, 44, -44)
SWERVES = (90, -90, 130, -130)
NOTCHES = {"move": (0,), "reverse": (180,), "strafe": (90, -90)}  # that each kind leaves from, in degrees


def travel(unit: Unit, speed: int) -> int:
    """How far the leader's centre goes at a speed."""
    return 250 + 500 * speed + unit.printed.length - (60 if unit.printed.notched else 0)


def going_to(kind: str, unit: Unit, place: Point, facing: int) -> Action:
    """An action that takes a unit to a place. Only a notched unit's has a facing."""
    return Action(kind, unit.number, 0, 0, *place, facing % 360 if unit.printed.notched else 0)


def goes_somewhere(action: Action, kind: str, unit: Unit) -> bool:
    """Whether an action is of this kind and unit, with a possible facing and no stray field."""
    return action == going_to(kind, unit, (action.x, action.y), action.facing)


def pivots(unit: Unit) -> list[Action]:
    return [
        Action("pivot", unit.number, facing=(unit.facing + turn) % 360) for turn in (45, -45, 90, -90, 180)
    ]


def may_pivot(unit: Unit, action: Action, most: int) -> bool:
    return (
        unit.printed.notched
        and action == Action("pivot", unit.number, facing=action.facing % 360)
        and 1 <= abs(table.turn_between(unit.facing, action.facing)) <= most
    )


def _speed_of(world: World, unit: Unit, kind: str, more: int) -> int:
    """The speed of one kind of a unit's own moves, with `more` increases."""
    own = mobility.speed(unit, more=more)
    if own <= 0:
        return 0
    if kind == "withdraw":
        return 1 if world.switches.withdrawal_takes_all else mobility.speed(unit, set_to=1, more=more)
    if kind == "strafe" or (kind == "reverse" and world.switches.reverse_is_one_slower):
        return max(1, own - 1)
    return 1 if kind == "reverse" or (kind == "climb" and not unit.has("fast_climb")) else own


def own_route(world: World, unit: Unit, kind: str, *, may_touch: bool = True) -> Route:
    """A move at the unit's own speed."""
    plain, spurred = (_speed_of(world, unit, kind, more) for more in (0, 1))
    return Route(world, unit, kind, plain, may_touch, spurred=0 if kind == "climb" else spurred)


def granted_route(world: World, unit: Unit, speed: int) -> Route:
    """A move at a speed that an ability names."""
    speed = 0 if unit.speed <= 0 or mobility.is_held(world, unit) else min(speed, FASTEST)
    return Route(world, unit, "move", speed, spurred=speed and min(speed + 1, FASTEST))


def _may_withdraw(world: World, turn: Turn) -> bool:
    if world.switches.withdrawal_takes_all:
        return turn.actions > 0 and not turn.taken
    fought = turn.attacks and not mobility.fights_and_withdraws(turn.unit)
    return not fought and "standby" not in turn.taken


def _may_reverse(unit: Unit) -> bool:
    grounded = unit.printed.type != "repulsor_vehicle" or mobility.hovers(unit)
    return unit.printed.notched and grounded and unit.damage != "disabled" and not unit.has("mobile")


def move_action(world: World, turn: Turn, kind: str) -> Route | None:
    """One kind of move action, if it is open to the unit."""
    unit, printed, switches = turn.unit, turn.unit.printed, world.switches
    if (turn.fired_cumbersome and not switches.cumbersome_downgrades) or not mobility.has_a_move_left(turn):
        return None
    able: int
    match kind:
        case "withdraw":
            able = world.engaged(unit) and _may_withdraw(world, turn)
        case _ if mobility.is_held(world, unit):
            able = False
        case "reverse":
            able = _may_reverse(unit)
        case "strafe":
            side_notched = printed.notched and (printed.radius >= 750 or unit.has("strafe"))
            able = switches.hover_may_strafe and mobility.hovers(unit) and side_notched
        case "climb":
            able = (unit.trooper and not printed.notched) or unit.has("climbing_vehicle")
        case "jump":
            laden = unit.has("weighed_down") and unit.holds_asset
            able = unit.has("jump") and "jump" not in turn.taken and not laden
        case _:
            able = True
    return own_route(world, unit, kind, may_touch="withdraw" not in turn.taken) if able else None


@dataclass
class Route:
    """One way for a unit to move. Besides the actions' kinds there are `compulsory`, `flee` and `deploy`."""

    world: World
    unit: Unit
    kind: str
    speed: int
    may_touch: bool = True
    pushed: bool = False
    unhindered: bool = False
    spurred: int = 0  # its speed if the unit were to use Spur

    @property
    def with_spur(self) -> Route | None:
        faster = self.spurred > self.speed and mobility.may_spur(self.unit)
        return replace(self, speed=self.spurred) if faster else None

    @property
    def action_kind(self) -> str:
        return "move" if self.kind == "compulsory" else self.kind

    @property
    def is_standard(self) -> bool:
        if self.kind in ("withdraw", "jump"):
            return bool(self.world.switches.withdraw_is_a_standard_move)
        return self.action_kind in NOTCHES

    def allows(self, action: Action) -> bool:
        if action.option == 1 and (faster := self.with_spur):
            return faster.allows(action._replace(option=0))
        start, end = self.unit.leader.place, (action.x, action.y)
        return (
            goes_somewhere(action, self.action_kind, self.unit)
            and self.speed > 0
            and not mobility.is_rooted(self.unit)
            and 0 < table.distance(start, end) <= self.length(start, end)
            and self.steers(end, action.facing, repositions=self.may_reposition)
            and (self.kind != "climb" or placing.crosses_wall(self.world, self.unit, end))
            and self.clears_terrain(start, end)
            and self._clears_vehicles(end)
            and self._may_end_at(end)
        )

    def _meets(self, start: Point, end: Point, piece: Piece) -> bool:
        printed = self.unit.printed
        if printed.notched and self.world.switches.notched_bases_slide:
            return table.base_crosses(start, end, printed.radius, piece)
        return table.crosses(start, end, piece)

    @property
    def _may_be_slowed(self) -> bool:
        unit = self.unit
        floats = unit.printed.type == "repulsor_vehicle" and not self.world.switches.repulsors_are_slowed
        exempt = any(map(unit.has, ("unhindered", "scale", "hover_air")))
        return not (floats or exempt or self.unhindered or self.kind == "jump")

    @property
    def _slowed_travel(self) -> int:
        return travel(self.unit, max(1, self.speed - 1))

    def length(self, start: Point, end: Point) -> int:
        """How far the unit may travel along a line, which difficult ground may shorten."""
        world, unit = self.world, self.unit
        bases = [Base(place, unit.printed.radius) for place in (start, end)]
        if world.switches.any_mini_is_slowed:
            bases += [mini.base for mini in unit.standing]
        slowed = self._may_be_slowed and (
            any(placing.in_difficult_ground(world, base) for base in bases)
            or any(
                piece.going == "difficult" and self._meets(start, end, piece) for piece in world.table.pieces
            )
        )
        return self._slowed_travel if slowed else travel(unit, self.speed)

    def hurries(self, covered: int) -> bool:
        """Whether a move of this length must keep every mini out of difficult ground."""
        return (
            self.world.switches.any_mini_is_slowed and self._may_be_slowed and covered > self._slowed_travel
        )

    @property
    def _notches(self) -> tuple[int, ...]:
        """Those that the move may leave from, or none if it does not steer."""
        if not self.unit.printed.notched:
            return ()
        if self.kind == "withdraw" and self.world.switches.large_troopers_move_freely:
            return (0, 180)
        return NOTCHES.get(self.action_kind, ())

    @property
    def may_reposition(self) -> bool:
        return bool(self._notches and self.unit.has("reposition")) and not self.pushed

    def steers(self, end: Point, facing: int, *, repositions: bool) -> bool:
        unit, switches = self.unit, self.world.switches
        pivots_first = (2 if unit.has("full_pivot") else 1) if repositions else 0

        def lies(heading: int) -> bool:
            return table.in_arc(unit.leader.place, heading, Base(end, 0))

        def can_set_off(notch: int) -> bool:
            free = switches.free_turn and (notch == 0 or switches.free_turn_from_any_notch)
            quarters = pivots_first + (free and not mobility.must_keep_moving(unit))
            return quarters > 1 or (
                not lies(unit.facing + notch + 180) if quarters else lies(unit.facing + notch)
            )

        return not self._notches or any(
            lies(facing + notch) and can_set_off(notch) for notch in self._notches
        )

    def clears_terrain(self, start: Point, end: Point) -> bool:
        walls = placing.walls(self.world, self.unit)
        return all(self._clears(wall) or not self._meets(start, end, wall) for wall in walls)

    def _clears(self, wall: Piece) -> bool:
        unit, switches = self.unit, self.world.switches
        bands = max(unit.has("speeder"), unit.has("hover_air"))
        if self.kind == "jump":
            bands = max(bands, unit.has("jump"))
        if self.kind == "climb" and not (wall.going == "impassable" and switches.impassable_bars_climbing):
            expert = unit.has("expert_climber") and not switches.climbing_is_risky
            bands = max(bands, 2 if expert or unit.has("scale") else 1)
        glides = unit.printed.type == "repulsor_vehicle" and wall.height < unit.printed.height
        return glides or (bands > 0 and wall.height <= bands * BAND)

    def _clears_vehicles(self, end: Point) -> bool:
        flies = self.unit.printed.type == "repulsor_vehicle" or self.kind == "jump"
        if flies or not self.world.switches.displacement:
            return True
        return not any(
            table.passes_within(self.unit.leader.place, end, mini.place, mini.radius)
            for other in self.world.units
            if other is not self.unit and other.printed.type == "ground_vehicle"
            for mini in other.standing
        )

    def displaces(self, mini: Mini, end: Point) -> bool:
        """Whether the move would push a trooper mini out of its way."""
        printed = self.unit.printed
        if printed.type == "ground_vehicle":
            return table.passes_within(self.unit.leader.place, end, mini.place, printed.radius + mini.radius)
        lands = printed.type == "repulsor_vehicle" and self.kind == "compulsory"
        return lands and table.overlap(Base(end, printed.radius), mini.base)

    def displaced(self, end: Point) -> list[Unit]:
        if self.unit.trooper or not self.world.switches.displacement:
            return []
        troopers = [unit for unit in self.world.units if unit.trooper]
        return [unit for unit in troopers if any(self.displaces(mini, end) for mini in unit.standing)]

    def _may_end_at(self, end: Point) -> bool:
        world, unit = self.world, self.unit
        base, displaced = Base(end, unit.printed.radius), self.displaced(end)
        if not placing.room(world, unit, base) or any(map(world.engaged, displaced)):
            return False
        if any(other is not unit and other not in displaced for other in placing.overlapped(world, base)):
            return False
        met = [enemy for enemy in placing.touched(world, unit, base) if enemy not in displaced]
        return not met or (len(met) == 1 and self._may_fight(met[0]))

    def _may_fight(self, enemy: Unit) -> bool:
        weapons = enumerate(self.unit.printed.weapons)
        armed = any(weapon.melee and number not in self.unit.lost_weapons for number, weapon in weapons)
        immune = enemy.has("immune_melee") and self.world.switches.immune_melee_bars_contact
        return self.may_touch and self.kind not in ("withdraw", "flee") and armed and not immune

    def step(self, heading: int, length: int, facing: int) -> Action:
        end = table.ahead(self.unit.leader.place, heading, length)
        return going_to(self.action_kind, self.unit, end, facing)

    def candidates(self) -> list[Action]:
        """The moves that the menu offers, where they are legal."""
        found = self._at(range(1, self.speed + 1))
        if faster := self.with_spur:
            found += [action._replace(option=1) for action in faster._at([faster.speed])]
        return found

    def _at(self, speeds: Iterable[int]) -> list[Action]:
        steps = [
            self.step(heading, travel(self.unit, speed) - 1, facing)
            for speed in speeds
            for heading, facing in self._headings()
        ]
        return [*steps, *self._approaches()] if self.kind in ("move", "jump") else steps

    def _headings(self) -> list[tuple[int, int]]:
        """The headings of the steps, each with the facing that it ends in."""
        facing = self.unit.facing
        if self.kind in ("reverse", "strafe"):
            return [(facing + notch, facing) for notch in NOTCHES[self.kind]]
        if not self.unit.printed.notched:
            return [(heading, facing) for heading in range(0, 360, 30)]
        bends = [(facing + bend, facing + 2 * bend) for bend in BENDS]
        about_turn = (180,) if self.kind == "move" and self.may_reposition else ()
        backward = [(facing + 180, facing)] if self.kind == "withdraw" and self._notches else []
        return bends + [(facing + turn, facing + turn) for turn in (*SWERVES, *about_turn)] + backward

    def _approaches(self) -> Iterator[Action]:
        """Moves into contact with each enemy, and up to each point of interest."""
        start, radius = self.unit.leader.base
        ends = []
        for enemy in self.world.enemies(self.unit):
            nearest = min(enemy.minis, key=lambda mini: table.squared_distance(start, mini.place))
            ends.append(table.contact_point(start, radius, nearest.base))
        for piece in self.world.points_of_interest:
            ends.append(table.toward(table.centre(piece.box), start, piece.radius + radius + 100))
        for end in ends:
            yield going_to(
                self.kind, self.unit, end, table.bearing(start, end) if self.unit.printed.notched else 0
            )
