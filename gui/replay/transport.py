"""Play, pause, speed and stepping: the controls that choose a moment of a recording."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame

from gui.analysis.naming import case_title
from gui.commands import Command, bind
from gui.layouts import column, holding, row
from gui.replay.scrubber import GLYPHS, Scrubber
from gui.solve.choices import Chooser
from gui.solve.demo_bar import SPEEDS
from gui.theme import Role, button, label
from smartcube.activities.base import MarkKind
from smartcube.session.timeline import PlacedStep, Timeline
from smartcube.storage.library import format_time

_FRAME_MS = 16
_LEGEND: dict[MarkKind, tuple[str, Role]] = {
    MarkKind.SOLVED: ("solve", "good"),
    MarkKind.STEP: ("step", "muted"),
    MarkKind.WRONG_TURN: ("wrong turn", "error"),
    MarkKind.RESYNC: ("resync", "warning"),
}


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
