"""Legal lists of real cards, on drawn missions and tables. `real_lists` has the long run."""

import pytest

import enfilade
from enfilade.cards import FieldedUnit
from enfilade.legion import battle_coverage
from enfilade.play import play_games
from tests.legion_battle import real_lists

pytestmark = pytest.mark.xdist_group("real lists")


@pytest.fixture(scope="module")
def lists(outside_data):
    return real_lists.Lists(
        outside_data / "cards/legionhq/cards.json", outside_data / "lists/generated.jsonl"
    )


@pytest.mark.bulk
@pytest.mark.parametrize("number", [0, 1086])  # in the second, an asset drops while a card waits to act
def test_the_core_and_the_reference_agree(lists, number):
    assert real_lists.play(lists, number, menus=0.02).steps > 500


@pytest.mark.bulk
def test_every_legal_list_plays_to_the_end_with_all_its_cards(lists):
    known = set(battle_coverage(cards=lists.cards))
    for number in range(len(lists.rows)):
        battle = lists.battle(number)
        assert set(battle.unmodelled) <= known, number
        for player in ("random", "heuristic"):
            assert play_games(battle, 1, seed=number, players=player)["rounds"][0] >= 1


def test_only_the_cards_whose_facts_are_unknown_are_unmodelled(lists):
    assert battle_coverage(cards=lists.cards) == [
        "Geonosian Warriors: the capacity of Repair, taken as 1",
        "I Make the Rules Now: its Bane tokens",
    ]


def test_random_play_with_every_unit_and_every_upgrade_comes_to_an_end(lists):
    cards = lists.cards
    units = [card for card in cards.units if card.minis]
    fielded = [FieldedUnit(card) for card in units]
    for number, upgrade in enumerate(cards.upgrades):
        turned = units[number % len(units) :] + units
        bearer = next((card for card in turned if not FieldedUnit(card).misfit(upgrade)), turned[0])
        fielded.append(FieldedUnit(bearer, (upgrade,)))
    for first in range(0, len(fielded), 6):
        side = {"units": [{"unit": unit, "any_upgrades": True} for unit in fielded[first : first + 6]]}
        data = {"rules": "legion-2026", "mission": {"seed": first}, "sides": [side, side]}
        played = play_games(enfilade.load_battle(data, cards=cards), 2, seed=first, players="random")
        assert played["activations"].min() > 0


def test_two_units_and_an_upgrade_of_one_name_are_kept_apart(lists):
    cards = lists.cards
    units = [card for card in cards.units if card.name == "IG-100 MagnaGuard"]
    [upgrade] = [card for card in cards.upgrades if card.name == "IG-100 MagnaGuard"]
    for order in (units, units[::-1]):
        fielded = [FieldedUnit(order[0]), FieldedUnit(order[1], (upgrade,))]
        sides = [{"units": [{"unit": unit, "any_upgrades": True}]} for unit in fielded]
        battle = enfilade.load_battle({"rules": "legion-2026", "sides": sides}, cards=cards)
        assert len(battle.to_dict()["cards"]) == 3
        assert enfilade.load_battle(battle.to_dict()).hash == battle.hash
