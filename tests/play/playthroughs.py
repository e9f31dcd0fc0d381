"""Writes examples/playthroughs/ again: `python -m tests.play.playthroughs`.

The first line of each file is the command whose output follows it.
"""

import contextlib
import io
import os
import shlex
import tempfile

from enfilade.cli.app import main
from tests.play.support import ROOT

FILES = sorted((ROOT / "examples" / "playthroughs").glob("*.txt"))


def regenerated(file):
    command = file.read_text("utf-8").partition("\n")[0]
    printed = io.StringIO()
    with contextlib.chdir(ROOT), contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        main(shlex.split(command.removeprefix("$ enfilade ")))
    if not printed.getvalue():
        raise RuntimeError(f"{command} printed nothing")
    return f"{command}\n{printed.getvalue()}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["ENFILADE_DATA"] = empty  # so that no imported cards are used
        for path in FILES:
            path.write_text(regenerated(path), "utf-8", newline="\n")
