import pytest

import enfilade


@pytest.fixture(scope="session")
def real_cards(outside_data):
    return enfilade.cards.load(outside_data / "cards" / "legionhq" / "cards.json")
