"""A short seeded run of each of tools.fuzz's targets."""

import pkgutil
import random
from functools import cache

import pytest

from tools.fuzz import LONGEST, TARGETS


@cache
def target(name):
    return pkgutil.resolve_name(TARGETS[name])()


@pytest.mark.parametrize("name", TARGETS)
def test_altered_inputs_are_refused_or_else_work(name):
    whim, fuzzed, accepted = random.Random(1), target(name), []
    for _ in range(60 if name == "replays" else 200):
        data = whim.choice(fuzzed.seeds)
        for _ in range(whim.randint(1, 3)):
            data = fuzzed.mutate(data, whim)[:LONGEST]
        accepted.append(fuzzed.accepts(data))
    assert set(accepted) == {True, False}
