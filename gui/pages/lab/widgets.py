"""What the Lab's tabs are made of."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QLineEdit, QSizePolicy, QWidget

from gui.app import App
from gui.theme import GAP, WIDE, keep_styled, px
from gui.widgets.basics import Role, Segmented, card, label, set_role
from gui.widgets.layouts import OneOf, column, holding, scrolling
from gui.work import Latest
from smartcube.cube import Cube

_LONGEST_FACT = 600


class Tab(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.live: Cube | None = None

    def set_cube(self, cube: Cube | None) -> None:
        """The live cube. It is None while there is none, and while the tab is hidden."""
        self.live = cube


class Status(QLabel):
    """Words that run one job at a time off the Qt thread, and say how it went."""

    failed = Signal()

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._work = Latest(self)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        keep_styled(self, lambda: self.setMinimumHeight(px(40)))  # Two lines move nothing.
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


class Facts(QWidget):
    """Headings, each beside text that can be copied. Pointing at one gives its meaning."""

    def __init__(self, name: str, meanings: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._meanings, self._list = meanings or {}, QWidget()
        self._rows = column(self._list, None)
        self.shown: Mapping[str, str] = {}
        area = scrolling(self._rows)
        area.setAccessibleName(name)
        holding(column(area), self)

    def set_facts(self, facts: Mapping[str, str]) -> None:
        """Anything after a fact's first line is a note. Facts with notes spread out."""
        self.shown, rows = facts, {}
        for heading, fact in facts.items():
            shortened = f"{fact[:_LONGEST_FACT]}…" if len(fact) > _LONGEST_FACT else fact
            value, *notes = shortened.split("\n")
            texts = [copyable(value), *(label(note, "muted", wrap=True) for note in notes)]
            set_role(texts[0], "strong" if notes else "body")
            rows[heading] = holding(column(*texts, None, spacing=2))
            rows[heading].setToolTip(self._meanings.get(heading, ""))
        before, self._list = self._list, holding(form(rows, Qt.AlignmentFlag.AlignTop))
        self._rows.replaceWidget(before, self._list)
        self._rows.setStretch(0, 1000 * any("\n" in fact for fact in facts.values()))
        before.hide()
        before.deleteLater()


class Sheets(QWidget):
    """A card that shows one of a few sheets, under the control that chooses it."""

    def __init__(self, name: str, sheets: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._sheets, self._shown = sheets, OneOf(*sheets.values())
        self.choice = Segmented(name, {title: title for title in sheets}, self.open)
        panel = card(column(self.choice, self._shown, grow=self._shown, spacing=WIDE))
        holding(column(panel), self)
        self.open(next(iter(sheets)))

    def open(self, title: str) -> None:
        self.choice.show_value(title)
        self._shown.show_only(self._sheets[title])


def form(
    rows: Mapping[str, QWidget], alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignVCenter
) -> QLayout:
    """Each widget beside its caption."""
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    keep_styled(grid, lambda: grid.setHorizontalSpacing(px(WIDE)))
    keep_styled(grid, lambda: grid.setVerticalSpacing(px(GAP)))
    for at, (caption, widget) in enumerate(rows.items()):
        title = label(caption, "muted")
        title.setToolTip(widget.toolTip())
        grid.addWidget(title, at, 0, alignment)
        grid.addWidget(widget, at, 1)
    return grid


def field(name: str, placeholder: str, text: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


def copyable(text: str = "") -> QLabel:
    made = label(text, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made
