"""The steps of the last solve: as a bar or, for a blindfold attempt, as its letter pairs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.pages.timer.pairs import LetterPairs
from gui.widgets.basics import label, link, set_tone
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row
from gui.widgets.naming import case_title, mistake_sentence
from gui.widgets.splits import SplitsBar, step_ms
from gui.work import Latest
from smartcube.activities.blindfold import Debrief
from smartcube.algs.case import Case
from smartcube.analysis.result import Analysis
from smartcube.solver.plan import Options
from smartcube.solves.solve import Event, Solve
from smartcube.solves.text import joined, move_facts


class Steps(OneOf):
    def __init__(self, drill: Callable[[str], object]) -> None:
        super().__init__()
        self.splits, self.pairs = Splits(drill), LetterPairs(drill)
        self._solve: Solve | None = None
        self._analysed: object = None
        self._analysis: Analysis | None = None
        self._debrief: Debrief | None = None
        self._work = Latest(self)
        self._show(None)

    def show_solve(
        self, solve: Solve | None, options: Options, debrief: Debrief | None = None
    ) -> None:
        """The steps need no library, so they do not wait for the solve to be saved."""
        before, self._solve, self._debrief = self._debrief, solve, debrief
        # Being saved, or given a penalty, changes no step.
        if (analysed := solve and (solve.state, solve.turns, options)) != self._analysed:
            self._analysed = analysed
            self._work.cancel()
            self._show(None)
            if solve and solve.turns:
                self._work.run(partial(analysis_of, solve, options), self._show)
        elif debrief != before:
            self._show(self._analysis)

    def _show(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        is_blindfold = self._solve is not None and self._solve.event is Event.BLINDFOLD
        if is_blindfold and self.pairs.show_analysis(analysis, self._debrief):
            self.show_only(self.pairs)
        else:
            self.splits.show_analysis(analysis)
            self.show_only(self.splits)


class Splits(QWidget):
    """The slowest case is offered as a drill, or else the one that is clicked."""

    def __init__(self, drill: Callable[[str], object]) -> None:
        super().__init__()
        self._drills: dict[int, tuple[str, str]] = {}
        """By step, its case's key and title."""
        self._case = ""
        self.bar, self.summary = keeping_room(SplitsBar(is_choosable=True)), label(wrap=True)
        self.bar.chosen.connect(self._choose)
        self.summary.setAccessibleName("Moves of the last solve")
        self.drill = keeping_room(link("Drill this", lambda: drill(self._case)))
        self.drill.setToolTip("Click another step to drill that")
        words = row(self.summary, self.drill, grow=self.summary)
        holding(column(None, self.bar, words, None), self)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.bar.show_analysis(analysis if analysis and analysis.method else None)
        self.bar.setVisible(bool(self.bar.spans))
        self.summary.clear()
        self.drill.hide()
        if analysis is None:
            return
        mistake, steps = analysis.mistake, analysis.steps
        said = mistake_sentence(mistake) if mistake else analysis.note
        facts = move_facts(analysis.move_count, analysis.moves_per_second)
        self.summary.setText(joined(*facts, said))
        set_tone(self.summary, "warning" if mistake else "muted")
        self._drills = {
            at: (case.key, step.letters or case_title(step.name, step.case))
            for at, step in enumerate(steps)
            if (case := Case.named(step.case))
        }
        if self._drills and not mistake:
            self._offer(max(self._drills, key=lambda at: step_ms(steps[at])))

    def _choose(self, at: int) -> None:
        self.bar.mark(at)
        if at in self._drills:
            self._offer(at)

    def _offer(self, at: int) -> None:
        self._case, title = self._drills[at]
        self.drill.setText(f"Drill {title}".replace("&", "&&"))
        self.drill.show()


def analysis_of(solve: Solve, options: Options) -> Analysis:
    from smartcube.analysis.analyse import explained  # It is slow to load, and so off Qt's thread.

    return explained(solve, options=options)
