"""Which upgrades a unit may take or must take, and how often a name may appear in an army."""

from __future__ import annotations

from collections import Counter, defaultdict

from enfilade._common.words import counted
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, UnitCard, UpgradeCard, has, in_words, total
from enfilade.legion.army import forces
from enfilade.legion.army.muster import Findings, Member, Muster
from enfilade.legion.lists.army_list import Problem

# The keywords that make a unit fill a slot, once for each of their X.
_MUST_FILL = {
    "heavy_weapon_team": "heavy_weapon",
    "flexible_response": "heavy_weapon",
    "programmed": "programming",
}


def slots(muster: Muster) -> Findings:
    for member in muster.members:
        unit, name = member.unit, member.entry.name
        for slot in dict.fromkeys(card.slot for card in unit.upgrades):
            taken = [card.name for card in unit.upgrades if card.slot == slot]
            # A card that adds a slot of its own kind must first sit in one.
            others = FieldedUnit(unit.card, tuple(card for card in unit.upgrades if card.slot != slot))
            room = unit.slots.count(slot) if slot in others.slots else int(slot == "counterpart")
            if len(taken) > room:
                free = counted(room, f"{_words(slot)} slot") if room else f"no {_words(slot)} slot"
                yield member.problem("slots", f"{name} has {free} for {' and '.join(taken)}")


def restrictions(muster: Muster) -> Findings:
    army = muster.army.faction
    for member in muster.members:
        unit, name = member.unit, member.entry.name
        for card, copies in Counter(unit.upgrades).items():
            if copies > 1:
                yield member.problem("restriction", f"{name} takes {card.name} {copies} times")
            if card.faction in SIDES and card.faction != army:
                yield member.problem(
                    "restriction", f"{card.name} is only for {in_words(card.faction)} armies"
                )
            # The slot is lent so that a missing one, which is reported apart, does not hide the restriction.
            slotted = unit._replace(card=unit.card._replace(slots=(*unit.card.slots, card.slot)))
            if (reason := slotted.misfit(card, muster.side)) and not forces.lends(muster, member, card):
                yield member.problem("restriction", reason)
        leaders = [card.name for card in dict.fromkeys(unit.upgrades) if has(card.card_keywords, "leader")]
        if len(leaders) > 1:
            yield member.problem("restriction", f"{name} can have one Leader, not {' and '.join(leaders)}")


def required(muster: Muster) -> Findings:
    for member in muster.members:
        lacking = _lacking(muster, member)
        if lacking and member.entry.unmatched:
            yield f"the upgrades that {member.entry.name} must take, since one was not matched"
        elif lacking:
            yield member.problem("required", f"{member.entry.name} must take {' and '.join(lacking)}")


def _lacking(muster: Muster, member: Member) -> list[str]:
    unit = member.unit
    equipped = muster.army.cards.equipped(unit)
    lacking = [card.name for card in equipped.upgrades[len(unit.upgrades) :]]
    for keyword, slot in _MUST_FILL.items():
        least = total(unit.card.keywords, keyword)
        if sum(card.slot == slot for card in equipped.upgrades) < least:
            lacking.append(counted(least, f"{_words(slot)} upgrade"))
    return lacking


def uniqueness(muster: Muster) -> Findings:
    # A limit is on the name, across units and upgrades, unless the card has a limit of its own.
    copies: dict[str, list[int]] = defaultdict(list)
    for member in muster.members:
        cards: tuple[UnitCard | UpgradeCard, ...] = (member.card, *member.unit.upgrades)
        for card in cards:
            if card.limit:
                apart = isinstance(card, UpgradeCard) and card.group
                copies[f"{card.name} ({apart})" if apart else card.name].append(card.limit)
        if member.card.unique_title:
            copies[member.card.full_name].append(1)
    for name, limits in copies.items():
        if len(limits) > min(limits):
            yield Problem(
                "unique", f"{name} is taken {len(limits)} times, and the most allowed is {min(limits)}"
            )


def _words(slot: str) -> str:
    return slot.replace("_", " ")
