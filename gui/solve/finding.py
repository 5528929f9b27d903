"""The search for a smart cube, with the other ways in for when there can be none."""

from PySide6.QtWidgets import QWidget

from gui.connect import ConnectPanel
from gui.layouts import column, holding, row
from gui.theme import button, label, on_theme_change, px
from smartcube.session.link import Phase


class Finding(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.finder = ConnectPanel()
        self.back_button = button("Back")
        self.ordinary_button = button("Enter my cube's colours instead")
        self.demo_button = button("Try the demo instead")
        self.lead = label(
            "A smart cube cannot be connected just now. You can still have any cube solved, "
            "by entering its colours.",
            "heading",
            wrap=True,
        )
        ways = row(self.back_button, None, self.ordinary_button, self.demo_button)
        self._inside = holding(column(self.lead, self.finder, ways, grow=self.finder, spacing=12))
        holding(row(None, self._inside, None), self, 28)
        self._resize()
        on_theme_change(self, self._resize)

    def show_link(self, phase: Phase, message: str) -> None:
        self.lead.setVisible(phase is Phase.FAILED)
        self.finder.show_link(phase, message)

    def _resize(self) -> None:
        self._inside.setFixedWidth(px(620))
