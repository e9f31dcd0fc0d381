"""Whether the core's answer is the reference's."""

from fractions import Fraction
from itertools import zip_longest

import numpy as np
from hypothesis import Phase, settings

from enfilade import Distribution

TOLERANCE = 1e-12


def examples(share):
    """A share of the profile's examples. Scenarios grow from a drawn seed, which cannot be shrunk."""
    return settings(max_examples=round(share * settings().max_examples), phases=[Phase.generate])


def assert_same(core, exact, where=""):
    if isinstance(exact, Distribution):
        assert all(isinstance(chance, Fraction) for chance in exact.pmf), where
        assert sum(exact.pmf) == 1, where
        gaps = [abs(a - b) for a, b in zip_longest(core.pmf, exact.pmf, fillvalue=0)]
        assert max(gaps) <= TOLERANCE, f"{where}: {core} is not {exact}"
    elif isinstance(exact, Fraction):
        assert abs(core - exact) <= TOLERANCE * max(1, exact), f"{where}: {core} is not {float(exact)}"
    elif isinstance(exact, np.ndarray):
        np.testing.assert_array_equal(core, exact, where, strict=True)
    elif isinstance(exact, dict):
        assert core.keys() == exact.keys(), where
        for key in exact:
            assert_same(core[key], exact[key], f"{where}.{key}")
    elif isinstance(exact, list | tuple):
        assert len(core) == len(exact), where
        for place, item in enumerate(exact):
            assert_same(core[place], item, f"{where}[{place}]")
    else:
        assert core == exact, f"{where}: {core} is not {exact}"


def assert_agree(core, exact):
    """Every result that the reference gives is the core's result of the same name."""
    for name, value in vars(exact).items():
        assert_same(getattr(core, name), value, name)
