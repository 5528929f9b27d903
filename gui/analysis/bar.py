"""A solve's steps side by side, each as wide as it took."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui.analysis.naming import case_title, step_colour, titles
from gui.theme import colours, faded, px
from smartcube.analysis.result import Analysis, Split
from smartcube.solves.text import format_time

_THICKNESS, _GAP = 12, 2
_KEYS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1, Qt.Key.Key_Space.value: 0}


def paint_times(painter: QPainter, box: QRectF, recognised: float, colour: QColor) -> None:
    """A bar, faint for the share of it that was recognition."""
    painter.fillRect(box, faded(colour, 0.35))
    painter.fillRect(box.adjusted(recognised * box.width(), 0, 0, 0), colour)


class SplitsBar(QWidget):
    chosen = Signal(int)

    def __init__(self, is_choosable: bool = False) -> None:
        super().__init__()
        self.steps: Sequence[Split] = ()
        self.current: int | None = None
        self._wrong: int | None = None
        self.setAccessibleName("Steps of the solve")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if is_choosable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.steps = analysis.steps if analysis else ()
        self._wrong = analysis.mistake.step if analysis and analysis.mistake else None
        self.setAccessibleDescription(". ".join(map(_described, self.steps)))
        self.mark(None)

    def mark(self, step: int | None) -> None:
        self.current = step
        self.update()

    def boxes(self) -> list[QRectF]:
        """A skip, or a step too quick for its label, is given a little more than its share."""
        times = list(map(step_ms, self.steps))
        room, total = self.width() + _GAP, sum(times) or 1
        least = self.fontMetrics().horizontalAdvance("Cross") + 2 * _GAP
        least = min(least, room // max(1, len(times)))
        beyond = [max(room * ms / total - least, 0) for ms in times]
        share = (room - least * len(times)) / (sum(beyond) or 1)
        widths = [least + share * each for each in beyond]
        lefts = accumulate(widths, initial=0.0)
        return [QRectF(x, 0, w - _GAP, self.height()) for x, w in zip(lefts, widths, strict=False)]

    def sizeHint(self) -> QSize:
        return QSize(px(400), 2 * self.fontMetrics().height() + px(_THICKNESS) + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, theme = self.fontMetrics().height() + 3, colours()
        with QPainter(self) as painter:
            for at, (step, box) in enumerate(zip(self.steps, self.boxes(), strict=True)):
                if at == self.current:
                    painter.fillRect(box, theme.selection)
                colour = theme.error if at == self._wrong else step_colour(step.name)
                recognised = (step.recognition_ms or 0) / step_ms(step) if step_ms(step) else 1
                paint_times(painter, box.adjusted(0, line, 0, -line), recognised, colour)
                painter.setPen(theme.error if at == self._wrong else theme.text)
                self._write(painter, box, Qt.AlignmentFlag.AlignTop, titles(step))
                painter.setPen(theme.muted)
                time = "skip" if step.note == "skip" else format_time(step_ms(step))
                self._write(painter, box, Qt.AlignmentFlag.AlignBottom, [time, time[:-1]])
            if self.hasFocus():
                painter.setPen(theme.accent)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self._step_at(event.position().x())) is not None:
            self.chosen.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _KEYS or not self.steps:
            event.ignore()
        elif self.current is None:
            self.chosen.emit(0)
        else:
            self.chosen.emit((self.current + _KEYS[event.key()]) % len(self.steps))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at = self._step_at(event.pos().x())
            text = "" if at is None else f"<p>{escape(_described(self.steps[at]))}</p>"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def _step_at(self, x: float) -> int | None:
        return next((at for at, box in enumerate(self.boxes()) if x <= box.right() + _GAP), None)

    def _write(
        self, painter: QPainter, box: QRectF, edge: Qt.AlignmentFlag, texts: Sequence[str]
    ) -> None:
        """The first of these that fits."""
        fitting = (t for t in texts if self.fontMetrics().horizontalAdvance(t) <= box.width())
        painter.drawText(box, edge | Qt.AlignmentFlag.AlignHCenter, next(fitting, ""))


def step_ms(step: Split) -> int:
    return (step.recognition_ms or 0) + (step.execution_ms or 0)


def _described(step: Split) -> str:
    times = format_time(step.recognition_ms), format_time(step.execution_ms)
    title = case_title(step.name, step.case, step.letters)
    return "{}: recognition {} (faint), execution {}".format(title, *times)
