import pytest

from tests.support.phones import open_phone, seat_player


@pytest.fixture
def player(gm):
    return seat_player(gm)


@pytest.fixture
def phone(devices, player):
    return open_phone(devices, player)
