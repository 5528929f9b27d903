import pytest

from smartcube.storage.library import Library


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened
