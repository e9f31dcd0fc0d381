import pytest

import enfilade
from tests.runs.support import BATTLE


@pytest.fixture(scope="session")
def battle():
    return enfilade.load_battle(BATTLE)
