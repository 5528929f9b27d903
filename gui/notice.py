"""Strips of news: what has just happened on a page, and what went wrong in the app."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QPlainTextEdit, QWidget

from gui.layouts import column, holding, row
from gui.theme import Role, button, label, set_role
from smartcube.errors import SmartcubeError
from smartcube.storage.files import data_folder
from smartcube.storage.library.edits import Change, ImportProblem

log = logging.getLogger(__name__)


class ProblemWording(NamedTuple):
    button: str
    title: str
    advice: str


class Notice(QWidget):
    def __init__(self, wording: ProblemWording, *more: QWidget) -> None:
        """The owner shows and hides `more`, which stand beside the text."""
        super().__init__()
        self._wording = wording
        self._problems: Sequence[ImportProblem] = ()
        self.text = label(wrap=True)
        self.why = button(wording.button, self._list_problems)
        holding(row(self.text, self.why, *more, grow=self.text), self)
        self.hide()

    def tell(self, text: str, role: Role = "body", problems: Sequence[ImportProblem] = ()) -> None:
        self._problems = problems
        self.text.setText(text)
        set_role(self.text, role)
        self.why.setVisible(bool(problems))
        self.setVisible(bool(text))

    def tell_of(self, change: Change) -> None:
        role: Role = "good" if change.imported else "body"
        self.tell(change.said, "warning" if change.problems else role, change.problems)

    def _list_problems(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(self._wording.title)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        problems = QPlainTextEdit(readOnly=True)
        problems.setAccessibleName(self._wording.title)
        problems.setPlainText("\n".join(f"{each.where}: {each.reason}" for each in self._problems))
        close = row(None, button("Close", dialog.reject))
        holding(column(label(self._wording.advice, wrap=True), problems, close), dialog, 14)
        dialog.resize(760, 380)
        dialog.open()


def log_path() -> Path:
    return data_folder() / "smartcube.log"


class ErrorBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Problem")
        self.message = label(role="error", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 4, 4)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("Dismiss", self.hide))
        self.hide()

    def report(self, error: BaseException) -> None:
        if isinstance(error, SmartcubeError):
            self.message.setText(str(error))
        else:
            log.error("Unexpected error", exc_info=error)
            self.message.setText(
                f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]}). "
                f"Your solves and the recording are safe. The details are in {log_path()}."
            )
        self.show()
