"""A notice that can also follow an import or an export, and cancel it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from threading import Event
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar

from gui.library import WindowLibrary
from gui.widgets.basics import Role, button
from gui.widgets.notices import Notice, ProblemWording
from gui.work import run
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library
from smartcube.storage.library.edits import ImportProblem

T = TypeVar("T")

_SKIPPED = ProblemWording(
    "Show what was skipped",
    "Skipped solves",
    "If you mend the file and import it again, nothing is added twice.",
)
_CANCELLED = "Cancelled. Nothing was changed."


class FileNotice(Notice):
    def __init__(self, library: WindowLibrary) -> None:
        stop = Event()
        bar, cancel = QProgressBar(maximum=100), button("Cancel", stop.set)
        super().__init__(_SKIPPED, bar, cancel)
        self.bar, self.cancel, self._stop, self._library = bar, cancel, stop, library
        self.bar.setAccessibleName("Progress")
        self._set_busy(False)

    def tell(self, text: str, role: Role = "body", problems: Sequence[ImportProblem] = ()) -> None:
        super().tell(text, role, problems)
        self.setVisible(bool(text) or self.busy)

    def follow(
        self,
        doing: str,
        task: Callable[[Library], Generator[float, None, T]],
        then: Callable[[T], object],
    ) -> None:
        """Run an import or an export, with a progress bar that can cancel it."""
        stop = self._stop
        stop.clear()

        # Cancelling the job would also silence one that had just finished, so it is asked to stop.
        def work() -> Generator[float, None, T]:
            with closing(self._library.steps(task)) as steps:
                try:
                    while not stop.is_set():
                        yield next(steps)
                except StopIteration as end:
                    outcome: T = end.value
                    return outcome
            raise SmartcubeError(_CANCELLED)

        def succeed(outcome: T) -> None:
            self._set_busy(False)
            self.tell("")
            then(outcome)

        self._set_busy(True)
        self.bar.setValue(0)
        self.tell(doing)
        run(work, self, on_progress=self._advance, on_result=succeed, on_failure=self._fail)

    def _advance(self, share: float) -> None:
        self.bar.setValue(round(100 * share))

    def _set_busy(self, busy: bool) -> None:
        self.busy = busy
        self.bar.setVisible(busy)
        self.cancel.setVisible(busy)
        self.cross.setVisible(not busy)

    def _fail(self, reason: str) -> None:
        self._set_busy(False)
        self.tell(reason, "body" if reason == _CANCELLED else "error")
