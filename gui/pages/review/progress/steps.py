"""Where the time goes: each step's mean and trend, and the cases that would gain the most."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.app import App
from gui.navigation import Drill, Page
from gui.pages.review.progress import lines
from gui.pages.review.progress.bar_table import FigureTable
from gui.pages.review.progress.filters import choice_pill, offer
from gui.pages.review.progress.plots import steps_plot
from gui.pages.review.progress.report import Report
from gui.theme import WIDE
from gui.widgets.basics import Empty, Line, more_button
from gui.widgets.charts import Chart
from gui.widgets.forms import session_text
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row, shared
from gui.widgets.naming import METHODS, step_title
from gui.widgets.splits import Span, SplitsBar
from gui.work import Latest
from smartcube.analysis.breakdown import Breakdown
from smartcube.analysis.result import Method
from smartcube.cube.words import counted
from smartcube.runtime.survey import Surveyed, SurveyProgress, survey
from smartcube.storage.analyses import forget_analyses

_NEEDS_TURNS = "That needs a smart cube's turns of a solve by CFOP, Roux or commutators."


class TimeSpent(QObject):
    """Keeps three widgets in step with a survey of the solves. Its owner lays them out."""

    step_chosen = Signal()
    ranked = Signal(object)
    failed = Signal(str)

    def __init__(self, app: App, owner: QWidget) -> None:
        super().__init__(owner)
        self._app, self._work = app, Latest(self)
        self._report: Report | None = None
        self._surveyed: list[Surveyed] = []
        self._shown = Breakdown()
        self._method: Method | None = None
        self._other_id: int | None = None
        """Like `_method`, what the person asked for."""
        self.methods, self.others = choice_pill("Method"), choice_pill("Compare with")
        self.summary = Line(size="small", smallest=0.85)
        self.nothing = Empty("chart-bar", "Adding up…")
        self.steps = FigureTable("Steps", lines.STEP_HEADINGS, wide=lines.BARS)
        self.cases = FigureTable("Cases and letter pairs", lines.CASE_HEADINGS)
        self.cases.sort_by(lines.GAIN)
        self.trend = Chart("The time of each step, solve by solve")
        self.bar = keeping_room(SplitsBar(is_choosable=True))
        self.bar.setAccessibleName("Steps of the mean solve")
        self.bar.hide()
        self._shows_cases = False
        self._steps = holding(shared(row(self.steps, self.trend, spacing=WIDE), 3, 2))
        self._bodies = OneOf(self.nothing, self._steps, self.cases)
        menu = QMenu(owner)
        menu.addAction("Analyse again", lambda: app.library.edit(forget_analyses))
        foot = row(self.summary, self.methods, self.others, more_button(menu), grow=self.summary)
        self.view = holding(column(self._bodies, foot, grow=self._bodies, spacing=0))
        self._bodies.show_only(self.nothing)
        self.steps.selectionModel().selectionChanged.connect(self._show_trend)
        self.cases.clicked.connect(self._click_case)
        self.cases.activated.connect(self._drill)
        self.bar.chosen.connect(self._choose_step)

    @property
    def is_busy(self) -> bool:
        return self._work.running

    def show_report(self, report: Report) -> None:
        self._report, span = report, report.span
        others: dict[int | None, str] = {None: "Compare with…"}
        for session, count in report.sessions.items():
            if count and session.id != span.session_id:
                others[session.id] = f"Against {session_text(session.name, session.event, count)}"
        other = self._other_id if self._other_id in others else None
        offer(self.others, others, other, self._choose_other)
        spans = [span]
        if other:
            spans.append(replace(span, session_id=other, since=None, until=None))
        options = self._app.settings.current.options_for(Page.REVIEW)
        work = partial(self._app.library.steps, partial(survey, spans=spans, options=options))
        self.summary.setText("Adding up…")
        self._work.run(work, self._show, self._fail, self._advance)

    def show_table(self, of_cases: bool) -> None:
        self._shows_cases = of_cases
        if self._surveyed:
            self._show(self._surveyed)

    def stop(self) -> None:
        """What has been analysed is kept."""
        self._work.cancel()

    def _advance(self, progress: SurveyProgress) -> None:
        if progress.so_far:
            self._show(progress.so_far)
        if 0 < progress.done < progress.wanted:
            self.summary.setText(f"Analysing solves: {progress.done / progress.wanted:.0%} so far")

    def _fail(self, reason: str) -> None:
        self._surveyed = []
        self._say("The steps cannot be shown", reason)
        self.failed.emit(reason)
        self.summary.clear()
        self.bar.hide()

    def _say(self, title: str, advice: str) -> None:
        self.nothing.say(title, advice)
        self._bodies.show_only(self.nothing)

    def _choose_method(self, method: Method | None) -> None:
        self._method = method
        self._show(self._surveyed)

    def _choose_other(self, session_id: int | None) -> None:
        self._other_id = session_id
        if self._report:
            self.show_report(self._report)

    def _choose_step(self, at: int) -> None:
        self.step_chosen.emit()
        self.steps.selectRow(at)

    def _show(self, surveyed: list[Surveyed]) -> None:
        self._surveyed, found = surveyed, surveyed[0].breakdowns
        methods = {it: f"{METHODS[it]} ({found[it].attempts:,})" for it in found if it}
        method = self._method if self._method in methods else next(iter(methods), None)
        offer(self.methods, dict[Method | None, str](methods.items()), method, self._choose_method)
        self._shown = ours = found[method] if method else Breakdown()
        other = surveyed[1].breakdowns.get(method) if surveyed[1:] else None
        self.steps.show_lines(lines.step_lines(ours, other))
        self.cases.show_lines(lines.case_lines(ours, other, surveyed[0].ranking))
        self.ranked.emit(surveyed[0].ranking)
        self.summary.setText(_summary(surveyed, method) if method else "")
        self.bar.show_spans(_mean_solve(ours))
        self.bar.setVisible(bool(self.bar.spans))
        self._show_trend()
        if method is None:
            self._say("These solves cannot be split into steps", _NEEDS_TURNS)
        elif self._shows_cases and not self.cases.lines:
            self._say("No cases yet", "An OLL, a PLL or a letter pair is listed once you meet it.")
        elif not self._shows_cases and not self.steps.lines:
            self._say("No steps yet", "They are of the solves that ended solved. See Cases.")
        else:
            self._bodies.show_only(self.cases if self._shows_cases else self._steps)

    def _show_trend(self) -> None:
        names = [line.name for line in self.steps.lines]
        rows = [index.row() for index in self.steps.selectionModel().selectedRows()]
        chosen = [names[at] for at in rows if names[at]]
        self.trend.show_plot(steps_plot(self._shown.trend, chosen or list(filter(None, names))))
        self.bar.mark(rows[0] if chosen else None)

    def _click_case(self, index: QModelIndex) -> None:
        if self.cases.heading_at(index.column()) == lines.DRILL:
            self._drill(index)

    def _drill(self, index: QModelIndex) -> None:
        if case := self.cases.lines[index.row()].name:
            self._app.go(Drill(case))


def _mean_solve(breakdown: Breakdown) -> list[Span]:
    solved = breakdown.solved
    return [
        Span(name, [step_title(name)], round(it.ms / solved, -1), it.recognition_ms / solved)
        for name, it in breakdown.steps.items()
    ]


def _summary(surveyed: list[Surveyed], method: Method) -> str:
    def described(each: Surveyed) -> str:
        found = each.breakdowns.get(method, Breakdown())
        said = counted(found.attempts, "practice solve" if each.is_practice else "solve")
        unsolved = found.attempts - found.solved
        return f"{said} ({unsolved:,} unsolved)" if unsolved else said

    sentences = [f"{METHODS[method]}: {', against '.join(map(described, surveyed))}."]
    if unsplit := surveyed[0].breakdowns.get(None):
        sentences.append(f"{unsplit.attempts:,} more could not be split.")
    return " ".join(sentences)
