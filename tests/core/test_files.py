import json
import os
import tomllib

import pytest

import enfilade
from enfilade._common import files, limits
from tests.legion.scenarios import W2

TOML = "# Café\n" + W2.read_text()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [TOML, json.dumps(tomllib.loads(TOML), indent=1)], ids=["toml", "json"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding, newline):
    (tmp_path / "attack.txt").write_bytes(text.replace("\n", newline).encode(encoding))
    assert enfilade.load(tmp_path / "attack.txt") == enfilade.load(W2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
        (b"rules = ", "not valid TOML"),
        (b'{"rules": \n}', "not valid JSON.*line 2"),
        (b'{"melee": true, "melee": false}', "given twice"),
        (b"[{}]", "must be a table"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nested deeper"),
        (b'{"a":' * 100_000, "nested deeper"),
        (b"a = " + b"[" * 40_000, "nested deeper"),
        (b"a." * 40_000 + b"a = 1", "nested deeper"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b" " * (limits.FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(enfilade.Error, match=f"bad: .*{cause}"):
        enfilade.load(tmp_path / "bad")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    files.write_atomically(tmp_path / "kept", "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(enfilade.Error, match="kept: cannot be written: No space"):
        files.write_atomically(tmp_path / "kept", "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept", "old")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Padmé", "Âme damnée", "• Luke \u2013 “Hero”", "Officer™", "2\u00d7 E-11"])
def test_one_odd_name_in_a_short_file_is_read_as_it_was_written(name, encoding):
    text = f'rules = "legion-2026"\n[attacker]\nunit = "{name}"\nupgrades = []\n'
    assert files.decode(text.encode(encoding), "attack.toml") == text
