"""The strip under the page: the progress of an import or export, and the latest news."""

from collections.abc import Callable
from contextlib import closing
from threading import Event
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QProgressBar,
    QWidget,
)

from gui.layouts import column, holding, row
from gui.theme import Role, button, label, set_role
from gui.work import run
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library
from smartcube.storage.library.reading import Skipped
from smartcube.storage.library.transfer import Progress

T = TypeVar("T")


class Notice(QWidget):
    busy_changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.busy = False
        self._stop = Event()
        self._skipped: tuple[Skipped, ...] = ()
        self.text = label(wrap=True)
        self.bar = QProgressBar(maximum=100)
        self.bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", self._stop.set)
        self.why = button("Show what was skipped", self._list_skipped)
        holding(row(self.text, self.bar, self.cancel, self.why, grow=self.text), self)
        self.tell("")

    def tell(self, text: str, role: Role = "body", skipped: tuple[Skipped, ...] = ()) -> None:
        self.text.setText(text)
        set_role(self.text, role)
        self._skipped = skipped
        self.why.setVisible(bool(skipped))
        self.bar.setVisible(self.busy)
        self.cancel.setVisible(self.busy)
        self.setVisible(bool(text) or self.busy)

    def follow(
        self, doing: str, task: Callable[[Library], Progress[T]], then: Callable[[T], object]
    ) -> None:
        """Run an import or an export, with a progress bar that can cancel it."""
        stop = self._stop
        stop.clear()

        # Cancelling the job would also silence one that had just finished, so it is asked to stop.
        def work() -> Progress[T]:
            with Library.open() as library, closing(task(library)) as steps:
                try:
                    while not stop.is_set():
                        yield next(steps)
                except StopIteration as end:
                    outcome: T = end.value
                    return outcome
            raise _CancelledError("Cancelled. Nothing was changed.")

        def succeed(outcome: T) -> None:
            self._set_busy(False)
            then(outcome)

        self._set_busy(True)
        self.bar.setValue(0)
        self.tell(doing)
        run(work, self, on_progress=self._advance, on_result=succeed, on_error=self._fail)

    def _advance(self, share: float) -> None:
        self.bar.setValue(round(100 * share))

    def _set_busy(self, busy: bool) -> None:
        self.busy = busy
        self.tell("")
        self.busy_changed.emit(busy)

    def _fail(self, error: Exception) -> None:
        self._set_busy(False)
        if not isinstance(error, SmartcubeError):
            raise error
        self.tell(str(error), "body" if isinstance(error, _CancelledError) else "error")

    def _list_skipped(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle("Skipped solves")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        reasons = QPlainTextEdit(readOnly=True)
        reasons.setAccessibleName("Skipped solves and the reasons")
        reasons.setPlainText("\n".join(f"{each.where}: {each.reason}" for each in self._skipped))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(dialog.reject)
        advice = label("If you mend the file and import it again, nothing is added twice.")
        dialog.setLayout(column(advice, reasons, buttons))
        dialog.resize(680, 380)
        dialog.open()


class _CancelledError(SmartcubeError):
    pass
