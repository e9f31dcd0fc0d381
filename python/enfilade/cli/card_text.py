"""A card as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from enfilade._common import rule_sets
from enfilade.cards.card_set import CardSet
from enfilade.cards.equipment import fitting
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.in_core import abilities_in_words, effects_in_words
from enfilade.cards.model import GAPS, BattleCard, Card, CommandCard, UnitCard, UpgradeCard, in_words
from enfilade.legion.battle_file import switches


def describe(card: Card, rules: str = rule_sets.DEFAULT) -> str:
    rows: list[tuple[str, object]]
    match card:
        case UnitCard():
            heading, rows = f"{card.points} points", _unit(card)
        case UpgradeCard():
            heading, rows = f"{card.points} points", _upgrade(card)
        case CommandCard():
            heading, rows = f"command card, {card.pips} pip{'s' * (card.pips != 1)}", _command(card)
        case BattleCard():
            heading, rows = f"battle card, {card.kind}", [("Faction", in_words(card.faction))]
    for weapon in getattr(card, "weapons", ()):
        reach = [f"range {weapon.range}".replace("range melee", "melee")] if weapon.range else []
        rows.append(("Weapon", f"{weapon.name}: {_listed([*reach, weapon.dice, *weapon.keywords])}"))
    if not isinstance(card, BattleCard):
        rows += [("Ability", sentence) for sentence in abilities_in_words(card)]
    if isinstance(card, UpgradeCard) and card.effects:
        in_force, _ = switches.read(rule_sets.read_legion(rules), {})
        rows += [("Ability", sentence) for sentence in effects_in_words(card, in_force)]
    rows += [("Note", oddity) for oddity in getattr(card, "oddities", ())]
    return "\n".join(
        [f"{card.full_name} ({heading})", *(f"  {key:<11}{value}" for key, value in rows if value)]
    )


def equipment(card: Card, cards: CardSet) -> Iterator[str]:
    """The upgrades that a unit can take, with their prices, a slot to a paragraph."""
    if not isinstance(card, UnitCard) or not (upgrades := fitting(cards, FieldedUnit(card))):
        return
    yield "  Can equip"
    for slot, alike in groupby(upgrades, lambda upgrade: upgrade.slot):
        names = ", ".join(f"{upgrade.name} ({upgrade.points})" for upgrade in alike)
        yield textwrap.fill(
            f"{in_words(slot)}: {names}",
            100,
            initial_indent=" " * 4,
            subsequent_indent=" " * 6,
            break_on_hyphens=False,
        )


def equipment_as_json(card: Card, cards: CardSet) -> dict[str, object]:
    if not isinstance(card, UnitCard):
        return {}
    upgrades = fitting(cards, FieldedUnit(card))
    return {
        "can_equip": [
            {key: getattr(one, key) for key in ("id", "name", "slot", "points")} for one in upgrades
        ]
    }


def _unit(card: UnitCard) -> list[tuple[str, object]]:
    nerve = ("Resilience", card.resilience) if card.is_vehicle else ("Courage", card.courage)
    return [
        (
            "Unit",
            ", ".join(
                in_words(word) for word in (card.faction, card.rank, card.type, card.affiliation) if word
            ),
        ),
        ("Limit", card.limit),
        ("Minis", f"{card.minis}, with a wound threshold of {card.health}"),
        (nerve[0], nerve[1] or "-"),
        ("Defense", card.defense),
        ("Surges", f"attack {card.attack_surge}, defense {card.defense_surge}"),
        ("Speed", str(card.speed)),
        ("Slots", ", ".join(map(in_words, card.slots))),
        ("Keywords", _listed(card.keywords)),
    ]


def _upgrade(card: UpgradeCard) -> list[tuple[str, object]]:
    changes = [
        f"{key} {value:+}" for key, value in (("speed", card.speed), ("courage", card.courage)) if value
    ]
    changes += [f"surge to {surge}" for surge in (card.attack_surge, card.defense_surge) if surge != "none"]
    changes += [f"adds a {in_words(slot)} slot" for slot in card.adds_slots]
    use = (
        [f"{card.action} action"] * (card.action != "none")
        + ["exhausts"] * card.exhaust
        + ["expends"] * card.expend
    )
    return [
        ("Slot", in_words(card.slot)),
        ("Only", card.only),
        ("Limit", card.limit),
        ("In a list", _listed(_exceptions(card))),
        (
            "Adds minis",
            card.minis and f"{card.minis}{f', with a wound threshold of {card.health}' * bool(card.health)}",
        ),
        ("Keywords", _listed(card.keywords + card.card_keywords)),
        ("Effects", _listed(card.effects)),
        ("At times", _listed(card.conditional)),
        ("Removes", _listed(card.removes)),
        ("Changes", _listed(changes)),
        ("Use", _listed(use)),
        ("Not known", _listed(GAPS[gap] for gap in card.gaps)),
    ]


def _command(card: CommandCard) -> list[tuple[str, object]]:
    stays = "stays in play" * card.permanent or "returns to the hand" * card.returns_to_hand
    return [
        ("Priority", card.printed_pips is not None and f"counts as {card.printed_pips} pips"),
        ("Orders", card.receivers.replace("self", "its commander") or card.orders),
        ("Nominates", card.nominee),
        ("Played if", card.playable_if),
        ("Afterwards", stays),
        ("Needs", (" and " if card.needs_all else " or ").join(card.commanders)),
        ("Only", card.only),
        ("Faction", in_words(card.faction)),
        ("Force", card.battle_force),
        ("Left out", card.unmodelled),
    ]


def _exceptions(card: UpgradeCard) -> list[str]:
    sentences = {
        "needs no slot": card.needs_no_slot,
        f"needs no slot on {card.no_slot_for}": card.no_slot_for,
        f"adds its slot only to {card.adds_slots_for}": card.adds_slots_for,
        f"its unit must fill a {' and a '.join(map(in_words, card.must_fill))} slot": card.must_fill,
        f"its unit may take {', '.join(map(in_words, card.lets_take))}": card.lets_take,
        f"never with {card.never_with}": card.never_with,
        f"its unit's rank is {in_words(card.new_rank)}": card.new_rank,
        f"{card.discount} points less with {card.discount_with}": card.discount,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _listed(parts: Iterable[object]) -> str:
    return "; ".join(map(str, parts))
