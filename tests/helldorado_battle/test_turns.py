"""The base game's turn: dominance, activations, passing, orders and victory."""

import pytest

from tests.helldorado_battle.scene import HIT, MISS, TOUCH, Scene, fighter, lemure, officer


def ranks(first, second, **battle):
    """Two lines out of each other's reach: A0, A1... and B0, B1... Each list gives their cards."""
    lines = [
        [fighter(f"{letter}{n}", 3 + 2 * n, y, **card) for n, card in enumerate(cards)]
        for letter, y, cards in (("A", 3, first), ("B", 27, second))
    ]
    return Scene(*lines, **battle)


def commanding(rank, cmd):
    return {"rank": rank, "cmd": cmd, "tint": "light"}


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        pytest.param([{}, {}], [{}], id="fighters count"),
        pytest.param([commanding("officer", 2)], [{}, {}], id="an officer's CMD counts"),
        pytest.param([commanding("independent", 2)], [{}, {}], id="an independent's CMD counts"),
        pytest.param([{}, {}], [commanding("trooper", 5)], id="a trooper's CMD does not"),
        pytest.param([{}, {}], [{}, *[{"abilities": "Insignificant"}] * 2], id="nor do the Insignificant"),
        pytest.param([{"abilities": "First Contact 2"}], [{}, {}], id="First Contact counts"),
        pytest.param([{}, {}], [commanding("officer", 1)], id="a tie goes to more fighters"),
        pytest.param([commanding("officer", 2)], [commanding("independent", 2)], id="then to the officer"),
    ],
)
def test_first_dominance(winner, loser):
    assert ranks(winner, loser).state["dominance"] == 0
    assert ranks(loser, winner).state["dominance"] == 1


def test_a_full_tie_for_dominance_is_tossed_for():
    scene = ranks([{}], [{}])
    assert [chance for _, chance in scene.state.chance_outcomes()] == [0.5, 0.5]
    assert scene.do("toss", option=1).state["dominance"] == 1


def test_the_holder_of_dominance_picks_who_starts():
    scene = ranks([{}], [{}, {}])
    assert (scene.state.side, scene.asked) == (1, {"start"})
    assert scene.do("start", option=0).state.side == 0


def trade(first_cost, second_cost):
    """The first side holds dominance, and each side loses a fighter of the given cost."""
    first = [fighter("Red", 10, life=1, cost=first_cost), fighter("A", 3, 3), fighter("B", 6, 3)]
    second = [fighter("Blue", 10 + TOUCH, life=1, cost=second_cost), fighter("C", 3, 27)]
    return Scene(first, second).begin().act("melee", "Red", "Blue").roll(HIT, HIT)


@pytest.mark.parametrize(("costs", "holder"), [((11, 10), 1), ((10, 11), 0), ((10, 10), 0)])
def test_later_dominance_goes_to_more_points_killed_and_stays_on_a_tie(costs, holder):
    scene = trade(*costs)
    assert scene.state["dominance"] == 0
    assert scene.end_turn().state["dominance"] == holder
    assert scene.begin().end_turn().state["dominance"] == holder


@pytest.mark.parametrize(("costs", "winner"), [((11, 10), 1), ((10, 11), 0), ((10, 10), None)])
def test_most_points_killed_after_four_turns_wins(costs, winner):
    scene = trade(*costs).end_turn()
    for _ in range(3):
        scene.begin().end_turn()
    assert scene.state.finished
    assert scene.state.outcome[:3] == (winner, costs[::-1], 4)


def test_the_game_ends_when_a_company_has_only_lemures_left():
    second = [fighter("Witch", 10 + TOUCH, life=1), fighter("Imp", 20, **lemure())]
    scene = Scene([fighter("Red", 10)], second).begin().act("melee", "Red", "Witch").roll(HIT, MISS)
    assert (scene.state.finished, scene.state.outcome.winner) == (True, 0)


def test_sides_alternate_and_each_fighter_has_one_action_a_turn():
    scene = ranks([{}] * 3, [{}]).begin().refuses("activation", "activate", "B0").do("activate", "A0")
    scene.refuses("sequence", "wait", "A1").do("walk", "A0", to=(3, 5))
    scene.refuses("sequence", "walk", "A0", to=(3, 6)).act("wait", "B0")
    scene.refuses("activation", "activate", "A0").act("wait", "A1")
    assert (scene.state.side, scene.state["round"]) == (0, 1)
    assert scene.act("wait", "A2").state["round"] == 2
    assert scene.begin().allows("activate", "A0")


def test_the_side_that_starts_must_activate_even_if_outnumbered():
    ranks([{}], [{}] * 3).begin(0).refuses("passing", "pass")


def test_t6_a_side_may_pass_with_3_against_4_but_not_with_4_against_4():
    scene = ranks([{}] * 3, [{}] * 5).begin(1).act("wait", "B0").do("pass")
    assert (scene.state.side, scene["A0"]["activated"]) == (1, False)
    ranks([{}] * 4, [{}] * 5).begin(1).act("wait", "B0").refuses("passing", "pass")


def test_an_order_changes_a_friend_in_range_once_a_turn_until_the_turn_ends():
    haste = {"name": "Haste", "cost": 1, "range": 5, "dpt": 2}
    first = [
        officer("Chief", 5, cmd=3, tint="light", orders=[haste]),
        fighter("Near", 10),
        fighter("Far", 20),
    ]
    scene = Scene(first, [fighter("Foe", 5, 13)]).begin()
    scene.refuses("order", "order", "Chief", "Far").refuses("order", "order", "Chief", "Foe")
    scene.do("order", "Chief", "Near").refuses("order", "order", "Chief", "Chief")
    scene.act("walk", "Near", to=(10, 16)).end_turn().begin()
    assert scene.allows("order", "Chief", "Chief")
    scene.do("activate", "Near").refuses("movement", "walk", "Near", to=(10, 22))


def test_an_order_needs_current_tokens_to_cover_it():
    chief = commanding("officer", 2) | {"orders": [{"name": "Haste", "cost": 3}]}
    ranks([chief], [{}]).begin().refuses("command", "order", "A0", "A0")
