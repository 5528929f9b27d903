"""The Solve page: the guide for a live cube or an ordinary one, or else the ways in."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App, Screen
from gui.navigation import Errand, Page, SolveOrdinary
from gui.pages.solve.start import Start
from gui.widgets.layouts import OneOf, column, holding

if TYPE_CHECKING:
    from gui.pages.solve.ordinary import OrdinaryCube
    from gui.panels.screen import InUse, LiveScreen


class SolvePage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.start, self._no_header = Start(app), QWidget()
        self.header = self._headers = OneOf()
        self._bodies = OneOf()
        holding(column(self._bodies), self)
        app.live.changed.connect(self._show)
        app.settings.changed.connect(self._show)

    # A first start needs none of these three, and opens sooner without them.

    @cached_property
    def guided(self) -> "LiveScreen":
        from gui.panels.screen import LiveScreen

        return LiveScreen(self.app, Page.SOLVE)

    @cached_property
    def in_use(self) -> "InUse":
        from gui.panels.screen import InUse

        return InUse(self.app, Page.SOLVE, "Guide me")

    @cached_property
    def ordinary(self) -> "OrdinaryCube":
        from gui.pages.solve.ordinary import OrdinaryCube

        return OrdinaryCube(self.app)

    def take(self, errand: Errand) -> None:
        if isinstance(errand, SolveOrdinary):
            self.ordinary.solve(errand.cube)
            self.app.live.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self.app.live.claim(Page.SOLVE)
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        live = self.app.live
        if live.has_cube and live.runs_on(Page.SOLVE):
            self._show_only(self.guided, self.guided.header)
        elif live.has_cube:
            self._show_only(self.in_use, self._no_header)
        elif self.app.settings.current.ordinary and not live.is_demo:
            self._show_only(self.ordinary, self.ordinary.header)
        else:
            self._show_only(self.start, self._no_header)

    def _show_only(self, body: QWidget, header: QWidget) -> None:
        self._headers.show_only(header)
        self._bodies.show_only(body)
