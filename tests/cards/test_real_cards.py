"""Legion HQ's own file, which the project does not hold."""

from pathlib import Path

import pytest

import enfilade
from enfilade.cards import Keyword, builtin, fields
from enfilade.cli.card_text import describe

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_every_card_loads_or_is_reported(real_cards):
    assert len(real_cards.units) == 177
    assert [problem.split(" (")[0] for problem in real_cards.problems] == ["Han & Chewie"]
    assert sum(card.slot != "counterpart" for card in real_cards.upgrades) == 434


def test_every_card_has_a_name_of_its_own(real_cards):
    for kind in fields.KINDS:
        names = real_cards._names(kind)
        assert [card.id for card in names.cards if names.exactly(names.label(card)) != [card]] == []
        assert all(card.name in describe(card) for card in names.cards)


def test_no_keyword_is_unknown(real_cards):
    assert enfilade.cards.coverage(cards=real_cards).unmodelled == {}


def profile(unit):
    weapons = [
        {(w.dice, w.range, frozenset(w.keywords) - {Keyword("cycle")}) for w in mini.weapons}
        for mini in unit.minis
    ]
    stats = [getattr(unit.card, key) for key in ("defense", "health", "resilience", "base_mm")]
    keywords = {(keyword.name, keyword.x) for keyword in unit.keywords + unit.effects}
    return (
        unit.points,
        unit.speed,
        unit.courage,
        unit.attack_surge,
        unit.defense_surge,
        stats,
        keywords,
        weapons,
    )


def test_the_supplemented_cards_agree_with_the_built_in_ones(real_cards):
    starter = builtin()
    for card in starter.units:
        ours, theirs = starter.field(card), real_cards.field(card.full_name, faction=card.faction)
        assert profile(theirs) == profile(ours), card.name
        for upgrade in (upgrade for upgrade in starter.upgrades if not ours.misfit(upgrade)):
            equipped = real_cards.field(theirs, [upgrade.name]), starter.field(ours, [upgrade.name])
            assert profile(equipped[0]) == profile(equipped[1]), (card.name, upgrade.name)


def test_the_examples_mean_the_same_cards_in_the_full_set(real_cards):
    starter, full = (
        enfilade.load_battle(EXAMPLES / "legion-2026-battle.toml", cards=cards)
        for cards in (None, real_cards)
    )
    assert starter.units == full.units
    assert list(starter.to_dict()["cards"]) == list(full.to_dict()["cards"])
    assert enfilade.focus(EXAMPLES / "focus.toml", cards=real_cards).steps
    for army in (EXAMPLES / "lists").iterdir():
        assert enfilade.check(army, cards=real_cards).problems == enfilade.check(army).problems


def test_a_restriction_may_give_a_former_name(real_cards):
    assert real_cards.field("Clone Trooper Infantry + DC-15").upgrades[0].name == "DC-15 Clone Trooper"
    army = {"units": [{"name": "Phase I Clone Troopers", "upgrades": ["DC-15 Phase I Trooper"]}]}
    assert not [p for p in enfilade.check(army, cards=real_cards).problems if p.unit]
    with pytest.raises(enfilade.Error, match="only for"):
        real_cards.field("Clone Trooper Marksmen + DC-15 Clone Trooper")


def test_the_full_set_suggests_nothing_far_fetched(real_cards):
    with pytest.raises(enfilade.Error, match=r"'Pao' is not a known unit$"):
        real_cards.unit("Pao")


def test_another_units_weapon_does_not_hide_an_upgrade_that_fits(real_cards):
    assert real_cards.field("AT-ST + Mortar").upgrades[0].name == "AT-ST Mortar Launcher"


def test_a_units_own_weapon_is_not_read_as_a_hero_who_carries_one(real_cards):
    with pytest.raises(enfilade.Error, match="not an upgrade"):
        real_cards.field("Stormtroopers + E-11")
    army = enfilade.legion.read_list("General Veers\nStormtroopers w/ E-11\n", cards=real_cards)
    assert [problem.rule for problem in army.entries[1].unmatched] == ["unknown"]


def test_a_card_that_fits_is_suggested_before_those_that_do_not(real_cards):
    with pytest.raises(enfilade.Error) as refusal:
        real_cards.field("Shoretroopers + T-21")
    assert refusal.value.suggestions[0] == "T-21B Shoretrooper"


def test_one_units_loadouts_are_compared_at_one_range(real_cards):
    rows = enfilade.compare("Dewback Rider + T-21", "Rebel Troopers", cards=real_cards).rows()
    assert [row["range"] for row in rows] == [2, 2]
    assert rows[1]["worth_it"]


def test_the_built_in_command_cards_are_those_of_the_full_set(real_cards):
    def effects(card):
        return card.pips, card.receivers, card.abilities, card.permanent, card.returns_to_hand

    full = {card.name: effects(card) for card in real_cards.commands}
    assert {card.name: effects(card) for card in builtin().commands}.items() <= full.items()


@pytest.mark.parametrize(("defender", "dice"), [("AT-ST", (0, 2, 2)), ("Rebel Troopers", (0, 0, 4))])
def test_tank_hunting_munitions_upgrade_two_dice_against_a_vehicle(real_cards, defender, dice):
    formed = enfilade.legion.attack(
        "Stormtroopers + Tank Hunting Munitions", defender, range=3, cards=real_cards, strict=True
    )
    assert formed.values["attacker.keywords.impact"] == 2
    assert (
        tuple(formed.values.get(f"attacker.dice.{colour}", 0) for colour in ("red", "black", "white")) == dice
    )
