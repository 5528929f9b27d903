"""The search for a smart cube, with the other ways in for when there can be none."""

from PySide6.QtWidgets import QWidget

from gui.connect import ConnectPanel
from gui.layouts import column, holding, row
from gui.theme import button, label, on_theme_change, px
from smartcube.session.link import LinkPhase


class Connecting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.finder = ConnectPanel()
        self.back_button = button("Back")
        self.ordinary_button = button("Enter my cube's colours instead", primary=True)
        self.demo_button = button("Try the demo instead")
        plainly = label("A smart cube cannot be connected just now.", "title", wrap=True)
        hope = label("You can still have any cube solved, by entering its colours.", wrap=True)
        ways = row(self.ordinary_button, self.demo_button, None)
        self.lead = holding(column(plainly, hope, ways, spacing=12))
        parts = self.lead, self.finder, row(self.back_button, None)
        self._inside = holding(column(*parts, grow=self.finder, spacing=28))
        holding(row(None, self._inside, None), self, 28)
        self._resize()
        on_theme_change(self, self._resize)

    def show_link(self, phase: LinkPhase, message: str) -> None:
        self.lead.setVisible(phase is LinkPhase.FAILED)
        self.finder.show_link(phase, message)

    def _resize(self) -> None:
        self._inside.setFixedWidth(px(620))
