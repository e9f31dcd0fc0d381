"""Prints what pyproject.toml requires, so that it can be installed without building the package again."""

import argparse
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
GROUPS = SETTINGS["project"]["optional-dependencies"] | {
    "build": [*SETTINGS["build-system"]["requires"], "cmake>=3.21", "ninja"]
}


def requirements(group: str) -> Iterator[str]:
    for requirement in GROUPS[group]:
        if own := re.fullmatch(r"enfilade\[(.*)\]", requirement):
            yield from SETTINGS["project"]["dependencies"]
            for extra in own[1].split(","):
                yield from requirements(extra)
        else:
            yield requirement


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=GROUPS)
    parser.add_argument("--lowest", action="store_true", help="pin each to the lowest version allowed")
    asked = parser.parse_args()
    for group in asked.groups:
        for line in requirements(group):
            print(line.replace(">=", "==") if asked.lowest else line)
