import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet as pq
import pytest

import enfilade
from enfilade import Error, legion, simulate_lists
from enfilade.contests import armies, settings
from enfilade.helldorado import layouts
from enfilade.legion.lists.writing import as_export
from enfilade.runs.store import read_manifest
from tests.contests.support import (
    ABBOT,
    CELL,
    EMPIRE,
    ESCORT,
    LANTERNS,
    ONE_SETTING,
    PATROL,
    RAIDERS,
    REAVERS,
    REBELS,
    never_plays,
)
from tests.runs.support import result_of


def test_each_list_has_each_seat_and_edge_of_each_table_equally_often(tmp_path):
    run = simulate_lists(ABBOT, RAIDERS, 64, seed=1, out=tmp_path)
    fixtures = read_manifest(tmp_path)["job"]["fixtures"]
    rows = pq.read_table(tmp_path).to_pylist()
    places = Counter((*fixtures[row["fixture"]].values(), row["swapped"]) for row in rows)
    assert list(places.values()) == [4] * (4 * len(layouts.TABLES))
    assert [row["game"] for row in rows] == list(range(64))
    assert len({row["hash"] for row in rows}) == 64
    assert run.wins[1] >= 60
    assert [unit.name for unit in run.units if unit.side == 0] == ["Lantern Abbot"]


def test_a_row_is_in_the_order_of_the_lists_whichever_sat_first(tmp_path):
    run = simulate_lists(ESCORT, RAIDERS, 4, seed=2, out=tmp_path, players=("heuristic", "random"))
    for row in pq.read_table(tmp_path).to_pylist():
        replay = run.replay(row["game"])
        battle, outcome = replay.battle, replay.outcome
        mine = battle.sides.index("Escort")
        assert mine == row["game"] // 2
        assert replay.players[mine] == "heuristic/2"
        assert (row["first_score"], row["second_score"]) == (outcome.score[mine], outcome.score[1 - mine])
        assert row["winner"] == (-1 if outcome.winner is None else outcome.winner != mine)
        assert [row[f"damage.{unit.name}"] for unit in battle.units] == list(outcome.damage)
        assert row["first_points_left"] == sum(
            battle.to_dict()["cards"][unit.name.rstrip(" 12")]["cost"]
            for unit, survived in zip(battle.units, outcome.survived, strict=True)
            if survived and unit.side == mine
        )


@pytest.mark.parametrize("format", ["standard", "recon"])
def test_the_schedule_is_balanced(format):
    entered = armies.read([PATROL, CELL], armies.Reading(None, None, format, False))
    places = settings.for_armies(entered, None, None)
    objectives, tables = legion.missions.objectives(format), legion.missions.tables(format)
    assert sorted((one.mission, one.table) for one in places) == sorted(
        (o, t) for o in objectives for t in tables
    )
    assert {one.battle["mission"]["secondary"] for one in places} == set(legion.missions.secondaries(format))
    for key in ("mission", "table"):
        seats = Counter((getattr(places[n], key), flipped) for n, flipped in settings.seatings(places))
        assert len(set(seats.values())) == 1


def test_recon_lists_play_recons_missions_and_the_parts_add_up():
    run = simulate_lists(PATROL | {"battle_cards": ["Cunning Deployment"]}, CELL, 27, seed=1)
    assert set(run.missions) == set(legion.missions.objectives("recon"))
    assert set(run.tables) == set(legion.missions.tables("recon"))
    for parts in (run.missions, run.tables):
        assert tuple(map(sum, zip(*parts.values(), strict=True))) == run.record
    assert (run.games, run.wins, run.draws) == (27, (run.record.wins, run.record.losses), run.record.draws)
    sides = [side for game in (0, 2, 4, 8) for side in run.replay(game).battle.to_dict()["sides"]]
    advantages = {name: {side["advantage"] for side in sides if side["name"] == name} for name in run.sides}
    assert advantages["Patrol"] == {"Cunning Deployment"}
    assert len(advantages["Cell"]) > 1


def test_tie_breaks_are_the_wins_on_level_scores(tmp_path):
    run = simulate_lists(CELL, CELL, 60, seed=1, out=tmp_path, players="heuristic/1", **ONE_SETTING)
    rows = pq.read_table(tmp_path).to_pylist()
    assert 0 < run.tie_breaks == sum(row["tie_break"] for row in rows) < 60
    assert all(
        row["first_score"] == row["second_score"] and row["winner"] >= 0 for row in rows if row["tie_break"]
    )


@pytest.mark.threads
def test_the_result_is_the_same_however_it_is_run(tmp_path):
    def run(**options):
        return simulate_lists(
            ESCORT, RAIDERS, 101, **{"seed": 3, "check": 6, "check_with": "search@2"} | options
        )

    expected = result_of(run(threads=1))
    with ThreadPoolExecutor(2) as pool:
        assert result_of(run(executor=pool, shard_size=7)) == expected
    assert result_of(pickle.loads(pickle.dumps(run(threads=3, out=tmp_path, shard_size=40)))) == expected
    next(tmp_path.glob("shard-040*")).unlink()
    again = run(seed=None, out=tmp_path)
    assert (result_of(again), again.resumed) == (expected, 67)
    assert len(pq.read_table(tmp_path)) == 101
    with pytest.raises(Error, match="different job"):
        simulate_lists(ESCORT, ABBOT, 101, out=tmp_path)
    halves = (simulate_lists(ESCORT, RAIDERS, n, seed=3, start=start) for start, n in ((0, 33), (33, 68)))
    assert sum(int(half.signature, 16) for half in halves) % 2**64 == int(expected["signature"], 16)


def test_a_check_tells_when_other_play_reverses_the_verdict():
    run = simulate_lists(
        RAIDERS, ESCORT, 80, seed=1, players=("random", "heuristic"), check=40, check_with="heuristic"
    )
    assert (run.check.player, run.check.record.games, run.check.verdict) == ("heuristic/2", 40, "reversed")
    assert run.check.shift.mean == pytest.approx(run.check.record.score.mean - run.record.score.mean)


@pytest.mark.parametrize(
    ("first", "second", "options", "cause"),
    [
        (PATROL, CELL | {"units": ["Luke Skywalkr"]}, {}, "Luke Skywalkr.*--partial.*Luke Skywalker"),
        (PATROL, RAIDERS, {}, "Patrol is for legion-2026, and Raiders is for helldorado"),
        (PATROL, REBELS, {}, "Patrol is a recon list, and Rebel starter army is a standard one"),
        (PATROL, "nowhere.json", {}, "nowhere.json"),
        (PATROL, CELL, {"missions": "Breakthrough"}, "missions.*Bunker Assault"),
        (PATROL, CELL, {"tables": ["Moon"]}, "tables"),
        (PATROL, CELL | {"units": ["Rebel Troopers"]}, {"strict": True}, "not legal: Cell"),
        (ABBOT, {"fighters": ["Gaf Hand"]}, {}, "Gaff Hand"),
        (ABBOT, RAIDERS | {"switches": {"turns": 2}}, {}, "change the rules in different ways"),
        (ABBOT, RAIDERS, {"check": 2, "check_with": "serch"}, "search"),
        (ABBOT, RAIDERS, {"check": 2, "check_with": "search@0"}, "budget"),
        (ABBOT, RAIDERS, {"check": -1}, "check"),
    ],
)
def test_bad_input_is_refused_before_any_game(first, second, options, cause):
    with pytest.raises(Error, match=cause):
        simulate_lists(first, second, 4, players=never_plays, **options)


def test_cautions_come_before_any_game_and_before_the_win_rate(cli, tmp_path):
    broken = CELL | {"units": ["Luke Skywalker + Old Gadget", "Rebel Troopers"]}
    told = []
    with pytest.raises(AssertionError, match="a game was played"):
        simulate_lists(PATROL, broken, 2, players=never_plays, partial=True, warn=told.append, **ONE_SETTING)
    assert "Old Gadget" in told[0].unmodelled[0]
    assert "Cell: 1 corps unit, and the least allowed is 2" in told[0].problems
    for name, army in (("a.json", PATROL), ("b.json", broken)):
        (tmp_path / name).write_text(json.dumps(army))
    out = cli("simulate", tmp_path / "a.json", tmp_path / "b.json", "--games", 8, "--partial").out
    assert out.index("Old Gadget") < out.index("Not legal") < out.index("%") < out.index("tie-break decided")


def test_the_command_has_the_keys_of_a_battles_simulation(cli, tmp_path):
    replay = tmp_path / "game.jsonl"
    arguments = ("--games", 6, "--seed", 1, "--json", "--swap", "--save-replay", 3, replay)
    result = json.loads(cli("simulate", REBELS, EMPIRE, *arguments).out)
    assert result.keys() > enfilade.simulate(enfilade.replay(replay).battle, 1).to_dict().keys()
    assert result_of(json.dumps(result)) == result_of(simulate_lists(REBELS, EMPIRE, 6, seed=1))
    shown = cli("simulate", LANTERNS, REAVERS, "--games", 16, "--check", 2, "--check-with", "random").out
    assert "In 2 games played by random/1" in shown
    assert "Dead Town" in shown
    assert "`simulate` takes two" in cli("simulate", REBELS).err
    assert "is for two lists" in cli("simulate", REBELS, "--check", 4).err


def test_drafts_of_one_list_go_by_their_files(tmp_path):
    for name in ("old", "new"):
        (tmp_path / f"{name}.json").write_text(json.dumps(ABBOT))
    assert simulate_lists(tmp_path / "old.json", tmp_path / "new.json", 1).sides == ("old", "new")
    assert simulate_lists(ABBOT, ABBOT, 1).sides == ("Abbot 1", "Abbot 2")


def test_the_older_rules_play_for_points():
    lists = ({"units": [name]} for name in ("Stormtroopers", "Rebel Troopers"))
    run = simulate_lists(*lists, 2, rules="legion-2018")
    assert (run.battle.rules, list(run.missions)) == ("legion-2018", ["Points destroyed"])


@pytest.mark.bulk
def test_builders_lists_reach_the_table_and_a_saved_file_whole(outside_data):
    cards = enfilade.cards.load(outside_data / "cards/legionhq/cards.json")
    paths = sorted((outside_data / "lists").glob("*.json"))
    for first, second in zip(paths, paths[1:] + paths[:1], strict=True):
        listed = legion.read_list(first, cards=cards)
        again = legion.read_list(as_export(listed), cards=cards)
        assert (again.fielded(), again.commands) == (listed.fielded(), listed.commands)
        played = simulate_lists(first, second, 2, cards=cards).battle.to_dict()["sides"][0]
        alone = {"rules": "legion-2026", "sides": [{"list": str(first)}, {"list": str(second)}]}
        direct = enfilade.load_battle(alone, cards=cards).to_dict()["sides"][0]
        assert (played["units"], played["hand"]) == (direct["units"], direct["hand"])
