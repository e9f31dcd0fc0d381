"""Ordnance and Strafing Run."""

from __future__ import annotations

from collections import Counter

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.common.table import Base
from enfilade.reference.legion.battle import wounds
from enfilade.reference.legion.battle.measuring import BAND
from enfilade.reference.legion.battle.mission_state import Token
from enfilade.reference.legion.battle.missions import ground, putting
from enfilade.reference.legion.battle.questions import ATTACK_FACES, Flow, choose_freely, draw
from enfilade.reference.legion.battle.world import Unit, World
from enfilade.reference.legion.dice import BLACK, CRIT, HIT


def _strikes(world: World, status: str) -> list[Token]:
    found = [
        token for token in world.goals.tokens if token.kind in putting.STRIKES and token.status == status
    ]
    return sorted(found, key=lambda token: token.side != world.priority)


def call(world: World) -> Flow[None]:
    for token in _strikes(world, "aside"):
        yield from putting.put_new(world, token.side, token)


def _strafed(world: World, token: Token) -> Flow[list[Unit]]:
    reach = token.shape.radius + 2 * BAND

    def aiming(x: int, y: int) -> Action:
        return Action("aim_strike", token.side, *token.names, x, y)

    def allows(action: Action) -> bool:
        end = action.x, action.y
        on_table = table.holds(table.bounds(world.table), Base(end, 0))
        return action == aiming(*end) and on_table and table.distance(token.place, end) <= reach

    menu = [aiming(*table.ahead(token.place, heading, reach - 2)) for heading in range(0, 360, 15)]
    action = yield from choose_freely(token.side, lambda: menu, allows)
    if action:
        world.tell(*action)
    end = (action.x, action.y) if action else token.place
    return [
        unit
        for unit in world.units
        if any(
            table.overlaps_piece(mini.base, token.shape)
            or table.passes_within(token.place, end, mini.place, mini.radius)
            for mini in unit.standing
        )
    ]


def fall(world: World) -> Flow[None]:
    for token in _strikes(world, "lying"):
        shell = token.kind == "ordnance"
        if shell:
            struck = [unit for unit in world.units if ground.is_near(unit, token, BAND)]
        else:
            struck = yield from _strafed(world, token)
        faces = []
        for _ in range(3 if shell else 4):
            faces.append((yield from draw("roll_attack", ATTACK_FACES, Counter(BLACK.sides))))
            world.tell("strike_die", token.side, token.names[0], ATTACK_FACES.index(faces[-1]))
        putting.remove(world, token)
        hits, crits = faces.count(HIT), faces.count(CRIT)
        for unit in struck:
            if shell and (unit.vehicle or unit.has("armor")):
                yield from wounds.suffer(world, unit, hits + 2 * crits)
            else:
                world.gain(unit, "suppression", hits + crits, by="ordnance" if shell else "strafing run")
