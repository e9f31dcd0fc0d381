"""A short seeded run of each of tools.fuzz's targets."""

import os
import pkgutil
import random
import signal
import subprocess
import sys
from functools import cache

import pytest

from tools.fuzz import LONGEST, TARGETS
from tools.fuzz_text import ROOT, Text


@cache
def target(name):
    return pkgutil.resolve_name(TARGETS[name])()


@pytest.mark.parametrize("name", TARGETS)
def test_altered_inputs_are_refused_or_else_work(name):
    rng, fuzzed, accepted = random.Random(1), target(name), []
    for _ in range(60 if name == "replays" else 200):
        data = rng.choice(fuzzed.seeds)
        for _ in range(rng.randint(1, 3)):
            data = fuzzed.mutate(data, rng)[:LONGEST]
        accepted.append(fuzzed.accepts(data))
    assert set(accepted) == {True, False}


class Faulty(Text):
    def __init__(self):
        super().__init__(["a"], ["raise", "crash"])

    def read(self, text):
        if "crash" in text:
            os.kill(os.getpid(), signal.SIGKILL)
        return {"a": True}["raise" if "raise" in text else "a"]


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_the_fuzzer_keeps_an_input_for_each_kind_of_fault_and_goes_on(tmp_path):
    code = f"""
import tests.boundary.test_fuzz
from tools import fuzz
fuzz.atheris, fuzz.TARGETS["faulty"] = None, "tests.boundary.test_fuzz:Faulty"
fuzz.Campaign("faulty", fuzz.Path({str(tmp_path)!r})).run(2)
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True)
    kept = {
        file.name.partition("-")[0]: file.read_bytes() for file in (tmp_path / "faults" / "faulty").iterdir()
    }
    assert b"raise" in kept["KeyError"]
    assert b"crash" in kept["died"]
