"""The strip under the grid: what has just happened, and the way back from it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from gui.layouts import column, holding, row
from gui.theme import Role, button, label, set_role
from smartcube.algs.own.pages import Doubt

_ABOUT_DOUBTS = (
    "A cell that does another case is used for that case, unless your sheet has one for it. "
    "Mend the file and import it again."
)


class SheetNews(QWidget):
    def __init__(self, undo: Callable[[], object]) -> None:
        super().__init__()
        self._doubts: tuple[Doubt, ...] = ()
        self.text = label(wrap=True)
        self.check = button("Show the cells", self._list_doubts)
        self.undo = button("Undo", undo)
        holding(row(self.text, self.check, self.undo, grow=self.text), self)
        self.tell("")

    def tell(
        self, text: str, role: Role = "body", doubts: tuple[Doubt, ...] = (), can_undo: bool = False
    ) -> None:
        self._doubts = doubts
        self.text.setText(text)
        set_role(self.text, role)
        self.check.setVisible(bool(doubts))
        self.undo.setVisible(can_undo)
        self.setVisible(bool(text))

    def _list_doubts(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle("Cells to check")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        cells = QPlainTextEdit(readOnly=True)
        cells.setAccessibleName("Cells to check, with what each really does")
        cells.setPlainText("\n".join(f"{each.where}: {each.reason}" for each in self._doubts))
        close = row(None, button("Close", dialog.reject))
        holding(column(label(_ABOUT_DOUBTS, wrap=True), cells, close), dialog, 14)
        dialog.resize(760, 380)
        dialog.open()
