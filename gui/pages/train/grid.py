"""The cases of one set, from which any can be chosen. A letter pair's row is its first target."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil, inf

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from gui.pages.train.cells import Cell, CellPainter
from gui.pages.train.records import Records
from gui.pages.train.sets import title_of
from gui.theme import font, keep_styled, px
from smartcube.algs.case import Case
from smartcube.algs.letters import letter_of
from smartcube.algs.own.listing import Listed
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import sticker_name
from smartcube.solves.text import format_seconds

Place = tuple[int, int]

_CARDS = ((24, 6, 110), (50, 7, 122), (inf, 10, 80))
"""For a set of up to so many cases: how many cards are in a row, and their least height."""
_TALLEST_CARD, _SPELT_OUT_WIDTH = 140, 190
_Flag = QItemSelectionModel.SelectionFlag


class CaseGrid(QTableWidget):
    moved = Signal(object)
    """To the case that is to be looked at."""
    typed = Signal(str)
    """A letter was typed, which begins a search."""
    entered = Signal()
    spaced = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.listed: Sequence[Listed] = ()
        self._places: dict[Case, Place] = {}
        self._painter = CellPainter(self)
        self._targets: list[int] = []
        """Of the rows and the columns, if the cases are letter pairs."""
        self._scheme, self._frame, self._records = "", HOME, Records()
        self._found: Collection[Case] | None = None
        self._is_spelt_out = False
        self.setAccessibleName("Cases")
        self.setProperty("role", "bare")
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.setItemDelegate(self._painter)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        for header in self.horizontalHeader(), self.verticalHeader():
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)
            header.setStyleSheet("QHeaderView::section { padding: 0 3px; border: none; }")
        self.currentCellChanged.connect(self._moved)
        self.doubleClicked.connect(self.entered)
        keep_styled(self, self._fit)

    @property
    def current(self) -> Listed | None:
        cell = self._painter.cells.get((self.currentRow(), self.currentColumn()))
        return cell.listed if cell else None

    @property
    def chosen(self) -> list[Case]:
        selected = {(index.row(), index.column()) for index in self.selectedIndexes()}
        return [case for case, place in self._places.items() if place in selected]

    def show_cases(self, listed: Sequence[Listed], scheme: str, frame: Frame) -> None:
        """The chosen cases stay chosen, if they are still there."""
        chosen, current = self.chosen, self.current
        self.listed, self._scheme, self._frame = (), scheme, frame
        self._place([each.case for each in listed])
        self.listed = listed
        self._fill()
        kept = [case for case in chosen if case in self._places]
        self.choose(kept or [min(self._places, key=self._places.__getitem__)], current)

    def choose(self, cases: Sequence[Case], current: Listed | None = None) -> None:
        """The first of them is looked at, unless `current` is among them."""
        first = current.case if current and current.case in cases else cases[0]
        model, selection = self.model(), QItemSelection()
        for case in cases:
            selection.select(*[model.index(*self._places[case])] * 2)
        was_current = self._places[first] == (self.currentRow(), self.currentColumn())
        self.setCurrentCell(*self._places[first], _Flag.NoUpdate)
        self.selectionModel().select(selection, _Flag.ClearAndSelect)
        if was_current:
            self._moved()

    def show_found(self, cases: Collection[Case] | None) -> None:
        """Fade all but these. None fades nothing."""
        self._found = cases
        self._fill()

    def show_records(self, records: Records) -> None:
        self._records = records
        self._fill()

    def spell_out(self, wanted: bool) -> None:
        """Algorithms in place of letter pairs, which then need scrolling."""
        self._is_spelt_out = wanted
        self._fill()
        self.scrollTo(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Space and not event.modifiers():
            self.spaced.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _moved(self) -> None:
        if self.current:
            self.moved.emit(self.current)

    def _place(self, cases: list[Case]) -> None:
        self._places, self._targets, self._painter.cells = {}, [], {}
        if cases[0].is_cycle:
            targets = {case.stickers[1] for case in cases}
            self._targets = sorted(targets, key=lambda at: letter_of(at, self._scheme))
            rows = columns = len(targets)
            for case in cases:
                _, first, second = case.stickers
                self._places[case] = self._targets.index(first), self._targets.index(second)
        else:
            rows, columns = 0, _cards(len(cases))[0]
            for _, group in groupby(cases, key=lambda case: case.kind):  # Each kind begins a row.
                of_kind = list(group)
                for at, case in enumerate(of_kind, rows * columns):
                    self._places[case] = divmod(at, columns)
                rows += ceil(len(of_kind) / columns)
        self.setRowCount(rows)
        self.setColumnCount(columns)

    def _fill(self) -> None:
        self._painter.cells = cells = {}
        for each in self.listed:
            case, record = each.case, self._records.of(each.case)
            is_faded = self._found is not None and case not in self._found
            cells[self._places[case]] = Cell(each, record, self._frame, is_faded)
        for row in range(self.rowCount()):
            for column in range(self.columnCount()):
                if (item := self.item(row, column)) is None:
                    self.setItem(row, column, item := QTableWidgetItem())
                self._describe(item, cells.get((row, column)))
        letters = [letter_of(target, self._scheme) for target in self._targets]
        named = [f"{a} {sticker_name(at)}" for a, at in zip(letters, self._targets, strict=True)]
        self.setVerticalHeaderLabels(named)
        self.setHorizontalHeaderLabels(named if self._is_spelt_out else letters)
        self._fit()
        self.viewport().update()

    def _describe(self, item: QTableWidgetItem, cell: Cell | None) -> None:
        text = about = tip = ""
        flags = Qt.ItemFlag.NoItemFlags
        if cell:
            listed, flags = cell.listed, Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            record = cell.record
            time = record.ms and format_seconds(record.ms)
            slow = record.is_slow and "slow in solves"
            notes = listed.own and "yours", time, slow, record.mastery
            about = ", ".join(note for note in (_path(listed.case), *notes) if note)
            text = listed.alg.written if self._is_spelt_out and self._targets else title_of(listed)
            tip = f"{about}\n{listed.alg.written}"
        item.setFlags(flags)
        item.setText(text)
        item.setToolTip(tip)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, about)

    def _fit(self) -> None:
        stretch, fixed = QHeaderView.ResizeMode.Stretch, QHeaderView.ResizeMode.Fixed
        across, down, is_square = self.horizontalHeader(), self.verticalHeader(), self._targets
        for header in across, down:
            header.setVisible(bool(is_square))
            header.setFont(font("small"))
        across.setSectionResizeMode(fixed if is_square and self._is_spelt_out else stretch)
        down.setSectionResizeMode(stretch if is_square else fixed)
        if is_square and self._is_spelt_out:
            for column in range(self.columnCount()):
                across.resizeSection(column, px(_SPELT_OUT_WIDTH))
        elif self.listed and not is_square:
            least = px(_cards(len(self.listed))[1])
            height = max(least, min(px(_TALLEST_CARD), self.height() // self.rowCount()))
            for row in range(self.rowCount()):
                down.resizeSection(row, height)


def _path(case: Case) -> str:
    return case.path if case.is_cycle else case.description


def _cards(count: int) -> tuple[int, int]:
    return next((columns, height) for most, columns, height in _CARDS if count <= most)
