import csv
import json
from xml.etree import ElementTree

import pytest

from enfilade import Error, tournament
from tests.contests.support import (
    ABBOT,
    BATTLE,
    CELL,
    ESCORT,
    LANTERNS,
    ONE_SETTING,
    PATROL,
    RAIDERS,
    REAVERS,
    never_plays,
)
from tests.runs.support import result_of


@pytest.fixture(scope="module")
def three():
    return tournament([ESCORT, RAIDERS, {"name": "=$a$ <b>", "fighters": ["Wick Bearer"]}], 48, seed=1)


def test_the_larger_company_ranks_higher_and_the_table_adds_up(three):
    assert [one.entrant for one in three.standings] == [1, 0, 2]
    assert three.standings[0].rating.low > three.standings[1].rating.high
    assert sum(one.rating.mean for one in three.standings) == pytest.approx(0, abs=0.01)
    assert three.games == 3 * 48
    for one in three.standings:
        row = three.cross_table[one.entrant]
        assert row[one.entrant] is None
        assert (one.record.games, one.record.wins) == (96, sum(record.wins for record in row if record))
    assert three.cross_table[0][1] == three.cross_table[1][0].reversed()


def test_names_stay_text_in_the_picture_and_the_spreadsheet(three, tmp_path):
    for kind in ("svg", "csv", "json"):
        three.save(tmp_path / f"table.{kind}")
    texts = [element.text for element in ElementTree.parse(tmp_path / "table.svg").iter()]
    assert texts.count("=$a$ <b>") == 2
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["Escort"] * 2 + ["Raiders"] * 2 + ["'=$a$ <b>"] * 2
    assert json.loads((tmp_path / "table.json").read_text("utf-8")) == three.to_dict()
    assert three.figure().axes[0].images[0].get_array()[0, 2] == three.cross_table[1][2].score.mean


def test_players_meet_on_level_terms_in_a_lopsided_battle():
    lopsided = {"rules": "helldorado-1635", "sides": [ABBOT, RAIDERS]}
    result = tournament(lopsided, 40, seed=1, players=["heuristic", "heuristic"])
    assert result.names == ("heuristic/2 1", "heuristic/2 2")
    assert 18 <= result.standings[0].record.wins <= 22


def test_players_are_ranked_on_lists_and_battles_together():
    result = tournament([RAIDERS, BATTLE], 40, seed=1, players=["random", "heuristic/2", "heuristic/1"])
    assert [one.name for one in result.standings] == ["heuristic/2", "heuristic/1", "random/1"]
    legion = tournament(CELL, 8, seed=1, players=["random", "heuristic"], **ONE_SETTING)
    assert legion.standings[0].name == "heuristic/2"


def test_a_comparison_stops_once_it_is_decided_and_resumes(tmp_path):
    def compare(**options):
        return tournament([ESCORT, RAIDERS], until_decided=True, **options)

    calls = []
    result = compare(seed=1, out=tmp_path, progress=lambda *call: calls.append(call))
    assert (result.verdict, calls[-1]) == ("second", (result.games, result.games))
    assert result.games < 100
    assert result.signature == tournament([ESCORT, RAIDERS], result.games, seed=1).signature
    assert result.standings[0].score.low < result.standings[0].record.score.low
    again = compare(out=tmp_path)
    assert (result_of(again), again.resumed) == (result_of(result), result.games)


def test_equals_are_even_or_undecided():
    assert tournament([ESCORT, ESCORT], seed=1, until_decided=True, margin=0.15).verdict == "even"
    short = tournament([ESCORT, ESCORT], 50, seed=1, until_decided=True)
    assert (short.verdict, short.games) == ("undecided", 50)


@pytest.mark.parametrize(
    ("lists", "options", "cause"),
    [
        ([ABBOT], {}, "two or more army lists"),
        ([ABBOT, BATTLE], {}, "two or more army lists"),
        ([ABBOT] * 33, {}, "lists.*32"),
        ([PATROL, CELL, CELL | {"units": ["Nobody"]}], {}, "Nobody"),
        ([ABBOT] * 3, {"until_decided": True}, "there are 3"),
        ([ABBOT] * 2, {"margin": 5}, "margin"),
        ([ABBOT], {"players": [never_plays, "heuristic", "heuristik"]}, "heuristik"),
        ([BATTLE], {"players": [never_plays] * 2, "tables": "Ash Plain"}, "a battle has its own"),
    ],
)
def test_bad_input_is_refused_before_any_game(lists, options, cause):
    with pytest.raises(Error, match=cause):
        tournament(lists, 4, **{"players": never_plays} | options)


def test_the_command(cli, tmp_path):
    arguments = ("tournament", LANTERNS, REAVERS, "--seed", 1)
    result = json.loads(cli(*arguments, "--games", 16, "--json", "-o", tmp_path / "map.png").out)
    assert sorted(one["name"] for one in result["standings"]) == ["Lantern Procession", "Toll Reavers"]
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Score against" in cli(*arguments, "--games", 16).out
    assert "heuristic/2 is better" in cli(*arguments, "--players", "random,heuristic", "--until-decided").out
    refused = cli(*arguments, "--games", 10**9, "-o", tmp_path / "map.png" / "map.png")
    assert (refused.status, "cannot be written" in refused.err) == (2, True)
