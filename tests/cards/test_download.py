"""`cards download`, against a server of the test's own. Nothing here may use the real address."""

import functools
import hashlib
import http.server
import json
import socket
import threading
from pathlib import Path

import pytest

import enfilade
from enfilade.cards import download

EXPORT = Path(__file__).with_name("builder-export.json")
REAL_HASH = download.SHA256


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    handler = functools.partial(Quiet, directory=EXPORT.parent)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{listening.server_port}"
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(download, "URL", f"{address}/{EXPORT.name}")
        monkeypatch.setattr(download, "SHA256", hashlib.sha256(EXPORT.read_bytes()).hexdigest())
        yield address
        listening.shutdown()


def test_the_file_is_imported_with_the_users_changes(cli, tmp_path):
    (tmp_path / "mine.csv").write_text("name,points\nScrap Wardens,61\n")
    done = cli("cards", "download", tmp_path / "mine.csv", "--json")
    assert (done.status, done.err, json.loads(done.out)["units"]) == (0, "", 3)
    assert enfilade.cards.imported().unit("Scrap Wardens").points == 61


@pytest.mark.parametrize(("name", "cause"), [("house.toml", "hash differs"), ("gone.json", "answered 404")])
def test_another_file_or_none_leaves_the_import_alone(cli, server, name, cause):
    cli("cards", "download")
    done = cli("cards", "download", "--url", f"{server}/{name}")
    assert done.status == 2
    assert cause in done.err
    assert enfilade.cards.imported().hash == enfilade.cards.load(EXPORT).hash


@pytest.mark.parametrize("listens", [False, True], ids=["refused", "silent"])
def test_no_network_is_a_plain_message(cli, monkeypatch, listens):
    monkeypatch.setattr(download, "PATIENCE", 0.1)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listens:
            own.listen()
        done = cli("cards", "download", "--url", f"http://127.0.0.1:{own.getsockname()[1]}/cards.json")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "check your network" in done.err
    assert "cards import" in done.err
    assert enfilade.cards.imported() is None


def test_a_path_is_no_address(cli):
    assert "must start with https://" in cli("cards", "download", "--url", EXPORT).err


def test_the_hash_is_the_real_files(outside_data):
    assert hashlib.sha256((outside_data / "cards/legionhq/cards.json").read_bytes()).hexdigest() == REAL_HASH
