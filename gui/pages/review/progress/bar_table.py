"""A table of figures that are worked out beforehand, and that a click on a heading sorts."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from gui.theme import TIGHT, colours, px
from gui.widgets.basics import Tone
from gui.widgets.naming import step_colour
from gui.widgets.splits import paint_times
from gui.widgets.tables import NO_PARENT, Index, Table

Role = Qt.ItemDataRole


class Bar(NamedTuple):
    step: str
    length: float
    """As a share of the cell."""
    recognised: float
    tone: Tone | None = None
    """In place of the step's colour."""


class Cell(NamedTuple):
    text: str = ""
    number: float | None = None
    """What it is sorted by. Cells without one come last, in the order of their text."""
    colour: Literal["text", "muted", "accent", "good", "error"] = "text"
    bars: tuple[Bar, ...] = ()


class Line(NamedTuple):
    name: str
    cells: Mapping[str, Cell]
    """By heading."""


class _Model(QAbstractTableModel):
    def __init__(self, meanings: Mapping[str, str]) -> None:
        super().__init__()
        self.headings, self._meanings = list(meanings), meanings
        self.lines: list[Line] = []

    def cell(self, index: Index) -> Cell:
        return self.lines[index.row()].cells.get(self.headings[index.column()], Cell())

    def show(self, lines: Sequence[Line]) -> None:
        self.beginResetModel()
        self.lines = list(lines)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        is_down = order == Qt.SortOrder.DescendingOrder

        def place(line: Line) -> tuple[bool, float, int, str]:
            text, number, *_ = line.cells.get(self.headings[column], Cell())
            return (number is None) != is_down, number or 0, len(text), text

        self.show(sorted(self.lines, key=place, reverse=is_down))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        heading = self.headings[section]
        if role == Role.ToolTipRole:
            return self._meanings[heading]
        if role == Role.InitialSortOrderRole:
            return Qt.SortOrder.DescendingOrder if section else Qt.SortOrder.AscendingOrder
        return heading if role == Role.DisplayRole else _aligned(section, role)

    def data(self, index: Index, role: int = 0) -> object:
        if role == Role.ForegroundRole:
            return getattr(colours(), self.cell(index).colour)
        return self.cell(index).text if role == Role.DisplayRole else _aligned(index.column(), role)


def _aligned(column: int, role: int) -> Qt.AlignmentFlag | None:
    side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter if role == Role.TextAlignmentRole else None


class _Bars(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, _Model)
        bars, margin = model.cell(index).bars, px(2 * TIGHT)
        room = QRectF(option.rect).adjusted(margin, margin, -margin, -margin)
        for at, bar in enumerate(bars):
            height = room.height() / len(bars)
            box = QRectF(room.x(), room.y() + at * height, room.width() * bar.length, height - 1)
            tone = "muted" if at else bar.tone
            colour = getattr(colours(), tone) if tone else step_colour(bar.step)
            paint_times(painter, box, bar.recognised, colour)


class FigureTable(Table):
    def __init__(self, name: str, meanings: Mapping[str, str], wide: str | None = None) -> None:
        """`meanings` has every heading. The `wide` column takes the spare room, or else all do."""
        model = _Model(meanings)
        super().__init__(name, model, row_height=30, bare=True)
        self._model = model
        self.setItemDelegate(_Bars(self))
        self.setSelectionMode(Table.SelectionMode.SingleSelection)
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setResizeContentsPrecision(30)
        for at, heading in enumerate(meanings):
            stretches = heading == wide or (wide is None and at > 0)
            header.setSectionResizeMode(at, modes.Stretch if stretches else modes.ResizeToContents)
        header.sortIndicatorChanged.connect(self.scrollToTop)

    @property
    def lines(self) -> list[Line]:
        return self._model.lines

    def heading_at(self, column: int) -> str:
        return self._model.headings[column]

    def sort_by(self, heading: str) -> None:
        self.sortByColumn(self._model.headings.index(heading), Qt.SortOrder.DescendingOrder)
        self.setSortingEnabled(True)
        # Room for the arrow, which would cover the end of a heading.
        self.setStyleSheet("QHeaderView::section, QTableView::item { padding-right: 1em; }")

    def show_lines(self, lines: Sequence[Line]) -> None:
        """A column that no line has is hidden."""
        self._model.show(lines)
        for at, heading in enumerate(self._model.headings):
            self.setColumnHidden(at, not any(heading in line.cells for line in lines))
        if self.isSortingEnabled():
            header = self.horizontalHeader()
            self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
