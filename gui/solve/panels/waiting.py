"""What stands in for any activity's panel until the cube has been read."""

from gui.solve.panels.base import Desk, Headline, Panel


class WaitingPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.banner = Headline("Waiting for the cube", "It appears once its state has been read.")
