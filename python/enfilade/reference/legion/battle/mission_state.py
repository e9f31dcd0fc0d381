"""What a mission adds to a battle: its tokens, and its marks on units."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from enfilade._common.terrain import INCH, Box, Piece, Point

POINTS = ("point", "base", "meeting")
ASSETS = ("scanner", "bomb", "cache", "core", "relay", "prisoner")
ADVANTAGE_TOKENS = ("ordnance", "air_support", "scrambler", "priority")
KINDS = (*POINTS, *ASSETS, *ADVANTAGE_TOKENS, "barricade")
STATUSES = ("aside", "lying", "held", "dropped", "gone")
MARKS = (
    "named",
    "intel",
    "vanguard",
    "marked",
    "secret",
    "secret_cashed",
    "scanner",
    "bomb",
    "prisoner",
    "bounty",
)
SOURCES = (
    *("", "destroyed", "bounty", "secured", "research", "defended", "broke_through", "bunker", "intel"),
    *(
        "vanguards",
        "middle",
        "payload",
        "marked",
        "sweep",
        "suppressed",
        "all_suppressed",
        "panicked",
        "base",
    ),
    *("recon", "scan", "enemy_scanner", "cache", "core", "relays", "prisoner", "secret", "card"),
)
REASONS = ("", "elimination", "early lead", "victory points", "points destroyed", "blue")
ADVANTAGES = (
    *("Advanced Intel", "Armored Assault", "Black Ops", "Command Override", "Coordinated Strike"),
    *("Cunning Deployment", "Extreme Discipline", "Fortified Position", "Garrison", "No Time to Lose"),
    *("Ordnance", "Rapid Deployment", "Scrambled Orders", "Strafing Run"),
)
MOST_TOKENS = 32


@dataclass(eq=False)
class Token:
    """`count` is a bunker's wounds, a core's counters or a barricade's facing."""

    number: int
    kind: str
    side: int = -1
    status: str = "aside"
    place: Point = (0, 0)
    holder: int = -1
    count: int = 0

    @property
    def shape(self) -> Piece:
        x, y = self.place
        if self.kind == "barricade":
            wide, deep = (64, 381) if self.count == 90 else (381, 64)
            return Piece(
                "", Box((x - wide, y - deep), (x + wide, y + deep)), 0, INCH, "heavy", "open", "barricade"
            )
        radius = INCH if self.kind in POINTS else INCH // 2
        return Piece("token", Box(self.place, self.place), radius, 0, "heavy", "impassable")

    @property
    def names(self) -> tuple[int, int]:
        """The target and the option of an action or an event about it."""
        return KINDS.index(self.kind), self.number


@dataclass
class MissionState:
    tokens: list[Token] = field(default_factory=list)
    marks: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))  # by unit
    boxes: tuple[set[str], set[str]] = field(default_factory=lambda: (set(), set()))
    last_scored: list[int] = field(default_factory=lambda: [0, 0])  # for what scores once a round
    decided_by: str = ""
    advantage_uses: list[int] = field(default_factory=lambda: [0, 0])
    keywords: dict[int, str] = field(default_factory=dict)  # that advantages have given, by unit
    coordinating: dict[int, str] = field(default_factory=dict)  # whom Coordinated Strike lets a unit order
    shaken: set[int] = field(default_factory=set)  # units that Extreme Discipline has yet to be offered to

    def new(self, kind: str, side: int = -1) -> Token:
        self.tokens.append(Token(len(self.tokens), kind, side))
        return self.tokens[-1]

    def lying(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.status == "lying" and token.kind in kinds]

    def held_by(self, unit: int) -> list[Token]:
        return [token for token in self.tokens if token.status == "held" and token.holder == unit]

    def has_prisoner(self, unit: int) -> bool:
        return any(token.kind == "prisoner" for token in self.held_by(unit))

    def gives(self, unit: int, keyword: str, round_number: int) -> bool:
        """Whether a battle card gives a unit this keyword."""
        hides = keyword == "incognito" and round_number <= 1 and self.has_prisoner(unit)
        return hides or self.keywords.get(unit) == keyword

    def fields(self, units: int) -> dict[str, Any]:
        tokens = [
            {
                "kind": KINDS.index(token.kind),
                "status": STATUSES.index(token.status),
                "side": token.side,
                "holder": token.holder,
                "count": token.count,
                **dict(zip("xy", token.place, strict=True)),
            }
            for token in self.tokens
        ]
        return {
            "tokens": tokens,
            "token_count": len(tokens),
            "marks": [sum(1 << MARKS.index(mark) for mark in self.marks[unit]) for unit in range(units)],
            "advantage_uses": self.advantage_uses,
            "decided_by": REASONS.index(self.decided_by),
        }
