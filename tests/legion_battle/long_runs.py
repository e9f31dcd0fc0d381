"""A long lockstep run over a numbered series of battles, from the command line."""

import argparse
import gc
import sys

from enfilade.reference.lockstep import Mismatch


def parser(module, description):
    options = argparse.ArgumentParser(prog=f"python -m tests.legion_battle.{module}", description=description)
    options.add_argument("--battles", type=int, default=500)
    options.add_argument("--start", type=int, default=0, help="the number of the first battle")
    return options


def run(given, play):
    """Plays them all, reports each that differs, and fails if any did."""
    gc.set_threshold(100_000)  # a state's fields would set off a collection at every step
    tallies = []
    for number in range(given.start, given.start + given.battles):
        try:
            tallies.append(play(number))
        except Mismatch as mismatch:
            print(f"--start {number} --battles 1: {mismatch}", flush=True)
    steps, probes = sum(tally.steps for tally in tallies), sum(tally.probes for tally in tallies)
    print(
        f"{len(tallies):,} of {given.battles:,} battles agree,",
        f"over {steps:,} steps and {probes:,} altered actions",
    )
    sys.exit(len(tallies) < given.battles)
