"""Our own facts about the cards in Legion HQ's file, which fill its gaps and correct it.

The data files are keyed by that file's ids, and an entry applies only to a card that still has its name.
data/supplement.json completes a card as it is read, and stays as it is, because stored imports hold its
facts already. New facts go in data/amendments.json, which applies to finished cards, stored ones too. So
that it never undoes a user's change, its `facts` fill only keys that are unset, and in either file a
correction applies only while the card holds the wrong value. data/upgrades.toml and data/commands.toml hold
the whole text of those cards, and apply in the same way: they add missing keywords, and fill unset keys.

The facts are model-read from card images and from other fans' data.
"""

from __future__ import annotations

import tomllib
from functools import cache
from importlib import resources
from typing import Any, TypeVar

from enfilade._common.values import fold
from enfilade.cards import fields
from enfilade.cards.card_set import CardSet, packaged
from enfilade.cards.model import Card, Keywords, UnitCard, UpgradeCard, Weapon, has
from enfilade.cards.plain import KEYWORD_LISTS

AnyCard = TypeVar("AnyCard", bound=Card)

_MINI_SLOTS = ("heavy_weapon", "personnel", "squad_leader")
_OF_THE_CARD = ("counterpart", "cycle", "leader", "noncombatant", "reconfigure", "sidearm", "small")
_ONLY_FOR_SEARCH = ("dodge", "ion_token", "poison_token", "ranged", "shields", "surge_token")


@cache
def _entries() -> dict[str, dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = packaged("supplement")["cards"]
    return entries


@cache
def _amendments() -> dict[str, dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = packaged("amendments")
    return entries


@cache
def _texts() -> dict[str, dict[str, Any]]:
    return packaged_tables("upgrades") | packaged_tables("commands")


def packaged_tables(name: str) -> dict[str, dict[str, Any]]:
    """One of the TOML files that ship with this package."""
    return tomllib.loads(
        resources.files("enfilade.cards").joinpath("data", f"{name}.toml").read_text("utf-8")
    )


@cache
def builder_ids() -> dict[tuple[type, str], str]:
    """Legion HQ's id for each of its cards, by the card's kind and our id, for cards that do not carry it."""
    tables = packaged("builder_ids")
    return {(fields.KINDS[kind], ours): theirs for kind in tables for theirs, ours in tables[kind].items()}


def _entry(entries: dict[str, dict[str, Any]], key: str, card: Card) -> dict[str, Any]:
    entry = entries.get(key, {})
    return entry if entry and fold(entry["name"]) == fold(card.name) else {}


def amended(card: AnyCard) -> AnyCard:
    """A finished card with the amendments for its `builder_id`."""
    if entry := _entry(_amendments(), card.builder_id, card):
        card = _corrected(_filled(card, entry.get("facts", {})), entry)
    if text := _entry(_texts(), card.builder_id, card):
        card = _filled(_corrected(card, text), {key: text[key] for key in card._fields if key in text}, True)
        if isinstance(card, UpgradeCard):
            return card._replace(conditional=(), gaps=())
    return card


def _filled(card: AnyCard, table: dict[str, Any], adding_keywords: bool = False) -> AnyCard:
    changes = {}
    for key, fact in fields.read_keys(type(card), table, card.name).items():
        given = getattr(card, key)
        if adding_keywords and key in KEYWORD_LISTS:
            changes[key] = given + tuple(keyword for keyword in fact if not has(given, keyword.name))
        elif key in card._field_defaults and given == card._field_defaults[key]:
            changes[key] = fact
    record: Any = card
    filled: AnyCard = record._replace(**changes)
    return filled


def refreshed(stored: CardSet) -> CardSet:
    """A stored set with the amendments, if it was imported from Legion HQ's file before there were any."""
    is_current = any(card.builder_id for card in stored.cards)
    if is_current or stored.edition != "2026" or stored.source.startswith("built-in"):
        return stored
    known = builder_ids()
    cards = [amended(card._replace(builder_id=known.get((type(card), card.id), ""))) for card in stored.cards]
    return CardSet(cards, source=stored.source, problems=stored.problems, _checked=True)


def complete_unit(key: str, card: UnitCard) -> UnitCard:
    entry = _entry(_entries(), key, card)
    return _corrected(card._replace(**fields.read_keys(UnitCard, entry.get("facts", {}), "")), entry)


def complete_upgrade(key: str, card: UpgradeCard, tags: Keywords) -> UpgradeCard:
    """`tags` are the file's keywords for the card, which may be grants or only words to search by."""
    entry = _entry(_entries(), key, card)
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


def _corrected(given: AnyCard, entry: dict[str, Any]) -> AnyCard:
    card: Any = given
    for correction in entry.get("corrections", ()):
        if "weapon" in correction:
            named = fold(correction["weapon"])
            weapons = (_changed(w, correction) if fold(w.name) == named else w for w in card.weapons)
            card = card._replace(weapons=tuple(filter(None, weapons)))
        else:
            card = _changed(card, correction)
    if "missing_weapons" in entry and len(card.weapons) == entry["listed_weapons"]:
        missing = tuple(fields.read(Weapon, weapon, "") for weapon in entry["missing_weapons"])
        card = card._replace(weapons=card.weapons + missing)
    corrected: AnyCard = card
    return corrected


def _changed(record: Any, correction: dict[str, Any]) -> Any:
    """The card or weapon put right. A weapon that is not on the card at all has null for its `right`."""
    if record._replace(**fields.read_keys(type(record), correction["wrong"], "")) != record:
        return record
    right = correction["right"]
    return right and record._replace(**fields.read_keys(type(record), right, ""))
