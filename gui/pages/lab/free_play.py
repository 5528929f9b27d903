"""The way into free play. Merely looking at it ends nothing that is under way on another page."""

from gui.app import App
from gui.navigation import Page
from gui.pages.lab.widgets import Tab
from gui.theme import WIDE
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from gui.widgets.stage import Stage, beside
from smartcube.activities.free_play import Play
from smartcube.cube import SOLVED, Cube


class FreePlayTab(Tab):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.stage, self.advice = Stage(), label(role="muted", wrap=True)
        title = label("Turn as you like, and\nwatch the cycles form", "title")
        start = button("Start free play", lambda: app.begin(Page.LAB, Play()), True, "play")
        words = column(None, title, self.advice, row(start, None), None, spacing=WIDE)
        holding(beside(self.stage, words), self)

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube
        self.stage.set_state(cube or SOLVED, self.app.live.view.frame)
        self.advice.setText(
            "With your cube. This ends whatever else it is doing."
            if cube
            else "With the cube on screen, or connect a smart cube first."
        )
