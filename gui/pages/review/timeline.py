"""The controls that choose a moment of a recording: its timeline, play, speed and stepping."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QFrame

from gui.commands import Command, bind
from gui.panels.demo_bar import SPEEDS
from gui.theme import colours, faded, on_theme_change
from gui.widgets.basics import Role, button, label
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row
from gui.widgets.naming import case_title, step_colour, titles
from smartcube.activities.base import Mark, MarkKind
from smartcube.session.timeline import PlacedStep, Timeline
from smartcube.solves.text import format_time

_MARGIN, _TRACK_Y, _HEIGHT = 9, 24, 36
_SPANNING = (MarkKind.START, MarkKind.SOLVED)
GLYPHS = {
    MarkKind.SOLVED: "■",
    MarkKind.STEP: "|",
    MarkKind.WRONG_TURN: "✕",
    MarkKind.RESYNC: "◆",
}
_FRAME_MS = 16
_LEGEND: dict[MarkKind, tuple[str, Role]] = {
    MarkKind.SOLVED: ("solve", "good"),
    MarkKind.STEP: ("step", "muted"),
    MarkKind.WRONG_TURN: ("wrong turn", "error"),
    MarkKind.RESYNC: ("resync", "warning"),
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


class Transport(QFrame):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Replay controls")
        self.ms = 0.0
        self._speed, self._ticked_at = 1.0, 0.0
        self._turns: list[float] = []
        self._steps: list[float] = []
        self._analysed: Sequence[PlacedStep] = ()
        self.step = label()
        self.step.setAccessibleName("Step under way")
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)
        self.scrubber, self.position = Scrubber(), label(role="muted")
        self.scrubber.valueChanged.connect(self._scrub)
        self.play = button("Play", self.toggle, primary=True)
        self.play.setMinimumWidth(76)
        self.speed = Chooser("Speed", SPEEDS, self._set_speed)
        self.speed.show_value(1.0)
        bind(self, Command.PLAY, self.toggle)
        jumps = []
        for text, command, times, way in (
            ("« Step", Command.PREVIOUS_STEP, self._steps, -1),
            ("‹ Turn", Command.PREVIOUS_TURN, self._turns, -1),
            ("Turn ›", Command.NEXT_TURN, self._turns, 1),
            ("Step »", Command.NEXT_STEP, self._steps, 1),
        ):
            jump = partial(self._jump, times, way)
            jumps.append(button(text, jump))
            jumps[-1].setToolTip(command.key_name)
            bind(self, command, jump, repeats=True)
        legend = [label(f"{GLYPHS[kind]} {text} ", role) for kind, (text, role) in _LEGEND.items()]
        controls = row(
            self.play, *jumps, self.speed, self.position, self.step, None, *legend, spacing=6
        )
        holding(column(self.scrubber, controls, spacing=2), self, 8)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def load(self, timeline: Timeline, ms: float) -> None:
        steps = (MarkKind.START, MarkKind.STEP, MarkKind.SOLVED)
        self._turns[:] = timeline.turn_times
        marked = {mark.ms for mark in timeline.marks if mark.kind in steps}
        self._steps[:] = sorted(marked.union(step.end_ms for step in timeline.steps))
        self._analysed = timeline.steps
        self.scrubber.show_timeline(timeline)
        self._go(ms)
        self.set_playing(self.isVisible())

    def toggle(self) -> None:
        if self.ms >= self.scrubber.maximum():
            self._go(0)
        self.set_playing(not self.is_playing)

    def set_playing(self, is_playing: bool) -> None:
        self._ticked_at = time.perf_counter()
        (self._timer.start if is_playing else self._timer.stop)()
        self.play.setText("Pause" if is_playing else "Play")

    def hideEvent(self, event: QHideEvent) -> None:
        self.set_playing(False)

    def _set_speed(self, speed: float) -> None:
        self._speed = speed

    def _tick(self) -> None:
        before, self._ticked_at = self._ticked_at, time.perf_counter()
        self._go(self.ms + 1000 * (self._ticked_at - before) * self._speed)
        if self.ms >= self.scrubber.maximum():
            self.set_playing(False)

    def _scrub(self, value: int) -> None:
        if value != ceil(self.ms):
            self._go(value)

    def _jump(self, times: Sequence[float], way: int) -> None:
        self.set_playing(False)
        at = bisect_right(times, self.ms) if way > 0 else bisect_left(times, self.ms) - 1
        self._go(times[at] if 0 <= at < len(times) else way * float("inf"))

    def _go(self, ms: float) -> None:
        self.ms = min(max(ms, 0), self.scrubber.maximum())
        self.scrubber.setValue(ceil(self.ms))
        self.position.setText(f" {format_time(self.ms)} / {format_time(self.scrubber.maximum())}")
        self.step.setText(self._step_under_way())
        self.moved.emit(self.ms)

    def _step_under_way(self) -> str:
        at = bisect_right(self._analysed, self.ms, key=lambda step: step.end_ms)
        if at == len(self._analysed) or self.ms < self._analysed[at].begin_ms:
            return ""
        split = self._analysed[at].split
        return case_title(split.name, split.case, split.letters)
