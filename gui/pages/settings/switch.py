"""A setting that is on or off."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from gui.theme import colours, px
from gui.widgets.layouts import sized


class Switch(QAbstractButton):
    """Used as a `Chooser` is."""

    def __init__(self, name: str, choose: Callable[[bool], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: choose(self.isChecked()))
        sized(self, 50, 32)

    def show_value(self, value: bool) -> None:
        self.setChecked(value)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, is_on = colours(), self.isChecked()
        track = QRectF(self.rect()).adjusted(px(3), px(3), -px(3), -px(3))
        radius = track.height() / 2
        knob = QPointF(
            track.right() - radius if is_on else track.left() + radius, track.center().y()
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(c.text, px(2)) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(c.primary if is_on else c.disabled)
            painter.drawRoundedRect(track, radius, radius)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(c.surface)
            painter.drawEllipse(knob, radius - px(3), radius - px(3))
