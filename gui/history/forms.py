"""The small dialogs that ask about a session."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from smartcube.solves.solve import Event


class Form(QDialog):
    def __init__(
        self, parent: QWidget, title: str, fields: Mapping[str, QWidget], then: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(kinds.Ok)
        self.accepted.connect(then)
        rows = QFormLayout(self)
        for name, field in fields.items():
            field.setAccessibleName(name)
            rows.addRow(name, field)
        rows.addRow(buttons)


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
