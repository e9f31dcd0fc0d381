"""Dice as players write them: a pool such as "2 red, 3 black", and faces such as "red: hit, 2 blanks"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from enfilade._common import limits, values
from enfilade._core.legion_attack import COLOURS, FACES
from enfilade.errors import Error, quoted, unknown

_FACE_WORDS = {word: face for face in FACES for word in (face, f"{face}s")} | {
    "miss": "blank",
    "misses": "blank",
}
_INITIALS = {colour[0]: colour for colour in COLOURS}


def _counted(text: str, field: str) -> Iterator[tuple[int | None, str]]:
    """Each word of the text, with the number that stands before it."""
    if len(text) > 10 * limits.FACES:
        raise Error("is far too long", field)
    count = None
    for token in re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+", text.casefold().replace("\u00d7", " ")):
        if not token[-1].isdigit():
            if token not in ("x", "and", "die", "dice"):
                yield count, token
                count = None
        elif count is None:
            count = values.whole(token, field, 0, limits.FACES)
        else:
            break
    if count is not None:
        raise Error(f"the number {count} must be followed by what it counts", field)


def read_pool(text: str, field: str) -> dict[str, int]:
    """The dice of "2 red, 3 black", "2r 3b" or "rrbbb"."""
    pool = dict.fromkeys(COLOURS, 0)
    for count, word in _counted(text, field):
        if word in COLOURS:
            colours = [word]
        elif set(word) <= set(_INITIALS):
            colours = [_INITIALS[letter] for letter in word]
        else:
            raise unknown("colour", word, COLOURS, field)
        pool[colours[0]] += 1 if count is None else count
        for colour in colours[1:]:
            pool[colour] += 1
    return pool


def read_faces(faces: object) -> list[tuple[str | None, str]]:
    """The colour, where one is given, and the face of each die. A colour holds until the next."""
    dice: list[tuple[str | None, str]] = []
    colour, waiting = None, None
    for count, word in _counted(_as_text(faces), "faces"):
        if word in COLOURS and waiting is None:
            colour, waiting = word, count
            continue
        if word not in _FACE_WORDS:
            raise unknown("face", word, FACES, "faces")
        dice += [(colour, _FACE_WORDS[word])] * next(n for n in (count, waiting, 1) if n is not None)
        waiting = None
        if len(dice) > limits.FACES:
            raise Error(f"holds more than {limits.FACES} dice", "faces")
    if waiting is not None:
        raise Error(f"does not say what the last {waiting} {colour} dice show", "faces")
    return dice


def _as_text(faces: object, depth: int = 0) -> str:
    if isinstance(faces, str):
        return faces
    if depth < 2 and isinstance(faces, Mapping):
        return " ".join(
            f"{shown} {key}" if isinstance(shown, int) else f"{key} {_as_text(shown, depth + 1)}"
            for key, shown in faces.items()
        )
    if depth < 2 and isinstance(faces, Sequence) and len(faces) <= limits.FACES:
        return " ".join(_as_text(face, depth + 1) for face in faces)
    raise Error(f'must be faces such as "red: hit blank, white: 2 surges", not {quoted(faces)}', "faces")


def pool_text(dice: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count} {colour}" for colour, count in dice if count) or "no dice"
