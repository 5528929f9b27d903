"""The clock above the cube, and the sentence that says what to do next."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.layouts import column, holding, row
from gui.theme import Role, label, set_role
from smartcube.session.attempt import INSPECTION_MS, inspection_penalty
from smartcube.session.practice import Stage
from smartcube.session.view import View
from smartcube.solves.solve import Penalty
from smartcube.storage.library import format_result, format_time

_TICK_MS = 100
_STAGES = {
    Stage.SCRAMBLING: ("Scramble", "Turn the cube as shown, or mix it up your own way."),
    Stage.READY: ("Ready", "The timer starts with your first turn."),
    Stage.SOLVING: ("Solving", "The timer stops when the cube is solved."),
    Stage.FOLLOWING: ("From the lab", "Turn the cube as shown. This is not timed."),
}


class TimerHeader(QWidget):
    def __init__(self, clock: Callable[[], float]) -> None:
        """`clock` gives the session's time."""
        super().__init__()
        self._clock, self._view = clock, View()
        self.stage, self.prompt = label(role="heading"), label(role="muted")
        self.time, self.figures = label(), label(role="muted")
        self.time.setAccessibleName("Timer")
        self.time.setStyleSheet("font-size: 28pt; font-weight: 700")
        font = self.time.font()
        font.setFeature(QFont.Tag("tnum"), 1)
        self.time.setFont(font)
        self.time.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.prompt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        words = column(self.stage, self.prompt, self.figures, spacing=1)
        self.figures.setAlignment(Qt.AlignmentFlag.AlignLeft)
        holding(row(words, self.time, grow=words), self)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.show_time)

    def show_view(self, view: View) -> None:
        self._view = view
        stage, prompt = _STAGES[view.stage]
        if view.cube is None:
            stage, prompt = "Waiting for the cube", "It appears once its state has been read."
        elif view.stage is Stage.SCRAMBLING and not view.settings.scrambles and not view.guide:
            prompt = "Mix the cube up, and rest it for a moment."
        self.stage.setText(stage)
        self.prompt.setText(prompt)
        is_inspecting = view.inspected_ms is not None
        if view.stage is not Stage.SOLVING and not is_inspecting:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        self.show_time()

    def show_time(self) -> None:
        text, role = _reading(self._view, self._clock())
        self.time.setText(text)
        set_role(self.time, role)


def _reading(view: View, now: float) -> tuple[str, Role]:
    if view.started_ms is not None:
        return format_time(max(0, now - view.started_ms))[:-1], "body"
    if view.inspected_ms is not None:
        inspected = now - view.inspected_ms
        if (penalty := inspection_penalty(inspected)) is not Penalty.NONE:
            return penalty.value, "error"
        return f"{-((inspected - INSPECTION_MS) // 1000):.0f}", "warning"
    if not view.is_solve and view.last_solve:
        return format_result(view.last_solve), "good"
    return format_time(0), "muted"
