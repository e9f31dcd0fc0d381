"""The command hand: two cards each of one, two and three pips, and Standing Orders."""

from __future__ import annotations

from collections import Counter

from enfilade._common.values import fold
from enfilade._common.words import counted
from enfilade.cards.model import CommandCard, UnitCard, in_words
from enfilade.legion.army.army_list import Problem
from enfilade.legion.army.formats import battle_force, is_among
from enfilade.legion.army.members import Army, Findings

CHOSEN = {1: 2, 2: 2, 3: 2}  # cards by their pips
STANDING_ORDERS = 4  # pips; every hand has it, so lists may leave it out


def command_hand(army: Army) -> Findings:
    hand, unmatched = army.listed.commands, len(army.listed.unmatched_commands)
    pips = Counter(card.pips for card in hand if card.pips != STANDING_ORDERS)
    if not pips and not unmatched:
        yield "the command hand, since the list gives none"
        return
    lacking = (Counter(CHOSEN) - pips).total()
    for number, wanted in (dict.fromkeys(pips, 0) | CHOSEN).items():
        if pips[number] > wanted or (pips[number] < wanted and lacking > unmatched):
            held = counted(pips[number], f"{'known ' if unmatched else ''}{number}-pip card")
            yield Problem("commands", f"the hand has {held}, and must have {wanted}")
    if unmatched > lacking:
        yield Problem(
            "commands", f"the hand has {pips.total() + unmatched} cards besides Standing Orders, not 6"
        )
    elif unmatched:
        yield f"the pips and the requirements of {counted(unmatched, 'unmatched command card')}"
    for card, copies in Counter(hand).items():
        if copies > 1:
            yield Problem("commands", f"the hand has {card.name} {copies} times")
        yield from _requirements(card, army)


def _requirements(card: CommandCard, army: Army) -> Findings:
    units = [
        member.as_built._replace(rank=rank)
        for member in army.members
        for rank in {member.rank, member.card.rank}
    ]
    if card.battle_force and not (army.force and battle_force(card.battle_force) is army.force):
        yield Problem("commands", f"{card.name} is only for the battle force {card.battle_force}")
    elif need := _unmet(card, units, army):
        possible = [*units, *(unit for entry in army.doubtful for unit in entry.candidates)]
        if any(not entry.candidates for entry in army.doubtful) or not _unmet(card, possible, army):
            yield f"whether the army has {need} for {card.name}, since a unit was not matched"
        else:
            yield Problem("commands", f"{card.name} needs {need} in the army")
    elif card.faction not in (
        "",
        army.listed.faction,
        *(u.faction for u in units if is_among(u, card.commanders)),
    ):
        yield Problem("commands", f"{card.name} is only for {in_words(card.faction)} armies")


def _unmet(card: CommandCard, units: list[UnitCard], army: Army) -> str:
    """Whom the card needs, if these units lack them."""
    able = [unit for unit in units if not card.only or card.only.allows(unit, army.side)]
    counterparts = [up for member in army.members for up in member.unit.upgrades if up.slot == "counterpart"]
    present = [
        any(is_among(unit, [name]) for unit in able)
        or any(fold(up.name) == fold(name) for up in counterparts)
        for name in card.commanders
    ]
    if (all if card.needs_all else any)(present or [bool(able) or not card.only]):
        return ""
    names = (" and " if card.needs_all else " or ").join(card.commanders)
    return f"{names} ({card.only})" if names and card.only else names or f"a unit that is {card.only}"
