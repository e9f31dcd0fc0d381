"""NumPy arrays on their way into and out of the core."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from enfilade._common import limits, values
from enfilade.errors import Error, quoted


def new(rows: int, dtype: DTypeLike = np.uint8, *, field: str = "n") -> NDArray[Any]:
    """An unfilled array for results, unless it would be unreasonably large."""
    if rows * np.dtype(dtype).itemsize <= limits.ARRAY_BYTES:
        try:
            return np.empty(rows, dtype)
        except MemoryError:
            pass
    raise Error(f"{rows:,} results do not fit in memory; roll them in parts with start=", field)


def output(out: object, rows: int) -> NDArray[Any]:
    """The caller's array for `rows` results, checked; or a new one if the caller gave none."""
    if out is None:
        return new(rows)
    if not isinstance(out, np.ndarray) or out.dtype.kind not in "iu" or not out.dtype.isnative:
        raise Error("must be a NumPy array of integers in this machine's byte order", "out")
    if out.shape != (rows,):
        raise Error(f"must have the shape ({rows},), not {out.shape}", "out")
    if not out.flags.writeable or (rows > 1 and abs(out.strides[0]) < out.itemsize):
        raise Error("must be writable, with memory of its own for each row", "out")
    return out


def column(given: object, field: str, words: Mapping[str, int] | None = None) -> NDArray[Any]:
    """Integers that the core can read, from an array, a sequence or one value for every row.

    `words` gives the numbers that text may stand for. The core checks the range.
    """
    if np.ma.is_masked(given):
        raise Error("has masked rows, which stand for no value", field)
    try:
        array = np.asarray(given)
        objects = array.ravel().tolist() if array.dtype.kind == "O" else []
        if array.dtype.kind == "O":
            array = array.astype(str)
    except (TypeError, ValueError, MemoryError):
        raise Error(f"must be an array or a single value, not {quoted(given)}", field) from None
    if array.ndim > 1:
        raise Error(f"must have one dimension, not {array.ndim}", field)
    # As text, a null would spell the word "none".
    for row, value in enumerate(objects):
        if value is None:
            raise Error(f"has a null in row {row}, which stands for no value", field)
    if array.dtype.kind in "biu":
        return array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.dtype.kind not in "fUT":
        raise Error(f"must hold whole numbers, not {array.dtype}", field)
    # Text and floats are checked once for each different value.
    distinct, rows = np.unique(array, return_inverse=True)
    numbers = [_number(value, field, words or {}) for value in distinct.tolist()]
    return np.array(numbers, np.int64)[rows].reshape(array.shape)


def _number(value: object, field: str, words: Mapping[str, int]) -> int:
    if isinstance(value, str) and words and not value.strip().isdecimal():
        return words[values.word(value, field, words)]
    return values.whole(value, field, 0, 255)


def row_count(columns: Mapping[str, NDArray[Any]]) -> int:
    """The length that the columns share; 1 if each is a single value."""
    lengths = {field: len(array) for field, array in columns.items() if array.ndim}
    first, rows = next(iter(lengths.items()), ("", 1))
    for field, length in lengths.items():
        if length != rows:
            raise Error(f"has {length} rows, but {first} has {rows}", field)
    return rows
