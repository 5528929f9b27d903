"""The Learn page: the course, or else the lesson or the coached solve that is under way."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu

from gui.app import App, Screen
from gui.library import LiveQuery
from gui.live import Source
from gui.navigation import Page
from gui.pages.learn.course import Course
from gui.settings import Ordinary
from gui.widgets.basics import label
from gui.widgets.layouts import OneOf, column, holding
from smartcube.activities.base import Scene
from smartcube.activities.coached import CoachedScene
from smartcube.activities.lesson import LessonScene, Study
from smartcube.cube import SOLVED, Cube
from smartcube.session.view import View
from smartcube.storage.progress import progress_in
from smartcube.training.course import Bookmark

if TYPE_CHECKING:
    from gui.panels.screen import LiveScreen


class LearnPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._awaited: type[Scene] = Scene
        """What was just begun. The session passes through other scenes on its way there."""
        self.course = Course(self._study, self._coach)
        self._cubes = QMenu(self)
        self._cubes.addAction("Enter my cube's colours", lambda: app.enter_cube(None, self._keep))
        self._cubes.addAction("Use a cube on screen", lambda: self._coach_on(SOLVED))
        self._title = label("Learn to solve it yourself", "heading")
        self.header = self._headers = OneOf()
        self._bodies = OneOf()
        holding(column(self._bodies), self)
        library, show = app.library, self.course.show_progress
        LiveQuery(self.course, library, lambda: partial(progress_in, demo=library.is_demo), show)
        app.live.changed.connect(self._show)
        app.settings.changed.connect(self._show)

    @cached_property
    def studying(self) -> "LiveScreen":
        from gui.panels.screen import LiveScreen

        return LiveScreen(self.app, Page.LEARN)

    def undo(self) -> None:
        if self._bodies.current is not self.course:
            self.studying.undo()

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _study(self, study: Study) -> None:
        self._awaited = LessonScene
        self.app.begin(Page.LEARN, study)

    def _coach(self) -> None:
        kept, button = self.app.settings.current.ordinary, self.course.coach
        cube = kept.guide().cube if kept else SOLVED
        if self.app.live.has_cube or not cube.is_solved:
            self._coach_on(cube)
        else:
            self._cubes.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _keep(self, entered: Cube) -> None:
        self.app.settings.choose(ordinary=Ordinary.of(entered, self.app.settings.current.frame))
        self._coach_on(entered)

    def _coach_on(self, cube: Cube) -> None:
        """A smart cube or the demo's is used in its place, if there is one."""
        self._awaited = CoachedScene
        if self.app.live.source is Source.SCREEN:  # Another page's, and in its state.
            self.app.live.stop()
        self.app.begin(Page.LEARN, start=cube)

    def _show(self) -> None:
        live, kept = self.app.live, self.app.settings.current.ordinary
        if self.isVisible() and live.ordinary and kept and live.ordinary != kept.guide().cube:
            live.leave()  # The cube has been turned on Solve since, so the coach's is stale.
        if live.runs_on(Page.LEARN) and isinstance(live.view.scene, self._awaited):
            self._awaited = Scene
            self._headers.show_only(self.studying.header)
            self._bodies.show_only(self.studying)
            return
        if self._bodies.current not in (None, self.course):
            self.studying.display.show_view((), View())  # What is begun next starts afresh.
        left_at = self.app.settings.current.bookmark
        self.course.show_bookmark(left_at and Bookmark(*left_at))
        self._headers.show_only(self._title)
        self._bodies.show_only(self.course)
