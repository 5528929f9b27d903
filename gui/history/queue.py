"""Work on the library, off the Qt thread."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from gui.work import run
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library

T = TypeVar("T")


class LibraryQueue(QObject):
    """Runs tasks one at a time, so that each sees what the ones before it changed."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks: deque[tuple[Callable[[Library], Any], Callable[[Any], object]]] = deque()

    @property
    def idle(self) -> bool:
        return not self._tasks

    def submit(self, task: Callable[[Library], T], then: Callable[[T], object]) -> None:
        self._tasks.append((task, then))
        if len(self._tasks) == 1:
            self._start()

    def _start(self) -> None:
        task, _ = self._tasks[0]

        def work() -> object:
            with Library.open() as library:
                return task(library)

        run(work, self, on_result=self._succeed, on_error=self._fail)

    def _advance(self) -> Callable[[Any], object]:
        _, then = self._tasks.popleft()
        if self._tasks:
            self._start()
        return then

    def _succeed(self, outcome: object) -> None:
        self._advance()(outcome)

    def _fail(self, error: Exception) -> None:
        self._advance()
        if not isinstance(error, SmartcubeError):
            raise error
        self.failed.emit(str(error))
