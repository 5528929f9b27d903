"""The History page. Its views are fed an `Overview`, and ask the library for their edits."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from gui.library import LiveQuery, WindowLibrary
from gui.pages.review.file_notice import FileNotice
from gui.pages.review.overview import Overview, read_overview
from gui.pages.review.progress.figures import Figures, Trends
from gui.pages.review.sessions import SessionBar
from gui.pages.review.solve_table import SolveTable
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic

if TYPE_CHECKING:
    from gui.pages.review.detail import SolveDetail
    from gui.pages.review.files import Files
    from gui.pages.review.progress.view import TimeView

_FIRST_STEPS = (
    "Finish a solve with your cube and it is saved here, with averages and charts.\n"
    "You can also bring your times from csTimer (Export, then Export to file), Cubeast, "
    "Twisty Timer or acubemy."
)
_DEMO_IS_APART = "\n\nThe demo’s solves are kept apart. Tick “Show demo solves” to see them."
VIEWS = ("Progress", "Selected solve", "Where does my time go?")
PROGRESS, SOLVE, TIME = range(len(VIEWS))
_TABLE_SHARES = {PROGRESS: (4700, 5300), SOLVE: (3000, 7000)}
_SETTLING_MS = 1500
"""Analysing waits this long, so that it slows neither the opening nor a run of edits."""


class EmptyState(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label(role="title")
        self.advice = label(role="muted", wrap=True)
        self.import_button = button("Import solves…", primary=True)
        self.retry = button("Try again", primary=True)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch(2)
        for text in self.title, self.advice:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(text)
        for each in self.import_button, self.retry:
            layout.addWidget(each, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch(3)
        self._say("", "Reading your solves…")

    def show_no_solves(self, overview: Overview) -> None:
        if overview.session and any(overview.sessions.values()):
            advice = "Your other solves are in the list of sessions above."
            self._say("No solves in this session yet", advice)
        elif overview.demo:
            self._say("No demo solves yet", "Finish a solve in the demo, and it is listed here.")
        else:
            advice = _FIRST_STEPS + _DEMO_IS_APART if overview.has_demo_solves else _FIRST_STEPS
            self._say("No solves yet", advice, self.import_button)

    def show_failure(self, reason: str) -> None:
        self._say("Your solves cannot be shown", reason, self.retry)

    def _say(self, title: str, advice: str, action: QWidget | None = None) -> None:
        self.title.setText(title)
        self.advice.setText(advice)
        for each in self.import_button, self.retry:
            each.setVisible(each is action)


class HistoryPage(QWidget):
    replay_requested = Signal(str, int)
    """The path of a recording, and the millisecond in it at which the solve starts."""
    play_requested = Signal(object)
    """A `Solve` that has timed turns, but no recording."""
    retry_requested = Signal(str)
    """A scramble to solve again."""
    drill_requested = Signal(str)
    """The name of a case to drill, as `smartcube.training` has it."""

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self.overview: Overview | None = None
        self.bar = SessionBar(self._library)
        self.import_button = button("Import…", self.import_file)
        self.export_button = button("Export…", self.export_file)
        self.figures = Figures()
        self.table = SolveTable(self._library)
        self.trends = Trends()
        self.tabs = QTabBar(expanding=False)
        self.analysing = QProgressBar(format="Analysing solves: %p%")
        self.empty = EmptyState()
        self.notice = FileNotice(library)
        self._pages = QStackedWidget()
        self._options = Options()
        self._settling = QTimer(self, interval=_SETTLING_MS, singleShot=True)
        library.changed.connect(self._tell)
        self._query = LiveQuery(self, library, self._ask, self._show, self._fail)
        self._lay_out()
        self._connect()

    # What the first view does not need is built, and imported, when it is wanted.

    @cached_property
    def files(self) -> "Files":
        from gui.pages.review.files import Files

        return Files(self, self.notice)

    @cached_property
    def detail(self) -> "SolveDetail":
        from gui.pages.review.detail import SolveDetail

        detail = SolveDetail(self._library)
        detail.hide()
        detail.replay_requested.connect(self.replay_requested)
        detail.play_requested.connect(self.play_requested)
        detail.retry_requested.connect(self.retry_requested)
        detail.drill_requested.connect(self.drill_requested)
        detail.told.connect(self.notice.tell)
        self._sides.addWidget(detail)
        return detail

    @cached_property
    def time(self) -> "TimeView":
        from gui.pages.review.progress.view import TimeView

        view = TimeView(self._library)
        view.hide()
        view.drill_requested.connect(self.drill_requested)
        view.progressed.connect(self._show_analysing)
        self._views.addWidget(view, 1)
        return view

    def set_options(self, options: Options) -> None:
        """They have the letters, buffers and grip by which commutators are named."""
        if options != self._options:
            self._options = options
            self._show_current()
            self.refresh()

    def refresh(self) -> None:
        self._query.refresh()

    def import_file(self, path: Path | None = None) -> None:
        """Import a timer's export, asking which if none is given."""
        self.files.import_all(path)

    def export_file(self) -> None:
        """Ask where, then export the chosen session or all of them."""
        session = self.overview.session if self.overview and not self.overview.demo else None
        self.files.export(session.name if session else None)

    def _lay_out(self) -> None:
        self.bar.menu.addAction(
            "Import one session of a file…", lambda: self.files.import_one_session()
        )
        top = row(self.bar, None, self.import_button, self.export_button)
        for title in VIEWS:
            self.tabs.addTab(title)
        self.tabs.setAccessibleName("Views of the history")
        self.analysing.setAccessibleName("Solves analysed")
        self.analysing.hide()
        self._sides = column(self.trends)
        self._beside = holding(self._sides)
        self._halves = QSplitter(childrenCollapsible=False, handleWidth=14)
        self._halves.addWidget(self.table)
        self._halves.addWidget(self._beside)
        self._halves.setSizes(_TABLE_SHARES[PROGRESS])
        tabs = row(self.tabs, None, self.analysing, grow=self.analysing)
        self._views = column(tabs, self.figures, self._halves, grow=self._halves)
        self._solves = holding(self._views)
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self._solves)
        self.setLayout(column(top, self._pages, self.notice, grow=self._pages))

    def _connect(self) -> None:
        self.bar.chosen.connect(self.refresh)
        self.table.current_changed.connect(self._show_current)
        self.table.chosen.connect(lambda: self.tabs.setCurrentIndex(SOLVE))
        self.tabs.currentChanged.connect(self._switch)
        self._settling.timeout.connect(self._survey)
        self.empty.import_button.clicked.connect(lambda: self.import_file())
        self.empty.retry.clicked.connect(self.refresh)
        self.notice.busy_changed.connect(self.import_button.setDisabled)

    def _show(self, overview: Overview) -> None:
        before, self.overview = self.overview, overview
        any_solves = bool(overview.history.ids)
        self.bar.show_overview(overview)
        self.export_button.setEnabled(any_solves and not overview.demo)
        self.figures.show_history(overview.history)
        self.trends.show_history(overview.history)
        self.table.show_history(overview.history)
        self.empty.show_no_solves(overview)
        # The table stays after the last solve is deleted, for the sake of its Undo button.
        is_same = before and (before.session, before.demo) == (overview.session, overview.demo)
        stays = is_same and self.table.can_undo and self.table.isVisible()
        self._pages.setCurrentWidget(self._solves if any_solves or stays else self.empty)
        self._beside.setVisible(any_solves)
        if self.tabs.currentIndex() == TIME:
            self._survey()
        elif any_solves:
            self._settling.start()

    def _switch(self, view: int) -> None:
        self.trends.setVisible(view == PROGRESS)
        self.detail.setVisible(view == SOLVE)
        for each in self.figures, self._halves:
            each.setVisible(view != TIME)
        self.time.setVisible(view == TIME)
        if view == TIME:
            self._survey()
        else:
            self._halves.setSizes(_TABLE_SHARES[view])
            self._show_current()

    def _survey(self) -> None:
        self._settling.stop()
        if self.overview:
            self.time.show_overview(self.overview, self._options)

    def _show_analysing(self, done: int, wanted: int) -> None:
        self.analysing.setRange(0, wanted)
        self.analysing.setValue(done)
        self.analysing.setVisible(0 < done < wanted)

    def _show_current(self) -> None:
        if self.tabs.currentIndex() == SOLVE and (current := self.table.current):
            self.detail.show_solve(*current, self._options)

    def _ask(self) -> Callable[[Library], Overview]:
        return partial(read_overview, wanted=self.bar.selection, before=self.overview)

    def _fail(self, error: Exception) -> None:
        if self.empty.isVisible() and isinstance(error, SmartcubeError):
            self.empty.show_failure(str(error))
        else:
            self._library.failed.emit(error)

    def _tell(self, change: Change) -> None:
        if change.imported:
            self.bar.choose_all()
        if change.topic is Topic.SOLVES and self.isVisible() and (change.said or change.undo):
            self.notice.tell_of(change)
