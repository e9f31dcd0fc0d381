"""Which upgrades a unit may take or must take, and how often a name may appear in an army."""

from __future__ import annotations

from collections import Counter, defaultdict

from enfilade._common.words import counted
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import SIDES, SLOTS, UnitCard, UpgradeCard, has, in_words, total
from enfilade.legion.army import forces
from enfilade.legion.army.army_list import Problem
from enfilade.legion.army.members import Army, Findings, Member

# The keywords that make a unit fill a slot, once for each of their X.
_MUST_FILL = {
    "heavy_weapon_team": "heavy_weapon",
    "flexible_response": "heavy_weapon",
    "programmed": "programming",
}


def slots(army: Army) -> Findings:
    for member in army.members:
        unit, name = member.unit, member.entry.name
        slotted = list(filter(unit._needs_slot, unit.upgrades))
        for slot in dict.fromkeys(card.slot for card in slotted):
            taken = [card.name for card in slotted if card.slot == slot]
            # A card that adds a slot of its own kind must first sit in one.
            others = FieldedUnit(unit.card, tuple(card for card in unit.upgrades if card.slot != slot))
            room = unit.slots.count(slot) if slot in others.slots else int(slot == "counterpart")
            if len(taken) > room:
                free = counted(room, f"{_words(slot)} slot") if room else f"no {_words(slot)} slot"
                yield member.problem("slots", f"{name} has {free} for {' and '.join(taken)}")


def restrictions(army: Army) -> Findings:
    faction = army.listed.faction
    for member in army.members:
        unit, name = member.unit, member.entry.name
        for card, copies in Counter(unit.upgrades).items():
            if copies > 1:
                yield member.problem("restriction", f"{name} takes {card.name} {copies} times")
            if card.faction in SIDES and card.faction != faction:
                yield member.problem(
                    "restriction", f"{card.name} is only for {in_words(card.faction)} armies"
                )
            if (reason := _misfit(army, member, card)) and not forces.lends(army, member, card):
                yield member.problem("restriction", reason)
        leaders = [card.name for card in dict.fromkeys(unit.upgrades) if has(card.card_keywords, "leader")]
        if len(leaders) > 1:
            yield member.problem("restriction", f"{name} can have one Leader, not {' and '.join(leaders)}")


def _misfit(army: Army, member: Member, upgrade: UpgradeCard) -> str | None:
    """Why the unit may not take this card, under its printed rank or the one that it fills."""
    # The slot is lent so that a missing one, which is reported apart, does not hide the restriction.
    slotted = member.card._replace(slots=(*member.card.slots, upgrade.slot))
    forms = (member.unit._replace(card=card) for card in (slotted._replace(rank=member.rank), slotted))
    as_built, as_printed = (unit.misfit(upgrade, army.side) for unit in forms)
    return as_built and as_printed


def required(army: Army) -> Findings:
    for member in army.members:
        lacking = _lacking(army, member)
        if lacking and member.entry.unmatched:
            yield f"the upgrades that {member.entry.name} must take, since one was not matched"
        elif lacking:
            yield member.problem("required", f"{member.entry.name} must take {' and '.join(lacking)}")


def _lacking(army: Army, member: Member) -> list[str]:
    unit = member.unit
    equipped = army.listed.cards.equipped(member.entry.unit or unit) if unit.card.equip else unit
    lacking = [card.name for card in equipped.upgrades[len(unit.upgrades) :]]
    needs = [(slot, total(unit.card.keywords, keyword)) for keyword, slot in _MUST_FILL.items()]
    # Equip names either cards or slots.
    named = (
        option for keyword in unit.card.keywords if keyword.name == "equip" for option in keyword.options
    )
    needs += [(slot, 1) for slot in named if slot in SLOTS]
    for slot, least in needs:
        if sum(card.slot == slot for card in equipped.upgrades) < least:
            lacking.append(counted(least, f"{_words(slot)} upgrade"))
    return lacking


def demands(army: Army) -> Findings:
    """What an upgrade's own text asks of its unit or its army."""
    for member in army.members:
        filled = {card.slot for card in member.unit.upgrades}
        for card in member.unit.upgrades:
            empty = (slot for slot in card.must_fill if slot not in filled and not member.entry.unmatched)
            unmet = [
                ("required", f"{member.entry.name} must take a {_words(slot)} upgrade") for slot in empty
            ]
            if army.holds(card.never_with):
                unmet.append(("restriction", f"the army can have no {card.never_with} unit"))
            for rule, demand in unmet:
                # On the builder's cards, only a fan's transcription has this text, so it is a warning.
                if card.builder_id:
                    yield f"whether {demand}: a transcription of {card.name} says so, and Legion HQ does not"
                else:
                    yield member.problem(rule, f"with {card.name}, {demand}")


def discount(army: Army, member: Member) -> int:
    """The points that this unit's upgrades cost less in this army."""
    return sum(card.discount for card in member.unit.upgrades if army.holds(card.discount_with))


def uniqueness(army: Army) -> Findings:
    # A limit is on the name, across units and upgrades, unless the card has a limit of its own.
    copies: dict[str, list[int]] = defaultdict(list)
    for member in army.members:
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
