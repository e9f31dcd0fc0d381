"""What a battle force asks beyond its ranks."""

from __future__ import annotations

from collections import Counter

from enfilade._common.words import counted
from enfilade.cards.model import SIDES, UpgradeCard, in_words
from enfilade.errors import unknown
from enfilade.legion.army.army_list import Problem
from enfilade.legion.army.formats import BattleForce, battle_forces, is_among
from enfilade.legion.army.members import Army, Findings, Member

MENTOR_DISCOUNT = 5  # points


def battle_force_rules(army: Army) -> Findings:
    force, listed = army.force, army.listed
    if not force:
        if listed.battle_force:
            known = [force.name for force in battle_forces().values() if listed.rules == "legion-2026"]
            refusal = unknown(f"battle force in {listed.rules}", listed.battle_force, known)
            yield Problem("battle_force", refusal.cause, None, tuple(refusal.suggestions))
        return
    if listed.faction != force.faction and listed.faction in SIDES:
        yield Problem("battle_force", f"{force.name} is not for the {in_words(listed.faction)} faction")
    for member in army.members:
        if force.rank_of(member.card) is None:
            yield member.problem("battle_force", f"{force.name} has no place for {member.entry.name}")
    for cause in (*_quotas(army, force), *(_RULES[rule](army) for rule in force.rules if rule in _RULES)):
        if cause:
            yield Problem("battle_force", f"{force.name} {cause}")
    yield f"the upgrades that {force.name} rules out"
    yield from force.unchecked


def _quotas(army: Army, force: BattleForce) -> list[str]:
    causes = []
    for quota in force.quotas:
        number = sum(is_among(member.card, quota.units) for member in army.members)
        group = f"of {' or '.join(quota.units)}, and the army has {number}"
        if quota.most is not None and number > quota.most:
            causes.append(f"allows at most {counted(quota.most, 'unit')} {group}")
        if number + len(army.doubtful) < quota.least:
            causes.append(f"needs at least {counted(quota.least, 'unit')} {group}")
    return causes


def _one_of_each_corps_first(army: Army) -> str:
    assert army.force
    kinds = [*army.force.roster["corps"], *army.force.as_corps]
    held = Counter({kind: sum(is_among(member.card, [kind]) for member in army.members) for kind in kinds})
    lacking = [kind for kind in kinds if not held[kind]]
    broken = max(held.values()) > 1 and len(lacking) > len(army.doubtful)
    return f"takes no second corps unit of one name before it has {' and '.join(lacking)}" if broken else ""


def _corps_for_each_heavy(army: Army) -> str:
    held = army.count_ranks()
    return (
        "needs a corps unit for each heavy unit" if held["heavy"] > held["corps"] + len(army.doubtful) else ""
    )


def _led_by_own_clan(army: Army) -> str:
    clans = {member.affiliation for member in army.members if member.rank in ("commander", "operative")}
    unled = dict.fromkeys(member.entry.name for member in army.members if member.affiliation not in clans)
    broken = unled and not army.doubtful
    return (
        f"needs a commander or operative who shares an affiliation with {' and '.join(unled)}"
        if broken
        else ""
    )


# The others change how a common rule applies, and are asked for there.
_RULES = {
    "one_of_each_corps_first": _one_of_each_corps_first,
    "corps_for_each_heavy": _corps_for_each_heavy,
    "led_by_own_clan": _led_by_own_clan,
}


def lends(army: Army, member: Member, upgrade: UpgradeCard) -> bool:
    """Whether the force lets this unit take a heavy weapon that belongs to one of its corps units."""
    force, kind = army.force, member.card.type
    if not (
        force and army.follows("shared_heavy_weapons") and upgrade.slot == "heavy_weapon" and upgrade.only
    ):
        return False
    lenders = (card for card in army.listed.cards.units if force.rank_of(card) == "corps")
    return kind.endswith("trooper") and "droid" not in kind and any(map(upgrade.only.allows, lenders))


def discount(army: Army, member: Member) -> int:
    """The points that the force takes off this unit."""
    if not (army.follows("cheaper_mentors") and is_among(member.card, ["Mandalorian Initiates"])):
        return 0
    return MENTOR_DISCOUNT * sum(
        card.slot == "personnel" and card.limit == 1 for card in member.unit.upgrades
    )
