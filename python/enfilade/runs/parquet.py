"""A shard's rows as a Parquet file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from enfilade.errors import Error, how_to_install
from enfilade.runs.jobs import Job
from enfilade.runs.tally import Columns, Tally

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise Error(f"needs PyArrow: {how_to_install('parquet')}", "out") from None

_JOB = b"enfilade.job"
_MANIFEST = b"enfilade.manifest"


def encode(job: Job, pieces_by_cell: list[list[Columns]], manifest: str | None = None) -> bytes:
    """One cell after another. A column that only some cells have is null in the others."""
    tables = []
    for cell, pieces in enumerate(pieces_by_cell):
        columns = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
        tables.append(pa.table({"cell": np.full(len(columns[job.index]), cell, np.uint16), **columns}))
    table = pa.concat_tables(tables, promote_options="default")
    sink = pa.BufferOutputStream()
    pq.write_table(
        table.replace_schema_metadata({_JOB: _stamp(job)} if manifest is None else {_MANIFEST: manifest}),
        sink,
        compression="zstd",
        use_dictionary=[name for name in table.column_names if name not in (job.index, "hash")],
        write_page_checksum=True,
    )
    return bytes(sink.getvalue())


def encode_manifest(job: Job, manifest: str) -> bytes:
    """A file with the shards' columns and no rows, since Polars reads every file in a folder as Parquet."""
    return encode(job, [[job.rows(cell, job.games[:0], 1, None)] for cell in range(len(job.cells))], manifest)


def manifest_in(path: Path) -> str:
    try:
        with pq.ParquetFile(path) as file:
            return str(file.schema_arrow.metadata[_MANIFEST], "utf-8")
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError):
        raise Error("is not the manifest of a run") from None


def tallies(job: Job, games: range, data: bytes) -> list[Tally] | None:
    """The tallies of a stored shard, or None unless it holds just these games of this job, undamaged."""
    found = job.new_tallies()
    try:
        table = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True).read(use_threads=False)
        if (table.schema.metadata or {}).get(_JOB) != _stamp(job) or len(table) != len(games) * len(found):
            return None
        job.count(found, _rows_by_cell(job, games, table))
    except (pa.ArrowException, OSError, ValueError, KeyError):
        return None
    return found


def _rows_by_cell(job: Job, games: range, table: Any) -> Iterator[Columns]:
    indices = np.arange(games.start, games.stop, dtype=np.uint64)
    for cell in range(len(job.cells)):
        part = table.slice(cell * len(games), len(games))
        # A run of no games names the columns that this cell has, in their order.
        rows = {name: part[name].to_numpy() for name in job.rows(cell, games[:0], 1, None)}
        if not np.array_equal(rows[job.index], indices) or (part["cell"].to_numpy() != cell).any():
            raise ValueError("the file holds other games")
        yield rows


def _stamp(job: Job) -> bytes:
    return job.digest.encode()
