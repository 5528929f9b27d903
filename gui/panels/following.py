"""Moves from the Lab, which the guide leads through with no clock."""

from gui.panels.base import Panel, PanelContext
from gui.panels.guide import GuideView
from gui.theme import WIDE
from gui.widgets.basics import Line, label
from gui.widgets.layouts import OneOf, column, holding, row
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync


class FollowingPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.guide, self._cards = GuideView(context.stage), OneOf()
        self._waiting = holding(column(None, Line("Finding the way there…", "title"), None))
        heading, note = label("Follow along", "heading"), label("Not timed", "muted")
        holding(row(heading, self.guide.dashes, note, None, spacing=WIDE), self.banner)
        holding(column(self._cards), self)

    def show_view(self, view: View) -> None:
        self.guide.show_guide(view.guide, sure=view.sync is Sync.SYNCED)
        self.guide.dashes.setVisible(view.guide is not None)
        self._cards.show_only(self.guide if view.guide else self._waiting)

    def leave(self) -> None:
        self.guide.show_guide(None)
