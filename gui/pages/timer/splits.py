"""The steps of the last solve: as a bar or, for a blindfold attempt, as its memo."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.advice import button_for
from gui.navigation import Drill, Errand
from gui.pages.timer.debrief import MemoRows
from gui.theme import TIGHT
from gui.widgets.basics import Line, label, link, set_tone
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row
from gui.widgets.naming import case_title, mistake_sentence
from gui.widgets.splits import SplitsBar, step_ms
from gui.work import Latest
from smartcube.algs.case import Case
from smartcube.analysis.advice.cases import over_usual
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.advice.result import Advice, AdviceKind
from smartcube.analysis.result import Analysis, Split
from smartcube.solver.plan import Options
from smartcube.solves.solve import Event, Solve, TimedTurn
from smartcube.solves.text import format_seconds, joined, move_facts


class Steps(OneOf):
    def __init__(self, go: Callable[[Errand], object]) -> None:
        super().__init__()
        self.splits, self.memo = Splits(go), MemoRows(lambda case: go(Drill(case)))
        self.advice = AdviceLine(go)
        """Its owner lays it out."""
        self._ranking: Ranking | None = None
        self._solve: Solve | None = None
        self._analysed: object = None
        self._analysis: Analysis | None = None
        self._work = Latest(self)
        self._show(None)

    def show_solve(self, solve: Solve | None, options: Options) -> None:
        """The steps need no library, so they do not wait for the solve to be saved."""
        self._solve = solve
        # Being saved, or given a penalty, changes no step.
        if (analysed := solve and (solve.state, solve.turns, options)) != self._analysed:
            self._analysed = analysed
            self._work.cancel()
            self._show(None)
            if solve and solve.turns:
                self._work.run(partial(analysis_of, solve, options), self._show)

    def show_ranking(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.advice.show_advice(ranking, self._analysis)

    def _show(self, analysis: Analysis | None) -> None:
        self._analysis = analysis
        self.advice.show_advice(self._ranking, analysis)
        is_blindfold = self._solve is not None and self._solve.event is Event.BLINDFOLD
        self.memo.show_analysis(analysis if is_blindfold else None)
        if is_blindfold and analysis and analysis.memo:
            self.show_only(self.memo)
        else:
            self.splits.show_analysis(analysis, self._solve.turns if self._solve else ())
            self.show_only(self.splits)


class Splits(QWidget):
    """A step that is clicked is offered as a drill."""

    def __init__(self, go: Callable[[Errand], object]) -> None:
        super().__init__()
        self._steps: Sequence[Split] = ()
        self._case = ""
        self.bar, self.summary = keeping_room(SplitsBar(is_choosable=True)), label(wrap=True)
        self.bar.chosen.connect(self._choose)
        self.summary.setAccessibleName("Moves of the last solve")
        self.drill = keeping_room(link("Drill this", lambda: go(Drill(self._case))))
        words = row(self.summary, self.drill, grow=self.summary)
        holding(column(None, self.bar, words, spacing=TIGHT), self)

    def show_analysis(self, analysis: Analysis | None, turns: Sequence[TimedTurn]) -> None:
        self.bar.show_analysis(analysis if analysis and analysis.method else None, turns)
        self.bar.setVisible(bool(self.bar.spans))
        self.summary.clear()
        self.drill.hide()
        if analysis is None:
            return
        mistake, self._steps = analysis.mistake, analysis.steps
        said = mistake_sentence(analysis) or analysis.note
        facts = move_facts(analysis.move_count, analysis.moves_per_second)
        self.summary.setText(joined(*facts, said))
        set_tone(self.summary, "warning" if mistake else "muted")

    def _choose(self, at: int) -> None:
        step = self._steps[at]
        self.bar.mark(at)
        if case := Case.named(step.case):
            self._case, title = case.key, step.letters or case_title(step.name, step.case)
            self.drill.setText(f"Drill {title}".replace("&", "&&"))
        self.drill.setVisible(case is not None)


class AdviceLine(QWidget):
    """The first piece of advice on a slow case of this solve, or else the first of all."""

    def __init__(self, go: Callable[[Errand], object]) -> None:
        super().__init__()
        self._errand = Errand()
        self.text = Line(smallest=0.8)
        self.text.setAccessibleName("Advice")
        self.button = keeping_room(link("See examples", lambda: go(self._errand)))
        holding(row(self.text, self.button, grow=self.text), self)

    def show_advice(self, ranking: Ranking | None, analysis: Analysis | None) -> None:
        text, advice = "", None
        if ranking and analysis and analysis.method and analysis.solved:
            text, advice = _advice_after(analysis, ranking)
        self.text.setText(text)
        set_tone(self.text, "text" if advice else "muted")
        self.button.setVisible(advice is not None)
        if advice:
            name, self._errand = button_for(advice)
            self.button.setText(name)


def _advice_after(analysis: Analysis, ranking: Ranking) -> tuple[str, Advice | None]:
    steps = {case.identity: step for step in analysis.steps if (case := Case.named(step.case))}
    for advice in ranking.advice:
        for case in advice.cases if advice.kind is not AdviceKind.LOOKS else ():
            step, times = steps.get(case.identity), ranking.cases.get(case.identity)
            if step and times and (over := over_usual(times, step_ms(step))):
                return f"{case_title(step.name, step.case, step.letters)} took {over}", advice
    if not ranking.advice:
        return ranking.why_none, None
    first = ranking.advice[0]
    return f"{first.headline}: {format_seconds(first.gain_ms)} a solve to gain.", first


def analysis_of(solve: Solve, options: Options) -> Analysis:
    from smartcube.analysis.analyse import explained  # It is slow to load, and so off Qt's thread.

    return explained(solve, options=options)
