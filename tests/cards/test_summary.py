import json
from pathlib import Path

import pytest

import enfilade

LIST = Path(__file__).parents[2] / "examples/lists/empire.txt"


def test_a_summary_has_the_figures_that_a_player_would_work_out():
    result = enfilade.summary(["Stormtroopers", "Stormtroopers"])
    troopers = result.units[0]
    # Four white dice with surge to hit, against red dice that fail half of the time.
    assert troopers.dice["3"] == {"red": 0, "black": 0, "white": 4}
    assert "4" not in troopers.dice
    assert troopers.mean_wounds["3"] == pytest.approx(4 * 3 / 8 / 2)
    assert troopers.armor_wounds == pytest.approx(4 * 1 / 8 / 2)
    assert (troopers.wounds, troopers.hits_to_defeat) == (4, 8)
    assert (result.total.dice["3"]["white"], result.total.hits_to_defeat) == (8, 16)
    against = enfilade.matchup(None, "Stormtroopers")
    assert result.threats[0].points_per_point == pytest.approx(against.points_per_point.max())


def test_the_command_sums_up_a_list(cli):
    assert json.loads(cli("summary", LIST, "--json").out)["total"]["points"] == enfilade.check(LIST).points
    assert "What hurts it most" in cli("summary", LIST).out


def test_every_unit_may_attack_a_list(cli):
    rows = json.loads(cli("matchup", "--all", "--against", LIST, "--json").out)["rows"]
    assert rows == enfilade.matchup(None, LIST).rows()
