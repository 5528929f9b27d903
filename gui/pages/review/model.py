"""The rows of the table. Times are all at hand; the rest is read as it scrolls into view."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from gui.library import WindowLibrary
from gui.theme import colours
from smartcube.solves.solve import Reason, Solve
from smartcube.solves.statistics import DNF, History, average_name
from smartcube.solves.text import format_date, format_result, format_time, why_practice

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

HEADINGS = ("#", "Time", "ao5", "ao12", "Date", "Note")
NUMBER, TIME, AO5, AO12, DATE, COMMENT = range(len(HEADINGS))
_PAGE = 50
_PAGES_KEPT = 40
_NO_PARENT = QModelIndex()
_TEXT, _COLOUR, _ALIGNMENT = Role.DisplayRole, Role.ForegroundRole, Role.TextAlignmentRole
_TIP = Role.ToolTipRole


class SolveModel(QAbstractTableModel):
    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self._history = History()
        self._sorting = NUMBER, Qt.SortOrder.DescendingOrder
        self._order: Sequence[int] = ()
        """By row: the solve's place in the history."""
        self._solves: dict[int, Solve] = {}
        self._asked: set[int] = set()

    def show(self, history: History) -> None:
        same_solves = history.ids == self._history.ids
        order = self._sorted(history)
        self._asked.clear()  # What was read stays on show until it is read again.
        if same_solves and order == self._order:
            self._history = history
            self._changed()
        else:
            self.beginResetModel()
            self._history, self._order = history, order
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order
        self.show(self._history)

    def id_at(self, row: int) -> int:
        return self._history.ids[self._order[row]]

    def row_of(self, solve_id: int | None) -> int | None:
        ids = self._history.ids
        return self._order.index(ids.index(solve_id)) if solve_id in ids else None

    def solve_at(self, row: int) -> Solve | None:
        """None until it has been read, which `dataChanged` announces."""
        if (page := row // _PAGE) not in self._asked:
            if len(self._solves) > _PAGE * _PAGES_KEPT:
                self._solves.clear()
                self._asked.clear()
            self._asked.add(page)
            ids = [self._history.ids[at] for at in self._order[page * _PAGE : (page + 1) * _PAGE]]
            self._library.query(lambda library: dict(library.solves(ids)), self._keep)
        return self._solves.get(self.id_at(row))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._order)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _ALIGNMENT:
            return _aligned(section)
        if role != _TEXT:
            return None
        size = _average_size(self._history, section)
        return average_name(size) if size else HEADINGS[section]

    def data(self, index: Index, role: int = 0) -> object:
        if role == _TEXT:
            return self._text(index.row(), index.column())
        if role == _TIP and (solve := self.solve_at(index.row())) and not solve.counts:
            return f"It {why_practice(solve)}."
        if role == _COLOUR:
            return self._colour(index.row(), index.column())
        return _aligned(index.column()) if role == _ALIGNMENT else None

    def _text(self, row: int, column: int) -> str:
        at, solve = self._order[row], self.solve_at(row)
        if column == NUMBER:
            return str(at + 1)
        if column == TIME and solve:
            return format_result(solve)
        if column in (AO5, AO12) and not self._history.counting[at]:
            return "practice" if column == AO5 else ""
        if times := _times(self._history, column):
            return format_time(times[at])
        if not solve:
            return ""
        return format_date(solve.date) if column == DATE else _note(solve)

    def _colour(self, row: int, column: int) -> QColor | None:
        if not self._history.counting[self._order[row]]:
            return colours().muted
        if column != TIME:
            return colours().muted if column in (NUMBER, DATE) else None
        statistics = self._history.statistics
        time = self._history.singles[self._order[row]]
        return {statistics.best: colours().good, DNF: colours().error}.get(time)

    def _sorted(self, history: History) -> Sequence[int]:
        column, direction = self._sorting
        order: Sequence[int] = range(len(history.ids))
        if times := _times(history, column):
            order = sorted(order, key=[DNF if t is None else t for t in times].__getitem__)
        return order[::-1] if direction == Qt.SortOrder.DescendingOrder else order

    def _keep(self, solves: dict[int, Solve]) -> None:
        self._solves |= solves
        self._changed()

    def _changed(self) -> None:
        if self._order:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._order) - 1, COMMENT))


def _times(history: History, column: int) -> Sequence[float | None] | None:
    if column == TIME:
        return history.singles
    size = _average_size(history, column)
    return history.averages(size) if size else None


def _average_size(history: History, column: int) -> int | None:
    return dict(zip((AO5, AO12), history.statistics.sizes, strict=False)).get(column)


def _note(solve: Solve) -> str:
    reason = "" if solve.counts or solve.reason is Reason.CHOSEN else solve.reason or ""
    parts = reason.replace("-", " "), " ".join(solve.comment[:200].split())
    return " · ".join(filter(None, parts))


def _aligned(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column == COMMENT else Qt.AlignmentFlag.AlignHCenter
    return side | Qt.AlignmentFlag.AlignVCenter
