"""The 2026 battle cards: their names and their maps. What they do is the core's."""

from __future__ import annotations

from typing import NamedTuple

from enfilade._common import values

SIZES = {"standard": (72, 36), "recon": (36, 36)}


class Objective(NamedTuple):
    """An objective card, in inches. Red's territory is blue's, turned about the table's centre."""

    victory: str
    marker: str  # what it calls its points of interest
    blue_zones: list[tuple[int, int, int, int]]  # from x to x, and from y to y
    points: list[tuple[int, int]]
    centre_worth: int = 1


OBJECTIVES = {
    "standard": {
        "Breakthrough": Objective(
            "breakthrough",
            "Checkpoint",
            [(18, 72, 0, 9), (63, 72, 9, 21)],
            [(24, 6), (66, 18), (48, 30), (6, 18)],
        ),
        "Bunker Assault": Objective(
            "bunkers", "Bunker", [(12, 60, 0, 9)], [(24, 12), (48, 12), (24, 24), (48, 24)]
        ),
        "Cauldron": Objective(
            "cauldron",
            "Point of interest",
            [(0, 72, 0, 9)],
            [(18, 9), (54, 9), (27, 18), (45, 18), (18, 27), (54, 27)],
        ),
        "Close the Pocket": Objective(
            "hold",
            "Stockpile",
            [(0, 21, 0, 9), (51, 72, 0, 9)],
            [(18, 18), (36, 18), (54, 18)],
            centre_worth=2,
        ),
        "Contact, Contact!": Objective(
            "contact",
            "Point of interest",
            [(0, 36, 0, 9), (6, 18, 9, 24)],
            [(36, 6), (54, 6), (36, 18), (18, 30), (36, 30)],
        ),
        "Intercept Signals": Objective(
            "signals", "Comms tower", [(12, 60, 0, 9)], [(18, 18), (54, 18), (36, 6), (36, 30)]
        ),
        "Outflank": Objective(
            "outflank", "Flag", [(18, 54, 0, 9), (0, 6, 0, 24)], [(12, 24), (36, 24), (36, 12), (60, 12)]
        ),
        "Payload": Objective("payload", "Payload", [(0, 72, 0, 9)], [(15, 12), (36, 18), (57, 24)]),
        "Recover the Research": Objective(
            "research", "Lab", [(18, 72, 0, 9)], [(12, 24), (30, 24), (54, 24), (18, 12), (42, 12), (60, 12)]
        ),
        "Shifting Priorities": Objective(
            "shifting", "Priority target", [(18, 72, 0, 9)], [(6, 12), (18, 18), (36, 18), (54, 18), (66, 24)]
        ),
    },
    "recon": {
        "Bunker Assault": Objective(
            "bunkers", "Bunker", [(6, 30, 0, 9)], [(6, 12), (30, 12), (6, 24), (30, 24)]
        ),
        "Close the Pocket": Objective(
            "hold", "Stockpile", [(0, 9, 0, 9), (27, 36, 0, 9)], [(6, 18), (18, 18), (30, 18)], centre_worth=2
        ),
        "Intercept Signals": Objective(
            "signals", "Comms tower", [(6, 30, 0, 9)], [(6, 18), (30, 18), (18, 6), (18, 30)]
        ),
    },
}

SECONDARIES = {
    "standard": (
        "Align the Relay",
        "Bring Them to Heel",
        "Destroy Enemy Base",
        "Failed Negotiations",
        "Marked Targets",
        "Recon Mission",
        "Retrieve the Data",
        "Supply Run",
        "Surface Scan",
        "Sweep and Clear",
    ),
    "recon": ("Bring Them to Heel", "Recon Mission", "Surface Scan"),
}

# Each with the only faction that may take it, if there is one.
ADVANTAGES = {
    "Advanced Intel": "",
    "Armored Assault": "separatist",
    "Black Ops": "empire",
    "Command Override": "separatist",
    "Coordinated Strike": "republic",
    "Cunning Deployment": "",
    "Extreme Discipline": "empire",
    "Fortified Position": "",
    "Garrison": "",
    "No Time to Lose": "rebel",
    "Ordnance": "",
    "Rapid Deployment": "republic",
    "Scrambled Orders": "rebel",
    "Strafing Run": "",
}
_RECON_ADVANTAGES = ("Advanced Intel", "Cunning Deployment", "Fortified Position")


def read_format(value: object) -> str:
    return values.word(value, "format", SIZES)


def objectives(format: str = "standard") -> tuple[str, ...]:
    """The names of the objective cards of a format, which is "standard" or "recon"."""
    return tuple(OBJECTIVES[read_format(format)])


def secondaries(format: str = "standard") -> tuple[str, ...]:
    """The names of a format's secondary objective cards."""
    return SECONDARIES[read_format(format)]


def advantages(format: str = "standard", faction: str | None = None) -> tuple[str, ...]:
    """The names of a format's advantage cards: all of them, or those that a faction may take."""
    names = _RECON_ADVANTAGES if read_format(format) == "recon" else ADVANTAGES
    own = None if faction is None else values.fold(str(faction)).removesuffix("s")
    return tuple(name for name in names if own is None or ADVANTAGES[name] in ("", own))
