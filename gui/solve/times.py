"""The latest times of a session, newest first."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from gui.analysis.splits import analysis_of
from gui.theme import colours, on_theme_change
from gui.work import Latest
from smartcube.analysis.result import Analysis
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.text import format_result

_HEADINGS = ("Time", "Moves", "A second", "")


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
