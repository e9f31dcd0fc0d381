"""What a Legion table and a state look like."""

from __future__ import annotations

from typing import Any

from enfilade._common import terrain
from enfilade.legion.battle_file.plan import DAMAGE, TOKENS, Plan, Unit
from enfilade.play.setup import Area, Board, Piece, View

_RESERVE, _ON_TABLE, _DESTROYED = 0, 1, 4
_ASIDE, _HELD, _GONE = 0, 2, 4
_MARKERS = ("Smoke", "Graffiti", "Charge")
_POINTS = ("Point of interest", "Base", "Meeting place")
_MISSION_TOKENS = (
    *_POINTS,
    *("Scanner", "Bomb", "Supply cache", "Data core", "Relay", "Prisoner"),
    *("Ordnance", "Air support", "Scrambler", "Priority mission", "Barricade"),
)
_FIXED_POINTS = ("hold", "research", "breakthrough")  # any other objective may move its points, or end them
_COVERS: dict[str, Any] = {"none": "", "light": "light", "heavy": "heavy"}


def board(plan: Plan) -> Board:
    markers = dict(plan.mission.points_of_interest)
    areas = []
    for index, piece in enumerate(plan.table.pieces):
        traits = [
            f"{piece.cover} cover" * (piece.cover != "none"),
            piece.going * (piece.going != "open"),
            f"{terrain.inches(piece.height):g} in high" * (piece.height > 0),
        ]
        x, y, width, depth = _measures(piece.box)
        if index not in markers:
            note, cover = ", ".join(filter(None, traits)), _COVERS[piece.cover]
            areas.append(
                Area("terrain", piece.name, x, y, piece.radius, width, depth, note=note, cover=cover)
            )
        else:
            stays = plan.mission.victory in _FIXED_POINTS
            note = f"worth {markers[index]}" + ", where it starts" * (not stays)
            areas.append(Area("objective", piece.name, x, y, piece.radius, note=note, faint=not stays))
    return Board(plan.table.width, plan.table.depth, terrain.INCH, areas=areas)


def view(plan: Plan, state: dict[str, Any]) -> View:
    units = list(zip(plan.units, state["units"], strict=False))
    pieces = [
        Piece(index, mini["x"], mini["y"], unit.radius, now["facing"] if unit.notched else None, number == 0)
        for index, (unit, now) in enumerate(units)
        if now["presence"] == _ON_TABLE
        for number, mini in enumerate(now["minis"])
        if mini["health"]
    ]
    zones = []
    for colour, boxes in enumerate(plan.zones):
        for x, y, width, depth in map(_measures, boxes):
            zones.append(
                Area("zone", "Deployment zone", x, y, width=width, depth=depth, side=colour ^ state["blue"])
            )
    for marker in state["markers"][: state["marker_count"]]:
        zones.append(Area("terrain", _MARKERS[marker["kind"]], marker["x"], marker["y"], terrain.INCH / 2))
    tokens = state["mission"]["tokens"][: state["mission"]["token_count"]]
    notes = [_note(unit, now) for unit, now in units]
    for token, holder in zip(tokens, state["holders"], strict=True):
        if token["status"] == _HELD:
            notes[token["holder"]] += f", carrying: {_MISSION_TOKENS[token['kind']].lower()}"
        elif token["status"] not in (_ASIDE, _GONE):
            zones.append(_mission_token(token, holder))
    when = "Finished" if state["finished"] else f"Round {state['round']}" if state["round"] else "Set-up"
    first, second = (side["score"] for side in state["sides"])
    return View(f"{when}, score {first}-{second}", pieces, [note.lstrip(", ") for note in notes], zones)


def _mission_token(token: dict[str, int], holder: int) -> Area:
    """A point has the colour of the side that holds it, and any other token that of its owner."""
    name, x, y, inch = _MISSION_TOKENS[token["kind"]], token["x"], token["y"], terrain.INCH
    if name == "Barricade":
        return Area("terrain", name, x, y, 0, 3 * inch, inch / 2, token["count"], cover="heavy")
    side, radius = (holder, inch) if name in _POINTS else (token["side"], inch / 2)
    note = "" if name not in _POINTS else "held by nobody" if side < 0 else "held by the side of this colour"
    return Area("objective", name, x, y, radius, side=None if side < 0 else side, note=note)


def _measures(box: terrain.Box) -> tuple[float, float, int, int]:
    """The centre and the size."""
    (left, near), (right, far) = box
    return (left + right) / 2, (near + far) / 2, right - left, far - near


def _note(unit: Unit, now: dict[str, Any]) -> str:
    if now["presence"] == _DESTROYED:
        return "destroyed"
    alive = [mini["health"] for mini in now["minis"] if mini["health"]]
    wounds = sum(
        full - mini["health"]
        for full, mini in zip(unit.healths, now["minis"], strict=False)
        if mini["health"]
    )
    facts = [
        "in reserve" * (now["presence"] == _RESERVE),
        f"{len(alive)} of {unit.minis} minis" * (unit.minis > 1),
        f"{wounds} of {unit.health} wounds" * (wounds > 0),
        ("", "ordered", "activated")[now["order"]],
        "in melee" * bool(now["melee"]),
        DAMAGE[now["damage"]].replace("_", " ") * bool(now["damage"]),
        *(f"{token} {now[token]}" for token in (*TOKENS, "shield", "observation") if now[token]),
    ]
    return ", ".join(filter(None, facts))
