"""The form that takes a pasted scramble."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gui.forms import Form
from smartcube.activities.offer import checked_scramble


class ScrambleDialog(Form):
    def __init__(self, use: Callable[[str], object], parent: QWidget) -> None:
        about = "Paste a scramble, for white up and green front, or a state of 54 letters."
        super().__init__("Paste a scramble", about, {"Scramble": QLineEdit()}, parent)
        self.ok.setEnabled(False)
        self.edits[0].setText(QApplication.clipboard().text().strip())
        self.edits[0].selectAll()
        self.accepted.connect(lambda: use(self.read()))

    def read(self) -> str:
        return checked_scramble(self.edits[0].text())
