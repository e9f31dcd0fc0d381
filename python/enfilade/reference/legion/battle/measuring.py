"""Range, sight, arcs and cover between units, and panic, which depends on range."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade._common.terrain import COVERS, Box, Piece, Point
from enfilade.reference.common import table
from enfilade.reference.legion.battle.world import Marker, Mini, Unit, World
from enfilade.reference.legion.cards import ARCS

BAND = 1524
HALF_BAND = 762
POINT_OF_INTEREST_HEIGHT = 762
NO_COVER, LIGHT, HEAVY = range(3)


def toward_nearest_edge(world: World, place: Point) -> int:
    """The facing that points straight at the nearest table edge."""
    x, y = place
    distances = {270: y, 90: world.table.depth - y, 180: x, 0: world.table.width - x}
    return min(distances, key=distances.__getitem__)


def forward(world: World, side: int) -> int:
    return (toward_nearest_edge(world, table.centre(world.zones(side)[0])) + 180) % 360


def band(unit: Unit, other: Unit) -> int:
    """The range band from a unit's leader to the other's nearest mini."""
    gap = min(table.gap(unit.leader.base, mini.base) for mini in other.minis)
    return max(1, -(-gap // BAND))


def _together_in_reserve(unit: Unit, other: Unit) -> bool:
    return unit.in_reserve and other.in_reserve and unit.side == other.side


def reaches(unit: Unit, other: Unit, bands: int, *, from_leader: bool = False) -> bool:
    """Whether the other is within a range of the unit."""
    if unit is other or _together_in_reserve(unit, other):
        return True
    if unit.world.switches.within_is_from_any_mini and not from_leader:
        return near(unit, other, bands)
    return unit.on_table and other.on_table and band(unit, other) <= bands


def near(unit: Unit, other: Unit, bands: int) -> bool:
    """Whether any mini of one is within a range of any mini of the other."""
    return any(table.within(a.base, b.base, bands * BAND) for a in unit.standing for b in other.standing)


def in_arcs(unit: Unit, mini: Mini, arcs: Iterable[str], other: Mini) -> bool:
    """Whether another mini is partly in one of some arcs of one of the unit's minis."""
    return any(table.in_arc(mini.place, unit.facing + 90 * ARCS.index(arc), other.base) for arc in arcs)


def is_near_marker(unit: Unit, marker: Marker, bands: int) -> bool:
    return any(table.within(marker.base, mini.base, bands * BAND) for mini in unit.standing)


def panicked(world: World, unit: Unit) -> bool:
    if not unit.suppressed:
        return False
    courages = [unit.courage, *(lent for ally in world.allies(unit) for lent in _lent_courage(ally, unit))]
    return 0 not in courages and unit.tokens["suppression"] >= 2 * max(courages)


def _lent_courage(ally: Unit, unit: Unit) -> list[int]:
    """The courage that an ally lends in a panic check, if it lends any."""
    farther = ally.has("courage_farther")
    if not reaches(ally, unit, 2 if ally.has("courage_nearer") else 4 if farther else 3):
        return []
    if (ally.has("courage_for_affiliation") or unit.has("self_preservation")) and not ally.shares_affiliation(
        unit
    ):
        return []
    if as_if := ally.has("command_vehicle") or 2 * ally.holds_commander_token:
        return [as_if] if ally.is_kin(unit) else []
    return [ally.courage] if farther or ally.rank == "commander" else []


class Sight:
    """The view between two units, past the terrain and the other units' ground vehicles."""

    def __init__(self, world: World, unit: Unit, other: Unit) -> None:
        self.switches, self.unit, self.other = world.switches, unit, other
        self.points_of_interest = world.points_of_interest
        self.screens = list(world.table.pieces)
        for third in world.units:
            grounded = third.printed.type == "ground_vehicle" or third.has("hover_ground")
            if grounded and third not in (unit, other):
                self.screens += [
                    Piece("", Box(mini.place, mini.place), mini.radius, third.printed.height, "heavy", "open")
                    for mini in third.standing
                ]

    def _screens(self, piece: Piece, mini: Mini, seen: Mini) -> bool:
        return table.screens(piece, mini.base, self.unit.printed.height, seen.base, self.other.printed.height)

    def _lines(self, mini: Mini, seen: Mini) -> table.SightLines:
        return table.SightLines(mini.base, self.unit.printed.height, seen.base, self.other.printed.height)

    def between(self, mini: Mini, seen: Mini) -> bool:
        """Whether a mini of the unit and one of the other see each other."""
        if self.switches.sight_between_silhouettes:
            return self._lines(mini, seen).in_sight(self.screens)
        return not any(self._screens(piece, mini, seen) for piece in self.screens)

    def seen_by(self, mini: Mini) -> list[Mini]:
        return [seen for seen in self.other.standing if self.between(mini, seen)]

    def seen(self) -> list[Mini]:
        """The other's minis that any of the unit's can see."""
        return [
            seen
            for seen in self.other.standing
            if any(self.between(mini, seen) for mini in self.unit.standing)
        ]

    def _shelters(self, piece: Piece, mini: Mini) -> bool:
        leader, switches = self.unit.leader, self.switches
        if self.other.vehicle and 2 * piece.height < self.other.printed.height:
            return False
        bulky = {"creature", "heavy"} & set(self.other.printed.card.type.split("_"))
        if bulky and piece.kind == "barricade" and switches.barricades_bar_troopers:
            return False
        lines = self._lines(leader, mini)
        marker = switches.point_of_interest_hides_at_any_distance and piece in self.points_of_interest
        if marker and self.other.trooper and lines.hides(piece._replace(height=POINT_OF_INTEREST_HEIGHT)):
            return True
        is_near = not switches.cover_must_be_near or table.piece_within(piece, mini.base, HALF_BAND)
        close = is_near and not table.piece_within(piece, leader.base, table.CONTACT)
        underfoot = table.overlaps_piece(mini.base, piece)
        if not switches.sight_between_silhouettes:
            return table.crosses(leader.place, mini.place, piece) and (
                self._screens(piece, leader, mini) or close or (switches.cover_must_be_near and underfoot)
            )
        return (
            (underfoot and piece.kind == "area")
            or (close and (underfoot or lines.has_between(piece)))
            or (any(lines.cuts(piece, line) for line in lines.outer) and not self.between(leader, mini))
        )

    def cover(self) -> int:
        """The other's cover from the unit's leader."""
        levels = [
            max(
                (COVERS.index(piece.cover) for piece in self.screens if self._shelters(piece, mini)),
                default=0,
            )
            for mini in self.other.minis
        ]
        if 2 * levels.count(NO_COVER) > len(levels):
            return NO_COVER
        if self.switches.any_heavy_cover_counts:
            return max(levels)
        return HEAVY if 2 * levels.count(HEAVY) >= len(levels) else LIGHT


def sees(world: World, unit: Unit, other: Unit) -> bool:
    return _together_in_reserve(unit, other) or bool(Sight(world, unit, other).seen())
