import pytest

from smartcube.storage.library import Library
from tests.gui.review.person import Person


@pytest.fixture
def person(user):
    with Library.open() as library:
        yield Person(user, library)
