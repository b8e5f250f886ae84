import pytest

from tests.support.proved_evening import proved_evening


@pytest.fixture(scope="session")
def evening():
    return proved_evening()
