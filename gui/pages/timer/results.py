"""The timer's results: the session in use, its latest times and averages, and the last solve."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFrame,
    QGridLayout,
    QHeaderView,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
)

from gui.library import LiveQuery, WindowLibrary
from gui.pages.timer.last_solve import LastSolve
from gui.pages.timer.splits import analysis_of
from gui.theme import colours, on_theme_change
from gui.widgets.basics import button, label, set_role
from gui.widgets.forms import ask_for_session, ask_to_rename
from gui.widgets.layouts import column, holding, row
from gui.work import Latest
from smartcube.analysis.result import Analysis
from smartcube.cube.words import counted
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.statistics import Statistics, average_name
from smartcube.solves.text import format_result, format_time
from smartcube.storage.library import Library, SolveSession, SolvesSummary, edits

_HEADINGS = ("Time", "Moves", "A second", "")
_FIGURES = 3


class TimesTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, len(_HEADINGS))
        self._solves: list[tuple[Solve, str]] = []
        self._analyses: dict[Solve, Analysis] = {}
        self._work = Latest(self)
        self.setAccessibleName("Latest times")
        self.setHorizontalHeaderLabels(_HEADINGS)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.verticalHeader().hide()
        self.setShowGrid(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        on_theme_change(self, self._draw)

    def show_solves(self, saved: Sequence[Solve], unsaved: Sequence[Solve]) -> None:
        marked = [(solve, "" if solve.counts else "practice") for solve in saved]
        self._solves = [*marked, *((solve, "unsaved") for solve in unsaved)][::-1]
        self._draw()
        known, solves = self._analyses, [solve for solve, _ in self._solves if solve.turns]
        if not all(solve in known for solve in solves):
            self._work.run(
                lambda: {it: known.get(it) or analysis_of(it, Options()) for it in solves},
                self._keep,
            )

    def _keep(self, analyses: dict[Solve, Analysis]) -> None:
        self._analyses = analyses
        self._draw()

    def _draw(self) -> None:
        self.setRowCount(len(self._solves))
        for line, (solve, mark) in enumerate(self._solves):
            analysis = self._analyses.get(solve)
            moves = f"{analysis.move_count}" if analysis else ""
            rate = (
                f"{analysis.moves_per_second:.1f}" if analysis and analysis.moves_per_second else ""
            )
            for at, text in enumerate((format_result(solve), moves, rate, mark)):
                item = QTableWidgetItem(text)
                item.setForeground(colours().muted if mark or at else colours().text)
                self.setItem(line, at, item)


class Results(QFrame):
    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Results")
        self._library = library
        self._summary: SolvesSummary | None = None

        self.sessions = QComboBox()
        self.sessions.setAccessibleName("Session")
        self.sessions.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sessions.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sessions.activated.connect(self._switch)
        self.figures = [(label(role="muted"), label(role="title")) for _ in range(_FIGURES)]
        self.notice = label(wrap=True)
        self.notice.setAccessibleName("About the last solve")
        self.last, self.times = LastSolve(library), TimesTable()
        self._lay_out()
        self._show((None, []))
        LiveQuery(self, library, lambda: partial(_read, library.is_demo), self._show, self._fail)

    def _show(self, answer: tuple[SolvesSummary | None, list[SolveSession]]) -> None:
        summary, sessions = self._summary, self._sessions = answer
        self.sessions.clear()
        for session in sessions:
            self.sessions.addItem(f"{session.name}  ·  {session.event}", session.id)
        if summary:
            self.sessions.setCurrentIndex(self.sessions.findData(summary.session.id))
        self._show_figures(summary.statistics if summary else Statistics([]))
        latest = [solve for _, solve in summary.latest] if summary else []
        self.times.show_solves(latest, self._library.unsaved)
        self.last.show_summary(summary)
        self._show_notice(self.last.solve)

    def _fail(self, error: Exception) -> None:
        """Solves that wait for the library are still to be listed."""
        self._show((self._summary, self._sessions))
        self._library.failed.emit(error)

    def _show_figures(self, statistics: Statistics) -> None:
        figures = {average_name(n): statistics.current_average(n) for n in statistics.sizes[:2]}
        figures |= {"best": statistics.best, "mean": statistics.mean}
        for (name, value), (text, ms) in zip(self.figures, figures.items(), strict=False):
            name.setText(text)
            value.setText(format_time(ms))

    def _show_notice(self, solve: Solve | None) -> None:
        summary, unsaved = self._summary, self._library.unsaved
        if unsaved:
            waiting = counted(len(unsaved), "solve")
            self.notice.setText(f"{waiting} not saved yet. Nothing is lost: the app keeps trying.")
            set_role(self.notice, "error")
        elif solve and not solve.counts and solve.reason:
            self.notice.setText(f"The last solve is practice: {solve.reason.explanation}.")
            set_role(self.notice, "warning")
        else:
            bests = summary.new_bests.items() if summary else ()
            beaten = ", ".join(f"{name} {format_time(ms)}" for name, ms in bests)
            self.notice.setText(f"★ New best of this session: {beaten}" if beaten else "")
            set_role(self.notice, "good")

    def _switch(self, at: int) -> None:
        self._library.edit(edits.use_session, self.sessions.itemData(at))

    def _rename_session(self) -> None:
        if self._summary:
            ask_to_rename(self, self._library, self._summary.session)

    def _lay_out(self) -> None:
        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        for at, (name, value) in enumerate(self.figures):
            figures.addWidget(name, 0, at)
            figures.addWidget(value, 1, at)
        library = self._library
        new = button("New…", lambda: ask_for_session(self, library, library.is_demo))
        rename = button("Rename…", self._rename_session)
        chooser = row(self.sessions, new, rename, grow=self.sessions, spacing=6)
        parts = chooser, figures, self.last, self.notice, self.times
        holding(column(*parts, grow=self.times), self, 12)


def _read(is_demo: bool, library: Library) -> tuple[SolvesSummary | None, list[SolveSession]]:
    return library.summary(demo=is_demo), list(library.sessions(demo=is_demo))
