"""A command line that is read without Typer's parser gives the values that Typer gives."""

import functools
import subprocess
import sys
from importlib import import_module
from random import Random

import pytest
import typer

from enfilade.cli import direct

VALUES = ("2", "0", "17", "heavy", "a b", "", "007", "-1", "1.5", "1_0", "²", "--json", "-", "--", "9" * 30)
ODDITIES = ("--help", "--aim=2", "-n5", "--", "-", "--ai", "--no-melee", "Third")


def through_typer(command):
    app = typer.Typer(add_completion=False)
    app.command()(functools.wraps(command)(lambda **given: given))
    return typer.main.get_command(app)


@pytest.mark.parametrize("name", direct.COMMANDS)
def test_random_lines_are_read_as_typer_reads_them_or_left_to_it(name):
    command = import_module(f"enfilade.cli.commands.{name}").command
    parser, random, read = through_typer(command), Random(name), 0
    options = [one for one in parser.params if one.opts[0].startswith("-")]
    assert not any(one.callback or one.envvar or one.prompt or one.secondary_opts for one in options)
    for _ in range(300):
        parts = [[word] for word in ("Vader", "3 red")[: random.choice((0, 1, 2, 2))]]
        for option in [*random.choices(options, k=random.randrange(5)), *(o for o in options if o.required)]:
            value = random.choice(VALUES[:3] if random.random() < 0.8 else VALUES)
            parts.append([random.choice(option.opts), *[value] * (not option.is_flag)])
        parts += [[random.choice(ODDITIES)]] * (random.random() < 0.2)
        random.shuffle(parts)
        line = [word for part in parts for word in part][: random.choice((3, 99, 99, 99))]
        if (given := direct.read(command, line)) is not None:
            assert given == parser.main(list(line), standalone_mode=False), line
            read += 1
    assert 80 < read < 250


def test_a_plain_question_does_not_load_typers_parser():
    code = """import sys
from enfilade.cli.app import main
try: main(["odds", "Stormtroopers", "Rebel Troopers", "--aim", "1", "--json"])
except SystemExit as stop: sys.exit(stop.code or "pydantic" in sys.modules)"""
    assert b'"wounds"' in subprocess.check_output([sys.executable, "-c", code])
