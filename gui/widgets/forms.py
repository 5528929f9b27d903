"""Small forms that can be accepted only once what is typed makes sense."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from smartcube.activities.offer import checked_scramble
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event

T = TypeVar("T")


class Chooser(QComboBox, Generic[T]):
    def __init__(
        self,
        name: str,
        titles: Mapping[T, str],
        choose: Callable[[T], object] | None = None,
    ) -> None:
        super().__init__()
        self._values = list(titles)
        self.addItems(list(titles.values()))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if choose:
            self.activated.connect(lambda: choose(self.value))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def show_value(self, value: T) -> None:
        """One that is not among the choices, as a file may hold, is shown but not offered."""
        self.setPlaceholderText("" if value in self._values else str(value))
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past it must not choose.


class Form(QDialog):
    def __init__(
        self, title: str, about: str, fields: Mapping[str, QWidget], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)
        self.problem = label(role="error", wrap=True)
        self.ok = button("OK", self.accept, primary=True)
        self.ok.setDefault(True)
        self.edits = [field for field in fields.values() if isinstance(field, QLineEdit)]
        for edit in self.edits:
            edit.textChanged.connect(self._check)
        form = QFormLayout()
        for name, field in fields.items():
            field.setAccessibleName(name)
            form.addRow(name, field)
        buttons = row(None, button("Cancel", self.reject), self.ok)
        holding(column(label(about, wrap=True), form, self.problem, buttons), self, 18)

    def read(self) -> object:
        """What is typed, or SmartcubeError. A form with something to type overrides it."""
        return None

    def _check(self) -> None:
        try:
            self.read()
        except SmartcubeError as error:
            self.problem.setText(str(error))
        else:
            self.problem.clear()
        self.ok.setEnabled(not self.problem.text())


class EventBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Event")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(Event, Event.TWO_HANDED)

    @property
    def chosen(self) -> Event | None:
        return Event(self.currentData()) if self.count() else None

    def offer(self, events: Iterable[Event], chosen: Event) -> None:
        self.clear()
        for event in events:
            self.addItem(event.capitalize(), event.value)
        self.setCurrentIndex(self.findData(chosen.value))


def session_text(name: str, event: Event, count: int) -> str:
    text = f"{' '.join(name[:40].split())} ({count:,})"
    return text if event is Event.TWO_HANDED or event in name else f"{text} · {event}"


def ask_to_open(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    folder: Path | None = None,
) -> None:
    dialog = _file_dialog(parent, title, kinds, then)
    if folder:
        dialog.setDirectory(str(folder))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    suffixes: Mapping[str, str],
    name: str,
    then: Callable[[Path], object],
) -> None:
    """`suffixes` has each kind of file, the usual one first, with what its name ends in."""
    dialog = _file_dialog(parent, title, ";;".join(suffixes), then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(suffixes.values())))
    dialog.selectFile(name)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    return dialog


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


def confirm(parent: QWidget, question: str, answer: str, then: Callable[[], object]) -> None:
    """Before something that cannot be undone. `answer` names it."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, answer, question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.addButton(answer, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.open()
