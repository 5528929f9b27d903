"""The running time, the countdown of inspection with its warnings, or the last result."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui import sound
from gui.panels.base import PanelContext
from gui.theme import font, on_theme_change, px
from gui.widgets.basics import Role, set_role
from smartcube.activities.attempt import Ready, RoundPhase, Solving
from smartcube.activities.round import RoundScene
from smartcube.solves.solve import (
    INSPECTION_MS,
    INSPECTION_WARNINGS_MS,
    Penalty,
    Solve,
    inspection_penalty,
)
from smartcube.solves.text import format_result, format_time

_TICK_MS = 100
_STEADY_DIGITS = 5
"""A large clock keeps one size for any time of up to this many characters."""
_BY_WARNINGS: tuple[Role, ...] = ("good", "warning", "error")


class Clock(QLabel):
    def __init__(self, context: PanelContext, pixels: int) -> None:
        """`pixels` is the size of its type, before scaling."""
        super().__init__()
        self._context, self._pixels = context, pixels
        self._phase: RoundPhase | None = None
        self._last: Solve | None = None
        self._warnings = 0
        self.ink: Role | None = None
        """In place of the colour that the phase gives it."""
        self.setAccessibleName("Timer")
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setFont(font("body", even_digits=True))
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.show_time)
        self._resize()
        on_theme_change(self, self._resize)

    def show_round(self, scene: RoundScene, last: Solve | None) -> None:
        self._phase, self._last = scene.phase, last
        self.show_time()

    def show_time(self) -> None:
        phase, now, warnings = self._phase, self._context.now(), 0
        role: Role = "muted"
        text, is_running = format_time(0), False
        match phase:
            case Solving(started_ms):
                text, role, is_running = format_time(max(0, now - started_ms))[:-1], "body", True
            case Ready(inspected_ms=began) if began is not None:
                warnings = sum(now - began >= ms for ms in INSPECTION_WARNINGS_MS)
                text, role, is_running = _countdown(now - began), _BY_WARNINGS[warnings], True
            case Ready():
                role = "good"
            case _ if self._last:
                text, role = self._written(self._last), "body"
        self.setText(text)
        set_role(self, self.ink or role)
        is_audible = self._context.is_live and self._context.settings.sounds
        if warnings > self._warnings and is_audible:
            sound.beep(warnings)
        self._warnings = warnings
        if not (is_running and self.isVisible()):
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_time()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticker.stop()

    def _written(self, solve: Solve) -> str:
        return format_result(solve)

    def _resize(self) -> None:
        self.setStyleSheet(f"font-size: {px(self._pixels)}px; font-weight: 700")


class LargeClock(Clock):
    """Stands on the middle of its lower edge, and shrinks to fit. A caption tells of a DNF."""

    def __init__(self, context: PanelContext, pixels: int) -> None:
        super().__init__(context, pixels)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, font("display").pixelSize())

    def paintEvent(self, event: QPaintEvent) -> None:
        face, size = font("display", even_digits=True), min(px(self._pixels), self.height())
        face.setPixelSize(max(1, size))
        needed = QFontMetrics(face).horizontalAdvance(self.text().ljust(_STEADY_DIGITS, "0"))
        face.setPixelSize(max(1, min(size, size * self.width() // max(1, needed))))
        with QPainter(self) as painter:
            painter.setFont(face)
            x = (self.width() - painter.fontMetrics().horizontalAdvance(self.text())) // 2
            painter.drawText(x, self.height() - face.pixelSize() // 12, self.text())

    def _written(self, solve: Solve) -> str:
        return Penalty.DNF.value if solve.penalty is Penalty.DNF else format_result(solve)


def _countdown(inspected_ms: float) -> str:
    if (penalty := inspection_penalty(inspected_ms)) is not Penalty.NONE:
        return penalty.value
    return f"{min(-((inspected_ms - INSPECTION_MS) // 1000), INSPECTION_MS / 1000):.0f}"
