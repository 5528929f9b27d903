"""The look, as tokens: colours in light and dark, sizes of type, spacing, and the scale.

Painted widgets read `colours()` and `px()` as they paint, and are repainted when either changes.
"""

import math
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
from PySide6.QtWidgets import QApplication, QWidget

from smartcube.cube.geometry import FACES

Mode = Literal["system", "light", "dark"]
TypeSize = Literal["display", "title", "heading", "strong", "body", "small"]

TYPE: dict[TypeSize, tuple[int, QFont.Weight]] = {
    "display": (46, QFont.Weight.Bold),
    "title": (32, QFont.Weight.Bold),
    "heading": (21, QFont.Weight.Bold),
    "strong": (16, QFont.Weight.DemiBold),
    "body": (15, QFont.Weight.Normal),
    "small": (13, QFont.Weight.Normal),
}
TIGHT, GAP, WIDE, MARGIN = 4, 10, 18, 26
"""Spacing: within a group, between neighbours, between groups, and round a page."""
RADIUS = 10
SIDE_WIDTH = 440
"""Of the column of words beside a stage."""

_FOLDER = Path(__file__).with_name("style")
_PLAIN_WINDOW = QSize(1280, 800)
"""The size at which one unit of every token is one pixel."""
_SMALLEST_FIT = 0.9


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
    insertion: QColor
    interchange: QColor
    """The two parts of a commutator have these colours wherever they are shown."""
    plastic: QColor
    blank: QColor
    """A sticker whose colour is not known, or does not matter."""
    stickers: Mapping[str, QColor]
    """By face letter."""
    series: tuple[QColor, ...]
    """For the lines and bars of a chart."""


_LIGHT_AND_DARK = {
    "window": ("#f5f6fa", "#14161a"),
    "surface": ("#ffffff", "#1c1f26"),
    "raised": ("#e6e9f0", "#2a2e38"),
    "border": ("#dfe3eb", "#2e323d"),
    "text": ("#191b20", "#eef0f5"),
    "muted": ("#5f6777", "#9aa1b0"),
    "disabled": ("#9aa2af", "#666e7d"),
    "accent": ("#2a5ae0", "#7c9eff"),
    "selection": ("#e8eeff", "#232d48"),
    "primary": ("#2d5fe6", "#7c9eff"),
    "primary_hover": ("#214fcb", "#97b2ff"),
    "on_primary": ("#ffffff", "#14161a"),
    "good": ("#13773d", "#4fd08a"),
    "warning": ("#935400", "#f2b84f"),
    "error": ("#c42b2b", "#ff8585"),
    "insertion": ("#7040f0", "#a98bff"),
    "interchange": ("#087a86", "#2cc3d2"),
    "plastic": ("#191b20", "#050608"),
    "blank": ("#9096a3", "#4b515e"),
}
_STICKERS = ("#ffffff", "#e5303a", "#20b85c", "#ffd91f", "#ff8a1c", "#2a70f2")
# The same six names, but spread out in lightness, which every kind of colour vision can see.
_COLOUR_BLIND_STICKERS = ("#ffffff", "#a8141e", "#2fc4b2", "#f7dd14", "#e07400", "#2a52e0")
_SERIES = ("#5486ee", "#e5920f", "#12a37f", "#d05ca8", "#56b4e9", "#d55e00")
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

    def refresh(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication), "a theme needs an application"
        if self.applied is None:
            app.setStyle("Fusion")
            for file in sorted((_FOLDER / "fonts").glob("*.otf")):
                QFontDatabase.addApplicationFont(str(file))
            app.styleHints().colorSchemeChanged.connect(self.refresh)
        system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self.mode == "system" else self.mode == "dark"
        wanted = _colours(dark, self.colour_blind)
        if wanted is not self.applied or self.scale != self._applied_scale:
            app.setFont(font("body"))
            self.applied, self._applied_scale = wanted, self.scale
            app.setPalette(_palette(wanted))
            app.setStyleSheet(_style_sheet(wanted))
            self.changed.emit()
            for widget in app.allWidgets():
                QWidget.update(widget)


_theme = _Theme()


def apply_theme(mode: Mode = "system", colour_blind: bool = False, scale: float = 1.0) -> None:
    """Style the whole application. In `system` mode it goes on following the system."""
    _theme.mode, _theme.colour_blind, _theme.scale = mode, colour_blind, scale
    QApplication.styleHints().setColorScheme(_SCHEMES[mode])  # For title bars and file dialogs.
    _theme.refresh()


def scale_for(window: QSize, zoom: float = 1.0) -> float:
    """Restyling is slow, so the scale moves in tenths."""
    room = min(window.width() / _PLAIN_WINDOW.width(), window.height() / _PLAIN_WINDOW.height())
    return round(max(_SMALLEST_FIT, math.floor(10 * room) / 10) * zoom, 1)


def scale() -> float:
    return _theme.scale


def px(length: float) -> int:
    """A length at the scale in force. `sized` keeps a widget in step with it."""
    return round(length * _theme.scale)


def font(size: TypeSize, *, bold: bool = False, even_digits: bool = False) -> QFont:
    """At the scale in force. With `even_digits`, a running time does not jitter."""
    pixels, weight = TYPE[size]
    made = QFont("Inter")
    made.setPixelSize(px(pixels))
    made.setWeight(QFont.Weight.Bold if bold else weight)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if even_digits:
        with suppress(TypeError):  # PySide6 can make a tag only from 6.8.3.
            made.setFeature(QFont.Tag("tnum"), 1)
    return made


def colours() -> Colours:
    """The colours in force. They are shared, so change only a copy, as `faded` does."""
    return _theme.applied or _colours(False, False)


def on_theme_change(owner: QObject, restyle: Callable[[], object]) -> None:
    """Call `restyle` after each change of theme or scale, for as long as `owner` lives."""
    _Listener(owner, restyle)


def keep_styled(owner: QObject, restyle: Callable[[], object]) -> None:
    """Call `restyle` now, and as `on_theme_change` does."""
    restyle()
    on_theme_change(owner, restyle)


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
    sheet = Template((_FOLDER / "theme.qss").read_text("utf-8")).substitute(
        {name: getattr(c, name).name() for name in _LIGHT_AND_DARK}
        | {
            name: f"font-size: {size}px; font-weight: {weight.value}"
            for name, (size, weight) in TYPE.items()
        },
        amber=mixed(c.surface, QColor("#ffb020"), 0.2).name(),
        folder=_FOLDER.as_posix(),
        radius=f"{RADIUS}px",
    )
    return re.sub(r"(\d+)px", lambda length: f"{max(1, px(int(length[1])))}px", sheet)
