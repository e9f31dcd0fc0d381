"""Our own facts about the cards in Legion HQ's file, which fill its gaps and correct it.

data/supplement.json is keyed by that file's ids. An entry applies only to a card that still has its name,
and a correction only while the file still holds the wrong value. The facts are model-read from card images
and from other fans' data.
"""

from __future__ import annotations

from functools import cache
from typing import Any, TypeVar

from enfilade._common.values import fold
from enfilade.cards import fields
from enfilade.cards.card_set import packaged
from enfilade.cards.model import Keywords, UnitCard, UpgradeCard, Weapon, has

Armed = TypeVar("Armed", UnitCard, UpgradeCard)

_MINI_SLOTS = ("heavy_weapon", "personnel", "squad_leader")
_OF_THE_CARD = ("counterpart", "cycle", "leader", "noncombatant", "reconfigure", "sidearm", "small")
_ONLY_FOR_SEARCH = ("dodge", "ion_token", "poison_token", "ranged", "shields", "surge_token")


@cache
def _entries() -> dict[str, dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = packaged("supplement")["cards"]
    return entries


def _entry(key: str, card: Armed) -> dict[str, Any]:
    entry = _entries().get(key, {})
    return entry if fold(entry.get("name", "")) == fold(card.name) else {}


def complete_unit(key: str, card: UnitCard) -> UnitCard:
    entry = _entry(key, card)
    return _corrected(card._replace(**fields.read_keys(UnitCard, entry.get("facts", {}), "")), entry)


def complete_upgrade(key: str, card: UpgradeCard, tags: Keywords) -> UpgradeCard:
    """`tags` are the file's keywords for the card, which may be grants or only words to search by."""
    entry = _entry(key, card)
    facts = fields.read_keys(UpgradeCard, entry.get("facts", {}), "")
    # Where the file gives a value of its own for a grant, it is the newer source.
    valued = {tag.name: tag for tag in tags if tag.x is not None}
    grants = tuple(valued.get(grant.name, grant) for grant in facts.pop("keywords", ()))
    permanent = tuple(keyword for keyword in card.keywords if not has(grants, keyword.name))
    card = _corrected(card._replace(keywords=grants + permanent, **facts), entry)

    placed = card.keywords + card.card_keywords + card.conditional
    placed += tuple(keyword for weapon in card.weapons for keyword in weapon.keywords)
    explained = {*_ONLY_FOR_SEARCH, *entry.get("search_tags", ()), *(keyword.name for keyword in placed)}
    rest = [tag for tag in tags if tag.name not in explained]
    card = card._replace(
        card_keywords=card.card_keywords + tuple(tag for tag in rest if tag.name in _OF_THE_CARD),
        conditional=card.conditional + tuple(tag for tag in rest if tag.name not in _OF_THE_CARD),
    )
    if card.slot in _MINI_SLOTS and "minis" not in facts:
        card = card._replace(minis=1, gaps=("minis", "health"))
    return card._replace(gaps=(*card.gaps, "text")) if _text_is_unknown(card) else card


def _text_is_unknown(card: UpgradeCard) -> bool:
    """Whether the card must do something that the data does not describe."""
    usable = card.weapons or card.effects or card.conditional
    if card.exhaust or card.expend:
        return not usable
    stats = card.speed or card.courage or {card.attack_surge, card.defense_surge} != {"none"}
    return not (usable or stats or card.minis or card.keywords or card.removes or card.adds_slots)


def _corrected(card: Armed, entry: dict[str, Any]) -> Armed:
    for correction in entry.get("corrections", ()):
        if "weapon" in correction:
            named = fold(correction["weapon"])
            weapons = (_changed(w, correction) if fold(w.name) == named else w for w in card.weapons)
            card = card._replace(weapons=tuple(weapons))
        else:
            card = _changed(card, correction)
    if "missing_weapons" in entry and len(card.weapons) == entry["listed_weapons"]:
        missing = tuple(fields.read(Weapon, weapon, "") for weapon in entry["missing_weapons"])
        card = card._replace(weapons=card.weapons + missing)
    return card


def _changed(record: Any, correction: dict[str, Any]) -> Any:
    wrong, right = (fields.read_keys(type(record), correction[key], "") for key in ("wrong", "right"))
    return record._replace(**right) if record._replace(**wrong) == record else record
