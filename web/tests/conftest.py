"""These tests need web/build to have run. `.ci/run web` does everything."""

import json
import subprocess
from pathlib import Path

import pytest

import enfilade
from tests.conftest import _own_data_folder, cli, outside_data  # noqa: F401
from web.tests.agreement import DIST, TOOLS, Engine


@pytest.fixture(scope="session")
def engine():
    assert (DIST / "enfilade.mjs").exists(), "run web/build first"
    command = [TOOLS / "node", Path(__file__).with_name("ask.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:
        yield Engine(node)


@pytest.fixture(scope="session")
def full_set(outside_data, tmp_path_factory):  # noqa: F811
    """Every real card, and the file that they are exported to."""
    cards = enfilade.cards.load(outside_data / "cards" / "legionhq" / "cards.json")
    path = tmp_path_factory.mktemp("cards") / "cards.json"
    path.write_text(json.dumps(cards.to_dict()))
    return cards, path
