"""The strip under a page: what has just happened, and what went wrong in it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from gui.layouts import column, holding, row
from gui.theme import Role, button, label, set_role
from smartcube.storage.library.edits import ImportProblem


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
