"""The folder of a run: a manifest that names the job, and a Parquet file for each finished shard.

The manifest is written once and each shard in one step, so the files themselves are the record of progress.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from enfilade._common import files, values
from enfilade.errors import Error, quoted
from enfilade.runs import parquet
from enfilade.runs.jobs import Job
from enfilade.runs.shards import Shard

FORMAT = "enfilade-run"
VERSION = 2
MANIFEST = "_manifest/job.parquet"  # in a folder, so that `*.parquet` matches only shards
JSON_MANIFEST = "_manifest.json"  # of version 1


class Store:
    def __init__(self, folder: files.Path, job: Job, shard_size: int) -> None:
        """Open the folder for this job, claiming it if it is new. An old one keeps its own shard size."""
        job.check_described()
        self._folder, self._job = _as_folder(folder), job
        if not _holds_run(self._folder):
            self._claim(shard_size)
        manifest = read_manifest(self._folder)
        self._check_same_job(manifest["job"])
        self.shard_size = job.checked_shard_size(manifest["shard_size"])
        for draft in self._folder.glob(".shard-*.tmp"):
            draft.unlink(missing_ok=True)

    def load(self, games: range) -> Shard | None:
        """A shard from an earlier attempt, or None if it has to be made."""
        try:
            data = self._path(games).read_bytes()
        except OSError:
            return None
        tallies = parquet.tallies(self._job, games, data)
        return None if tallies is None else Shard(games, tallies, None)

    def save(self, games: range, data: bytes) -> None:
        try:
            files.write_atomically(self._path(games), data)
        except Error as error:
            cause = f"{error.cause}. The finished shards are kept, and the same command resumes from them"
            raise Error(cause, source=error.source) from None

    def _path(self, games: range) -> Path:
        digits = len(str(self._job.games[-1]))
        return self._folder / f"shard-{games[0]:0{digits}}-{games[-1]:0{digits}}.parquet"

    def _claim(self, shard_size: int) -> None:
        manifest = self._folder / MANIFEST
        if os.path.isdir(self._folder) and any(self._folder.glob("*.parquet")) and not manifest.exists():
            cause = f"holds Parquet files but no {MANIFEST}: choose another folder"
            raise Error(cause, "out", source=str(self._folder))
        content = {"format": FORMAT, "version": VERSION, "shard_size": shard_size}
        draft = self._folder / f".manifest.{os.urandom(6).hex()}.tmp"
        try:
            text = json.dumps(content | {"job": self._job.description()})
            files.write_atomically(draft, parquet.encode_manifest(self._job, text))
        except Error as error:
            raise Error(error.cause, "out", source=str(self._folder)) from None
        try:
            manifest.parent.mkdir(exist_ok=True)
            # A link never replaces a file, so of two jobs that start together only one gets the folder.
            os.link(draft, manifest)
        except OSError:
            if not manifest.exists():  # the file system has no links
                os.replace(draft, manifest)
        draft.unlink(missing_ok=True)

    def _check_same_job(self, stored: dict[str, Any]) -> None:
        wanted = self._job.description()
        differences = [
            f"{name} is {quoted(stored.get(name))}, not {quoted(wanted.get(name))}"
            if isinstance(wanted.get(name), str | int) and name not in ("battle", "input")
            else f"{name} differs"
            for name in wanted | stored
            if stored.get(name) != wanted.get(name)
        ]
        if differences:
            cause = f"holds a different job (its {'; its '.join(differences)}): choose another folder"
            raise Error(cause, "out", source=str(self._folder))


def stored_seed(folder: files.Path) -> int | None:
    """The seed of the run in a folder, if it holds one."""
    path = _as_folder(folder)
    return read_manifest(path)["job"]["seed"] if _holds_run(path) else None


def stored_players(folder: files.Path) -> object:
    path = _as_folder(folder)
    return read_manifest(path)["job"].get("players") if _holds_run(path) else None


def read_manifest(folder: Path) -> dict[str, Any]:
    is_old = os.path.exists(folder / JSON_MANIFEST)
    path = folder / (JSON_MANIFEST if is_old else MANIFEST)
    try:
        text = files.read_text(path) if is_old else parquet.manifest_in(path)
        manifest = values.table(files.parse_data(text, str(path)), "")
        values.word(manifest.get("format"), "format", [FORMAT])
        values.version(manifest.get("version"), 1 if is_old else VERSION, "run")
        manifest["shard_size"] = values.whole(manifest.get("shard_size"), "shard_size", 1, 2**63)
        manifest["job"] = values.table(manifest.get("job"), "job")
        values.whole(manifest["job"].get("seed"), "job.seed", 0, 2**64 - 1)
    except Error as error:
        raise error.within(path) from None
    return manifest


def _holds_run(folder: Path) -> bool:
    return os.path.exists(folder / MANIFEST) or os.path.exists(folder / JSON_MANIFEST)


def _as_folder(folder: object) -> Path:
    if not files.is_path(folder):
        raise Error(f"must be the path of a folder, not {quoted(folder)}", "out")
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise Error("is a file, not a folder", "out", source=os.fspath(folder))
    return Path(folder)
