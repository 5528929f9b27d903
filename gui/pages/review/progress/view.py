"""Progress: the advice, one large chart or table, and the steps of the mean solve."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.library import LiveQuery
from gui.navigation import ImportSolves, Page, ShowSolve
from gui.pages.review.progress.advice import AdviceCards
from gui.pages.review.progress.causes import CauseTotals
from gui.pages.review.progress.figures import Figures, Weeks, footnote
from gui.pages.review.progress.filters import Filters
from gui.pages.review.progress.report import Report, read_report
from gui.pages.review.progress.steps import TimeSpent
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Empty, Line, Segmented, button, card
from gui.widgets.charts import Chart
from gui.widgets.layouts import OneOf, column, holding, row
from smartcube.analysis.advice.ranking import Ranking
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library

TIMES, STEPS, CASES, SPREAD = VIEWS = ("Times", "Steps", "Cases", "Spread")


class ProgressView(QWidget):
    """Its host shows `header`. While on screen, it keeps up with the library."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self.report: Report | None = None
        self.header = self.filters = Filters(app)
        self.figures, self.weeks = Figures(self._show_best), Weeks()
        self.times = Chart("Times, solve by solve")
        self.spread = Chart("How many solves took each time")
        self.spent = TimeSpent(app, self)
        self.advice = AdviceCards(app.go, self.filters.widen)
        self.views = Segmented("View", {name: name for name in VIEWS}, self._open)
        self.causes = CauseTotals()
        self.footnote = Line(size="small", smallest=0.85)
        self._query = LiveQuery(self, app.library, self._ask, self._show, self._fail)
        self._ways = {
            "time": button("Time a solve", partial(app.go, Page.TIMER), primary=True),
            "import": button("Import solves…", partial(app.go, ImportSolves())),
            "widen": button("", self.filters.widen),
            "retry": button("Try again", self._query.refresh),
        }
        self.empty = Empty("chart-line", "", "", *self._ways.values())
        self._no_times = Empty(
            "chart-line", "No times to draw", "A solve is drawn once it counts, and is no DNF."
        )
        self._charts = OneOf(self.times, self.spread, self.spent.view, self._no_times)
        top = row(self.weeks, None, self.views)
        middle = row(self._charts, self.causes, grow=self._charts, spacing=WIDE)
        panel = card(
            column(top, middle, self.figures, self.footnote, grow=middle, spacing=TIGHT + 2)
        )
        self._full = holding(column(self.advice, panel, self.spent.bar, grow=panel))
        self._bodies = OneOf(self._full, self.empty)
        holding(column(self._bodies), self)
        self.filters.changed.connect(self._query.refresh)
        self.times.chosen.connect(self._show_dot)
        self.spent.ranked.connect(self._show_advice)
        self.spent.failed.connect(self.advice.say)
        self.spent.step_chosen.connect(partial(self._open, STEPS))

    def hideEvent(self, event: QHideEvent) -> None:
        self.spent.stop()

    def _ask(self) -> Callable[[Library], Report]:
        wanted = self.filters.wanted(self._app.live.is_demo)
        return partial(read_report, wanted=wanted, today=date.today())

    def _show(self, report: Report) -> None:
        self.report = report
        self.filters.show_report(report)
        if not report.solves.listed:
            self.spent.stop()
            self._show_no_solves(report)
            return
        self.figures.show_report(report)
        self.weeks.show_weeks(*report.weeks)
        self.times.show_plot(report.times)
        self.spread.show_plot(report.spread)
        self.causes.show_causes(report.causes)
        self.footnote.setText(footnote(report))
        self._open(self.views.value)
        self._bodies.show_only(self._full)
        self._show_slow_parts(report)

    def _show_slow_parts(self, report: Report) -> None:
        """The chart does not wait for these."""

        def find_bests(_: Library) -> dict[int, float | None]:
            return {size: report.charted.best_average(size) for size in report.charted.sizes}

        def show(bests: dict[int, float | None]) -> None:
            if report is self.report and self.isVisible():
                self.figures.show_bests(bests)
                self.spent.show_report(report)

        self._app.library.query(find_bests, show)

    def _show_advice(self, ranking: Ranking) -> None:
        assert self.report
        span, sessions = self.report.span, self.report.sessions
        has_others = span.session_id is not None and sum(map(bool, sessions.values())) > 1
        self.advice.show_ranking(ranking, can_widen=has_others or span.since is not None)

    def _open(self, view: str) -> None:
        self.views.show_value(view)
        is_chart = view in (TIMES, SPREAD)
        self.figures.setVisible(is_chart)
        self.causes.setVisible(is_chart and bool(self.causes.lines))
        self.footnote.setVisible(is_chart and bool(self.footnote.text()))
        if not is_chart:
            self.spent.show_table(of_cases=view == CASES)
            self._charts.show_only(self.spent.view)
        elif self.times.plot.dots:
            self._charts.show_only(self.times if view == TIMES else self.spread)
        else:
            self._charts.show_only(self._no_times)

    def _show_no_solves(self, report: Report) -> None:
        if not any(report.sessions.values()):
            if report.span.demo:
                self._say("No demo solves yet", "Finish a solve in the demo, and it is drawn here.")
            else:
                advice = "Your times are drawn here, and where they go."
                self._say("No solves yet", advice, "time", "import")
        elif report.span.since is not None:
            self._ways["widen"].setText("Show all dates")
            self._say("No solves on these dates", "", "widen")
        else:
            self._ways["widen"].setText("Show all sessions")
            self._say("No solves in this session yet", "", "time", "widen")

    def _fail(self, error: Exception) -> None:
        if isinstance(error, SmartcubeError):
            self._say("Your solves cannot be shown", str(error), "retry")
        else:
            self._app.library.failed.emit(error)

    def _say(self, title: str, advice: str, *ways: str) -> None:
        self.empty.say(title, advice)
        for name, way in self._ways.items():
            way.setVisible(name in ways)
        self._bodies.show_only(self.empty)

    def _show_best(self) -> None:
        if self.report and self.report.best:
            self._app.go(ShowSolve(self.report.best[0]))

    def _show_dot(self, at: int) -> None:
        if self.report:
            self._app.go(ShowSolve(self.report.dot_ids[at]))
