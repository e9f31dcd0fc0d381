"""Batches of exchanges give what single exchanges give."""

import json

import numpy as np
import pytest

import enfilade

RULES = "helldorado-1635"
ROWS = 1100
RANGES = {"cbt": 13, "tir": 8, "pr": 4, "cursed": 3, "vae_victis": 3, "support": 3, "cover": 5, "charge": 2}
SWITCHES = {"automatic_damage": True}


@pytest.fixture(scope="module")
def columns():
    random = np.random.default_rng(1)

    def side():
        return {key: random.integers(0, most, ROWS) for key, most in RANGES.items()} | {
            "def": random.integers(2, 7, 2 * ROWS, np.int8)[::2],
            "life": 6,
            "damage": np.sort(random.integers(1, 12, (ROWS, 5))),
            "abilities": {"man_at_arms": random.integers(0, 3, ROWS)},
        }

    return {"attacker": side(), "defender": side(), "shot": random.random(ROWS) < 0.3}


def one_row(value, row):
    if isinstance(value, dict):
        return {key: one_row(entry, row) for key, entry in value.items()}
    return value[row].tolist() if isinstance(value, np.ndarray) else value


@pytest.mark.threads
def test_each_row_is_its_own_exchange(columns):
    odds = enfilade.odds_many(columns, rules=RULES, switches=SWITCHES, threads=2)
    out = np.zeros(ROWS, np.int16)
    rolls = enfilade.roll_many(columns, rules=RULES, switches=SWITCHES, seed=4, start=9, threads=2, out=out)
    for row in range(0, ROWS, 11):
        exchange = enfilade.load(one_row(columns, row) | {"rules": RULES, "switches": SWITCHES})
        exact, rolled = enfilade.odds(exchange), enfilade.roll(exchange, seed=4, start=9 + row)
        assert odds.damage_to_defender[row] == exact.damage_to_defender
        assert odds.damage_to_attacker[row] == exact.damage_to_attacker
        assert odds.defender_hits[row] == exact.defender_hits
        assert (odds.defender_dies[row], odds.either_dies[row]) == (exact.defender_dies, exact.either_dies)
        assert one_row(rolls.columns(), row) == one_row(rolled.columns(), 0)
    assert rolls.damage_to_defender is out


def test_results_are_plain_data_even_with_no_life_or_no_rows():
    for cbt in ([1, 2], np.zeros(0, int)):
        given = {"attacker.cbt": cbt, "attacker.damage": "1/2/3/4/5", "defender.defense": 4}
        odds = json.loads(json.dumps(enfilade.odds_many(given, rules=RULES).to_dict(), allow_nan=False))
        assert odds["damage_to_defender"]["mean"] == [value / 2 for value in cbt]
        assert odds["both_die"] == [None] * len(cbt)
        assert len(enfilade.roll_many(given, rules=RULES).to_dict()["attacker_hits"]) == len(cbt)


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("attacker.cbt[1]", {"attacker.cbt": [1, -2]}),
        ("attacker.vae_victis[1]", {"attacker.vae_victis": [2, 3]}),
        ("defender.defense[0]", {"defender.defense": 0}),
        ("defender.damage[1]", {"defender.cbt": [0, 1], "attacker.defense": 3}),
        ("attacker.damage", {"attacker.damage": [1, 2]}),
        ("attacker.pr", {"attacker.pr": [1, 2, 3]}),
        ("attacker.aim", {"attacker.aim": 1}),
        ("defender.defense", {"defender.def": 4}),
    ],
)
def test_a_bad_column_names_its_field_and_row(field, change):
    given = {"attacker.cbt": [1, 2], "attacker.damage": [1, 2, 3, 4, 5], "defender.defense": 4}
    with pytest.raises(enfilade.Error) as refused:
        enfilade.odds_many(given | change, rules=RULES)
    assert refused.value.field == field
