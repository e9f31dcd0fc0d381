"""Small pieces of the text that people read."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count as count_from

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Users' text without the characters that steer a terminal or break XML."""
    return _UNPRINTABLE.sub(" ", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def numbered(names: Sequence[str]) -> list[str]:
    """The names, made different where several share one: "Gaff Hand 1", "Gaff Hand 2"."""
    copies, taken = Counter(names), set(names)

    def distinct(name: str) -> str:
        new = next(new for number in count_from(1) if (new := f"{name} {number}") not in taken)
        taken.add(new)
        return new

    return [name if copies[name] == 1 else distinct(name) for name in names]
