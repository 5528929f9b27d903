"""The strip under a page: what has just happened, and what went wrong in it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from gui.layouts import column, holding, row
from gui.theme import Role, button, label, set_role


class ImportProblem(Protocol):
    """Something in an imported file that could not be taken as it was."""

    @property
    def where(self) -> str: ...
    @property
    def reason(self) -> str: ...


class FaultWording(NamedTuple):
    button: str
    title: str
    advice: str


class Notice(QWidget):
    def __init__(self, wording: FaultWording, *more: QWidget) -> None:
        """The owner shows and hides `more`, which stand beside the text."""
        super().__init__()
        self._wording = wording
        self._faults: Sequence[ImportProblem] = ()
        self.text = label(wrap=True)
        self.why = button(wording.button, self._list_faults)
        holding(row(self.text, self.why, *more, grow=self.text), self)
        self.hide()

    def tell(self, text: str, role: Role = "body", faults: Sequence[ImportProblem] = ()) -> None:
        self._faults = faults
        self.text.setText(text)
        set_role(self.text, role)
        self.why.setVisible(bool(faults))
        self.setVisible(bool(text))

    def _list_faults(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(self._wording.title)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        faults = QPlainTextEdit(readOnly=True)
        faults.setAccessibleName(self._wording.title)
        faults.setPlainText("\n".join(f"{each.where}: {each.reason}" for each in self._faults))
        close = row(None, button("Close", dialog.reject))
        holding(column(label(self._wording.advice, wrap=True), faults, close), dialog, 14)
        dialog.resize(760, 380)
        dialog.open()
