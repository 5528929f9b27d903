from functools import partial

import pytest

from gui.library import WindowLibrary
from gui.theme import apply_theme
from smartcube.simulation import demo
from tests.gui.driving import User


@pytest.fixture(autouse=True)
def _seeded_demo(monkeypatch):
    monkeypatch.setattr(demo, "Demo", partial(demo.Demo, seed=1))


@pytest.fixture
def user(qtbot):
    made = User()
    yield made
    made.close()
    apply_theme("light")


@pytest.fixture
def service(qapp):
    library = WindowLibrary()
    library.errors = []
    library.failed.connect(library.errors.append)
    yield library
    library.close()
