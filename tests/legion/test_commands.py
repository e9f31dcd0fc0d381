import json

import pytest

import enfilade
from tests.legion.scenarios import W2

QUESTION = ("Stormtroopers + DLT-19", "Rebel Troopers", "--range", 3, "--aim", 1, "--cover", "heavy")


def test_the_readmes_question(cli):
    shown = cli("odds", *QUESTION)
    assert (shown.status, shown.err) == (0, "")
    for part in ("2 red, 4 white", "4 x E-11", "█", "2.118920", "Kill chance: 12.55%", "cover", "overkill"):
        assert part in shown.out
    assert json.loads(cli("odds", *QUESTION, "--json").out)["wounds"]["mean"] == pytest.approx(
        2.118920, abs=5e-7
    )


def test_options_override_a_file(cli):
    shown = cli(
        "odds", W2, "--aim", 0, "--rules", "legion-2018", "--set", "defender.keywords.armor=all", "--json"
    )
    scenario = json.loads(shown.out)["scenario"]
    assert (scenario["rules"], scenario["defender"]["keywords"]) == ("legion-2018", {"armor": "all"})
    assert "aim" not in scenario["attacker"]


def test_one_roll_is_told_and_many_are_counted(cli):
    assert "\n".join(enfilade.throw(W2, seed=3).steps) in cli("roll", W2, "--seed", 3).out
    many = json.loads(cli("roll", W2, "-n", 1000, "--seed", 3, "--json").out)
    assert many["wounds"]["mean"] == pytest.approx(enfilade.roll(W2, 1000, seed=3).wounds.mean())
    assert "1,000 rolls from seed 3" in cli("roll", W2, "-n", 1000, "--seed", 3).out


def test_advice_names_the_best_choice_and_the_cost_of_the_next(cli):
    shown = cli("advise", *QUESTION, "--faces", "red: hit blank, white: crit 3 blanks")
    assert "Best: aim: reroll 1 red blank, 2 white blanks" in shown.out
    assert "which costs 0." in shown.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("odds", "nowhere.toml"), "nowhere.toml: cannot be read"),
        (("odds", "Stormtropers of doom", "Rebel Troopers"), "Stormtroopers"),
        (("odds", "a", "b", "c"), "one scenario file"),
        (("odds", W2, "--cover", "hevy"), "heavy"),
        (("odds", W2, "--set", "aim"), "--set"),
        (("roll", W2, "-n", 0), "--rolls"),
        (("roll", W2, "-n", 2, "--faces", "hit"), "--faces"),
        (("advise", W2, "--faces", "hit"), "the pool is 2 red, 3 black, 5 white"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(cli, arguments, message):
    shown = cli(*arguments)
    assert (shown.status, shown.out) == (2, "")
    assert message in shown.err
