"""The look: named colours, light and dark, and builders for the commonest widgets.

Painted widgets read `colours()` and `px()` as they paint, and are repainted when either changes.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QWidget

from smartcube.cube.geometry import FACES

Mode = Literal["system", "light", "dark"]
Role = Literal[
    "body", "instruction", "title", "heading", "muted", "mono", "accent", "good", "warning", "error"
]

_FOLDER = Path(__file__).with_name("style")
_PLAIN_WINDOW = QSize(1200, 720)
"""Up to this size, a window has text of the system's own size."""
_SMALLEST_SCALE, _LARGEST_SCALE = 0.7, 4.0


@dataclass(frozen=True)
class Colours:
    dark: bool
    colour_blind: bool
    window: QColor
    surface: QColor
    """Cards, tables and inputs."""
    raised: QColor
    """A quiet fill: a chip, a track, something hovered over."""
    border: QColor
    text: QColor
    muted: QColor
    disabled: QColor
    accent: QColor
    """Like `good`, `warning` and `error`, it can be read as text."""
    selection: QColor
    """A tint of the accent, to go behind `text`."""
    primary: QColor
    """A solid fill, to go behind `on_primary`."""
    primary_hover: QColor
    on_primary: QColor
    good: QColor
    warning: QColor
    error: QColor
    plastic: QColor
    blank: QColor
    """A sticker whose colour is not known."""
    stickers: Mapping[str, QColor]
    """By face letter."""
    series: tuple[QColor, ...]
    """For the lines and bars of a chart."""


_LIGHT_AND_DARK = {
    "window": ("#f4f5f8", "#16181d"),
    "surface": ("#ffffff", "#1f222a"),
    "raised": ("#e9ecf1", "#2a2e38"),
    "border": ("#d5dae2", "#373c48"),
    "text": ("#1b2029", "#e8eaef"),
    "muted": ("#5c6675", "#9ba3b2"),
    "disabled": ("#9aa2af", "#666e7d"),
    "accent": ("#255fdb", "#7aa7ff"),
    "selection": ("#dce7fd", "#283a60"),
    "primary": ("#2a66e6", "#356be0"),
    "primary_hover": ("#1f55c8", "#2b5cc6"),
    "on_primary": ("#ffffff", "#ffffff"),
    "good": ("#13773d", "#55cf8a"),
    "warning": ("#9a5800", "#f2b84f"),
    "error": ("#c42b2b", "#ff8585"),
    "plastic": ("#17191e", "#454b58"),
    "blank": ("#aab1bd", "#5a6170"),
}
_STICKERS = ("#fafafa", "#ea2b35", "#1fc25a", "#ffdf1f", "#ff8a1c", "#2370f5")
# The same six names, but spread out in lightness, which every kind of colour vision can see.
_COLOUR_BLIND_STICKERS = ("#ffffff", "#a8141e", "#2fc4b2", "#f7dd14", "#e07400", "#2a52e0")
_SERIES = ("#3d7ef0", "#e08a00", "#12a383", "#cc6bb1", "#56b4e9", "#d55e00")
_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}


@cache
def _colours(dark: bool, colour_blind: bool) -> Colours:
    stickers = _COLOUR_BLIND_STICKERS if colour_blind else _STICKERS
    return Colours(
        dark=dark,
        colour_blind=colour_blind,
        stickers=dict(zip(FACES, map(QColor, stickers), strict=True)),
        series=tuple(map(QColor, _SERIES)),
        **{name: QColor(pair[dark]) for name, pair in _LIGHT_AND_DARK.items()},
    )


class _Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.mode: Mode = "system"
        self.colour_blind = False
        self.scale = 1.0
        self.applied: Colours | None = None
        self._applied_scale = 1.0
        self._system_points = 0.0

    def refresh(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication), "a theme needs an application"
        if self.applied is None:
            app.setStyle("Fusion")
            self._system_points = app.font().pointSizeF()
            app.styleHints().colorSchemeChanged.connect(self.refresh)
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self.mode == "system" else self.mode == "dark"
        wanted = _colours(dark, self.colour_blind)
        if wanted is not self.applied or self.scale != self._applied_scale:
            if self.scale != self._applied_scale:
                font = app.font()
                font.setPointSizeF(self._system_points * self.scale)
                app.setFont(font)
            self.applied, self._applied_scale = wanted, self.scale
            app.setPalette(_palette(wanted))
            app.setStyleSheet(_style_sheet(wanted))
            self.changed.emit()
            for widget in app.allWidgets():
                QWidget.update(widget)


_theme = _Theme()


def apply_theme(mode: Mode = "system", colour_blind: bool = False) -> None:
    """Style the whole application. In `system` mode it goes on following the system."""
    _theme.mode, _theme.colour_blind = mode, colour_blind
    QApplication.styleHints().setColorScheme(_SCHEMES[mode])  # For title bars and file dialogs.
    _theme.refresh()


def scale_to(window: QSize, zoom: float = 1.0) -> None:
    """Size all text, and all that is measured in `px`, for a window of this size.

    Restyling is slow, so the scale moves in tenths, and most calls do nothing.
    """
    room = min(window.width() / _PLAIN_WINDOW.width(), window.height() / _PLAIN_WINDOW.height())
    wanted = min(max(round(max(1, room) * zoom, 1), _SMALLEST_SCALE), _LARGEST_SCALE)
    if wanted != _theme.scale:
        _theme.scale = wanted
        _theme.refresh()


def scale() -> float:
    return _theme.scale


def px(length: float) -> int:
    """A length at the scale in force. Set it again in `on_theme_change`."""
    return round(length * _theme.scale)


def with_even_digits(font: QFont) -> QFont:
    """A copy whose digits are all one width, so that a running time does not jitter."""
    even = QFont(font)
    with suppress(TypeError):  # PySide6 can make a tag only from 6.8.3.
        even.setFeature(QFont.Tag("tnum"), 1)
    return even


def colours() -> Colours:
    """The colours in force. They are shared, so change only a copy, as `faded` does."""
    return _theme.applied or _colours(False, False)


def on_theme_change(owner: QObject, restyle: Callable[[], object]) -> None:
    """Call `restyle` after each change of theme or scale, for as long as `owner` lives."""
    _Listener(owner, restyle)


class _Listener(QObject):
    def __init__(self, owner: QObject, restyle: Callable[[], object]) -> None:
        super().__init__(owner)
        self._restyle = restyle
        _theme.changed.connect(self.notify)

    def notify(self) -> None:
        self._restyle()


def faded(colour: QColor, opacity: float) -> QColor:
    copy = QColor(colour)
    copy.setAlphaF(opacity)
    return copy


def mixed(colour: QColor, other: QColor, share: float) -> QColor:
    """`colour`, moved this share of the way to `other`."""
    return QColor.fromRgbF(
        colour.redF() + (other.redF() - colour.redF()) * share,
        colour.greenF() + (other.greenF() - colour.greenF()) * share,
        colour.blueF() + (other.blueF() - colour.blueF()) * share,
    )


def ink_on(fill: QColor) -> QColor:
    """Black or white, whichever reads better on this fill."""
    brightness = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
    return QColor("#101216" if brightness > 0.47 else "#ffffff")


def label(text: str = "", role: Role = "body", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: Role) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(
    text: str, on_click: Callable[[], object] | None = None, primary: bool = False
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", "primary" if primary else "body")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must not take Space from the page.
    if on_click:
        made.clicked.connect(lambda: on_click())  # Without Qt's `checked` argument.
    return made


def card() -> QFrame:
    """A rounded panel. Give it a layout."""
    made = QFrame()
    made.setProperty("role", "card")
    return made


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(c.surface, c.window)
    for roles, colour in (
        ((role.Base, role.ToolTipBase), c.surface),
        ((role.AlternateBase,), c.window),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.text),
        ((role.PlaceholderText,), c.muted),
        ((role.Highlight, role.Accent), c.primary),
        ((role.HighlightedText,), c.on_primary),
        ((role.Link, role.LinkVisited), c.accent),
        ((role.Mid,), c.border),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, c.disabled)
    return palette


def _style_sheet(c: Colours) -> str:
    size = QApplication.font().pointSizeF()
    sheet = (_FOLDER / "theme.qss").read_text("utf-8")
    scaled = re.sub(r"(\d+)px", lambda length: f"{px(int(length[1]))}px", sheet)
    return Template(scaled).substitute(
        {name: getattr(c, name).name() for name in _LIGHT_AND_DARK},
        folder=_FOLDER.as_posix(),
        mono=QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(),
        instruction_size=round(size * 2.6),
        title_size=round(size * 1.9),
        heading_size=round(size * 1.25),
    )
