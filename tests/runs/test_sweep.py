import csv
import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import enfilade
from enfilade.play import play_games
from tests.runs.support import BATTLE, EXCHANGE, LEGION_BATTLE, result_of, shard_files

pytestmark = pytest.mark.threads

W1 = {"rules": "legion-2026", "attacker": {"dice": {"black": 4}}, "defender": {"defense": "red"}}
NAMED = {
    "rules": "legion-2026",
    "range": 2,
    "attacker": {"unit": "Stormtroopers"},
    "defender": {"unit": "Rebel Troopers"},
}


def means(swept, measure="wounds"):
    return [cell.measures[measure].mean for cell in swept.cells]


def test_each_cell_is_the_simulation_of_its_battle(battle):
    grid = {"switches.turns": range(2, 4), "switches.natural_rolls": np.array([False, True])}
    swept = enfilade.sweep(battle, grid, 30, seed=3, swap=True)
    assert [tuple(cell.values.values()) for cell in swept.cells] == [
        (2, False),
        (2, True),
        (3, False),
        (3, True),
    ]
    for cell in swept.cells:
        alone = enfilade.simulate(battle.changed(cell.values), 30, seed=3, swap=True)
        assert (cell.signature, cell.measures, cell.provenance) == (
            alone.signature,
            alone.measures,
            alone.provenance,
        )
    assert result_of(pickle.loads(pickle.dumps(swept))) == result_of(swept)


def test_differences_are_paired_game_by_game(battle):
    first, other = enfilade.sweep(battle, {"switches.turns": [4, 5]}, 300, seed=3).cells
    scores = [play_games(battle.changed(cell.values), 300, seed=3)["score"][:, 0] for cell in (first, other)]
    gaps, found = scores[1] - scores[0], other.differences["first_score"]
    assert first.differences == {}
    assert found.mean == pytest.approx(gaps.mean())
    assert found.high - found.mean == pytest.approx(1.9679 * gaps.std(ddof=1) / 300**0.5, rel=1e-4)


def test_a_value_that_changes_nothing_shows_no_difference_at_all(battle):
    first, other = enfilade.sweep(battle, {"title": ["One", "Two"]}, 50, seed=3).cells
    assert first.measures["first_score"].low < first.measures["first_score"].high
    assert other.differences["first_score"] == (0, 0, 0)


def test_a_card_value_of_a_legion_battle_can_be_swept():
    weak, tough = enfilade.sweep(LEGION_BATTLE, {"cards.Snowtroopers.health": [1, 9]}, 40, seed=1).cells
    assert weak.signature == enfilade.simulate(LEGION_BATTLE, 40, seed=1).signature
    assert tough.differences["survived.Snowtroopers"].mean > 0


def test_cells_may_field_different_units_and_still_resume(battle, tmp_path):
    grid = {"sides.1": [{"fighters": ["Tithe Reaver"]}, {"fighters": ["Tithe Reaver", "Hush Widow"]}]}
    swept = enfilade.sweep(battle, grid, 20, seed=1, shard_size=8, out=tmp_path)
    assert "damage.Tithe Reaver" in swept.cells[1].differences
    assert "damage.Hush Widow" in swept.cells[1].measures.keys() - swept.cells[1].differences.keys()
    assert pd.read_parquet(tmp_path).groupby("cell")["damage.Hush Widow"].count().tolist() == [0, 20]
    shard_files(tmp_path)[1].unlink()
    again = enfilade.sweep(battle, grid, 20, out=tmp_path)
    assert (again.resumed, result_of(again)) == (12, result_of(swept))
    with pytest.raises(enfilade.Error, match="cells"):
        enfilade.sweep(battle, {"switches.turns": [2]}, 20, out=tmp_path)


def test_an_attack_is_swept_exactly():
    swept = enfilade.sweep(W1, {"attacker.dice.black": [4, 8], "defender.defense": ["red", "white"]})
    assert means(swept) == pytest.approx([1, 5 / 3, 2, 10 / 3])
    assert swept.cells[2].differences["wounds"] == pytest.approx((1, 1, 1))
    assert (swept.games, swept.seed) == (None, None)


def test_a_path_may_lead_into_a_table_that_the_scenario_leaves_out():
    swept = enfilade.sweep(enfilade.load(W1), {"attacker.keywords.pierce": [0, 4]}, at_least=4)
    assert means(swept) == pytest.approx([1, 2])
    assert means(swept, "at_least") == pytest.approx([4**-4, 2**-4])
    assert means(enfilade.sweep(W1, {"Attacker.Keywords.Pierce": [4]})) == pytest.approx([2])


def test_the_rule_set_can_be_swept():
    scenario = W1 | {"defender": {"defense": "red", "cover": "heavy"}}
    editions = ["legion-2018", "legion-2026"]
    expected = [enfilade.odds(enfilade.load(scenario | {"rules": rules})).wounds.mean for rules in editions]
    assert means(enfilade.sweep(scenario, {"rules": editions})) == expected
    assert means(enfilade.sweep(enfilade.load(scenario), {"rules": editions})) == expected
    assert expected[0] != expected[1]


def test_a_card_value_of_a_named_attack_can_be_swept(tmp_path):
    # Four white dice, each of which hits on 3 sides of 8 with the surge, against a save of 1 in 3.
    assert means(
        enfilade.sweep(NAMED, {"cards.Stormtroopers.attack_surge": ["hit", "none"]})
    ) == pytest.approx([1, 2 / 3])
    (tmp_path / "mine.toml").write_text('[[units]]\nname = "Rebel Troopers"\ndefense = "red"')
    swept = enfilade.sweep(NAMED, {"cards.stormtroopers.minis": [4, 2]}, cards=tmp_path / "mine.toml")
    assert means(swept) == pytest.approx([0.5, 0.25])
    assert means(enfilade.sweep(NAMED, {"range": [2]})) == pytest.approx([1])


@pytest.mark.parametrize(
    ("source", "grid", "measure"),
    [(W1, {"attacker.aim": [0, 1]}, "wounds"), (EXCHANGE, {"defender.def": [3, 4]}, "damage_to_defender")],
)
def test_rolled_cells_agree_with_exact_ones_however_they_are_sharded(source, grid, measure, tmp_path):
    exact = enfilade.sweep(source, grid, at_least=2).cells[1]
    rolled = enfilade.sweep(source, grid, 20_000, seed=1, at_least=2)
    for name in (measure, "at_least"):
        gap = rolled.cells[1].differences[name]
        assert gap.mean == pytest.approx(exact.differences[name].mean, abs=gap.high - gap.low)
        assert gap.low > 0 or gap.high < 0
    with ThreadPoolExecutor(2) as pool:
        for resumed in (0, 20_000):
            again = enfilade.sweep(
                source, grid, 20_000, seed=1, at_least=2, executor=pool, shard_size=3001, out=tmp_path
            )
            assert (again.resumed, result_of(again)) == (resumed, result_of(rolled))


@pytest.mark.parametrize(
    ("source", "grid", "options", "cause"),
    [
        (W1, {}, {}, "at least one path"),
        (W1, {"attacker.aim": 2}, {}, "must be a list"),
        (W1, {"attacker.aim": []}, {}, "at least one value"),
        (W1, {"attacker.aim": range(10**12)}, {}, "limit of 2,000"),
        (W1, {"attacker.aim": [object()]}, {}, "cannot be set"),
        (W1, {"attacker.aim": [1], "Attacker.AIM": [2]}, {}, "already set"),
        (W1, {"attacker.aimm": [1]}, {}, "Did you mean 'aim'"),
        (W1, {"attacker.aim": [1, -1]}, {}, "the cell attacker.aim=-1"),
        (W1, {"cards.Stormtroopers.health": [1]}, {}, "names no unit"),
        (W1, {"attacker.aim": [1]}, {"swap": True}, "is for a battle"),
        (W1, {"attacker.aim": [1]}, {"seed": 1}, "needs `games`"),
        (W1, {"attacker.aim": [1]}, {"play": "slow"}, "play"),
        (NAMED, {"cards.Stormtrupers.health": [1]}, {}, "Did you mean 'Stormtroopers'"),
        (NAMED, {"cards.Stormtroopers.helth": [1]}, {}, "Did you mean 'health'"),
        (EXCHANGE, {"attacker.abilities.juggling": [1]}, {"strict": True}, "not modelled"),
        (BATTLE, {"switches.turns": [2]}, {"play": "best"}, "not a battle"),
        (BATTLE, {"switches.turn": [2]}, {}, "Did you mean 'turns'"),
        (3, {"attacker.aim": [1]}, {}, "a battle or a scenario"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(source, grid, options, cause):
    with pytest.raises(enfilade.Error, match=cause):
        enfilade.sweep(source, grid, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("attacker.cbt=3..5", [3, 4, 5]),
        (" attacker.modifier = 1..-1", [1, 0, -1]),
        ("attacker.charge=true,false", [True, False]),
        ("attacker.cursed=0, 2/3", [0, "2/3"]),
        ("attacker.damage=[1,2,3,4,5],[2,3,4,5,6]", [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6]]),
    ],
)
def test_the_command_reads_values(cli, text, expected):
    cells = json.loads(cli("sweep", EXCHANGE, "--vary", text, "--json").out)["cells"]
    assert [value for cell in cells for value in cell["values"].values()] == expected


def test_the_command_prints_a_table_or_csv(cli, battle):
    command = ("sweep", BATTLE, "--vary", "switches.turns=2,3", "--games", 20, "--seed", 1)
    cell = enfilade.sweep(battle, {"switches.turns": [2, 3]}, 20, seed=1).cells[1]
    assert f"{cell.differences['first_wins'].high:+.4f}" in cli(*command).out
    assert f"{cell.measures['rounds'].mean:.4f}" in cli(*command, "--measure", "Rounds").out
    rows = {
        (row["switches.turns"], row["measure"]): row
        for row in csv.DictReader(io.StringIO(cli(*command, "--csv").out))
    }
    assert float(rows["3", "rounds"]["difference"]) == cell.differences["rounds"].mean


@pytest.mark.parametrize(
    "options",
    [
        ["--vary", "x"],
        ["--vary", "shot=true", "--vary", "shot=false"],
        ["--vary", "shot=false", "--measure", "x"],
    ],
)
def test_the_command_refuses_bad_options(cli, options):
    assert cli("sweep", EXCHANGE, *options).status == 2


def test_one_keyword_of_a_card_can_be_varied():
    swept = enfilade.sweep(NAMED, {"cards.Stormtroopers.keywords.critical": [0, 4]})
    written = [NAMED | {"attacker": {"unit": "Stormtroopers", "keywords": {"critical": x}}} for x in (0, 4)]
    in_cover = {"defender.cover": ["heavy"]}
    assert means(swept) == [enfilade.odds(one).wounds.mean for one in written]
    plain, critical = means(
        enfilade.sweep(NAMED, in_cover | {"cards.Stormtroopers.keywords.critical": [0, 4]})
    )
    assert critical > plain
    keener = enfilade.load_battle(LEGION_BATTLE).changed({"cards.Stormtroopers.keywords.precise": 3})
    assert "Precise 3" in json.dumps(keener.to_dict())


def test_a_card_that_takes_no_part_is_refused():
    with pytest.raises(enfilade.Error, match="takes no part"):
        enfilade.sweep(NAMED, {"cards.Snowtroopers.minis": [1, 6]})


def units_by_cell(cells):
    return [
        {name.partition(".")[2] for name in cell["measures"] if name.startswith("damage.")} for cell in cells
    ]


def test_a_swept_list_replaces_the_army(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Stormtroopers\nSnowtroopers\n")
    (tmp_path / "b.txt").write_text("Snowtroopers\n")
    lists = f"sides.Empire.list={tmp_path / 'a.txt'},{tmp_path / 'b.txt'}"
    done = cli("sweep", LEGION_BATTLE, "--vary", lists, "--games", 2, "--json")
    rebels = {unit.name for unit in enfilade.load_battle(LEGION_BATTLE).units if unit.side == 0}
    assert [units - rebels for units in units_by_cell(json.loads(done.out)["cells"])] == [
        {"Stormtroopers", "Snowtroopers"},
        {"Snowtroopers"},
    ]


def test_a_card_of_a_swept_list_can_be_varied_too(tmp_path):
    (tmp_path / "a.txt").write_text("Stormtroopers\n")
    grid = {"cards.Stormtroopers.health": [1, 9], "sides.Empire.list": [str(tmp_path / "a.txt")]}
    frail, tough = enfilade.sweep(LEGION_BATTLE, grid, 20, seed=1).cells
    assert frail.measures["survived.Stormtroopers"].mean < tough.measures["survived.Stormtroopers"].mean


def test_a_swept_upgrade_is_found_in_the_cards_given(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[upgrades]]\nname = "Long Scope"\nslot = "gear"\npoints = 3\nkeywords = ["Sharpshooter 2"]\n'
    )
    vary = 'sides.Rebels.units.2.upgrades=[],["Long Scope"]'
    done = cli(
        "sweep", LEGION_BATTLE, "--vary", vary, "--cards", tmp_path / "mine.toml", "--games", 20, "--json"
    )
    bare, scoped = json.loads(done.out)["cells"]
    assert bare["signature"] != scoped["signature"]
