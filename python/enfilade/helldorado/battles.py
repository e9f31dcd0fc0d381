"""Hands a Hell Dorado battle to the machinery that both games share, and pictures its states."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from enfilade._common import terrain
from enfilade._core import helldorado_battle
from enfilade.helldorado import abilities, model, rules, stats
from enfilade.helldorado.battle_file import read_battle
from enfilade.play.setup import Area, Board, Piece, Setup, Unit, View

_STANDING = 1
_ABSENT = {0: "in reserve", 2: "killed", 3: "killed", 4: "gone"}
_LIGHT, _DARK = 1, 2


def read(data: dict[str, Any], *, cards: object = None, folder: Path | None = None) -> Setup:
    """The battle that a parsed file describes."""
    plan, plain = read_battle(data, cards=cards, folder=folder)
    profiles = [unit.profile for unit in plan.units]
    return Setup(
        data=plain,
        rules=rules.NAME,
        switches=plan.switches,
        engine=helldorado_battle.engine(plan),
        title=plan.title,
        sides=plan.sides,
        units=tuple(Unit(unit.name, unit.side) for unit in plan.units),
        board=Board(plan.table.width, plan.table.depth, terrain.INCH, areas=tuple(_areas(plan))),
        view=partial(_view, plan),
        names={
            "orders": [order.name for profile in profiles for order in profile.orders],
            "zones": [zone.name for zone in plan.zones],
            "winners": [*plan.sides, "Nobody"],
        },
        synonyms={"move": "walk", "attack": "melee", "nothing": "wait"},
        spellings=stats.KEY_OF,
        unmodelled=abilities.unmodelled((profile.abilities for profile in profiles), plan.effects, False),
    )


def _areas(plan: model.Plan) -> Iterator[Area]:
    for piece, pr in zip(plan.table.pieces, plan.cover_pr, strict=True):
        (left, near), (right, far) = piece.box
        notes = [f"cover PR {pr}"] * (pr > 0) + [piece.going] * (piece.going != "open")
        middle = (left + right) / 2, (near + far) / 2
        yield Area(
            "terrain", piece.name, *middle, piece.radius, right - left, far - near, note=", ".join(notes)
        )


def _view(plan: model.Plan, state: dict[str, Any]) -> View:
    companies = state["companies"]
    caption = [f"Turn {state['round']}" if state["round"] else "Setup"]
    caption += [plan.zones[state["zone"]].name] if state["zone"] >= 0 else []
    for name, company in zip(plan.sides, companies, strict=True):
        tokens = "{light} Light and {dark} Dark".format(**company["current"])
        caption.append(f"{name}: {company['score']} points, {tokens}")
    pairs = list(zip(plan.units, state["units"], strict=False))
    return View(
        caption=". ".join(caption),
        pieces=[
            Piece(number, now["at"]["x"], now["at"]["y"], unit.radius, leader=unit.profile.rank == "officer")
            for number, (unit, now) in enumerate(pairs)
            if now["status"] == _STANDING
        ],
        notes=[_note(plan, unit.profile, now, companies[unit.side]["majority"]) for unit, now in pairs],
    )


def _note(plan: model.Plan, profile: model.Profile, now: dict[str, Any], majority: int) -> str:
    if now["status"] != _STANDING:
        return _ABSENT[now["status"]]
    held = profile.abilities
    bloodthirsty = majority == _DARK and "bloodthirsty" in held
    states = {
        f"life {now['life']}/{profile.life}": True,
        "wounded": now["life"] <= profile.wounded_at,
        f"Cursed {now['cursed']}/{now['cursed_turns']}": now["cursed"],
        "Fanatic": "fanatic" in held or (majority == _LIGHT and "enlightened" in held),
        "Bloodthirsty": bloodthirsty,
        "Teleportation": "teleportation" in held
        or (bloodthirsty and plan.switches["bloodthirsty_teleports"]),
        "under orders": now["orders"],
        "activated": now["activated"],
    }
    return ", ".join(words for words, holds in states.items() if holds)
