"""Reads and changes the user's own algorithms, one task at a time, off the Qt thread."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.work import Job, run
from smartcube.algs.own.pages import Doubt
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library
from smartcube.storage.sheets import own_notations


class Report(NamedTuple):
    said: str = ""
    doubts: tuple[Doubt, ...] = ()


Task = Callable[[Library], Report]
Notations = tuple[str, ...]


class Keeper(QObject):
    done = Signal(object, object, object)
    """A task's report, and the own notations before it and after."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Task] = deque()
        self._job: Job | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def do(self, task: Task) -> None:
        self._waiting.append(task)
        if not self.is_busy:
            self._next()

    def _next(self) -> None:
        if self._job:
            self._job.deleteLater()
            self._job = None
        if self._waiting:
            task = self._waiting.popleft()
            self._job = run(lambda: _do(task), self, on_result=self._succeed, on_error=self._fail)

    def _succeed(self, outcome: tuple[Report, Notations, Notations]) -> None:
        self._next()
        self.done.emit(*outcome)

    def _fail(self, error: Exception) -> None:
        self._next()
        if not isinstance(error, SmartcubeError):
            raise error
        self.failed.emit(str(error))


def _do(task: Task) -> tuple[Report, Notations, Notations]:
    with Library.open() as library:
        before = own_notations(library)
        return task(library), before, own_notations(library)
