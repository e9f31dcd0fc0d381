"""Reads the card file of the Legion HQ list builder, filling its gaps from our supplement."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from enfilade._common import limits, values
from enfilade.cards import fields, notation, supplement
from enfilade.cards.card_set import CardSet, builtin, check_count
from enfilade.cards.model import (
    COLOURS,
    SIDES,
    BattleCard,
    Card,
    CommandCard,
    Keywords,
    UnitCard,
    UpgradeCard,
    Weapon,
    has,
)
from enfilade.errors import Error, quoted, unknown

Part = TypeVar("Part")

# Words of the builder's earlier files.
_OLD_WORDS = {"protocol": "programming", "heavy": "heavy_weapon", "republics": "republic"}
_TESTS = {
    "card_name": "name",
    "card_subtype": "type",
    "force_affinity": "side",
    "keywords": "keyword",
    "upgrade_bar": "slot",
}


class _Entry:
    """One object of the file. Its keys are found in any case, and its values are checked as they are read."""

    def __init__(self, table: object, field: str = "") -> None:
        self.items = {key.replace("_", ""): value for key, value in values.table(table, field).items()}
        self.oddities: list[str] = []

    def get(self, key: str, default: Any = None) -> Any:
        value = self.items.get(key.replace("_", ""))
        return default if value in (None, "") else value

    def text(self, key: str) -> str:
        return notation.text(self.get(key, ""), key)

    def each(self, key: str) -> list[Any]:
        return notation.items(self.get(key, []), key)

    def flag(self, key: str) -> bool:
        return values.flag(self.get(key, False), key)

    def readable(self, key: str, read: Callable[[Any], Part]) -> list[Part]:
        """The items of a list that can be read. One that cannot is an oddity, and does not cost the card."""
        parts = []
        for item in self.each(key):
            try:
                parts.append(read(item))
            except Error as error:
                self.note(f"one of its {key.replace('upgrade_bar', 'slots')} was left out ({error})")
        return parts

    def modern(self, word: object) -> object:
        """Today's word for one that an earlier file used."""
        if isinstance(word, str) and (new := _OLD_WORDS.get(values.fold(word))):
            self.note(f"{quoted(word)} was read as {new.replace('_', ' ')}")
            return new
        return word

    def slots(self, key: str) -> list[str]:
        return self.readable(key, lambda slot: notation.slot(self.modern(slot), ""))

    def note(self, oddity: str) -> None:
        oddity = oddity[: limits.NAME].strip()
        if oddity not in self.oddities and len(self.oddities) < limits.CARD_LIST:
            self.oddities.append(oddity)


def read(data: Any, source: str) -> CardSet:
    """Every card that can be read. Each of the others is named in `problems`, with the reason."""
    check_count(data)
    raw = data.items() if isinstance(data, dict) else enumerate(data)
    entries: dict[str, _Entry] = {}
    cards: dict[str, Card] = {}
    problems = []
    for key, table in raw:
        name = f"entry {quoted(key)}"
        try:
            entry = _Entry(table)
            name = f"{entry.text('card_name') or 'a card'} ({name})"
            key = entry.text("id") or str(key)
            if entries.setdefault(key, entry) is not entry:
                raise Error(f"{quoted(key)} is the id of an earlier card too", "id")
            cards[key] = _card(key, entry)
        except Error as error:
            problems.append(f"{name}: {error}")
    cards = _with_distinct_ids(cards)
    for key, entry in entries.items():
        try:
            _link(key, entry, cards)
        except Error as error:
            problems.append(f"{cards.pop(key).full_name} (entry {quoted(key)}): {error}")
    amended = map(supplement.amended, cards.values())
    return CardSet(amended, edition="2026", source=source, problems=problems, _checked=True)


def _card(key: str, entry: _Entry) -> Card:
    kind = values.word(
        entry.get("card_type"), "cardType", ("unit", "upgrade", "counterpart", "command", "battle")
    )
    aliases = dict.fromkeys(filter(None, (entry.text("display_name"), entry.text("tts_name"))))
    common = {"name": entry.get("card_name"), "faction": entry.get("faction"), "aliases": list(aliases)}
    common["builder_id"] = key
    if kind == "battle":
        return fields.read(BattleCard, common | {"kind": entry.get("card_subtype")}, "")
    if kind == "command":
        return _command(entry, common)
    common |= {
        "title": entry.get("title"),
        "points": entry.get("cost"),
        "limit": entry.get("unique_count", 1 if entry.flag("is_unique") else None),
        "weapons": entry.readable("weapons", lambda weapon: _weapon(_Entry(weapon, "weapons"), entry)),
    }
    card: UnitCard | UpgradeCard
    if kind == "unit":
        card = supplement.complete_unit(key, _unit(entry, common))
    else:
        card = supplement.complete_upgrade(key, _upgrade(entry, common, kind), _keywords(entry))
    for weapon in card.weapons:
        if not any(weapon.dice):
            entry.note(f"its weapon {quoted(weapon.name)} has no dice, and was left out")
    armed = tuple(weapon for weapon in card.weapons if any(weapon.dice))
    return card._replace(weapons=armed, oddities=tuple(entry.oddities))


def _unit(entry: _Entry, common: dict[str, Any]) -> UnitCard:
    stats = _Entry(entry.get("stats"), "stats")
    # 0 is the printed dash, -1 a value that varies from 1 up, and a vehicle's resilience is stored here too.
    nerve = abs(values.whole(stats.get("courage", 0), "courage", -1, 99)) or None
    is_vehicle = values.fold(entry.text("card_subtype")).endswith("vehicle")
    table = common | {
        "rank": entry.get("rank"),
        "type": entry.get("card_subtype"),
        "minis": stats.get("minicount"),
        "health": stats.get("hp"),
        "resilience" if is_vehicle else "courage": nerve,
        "defense": stats.get("defense"),
        "attack_surge": stats.get("hitsurge"),
        "defense_surge": stats.get("defsurge"),
        "speed": stats.get("speed"),
        "slots": entry.slots("upgrade_bar"),
        "unique_title": entry.flag("is_unique_title"),
        "affiliation": entry.get("affiliation"),
        "hired_by": entry.get("affiliations"),
    }
    card = fields.read(UnitCard, table, "")
    # A weapon's keywords are repeated on its unit as search tags.
    on_weapons = tuple(keyword for weapon in card.weapons for keyword in weapon.keywords)
    keywords = tuple(keyword for keyword in _keywords(entry) if not has(on_weapons, keyword.name))
    hirers = [option for keyword in keywords if keyword.name == "mercenary" for option in keyword.options]
    hired_by = (
        SIDES if "all" in hirers else (notation.faction(entry.modern(one), "keywords") for one in hirers)
    )
    return card._replace(keywords=keywords, hired_by=tuple(sorted({*card.hired_by, *hired_by})))


def _upgrade(entry: _Entry, common: dict[str, Any], kind: str) -> UpgradeCard:
    table = common | {
        "slot": entry.modern(entry.get("card_subtype")),
        "only": _requirement(entry.each("requirements")),
        "two_sided": entry.flag("is_double_sided"),
        "adds_slots": entry.slots("additional_upgrade_slots"),
        "affiliation": _Entry(entry.get("change_card", {}), "changeCard").get("affiliation"),
        "group": entry.get("choice"),
        "keywords": [
            _keyword_text(tag)
            for tag in entry.each("keywords")
            if isinstance(tag, Mapping) and _Entry(tag).flag("is_permanent")
        ],
    }
    if kind == "counterpart":
        table |= {
            "slot": kind,
            "minis": 1,
            "health": entry.get("wounds"),
            "adds_slots": entry.slots("upgrade_bar"),
        }
    return fields.read(UpgradeCard, table, "")


def _command(entry: _Entry, common: dict[str, Any]) -> CommandCard:
    commanders = entry.each("commander")
    table = common | {
        "pips": entry.get("card_subtype"),
        "commanders": [name for name in commanders if name != "AND"],
        "needs_all": "AND" in commanders,
        "only": _requirement(entry.each("requirements")),
        "battle_force": entry.get("battle_force"),
    }
    card = fields.read(CommandCard, table, "")
    for neutral in () if card.commanders else builtin()._command_names.exactly(card.name):
        card = card._replace(orders=neutral.orders, returns_to_hand=neutral.returns_to_hand)
    return card


def _weapon(entry: _Entry, card: _Entry) -> dict[str, Any]:
    dice = _Entry(entry.get("dice"), "dice")
    keywords = _keywords(entry)
    for oddity in entry.oddities:
        card.note(f"{entry.text('name')}: {oddity}")
    reach = entry.get("range", [])
    if isinstance(reach, str):  # "- 1" is melee to range 1
        reach = [bound.strip() or 0 for bound in reach.split("-")]
    bounds = notation.items(reach, "range")
    if not bounds:
        keywords += notation.keywords("Added Dice: Fixed", "keywords")
    elif len(bounds) > 2:
        raise Error("must have one or two bounds", "range")
    least, most = [
        b if b is None else values.whole(b, "range", 0, 99) for b in bounds[:1] + bounds[-1:] or (0, 0)
    ]
    written = f"{least}+" if least and most is None else f"{least or 0}-{most or 0}"
    table = {
        "name": entry.text("name") if values.fold(entry.text("name")) else card.text("card_name"),
        "dice": {colour: dice.get(colour[0], 0) for colour in COLOURS},
        "range": None if not bounds or has(keywords, "overrun") else written,
        "keywords": list(map(str, keywords)),
    }
    fields.read(Weapon, table, "")  # a fault costs this weapon now, and would cost the card later
    return table


def _keywords(entry: _Entry) -> Keywords:
    tags = entry.readable("keywords", lambda tag: notation.keywords([_keyword_text(tag)], ""))
    return notation.keywords([str(keyword) for tag in tags for keyword in tag], "keywords")


def _keyword_text(tag: object) -> str:
    if not isinstance(tag, Mapping):
        return notation.text(tag, "keywords")
    entry = _Entry(tag, "keywords")
    value = entry.get("value", "")
    if not isinstance(value, str):
        value = values.whole(value, "keywords", 0, limits.CARD_NUMBER)
    value = str(value).strip().replace("Core ", "Corps ")
    if entry.text("name").endswith(","):  # earlier files give a second keyword as the first one's value
        return f"{entry.text('name')} {value}"
    is_x = value in ("", "X") or value.partition(":")[0].isdecimal()
    return f"{entry.text('name')}{' ' if is_x else ': '}{value}"


def _requirement(rule: object, depth: int = 0) -> dict[str, Any] | None:
    """The file's ["AND", {...}, ["NOT", {...}]] as a table for `fields.restriction`."""
    if depth > limits.NESTING:
        raise Error(f"is nested deeper than the limit of {limits.NESTING} levels", "requirements")
    if isinstance(rule, Mapping):
        tests = dict(_Entry(rule, "requirements").items)
        tests |= _Entry(tests.pop("stats", {}), "requirements").items
        if isinstance(tags := tests.get("keywords"), list):
            tests["keywords"] = [_Entry(tag).get("name") if isinstance(tag, Mapping) else tag for tag in tags]
        names = {key.replace("_", ""): test for key, test in _TESTS.items()}
        return {names.get(key, key): value for key, value in tests.items()}
    parts = notation.items(rule, "requirements")
    operator = "and"
    if parts and isinstance(parts[0], str):
        operator = values.word(parts.pop(0), "requirements", ("and", "or", "not"))
    how = {"and": "all", "or": "any", "not": "not"}[operator]
    return {how: [_requirement(part, depth + 1) for part in parts]} if parts else None


def _with_distinct_ids(cards: dict[str, Card]) -> dict[str, Card]:
    """Cards that share a name take into their ids whatever tells them apart."""
    namesakes = defaultdict(list)
    for key, card in cards.items():
        namesakes[type(card), card.id].append(key)
    distinct = dict(cards)
    for keys in (keys for keys in namesakes.values() if len(keys) > 1):
        options = [[_id_options(cards[key])[way] for key in keys] for way in range(3)]
        numbered = [f"{cards[key].id}-{number}" for number, key in enumerate(keys, 1)]
        taken = {(type(card), card.id) for key, card in distinct.items() if key not in keys}
        kind = type(cards[keys[0]])
        usable = (ids for ids in options if len({(kind, one) for one in ids} - taken) == len(keys))
        for key, new_id in zip(keys, next(usable, numbered), strict=True):
            distinct[key] = cards[key]._replace(id=new_id)
    return distinct


def _id_options(card: Card) -> list[str]:
    by_quality = [fields.slug(card.id, getattr(card, quality, "")) for quality in ("faction", "slot")]
    return [*by_quality, fields.slug(card.aliases[-1]) if card.aliases else card.id]


def _link(key: str, entry: _Entry, cards: dict[str, Card]) -> None:
    """Follow a unit's references to the upgrades that it must take and to its counterpart."""
    unit = cards.get(key)
    if not isinstance(unit, UnitCard):
        return
    equip = []
    for other in entry.each("equip"):
        if not isinstance(other, str) or not isinstance(cards.get(other), UpgradeCard):
            raise unknown("upgrade's id", other, (), "equip")
        equip.append(cards[other].id)
    cards[key] = unit._replace(equip=tuple(equip))
    partner = cards.get(entry.text("counterpart_id"))
    if isinstance(partner, UpgradeCard):
        hosts = [{"name": unit.full_name, "faction": unit.faction}]
        hosts += [fields.written(partner.only)] if partner.only else []
        cards[entry.text("counterpart_id")] = partner._replace(
            only=fields.restriction({"any": hosts}, "only")
        )
