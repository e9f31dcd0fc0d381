"""Reading files as people save them, and writing files so that a crash loses nothing."""

from __future__ import annotations

import os
import sys

from enfilade._common import limits
from enfilade.errors import Error, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias, TypeGuard

    Path: TypeAlias = str | os.PathLike[str]

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def is_path(given: object) -> TypeGuard[Path]:
    """Whether a file could have this name."""
    try:
        return isinstance(given, str | os.PathLike) and bool(raw := os.fsencode(given)) and b"\0" not in raw
    except (TypeError, ValueError):
        return False


def name_of(path: Path) -> str:
    """How messages name a file."""
    if not is_path(path):
        raise Error(f"must be the path of a file, not {quoted(path)}", "path")
    return "standard input" if os.fspath(path) == "-" else os.fsdecode(path)


def read_text(path: Path) -> str:
    """A file's text with plain line ends, whatever its encoding. "-" is standard input."""
    name = name_of(path)
    try:
        if os.fspath(path) == "-":
            if sys.stdin is None:
                raise ValueError("it is closed")
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Error(f"cannot be read: {getattr(error, 'strerror', None) or error}", source=name) from None
    if len(data) > limits.FILE_BYTES:
        raise Error(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB", source=name)
    return decode(data, name)


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes

    # No threshold, since brackets and symbols are usual in our files and do not make them noise.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise Error("is not text in UTF-8, UTF-16 or Windows-1252", source=source)
    # DOS tools end a file with Ctrl-Z.
    return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_data(path: Path) -> Any:
    """The contents of a TOML or JSON file."""
    return parse_data(read_text(path), name_of(path))


def parse_data(text: str, source: str) -> Any:
    """TOML or JSON, told apart by the text and not by the file's name."""
    text = _unfenced(text)
    start = text.lstrip()
    if not start:
        raise Error("is empty", source=source)
    is_json = start[0] in "{/" or (start[0] == "[" and start[1:].lstrip()[:1] in ("{", "]"))
    if is_json:
        _check_json_size(text, source)
    else:
        check_size(len(text), limits.TOML_CHARACTERS, "characters of TOML", source)
        marks = sum(map(text.count, ",[{.\n"))
        check_size(marks, limits.TOML_MARKS, "lines, commas, dots and brackets", source)
    try:
        # Text from a web page or a word processor has no-break spaces, which neither format allows.
        data = (_parse_json if is_json else _parse_toml)(text.replace("\u00a0", " "))
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise Error(f"is not valid {'JSON' if is_json else 'TOML'}: {error}", source=source) from None
    level = [data]
    for _ in range(limits.NESTING + 1):
        items = (item for node in level for item in (node.values() if isinstance(node, dict) else node))
        level = [item for item in items if isinstance(item, dict | list)]
        if not level:
            return data
    raise _too_deep(source)


def _unfenced(text: str) -> str:
    """The text inside a Markdown code fence, on the same lines."""
    bare = text.strip()
    if not (bare.startswith("```") and bare.endswith("\n```")):
        return text
    return "\n" * text.count("\n", 0, text.index("`")) + bare[bare.index("\n") : -3]


def _parse_json(text: str) -> Any:
    import json

    return json.loads(text, object_pairs_hook=_without_repeats)


def _parse_toml(text: str) -> Any:
    import re
    import tomllib

    # The parser takes quadratic time and memory over one long dotted key.
    part = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
    if text.count(".") > limits.NESTING and re.search(
        rf"(?m)(?:^|[\[{{,])(?:{part}\.){{{limits.NESTING}}}", text
    ):
        raise RecursionError
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        if place is None:
            raise
        line = text.split("\n")[int(place[1]) - 1].strip()
        hint = "" if "=" in line or "[" in line else "; a title or a remark must start with #"
        raise ValueError(f"{error}, which reads {quoted(line)}{hint}") from None


def _check_json_size(text: str, source: str) -> None:
    check_size(sum(map(text.count, ",[{")), limits.JSON_MARKS, "commas and brackets", source)


def check_size(count: int, most: int, what: str, source: str) -> None:
    """Refuse a text by what is quick to count, before any time or memory goes on parsing it."""
    if count > most:
        raise Error(f"has more than the limit of {most:,} {what}", source=source)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f"the key {quoted(key)} is given twice, with different values")
        found[key] = value
    return found


def _too_deep(source: str) -> Error:
    return Error(f"is nested deeper than the limit of {limits.NESTING} levels", source=source)


def write_json(path: Path, text: str) -> None:
    """Write a file that we shall read again, unless it is past the limits on reading."""
    check_size(len(text.encode(errors="backslashreplace")), limits.FILE_BYTES, "bytes", name_of(path))
    _check_json_size(text, name_of(path))
    write_atomically(path, text)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file in one step: a reader, or a crash, sees the old one or the whole new one."""
    name = name_of(path)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    folder, base = os.path.split(os.path.realpath(path))
    draft = os.path.join(folder, f".{base[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device is written to, never replaced.
            with open(path, "wb") as stream:
                stream.write(data)
            return
        os.makedirs(folder, exist_ok=True)
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, os.path.join(folder, base))
    except OSError as error:
        raise Error(f"cannot be written: {error.strerror or error}", source=name) from None
    finally:
        if os.path.exists(draft):
            os.unlink(draft)
