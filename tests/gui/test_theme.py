from itertools import combinations

import numpy as np
import pytest
import shiboken6
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QFont, QPalette

from gui import theme
from gui.theme import apply_theme, colours, on_theme_change, px, scale_for
from gui.widgets.basics import label, set_role

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def scale_to(window, zoom=1):
    apply_theme("light", scale=scale_for(window, zoom))


@pytest.fixture(autouse=True)
def back_to_light(qapp):
    yield
    apply_theme("light")


def linear(colour):
    rgb = np.array(colour.getRgbF()[:3])
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(*pair):
    low, high = sorted(linear(colour) @ (0.2126, 0.7152, 0.0722) + 0.05 for colour in pair)
    return high / low


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_text_meets_the_wcag_contrast_of_4_5(mode):
    apply_theme(mode)
    c = colours()
    assert c.dark == (mode == "dark")
    for ink in (c.text, c.muted, c.accent, c.good, c.warning, c.error, c.insertion, c.interchange):
        assert min(contrast(ink, c.window), contrast(ink, c.surface)) >= 4.5
    assert min(contrast(c.on_primary, c.primary), contrast(c.text, c.selection)) >= 4.5


@pytest.mark.parametrize("vision", VISIONS)
def test_the_colour_blind_palette_parts_the_closest_colours(vision):
    def closest(colour_blind):
        apply_theme("light", colour_blind)
        seen = [VISIONS[vision] @ linear(each) for each in colours().stickers.values()]
        encoded = np.clip(seen, 0, 1) ** (1 / 2.2)
        return min(np.linalg.norm(a - b) for a, b in combinations(encoded, 2))

    assert closest(True) > max(0.3, closest(False))


def test_only_system_mode_follows_the_system(qapp, monkeypatch):
    hints = qapp.styleHints()
    for mode, follows in (("system", True), ("light", False)):
        apply_theme(mode)
        with monkeypatch.context() as patch:
            patch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
            hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert colours().dark == follows


def test_a_label_is_plain_text_in_its_roles_colour(qtbot):
    apply_theme("dark")
    shown = label("<b>x</b>")
    qtbot.addWidget(shown)
    set_role(shown, "error")
    assert shown.textFormat() == Qt.TextFormat.PlainText
    assert shown.palette().color(QPalette.ColorRole.WindowText) == colours().error


def test_a_listener_hears_changes_while_its_owner_lives():
    apply_theme("light")
    owner, heard = QObject(), []
    on_theme_change(owner, lambda: heard.append(colours().dark))
    apply_theme("dark")
    shiboken6.delete(owner)
    apply_theme("light")
    assert heard == [True]


@pytest.mark.parametrize("role", ["body", "display"])
def test_text_grows_with_the_window_and_with_the_zoom(qtbot, role):
    apply_theme("light")
    shown = label("Right side up", role)
    qtbot.addWidget(shown)
    shown.show()
    plain = shown.sizeHint().width()
    for window, zoom, factor in (((1920, 1200), 1, 1.5), ((1280, 800), 2, 2), ((1280, 800), 1, 1)):
        scale_to(QSize(*window), zoom)
        assert shown.sizeHint().width() / plain == pytest.approx(factor, rel=0.08)
        assert px(100) == 100 * factor


def test_a_small_resize_restyles_nothing():
    scale_to(QSize(1920, 1080))
    owner, heard = QObject(), []
    on_theme_change(owner, lambda: heard.append(px(10)))
    scale_to(QSize(1910, 1075))
    scale_to(QSize(1300, 820))
    assert heard == [10]


def test_even_digits_are_left_out_where_qt_cannot_ask_for_them(monkeypatch):
    class OldFont(QFont):
        Tag = object  # As in PySide6 6.8.0, it takes no name.

    monkeypatch.setattr(theme, "QFont", OldFont)
    assert theme.font("body", even_digits=True) == theme.font("body")
