"""Esc closes whatever has been opened, before it means anything else."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


def close_on_escape(opened: QWidget, close: Callable[[], object]) -> None:
    """While `opened` is on screen. A shortcut would clash with the one that gives up a solve."""
    opened.installEventFilter(_Escape(opened, close))


class _Escape(QObject):
    def __init__(self, opened: QWidget, close: Callable[[], object]) -> None:
        super().__init__(opened)
        self._opened, self._close = opened, close

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._opened.window().installEventFilter(self)  # Keys that nothing takes end there.
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if not (is_escape and self._opened.isVisible()):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._close()
        return True
