"""The table of solves, with the buttons that change them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QTableView, QWidget

from gui.commands import Command, bind
from gui.library import WindowLibrary
from gui.pages.review.model import AO12, DATE, NUMBER, SolveModel
from gui.theme import on_theme_change, px
from gui.widgets.basics import button
from gui.widgets.layouts import column, holding, row
from smartcube.solves.solve import Penalty, Solve
from smartcube.solves.statistics import History
from smartcube.storage.library import edits
from smartcube.storage.library.edits import Change, Topic

_WIDEST = ("000000", "0:00.00+", "practice", "0:00.00", "0000-00-00 00:00", "Note  ")


class SolveTable(QWidget):
    current_changed = Signal()
    """Another solve is current, or more is known about it."""
    chosen = Signal()
    """The person picked a solve."""

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self._wanted: int | None = None
        self.model = SolveModel(library)
        self.view = _view(self.model)
        self.plus_two = self._button("+2", Command.PLUS_TWO, lambda: self._toggle(Penalty.PLUS_TWO))
        self.plus_two.setAccessibleName("Two-second penalty")
        self.dnf = self._button("DNF", Command.DNF, lambda: self._toggle(Penalty.DNF))
        self.counts = self._button("Counts", Command.COUNTS, self._toggle_counts)
        self.delete = self._button("Delete", Command.DELETE, self._delete)
        self.undo = self._button("Undo", Command.UNDO, lambda: library.undo(Topic.SOLVES))
        for each in self.plus_two, self.dnf, self.counts:
            each.setCheckable(True)

        buttons = row(self.plus_two, self.dnf, self.counts, self.delete, None, self.undo, spacing=6)
        holding(column(self.view, buttons), self)

        self.view.clicked.connect(self.chosen)
        self.view.activated.connect(self.chosen)
        self.view.selectionModel().selectionChanged.connect(self._update)
        self.view.selectionModel().currentRowChanged.connect(self._update)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._show_top)
        self.model.dataChanged.connect(self._update)
        self.model.modelAboutToBeReset.connect(self._remember_place)
        self.model.modelReset.connect(self._return_to_place)
        self._place: tuple[int, int | None] = 0, None
        library.changed.connect(self._notice)
        on_theme_change(self, self._fit)
        self._fit()
        self._update()

    @property
    def current(self) -> tuple[int, Solve] | None:
        at = self.view.currentIndex().row()
        solve = self.model.solve_at(at) if at >= 0 else None
        return (self.model.id_at(at), solve) if solve else None

    @property
    def can_undo(self) -> bool:
        return self._library.next_undo(Topic.SOLVES) is not None

    def show_history(self, history: History) -> None:
        self.model.show(history)
        self.view.setColumnHidden(AO12, len(history.statistics.sizes) < 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The text grows with the window, and the date goes where there is no room for it."""
        view, widths = self.view, _widths(self.view)
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + px(10))
        for at, width in enumerate(widths[:-1]):
            view.setColumnWidth(at, width)
        needed = sum(widths) + view.verticalScrollBar().sizeHint().width()
        view.setColumnHidden(DATE, self.width() < needed + 2 * view.frameWidth())

    def _button(self, text: str, command: Command, action: Callable[[], None]) -> QPushButton:
        made = button(text, action)
        bind(self, command, made.click)
        made.setToolTip(f"{command.value.text} ({command.key_name})")
        return made

    def _selected(self) -> list[int]:
        spans = self.view.selectionModel().selection().toList()
        rows = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
        return [self.model.id_at(at) for at in rows]

    def _toggle(self, penalty: Penalty) -> None:
        self._library.edit(edits.toggle_penalty, self._selected(), penalty)

    def _toggle_counts(self) -> None:
        self._library.edit(edits.toggle_counts, self._selected())

    def _delete(self) -> None:
        self._library.edit(edits.delete, self._selected())

    def _notice(self, change: Change) -> None:
        self._wanted = change.restored_id or self._wanted
        self._update()

    def _remember_place(self) -> None:
        at = self.view.currentIndex().row()
        # The top row stays current, so that the newest solve or the first of a sort is on show.
        self._place = max(at, 0), self.model.id_at(at) if at > 0 else None

    def _return_to_place(self) -> None:
        old_row, solve_id = self._place
        at = self.model.row_of(self._wanted or solve_id)
        self._wanted = None
        self.view.selectRow(min(old_row, self.model.rowCount() - 1) if at is None else at)
        self._update()

    def _show_top(self) -> None:
        self.view.selectRow(0)
        self.view.scrollToTop()

    def _update(self) -> None:
        penalty = current[1].penalty if (current := self.current) else None
        self.plus_two.setChecked(penalty is Penalty.PLUS_TWO)
        self.dnf.setChecked(penalty is Penalty.DNF)
        self.counts.setChecked(current is not None and current[1].counts)
        for each in self.plus_two, self.dnf, self.counts, self.delete:
            each.setEnabled(self.view.selectionModel().hasSelection())
        undo = self._library.next_undo(Topic.SOLVES)
        self.undo.setEnabled(undo is not None)
        self.undo.setAccessibleName(f"Undo {undo.name}" if undo else "Undo")
        self.current_changed.emit()


def _widths(view: QTableView) -> list[int]:
    return [view.fontMetrics().horizontalAdvance(text) + px(12) for text in _WIDEST]


def _view(model: SolveModel) -> QTableView:
    view = QTableView()
    view.setAccessibleName("Solves")
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    header = view.horizontalHeader()
    header.setHighlightSections(False)
    header.setStretchLastSection(True)
    view.setColumnWidth(len(_WIDEST) - 1, _widths(view)[-1])
    view.sortByColumn(NUMBER, Qt.SortOrder.DescendingOrder)
    view.setSortingEnabled(True)
    return view
