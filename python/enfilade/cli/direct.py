"""Reads a plain command line without Typer's parser, which takes longer to load than the rest of an answer.

Whatever is not plain is left to Typer: help, mistakes, and any value or option that needs more than a glance.
"""

import inspect
import re
from collections.abc import Callable
from typing import Any, get_args

from typer.models import ArgumentInfo, OptionInfo

# Those whose answers are quick. They use none of Typer's ranges, callbacks, prompts or exits.
COMMANDS = ("odds", "roll", "advise", "focus")
_WORDS, _NUMBERS, _FLAGS = (str, str | None), (int, int | None), (bool, bool | None)
_LISTS = (list[str], list[str] | None)


def read(command: Callable[..., None], arguments: list[str]) -> dict[str, Any] | None:
    """The values that Typer would call the command with, or None if only Typer can tell."""
    given: dict[str, Any] = {}
    options: dict[str, tuple[str, Any]] = {}
    positional = []
    for name, parameter in inspect.signature(command).parameters.items():
        kind, info = (*get_args(parameter.annotation), None, None)[:2]
        if isinstance(info, ArgumentInfo) and kind == list[str]:
            positional.append(name)
        elif isinstance(info, OptionInfo):
            # Inside Annotated, the first of an option's names lands in `default`.
            names = [word for word in (info.default, *(info.param_decls or ())) if isinstance(word, str)]
            options |= dict.fromkeys(names or ["--" + name.replace("_", "-")], (name, kind))
            given[name] = parameter.default
        else:
            return None

    plain, words = [], iter(arguments)
    for word in words:
        if not word.startswith("-"):
            plain.append(word)
            continue
        name, kind = options.get(word, ("", None))
        value = "" if kind in _FLAGS else next(words, None)
        if value is None:
            return None
        if kind in _FLAGS:
            given[name] = True
        elif kind in _WORDS:
            given[name] = value
        elif kind in _LISTS:
            given[name] = [*(given[name] or ()), value]
        elif kind in _NUMBERS and re.fullmatch(r"0|[1-9][0-9]{0,17}", value):
            given[name] = int(value)
        else:
            return None
    if not plain or len(positional) != 1 or inspect.Parameter.empty in given.values():
        return None
    return given | {positional[0]: plain}
