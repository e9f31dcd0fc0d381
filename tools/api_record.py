"""Adds what is new in the public API and the command line to tests/api.txt: `python -m tools.api_record`.

It never removes a line, since a program may rely on any of them.
"""

import dis
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import typer

import enfilade
from enfilade.cli.registry import build
from enfilade.envs.aec import BattleEnv
from enfilade.envs.gym import GymnasiumEnv
from enfilade.legion.pools.options import OPTIONS

RECORD = Path(__file__).parents[1] / "tests" / "api.txt"

# Only Enfilade makes any other class, so its constructor may change.
MADE_BY_USERS = {
    "enfilade.Distribution",
    "enfilade.Error",
    "enfilade.cards.CardSet",
    *(f"enfilade.dice.{name}" for name in ("ByCount", "ByFace", "Die", "Distribution", "Pool", "Reroll")),
    "enfilade.envs.ObservationLayout",
    "enfilade.envs.VectorEnv",
    "enfilade.play.Dice",
}


def _function(path: str, function: Any) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for position, parameter in enumerate(parameters):
        if parameter.name.startswith("_"):
            continue
        place = {parameter.KEYWORD_ONLY: "*, ", parameter.VAR_KEYWORD: "**", parameter.VAR_POSITIONAL: "*"}
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{path}({place.get(parameter.kind, f'{position}: ')}{parameter.name}{default})"


def _attributes(kind: type) -> Iterator[str]:
    """The names that a class's own `__init__` sets."""
    setter = vars(kind).get("__init__")
    if inspect.isfunction(setter):
        yield from (step.argval for step in dis.get_instructions(setter) if step.opname == "STORE_ATTR")


def _class(path: str, kind: type) -> Iterator[str]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("enfilade")]
    members = ([*vars(base), *inspect.get_annotations(base), *_attributes(base)] for base in ours)
    for name in {name for names in members for name in names if not name.startswith("_")}:
        if inspect.isfunction(method := getattr(kind, name, None)) or inspect.ismethod(method):
            yield f"{path}.{name}()"
            yield from _function(f"{path}.{name}", method)
        else:
            yield f"{path}.{name}"
    # The order of a named tuple's fields is public, since a program may unpack it.
    if issubclass(kind, tuple) or path in MADE_BY_USERS:
        yield from _function(path, kind)


def _module(module: ModuleType) -> Iterator[str]:
    for name in module.__all__:
        path, value = f"{module.__name__}.{name}", getattr(module, name)
        yield path
        if isinstance(value, ModuleType):
            yield from _module(value)
        elif inspect.isclass(value):
            yield from _class(path, value)
        elif inspect.isfunction(value):
            yield from _function(path, value)


def _command(path: str, command: Any) -> Iterator[str]:
    yield path
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"{path} {flag}" for flag in [*parameter.opts, *parameter.secondary_opts])
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", subcommand)


def current() -> set[str]:
    return {
        *_module(enfilade),
        *_class("enfilade.envs.aec_env()", BattleEnv),
        *_class("enfilade.envs.gymnasium_env()", GymnasiumEnv),
        *(f"enfilade.legion.attack(**{option})" for option in OPTIONS),
        *_command("$ enfilade", typer.main.get_command(build())),
    }


def recorded() -> set[str]:
    return set(RECORD.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | current())), encoding="utf-8")
