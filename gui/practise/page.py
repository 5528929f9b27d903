"""The page from which the course, drills and blindfold attempts are begun."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.layouts import column, holding, row, shared
from gui.library import Watch, WindowLibrary
from gui.practise.course import CourseCard
from gui.practise.drills import DrillsCard
from gui.practise.parts import SCRAMBLES, BlindfoldFigures
from gui.settings import Audience, SettingsStore
from gui.theme import button, card, label
from smartcube.activities.blindfold import GoBlind, StartOrStop
from smartcube.solver.scramble import Scrambled
from smartcube.storage.analyses import todays_cases
from smartcube.storage.library import Library
from smartcube.storage.progress import TrainingProgress, progress_in

_NO_CUBE = (
    "No smart cube is connected, so you will turn a simulated one, by mouse or keys. "
    "Lessons done on it are kept as yours; its times and drills are kept apart."
)
_BLINDFOLD = (
    f"{StartOrStop.key} starts the memo, and your first turn ends it. "
    "After a DNF you see the first mistake, and can drill it."
)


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
        Watch(
            self, library, lambda: partial(progress_in, demo=library.is_demo), self._show_progress
        )
        Watch(self, library, self._ask_for_today, self.drills.show_today)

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
