import pytest
from PySide6.QtCore import QSize

from gui.theme import apply_theme, scale_to
from tests.gui.driving import User


@pytest.fixture
def user(qtbot):
    yield User(qtbot)
    apply_theme("light")
    scale_to(QSize(1024, 640))
