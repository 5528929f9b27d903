"""Small forms that can be accepted only once what is typed makes sense."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from gui.layouts import column, holding, row
from gui.theme import button, label
from smartcube.activities.offer import checked_scramble
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event
from smartcube.storage.library.sessions import typed_name


class _Form(QDialog):
    def __init__(self, title: str, about: str, fields: Mapping[str, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)
        self.problem = label(role="error", wrap=True)
        self.ok = button("OK", self.accept, primary=True)
        self.ok.setDefault(True)
        self.edits = [QLineEdit(text) for text in fields.values()]
        self.form = form = QFormLayout()
        for name, edit in zip(fields, self.edits, strict=True):
            form.addRow(name, edit)
            edit.textChanged.connect(self._check)
        buttons = row(None, button("Cancel", self.reject), self.ok)
        holding(column(label(about, wrap=True), form, self.problem, buttons), self, 18)

    def read(self) -> object:
        """The form's value, or SmartcubeError."""
        raise NotImplementedError

    def _check(self) -> None:
        try:
            self.read()
        except SmartcubeError as error:
            self.problem.setText(str(error))
        else:
            self.problem.clear()
        self.ok.setEnabled(not self.problem.text())


class ScrambleDialog(_Form):
    def __init__(self, use: Callable[[str], object], parent: QWidget) -> None:
        about = "Paste a scramble, for white up and green front, or a state of 54 letters."
        super().__init__("Paste a scramble", about, {"Scramble": ""}, parent)
        self.ok.setEnabled(False)
        self.edits[0].setText(QApplication.clipboard().text().strip())
        self.edits[0].selectAll()
        self.accepted.connect(lambda: use(self.read()))

    def read(self) -> str:
        return checked_scramble(self.edits[0].text())


class SessionDialog(_Form):
    """Names a session, and for a new one chooses its event."""

    def __init__(self, use: Callable[[str, Event], object], name: str, parent: QWidget) -> None:
        about = "A session has statistics of its own."
        super().__init__(
            "Rename the session" if name else "New session", about, {"Name": name}, parent
        )
        self.events = QComboBox()
        self.events.addItems([event.value.capitalize() for event in Event])
        if not name:
            self.form.addRow("Event", self.events)
        self.ok.setEnabled(bool(name))
        self.accepted.connect(lambda: use(self.read(), list(Event)[self.events.currentIndex()]))

    def read(self) -> str:
        return typed_name(self.edits[0].text())
