"""The History page."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from gui.history.detail import SolveDetail
from gui.history.empty import EmptyState
from gui.history.figures import Figures
from gui.history.notice import Notice
from gui.history.queue import LibraryQueue
from gui.history.table import SolveTable
from gui.history.trends import Trends
from gui.layouts import column, holding, row
from gui.theme import button
from smartcube.solves.text import counted
from smartcube.storage.library import History, Library, transfer

_IMPORT_FILTER = "csTimer and Cubeast exports (*.txt *.json *.csv *.tsv);;All files (*)"
_EXPORT_SUFFIXES = {"csTimer (*.txt)": "txt", "CSV for spreadsheets (*.csv)": "csv"}


class _Listing(NamedTuple):
    history: History
    session: str | None
    sessions: dict[str, int]
    has_demo_solves: bool


class HistoryPage(QWidget):
    replay_requested = Signal(str, int)
    """The path of a recording, and the millisecond in it at which the solve starts."""
    practise_requested = Signal(str)
    """A scramble to solve again."""

    def __init__(self) -> None:
        super().__init__()
        self.queue = LibraryQueue(self)
        self.sessions = QComboBox()
        self.sessions.setAccessibleName("Session")
        self.sessions.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sessions.hide()
        self.demo = QCheckBox("Show demo solves")
        self.demo.setToolTip("They are listed on their own, and never count towards your figures")
        self.import_button = button("Import…", self.import_file)
        self.export_button = button("Export…", self.export_file)
        self.figures = Figures()
        self.table = SolveTable(self.queue)
        self.trends = Trends()
        self.detail = SolveDetail()
        self.tabs = QTabWidget()
        self.empty = EmptyState()
        self.notice = Notice()
        self._pages = QStackedWidget()
        self._showing_demo = False
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        """Read the library again. A hidden page waits, since it does so whenever it is shown."""
        if not self.isVisible():
            return
        demo, wanted = self.demo.isChecked(), self.sessions.currentData()

        def read(library: Library) -> _Listing:
            sessions = {each.name: count for each, count in library.sessions(demo=demo).items()}
            session = wanted if wanted in sessions else None
            session_id = library.session_named(session, demo=demo).id if session else None
            history = library.history(session_id, demo=demo)
            return _Listing(history, session, sessions, bool(library.sessions(demo=True)))

        self.queue.submit(read, self._show)

    def import_file(self, path: Path | None = None) -> None:
        """Import an export of csTimer, Cubeast or smartcube, asking which if none is given."""
        if self.notice.busy:
            self.notice.tell("Another file is under way. Try again when it is done.", "warning")
        elif path is None:
            dialog = self._file_dialog("Import solves", _IMPORT_FILTER)
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
            dialog.fileSelected.connect(lambda name: self.import_file(Path(name)))
            dialog.open()
        else:
            doing = f"Importing {path.name}…"
            self.notice.follow(doing, lambda lib: transfer.import_file(lib, path), self._imported)

    def export_file(self) -> None:
        """Ask where, then export the chosen session or all of them."""
        if self.notice.busy:
            return
        dialog = self._file_dialog("Export solves", ";;".join(_EXPORT_SUFFIXES))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("txt")
        dialog.selectFile("smartcube-solves")
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(_EXPORT_SUFFIXES[name]))
        dialog.fileSelected.connect(lambda name: self._export(Path(name)))
        dialog.open()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _lay_out(self) -> None:
        bar = row(self.sessions, self.demo, None, self.import_button, self.export_button)
        self.tabs.addTab(self.trends, "Progress")
        self.tabs.addTab(self.detail, "Selected solve")
        halves = QSplitter(childrenCollapsible=False, handleWidth=14)
        halves.addWidget(self.table)
        halves.addWidget(self.tabs)
        halves.setSizes([4700, 5300])
        self._solves = holding(column(self.figures, halves, grow=halves))
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self._solves)
        self.setLayout(column(bar, self._pages, self.notice, grow=self._pages))

    def _connect(self) -> None:
        self.queue.failed.connect(self._failed)
        self.sessions.activated.connect(self.refresh)
        self.demo.toggled.connect(self.refresh)
        self.table.current_changed.connect(self._show_current)
        self.table.chosen.connect(lambda: self.tabs.setCurrentWidget(self.detail))
        self.table.edited.connect(self._edited)
        self.detail.replay_requested.connect(self.replay_requested)
        self.detail.practise_requested.connect(self.practise_requested)
        self.detail.commented.connect(self._comment)
        self.detail.told.connect(self.notice.tell)
        self.empty.import_button.clicked.connect(lambda: self.import_file())
        self.empty.retry.clicked.connect(self.refresh)
        self.notice.busy_changed.connect(self.import_button.setDisabled)

    def _show(self, listing: _Listing) -> None:
        self.sessions.clear()
        self.sessions.addItem("All sessions")
        for name, count in listing.sessions.items():
            self.sessions.addItem(f"{name[:40] or 'smartcube'} ({count:,})", name)
            if name == listing.session:
                self.sessions.setCurrentIndex(self.sessions.count() - 1)
        self.sessions.setVisible(len(listing.sessions) > 1)
        demo, any_solves = self.demo.isChecked(), bool(listing.history.ids)
        self.export_button.setEnabled(any_solves and not demo)
        self.figures.show_statistics(listing.history.statistics)
        self.trends.show_statistics(listing.history.statistics)
        self.table.show_history(listing.history)
        self.empty.show_no_solves(demo, listing.has_demo_solves)
        # The table stays after the last solve is deleted, for the sake of its Undo button.
        stays = self.table.can_undo and self.table.isVisible() and demo == self._showing_demo
        self._showing_demo = demo
        self._pages.setCurrentWidget(self._solves if any_solves or stays else self.empty)
        self.tabs.setVisible(any_solves)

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

    def _comment(self, solve_id: int, text: str) -> None:
        self.queue.submit(lambda lib: lib.set_comment(solve_id, text), lambda _: self._edited())

    def _imported(self, report: transfer.ImportReport) -> None:
        if report.imported:
            self.table.forget_deleted()
            self.sessions.setCurrentIndex(0)
            self.demo.setChecked(False)
            self._edited()
        self.notice.tell(str(report), "warning" if report.skipped else "good", report.skipped)

    def _export(self, path: Path) -> None:
        session = None if self.demo.isChecked() else self.sessions.currentData()
        self.notice.follow(
            f"Exporting to {path.name}…",
            lambda library: transfer.export_file(library, path, session=session),
            lambda count: self.notice.tell(
                f"Exported {counted(count, 'solve')} to {path}.", "good"
            ),
        )

    def _file_dialog(self, title: str, kinds: str) -> QFileDialog:
        dialog = QFileDialog(self, title, filter=kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog
