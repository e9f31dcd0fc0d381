import errno
import json
import os
import shutil

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import enfilade
from enfilade.play import play_games
from enfilade.runs.store import JSON_MANIFEST, MANIFEST, read_manifest
from tests.runs.support import BATTLE, FORMATS, assert_each_game_once, result_of, shard_files

JOB = {"games": 45, "seed": 9, "shard_size": 10, "threads": 1}


class CrashError(Exception):
    pass


def crash_at_25(done, total):
    if done > 25:
        raise CrashError


def test_the_rows_are_those_of_the_games(battle, tmp_path):
    run = enfilade.simulate(battle, **JOB, out=tmp_path / "new" / "run")
    frame, rows = pd.read_parquet(tmp_path / "new" / "run"), play_games(battle, 45, seed=9, threads=1)
    for name in ("game", "swapped", "winner", "rounds", "activations", "steps", "hash"):
        assert np.array_equal(frame[name], rows[name])
    assert np.array_equal(frame[["first_score", "second_score"]], rows["score"])
    for name in ("damage", "survived"):
        assert np.array_equal(frame[[f"{name}.{unit.name}" for unit in battle.units]], rows[name])
    assert result_of(run) == result_of(enfilade.simulate(battle, **JOB))


def test_a_run_resumes_without_playing_a_stored_game_again(battle, tmp_path):
    with pytest.raises(CrashError):
        enfilade.simulate(battle, **JOB, out=tmp_path, progress=crash_at_25)
    written = {file: file.stat().st_ino for file in shard_files(tmp_path)}
    (tmp_path / ".shard-20-29.parquet.0123.tmp").write_bytes(b"half a file")
    run = enfilade.simulate(battle, 45, out=tmp_path, threads=1)
    assert run.resumed == 20
    assert result_of(run) == result_of(enfilade.simulate(battle, **JOB))
    assert written == {file: file.stat().st_ino for file in written}
    assert sorted(os.listdir(tmp_path)) == ["_manifest", *(file.name for file in shard_files(tmp_path))]
    assert_each_game_once(tmp_path, run)
    assert enfilade.simulate(battle, **JOB, out=tmp_path).resumed == 45


def test_a_damaged_or_misplaced_shard_is_made_again(battle, tmp_path):
    expected = enfilade.simulate(battle, **JOB, out=tmp_path / "a")
    enfilade.simulate(battle, **JOB | {"seed": 10}, out=tmp_path / "b")
    cut, flipped, copied, foreign, whole = shard_files(tmp_path / "a")
    shutil.copy(cut, copied)
    cut.write_bytes(cut.read_bytes()[:-100])
    hashes = pq.read_table(flipped)["hash"].to_numpy().tobytes()
    assert hashes in flipped.read_bytes()
    flipped.write_bytes(flipped.read_bytes().replace(hashes, hashes[::-1]))
    shutil.copy(tmp_path / "b" / foreign.name, foreign)
    run = enfilade.simulate(battle, **JOB, out=tmp_path / "a")
    assert run.resumed == pq.read_metadata(whole).num_rows == 5
    assert result_of(run) == result_of(expected)
    assert_each_game_once(tmp_path / "a", run)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 10}, "its seed is 9, not 10"),
        ({"games": 46}, "its games is 45, not 46"),
        ({"start": 1}, "its start is 0, not 1"),
        ({"swap": True}, "its swap"),
        ({"players": "random"}, "its players"),
        ({"shard_size": 11}, "10 games each"),
        ({"battle": {"switches.turns": 2}}, "its battle differs"),
    ],
)
def test_a_different_job_is_refused(battle, tmp_path, change, cause):
    enfilade.simulate(battle, **JOB, out=tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    other = JOB | change | {"battle": battle.changed(change.get("battle", {}))}
    with pytest.raises(enfilade.Error, match=cause):
        enfilade.simulate(**other, out=tmp_path)
    assert before == {file: file.read_bytes() for file in tmp_path.rglob("*.*")}


def test_another_version_does_not_resume_a_run(battle, tmp_path):
    enfilade.simulate(battle, **JOB, out=tmp_path)
    manifest = read_manifest(tmp_path)
    manifest["job"]["version"] = "0.0.1"
    rewritten = pq.read_table(tmp_path / MANIFEST).replace_schema_metadata(
        {"enfilade.manifest": json.dumps(manifest)}
    )
    pq.write_table(rewritten, tmp_path / MANIFEST)
    with pytest.raises(enfilade.Error, match=r"its version is '0\.0\.1'"):
        enfilade.simulate(battle, **JOB, out=tmp_path)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": "enfilade-run", "version": 2}', '{"format": "enfilade-run", "version": 1}']
)
@pytest.mark.parametrize("name", [MANIFEST, JSON_MANIFEST])
def test_a_manifest_that_cannot_be_read_is_named(cli, tmp_path, name, text):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    done = cli("simulate", BATTLE, "--out", tmp_path)
    assert done.status == 2
    assert name in done.err


def test_a_folder_of_other_parquet_files_is_left_alone(battle, tmp_path):
    (tmp_path / "mine.parquet").write_bytes(b"mine")
    with pytest.raises(enfilade.Error, match="choose another folder"):
        enfilade.simulate(battle, **JOB, out=tmp_path)
    assert os.listdir(tmp_path) == ["mine.parquet"]


def test_a_file_system_without_links_will_do(battle, tmp_path, monkeypatch):
    def no_links(*paths):
        raise OSError(errno.EPERM, "no links")

    monkeypatch.setattr(os, "link", no_links)
    assert_each_game_once(tmp_path, enfilade.simulate(battle, **JOB, out=tmp_path))
    assert read_manifest(tmp_path)["job"]["seed"] == 9


@pytest.mark.parametrize("room", [0, 1, 3])
def test_a_full_disk_stops_the_run_and_loses_nothing(battle, tmp_path, monkeypatch, room):
    def sync(descriptor):
        if len(os.listdir(tmp_path)) > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        with pytest.raises(enfilade.Error, match="No space left"):
            enfilade.simulate(battle, **JOB, out=tmp_path)
    assert len(os.listdir(tmp_path)) == room
    run = enfilade.simulate(battle, **JOB, out=tmp_path)
    assert run.resumed == 10 * max(room - 1, 0)
    assert_each_game_once(tmp_path, run)


def test_a_run_in_format_1_still_opens(battle, tmp_path):
    sample = FORMATS / "run-1"
    manifest, rows = read_manifest(sample), pq.read_table(sample)
    assert rows["game"].to_pylist() == list(range(manifest["job"]["games"]))
    enfilade.simulate(battle, 1, out=tmp_path, threads=1)

    def layout(table):
        return {(field.name.split(".")[0], field.type) for field in table.schema}

    assert layout(pq.read_table(tmp_path)) == layout(rows)
    assert set(read_manifest(tmp_path)["job"]) == set(manifest["job"])


def test_a_player_that_its_name_does_not_tell_from_others_needs_a_version(battle, tmp_path):
    def player(state):
        return state.heuristic()

    with pytest.raises(enfilade.Error, match="version"):
        enfilade.simulate(battle, 1, seed=1, players=player, out=tmp_path)
    player.version = 1
    enfilade.simulate(battle, 1, seed=1, players=player, out=tmp_path)
    assert enfilade.simulate(battle, 1, players=player, out=tmp_path).resumed == 1


def test_polars_and_pandas_read_the_folder_of_a_run(battle, tmp_path):
    import pandas as pd
    import polars as pl

    enfilade.sweep(battle, {"switches.turns": [2, 3]}, 6, shard_size=4, out=tmp_path)
    rows = pl.read_parquet(tmp_path)
    assert sorted(zip(rows["cell"], rows["game"], strict=True)) == [(c, g) for c in (0, 1) for g in range(6)]
    assert pd.read_parquet(tmp_path).shape == rows.shape


def test_a_folder_with_a_json_manifest_resumes(battle, tmp_path):
    enfilade.simulate(battle, **JOB, out=tmp_path)
    (tmp_path / JSON_MANIFEST).write_text(json.dumps(read_manifest(tmp_path) | {"version": 1}))
    shutil.rmtree(tmp_path / "_manifest")
    assert enfilade.simulate(battle, 45, out=tmp_path).resumed == 45
    assert not (tmp_path / "_manifest").exists()
