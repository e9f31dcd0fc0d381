"""`enfilade bench`: time a fixed workload and sign its answers."""

from typing import Annotated

import typer

from enfilade.benchmark import bench
from enfilade.cli import output, progress
from enfilade.errors import Error


def command(
    threads: Annotated[int, typer.Option(help="Threads for the batches and battles.")] = 1,
    signatures: Annotated[
        bool, typer.Option("--signatures", help="Print only the signatures, which every machine shares.")
    ] = False,
    as_json: output.Json = False,
) -> None:
    """Run a fixed, seeded workload, and print its rates and one signature of all its answers."""
    if signatures and as_json:
        raise Error("give only one of --signatures and --json")
    with progress.bar("Workloads") as report:
        result = bench(threads=threads, progress=report)
    if as_json:
        output.print_json(result.to_dict())
    elif signatures:
        print(result.signatures(), end="")
    else:
        table = output.table("Workload", "Unit", "Items", "A second", text_columns=2)
        for workload in result.workloads:
            table.add_row(workload.name, workload.unit, f"{workload.items:,}", f"{workload.rate:,.0f}")
        output.console().print(table)
        print("\nEnfilade {version}, threads: {threads}, lanes: {lanes}".format_map(result.provenance))
        print(f"Signature {result.signature}")
