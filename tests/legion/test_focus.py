from itertools import permutations
from pathlib import Path

import pytest

import enfilade
from tests.legion.scenarios import W2, attack, having

EXAMPLE = Path(__file__).parents[2] / "examples" / "focus.toml"
# A red die misses on 2 sides in 8, and only its crit gets past a dodge.
RED = {"dice": "1 red"}


def mean(attackers, **defender):
    return enfilade.focus({"attackers": attackers, "defender": {"defense": "none", **defender}}).wounds.mean


def test_one_attack_is_just_that_attack():
    assert enfilade.focus([enfilade.load(W2)]).wounds.pmf == pytest.approx(enfilade.odds(W2).wounds.pmf)


def test_attacks_that_leave_nothing_behind_add_up():
    one = attack("3 black", None, {"courage": "-"})
    assert enfilade.focus([one, one]).wounds.pmf == pytest.approx(
        (enfilade.odds(one).wounds + enfilade.odds(one).wounds).pmf
    )


def test_a_spent_dodge_is_gone_unless_nimble_returns_it():
    assert mean([RED, RED], courage="-", dodge=1) == pytest.approx(1 / 8 + 5 / 8 * 6 / 8 + 3 / 8 * 1 / 8)
    assert mean([RED, RED], courage="-", dodge=1, **having(nimble=True)) == pytest.approx(2 / 8)


def test_a_flipped_shield_stays_flipped():
    assert mean([RED, RED], courage="-", shields=1) == pytest.approx((6 / 8) ** 2)


def test_suppression_gives_cover_against_the_next_attack():
    covered = 1 / 8 + 5 / 8 * 5 / 6
    assert mean([RED, RED]) == pytest.approx(6 / 8 + 6 / 8 * covered + 2 / 8 * 6 / 8)


def test_a_vehicle_is_damaged_by_the_total():
    result = enfilade.focus(
        {"rules": "legion-2018", "attackers": [RED, RED], "defender": {"health": 5, "resilience": 2}}
    )
    assert result.vehicle_damage["disabled"] == pytest.approx((6 / 8) ** 2 / 3)
    assert result.kill_chance == 0


def test_spray_shrinks_with_the_unit():
    flamer = {"unit": "AT-RT + AT-RT Flamethrower", "weapons": ["Flamethrower"]}
    sure_wound = {"dice": "1 white", **having(ram=1, pierce=1)}
    both = enfilade.focus([sure_wound, flamer], "Stormtroopers", range=1, play="quick")
    rest = enfilade.legion.attack(flamer, {"unit": "Stormtroopers", "minis": 3}, range=1)
    assert rest.dice["black"] == 6
    assert both.kill_chance == pytest.approx(enfilade.odds(rest).kill_chance)


def test_the_best_order_is_the_best_of_the_given_orders():
    attackers = [
        "Stormtroopers + DLT-19",
        {"unit": "Snowtroopers + Flametrooper", "range": 1},
        "Scout Troopers",
    ]
    options = {"range": 2, "cover": "light", "dodge": 1}
    chances = {
        order: enfilade.focus([attackers[i] for i in order], "Rebel Troopers", **options).kill_chance
        for order in permutations(range(3))
    }
    best = enfilade.focus(attackers, "Rebel Troopers", order="best", **options)
    assert best.order == max(chances, key=chances.get) != (0, 1, 2)
    assert {tried.order: tried.chance for tried in best.orders} == pytest.approx(chances)
    assert (
        [step.kill_chance for step in best.steps][-1]
        == best.kill_chance
        == pytest.approx(chances[best.order])
    )


def test_identical_attackers_are_not_exchanged():
    result = enfilade.focus([RED, RED, {"dice": "2 white"}], {"minis": 2}, order="best")
    assert sorted(tried.order for tried in result.orders) == [(0, 1, 2), (0, 2, 1), (2, 0, 1)]


@pytest.mark.parametrize(
    ("arguments", "options", "field"),
    [
        (([], "AT-ST"), {}, "attackers"),
        (([RED] * 13, "AT-ST"), {}, "attackers"),
        (([RED] * 6, "AT-ST"), {"order": "best"}, "order"),
        (([RED],), {}, "defender"),
        (([RED, {"dice": "1 red", "aim": -1}], {"minis": 1}), {}, "attackers[1].aim"),
        (([attack("1 red"), attack("1 red", None, {"dodge": 1})],), {}, "defender.dodge"),
        (([attack("1 red"), attack("1 red", rules="legion-2018")],), {}, "attackers"),
        (([attack("1 red")],), {"dodge": 1}, "attackers"),
    ],
)
def test_refusals(arguments, options, field):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.focus(*arguments, **options)
    assert refusal.value.field == field


def test_the_command_shows_the_orders(cli):
    shown = cli("focus", EXAMPLE, "--order", "best")
    assert shown.status == 0
    assert f"{enfilade.focus(EXAMPLE, order='best').kill_chance:.2%}" in shown.out
    assert "2, 1, 3" in shown.out
