"""What the Lab's tabs are made of."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from gui.widgets.basics import Role, card, label, set_role
from gui.work import Latest
from smartcube.cube import Cube

_LONGEST_FACT = 600


class Tab(QWidget):
    guide_requested = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.live: Cube | None = None

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube


class Status(QLabel):
    """A line that runs one job at a time off the Qt thread, and says how it went."""

    failed = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._work = Latest(self)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.say(text)

    @property
    def is_busy(self) -> bool:
        return self._work.running

    def say(self, text: str, role: Role = "muted") -> None:
        self.setText(text)
        set_role(self, role)

    def start(
        self,
        work: Callable[[], object],
        on_result: Callable[[Any], object],
        on_progress: Callable[[Any], object] | None = None,
    ) -> None:
        self._work.run(work, on_result, self.fail, on_progress)

    def cancel(self) -> None:
        self._work.cancel()

    def fail(self, reason: str) -> None:
        self.cancel()
        self.failed.emit()
        self.say(reason, "error")


class Facts(QScrollArea):
    """Headings, each beside text that can be copied. Pointing at one gives its meaning."""

    def __init__(self, name: str, meanings: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._meanings = meanings or {}
        self.shown: Mapping[str, str] = {}
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.set_facts({})

    def set_facts(self, facts: Mapping[str, str]) -> None:
        self.shown = facts
        panel = card()
        form = QFormLayout(panel)
        form.setContentsMargins(12, 10, 12, 10)
        form.setHorizontalSpacing(14)
        for heading, fact in facts.items():
            shortened = f"{fact[:_LONGEST_FACT]}…" if len(fact) > _LONGEST_FACT else fact
            title, text = label(heading, "muted"), label(shortened, wrap=True)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            for part in (title, text):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
                part.setToolTip(self._meanings.get(heading, ""))
            form.addRow(title, text)
        self.setWidget(panel)


def field(name: str, placeholder: str, text: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


def text_box(name: str, placeholder: str) -> QPlainTextEdit:
    made = QPlainTextEdit(placeholderText=placeholder, readOnly=True, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


def seed_box() -> QSpinBox:
    made = QSpinBox(maximum=999_999)
    made.setToolTip("The same seed gives the same run.")
    made.setAccessibleName("Seed")
    return made


def caption(text: str) -> QLabel:
    return label(text, "muted")
