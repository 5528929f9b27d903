"""The splits of the solve that has just ended."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.analysis.bar import StepBar
from gui.analysis.naming import mistake_sentence
from gui.layouts import column, holding
from gui.theme import label, set_role
from gui.work import Latest
from smartcube.analysis.result import Analysis
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.text import move_facts


class Splits(QWidget):
    """It keeps its room while it is empty, so that nothing moves when a solve ends."""

    def __init__(self) -> None:
        super().__init__()
        self._solve: Solve | None = None
        self._work = Latest(self)
        self.bar, self.summary = StepBar(), label(role="muted")
        self.summary.setAccessibleName("Moves of the last solve")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        holding(column(self.bar, self.summary, spacing=0), self)

    def show_solve(self, solve: Solve | None, options: Options) -> None:
        """It needs no library, so the splits do not wait for the solve to be saved."""
        if solve == self._solve:
            return
        self._solve = solve
        self._work.cancel()
        self.bar.show_analysis(None)
        self.summary.clear()
        if solve:
            self._work.run(partial(analysis_of, solve, options), self._show)

    def _show(self, analysis: Analysis) -> None:
        mistake = analysis.mistake
        self.bar.show_analysis(analysis if analysis.method else None)
        facts = move_facts(analysis.move_count, analysis.moves_per_second)
        said = mistake_sentence(mistake) if mistake else analysis.note
        self.summary.setText(" · ".join(filter(None, [*facts, said])))
        self.summary.setToolTip(said)
        set_role(self.summary, "warning" if mistake else "muted")


def analysis_of(solve: Solve, options: Options) -> Analysis:
    from smartcube.analysis.showing import explained  # It is slow to load, and so off Qt's thread.

    return explained(solve, options=options)
