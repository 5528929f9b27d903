import pytest

from smartcube.storage.library import Library
from tests.gui.history.person import Person


@pytest.fixture
def person(qtbot, service):
    with Library.open() as library:
        yield Person(qtbot, library, service)
