"""The Train page: the cases, or else the drill that is under way."""

from functools import cached_property

from PySide6.QtGui import QShowEvent

from gui.app import App, Screen
from gui.navigation import Drill, Errand, ImportSheet, Page
from gui.pages.train.browser import Browser
from gui.panels.screen import LiveScreen
from gui.widgets.layouts import OneOf, column, holding
from smartcube.activities.drills import NO_DRILL
from smartcube.algs.case import Case
from smartcube.storage.library.edits import Topic


class TrainPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.browser = Browser(app)
        self.header = self._headers = OneOf()
        self._bodies = OneOf()
        self._headers.show_only(self.browser.header)
        self._bodies.show_only(self.browser)
        holding(column(self._bodies), self)
        app.live.changed.connect(self._show)

    @cached_property
    def drilling(self) -> LiveScreen:
        return LiveScreen(self.app, Page.TRAIN)

    def take(self, errand: Errand) -> None:
        match errand:
            case Drill(keys, is_new) if cases := list(filter(None, map(Case.named, keys))):
                self.browser.show_cases(*cases)
                self.browser.begin(cases, cases if is_new else ())
            case Drill():
                self.app.told.emit(NO_DRILL)
            case ImportSheet(path):
                if self._is_drilling:
                    self.app.live.leave()
                self.browser.files.import_file(path)

    def undo(self) -> None:
        if self._is_drilling:
            self.drilling.undo()
        else:
            self.app.library.undo(Topic.ALGORITHMS)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    @property
    def _is_drilling(self) -> bool:
        return self.app.live.runs_on(Page.TRAIN)

    def _show(self) -> None:
        if self.isVisible():
            body = self.drilling if self._is_drilling else self.browser
            self._headers.show_only(body.header)
            self._bodies.show_only(body)
