"""The Lab: its tabs, each built when it is first shown, and the activities that it begins."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App, Screen
from gui.live import Source
from gui.navigation import Errand, Explore, Page
from gui.pages.lab.explore import ExploreTab
from gui.pages.lab.widgets import Status, Tab
from gui.widgets.basics import Segmented
from gui.widgets.layouts import OneOf, column, holding, row
from smartcube.activities.base import Scene
from smartcube.activities.following import FollowingScene
from smartcube.activities.free_play import FreePlayScene
from smartcube.activities.round import RoundScene

if TYPE_CHECKING:
    from gui.panels.screen import LiveScreen

EXPLORE, FREE_PLAY = "Explore", "Free play"
_TABS = {
    EXPLORE: ("explore", "ExploreTab"),
    FREE_PLAY: ("free_play", "FreePlayTab"),
    "Count": ("count", "CountTab"),
    "Anneal": ("search", "AnnealTab"),
    "Evolve": ("search", "EvolveTab"),
    "Shapes": ("shapes", "ShapesTab"),
}


class LabPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.built: dict[str, Tab] = {}
        self.tabs = Segmented("Lab", {name: name for name in _TABS}, self.open)
        self.header = self._headers = OneOf()
        self._own_header, self._bodies = holding(row(self.tabs, None)), OneOf()
        self._guiding_from: str | None = None
        """The tab whose moves are being followed. The guide stands in its place."""
        holding(column(self._bodies), self)
        app.live.changed.connect(self._show)

    @cached_property
    def activity(self) -> "LiveScreen":
        """Free play, or the guide through a search's moves."""
        from gui.panels.screen import LiveScreen

        screen = LiveScreen(self.app, Page.LAB)
        screen.header.setParent(self._headers)  # Free play never shows it.
        return screen

    def open(self, name: str) -> None:
        self.tabs.show_value(name)
        self._show()

    def take(self, errand: Errand) -> None:
        if isinstance(errand, Explore):
            self.open(EXPLORE)
            explore = self._tab(EXPLORE)
            assert isinstance(explore, ExploreTab)
            explore.explore(errand)

    def shut_down(self) -> None:
        for status in self.findChildren(Status):
            status.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._tell_tabs(None)

    def _runs(self, scene: type[Scene]) -> bool:
        return self.app.live.runs_on(Page.LAB) and isinstance(self.app.live.view.scene, scene)

    def _tab(self, name: str) -> Tab:
        if name not in self.built:
            module, kind = _TABS[name]
            self.built[name] = getattr(import_module(f"gui.pages.lab.{module}"), kind)(self.app)
            self.built[name].set_cube(None)
        return self.built[name]

    def _show(self) -> None:
        self._follow_guide()
        if not self.isVisible():
            return
        name = self.tabs.value
        is_guiding = name == self._guiding_from
        is_live = is_guiding or (name == FREE_PLAY and self._runs(FreePlayScene))
        body = self.activity if is_live else self._tab(name)
        self._headers.show_only(self.activity.header if is_guiding else self._own_header)
        self._bodies.show_only(body)
        self._tell_tabs(body)

    def _tell_tabs(self, shown: QWidget | None) -> None:
        for tab in self.built.values():
            cube = self.app.live.view.cube if tab is shown else None
            if cube != tab.live:
                tab.set_cube(cube)

    def _follow_guide(self) -> None:
        """The guide leaves by itself after its last move, and a cube on screen goes with it."""
        live, before = self.app.live, self._guiding_from
        self._guiding_from = (before or self.tabs.value) if self._runs(FollowingScene) else None
        if before and live.page is Page.LAB and isinstance(live.view.scene, RoundScene):
            self.app.told.emit("That was the last move.")
            if live.source is Source.SCREEN:
                QTimer.singleShot(0, self, live.leave)
