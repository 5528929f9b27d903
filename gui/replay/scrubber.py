"""A timeline to drag along, with a recording's solves, steps, wrong turns and resyncs on it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider

from gui.analysis.naming import step_colour, titles
from gui.theme import colours, faded, on_theme_change
from smartcube.activities.base import Mark, MarkKind
from smartcube.session.timeline import PlacedStep, Timeline

_MARGIN, _TRACK_Y, _HEIGHT = 9, 24, 36
_SPANNING = (MarkKind.START, MarkKind.SOLVED)
GLYPHS = {
    MarkKind.SOLVED: "■",
    MarkKind.STEP: "|",
    MarkKind.WRONG_TURN: "✕",
    MarkKind.RESYNC: "◆",
}


def mark_colour(kind: MarkKind) -> QColor:
    theme = colours()
    special = {
        MarkKind.SOLVED: theme.good,
        MarkKind.WRONG_TURN: theme.error,
        MarkKind.RESYNC: theme.warning,
    }
    return special.get(kind, theme.muted)


class Scrubber(QAbstractSlider):
    """A slider whose value is in ms."""

    def __init__(self) -> None:
        super().__init__()
        self._marks: Sequence[Mark] = ()
        self._steps: Sequence[PlacedStep] = ()
        self._track: QPixmap | None = None
        """An hour has thousands of marks, so they are painted once."""
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSingleStep(200)
        self.setPageStep(10_000)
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
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawPixmap(0, 0, self._track)
            painter.setPen(colours().text if self.hasFocus() else colours().surface)
            painter.setBrush(colours().primary)
            painter.drawEllipse(QPointF(self._x(self.value()), _TRACK_Y), 8, 8)

    def _forget_track(self) -> None:
        self._track = None
        self.update()

    def _x(self, ms: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * ms / max(1, self.maximum())

    def _paint_track(self) -> QPixmap:
        track = QPixmap(self.size() * self.devicePixelRatio())
        track.setDevicePixelRatio(self.devicePixelRatio())
        track.fill(Qt.GlobalColor.transparent)
        with QPainter(track) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.font())
            painter.fillRect(self._span(0, self.maximum(), 2), colours().border)
            started = 0.0
            for mark in self._marks:
                if mark.kind is MarkKind.START:
                    started = mark.ms
                elif mark.kind is MarkKind.SOLVED:
                    painter.fillRect(self._span(started, mark.ms, 4), faded(colours().good, 0.8))
                else:
                    painter.setPen(mark_colour(mark.kind))
                    box = QRectF(self._x(mark.ms) - 10, 0, 20, _TRACK_Y - 6)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, GLYPHS[mark.kind])
            glyphs = [mark.ms for mark in self._marks if mark.kind not in _SPANNING]
            for step in self._steps:
                is_clear = bisect_right(glyphs, step.begin_ms) >= bisect_left(glyphs, step.end_ms)
                self._paint_step(painter, step, titles(step.split) if is_clear else [])
        return track

    def _paint_step(self, painter: QPainter, step: PlacedStep, names: list[str]) -> None:
        span = self._span(step.begin_ms, step.end_ms, 4)
        painter.fillRect(span, step_colour(step.split.name))
        width = painter.fontMetrics().horizontalAdvance
        title = next((text for text in names if width(text) + 4 < span.width()), "")
        painter.setPen(colours().text)
        box = QRectF(span.x(), 0, span.width(), _TRACK_Y - 6)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, title)
        if title:
            painter.fillRect(span.adjusted(span.width() - 1, 0, 0, 0), colours().surface)

    def _span(self, start: float, end: float, half: float) -> QRectF:
        return QRectF(self._x(start), _TRACK_Y - half, self._x(end) - self._x(start), 2 * half)
