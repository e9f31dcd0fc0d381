"""What the points beside a list's names tell: its edition, which namesake is meant, and what was misread."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from enfilade.cards.model import UnitCard, UpgradeCard
from enfilade.legion.lists.draft import Draft, DraftUnit
from enfilade.legion.lists.first_edition import FIRST_EDITION_LIMITS
from enfilade.legion.lists.lexicon import Lexicon

# Layouts differ on whether the number beside a unit includes its upgrades.
_FORMS = frozenset({"alone", "upgraded"})


class Prices:
    def __init__(self, draft: Draft, lexicon: Lexicon) -> None:
        self.draft = draft
        self.lexicon = lexicon
        self._odd_lines: list[str] = []

    @cached_property
    def are_old(self) -> bool:
        """Whether the list's points are another edition's, and so would pick the wrong namesake."""
        agreed, priced = sum(map(bool, self._known_forms)), len(self._known_forms)
        nearly_800 = self.draft.limit is None and self.draft.points in range(750, 801)
        if self.draft.limit in FIRST_EDITION_LIMITS or nearly_800:
            # Today's Escalation has that limit too, so it takes today's prices to tell them apart.
            return not (self.draft.exported or priced == agreed > 1)
        return 2 * agreed < priced

    def point_to(self, card: UnitCard, unit: DraftUnit) -> bool:
        """Whether the unit's line has this card's points, in the form that the other lines use."""
        usual = _FORMS.intersection(*filter(None, self._known_forms)) or _FORMS
        return not self.are_old and bool(_forms(card, unit) & usual)

    def compare(self, unit: DraftUnit, card: UnitCard, upgrades: Mapping[int, object]) -> None:
        """Remember a line whose numbers are not its cards' points, since they may have been counts.

        `upgrades` has what was found for each mention, by its identity.
        """
        matched = {key: found.points for key, found in upgrades.items() if isinstance(found, UpgradeCard)}
        whole = card.points + sum(matched.values())
        sums = {points * times for points in (card.points, whole) for times in (1, unit.count)}
        prices = [(unit.mention, sums)]
        prices += [(one, {matched[id(one)], *sums}) for one in unit.upgrades if id(one) in matched]
        self._odd_lines += [one.where for one, right in prices if one.costs and right.isdisjoint(one.costs)]

    @property
    def notes(self) -> list[str]:
        # A total would show the same, and its own note says so.
        if not self._odd_lines or self.draft.points is not None:
            return []
        places = ", ".join(dict.fromkeys(self._odd_lines))
        return [f"{places}: read the numbers as points, though these cards cost otherwise"]

    @cached_property
    def _known_forms(self) -> list[set[str]]:
        """The forms of price on the lines whose units are not in doubt."""
        priced = (unit for unit in self.draft.units if unit.mention.costs)
        found = ((self.lexicon.exactly("units", unit.mention.name), unit) for unit in priced)
        return [_forms(cards[0], unit) for cards, unit in found if len(cards) == 1]


def _forms(card: UnitCard, unit: DraftUnit) -> set[str]:
    """The ways in which the number beside a unit may be this card's points."""
    own = unit.mention.costs
    priced = [mention.costs for mention in unit.upgrades if mention.costs]
    if priced and (len(priced[-1]) > 1 or len(own) > 1):  # the sum has a place of its own
        return {"alone"} if own[:1] == [card.points] else set()
    forms = {"alone": card.points, "upgraded": card.points + sum(costs[0] for costs in priced)}
    return {form for form, points in forms.items() if points in own}
