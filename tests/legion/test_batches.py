import numpy as np
import pandas as pd
import pytest

import enfilade
from enfilade._common.rule_sets import LEGION
from tests.legion.scenarios import W2, attack, random_columns, row_of


@pytest.mark.threads
@pytest.mark.parametrize("play", ["best", "quick"])
@pytest.mark.parametrize("rules", LEGION)
def test_each_row_has_the_odds_of_its_own_attack(rules, play):
    columns = random_columns(np.random.default_rng(3), 60)
    wanted = np.arange(60) % 3
    many = enfilade.odds_many(columns, rules=rules, play=play, at_least=wanted, threads=3)
    for row in range(len(many)):
        one = enfilade.odds(row_of(columns, row, rules), play=play, at_least=wanted[row])
        assert many.wounds[row] == one.wounds
        assert many.kill_chance[row] == one.kill_chance
        for name in ("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left"):
            assert many.columns()[f"mean_{name}"][row] == pytest.approx(getattr(one, name).mean)
        if damage := one.vehicle_damage:
            assert many.damage_chance[row] == pytest.approx(1 - damage["none"] - damage["destroyed"])


@pytest.mark.threads
@pytest.mark.parametrize("play", ["best", "quick"])
def test_a_row_gets_the_dice_of_its_index(play):
    columns = enfilade.legion.columns([enfilade.load(W2), attack("4 black")] * 10)
    many = enfilade.roll_many(columns, seed=2, start=5, play=play, threads=2).wounds
    assert np.array_equal(many[::2], enfilade.roll(W2, 20, seed=2, start=5, play=play).wounds[::2])
    assert np.array_equal(
        many[1::2], enfilade.roll(attack("4 black"), 20, seed=2, start=5, play=play).wounds[1::2]
    )


@pytest.mark.parametrize(
    "columns",
    [
        {"attacker": {"dice": {"black": [4, 8]}}, "defender": {"defense": "red"}},
        {"Attacker.Dice.Black": np.array([4.0, 8.0]), "defender.defense": ["red", "Red"]},
        {"attacker.dice.black": np.array([4, 0, 8], ">i2")[::2], "defender.defense": 2},
        {"attacker.dice.black": np.array([8, 4], "u8")[::-1], "defender.defense": np.broadcast_to(2, 2)},
        pd.DataFrame({"attacker.dice.black": [4, 8], "defender.defense": "red"}),
    ],
)
def test_columns_come_in_many_shapes(columns):
    assert enfilade.odds_many(columns).wounds.mean == pytest.approx([1, 2])


def test_columns_may_be_a_polars_frame():
    import polars  # not at the top: importing it crashes under the thread sanitizer

    frame = polars.DataFrame({"attacker.dice.black": [4, 8], "defender.defense": "red", "melee": True})
    assert enfilade.odds_many(frame).wounds.mean == pytest.approx([1, 2])


def test_no_rows():
    assert len(enfilade.odds_many({"attacker.dice.red": []})) == 0
    assert len(enfilade.roll_many({"attacker.dice.red": []}, play="quick")) == 0


@pytest.mark.parametrize(
    "call", [enfilade.odds_many, lambda columns: enfilade.roll_many(columns, play="quick")]
)
@pytest.mark.parametrize(
    ("columns", "field"),
    [
        ({"attacker.aim": [0, 1, -1]}, "attacker.aim[2]"),
        ({"attacker.aim": np.array([0, 256])}, "attacker.aim[1]"),
        ({"attacker.aim": np.array([2**63], "u8")}, "attacker.aim[0]"),
        ({"defender.keywords.armor": np.array([1, -1], "i1")}, "defender.keywords.armor[1]"),
        ({"defender.keywords.armor": [1, 41]}, "defender.keywords.armor[1]"),
        ({"attacker.dice.red": [1] * 99 + [60], "attacker.dice.white": 41}, "attacker.dice[99]"),
        ({"attacker.aim": 21}, "attacker.aim"),
        ({"attacker.aim": [1.5]}, "attacker.aim"),
        ({"attacker.aim": [np.nan]}, "attacker.aim"),
        ({"attacker.aim": [None]}, "attacker.aim"),
        ({"attacker.aim": [1j]}, "attacker.aim"),
        ({"attacker.aim": [[1]]}, "attacker.aim"),
        ({"attacker.aim": np.ma.array([1], mask=[True])}, "attacker.aim"),
        ({"attacker.aim": [1], "defender.dodge": [1, 2]}, "defender.dodge"),
        ({"defender.cover": ["hevy"]}, "defender.cover"),
        ({"attacker.aims": [1]}, "attacker.aims"),
        ({"rules": "legion-2018"}, "rules"),
        ([1], "columns"),
    ],
)
def test_a_bad_column_is_named_with_its_row(call, columns, field):
    with pytest.raises(enfilade.Error) as refusal:
        call(columns)
    assert refusal.value.field == field


def frames(columns):
    import polars as pl
    import pyarrow as pa

    return [columns, pd.DataFrame(columns), pl.DataFrame(columns), pl.LazyFrame(columns), pa.table(columns)]


def test_every_kind_of_frame_gives_the_same_odds():
    given = frames({"attacker.dice.red": [1, 4], "defender.cover": ["none", "heavy"]})
    means = [enfilade.odds_many(frame).mean_wounds.tolist() for frame in given]
    assert means[0][0] == 0.75
    assert means == means[:1] * len(given)


@pytest.mark.parametrize(
    ("path", "value"), [("defender.cover", "heavy"), ("attacker.surge", "hit"), ("defender.courage", 2)]
)
def test_a_null_is_refused_in_every_kind_of_frame(path, value):
    for frame in frames({"attacker.dice.red": [1, 4], path: [value, None]}):
        with pytest.raises(enfilade.Error) as refusal:
            enfilade.odds_many(frame)
        assert refusal.value.field == path


def test_repeated_rows_get_their_own_answers_and_their_own_dice():
    rows = np.arange(20_000)  # more than are searched for repeats at once
    columns = {"attacker.dice.red": rows % 3, "attacker.dice.white": 2, "attacker.aim": rows % 2}
    columns |= {"attacker.keywords.marksman": True, "defender.defense": "red", "defender.dodge": 1}
    at_least = rows % 5
    odds = enfilade.odds_many(columns, at_least=at_least)
    rolled = enfilade.roll_many(columns, at_least=at_least, seed=4)
    for row in range(30):
        one = attack(
            {"red": row % 3, "white": 2}, {"aim": row % 2, "keywords": {"marksman": True}}, {"dodge": 1}
        )
        goal = {"at_least": row % 5 or None}
        assert odds.mean_wounds[row::30] == pytest.approx(enfilade.odds(one, **goal).wounds.mean, abs=1e-12)
        alone = enfilade.roll(one, len(rows), seed=4, **goal).wounds
        assert np.array_equal(rolled.wounds[row::30], alone[row::30])
