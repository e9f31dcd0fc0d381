"""Which moves are legal, and which of them the menu offers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade._common.terrain import Piece, Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import placing
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.world import Mini, Unit, World

BENDS = (0, 22, -22, 44, -44)
SWERVES = (90, -90, 130, -130)
NOTCHES = {"move": (0,), "reverse": (180,), "strafe": (90, -90)}  # that each kind leaves from, in degrees


def travel(unit: Unit, speed: int) -> int:
    """How far the leader's centre goes at a speed."""
    return 250 + 500 * speed + 2 * unit.printed.radius - (60 if unit.printed.notched else 0)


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

    @property
    def action_kind(self) -> str:
        return "move" if self.kind == "compulsory" else self.kind

    @property
    def is_standard(self) -> bool:
        if self.kind in ("withdraw", "jump"):
            return bool(self.world.switches.withdraw_is_a_standard_move)
        return self.action_kind in NOTCHES

    def allows(self, action: Action) -> bool:
        start, end = self.unit.leader.place, (action.x, action.y)
        return (
            goes_somewhere(action, self.action_kind, self.unit)
            and self.speed > 0
            and 0 < table.distance(start, end) <= self.length(start, end)
            and self._steers(end, action.facing)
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
        return not (
            floats or self.unhindered or self.kind == "jump" or unit.has("unhindered") or unit.has("scale")
        )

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

    def _steers(self, end: Point, facing: int) -> bool:
        unit, switches = self.unit, self.world.switches
        if not unit.printed.notched or self.action_kind not in NOTCHES:
            return True
        turns_first = (
            switches.free_turn
            and not unit.has("speeder")
            and (self.action_kind == "move" or switches.free_turn_from_any_notch)
        )

        def lies(heading: int) -> bool:
            return table.in_arc(unit.leader.place, heading, Base(end, 0))

        return any(
            lies(facing + notch)
            and (not lies(unit.facing + notch + 180) if turns_first else lies(unit.facing + notch))
            for notch in NOTCHES[self.action_kind]
        )

    def clears_terrain(self, start: Point, end: Point) -> bool:
        walls = placing.walls(self.world, self.unit)
        return all(self._clears(wall) or not self._meets(start, end, wall) for wall in walls)

    def _clears(self, wall: Piece) -> bool:
        unit, switches, bands = self.unit, self.world.switches, self.unit.has("speeder")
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
        steps = [
            self.step(heading, travel(self.unit, speed) - 1, facing)
            for speed in range(1, self.speed + 1)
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
        return bends + [(facing + swerve, facing + swerve) for swerve in SWERVES]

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
