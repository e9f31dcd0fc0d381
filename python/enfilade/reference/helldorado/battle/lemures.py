"""Summoning lemures, and their spells."""

from __future__ import annotations

from enfilade._common.terrain import Point
from enfilade.reference.common import table
from enfilade.reference.helldorado.battle import attacks, command, movement
from enfilade.reference.helldorado.battle.position import Figure, Position, Status
from enfilade.reference.helldorado.battle.questions import Asking
from enfilade.reference.helldorado.battle.stats import stats
from enfilade.reference.helldorado.exchange import MOST_DICE


def can_summon(position: Position, summoner: Figure, lemure: Figure, at: Point) -> bool:
    return (
        lemure.summoner == summoner.number
        and lemure.status == Status.RESERVE
        and table.touching(table.Base(at, lemure.radius), summoner.base)
        and movement.fits(position, lemure, at)
        and not position.in_contact(lemure, at)
        and bool(command.ways_to_pay(position, summoner.side, position.switches["summon_cost"]))
    )


def summon(position: Position, lemure: Figure, at: Point) -> Asking[None]:
    lemure.status, lemure.at, lemure.life = Status.STANDING, at, lemure.profile.life
    lemure.cursed = lemure.cursed_turns = 0
    lemure.orders.clear()
    lemure.activated = not position.switches["lemures_act_at_once"]
    yield from command.spend(position, lemure.side, position.switches["summon_cost"])


def targets(position: Position, lemure: Figure) -> list[Figure]:
    spell = lemure.profile.spell
    if spell is None:
        return []
    return [
        enemy
        for enemy in position.enemies(lemure)
        if table.touching(lemure.base, enemy.base) or table.within(lemure.base, enemy.base, spell.range)
        if position.sees(lemure, enemy)
    ]


def cast(position: Position, lemure: Figure, target: Figure) -> None:
    spell, switches = lemure.profile.spell, position.switches
    assert spell is not None
    protection = 0 if switches["spells_ignore_pr"] else stats(position, target).pr
    attacks.harm(position, lemure, target, spell.damage - protection)
    if spell.cursed and target.status == Status.STANDING:
        if target.cursed and switches["curses_add_up"]:
            target.cursed = min(target.cursed + spell.cursed, MOST_DICE)
        else:
            target.cursed = max(target.cursed, spell.cursed)
        target.cursed_turns = max(target.cursed_turns, spell.cursed_turns)
        position.tell("cursed", target.number, x=target.cursed, y=target.cursed_turns)
    if not spell.remanent:
        returns = switches["lemures_return"] and lemure.summoner is not None
        lemure.status = Status.RESERVE if returns else Status.GONE
        position.tell("vanish", lemure.number)
