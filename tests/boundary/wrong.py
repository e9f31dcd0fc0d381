"""Values that nobody should pass, and a way to try each of them."""

import decimal
import fractions
import traceback
from pathlib import Path

import numpy as np

import enfilade
from tools.fuzz_saved import parts


def _read_only(array):
    array.flags.writeable = False
    return array


def _holding_itself():
    table = {"attacker": {}, "a": []}
    table["attacker"]["keywords"] = table["attacker"]
    table["a"].append(table["a"])
    return table


ROWS = 4  # in every good call, so that an array gets past the check of its length
NUMBERS = {
    "minus one": -1,
    "zero": 0,
    "a byte's worth": 256,
    "2**31": 2**31,
    "2**63": 2**63,
    "2**64": 2**64,
    "-2**63": -(2**63),
    "10**5000": 10**5000,
    "a half": 0.5,
    "1e300": 1e300,
    "NaN": float("nan"),
    "infinity": float("inf"),
}
PLAIN = NUMBERS | {
    "None": None,
    "True": True,
    "no text": "",
    "a word": "wombat",
    "a null": "a\0b",
    "a surrogate": "\ud800",
    "a superscript": "\u00b2",
    "long text": "9" * 5000,
    "an empty list": [],
    "a list of None": [None],
    "lists": [[1], [2, 3]],
    "a list of dicts": [{}],
    "an empty dict": {},
    "a dict": {"wombat": {}},
}
ARRAYS = {
    "floats": np.full(ROWS, np.nan),
    "negatives": np.full(ROWS, -1, np.int8),
    "huge entries": np.full(ROWS, 2**64 - 1, np.uint64),
    "strided": np.ones(3 * ROWS, np.uint8)[::-3],
    "read-only": _read_only(np.ones(ROWS, np.uint8)),
    "misaligned": np.zeros(8 * ROWS + 1, np.uint8)[1:].view(np.int64),
    "byte-swapped": np.ones(ROWS, np.dtype(np.int32).newbyteorder()),
    "one cell": np.lib.stride_tricks.as_strided(np.ones(1, np.uint8), (ROWS,), (0,)),
    "a matrix": np.ones((ROWS, 2), np.uint8),
    "no rows": np.ones(0, np.uint8),
    "no dimension": np.array(1),
    "objects": np.array([None, "a", [], 1], object),
    "dates": np.zeros(ROWS, "datetime64[D]"),
    "records": np.zeros(ROWS, "i4,i4"),
    "masked": np.ma.masked_equal(np.arange(ROWS), 1),
}
WRONG = (
    PLAIN
    | ARRAYS
    | {
        "an object": object(),
        "a function": lambda *_: None,
        "bytes": b"\xff",
        "a complex number": 1j,
        "a Decimal": decimal.Decimal("NaN"),
        "a Fraction": fractions.Fraction(1, 3),
        "a set": {1},
        "a dict of numbers": {1: 2},
        "a dict that holds itself": _holding_itself(),
        "a huge range": range(10**12),
        "a missing file": Path("nowhere", "nothing.toml"),
    }
)


def unlike_parts(tree):
    """The places in nested dicts and lists, leaving out those that differ from another only by an index."""
    places = {
        (len(place), *(key for key in place if isinstance(key, str))): place for place, _ in parts(tree)
    }
    return list(places.values())


def faults(attempts):
    """A line for each way in which these labelled calls fail, other than by a refusal that says where."""
    found = {}
    for label, call in attempts:
        try:
            call()
        except enfilade.Error as error:
            str(error).encode()
            if not (error.field or error.source or "time" in error.cause):
                found.setdefault(error.cause[:30], f"{label}: names no field: {error}")
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            frame = next((frame for frame in reversed(frames) if "enfilade" in frame.filename), frames[-1])
            where = f"{Path(frame.filename).name}:{frame.lineno}"
            found.setdefault(where, f"{label}: {type(error).__name__} at {where}")
    return list(found.values())
