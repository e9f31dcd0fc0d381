import json
import shutil
import subprocess
import sys

import pytest

import enfilade
from enfilade import baseline
from enfilade.baseline import stored
from tests.runs.support import BATTLE, EXCHANGE, FORMATS

pytestmark = pytest.mark.threads

RAW = 'rules = "legion-2026"\n[attacker]\ndice = { black = 4 }\n[defender]\ndefense = "red"\n'
NAMED = 'rules = "legion-2026"\n[attacker]\nunit = "Stormtroopers"\n[defender]\nunit = "Rebel Troopers"\n'
RED_SAVE = '[[units]]\nname = "Rebel Troopers"\ndefense = "red"\n'


@pytest.fixture
def folder(tmp_path):
    suite = tmp_path / "suite"
    (suite / "legion").mkdir(parents=True)
    (suite / "legion/raw.toml").write_text(RAW)
    (suite / "legion/named.toml").write_text(NAMED)
    shutil.copy(EXCHANGE, suite / "exchange.toml")
    return suite


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def moved(report):
    return {(move.file, move.answer): move for move in report.moves}


def test_a_fresh_baseline_passes_and_records_the_same_again(cli, folder):
    assert cli("baseline", "record", folder).status == 0
    text = (folder / stored.NAME).read_text()
    assert '        "wounds.mean": 1.0,\n' in text
    done = cli("baseline", "check", folder, "--tolerance", 0)
    assert (done.status, done.out) == (0, "Nothing moved in 3 files.\n")
    assert baseline.record(folder).to_dict() == json.loads(text)
    assert (folder / stored.NAME).read_text() == text


def test_a_check_says_what_moved_and_by_how_much(cli, folder):
    baseline.record(folder)
    edit(folder / "legion/raw.toml", "black = 4", "black = 5")
    done = cli("baseline", "check", folder)
    assert done.status == 1
    assert "legion/raw.toml\n  wounds.mean: 1 -> 1.25 (+0.25)\n" in done.out
    report = baseline.check(folder)
    assert {move.file for move in report.moves} == {"legion/raw.toml"}
    assert moved(report)["legion/raw.toml", "wounds.pmf.5"].change == pytest.approx(4**-5)
    assert json.loads(cli("baseline", "check", folder, "--json").out) == report.to_dict()
    assert not baseline.check(folder, tolerance=0.249)
    assert baseline.check(folder, tolerance=0.5)


def test_a_battle_is_pinned_and_has_a_tolerance_of_its_own(folder):
    shutil.copy(BATTLE, folder / "battle.toml")
    shutil.copytree(BATTLE.parent / "companies", folder / "companies")
    recorded = baseline.record(folder, games=30, seed=4)
    assert (
        recorded.files["battle.toml"].signature == enfilade.simulate(BATTLE, 30, seed=4, swap=True).signature
    )
    assert recorded.skipped == tuple(
        sorted(f"companies/{f.name}" for f in (folder / "companies").glob("*.toml"))
    )
    assert baseline.check(folder, threads=1, tolerance=0)
    assert baseline.record(folder) == recorded
    edit(folder / "battle.toml", "[effects]", "[switches]\nturns = 1\n[effects]")
    rounds = moved(baseline.check(folder))["battle.toml", "rounds"]
    assert rounds.now == 1
    assert abs(rounds.change) > rounds.noise
    loose = baseline.check(folder, battle_tolerance=1000)
    assert (loose.passed, loose.notes) == (True, ("battle.toml: the same seed now plays other games",))


def test_every_example_can_be_pinned(tmp_path):
    folder = shutil.copytree(BATTLE.parent, tmp_path / "examples")
    recorded = baseline.record(folder, games=2).files
    assert {"attack.toml", "helldorado-exchange.toml", "legion-2018-battle.toml"} < set(recorded)
    assert recorded["focus.toml"].answers["kill_chance"] == pytest.approx(
        enfilade.focus(folder / "focus.toml").kill_chance
    )
    assert baseline.check(folder, tolerance=0)


def test_only_the_cards_that_the_baseline_names_are_used(cli, folder, tmp_path):
    (tmp_path / "red.toml").write_text(RED_SAVE)
    cli("baseline", "record", folder)
    before = (folder / stored.NAME).read_text()
    enfilade.cards.import_file(tmp_path / "red.toml")
    assert cli("baseline", "check", folder).status == 0
    cli("baseline", "record", folder)
    assert (folder / stored.NAME).read_text() == before
    assert "wounds.mean: 1 -> 0.5" in cli("baseline", "check", folder, "--cards", tmp_path / "red.toml").out


def test_card_files_move_with_the_folder_and_only_their_effects_count(cli, folder, tmp_path):
    (folder / "cards.toml").write_text(RED_SAVE)
    assert baseline.record(folder, cards=folder / "cards.toml").cards == ("cards.toml",)
    folder = folder.rename(tmp_path / "elsewhere")
    (folder / "cards.toml").write_text(RED_SAVE + '[[units]]\nname = "Stormtroopers"\npoints = 1\n')
    assert baseline.check(folder)
    edit(folder / "cards.toml", '"red"', '"white"')
    assert moved(baseline.check(folder))["legion/named.toml", "wounds.mean"].change == pytest.approx(0.5)
    (folder / "cards.toml").unlink()
    assert cli("baseline", "check", folder).status == 2
    assert cli("baseline", "record", folder, "--cards", "builtin").status == 0
    assert baseline.check(folder)


def test_a_file_that_is_gone_new_or_refused_fails_the_check(cli, folder):
    baseline.record(folder)
    (folder / "exchange.toml").rename(folder / "renamed.toml")
    edit(folder / "legion/raw.toml", "black", "blak")
    gone, refused, new = baseline.check(folder).problems
    assert (gone, new) == (
        "exchange.toml: is recorded, but is no longer there",
        "renamed.toml: is not recorded yet",
    )
    assert refused.startswith("legion/raw.toml: is now refused: attacker.dice.blak")
    assert cli("baseline", "check", folder).status == 1


def test_an_answer_that_is_no_longer_given_has_moved(folder):
    baseline.record(folder)
    edit(folder / "exchange.toml", "life = 5\n", "")
    assert moved(baseline.check(folder, tolerance=100))["exchange.toml", "defender_dies"].now is None


def test_a_bad_file_leaves_the_old_baseline_as_it_was(cli, folder):
    baseline.record(folder)
    before = (folder / stored.NAME).read_bytes()
    (folder / "torn.toml").write_text("[attacker")
    done = cli("baseline", "record", folder)
    assert done.status == 2
    assert "torn.toml" in done.err
    assert (folder / stored.NAME).read_bytes() == before


def test_hidden_folders_and_other_baselines_are_left_out(folder):
    baseline.record(folder / "legion")
    (folder / ".cache").mkdir()
    (folder / ".cache/torn.json").write_text("{")
    seen = []
    assert list(baseline.record(folder, progress=lambda *step: seen.append(step)).files) == ["exchange.toml"]
    assert seen[-1] == (100, 100)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "format 2"),
        ('"games": 1000', '"games": 0', "games"),
        ('"wounds.mean": 1.0', '"wounds.mean": Infinity', "not a number"),
        ('"wounds.mean": 1.0', '"wounds.mean": "1"', "is damaged"),
        ('"files"', '<<<<<<< HEAD\n"files"', "not valid JSON"),
    ],
)
def test_a_damaged_baseline_is_bad_input(cli, folder, old, new, cause):
    baseline.record(folder)
    edit(folder / stored.NAME, old, new)
    done = cli("baseline", "check", folder)
    assert done.status == 2
    assert stored.NAME in done.err
    assert cause in done.err


def test_nothing_to_record_or_check_is_bad_input(cli, folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "holds no scenario" in cli("baseline", "record", tmp_path / "empty").err
    assert "is not a folder" in cli("baseline", "record", tmp_path / "missing").err
    assert "enfilade baseline record" in cli("baseline", "check", folder).err
    assert "tolerance" in cli("baseline", "check", folder, "--tolerance", "nan").err


def test_a_baseline_in_format_1_still_passes():
    report = baseline.check(FORMATS / "baseline-1")
    assert (report.passed, report.files) == (True, 2)


def test_the_fixture_records_passes_and_fails_and_costs_pytest_no_import(folder, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    (folder.parent / "test_mine.py").write_text(
        "import sys\n"
        "assert not {'enfilade', 'numpy'} & set(sys.modules)\n"
        "def test_odds(enfilade_baseline):\n"
        "    assert enfilade_baseline('suite').files == 3\n"
    )

    def run(*options):
        command = [sys.executable, "-m", "pytest", "-p", "pytest_enfilade"]
        return subprocess.run([*command, folder.parent, *options], capture_output=True, text=True, cwd=folder)

    assert run("--enfilade-record").returncode == 0
    edit(folder / "legion/raw.toml", "black = 4", "black = 5")
    failed = run()
    assert failed.returncode == 1
    assert "wounds.mean: 1 -> 1.25 (+0.25)" in failed.stdout


def test_a_duel_is_pinned_beyond_its_first_exchange(tmp_path):
    shutil.copy(BATTLE.with_name("helldorado-duel.toml"), tmp_path / "duel.toml")
    baseline.record(tmp_path)
    edit(tmp_path / "duel.toml", '"2/1"', '"2/9"')
    assert ("duel.toml", "duel.wins.0") in moved(baseline.check(tmp_path))


def test_other_dice_pass_only_if_noise_is_allowed(tmp_path):
    shutil.copy(BATTLE, tmp_path)
    shutil.copytree(BATTLE.with_name("companies"), tmp_path / "companies")
    baseline.record(tmp_path, games=100)
    edit(tmp_path / stored.NAME, '"seed": 1', '"seed": 2')
    assert not baseline.check(tmp_path)
    assert baseline.check(tmp_path, noise=2)
    edit(tmp_path / BATTLE.name, "[effects]", "[switches]\nturns = 1\n[effects]")
    assert not baseline.check(tmp_path, noise=2)
