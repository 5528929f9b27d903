"""The card of the session's figures and latest times. A click on a time opens it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gui.pages.timer.splits import analysis_of
from gui.theme import GAP, RADIUS, WIDE, colours, font, on_theme_change, px
from gui.widgets.basics import Empty, Figure
from gui.widgets.layouts import OneOf, column, holding, row, shared
from gui.widgets.tables import Index
from gui.work import Latest
from smartcube.solver.plan import Options
from smartcube.solves.solve import Event, Solve
from smartcube.solves.statistics import Statistics, average_name, single
from smartcube.solves.text import format_rate, format_result, format_time, format_tps
from smartcube.storage.library import SolvesSummary

LISTED = 50
"""Review has the rest."""
_ROW_HEIGHT = 39
_KEPT_APART = "The demo keeps its own. Yours come back when you put its cube away."


class Entry(NamedTuple):
    solve: Solve
    solve_id: int | None = None
    """None until it is saved."""
    number: str = ""
    is_best: bool = False


class TimesList(QListWidget):
    """Newest first."""

    def __init__(self, open_solve: Callable[[int], object]) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._open_solve = open_solve
        self._speeds: dict[Solve, float | None] = {}
        self._work = Latest(self)
        self.setAccessibleName("Latest times")
        self.setProperty("role", "bare")
        self.setItemDelegate(_Painter(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self._open(index.row()))
        on_theme_change(self, self.doItemsLayout)

    def show_entries(self, entries: list[Entry]) -> None:
        if entries == self.entries:
            return
        self.entries = entries
        self.clear()
        self.addItems([""] * len(entries))
        self.setCurrentRow(0)
        known, solves = self._speeds, [entry.solve for entry in entries if entry.solve.turns]
        self._keep(known)
        if not all(solve in known for solve in solves):
            self._work.run(
                lambda: {it: known[it] if it in known else _speed(it) for it in solves}, self._keep
            )

    def note(self, entry: Entry) -> str:
        if entry.solve_id is None:
            return "unsaved"
        if entry.solve.is_blindfold_dnf and (entry.solve.cause or entry.solve.counts):
            return entry.solve.cause or ""
        speed = self._speeds.get(entry.solve)
        return "practice" if not entry.solve.counts else format_tps(speed) if speed else ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.entries:
            self._open(self.currentRow())
        else:
            super().keyPressEvent(event)

    def _open(self, at: int) -> None:
        if (solve_id := self.entries[at].solve_id) is not None:
            self._open_solve(solve_id)

    def _keep(self, speeds: dict[Solve, float | None]) -> None:
        self._speeds = speeds
        for at, entry in enumerate(self.entries):  # For a screen reader.
            self.item(at).setText(f"{format_result(entry.solve)} {self.note(entry)}".strip())


class _Painter(QStyledItemDelegate):
    def __init__(self, times: TimesList) -> None:
        super().__init__(times)
        self._times = times

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, px(_ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, times, state = colours(), self._times, QStyle.StateFlag
        entry, box = times.entries[index.row()], option.rect.adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() == 0 or option.state & (state.State_MouseOver | state.State_HasFocus):
            painter.setPen(c.accent if option.state & state.State_HasFocus else Qt.PenStyle.NoPen)
            painter.setBrush(c.raised if index.row() else c.selection)
            painter.drawRoundedRect(box, px(RADIUS), px(RADIUS))
        box.adjust(px(GAP), 0, -px(GAP), 0)
        left, right = (
            Qt.AlignmentFlag.AlignVCenter | side
            for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
        )
        painter.setFont(font("body", even_digits=True))
        painter.setPen(c.muted)
        digits = max(len(each.number) for each in times.entries)
        indent = painter.fontMetrics().horizontalAdvance("0" * digits)
        painter.drawText(box.adjusted(0, 0, indent - box.width(), 0), right, entry.number)
        painter.drawText(box, right, times.note(entry))
        painter.setFont(font("body", bold=True))
        painter.setPen(c.good if entry.is_best else c.text if entry.solve.counts else c.muted)
        painter.drawText(box.adjusted(indent + px(GAP), 0, 0, 0), left, format_result(entry.solve))
        painter.restore()


class Results(QFrame):
    def __init__(self, open_solve: Callable[[int], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Results")
        self.figures = Figure(), Figure(), Figure()
        self.times, self._lists = TimesList(open_solve), OneOf()
        self._empty = Empty("timer", "No times yet")
        figures = shared(row(*self.figures, spacing=0), 1, 1, 1)
        holding(column(figures, self._lists, grow=self._lists), self, WIDE)
        self.show_summary(None, ())

    def show_summary(self, summary: SolvesSummary | None, unsaved: Sequence[Solve]) -> None:
        statistics = summary.statistics if summary else Statistics([])
        for figure, (name, value) in zip(self.figures, _figures(statistics).items(), strict=True):
            figure.say(name, value)
        entries = [*(_entries(summary) if summary else ()), *map(Entry, unsaved)]
        self.times.show_entries(entries[::-1])
        is_demo = summary is not None and summary.session.demo
        self._empty.advice.setText(_KEPT_APART if is_demo else "Each solve is saved here.")
        self._lists.show_only(self.times if entries else self._empty)


def _entries(summary: SolvesSummary) -> list[Entry]:
    finished, best = summary.statistics.finished, summary.statistics.best
    first = summary.count - len(summary.latest) + 1
    return [
        Entry(it, solve_id, f"{n}", it.counts and len(finished) > 1 and single(it.result) == best)
        for n, (solve_id, it) in enumerate(summary.latest, first)
    ]


def _figures(statistics: Statistics) -> dict[str, str]:
    is_blindfold = statistics.event is Event.BLINDFOLD
    figures = {"success": format_rate(statistics.success_rate)} if is_blindfold else {}
    for size in statistics.sizes[-1:] if is_blindfold else statistics.sizes[:2]:
        figures[average_name(size)] = format_time(statistics.current_average(size))
    return figures | {"best": format_time(statistics.best)}


def _speed(solve: Solve) -> float | None:
    return analysis_of(solve, Options()).moves_per_second
