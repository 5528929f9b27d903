"""The splits of the solve that has just ended."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.basics import button, label, set_role
from gui.widgets.layouts import column, holding, row
from gui.widgets.naming import case_title, mistake_sentence
from gui.widgets.splits import SplitsBar, step_ms
from gui.work import Latest
from smartcube.algs.case import Case
from smartcube.analysis.result import Analysis
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.text import move_facts


class Splits(QWidget):
    """The bar keeps its room while it is empty, so that nothing moves when a solve ends."""

    analysed = Signal(object)
    """With None as it empties."""
    drill_requested = Signal(str)

    def __init__(self, can_drill: bool = False, tells_mistake: bool = True) -> None:
        super().__init__()
        self._can_drill, self._tells_mistake = can_drill, tells_mistake
        self._solve: Solve | None = None
        self._drills: dict[int, str] = {}
        self._case = ""
        self._work = Latest(self)
        self.bar, self.summary = SplitsBar(is_choosable=can_drill), label(role="muted")
        self.bar.chosen.connect(self._choose)
        self.summary.setAccessibleName("Moves of the last solve")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.drill = button("Drill this", lambda: self.drill_requested.emit(self._case))
        self.drill.setToolTip("Click another step to drill that")
        policy = self.drill.sizePolicy()
        policy.setRetainSizeWhenHidden(can_drill)
        self.drill.setSizePolicy(policy)
        self.drill.hide()
        holding(column(self.bar, row(self.summary, self.drill, grow=self.summary), spacing=0), self)

    def show_solve(self, solve: Solve | None, options: Options) -> None:
        """The splits need no library, so they do not wait for the solve to be saved."""
        if solve == self._solve:
            return
        self._solve, self._drills = solve, {}
        self._work.cancel()
        self.bar.show_analysis(None)
        self.summary.clear()
        self.drill.hide()
        self.analysed.emit(None)
        if solve:
            self._work.run(partial(analysis_of, solve, options), self._show)

    def _show(self, analysis: Analysis) -> None:
        mistake = analysis.mistake if self._tells_mistake else None
        self.bar.show_analysis(analysis if analysis.method else None)
        facts = move_facts(analysis.move_count, analysis.moves_per_second)
        said = mistake_sentence(mistake) if mistake else analysis.note
        self.summary.setText(" · ".join(filter(None, [*facts, said])))
        self.summary.setToolTip(said)
        set_role(self.summary, "warning" if mistake else "muted")
        cases = enumerate(Case.named(step.case) for step in analysis.steps)
        self._drills = {at: case.key for at, case in cases if case and self._can_drill}
        if self._drills and not analysis.mistake:
            self._offer(max(self._drills, key=lambda at: step_ms(analysis.steps[at])))
        self.analysed.emit(analysis)

    def _choose(self, at: int) -> None:
        self.bar.mark(at)
        if at in self._drills:
            self._offer(at)

    def _offer(self, at: int) -> None:
        step, self._case = self.bar.steps[at], self._drills[at]
        self.drill.setText(f"Drill {step.letters or case_title(step.name, step.case)}")
        self.drill.show()


def analysis_of(solve: Solve, options: Options) -> Analysis:
    from smartcube.analysis.analyse import explained  # It is slow to load, and so off Qt's thread.

    return explained(solve, options=options)
