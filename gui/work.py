"""Long work, off the Qt thread: `run` for one job, and `Latest` for one in place of another."""

from __future__ import annotations

import atexit
import gc
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import Any

from PySide6.QtCore import QMetaMethod, QObject, Qt, QTimer, Signal

from smartcube.errors import SmartcubeError

_BACKLOG = 32
"""How far work may run ahead of the window, in reports. Beyond that it waits."""
_COLLECTING_MS = 1000


class Job(QObject):
    """Work under way. Its signals come on the Qt thread, and none comes after `cancel`."""

    progress = Signal(object)
    """Each value that a generator yields."""
    result = Signal(object)
    """What the function, or the generator, returned."""
    error = Signal(object)
    """The exception that ended the work."""

    def __init__(self, work: Callable[[], object], parent: QObject | None) -> None:
        super().__init__(parent)
        worker = self._worker = _Worker(work, self)
        self.destroyed.connect(lambda: worker.cancel())
        _workers.add(worker)
        worker.start()

    @property
    def running(self) -> bool:
        """Whether a result or an error is still to come."""
        return self._worker.job is not None

    def cancel(self) -> None:
        """A generator is closed at its next `yield`. A function runs on, and is not heard."""
        self._worker.cancel()


def run(
    work: Callable[[], object],
    parent: QObject | None = None,
    *,
    on_progress: Callable[[Any], object] | None = None,
    on_result: Callable[[Any], object] | None = None,
    on_failure: Callable[[str], object] | None = None,
) -> Job:
    """Call `work` on a thread. If it returns a generator, run that there too.

    The job is cancelled when `parent` is destroyed. An error that nothing listens for is raised
    on the Qt thread, like any other unexpected one. `on_failure` is given the message, and an
    error that is no `SmartcubeError` is then raised too.
    """
    job = Job(work, parent)
    if on_failure:
        job.error.connect(partial(_fail, on_failure))
    for signal, listener in (job.progress, on_progress), (job.result, on_result):
        if listener:
            signal.connect(listener)
    return job


def on_qt_thread(function: Callable[[], object]) -> None:
    """Have it called there soon. Any thread may ask."""
    _relay.posted.emit(function)


def _fail(tell: Callable[[str], object], error: Exception) -> None:
    tell(str(error))
    if not isinstance(error, SmartcubeError):
        raise error


class Latest(QObject):
    """Work of which only the latest is wanted, so each job cancels the one before."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self._job is not None and self._job.running

    def run(
        self,
        work: Callable[[], object],
        on_result: Callable[[Any], object],
        on_failure: Callable[[str], object] | None = None,
        on_progress: Callable[[Any], object] | None = None,
    ) -> None:
        self.cancel()
        self._job = run(
            work, self, on_result=on_result, on_failure=on_failure, on_progress=on_progress
        )

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job.deleteLater()
            self._job = None


class Collector(QTimer):
    """Collects garbage between events, in place of Python's collector.

    That one runs on any thread and in the middle of any call, where deleting a widget is a crash.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self.timeout.connect(self._collect)
        self.start(_COLLECTING_MS)

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [age for age, (count, most) in enumerate(counts) if count > most]:
            gc.collect(due[-1])


@atexit.register
def shut_down(seconds: float = 2.0) -> None:
    """Cancel all work, and give it this long to tidy up. It is called at exit."""
    deadline = time.monotonic() + seconds
    workers = list(_workers)
    for worker in workers:
        worker.cancel()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))


class _Worker(threading.Thread):
    """A runner reaches its job only through the relay, since the job may be destroyed."""

    def __init__(self, work: Callable[[], object], job: Job) -> None:
        super().__init__(name="work", daemon=True)
        self.job: Job | None = job
        self._work = work
        self._room = threading.Semaphore(_BACKLOG)

    def cancel(self) -> None:
        self.job = None
        self._room.release()

    def run(self) -> None:
        try:
            outcome = self._work()
            self._post(
                "result", self._drain(outcome) if isinstance(outcome, Generator) else outcome
            )
        except Exception as error:
            self._post("error", error)
        finally:
            _workers.discard(self)

    def _drain(self, steps: Generator[object, None, object]) -> object:
        with closing(steps):
            try:
                while self.job is not None:
                    self._post("progress", next(steps))
                    self._room.acquire()
            except StopIteration as end:
                return end.value
        return None

    def _post(self, signal: str, value: object) -> None:
        if self.job is not None:
            on_qt_thread(lambda: self._deliver(signal, value))

    def _deliver(self, signal: str, value: Any) -> None:
        self._room.release()
        if (job := self.job) is None:
            return
        if signal != "progress":
            self.job = None
        if signal == "error" and not job.isSignalConnected(QMetaMethod.fromSignal(job.error)):
            raise value
        getattr(job, signal).emit(value)


class _Relay(QObject):
    """Makes calls on the Qt thread for other threads."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self.call, Qt.ConnectionType.QueuedConnection)

    def call(self, function: Callable[[], None]) -> None:
        function()


_relay = _Relay()
_workers: set[_Worker] = set()
