"""Answering the tokens that units have gained and spent."""

from __future__ import annotations

from collections.abc import Callable

from enfilade.reference.legion.abilities import TOKENS
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow
from enfilade.reference.legion.battle.world import World


def answer(world: World, catch_up: Callable[[World], Flow[None]] | None = None) -> Flow[None]:
    """Any `catch_up` comes first, and again after each note."""
    while True:
        if catch_up:
            yield from catch_up(world)
        if not world.notes or world.answering_notes:
            return
        note = min(world.notes, key=lambda note: (note[0], note[1] == "spent", TOKENS.index(note[2])))
        number, name, token = note
        yield from world.announce(
            Moment(name, world.units[number], token=token, amount=world.notes.pop(note))
        )
