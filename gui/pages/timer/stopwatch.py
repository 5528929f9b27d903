"""Timing by the space bar, as in csTimer: hold it, let go to start, and press any key to stop."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from smartcube.solves.solve import INSPECTION_DNF_MS, Penalty, Solve, inspection_penalty

HOLD_MS = 300
SLAP_MS = 300
"""The hand that stops the clock may hit other keys for so long, such as Backspace."""
BOUNCE_MS = 100
"""A press so soon after the start is the held key repeating, which X11 does not always say."""
_LATE = f"inspection ran over {INSPECTION_DNF_MS // 1000} s"
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_MODIFIERS = Qt.Key.Key_Control, Qt.Key.Key_Meta
_KEY_EVENTS = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease


def now_ms() -> float:
    return 1000 * time.perf_counter()


class Stopwatch(QObject):
    """Hears the keys of its owner's window, wherever the focus is, while its owner is on screen.

    A shortcut would not do, since it does not tell of a key's release.
    """

    changed = Signal()
    stopped = Signal(object)
    """With a `Solve` that has only its time and any penalty."""

    def __init__(self, owner: QWidget, inspects: Callable[[], bool]) -> None:
        super().__init__(owner)
        self._owner, self._inspects = owner, inspects
        self.inspected_ms: float | None = None
        self.held_ms: float | None = None
        self.started_ms: float | None = None
        self._stopped_ms = -math.inf
        self._arming = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._arming.timeout.connect(self.changed)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self.listen)

    @property
    def is_active(self) -> bool:
        return (self.inspected_ms, self.held_ms, self.started_ms) != (None, None, None)

    @property
    def begins_inspection(self) -> bool:
        """Whether letting go of the key does that, and does not start the clock."""
        return self._inspects() and self.inspected_ms is None

    @property
    def is_armed(self) -> bool:
        if self.held_ms is None:
            return False
        return self.begins_inspection or now_ms() - self.held_ms >= HOLD_MS

    def listen(self) -> None:
        """Keys go to the widget with the focus, or else to the window."""
        window = self._owner.window()
        for each in filter(None, (window, window.focusWidget())):
            each.installEventFilter(self)
        if self.held_ms is not None and not (window.isActiveWindow() and self._owner.isVisible()):
            self.held_ms = None  # Its release will go elsewhere.
            self.changed.emit()

    def reset(self) -> None:
        self.inspected_ms = self.held_ms = self.started_ms = None
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        is_slap = now_ms() - self._stopped_ms < SLAP_MS
        if not (self._owner.isVisible() and self._takes(event, is_slap)):
            return False
        event.accept()  # So the key that stops the clock is not also a DNF or a Delete.
        if is_slap:
            return True
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._press(event.key() == Qt.Key.Key_Escape)
        elif event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._release()
        return True

    def _takes(self, event: QKeyEvent, is_slap: bool) -> bool:
        if event.modifiers() & _COMMANDING or event.key() in _MODIFIERS:
            return False
        if is_slap or self.started_ms is not None or event.key() == Qt.Key.Key_Space:
            return True
        return self.is_active and event.key() == Qt.Key.Key_Escape

    def _press(self, is_escape: bool) -> None:
        if self.started_ms is not None and not is_escape and now_ms() - self.started_ms < BOUNCE_MS:
            self.started_ms, self.held_ms = None, now_ms() - HOLD_MS
            self.changed.emit()
        elif self.started_ms is not None:
            self._stop(self.started_ms, is_escape)
        elif is_escape:
            self.reset()
        else:
            self.held_ms = now_ms()
            self._arming.start(HOLD_MS + 1)
            self.changed.emit()

    def _release(self) -> None:
        if self.is_armed and self.begins_inspection:
            self.inspected_ms = now_ms()
        elif self.is_armed:
            self.started_ms = now_ms()
        self.held_ms = None
        self.changed.emit()

    def _stop(self, started_ms: float, is_given_up: bool) -> None:
        self._stopped_ms = now_ms()
        ms = round(self._stopped_ms - started_ms)
        inspected_ms = 0 if self.inspected_ms is None else started_ms - self.inspected_ms
        late = inspection_penalty(inspected_ms)
        # With no turns to show why it is a DNF, only its comment can.
        cause = _LATE if late is Penalty.DNF else "given up" if is_given_up else ""
        self.inspected_ms = self.started_ms = None
        self.stopped.emit(Solve(ms, penalty=Penalty.DNF if cause else late, comment=cause))
        self.changed.emit()
