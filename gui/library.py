"""The library's service as the window has it, and widgets that keep up with the library."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.work import on_qt_thread
from smartcube.runtime.library import LibraryService
from smartcube.storage.library import Library

T = TypeVar("T")

RETRY_MS = 30_000


class _Signals(QObject):
    changed = Signal(object)
    failed = Signal(object)


class WindowLibrary(LibraryService):
    """`changed` carries each `Change`, and `failed` each error that no query has for its own."""

    def __init__(self, parent: QObject | None = None) -> None:
        self._signals = _Signals(parent)
        self.changed, self.failed = self._signals.changed, self._signals.failed
        super().__init__(on_qt_thread, self.changed.emit, self.failed.emit)
        retry = QTimer(self._signals, interval=RETRY_MS, singleShot=True)
        retry.timeout.connect(self.save_unsaved)
        self.changed.connect(lambda _: retry.start() if self.unsaved else retry.stop())
        self.save_unsaved()


class LiveQuery(QObject, Generic[T]):
    """Shows a query's answer whenever its owner appears, or the library changes while it shows."""

    def __init__(
        self,
        owner: QWidget,
        library: WindowLibrary,
        ask: Callable[[], Callable[[Library], T]],
        show: Callable[[T], object],
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """`ask` gives the query, and may look at widgets. The query runs on another thread."""
        super().__init__(owner)
        self._owner, self._library = owner, library
        self._ask, self._show, self._on_error = ask, show, on_error
        self._asked = 0
        owner.installEventFilter(self)
        library.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self._owner.isVisible():
            return
        self._asked = number = self._asked + 1
        query = self._ask()

        # A superseded query is not run, and its answer would undo a choice made since.
        def read(library: Library) -> Any:
            return query(library) if number == self._asked else None

        def show(answer: T) -> None:
            if number == self._asked:
                self._show(answer)

        self._library.query(read, show, self._on_error)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        return False
