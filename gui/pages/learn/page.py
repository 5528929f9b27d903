"""The page from which the course, drills and blindfold attempts are begun."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from gui.library import LiveQuery, WindowLibrary
from gui.pages.train.today import DrillsCard
from gui.panels.hints_chart import SCRAMBLES, BlindfoldFigures, HintsChart
from gui.settings import Audience, SettingsStore
from gui.theme import colours
from gui.widgets.basics import button, card, label
from gui.widgets.layouts import column, holding, row, shared
from smartcube.activities.base import Action
from smartcube.activities.blindfold import GoBlind, StartOrStop
from smartcube.activities.lesson import Study
from smartcube.solver.scramble import Scrambled
from smartcube.storage.analyses import todays_cases
from smartcube.storage.library import Library
from smartcube.storage.progress import TrainingProgress, progress_in
from smartcube.training.course import lessons, next_lesson

_ABOUT = (
    "Short lessons that take you to solving the cube alone, with nothing to memorise. "
    "Your cube need not be solved or scrambled."
)
_NO_CUBE = (
    "No smart cube is connected, so you will turn a simulated one, by mouse or keys. "
    "Lessons done on it are kept as yours; its times and drills are kept apart."
)
_BLINDFOLD = (
    f"{StartOrStop.key} starts the memo, and your first turn ends it. "
    "After a DNF you see the first mistake, and can drill it."
)


class CourseCard(QFrame):
    def __init__(self, begin: Callable[[Action], object], coach: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._next = lessons()[0]
        self.done = label(role="muted")
        self.lessons = QListWidget()
        self.lessons.setAccessibleName("Lessons")
        self.lessons.setCursor(Qt.CursorShape.PointingHandCursor)
        self.lessons.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.lessons.addItems([lesson.title for lesson in lessons()])
        for chosen in (self.lessons.clicked, self.lessons.activated):
            chosen.connect(lambda at: begin(Study(lessons()[at.row()].name)))
        self.go_on = button("Start the course", lambda: begin(Study(self._next.name)), True)
        solve = button("Solve with the coach", coach)
        solve.setToolTip("A whole solve of your own cube, with hints when you ask for them")
        self.hints = HintsChart()
        heading = row(label("Learn to solve it yourself", "heading"), None, self.done)
        parts = heading, label(_ABOUT, "muted", wrap=True), row(self.go_on, solve, None)
        holding(column(*parts, self.lessons, self.hints, grow=self.lessons), self, 16)

    def show_progress(self, progress: TrainingProgress) -> None:
        passed, done = progress.passed, 0
        for at, lesson in enumerate(lessons()):
            count = sum((lesson.name, task) in passed for task in range(len(lesson.tasks)))
            is_done = count == len(lesson.tasks)
            mark = "✓" if is_done else f"({count} of {len(lesson.tasks)})" if count else ""
            item = self.lessons.item(at)
            item.setText(f"{at + 1}.  {lesson.title}   {mark}")
            item.setData(Qt.ItemDataRole.ForegroundRole, colours().good if is_done else None)
            done += is_done
        self.done.setText(f"{done} of {len(lessons())} done")
        following = next_lesson(passed)
        self._next = following or self._next
        going_on = f"Go on with lesson {lessons().index(self._next) + 1}"
        self.go_on.setText(going_on if passed else "Start the course")
        self.go_on.setVisible(following is not None)
        self.hints.show_solves(progress.coached)


class PractisePage(QWidget):
    begun = Signal(object)
    """An action for the session."""
    coach_requested = Signal()
    connect_requested = Signal()

    def __init__(self, settings: SettingsStore, library: WindowLibrary) -> None:
        super().__init__()
        self._settings, self._library = settings, library
        advice = label(_NO_CUBE, "muted", wrap=True)
        connect = button("Connect a smart cube", self.connect_requested.emit)
        self.notice = holding(row(advice, connect, grow=advice))
        self.course = CourseCard(self.begun.emit, self.coach_requested.emit)
        self.drills, self.figures = DrillsCard(self.begun.emit, settings), BlindfoldFigures()
        attempts = (
            button(name, partial(self.begun.emit, GoBlind(kind)), kind is Scrambled.WHOLE)
            for kind, name in SCRAMBLES.items()
        )
        words = label("Blindfold attempts", "heading"), label(_BLINDFOLD, "muted", wrap=True)
        blindfold = holding(column(*words, row(*attempts, None), self.figures, None), card(), 16)
        self._advanced = holding(column(self.drills, blindfold, grow=blindfold, spacing=12))
        self._is_unfolded = False
        self._more = button("Show drills and blindfold attempts", self._unfold)
        self._cards = shared(row(self.course, self._advanced, spacing=12), 1, 1)
        below = row(self._more, self.notice, grow=self.notice)
        below.addStretch()
        holding(column(self._cards, below, grow=self._cards), self, 12)
        LiveQuery(
            self, library, lambda: partial(progress_in, demo=library.is_demo), self._show_progress
        )
        LiveQuery(self, library, self._ask_for_today, self.drills.show_today)

    def set_smart_cube(self, is_connected: bool) -> None:
        self.notice.setVisible(not is_connected)

    def showEvent(self, event: QShowEvent) -> None:
        is_cuber = self._settings.current.person in (Audience.SPEEDSOLVER, Audience.BLINDFOLD)
        ways = self._cards.Direction
        self._cards.setDirection(ways.RightToLeft if is_cuber else ways.LeftToRight)
        self._fold_for_newcomer()

    def _unfold(self) -> None:
        self._is_unfolded = True
        self._fold_for_newcomer()

    def _fold_for_newcomer(self) -> None:
        is_folded = self._settings.current.person is Audience.NEWCOMER and not self._is_unfolded
        self._advanced.setVisible(not is_folded)
        self._more.setVisible(is_folded)

    def _show_progress(self, progress: TrainingProgress) -> None:
        self.course.show_progress(progress)
        self.drills.show_cards(progress.cards)
        self.figures.show_statistics(progress.blindfold.statistics)

    def _ask_for_today(self) -> Callable[[Library], list[str]]:
        is_demo, options = self._library.is_demo, self._settings.current.session.options
        return lambda library: todays_cases(library, is_demo, options, time.time())
