"""A figure's abilities and stats as they stand now."""

from __future__ import annotations

from typing import NamedTuple

from enfilade.helldorado.model import Changes
from enfilade.reference.helldorado.battle.position import Figure, Majority, Position


class Stats(NamedTuple):
    """A `cbt` or `tir` of None is a dash."""

    cbt: int | None
    tir: int | None
    defense: int
    pr: int
    dpt: int


def abilities(position: Position, figure: Figure) -> set[str]:
    """Those on its card that are active, and those that they grant."""
    majority = position.companies[figure.side].majority
    active = set(figure.profile.abilities)
    if majority != Majority.LIGHT:
        active.discard("enlightened")
    if majority != Majority.DARK:
        active.discard("bloodthirsty")
    if "enlightened" in active:
        active.add("fanatic")
    if "bloodthirsty" in active and position.switches["bloodthirsty_teleports"]:
        active.add("teleportation")
    return active


def stats(position: Position, figure: Figure) -> Stats:
    card, changes = figure.profile, _changes(position, figure)
    return Stats(
        cbt=None if card.cbt is None else card.cbt + sum(change.cbt for change in changes),
        tir=None if card.tir is None else card.tir + sum(change.tir for change in changes),
        defense=card.defense + sum(change.defense for change in changes),
        pr=max(0, card.pr + sum(change.pr for change in changes)),
        dpt=max(0, card.dpt + sum(change.dpt for change in changes)),
    )


def _changes(position: Position, figure: Figure) -> list[Changes]:
    plan, active = position.plan, abilities(position, figure)
    changes = [plan.effects[name] for name in active if name in plan.effects]
    changes += [position.orders[number][1].changes for number in figure.orders]
    if position.zone is not None and plan.zones[position.zone].faction in (None, figure.profile.faction):
        changes.append(plan.zones[position.zone].changes)
    if "bloodthirsty" in active and position.switches["bloodthirsty_adds_dpt"]:
        changes.append(Changes(dpt=figure.printed("bloodthirsty")))
    if figure.wounded:
        changes.append(Changes(dpt=-position.switches["wounded_dpt"]))
    return changes
