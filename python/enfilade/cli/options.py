"""The options that mean the same in every command."""

from typing import Annotated

import typer

Csv = Annotated[bool, typer.Option("--csv", help="Print every row as CSV.")]
Strict = Annotated[bool, typer.Option("--strict", help="Refuse anything that is not modelled.")]
Threads = Annotated[int | None, typer.Option("--threads", help="One for each core unless given.")]
Timeout = Annotated[
    float | None, typer.Option("--timeout", metavar="SECONDS", help="Give up after this long.")
]
