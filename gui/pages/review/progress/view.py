"""Each step's mean and trend, and the cases that cost the most, of the solves that are listed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QDate, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QWidget

from gui.history.time import lines
from gui.library import WindowLibrary
from gui.pages.review.overview import Overview
from gui.pages.review.progress.bar_table import FigureTable
from gui.pages.review.progress.trend import StepTrend
from gui.widgets.basics import button, label
from gui.widgets.forms import Chooser, session_text
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.naming import METHODS
from gui.work import Latest
from smartcube.analysis.breakdown import Breakdown
from smartcube.analysis.result import Method
from smartcube.cube.words import counted
from smartcube.runtime.survey import Surveyed, SurveyProgress, survey
from smartcube.solver.plan import Options
from smartcube.storage.analyses import Span, forget_analyses

_ALL, _BETWEEN = 0, -1
_DAYS = {_ALL: "All dates", 1: "Today", 7: "Last 7 days", 30: "Last 30 days", _BETWEEN: "Between"}
_NEEDS_TURNS = (
    "None of these solves can be split into steps. That needs a scramble and a smart cube's "
    "turns, from this app or from an import."
)


class DateRange(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._days = _ALL
        self.choice = Chooser("Dates", _DAYS, self._choose)
        self.first = self._field("First day", QDate.currentDate().addDays(-29))
        self.last = self._field("Last day", QDate.currentDate())
        holding(row(self.choice, self.first, self.last, spacing=6), self)

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        """In Unix seconds, from a local midnight up to another."""
        if self._days == _ALL:
            return None, None
        last = QDate.currentDate()
        first = last.addDays(1 - self._days)
        if self._days == _BETWEEN:
            first, last = sorted([self.first.date(), self.last.date()], key=QDate.toJulianDay)
        return _midnight(first), _midnight(last.addDays(1))

    def _field(self, name: str, date: QDate) -> QDateEdit:
        field = QDateEdit(date)
        field.setDisplayFormat("yyyy-MM-dd")
        field.setAccessibleName(name)
        field.setKeyboardTracking(False)
        field.dateChanged.connect(self.changed)
        field.hide()
        return field

    def _choose(self, days: int) -> None:
        self._days = days
        for field in self.first, self.last:
            field.setVisible(days == _BETWEEN)
        self.changed.emit()


def _midnight(day: QDate) -> float:
    return day.startOfDay().toSecsSinceEpoch()


class TimeView(QWidget):
    drill_requested = Signal(str)
    progressed = Signal(int, int)
    """How many solves have been analysed, of how many."""

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library, self._work = library, Latest(self)
        self._span, self._options = Span(), Options()
        self._surveyed: list[Surveyed] = []
        self._shown = Breakdown()
        self._method: Method | None = None
        """The one that the person asked for."""
        self.dates, self.methods, self.others = DateRange(), _box("Method"), _box("Compare with")
        self.again = button("Analyse again", lambda: library.edit(forget_analyses))
        self.again.setToolTip("Rebuild the stored analyses. The methods that you chose stay.")
        self.summary, self.nothing = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.steps = FigureTable("Steps", lines.STEP_HEADINGS, wide=lines.BARS)
        self.cases = FigureTable("Cases and letter pairs", lines.CASE_HEADINGS)
        self.cases.sort_by(lines.COST)
        self.trend = StepTrend()
        self._upper = holding(shared(row(self.steps, self.trend), 3, 2))
        self._body = holding(shared(column(self._upper, self.cases), 6, 5))
        controls = row(self.dates, self.methods, self.others, None, self.again)
        parts = column(controls, self.summary, self._body, self.nothing, spacing=6)
        holding(shared(parts, 0, 0, 1, 1), self)
        self._say("Adding up…")

        self.dates.changed.connect(self.refresh)
        self.others.activated.connect(self.refresh)
        self.methods.activated.connect(self._choose_method)
        self.steps.selectionModel().selectionChanged.connect(self._show_trend)
        self.cases.clicked.connect(self._click_case)
        self.cases.activated.connect(self._drill)

    @property
    def is_busy(self) -> bool:
        return self._work.running

    def show_overview(self, overview: Overview, options: Options) -> None:
        event, other = overview.history.event, self.others.currentData()
        self._span = Span(overview.selection.session_id, event, overview.demo)
        self._options = options
        self.others.clear()
        self.others.addItem("Compare with…")
        for session, count in overview.sessions.items():
            if count and session != overview.session:
                text = session_text(session.name, session.event, count)
                self.others.addItem(f"Against {text}", session.id)
        self.others.setCurrentIndex(max(0, self.others.findData(other)))
        self.others.setVisible(self.others.count() > 1)
        self.refresh()

    def refresh(self) -> None:
        """While it is hidden, it only sees that the solves are analysed."""
        since, until = self.dates.bounds
        spans = [replace(self._span, since=since, until=until)]
        if other := self.others.currentData():
            spans.append(replace(self._span, session_id=other))
        work = partial(survey, spans=spans, options=self._options, adds_up=self.isVisible())
        self.summary.setText("Adding up…")
        self._work.run(partial(self._library.steps, work), self._show, self._fail, self._advance)

    def _advance(self, progress: SurveyProgress) -> None:
        self.progressed.emit(progress.done, progress.wanted)
        if progress.so_far:
            self._show(progress.so_far)
            self.summary.setText(f"So far: {self.summary.text()}")

    def _fail(self, reason: str) -> None:
        self.progressed.emit(0, 0)
        self._say(reason)

    def _say(self, text: str) -> None:
        """In place of the figures. With no text, they come back."""
        self.nothing.setText(text)
        self.nothing.setVisible(bool(text))
        for each in self._body, self.summary:
            each.setVisible(not text)
        self.methods.setVisible(not text and self.methods.count() > 1)

    def _choose_method(self) -> None:
        self._method = Method(self.methods.currentData())
        self._show(self._surveyed)

    def _show(self, surveyed: list[Surveyed]) -> None:
        if not surveyed:
            return
        self._surveyed, found = surveyed, surveyed[0].breakdowns
        if not (methods := [method for method in found if method]):
            self._say(_NEEDS_TURNS if found else "There are no solves on these dates.")
            return
        method = self._method if self._method and self._method in methods else methods[0]
        self.methods.clear()
        for each in methods:
            self.methods.addItem(f"{METHODS[each]} ({found[each].attempts:,})", each.value)
        self.methods.setCurrentIndex(methods.index(method))
        self._shown = ours = found[method]
        other = surveyed[1].breakdowns.get(method) if surveyed[1:] else None
        self.steps.show_lines(lines.step_lines(ours, other))
        self.cases.show_lines(lines.case_lines(ours, other))
        self._say("")
        self._upper.setVisible(bool(self.steps.lines))
        self.cases.setVisible(bool(self.cases.lines) or not self.steps.lines)
        self.summary.setText(_summary(surveyed, method))
        self._show_trend()

    def _show_trend(self) -> None:
        names = [line.name for line in self.steps.lines]
        chosen = [names[index.row()] for index in self.steps.selectionModel().selectedRows()]
        self.trend.show_steps(self._shown.trend, chosen if any(chosen) else names[:-1])

    def _click_case(self, index: QModelIndex) -> None:
        if self.cases.heading_at(index.column()) == lines.DRILL:
            self._drill(index)

    def _drill(self, index: QModelIndex) -> None:
        if case := self.cases.lines[index.row()].name:
            self.drill_requested.emit(case)


def _box(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(300)
    return box


def _summary(surveyed: list[Surveyed], method: Method) -> str:
    def described(each: Surveyed) -> str:
        found = each.breakdowns.get(method, Breakdown())
        said = counted(found.attempts, "practice solve" if each.is_practice else "solve")
        unsolved = found.attempts - found.solved
        return f"{said} ({unsolved:,} unsolved)" if unsolved else said

    sentences = [f"{METHODS[method]}: {', against '.join(map(described, surveyed))}."]
    if unsplit := surveyed[0].breakdowns.get(None):
        sentences.append(f"{unsplit.attempts:,} more could not be split.")
    return " ".join([*sentences, "Faint is recognition, and solid is execution."])
