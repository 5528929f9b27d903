"""The Learn page: the course, or else the lesson or the coached solve that is under way."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent

from gui.app import App, Screen
from gui.library import LiveQuery
from gui.live import Source
from gui.navigation import Page
from gui.pages.learn.course import Course
from gui.widgets.basics import label
from gui.widgets.layouts import OneOf, column, holding
from smartcube.activities.base import Scene
from smartcube.activities.coached import CoachedScene
from smartcube.activities.lesson import LessonScene, Study
from smartcube.cube import SOLVED
from smartcube.session.view import View
from smartcube.storage.progress import progress_in

if TYPE_CHECKING:
    from gui.pages.learn.studying import Studying


class LearnPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._awaited: type[Scene] = Scene
        """What was just begun. The session passes through other scenes on its way there."""
        self.course = Course(self._study, self._coach)
        self._title = label("Learn to solve it yourself", "heading")
        self.header = self._headers = OneOf()
        self._bodies = OneOf()
        holding(column(self._bodies), self)
        library, show = app.library, self.course.show_progress
        LiveQuery(self.course, library, lambda: partial(progress_in, demo=library.is_demo), show)
        app.live.changed.connect(self._show)
        app.settings.changed.connect(self._show)

    @cached_property
    def studying(self) -> "Studying":
        from gui.pages.learn.studying import Studying

        return Studying(self.app)

    def undo(self) -> None:
        if self._bodies.current is not self.course:
            self.studying.undo()

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _study(self, study: Study) -> None:
        self._awaited = LessonScene
        self.app.begin(Page.LEARN, study)

    def _coach(self) -> None:
        """The coach has a copy of an ordinary cube, so the one that is kept stays as it is."""
        self._awaited, kept = CoachedScene, self.app.settings.current.ordinary
        if self.app.live.source is Source.SCREEN:  # Another page's, and in its state.
            self.app.live.stop()
        self.app.begin(Page.LEARN, start=kept.guide().cube if kept else SOLVED)

    def _show(self) -> None:
        live = self.app.live
        if live.runs_on(Page.LEARN) and isinstance(live.view.scene, self._awaited):
            self._awaited = Scene
            self._headers.show_only(self.studying.header)
            self._bodies.show_only(self.studying)
            return
        if self._bodies.current not in (None, self.course):
            self.studying.display.show_view((), View())  # What is begun next starts afresh.
        is_own = live.has_cube or self.app.settings.current.ordinary
        self.course.coach.setText("Coach me on my cube" if is_own else "Solve with the coach")
        self._headers.show_only(self._title)
        self._bodies.show_only(self.course)
