"""Accounts for every keyword and card of an attack that did not reach its pool."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from enfilade.cards import notation
from enfilade.cards.glossary import IN_THE_POOL, OUTSIDE_THE_POOL, PRINTED
from enfilade.cards.model import GAPS, Keyword, Weapon
from enfilade.reference.legion.pools.parties import unmet
from enfilade.reference.legion.pools.situation import Situation
from enfilade.reference.legion.pools.tables import KEYWORDS
from enfilade.reference.legion.pools.units import Unit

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


def account(
    unit: Unit,
    side: str,
    situation: Situation,
    weapons: Iterable[Weapon] = (),
    given: Collection[str] = (),
) -> Account:
    """`weapons` are those that could join the pool, and `given` the keywords that the user has set."""
    certain = [*unit.keywords, *(keyword for card in unit.upgrades for keyword in card.effects)]
    certain += [keyword for card in unit.upgrades for keyword in card.card_keywords]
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
    return Account(*(list(dict.fromkeys(names)) for names in (unmodelled, waiting, outside)))


def _lends_a_keyword(keyword: Keyword) -> bool:
    return keyword.name == "eyes_on_the_prize" and bool(keyword.options and keyword.options[0])


def _bears_on(keyword: Keyword, side: str) -> bool:
    if keyword.name not in IN_THE_POOL:
        return keyword.name not in OUTSIDE_THE_POOL
    if side == "attacker":
        return keyword.name not in _ONLY_DEFEND
    return keyword.name in KEYWORDS[side] or keyword.name in _ONLY_DEFEND
