"""A recording's timeline: its solves and their steps, with wrong turns and resyncs above them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider

from gui.theme import colours, font, on_theme_change, px
from gui.widgets.basics import Tone
from gui.widgets.layouts import sized
from gui.widgets.naming import step_colour, titles
from smartcube.activities.base import Mark, MarkKind
from smartcube.session.timeline import PlacedStep, Timeline

SIGNS: dict[MarkKind, tuple[str, Tone]] = {
    MarkKind.WRONG_TURN: ("×", "error"),
    MarkKind.RESYNC: ("•", "warning"),
}
_MARGIN, _TOP, _THICKNESS, _CAPTION = 4, 14, 14, 22


class Scrubber(QAbstractSlider):
    """A slider whose value is in ms."""

    def __init__(self) -> None:
        super().__init__()
        self._marks: Sequence[Mark] = ()
        self._steps: Sequence[PlacedStep] = ()
        self._track: QPixmap | None = None
        """An hour has thousands of marks, so they are painted once."""
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSingleStep(200)
        self.setPageStep(10_000)
        sized(self, height=_TOP + _THICKNESS + _CAPTION)
        on_theme_change(self, self._forget_track)

    def show_timeline(self, timeline: Timeline) -> None:
        self._marks, self._steps = timeline.marks, timeline.steps
        self.setRange(0, min(int(timeline.duration) + 1, 2**31 - 1))
        self._forget_track()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._forget_track()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - _MARGIN) / (self.width() - 2 * _MARGIN)
        self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._track = self._track or self._paint_track()
        line = self._span(self.value(), self.value()).adjusted(-px(1), -px(4), px(2), px(4))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._track)
            painter.fillRect(line, colours().accent if self.hasFocus() else colours().text)

    def _forget_track(self) -> None:
        self._track = None
        self.update()

    def _x(self, ms: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * ms / max(1, self.maximum())

    def _span(self, start: float, end: float) -> QRectF:
        return QRectF(self._x(start), px(_TOP), self._x(end) - self._x(start), px(_THICKNESS))

    def _paint_track(self) -> QPixmap:
        track, c = QPixmap(self.size() * self.devicePixelRatio()), colours()
        track.setDevicePixelRatio(self.devicePixelRatio())
        track.fill(Qt.GlobalColor.transparent)
        with QPainter(track) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font("strong"))
            _fill(painter, self._span(0, self.maximum()), c.raised)
            started = 0.0
            for mark in self._marks:
                if mark.kind is MarkKind.START:
                    started = mark.ms
                elif mark.kind is MarkKind.SOLVED:
                    _fill(painter, self._span(started, mark.ms), c.good)
                elif sign := SIGNS.get(mark.kind):
                    painter.setPen(getattr(c, sign[1]))
                    box = QRectF(self._x(mark.ms) - px(_TOP), -px(4), 2 * px(_TOP), px(_TOP + 4))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, sign[0])
            painter.setFont(font("small"))
            for step in self._steps:
                self._paint_step(painter, step)
            ends = [mark.ms for mark in self._marks if mark.kind is MarkKind.STEP]
            for ms in [*ends, *(step.end_ms for step in self._steps)]:
                painter.fillRect(self._span(ms, ms).adjusted(-0.5, 0, 0.5, 0), c.window)
        return track

    def _paint_step(self, painter: QPainter, step: PlacedStep) -> None:
        span, width = (
            self._span(step.begin_ms, step.end_ms),
            painter.fontMetrics().horizontalAdvance,
        )
        painter.fillRect(span, step_colour(step.split.name))
        title = next((text for text in titles(step.split) if width(text) + 4 < span.width()), "")
        painter.setPen(colours().text)
        box = QRectF(span.x(), span.bottom(), span.width(), px(_CAPTION))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, title)


def _fill(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, px(4), px(4))
