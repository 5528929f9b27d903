from functools import partial

import pytest
from PySide6.QtCore import QSize

from gui.library import WindowLibrary
from gui.theme import apply_theme, scale_to
from smartcube.simulation import demo
from tests.gui.driving import User


@pytest.fixture(autouse=True)
def _seeded_demo(monkeypatch):
    monkeypatch.setattr(demo, "Demo", partial(demo.Demo, seed=1))


@pytest.fixture
def user(qtbot):
    yield User(qtbot)
    apply_theme("light")
    scale_to(QSize(1024, 640))


@pytest.fixture
def service(qapp):
    library = WindowLibrary()
    library.errors = []
    library.failed.connect(library.errors.append)
    yield library
    library.close()
