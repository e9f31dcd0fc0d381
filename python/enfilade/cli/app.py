"""Runs a command, and turns whatever stops it into a message and an exit status."""

import io
import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from enfilade.errors import Error

BAD_INPUT, UNEXPECTED, INTERRUPTED = 2, 70, 130


class _Output(io.FileIO):
    """A pipe or a file that fails at most once. A reader that has gone, as `head` does, is no failure."""

    _failed = False

    def write(self, data: Any) -> int:
        try:
            if not self._failed:
                return super().write(data)
        except OSError as error:
            self._failed = True
            if not isinstance(error, BrokenPipeError):
                raise
        return len(data)


def main(arguments: list[str] | None = None) -> NoReturn:
    """Run the command line: these arguments, or else this process's own."""
    is_process = arguments is None
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if is_process:
            _prepare_streams(as_csv="--csv" in arguments)
        _run(arguments)
    except Error as error:
        _refuse(error, arguments)
    except OSError as error:
        _refuse(Error(str(error.strerror or error), source=error.filename and str(error.filename)), arguments)
    except MemoryError:
        _refuse(Error("out of memory"), arguments)
    except SystemExit as stop:
        # Typer has printed its own refusal of an option.
        if stop.code == BAD_INPUT and (message := getattr(stop.__context__, "format_message", None)):
            _print_as_json(Error(message()), arguments)
        raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if not is_process or os.environ.get("ENFILADE_TRACEBACK"):
            raise
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename}, line {frame.lineno}"
        _stop(f"unexpected {error!r} in {place}. Set ENFILADE_TRACEBACK=1 to see more", UNEXPECTED)
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    from enfilade.cli import direct, registry  # here, so that Ctrl-C is quiet while Typer loads

    name = arguments[0] if arguments else None
    try:
        if name in direct.COMMANDS:
            command = import_module(f"enfilade.cli.commands.{name}").command
            if (given := direct.read(command, arguments[1:])) is not None:
                command(**given)
                return
        registry.build(name)(arguments, prog_name="enfilade")
    finally:
        sys.stdout.flush()


def _prepare_streams(as_csv: bool) -> None:
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise Error("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if as_csv else None, errors="replace")
        if sys.stdout is sys.__stdout__ and not sys.stdout.isatty():
            output = io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(output, sys.stdout.encoding, "replace", line_buffering=True)


def _refuse(error: Error, arguments: list[str]) -> NoReturn:
    _print_as_json(error, arguments)
    _stop(str(error), BAD_INPUT)


def _print_as_json(error: Error, arguments: list[str]) -> None:
    if "--json" in arguments:
        parts = {key: getattr(error, key) for key in ("field", "cause", "suggestions", "source")}
        with suppress(OSError):  # standard output may be what failed
            print(json.dumps({"error": str(error), **parts}, indent=2), flush=True)


def _stop(message: str, status: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
