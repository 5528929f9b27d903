"""One buffer's grid, with a row for each first target and a column for each second."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gui.theme import colours, mixed, on_theme_change
from gui.widgets.basics import label
from gui.widgets.layouts import holding, row
from smartcube.algs.case import Case, targets_from
from smartcube.algs.letters import letter_of
from smartcube.algs.own.listing import Listed
from smartcube.cube import Permutation
from smartcube.cube.geometry import sticker_name
from smartcube.training.schedule import Mastery

_SMALLEST_CELL = 18
_ROOMY_CELL = 32


def tint(mastery: Mastery) -> QColor:
    c = colours()
    inks = {Mastery.LEARNING: c.accent, Mastery.LEARNT: c.good, Mastery.SLOW: c.warning}
    return mixed(c.surface, inks[mastery], 0.14 if mastery == Mastery.LEARNING else 0.26)


class CaseGrid(QTableWidget):
    """Letter pairs, all at once, or the algorithms themselves, which need scrolling."""

    chosen = Signal(object)
    typed = Signal(str)
    """A letter was typed, which begins a search."""

    def __init__(self) -> None:
        super().__init__()
        self._cells: dict[tuple[int, int], Listed] = {}
        self._targets: list[int] = []
        self._scheme = ""
        self._mastery: Mapping[Permutation, Mastery] = {}
        self._found: Collection[Case] | None = None
        self._is_spelt_out = False
        self.setAccessibleName("Letter pairs")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        for header in self.horizontalHeader(), self.verticalHeader():
            header.setMinimumSectionSize(_SMALLEST_CELL)
            header.setSectionsClickable(False)
            header.setStyleSheet("::section { padding: 0 3px; }")
        self.currentCellChanged.connect(self._moved)
        on_theme_change(self, self._fill)

    @property
    def current(self) -> Listed | None:
        return self._cells.get((self.currentRow(), self.currentColumn()))

    def show_cases(self, listed: Sequence[Listed], scheme: str) -> None:
        """The chosen case stays chosen, if it is still there."""
        before = self.current
        self._scheme = scheme
        self._targets = sorted(
            targets_from(listed[0].case.stickers[0]), key=lambda s: letter_of(s, scheme)
        )
        self._cells = {self._cell_of(each.case): each for each in listed}
        with QSignalBlocker(self):
            self.setRowCount(len(self._targets))
            self.setColumnCount(len(self._targets))
            self._fill()
        is_kept = before and before.case in (each.case for each in listed)
        self.choose(before.case if before and is_kept else self._cells[min(self._cells)].case)

    def choose(self, case: Case) -> None:
        with QSignalBlocker(self):
            self.setCurrentCell(*self._cell_of(case))
        self._moved()

    def show_found(self, cases: Collection[Case] | None) -> None:
        """Fade all but these. None fades nothing."""
        self._found = cases
        self._fill()

    def show_mastery(self, progress: Mapping[str, Mastery]) -> None:
        self._mastery = {
            case.effect: Mastery(mastery)
            for key, mastery in progress.items()
            if (case := Case.named(key)) and case.is_cycle
        }
        self._fill()

    def mastery_of(self, case: Case) -> Mastery | None:
        return self._mastery.get(case.effect) if self._mastery else None

    def spell_out(self, wanted: bool) -> None:
        self._is_spelt_out = wanted
        self._fill()
        self.scrollTo(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_font()

    def _cell_of(self, case: Case) -> tuple[int, int]:
        _, first, second = case.stickers
        return self._targets.index(first), self._targets.index(second)

    def _moved(self) -> None:
        if self.current:
            self.chosen.emit(self.current)

    def _fill(self) -> None:
        stretch, fixed = QHeaderView.ResizeMode.Stretch, QHeaderView.ResizeMode.Interactive
        self.horizontalHeader().setSectionResizeMode(fixed if self._is_spelt_out else stretch)
        self.verticalHeader().setSectionResizeMode(stretch)
        headers = [letter_of(target, self._scheme) for target in self._targets]
        named = [f"{a} {sticker_name(s)}" for a, s in zip(headers, self._targets, strict=True)]
        self.setVerticalHeaderLabels(named)
        self.setHorizontalHeaderLabels(named if self._is_spelt_out else headers)
        for first in range(self.rowCount()):
            for second in range(self.columnCount()):
                if (item := self.item(first, second)) is None:
                    self.setItem(first, second, item := QTableWidgetItem())
                self._dress(item, self._cells.get((first, second)))
        self._fit_font()
        if self._is_spelt_out:
            self.resizeColumnsToContents()

    def _dress(self, item: QTableWidgetItem, listed: Listed | None) -> None:
        c = colours()
        if listed is None:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setText("")
            item.setToolTip("")
            item.setBackground(c.raised)
            return
        mastery = self.mastery_of(listed.case)
        is_faded = self._found is not None and listed.case not in self._found
        ink = c.accent if listed.own else c.text
        notes = [note for note in ("yours" if listed.own else "", mastery) if note]
        about = ", ".join([listed.case.path, *notes])
        item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        item.setText(listed.alg.written if self._is_spelt_out else listed.letters)
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setToolTip(f"{about}\n{listed.alg.written}")
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, about)
        item.setForeground(c.border if is_faded else ink)
        item.setBackground(tint(mastery) if mastery and not is_faded else QBrush())
        font = item.font()
        font.setUnderline(mastery == Mastery.SLOW)  # Green and amber look alike to some.
        item.setFont(font)

    def _fit_font(self) -> None:
        is_tight = not self._is_spelt_out and self.columnWidth(0) < _ROOMY_CELL
        c = colours()
        style = (
            f"QTableView {{ {'font-size: 11px;' if is_tight else ''} }}"
            f"QTableView::item:selected {{ background: {c.primary.name()}; color: white; }}"
        )
        if style != self.styleSheet():
            self.setStyleSheet(style)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.total, self.own, self.found = label(role="muted"), label(role="accent"), label()
        self.marks = {mastery: label() for mastery in Mastery}
        holding(row(self.total, self.own, *self.marks.values(), self.found, spacing=12), self)
        self.show_counts([], [], True)
        self._colour_in()
        on_theme_change(self, self._colour_in)

    def show_counts(
        self, listed: Sequence[Listed], mastery: Sequence[Mastery | None], uses_all_own: bool
    ) -> None:
        own = sum(each.own for each in listed)
        self.total.setText(f"{len(listed)} cases" if listed else "Loading…")
        self.own.setText(f"{own} yours" if uses_all_own else f"{own} yours without slices")
        self.own.setVisible(own > 0 or not uses_all_own)
        for each, mark in self.marks.items():
            mark.setText(f"{mastery.count(each)} {each}")
            mark.setVisible(each in mastery)

    def show_found(self, count: int | None) -> None:
        self.found.setText("" if count is None else f"{count or 'None'} found")

    def _colour_in(self) -> None:
        for mastery, mark in self.marks.items():
            line = "underline" if mastery == Mastery.SLOW else "none"
            mark.setStyleSheet(
                f"background: {tint(mastery).name()}; padding: 1px 6px; border-radius: 4px; "
                f"text-decoration: {line};"
            )
