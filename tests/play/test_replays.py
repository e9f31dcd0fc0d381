import json
import os
import pickle
import re
import shutil
import subprocess
from functools import cache

import pytest

import enfilade
from enfilade import Error
from enfilade.play import play_games, record
from tests.play import playthroughs
from tests.play.support import BATTLES, FORMATS, load, path_of

OPTIONS = {"seed": 7, "players": ("heuristic", "random"), "swap": True}


@cache
def recorded(name):
    return record(load(name), 3, **OPTIONS)


@pytest.fixture
def file(name, tmp_path):
    recorded(name).save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


@pytest.fixture
def short_file(tmp_path):
    """One game is enough for what the file's reader does."""
    recorded("helldorado-battle").save(tmp_path / "short.jsonl")
    return tmp_path / "short.jsonl"


def edit(file, change):
    lines = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    change(lines)
    file.write_text("\n".join(map(json.dumps, lines)), "utf-8")


def first_step(lines, wanted):
    return next(line for line in lines[2:-1] if wanted(line))


def test_a_replay_is_the_game_of_its_run(name):
    rows, game = play_games(load(name), 4, threads=1, **OPTIONS), recorded(name)
    assert int(game.to_dict()["hash"], 16) == rows["hash"][3]
    assert list(game.outcome.damage) == rows["damage"][3].tolist()
    assert sum(action.kind != "line_up" for action in game.actions) == rows["steps"][3]
    assert list(game.states())[-1].outcome == game.outcome


def test_a_saved_replay_checks_and_shows_as_the_original(name, file):
    opened, game = enfilade.replay(file), recorded(name)
    assert opened.difference is None
    assert (opened.text(), opened.html(), opened.to_dict()) == (game.text(), game.html(), game.to_dict())
    assert pickle.loads(pickle.dumps(game, 0)).events == game.events


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines[0].update(seed=8), "not the die that seed 8 rolls"),
        (lambda lines: lines[0]["units"][0].update(name="Impostor"), "the header does not describe"),
        (lambda lines: lines[0]["battle"].update(rules="chess"), "can no longer be played"),
        (lambda lines: lines[9]["action"].update(unit=99), "step 8: .* is not legal"),
        (
            lambda lines: first_step(lines, lambda line: "events" in line)["events"].pop(),
            "record has nothing",
        ),
        (lambda lines: first_step(lines, lambda line: "table" in line).pop("table"), "the table is not as"),
        (lambda lines: lines.pop(-2), "ends before the game does"),
        (lambda lines: lines[-1].update(rounds=77), "gives rounds as 77"),
    ],
)
def test_an_altered_replay_fails_its_check_and_still_shows(short_file, change, words):
    edit(short_file, change)
    opened = enfilade.replay(short_file)
    assert re.search(words, opened.difference)
    assert opened.text().count("\n") > 50
    assert "<svg" in opened.html()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines.pop(), "cut short"),
        (lambda lines: lines.pop(5), "line 6: step: .* missing or repeated"),
        (lambda lines: lines.pop(0), "is not a replay"),
        (lambda lines: lines[0].update(version=2), "saved in format 2"),
        (lambda lines: lines[4].update(luck=1), "line 5: .*luck"),
        (lambda lines: lines[1]["table"]["notes"].update({"99": ""}), "not in the battle"),
    ],
)
def test_a_damaged_replay_is_refused_with_its_place(short_file, change, words):
    edit(short_file, change)
    with pytest.raises(Error, match=rf"short\.jsonl.*{words}"):
        enfilade.replay(short_file)


def test_a_replay_opens_as_windows_saves_it(short_file):
    text = short_file.read_text("utf-8")
    short_file.write_bytes(text.replace("\n", "\r\n\r\n").encode("utf-16"))
    assert enfilade.replay(short_file).matches


def test_users_text_stays_text(short_file):
    attack = "</script><img src=x onerror=alert(1)>$title\x1b[2J"

    def poison(lines):
        lines[0] |= {"title": attack, "sides": [attack, attack], "players": [attack, attack]}
        lines[0]["units"][0]["name"] = lines[0]["board"]["areas"][0]["name"] = attack
        lines[1]["table"]["caption"] = lines[1]["table"]["notes"]["0"] = attack
        first_step(lines, lambda line: "events" in line)["events"][0].update(text=attack, kind=attack)

    edit(short_file, poison)
    opened = enfilade.replay(short_file)
    assert "img src" in opened.html()
    assert not re.search(r"(<|\\u003c)img", opened.html())
    assert "\x1b" not in opened.text() + opened.difference


def test_the_page_needs_no_other_file(name):
    assert not re.search(r"https?:|\b(src|href)=|@import", recorded(name).html())


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_steps_to_the_last_position_in_a_browser(tmp_path):
    game, page = recorded("helldorado-battle"), tmp_path / "game.html"
    page.write_text(game.html(), "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path}"]
    command = ["chromium", *flags, "--dump-dom", f"{page.as_uri()}#99999"]
    plain = os.environ | {"LD_PRELOAD": ""}  # the browser hangs with a sanitizer loaded into it
    shown = subprocess.run(command, env=plain, capture_output=True, check=True, timeout=120).stdout.decode()
    assert '<li class="end current">' in shown
    minis = shown[shown.index('id="pieces-0"') : shown.index('id="pointers"')]
    assert minis.count("<circle") == len(list(game.states())[-1].view().pieces)


def test_a_released_replay_opens():
    opened = enfilade.replay(FORMATS / "replay-1.jsonl")
    assert opened.events[-1].text.rpartition(" ")[2] in opened.text()
    assert "<svg" in opened.html()


def test_every_example_has_a_playthrough():
    assert set(BATTLES) <= {file.stem for file in playthroughs.FILES}


@pytest.mark.parametrize("playthrough", playthroughs.FILES, ids=lambda file: file.stem)
def test_playthroughs_are_up_to_date(playthrough):
    fresh = playthroughs.regenerated(playthrough).splitlines()
    assert playthrough.read_text("utf-8").splitlines() == fresh, "run `python -m tests.play.playthroughs`"


def test_the_command_plays_saves_and_checks(cli, tmp_path):
    saved, page, game = tmp_path / "a.jsonl", tmp_path / "a.html", recorded("helldorado-battle")
    options = ["--seed", 7, "--game", 3, "--swap", "--players", "heuristic,random"]
    played = cli("replay", path_of("helldorado-battle"), *options, "--save", saved, "--html", page)
    assert (played.status, played.out, page.read_text("utf-8")) == (0, game.text(), game.html())
    assert json.loads(cli("replay", saved, "--json").out) == game.to_dict()
    edit(saved, lambda lines: lines[-1].update(activations=0))
    failed = cli("replay", saved)
    assert (failed.status, failed.out) == (1, game.text())
    assert "activations" in failed.err


def test_the_command_says_what_is_wrong(cli, short_file):
    for arguments, words in [
        ([path_of("helldorado-battle")], "give its seed"),
        ([path_of("helldorado-battle"), "--game", 3], "seed: is needed"),
        ([short_file, "--html", short_file], "different files"),
        ([short_file, "--seed", 1], "short.jsonl"),
    ]:
        result = cli("replay", *arguments)
        assert result.status == 2
        assert words in result.err


def test_a_saved_replay_with_a_seed_is_named_for_what_it_is(battle, tmp_path):
    enfilade.replay(battle, seed=1).save(tmp_path / "game.jsonl")
    with pytest.raises(enfilade.Error, match="this is a saved replay"):
        enfilade.replay(tmp_path / "game.jsonl", seed=5)
