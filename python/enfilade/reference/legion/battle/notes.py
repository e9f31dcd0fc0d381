"""Answering the tokens that units have gained and spent."""

from __future__ import annotations

from enfilade.reference.legion.abilities import TOKENS
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow
from enfilade.reference.legion.battle.world import World


def answer(world: World) -> Flow[None]:
    while world.notes and not world.answering_notes:
        note = min(world.notes, key=lambda note: (note[0], note[1] == "spent", TOKENS.index(note[2])))
        number, name, token = note
        yield from world.announce(
            Moment(name, world.units[number], token=token, amount=world.notes.pop(note))
        )
