"""Accounts for every keyword and card of an attack that did not reach its pool."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from enfilade.cards import notation
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.glossary import IN_THE_POOL, OUTSIDE_THE_POOL, PRINTED
from enfilade.cards.model import GAPS, Keyword, Weapon
from enfilade.legion.pools.sides import unmet
from enfilade.legion.pools.situation import Situation
from enfilade.legion.pools.tables import KEYWORDS

_ONLY_DEFEND = KEYWORDS["defender"].keys() - KEYWORDS["attacker"].keys() | {
    "duck_and_cover",
    "enrage",
    "wheel_mode",
    "immune_melee",
    "immune_range_1_weapons",
}


class Account(NamedTuple):
    unmodelled: list[str]  # might change the result, and is not applied
    waiting: list[str]  # modelled, but its condition was not given
    outside: list[str]  # cannot change one pool
    illegal: list[str]  # upgrades that were applied though they have no slot

    @staticmethod
    def of_all(accounts: Sequence[Account]) -> Account:
        return Account(
            *(list(dict.fromkeys(name for one in accounts for name in one[part])) for part in range(4))
        )

    def notes(self) -> list[str]:
        notes = [f"Not a legal unit: {fault}" for fault in self.illegal]
        notes += [f"Not in effect: {'; '.join(self.waiting)}"] if self.waiting else []
        return notes + ([f"No bearing on one pool: {', '.join(self.outside)}"] if self.outside else [])


def account(
    unit: FieldedUnit,
    side: str,
    situation: Situation,
    weapons: Iterable[Weapon] = (),
    given: Collection[str] = (),
) -> Account:
    """`weapons` are those that could join the pool, and `given` the keywords that the user has set."""
    certain = [*unit.keywords, *unit.effects, *(k for card in unit.upgrades for k in card.card_keywords)]
    certain += [keyword for weapon in weapons for keyword in weapon.keywords]
    uncertain = [(keyword, card.name) for card in unit.upgrades for keyword in card.conditional]
    uncertain += [(notation.keyword(k.of, ""), k.printed_name) for k in certain if _lends_a_keyword(k)]

    unmodelled = [keyword.printed_name for keyword in certain if keyword.name not in PRINTED]
    unmodelled += [f"{k} ({source})" for k, source in uncertain if _bears_on(k, side) and k.name not in given]
    for card in unit.upgrades:
        gaps = [GAPS[gap] for gap in card.gaps if gap != "health" or side != "attacker"]
        unmodelled += [f"{card.name} ({', '.join(gaps)})"] if gaps else []
    needs = ((keyword, unmet(keyword, side, situation)) for keyword in certain if keyword.name not in given)
    waiting = [f"{keyword} (needs {need})" for keyword, need in needs if need]
    every = [*certain, *(keyword for keyword, _ in uncertain)]
    outside = [keyword.printed_name for keyword in every if keyword.name in OUTSIDE_THE_POOL]
    illegal = [
        f"{unit.card.name} has too few {slot.replace('_', ' ')} slots for "
        + " and ".join(card.name for card in unit.upgrades if card.slot == slot)
        for slot in unit._overfilled
    ]
    return Account(*(list(dict.fromkeys(names)) for names in (unmodelled, waiting, outside, illegal)))


def _lends_a_keyword(keyword: Keyword) -> bool:
    return keyword.name == "eyes_on_the_prize" and bool(keyword.options and keyword.options[0])


def _bears_on(keyword: Keyword, side: str) -> bool:
    if keyword.name not in IN_THE_POOL:
        return keyword.name not in OUTSIDE_THE_POOL
    if side == "attacker":
        return keyword.name not in _ONLY_DEFEND
    return keyword.name in KEYWORDS[side] or keyword.name in _ONLY_DEFEND
