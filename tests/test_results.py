"""Every result of either game has the same manners."""

import json
import pickle
import sys
from functools import cache
from pathlib import Path

import pandas
import pytest

import enfilade

EXAMPLES = Path(__file__).parents[1] / "examples"
ATTACK, EXCHANGE = EXAMPLES / "attack.toml", EXAMPLES / "helldorado-exchange.toml"
BATTLE = EXAMPLES / "helldorado-battle.toml"
DICE = {"attacker.dice.red": [1, 2]}
FIGHTERS = {"attacker.cbt": [1, 2], "attacker.damage": [1, 2, 3, 4, 5], "defender.defense": 3}
ONE_THREAD = {"threads": 1}
HELL_DORADO = {"rules": "helldorado-1635", "threads": 1}

ANSWERS = {
    "odds": lambda: enfilade.odds(ATTACK),
    "odds of an exchange": lambda: enfilade.odds(EXCHANGE),
    "throw": lambda: enfilade.throw(ATTACK, seed=1),
    "throw of an exchange": lambda: enfilade.throw(EXCHANGE, seed=1),
    "advise": lambda: enfilade.advise({"attacker": {"dice": "rr", "aim": 1}}, "hit blank"),
    "focus": lambda: enfilade.focus(EXAMPLES / "focus.toml"),
    "duel": lambda: enfilade.duel("Gaff Hand", "Wick Bearer"),
    "check": lambda: enfilade.check(EXAMPLES / "lists/empire.txt"),
    "check of a company": lambda: enfilade.check({"fighters": ["Lantern Abbot"]}),
    "simulate": lambda: enfilade.simulate(BATTLE, 2, seed=1, **ONE_THREAD),
    "replay": lambda: enfilade.replay(BATTLE, seed=1),
}
TABLES = {
    "roll": lambda: enfilade.roll(ATTACK, 2, seed=1, **ONE_THREAD),
    "roll of an exchange": lambda: enfilade.roll(EXCHANGE, 2, seed=1, **ONE_THREAD),
    "roll of a duel": lambda: result("duel").roll(2, seed=1, **ONE_THREAD),
    "matchup": lambda: enfilade.matchup("Stormtroopers", ["AT-RT", "Rebel Troopers"], **ONE_THREAD),
    "compare": lambda: enfilade.compare("Stormtroopers + DLT-19", "AT-RT", **ONE_THREAD),
    "sweep": lambda: enfilade.sweep(ATTACK, {"attacker.aim": [0, 1]}),
}
# A batch refuses any column that is not modelled, so it has no `unmodelled`.
BATCHES = {
    "odds_many": lambda: enfilade.odds_many(DICE, **ONE_THREAD),
    "odds_many of exchanges": lambda: enfilade.odds_many(FIGHTERS, **HELL_DORADO),
    "roll_many": lambda: enfilade.roll_many(DICE, seed=1, **ONE_THREAD),
    "roll_many of exchanges": lambda: enfilade.roll_many(FIGHTERS, seed=1, **HELL_DORADO),
}
EVERY = ANSWERS | TABLES | BATCHES


@cache
def result(name):
    return EVERY[name]()


@pytest.mark.parametrize("name", EVERY)
def test_its_type_is_public(name):
    kind = type(result(name))
    package = sys.modules[".".join(kind.__module__.split(".")[:2])]
    assert package.__name__.removeprefix("enfilade.") in enfilade.__all__
    assert getattr(package, kind.__name__) is kind


@pytest.mark.parametrize("name", EVERY)
def test_it_is_plain_json_with_its_provenance(name):
    data = result(name).to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data["provenance"] == result(name).provenance
    assert {"version", "rules", "switches", "dice_stream"} <= set(data["provenance"])


@pytest.mark.parametrize("name", EVERY)
def test_it_goes_to_another_process(name):
    assert pickle.loads(pickle.dumps(result(name))).to_dict() == result(name).to_dict()


@pytest.mark.parametrize("name", ANSWERS | TABLES)
def test_it_names_what_is_not_modelled(name):
    assert result(name).unmodelled == tuple(result(name).to_dict()["unmodelled"])


@pytest.mark.parametrize("name", TABLES | BATCHES)
def test_its_rows_go_into_a_data_frame(name):
    assert len(pandas.DataFrame(result(name).columns())) >= 2


@pytest.mark.parametrize(("scenario", "count"), [(ATTACK, "wounds"), (EXCHANGE, "damage_to_defender")])
def test_odds_give_the_chance_that_was_asked_about(scenario, count):
    odds = enfilade.odds(scenario, at_least=2)
    data = odds.to_dict()
    assert data["chance"] == odds.chance == getattr(odds, count).at_least(2)
    assert data["at_least"] == odds.at_least == odds.provenance["at_least"] == 2
    assert enfilade.load(data["scenario"]) == enfilade.load(scenario)
    assert enfilade.odds(scenario).to_dict()["chance"] is None


def test_a_replay_and_a_duel_take_a_timeout(cli, tmp_path):
    result("replay").save(saved := tmp_path / "game.jsonl")
    for command in (("replay", saved), ("replay", BATTLE, "--seed", 1), ("duel", "Gaff Hand", "Wick Bearer")):
        assert cli(*command, "--timeout", 60).status == 0
        refused = cli(*command, "--timeout", 1e-9 if command[0] == "replay" else 0)
        assert (refused.status, refused.err.startswith("error: timeout: ")) == (2, True)
