"""Prints every speed ratio from one run: `python -m benchmarks [AREA ...]`.

Each test_AREA.py here holds pytest benchmarks, and a `ratios()` that yields its lines of this report.
"""

import importlib
import sys

from benchmarks.yardsticks import HERE, plain_roll

print(f"One plain roll: {plain_roll() * 1e9:.1f} ns")
for area in sys.argv[1:] or sorted(file.stem.removeprefix("test_") for file in HERE.glob("test_*.py")):
    for ratio in importlib.import_module(f"benchmarks.test_{area}").ratios():
        verdict = ""
        if ratio.target is not None:
            met = ratio.measured <= ratio.target if ratio.at_most else ratio.measured >= ratio.target
            verdict = (
                f"{'met' if met else 'MISSED'}: at {'most' if ratio.at_most else 'least'} {ratio.target:g}"
            )
        print(f"{ratio.work:<56}{ratio.measured:>11,.2f} {ratio.unit:<28}{verdict}", flush=True)
