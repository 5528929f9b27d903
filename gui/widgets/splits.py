"""A solve's steps side by side, each as wide as it took."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate, chain
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui.theme import colours, faded, font, on_theme_change, px
from gui.widgets.naming import step_colour, titles
from smartcube.analysis.digest import stops_in
from smartcube.analysis.result import Analysis, Split
from smartcube.solves.solve import TimedTurn
from smartcube.solves.text import format_time

_TOP, _THICKNESS, _CAPTION, _GAP, _NARROWEST = 4, 14, 24, 3, 38
_KEYS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1, Qt.Key.Key_Return.value: 0}


class Span(NamedTuple):
    step: str
    """The step's name in an analysis, which gives it its colour."""
    titles: Sequence[str]
    """Longest first."""
    ms: float
    recognition_ms: float = 0
    is_wrong: bool = False
    stops: Sequence[tuple[float, float]] = ()
    """From when to when the hands rested in the middle of it, in ms before its end."""


def step_ms(step: Split) -> int:
    return (step.recognition_ms or 0) + (step.execution_ms or 0)


def paint_times(
    painter: QPainter,
    box: QRectF,
    recognised: float,
    colour: QColor,
    stops: Sequence[tuple[float, float]] = (),
) -> None:
    """A bar, faint for the share of it that was recognition, and for each stop."""
    outline = QPainterPath()
    outline.addRoundedRect(box, px(4), px(4))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, faded(colour, 0.35))
    edges = [recognised, *chain.from_iterable(stops), 1]
    for begin, end in zip(edges[::2], edges[1::2], strict=True):
        painter.setClipRect(box.adjusted(begin * box.width(), 0, (end - 1) * box.width(), 0))
        painter.fillPath(outline, colour)
    painter.restore()


class SplitsBar(QWidget):
    """It is also a solve's timeline: it can show a moment, and be dragged to another."""

    chosen = Signal(int)
    sought = Signal(float)
    """The ms from the first step's start."""

    def __init__(self, is_choosable: bool = False, is_titled: bool = True) -> None:
        """It needs no titles where the steps are listed beside it."""
        super().__init__()
        self._is_titled = is_titled
        self.spans: Sequence[Span] = ()
        self.current: int | None = None
        self._moment_ms: float | None = None
        self.setAccessibleName("Steps of the solve")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        on_theme_change(self, self.updateGeometry)
        if is_choosable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_analysis(self, analysis: Analysis | None, turns: Sequence[TimedTurn] = ()) -> None:
        """With the solve's turns, it shows where the hands stopped."""
        steps = analysis.steps if analysis else ()
        wrong = analysis.wrong_step if analysis else None
        spans = []
        for at, (step, stops) in enumerate(zip(steps, stops_in(turns, steps), strict=True)):
            ends = {turn: turns[step.end - 1].ms - turns[turn].ms for turn in stops}
            rests = [(ends[turn] + ms, ends[turn]) for turn, ms in stops.items()]
            times = step_ms(step), step.recognition_ms or 0
            spans.append(Span(step.name, titles(step), *times, at == wrong, rests))
        self.show_spans(spans)

    def show_spans(self, spans: Sequence[Span]) -> None:
        self.spans, self._moment_ms = spans, None
        self.setAccessibleDescription(". ".join(map(_described, spans)))
        self.mark(None)

    def mark(self, step: int | None) -> None:
        self.current = step
        self.update()

    def show_moment(self, ms: float | None) -> None:
        self._moment_ms = ms
        self.update()

    def boxes(self) -> list[QRectF]:
        """A skip, or a step too quick for its label, is given a little more than its share."""
        room, total = self.width() + px(_GAP), sum(span.ms for span in self.spans) or 1
        least = min(px(_NARROWEST), room // max(1, len(self.spans)))
        beyond = [max(room * span.ms / total - least, 0) for span in self.spans]
        share = (room - least * len(self.spans)) / (sum(beyond) or 1)
        widths = [least + share * each for each in beyond]
        lefts = accumulate(widths, initial=0.0)
        return [
            QRectF(x, px(_TOP), width - px(_GAP), px(_THICKNESS))
            for x, width in zip(lefts, widths, strict=False)
        ]

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(_TOP + _THICKNESS + _CAPTION))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, boxes = colours(), self.boxes()
        with QPainter(self) as painter:
            for at, (span, box) in enumerate(zip(self.spans, boxes, strict=True)):
                colour = c.error if span.is_wrong else step_colour(span.step)
                whole = span.ms or 1
                stops = [(1 - begin / whole, 1 - end / whole) for begin, end in span.stops]
                paint_times(
                    painter, box, span.recognition_ms / whole if span.ms else 1, colour, stops
                )
                painter.setPen(c.accent if at == self.current else c.text)
                self._write(painter, span, QRectF(box.x(), box.bottom(), box.width(), px(_CAPTION)))
            if self._moment_ms is not None and boxes:
                x = min(self._x_at(self._moment_ms), self.width() - px(3))
                painter.fillRect(QRectF(x, 0, px(3), px(2 * _TOP + _THICKNESS)), c.text)
            if self.hasFocus():
                painter.setPen(c.accent)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self._step_at(event.position().x())) is not None:
            self.chosen.emit(at)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        spans = zip(self.spans, self.boxes(), strict=True)
        # A step's last pixels count as its end, so that the solve's end can be clicked.
        self.sought.emit(sum(s.ms * _clamped(x - box.x(), box.width() - 2) for s, box in spans))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _KEYS or not self.spans:
            event.ignore()
        elif self.current is None:
            self.chosen.emit(0)
        else:
            self.chosen.emit((self.current + _KEYS[event.key()]) % len(self.spans))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at = self._step_at(event.pos().x())
            text = "" if at is None else f"<p>{escape(_described(self.spans[at]))}</p>"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _x_at(self, ms: float) -> float:
        for span, box in zip(self.spans, self.boxes(), strict=True):
            if ms < span.ms:
                return box.x() + box.width() * _clamped(ms, span.ms)
            ms -= span.ms
        return self.width()

    def _step_at(self, x: float) -> int | None:
        return next((at for at, box in enumerate(self.boxes()) if x <= box.right() + _GAP), None)

    def _write(self, painter: QPainter, span: Span, box: QRectF) -> None:
        """The longest title that fits beside the time, or else what fits of the two."""
        plain, bold = font("small"), font("small", bold=True)
        time = format_time(span.ms) if span.ms or span.is_wrong else "skip"
        titled = [(f"{title} ", time) for title in span.titles if self._is_titled]
        wordings = [*titled, ("", time), ("", time[:-1])]
        for title, figure in wordings:
            before = QFontMetrics(plain).horizontalAdvance(title)
            spare = box.width() - before - QFontMetrics(bold).horizontalAdvance(figure)
            if spare >= (px(2 * _GAP) if title else 0):
                for text, face, x in (
                    (title, plain, spare / 2),
                    (figure, bold, spare / 2 + before),
                ):
                    painter.setFont(face)
                    painter.drawText(box.translated(x, 0), Qt.AlignmentFlag.AlignVCenter, text)
                return


def _clamped(part: float, whole: float) -> float:
    return min(1, max(0, part / whole)) if whole > 0 else 1


def _described(span: Span) -> str:
    times = format_time(span.recognition_ms), format_time(span.ms - span.recognition_ms)
    return "{}: {} before it (faint), then {} of turning".format(span.titles[0], *times)
