import pytest

from smartcube.storage.library import Library
from tests.gui.history.person import Audience


@pytest.fixture
def person(qtbot):
    with Library.open() as library:
        yield Audience(qtbot, library)
