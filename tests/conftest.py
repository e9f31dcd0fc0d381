import os
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import enfilade
from enfilade.cli.app import main

# The same examples on every run. HYPOTHESIS_PROFILE=long tries many more, and new ones each time.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# A shell starts its background jobs with Ctrl-C ignored, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test sees, or writes over, the cards that a developer has imported."""
    monkeypatch.setenv("ENFILADE_DATA", str(tmp_path_factory.getbasetemp() / f"data-{os.urandom(6).hex()}"))


@pytest.fixture(scope="session")
def outside_data():
    """The folder of card files and lists that the project may read but not hold."""
    folder = os.environ.get("ENFILADE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ENFILADE_TEST_DATA names no folder")
    return Path(folder)


@pytest.fixture(scope="session")
def real_cards(outside_data):
    return enfilade.cards.load(outside_data / "cards" / "legionhq" / "cards.json")


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and gives its status, out and err."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code or 0, out=captured.out, err=captured.err)

    return run
