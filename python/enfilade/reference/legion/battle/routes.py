"""Which moves are legal, and which of them the menu offers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from enfilade._common.terrain import Point
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import placing
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.world import Mini, Unit, World

BENDS = (0, 22, -22, 44, -44)
SWERVES = (90, -90, 130, -130)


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

    @property
    def action_kind(self) -> str:
        return "move" if self.kind == "compulsory" else self.kind

    def allows(self, action: Action) -> bool:
        start, end = self.unit.leader.place, (action.x, action.y)
        return (
            goes_somewhere(action, self.action_kind, self.unit)
            and self.speed > 0
            and 0 < table.distance(start, end) <= self.length(start, end)
            and self._steers(end, action.facing)
            and (self.kind != "climb" or bool(placing.walls_crossed(self.world, start, end)))
            and self.clears_terrain(start, end)
            and self._clears_vehicles(end)
            and self._may_end_at(end)
        )

    def length(self, start: Point, end: Point) -> int:
        """How far the unit may travel along a line, which difficult ground may shorten."""
        unit = self.unit
        nimble = unit.printed.type == "repulsor_vehicle" or unit.has("unhindered") or unit.has("scale")
        slowed = not (nimble or self.kind == "jump") and any(
            table.crosses(start, end, piece)
            or any(table.overlaps_piece(Base(place, unit.printed.radius), piece) for place in (start, end))
            for piece in self.world.table.pieces
            if piece.going == "difficult"
        )
        return travel(unit, max(1, self.speed - 1) if slowed else self.speed)

    def _steers(self, end: Point, facing: int) -> bool:
        unit = self.unit

        def lies(heading: int) -> bool:
            return table.in_arc(unit.leader.place, heading, Base(end, 0))

        if self.kind == "reverse":
            return lies(unit.facing + 180) and lies(facing + 180)
        if self.action_kind != "move" or not unit.printed.notched:
            return True
        if self.world.switches.free_turn and not unit.has("speeder"):
            return not lies(unit.facing + 180) and lies(facing)
        return lies(unit.facing) and lies(facing)

    def clears_terrain(self, start: Point, end: Point) -> bool:
        unit, bands = self.unit, self.unit.has("speeder")
        if self.kind == "jump":
            bands = max(bands, unit.has("jump"))
        if self.kind == "climb":
            expert = unit.has("expert_climber") and not self.world.switches.climbing_is_risky
            bands = max(bands, 2 if expert or unit.has("scale") else 1)
        walls = placing.walls_crossed(self.world, start, end)
        glides_over = unit.printed.height if unit.printed.type == "repulsor_vehicle" else 0
        return all((bands and wall.height <= bands * BAND) or wall.height < glides_over for wall in walls)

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
        if not table.room(world.table, base) or any(map(world.engaged, displaced)):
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
        if self.kind == "reverse":
            return [(facing + 180, facing)]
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
