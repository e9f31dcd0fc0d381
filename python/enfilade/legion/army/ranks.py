"""Which units an army may hold, and how many: faction, ranks, mercenaries and detachments."""

from __future__ import annotations

from collections import Counter

from enfilade._common.words import counted
from enfilade.cards import notation
from enfilade.cards.model import RANKS, SIDES, has, in_words
from enfilade.errors import Error
from enfilade.legion.army.army_list import Problem
from enfilade.legion.army.formats import battle_force, is_among
from enfilade.legion.army.members import Army, Findings, Member

MOST_MERCENARIES = dict.fromkeys(RANKS, 1) | {"corps": 2}  # of each rank


def faction(army: Army) -> Findings:
    own = army.listed.faction
    for member in army.members:
        name, card = member.entry.name, member.card
        for issued in member.named_by("special_issue"):
            if battle_force(issued) is not army.force or not army.force:
                yield member.problem("battle_force", f"{name} is only for the battle force {issued}")
        if army.force or own in (card.faction, *card.hired_by):
            continue
        if card.faction in SIDES:
            cause = f"{name} is of the {in_words(card.faction)} faction, and the army is {in_words(own)}"
            yield member.problem("faction", cause)
        elif own in SIDES:
            yield member.problem("mercenaries", f"the {in_words(own)} faction cannot hire {name}")
    if army.members and own not in SIDES and not army.listed.battle_force:
        yield Problem(
            "faction", "mercenaries are an army only in a battle force, and none takes all of these"
        )


def ranks(army: Army) -> Findings:
    if army.listed.battle_force and not army.force:
        yield "ranks, since the battle force is not known"
        return
    filling = Counter(member.rank for member in army.members if not army.is_hired(member))
    bound = _bound(army)
    led = army.has_keyword("field_commander") and not army.follows("no_field_commander")
    for rank, (least, most) in army.ranks.spans.items():
        units = f"{in_words(rank).lower()} unit"
        if bound[rank] > most:
            yield Problem("ranks", f"{counted(bound[rank], units)}, and the most allowed is {most}")
        if filling[rank] >= least or (rank == "commander" and led):
            continue
        maybe = sum(not e.candidates or rank in (card.rank for card in e.candidates) for e in army.doubtful)
        if filling[rank] + maybe >= least:
            yield f"the minimum of {counted(least, units)}, which an unmatched unit may meet"
        else:
            aside = " (mercenaries fill no minimum)" if army.count_ranks()[rank] > filling[rank] else ""
            yield Problem(
                "ranks", f"{counted(filling[rank], units)}, and the least allowed is {least}{aside}"
            )
    characters, cap = bound["commander"] + bound["operative"], army.ranks.most_characters
    if cap is not None and characters > cap:
        yield Problem("ranks", f"{characters} commanders and operatives, and the most allowed is {cap}")


def _bound(army: Army) -> Counter[str]:
    """The units of each rank that count against its maximum."""
    bound = [
        member
        for member in army.members
        if not _is_detachment(member, army)
        if not any(is_among(other.card, member.named_by("associate")) for other in army.members)
    ]
    for name in (name for member in army.members for name in member.named_by("entourage")):
        if follower := next((member for member in bound if is_among(member.card, [name])), None):
            bound.remove(follower)
    return Counter(member.rank for member in bound)


def mercenaries(army: Army) -> Findings:
    hired = Counter(member.rank for member in army.members if army.is_hired(member))
    over = hired - Counter(MOST_MERCENARIES)
    allies = army.has_keyword("allies_of_convenience")
    if over.total() > int(allies):
        extra = " (Allies of Convenience adds one unit in all)" if allies else ""
        for rank in over:
            units = counted(hired[rank], f"mercenary {in_words(rank).lower()} unit")
            yield Problem("mercenaries", f"{units}, and the most allowed is {MOST_MERCENARIES[rank]}{extra}")


def detachments(army: Army) -> Findings:
    parents = [member for member in army.members if not _is_detachment(member, army)]
    needs = Counter(
        (member.entry.name, parent)
        for member in army.members
        if _is_detachment(member, army)
        for parent in member.named_by("detachment")
    )
    for (name, parent), number in needs.items():
        try:
            rank = notation.rank(parent, "")
            parent, found = in_words(rank).lower(), sum(member.rank == rank for member in parents)
        except Error:
            found = sum(is_among(member.card, [parent]) for member in parents)
        if found + army.may_hold(parent) < number:
            cause = f"each {name} needs its own {parent} unit, and the army has {found} for {number}"
            yield Problem("detachment", cause, name)
        elif found < number:
            yield f"the {parent} unit that {name} needs, which an unmatched unit may be"


def _is_detachment(member: Member, army: Army) -> bool:
    return has(member.unit.keywords, "detachment") and not army.follows("no_detachment_keyword")
