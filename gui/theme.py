"""The look: named colours, light and dark, and builders for the commonest widgets.

Painted widgets read `colours()` as they paint, and are repainted when the theme changes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QWidget

from smartcube.cube.geometry import FACES

Mode = Literal["system", "light", "dark"]
Role = Literal["body", "title", "heading", "muted", "mono", "accent", "good", "warning", "error"]

_FOLDER = Path(__file__).with_name("style")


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
    "plastic": ("#17191e", "#050608"),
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
        self.applied: Colours | None = None

    def refresh(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication), "a theme needs an application"
        if self.applied is None:
            app.setStyle("Fusion")
            app.styleHints().colorSchemeChanged.connect(self.refresh)
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self.mode == "system" else self.mode == "dark"
        wanted = _colours(dark, self.colour_blind)
        if wanted is not self.applied:
            self.applied = wanted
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


def colours() -> Colours:
    """The colours in force. They are shared, so change only a copy, as `faded` does."""
    return _theme.applied or _colours(False, False)


def on_theme_change(owner: QObject, restyle: Callable[[], object]) -> None:
    """Call `restyle` after each change of theme, for as long as `owner` lives."""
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
    return Template((_FOLDER / "theme.qss").read_text("utf-8")).substitute(
        {name: getattr(c, name).name() for name in _LIGHT_AND_DARK},
        folder=_FOLDER.as_posix(),
        mono=QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family(),
        title_size=round(size * 1.9),
        heading_size=round(size * 1.25),
    )
