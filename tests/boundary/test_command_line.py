"""No traceback reaches the user of any command, whatever its arguments and wherever its output goes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from enfilade.cli.registry import build
from tests.boundary import calls

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and file descriptors")

ATTACK, BATTLE = "suite/attack.toml", str(calls.EXAMPLES / "helldorado-battle.toml")
CARDS = str(calls.EXAMPLES.parent / "tests/fixtures/formats/card-changes-1.toml")
COMPANIES = [str(calls.EXAMPLES / "companies" / f"{name}.toml") for name in ("lanterns", "reavers")]
COMMANDS = {
    "odds": [*calls.UNITS],
    "roll": [ATTACK],
    "advise": ["Snowtroopers", "AT-RT", "--faces", "hit blank blank blank"],
    "focus": [calls.UNITS[0], "Snowtroopers", calls.UNITS[1]],
    "duel": ["Lantern Abbot", "Tithe Reaver"],
    "check": [str(calls.EXAMPLES / "lists" / "empire.txt")],
    "matchup": [*calls.UNITS],
    "compare": [calls.UNITS[0], "+ DLT-19", "--against", calls.UNITS[1]],
    "simulate": [BATTLE, "--games", "1", "--seed", "1"],
    "replay": [BATTLE, "--seed", "1", "--quiet"],
    "sweep": [ATTACK, "--vary", "attacker.aim=0"],
    "tournament": [*COMPANIES, "--games", "1", "--seed", "1"],
    "improve": [COMPANIES[0], "--against", COMPANIES[1], "--games", "150", "--steps", "1", "--seed", "1"],
    "baseline record": ["suite"],
    "baseline check": ["suite"],
    "cards import": [CARDS],
    "cards export": [],
    "cards forget": [],
    "cards search": ["vader"],
    "cards show": ["vader"],
    "cards coverage": [],
    "profiles import": [str(calls.EXAMPLES / "helldorado-profiles.csv")],
    "profiles forget": [],
    "summary": [calls.UNITS[0]],
}
WORDS = [
    "",
    "-1",
    "nan",
    "9" * 30,
    "\u00b2",
    "[/b]=",
    "suite",
    f"{ATTACK}/in-a-file.csv",
    "x" * 300 + ".csv",
]
# It would open connections, so tests/runs tries it on a cluster of its own.
NOT_VARIED = {"--scheduler"}


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls.suite()


def commands(command=None, name=""):
    command = command or typer.main.get_command(build())
    if not hasattr(command, "commands"):
        return {name.strip(): command}
    return {
        k: v for word, part in command.commands.items() for k, v in commands(part, f"{name} {word}").items()
    }


def test_every_command_is_tried():
    # One takes seconds and reads one file. The other opens connections, so tests/cards gives it a server.
    assert set(commands()) - set(COMMANDS) == {"bench", "cards download"}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_argument_brings_a_traceback(cli, name):
    good = COMMANDS[name]
    assert cli(*name.split(), *good).status == 0
    tries = [[*good[:n], word, *good[n + 1 :]] for n in range(len(good)) for word in WORDS]
    for option in commands()[name].params:
        is_shared = option.rich_help_panel and name not in ("odds", "matchup")  # these two stand for the rest
        if option.param_type_name == "option" and option.opts[0] not in NOT_VARIED and not is_shared:
            extras = [[]] if option.is_flag else [[word] * option.nargs for word in WORDS]
            tries += [[*good, option.opts[0], *extra] for extra in extras]
    for arguments in tries:
        result = cli(*name.split(), *arguments)
        assert result.status in (0, 1) or (result.status == 2 and result.err), arguments


def shell(line, **environment):
    """Runs a line in which `enfilade` is this Python's."""
    script = f'enfilade() {{ "{sys.executable}" -m enfilade "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script], capture_output=True, env=os.environ | environment)


@posix
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        (f"enfilade odds {ATTACK} >&-", 2, b"error: standard output is closed\n"),
        (f"enfilade odds {ATTACK} --json > /dev/full", 2, b"error: No space left on device\n"),
        (f"enfilade odds {ATTACK} > /dev/full", 2, b"error: No space left on device\n"),
        ("enfilade odds - <&-", 2, b"error: standard input: cannot be read: it is closed\n"),
        ("enfilade odds nothing.toml 2>&-", 2, b""),
        (f"enfilade simulate {BATTLE} --games 1 2>&-", 0, b""),
    ],
    ids=["no output", "full disk, json", "full disk", "no input", "no errors", "no progress"],
)
def test_a_closed_or_full_stream(line, status, message):
    if "/dev/full" in line and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    done = shell(line)
    assert (done.returncode, done.stderr) == (status, message)
    assert b"error" not in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8():
    done = shell(f"enfilade replay {BATTLE} --seed 1 --quiet --save \udcff && enfilade odds \udcff")
    assert done.returncode == 2
    assert b"error: \\udcff: " in done.stderr


@posix
def test_a_fault_in_a_players_own_code_is_one_line():
    Path("mine.py").write_text("def player(state):\n    return 1 / 0\n")
    done = shell(f"enfilade replay {BATTLE} --seed 1 --players mine:player")
    assert (done.returncode, done.stderr.count(b"\n")) == (70, 1)
    assert b"mine.py, line 2" in done.stderr


@posix
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_that_has_gone_is_no_error(flags):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "enfilade", "odds", ATTACK, *flags]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@posix
@pytest.mark.parametrize("line", [f"odds {ATTACK}", f"cards show militia --cards {CARDS}", "odds --help"])
def test_a_terminal_that_knows_only_ascii(line):
    done = shell(f"enfilade {line}", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stdout.isascii()
    assert b"Traceback" not in done.stderr


@posix
@pytest.mark.parametrize("moment", ["typer", "enfilade.runs.simulation"])
def test_ctrl_c_is_quiet_even_while_the_command_loads(moment):
    code = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, of: event == "import" and of[0] == {moment!r} and os.kill(os.getpid(), 2))
runpy.run_module("enfilade", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code, "simulate", BATTLE], capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (128 + signal.SIGINT, b"")
