"""The slips and guesses of somebody who has not read the manual."""

import json
from pathlib import Path

import pytest

import enfilade
from enfilade.play import play_games

ABBOT, REAVER = "Lantern Abbot", "Tithe Reaver"
PROFILES, HOUSE_RULES = "helldorado-profiles.csv", "helldorado-house-rules.toml"


@pytest.fixture(autouse=True)
def _among_the_examples(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "examples")


def exchange(attacker, defender):
    return {"rules": "helldorado-1635", "attacker": attacker, "defender": defender}


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ((ABBOT, REAVER), {}),
        ((ABBOT, REAVER), {"rules": "helldorado-1635"}),
        ((ABBOT, REAVER), {"rules": HOUSE_RULES}),
        (("Salt Captain", "Brine Gunner"), {"cards": PROFILES}),
    ],
)
def test_an_exchange_between_profiles_is_the_first_of_their_duel(cli, names, options):
    flags = [f"--{key}={value}" for key, value in options.items()]
    expected = enfilade.duel(*names, **options).exchange
    assert json.loads(cli("odds", *names, *flags, "--json").out) == enfilade.odds(expected).to_dict()
    assert cli("roll", *names, *flags).status == 0


def test_a_scenario_names_a_profile_and_overrides_it(cli):
    given = exchange({"unit": "Salt Captain", "def": 6, "abilities": {"fanatic": True}}, {"unit": REAVER})
    captain = enfilade.load(given, cards=PROFILES).to_dict()["attacker"]
    assert (captain["cbt"], captain["defense"]) == (6, 6)
    assert set(captain["abilities"]) == {"leader", "master_at_arms", "fanatic"}
    done = cli("odds", "helldorado-exchange.toml", "--set", "attacker.def=2", "--json")
    assert json.loads(done.out)["scenario"]["attacker"]["defense"] == 2


def test_an_exchange_of_bare_names_is_refused():
    with pytest.raises(enfilade.Error, match=r"neither fighter has any stats.*unit"):
        enfilade.load(exchange({"name": ABBOT}, {"name": REAVER}))


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("cards show Lantern Abbot", 0, "Lantern Abbot (Hell Dorado)"),
        ("cards search abbot", 0, "Lantern Abbot (Hell Dorado)"),
        (f"cards show salt --cards {PROFILES}", 0, "life 13"),
        ("odds legion-2026-battle.toml", 2, "`simulate`"),
        ("odds helldorado-battle.toml", 2, "`simulate`"),
        ("odds focus.toml", 2, "`focus` takes it"),
        ("odds lists/rebel.txt", 2, "`check`"),
        ("odds Stormtroopers", 2, "enfilade.legion.attack"),
        ("focus attack.toml", 2, "`odds`"),
        ("simulate companies/lanterns.toml", 2, "`simulate` takes two"),
        (f"simulate {HOUSE_RULES}", 2, "`--rules`"),
        ("check legion-2026-battle.toml", 2, "`simulate`"),
        ("check helldorado-battle.toml", 2, "`simulate`"),
        (
            "matchup companies/lanterns.toml companies/reavers.toml",
            0,
            "Lantern Procession against Toll Reavers",
        ),
        ("matchup emp.tx lists/rebel.txt", 2, "emp.tx: cannot be read"),
        (f"duel {PROFILES}", 2, "`--cards`"),
        (f"cards import {PROFILES}", 2, "Hell Dorado profiles"),
        ("odds Stormtroopers Vader --range 2 --melee", 2, "both in melee and at range 2"),
        ("odds Stormtroopers+DLT-19+HH-12 Vader", 0, "too few heavy weapon slots"),
        ("compare Stormtroopers+Scopes --against Vader", 0, "`--aim 1`"),
    ],
)
def test_the_answer_points_the_way(cli, command, status, said):
    done = cli(*command.split())
    assert done.status == status
    assert said in " ".join((done.out + done.err).split())


def test_an_option_overrides_a_files_range_or_melee(cli, tmp_path):
    path = tmp_path / "attack.toml"
    sides = 'rules = "legion-2026"\nattacker.unit = "Stormtroopers"\ndefender.unit = "Vader"\n'
    for written, option, said in (
        ("range = 2", "--melee", "in melee"),
        ("melee = true", "--range=3", "range 3"),
    ):
        path.write_text(sides + written)
        assert said in cli("odds", path, option).out


@pytest.mark.parametrize(
    ("battle", "other", "usual"),
    [
        ("helldorado-battle.toml", f"cards.{ABBOT}.def", f"cards.{ABBOT}.defense"),
        ("legion-2026-battle.toml", "cards.Stormtroopers.cost", "cards.Stormtroopers.points"),
        ("legion-2026-battle.toml", "cards.Stormtroopers.wounds", "cards.Stormtroopers.health"),
    ],
)
def test_a_change_takes_the_spellings_that_a_file_does(battle, other, usual):
    loaded = enfilade.load_battle(battle)
    assert loaded.changed({other: 2}) == loaded.changed({usual: 2}) != loaded


def test_games_come_as_flat_columns():
    result = enfilade.simulate("helldorado-battle.toml", 3, seed=1, threads=1)
    columns = result.columns()
    rows = play_games("helldorado-battle.toml", 3, seed=1, threads=1, flat=True)
    assert {column.shape for column in rows.values()} == {(3,)}
    assert columns["damage"] == pytest.approx([rows[f"damage.{name}"].mean() for name in columns["unit"]])
    assert min(columns["damage_low"]) == 0


def test_a_battle_tells_namesakes_apart_by_title():
    data = enfilade.load_battle("legion-2026-battle.toml").to_dict()
    team = data["cards"]["Rebel Commandos"] | {"id": "team", "title": "Strike Team"}
    sides = [{"units": ["Rebel Commandos", "Team"]}, {"units": ["Stormtroopers"]}]
    battle = enfilade.load_battle({"rules": "legion-2026", "cards": {"Team": team}, "sides": sides})
    assert [unit.name for unit in battle.units[:2]] == ["Rebel Commandos", "Rebel Commandos, Strike Team"]
    assert enfilade.load_battle(battle.to_dict()).units == battle.units


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (enfilade.helldorado.load_profiles, "name,def,pv\nImp,3,13-Apr\n"),
        (enfilade.cards.load, "name,points\nStormtroopers,04/03/2026\n"),
    ],
)
def test_a_cell_that_became_a_date_is_called_one(read, text, tmp_path):
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(enfilade.Error, match="made a date of"):
        read(tmp_path / "mine.csv")
