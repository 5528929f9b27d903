"""Moves from the Lab."""

from gui.panels.base import Headline, Panel, PanelContext
from gui.panels.guide import GuidePanel
from gui.solve.guide_display import GuideDisplay
from gui.widgets.layouts import column, holding, row
from smartcube.activities.base import Leave
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync


class FollowingPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.headline, self.guide = Headline(), GuidePanel()
        self._display = GuideDisplay(context.cube, self.guide)
        stop = self.button_for(Leave)
        holding(row(self.headline, column(stop, None), grow=self.headline), self.banner)
        holding(column(self.guide), self)

    def show_view(self, view: View) -> None:
        prompt = "Turn the cube as shown. This is not timed."
        self.headline.say("From the Lab", prompt if view.guide else "Finding the way there…")
        self.guide.setVisible(view.guide is not None)
        self._display.show(view.guide, sure=view.sync is Sync.SYNCED)

    def leave(self) -> None:
        self._display.show(None)
