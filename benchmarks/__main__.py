"""Prints every speed ratio from one run, as the tables of docs/performance.md.

Each test_AREA.py here holds pytest benchmarks, and a `ratios()` that yields its rows. Its docstring, as far
as the first colon, heads its table.
"""

import argparse
import importlib
import os
import platform
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import enfilade
from benchmarks.yardsticks import HERE, Ratio, icepool, plain_roll

PAGE = HERE.parent / "docs" / "performance.md"
FIRST = ("legion_attacks", "cards", "helldorado", "legion_game")
AREAS = sorted(file.stem.removeprefix("test_") for file in HERE.glob("test_*.py"))
# simulation.md has the figures of runs, which take minutes.
ON_THE_PAGE = [area for area in dict.fromkeys((*FIRST, *AREAS)) if area != "runs"]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    return (
        f"These are from one run on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"with Python {platform.python_version()} and the `{enfilade.available_lanes()[-1]}` lanes.\n"
        f"A plain roll took {plain_roll() * 1e9:.0f} ns, and icepool {icepool():.2f} s."
    )


def row(ratio: Ratio) -> str:
    rounded = float(f"{ratio.measured:.3g}" if ratio.measured >= 1 else f"{ratio.measured:.2g}")
    return f"| {ratio.work} | {rounded:,g} {ratio.unit} |"


def report(areas: list[str], missed: list[Ratio]) -> Iterator[str]:
    yield machine()
    for area in areas:
        module = importlib.import_module(f"benchmarks.test_{area}")
        yield f"\n| {re.split('[:.,]', module.__doc__)[0]} | Measured |\n|---|--:|"
        for ratio in module.ratios():
            if not ratio.is_met():
                missed.append(ratio)
            yield row(ratio)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}")
    parser.add_argument("--write", action="store_true", help="put the figures in docs/performance.md")
    given = parser.parse_args()
    if unknown := set(given.areas) - set(AREAS):
        parser.error(f"there is no area {unknown.pop()}")
    if given.write and given.areas:
        parser.error("--write measures the whole page, so it takes no areas")

    lines, missed = [], []
    for line in report(given.areas or ON_THE_PAGE, missed):
        print(line, flush=True)
        lines.append(line)
    for ratio in missed:
        print(f"Misses its target of {ratio.target:g}: {ratio.work}, {ratio.measured:.3g}", file=sys.stderr)
    if given.write:
        before, _, after = re.split(r"(?<=## Figures\n\n)(.*?)(?=\n\n## )", PAGE.read_text(), flags=re.S)
        PAGE.write_text(before + "\n".join(lines) + after)


main()
