"""The History page.

To add a view, put it in `tabs`, feed it from `listed`, and read the library through `queue`.
"""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from gui.history.detail import SolveDetail
from gui.history.empty import EmptyState
from gui.history.figures import Figures
from gui.history.files import Files
from gui.history.listing import Listing, read_listing
from gui.history.notice import Notice
from gui.history.queue import LibraryQueue
from gui.history.sessions import SessionBar
from gui.history.table import SolveTable
from gui.history.trends import Trends
from gui.layouts import column, holding, row
from gui.theme import button
from smartcube.storage.library import transfer


class HistoryPage(QWidget):
    replay_requested = Signal(str, int)
    """The path of a recording, and the millisecond in it at which the solve starts."""
    play_requested = Signal(object)
    """A `Solve` that has timed turns, but no recording."""
    practise_requested = Signal(str)
    """A scramble to solve again."""
    drill_requested = Signal(str)
    """The name of a case to drill, as `smartcube.training` has it."""
    edited = Signal()
    """The page has changed the library."""
    listed = Signal(object)
    """The `Listing` that is now on show."""

    def __init__(self) -> None:
        super().__init__()
        self.queue = LibraryQueue(self)
        self.listing: Listing | None = None
        self.bar = SessionBar(self.queue)
        self.import_button = button("Import…", self.import_file)
        self.export_button = button("Export…", self.export_file)
        self.figures = Figures()
        self.table = SolveTable(self.queue)
        self.trends = Trends()
        self.detail = SolveDetail()
        self.tabs = QTabWidget()
        self.empty = EmptyState()
        self.notice = Notice()
        self.files = Files(self, self.notice)
        self._pages = QStackedWidget()
        self._refreshes = 0
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        """Read the library again. A hidden page waits, since it does so whenever it is shown."""
        if not self.isVisible():
            return
        wanted, before = self.bar.selection, self.listing
        self._refreshes += 1
        number = self._refreshes

        def show(listing: Listing) -> None:
            if number == self._refreshes:  # Else it would undo a choice made since.
                self._show(listing)

        self.queue.submit(lambda library: read_listing(library, wanted, before), show)

    def import_file(self, path: Path | None = None) -> None:
        """Import a timer's export, asking which if none is given."""
        self.files.import_all(path)

    def export_file(self) -> None:
        """Ask where, then export the chosen session or all of them."""
        session = self.listing.session if self.listing and not self.listing.demo else None
        self.files.export(session.name if session else None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _lay_out(self) -> None:
        self.bar.menu.addAction("Import one session of a file…", self.files.import_one_session)
        top = row(self.bar, None, self.import_button, self.export_button)
        self.tabs.addTab(self.trends, "Progress")
        self.tabs.addTab(self.detail, "Selected solve")
        halves = QSplitter(childrenCollapsible=False, handleWidth=14)
        halves.addWidget(self.table)
        halves.addWidget(self.tabs)
        halves.setSizes([4700, 5300])
        self._solves = holding(column(self.figures, halves, grow=halves))
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self._solves)
        self.setLayout(column(top, self._pages, self.notice, grow=self._pages))

    def _connect(self) -> None:
        self.queue.failed.connect(self._failed)
        self.bar.chosen.connect(self.refresh)
        self.bar.edited.connect(self._edited)
        self.files.imported.connect(self._imported)
        self.table.current_changed.connect(self._show_current)
        self.table.chosen.connect(lambda: self.tabs.setCurrentWidget(self.detail))
        self.table.edited.connect(self._edited)
        self.detail.replay_requested.connect(self.replay_requested)
        self.detail.play_requested.connect(self.play_requested)
        self.detail.practise_requested.connect(self.practise_requested)
        self.detail.commented.connect(self._comment)
        self.detail.told.connect(self.notice.tell)
        self.empty.import_button.clicked.connect(lambda: self.import_file())
        self.empty.retry.clicked.connect(self.refresh)
        self.notice.busy_changed.connect(self.import_button.setDisabled)

    def _show(self, listing: Listing) -> None:
        before, self.listing = self.listing, listing
        any_solves = bool(listing.history.ids)
        self.bar.show_listing(listing)
        self.export_button.setEnabled(any_solves and not listing.demo)
        self.figures.show_history(listing.history)
        self.trends.show_history(listing.history)
        self.table.show_history(listing.history)
        self.empty.show_no_solves(listing)
        # The table stays after the last solve is deleted, for the sake of its Undo button.
        is_same = before and (before.session, before.demo) == (listing.session, listing.demo)
        stays = is_same and self.table.can_undo and self.table.isVisible()
        self._pages.setCurrentWidget(self._solves if any_solves or stays else self.empty)
        self.tabs.setVisible(any_solves)
        self.listed.emit(listing)

    def _show_current(self) -> None:
        if current := self.table.current:
            self.detail.show_solve(*current)

    def _failed(self, reason: str) -> None:
        if self.empty.isVisible():
            self.empty.show_failure(reason)
        else:
            self.notice.tell(reason, "error")

    def _edited(self, news: str = "") -> None:
        self.notice.tell(news)
        self.refresh()
        self.edited.emit()

    def _comment(self, solve_id: int, text: str) -> None:
        self.queue.submit(lambda lib: lib.set_comment(solve_id, text), lambda _: self._edited())

    def _imported(self, report: transfer.ImportReport) -> None:
        if report.imported:
            self.table.forget_deleted()
            self.bar.choose_all()
        self._edited()
        self.notice.tell(str(report), "warning" if report.skipped else "good", report.skipped)
