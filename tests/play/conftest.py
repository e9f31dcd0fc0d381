import pytest

from tests.play import support


@pytest.fixture(params=support.ONE_OF_EACH_GAME)
def name(request):
    return request.param


@pytest.fixture
def battle(name):
    return support.load(name)


@pytest.fixture(params=support.BATTLES)
def any_battle(request):
    return support.load(request.param)
