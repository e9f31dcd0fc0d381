"""Upgrades that only some of a line's units take: "3x Stormtroopers (2 with DLT-19)"."""

from __future__ import annotations

from dataclasses import replace

from enfilade._common.words import counted
from enfilade.errors import quoted
from enfilade.legion.lists.draft import DraftUnit, Share


def divided(unit: DraftUnit, notes: list[str]) -> list[DraftUnit]:
    """The unit as one group for each share of it, and one for the rest."""
    # In "(2x DLT-19, 1x HH-12)" the counts are shares, but a lone "1x" may mean one for each unit.
    fewer = [card for card in unit.upgrades if not card.share and 0 < (card.count or 0) < unit.count]
    if any(upgrade.count != 1 for upgrade in fewer):
        for upgrade in fewer:
            upgrade.share, upgrade.count = Share(upgrade.count), None
    shares = list(dict.fromkeys(upgrade.share for upgrade in unit.upgrades if upgrade.share))
    shares += filter(None, [unit.mention.bare])
    if not shares:
        return [unit]
    named = sum(share.number or 0 for share in shares)
    # In "Stormtroopers: 2 with DLT-19, 1 with HH-12", the shares are the count.
    left = 0 if unit.mention.count is None else unit.count - named
    takers = sum(share.number is None for share in shares)
    if left < takers or takers > 1:
        unclear = f"it is not clear which of the {quoted(unit.mention.name)} take which upgrades"
        common = [upgrade for upgrade in unit.upgrades if not upgrade.share]
        return [replace(unit, upgrades=common, unclear=f"{unclear}: give each group a line of its own")]
    groups: dict[Share | None, int] = {share: share.number or left for share in shares}
    if left and not takers:
        groups[None] = left
    parts = [
        replace(
            unit,
            mention=replace(unit.mention, count=count, costs=[]),
            upgrades=[upgrade for upgrade in unit.upgrades if upgrade.share in (None, share)],
            summed=False,
        )
        for share, count in groups.items()
    ]
    told = (
        f"{part.count} with {' and '.join(quoted(card.name) for card in part.upgrades) or 'no upgrades'}"
        for part in parts
    )
    notes.append(f"{unit.mention.where}: read as {counted(sum(groups.values()), 'unit')}: {', '.join(told)}")
    return parts
