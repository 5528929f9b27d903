"""The Lab's tabs. Each is built when it is first shown."""

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gui.pages.lab.count import CountTab
from gui.pages.lab.explore import ExploreTab
from gui.pages.lab.search import AnnealTab, EvolveTab
from gui.pages.lab.shapes import ShapesTab
from gui.pages.lab.widgets import Status, Tab
from gui.widgets.layouts import column, holding
from smartcube.cube import Cube

_TABS: dict[str, type[Tab]] = {
    "Explore": ExploreTab,
    "Count": CountTab,
    "Anneal": AnnealTab,
    "Evolve": EvolveTab,
    "Shapes": ShapesTab,
}


class LabPage(QWidget):
    guide_requested = Signal(object, object)
    """A Cube, and an Alg that the person wants to follow from there."""

    def __init__(self) -> None:
        super().__init__()
        self._cube: Cube | None = None
        self._built: dict[str, Tab] = {}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Lab")
        for name in _TABS:
            self.tabs.addTab(QWidget(), name)
        self.tabs.currentChanged.connect(self._build_current)
        holding(column(self.tabs), self)

    def open(self, name: str) -> Tab:
        """Go to the tab of this name."""
        self.tabs.setCurrentIndex(list(_TABS).index(name))
        return self._build_current()

    def explore(self, notation: str) -> None:
        """Open this algorithm in Explore, and play it."""
        cast(ExploreTab, self.open("Explore")).explore(notation)

    def set_cube(self, cube: Cube | None) -> None:
        """The live cube, or None while there is none."""
        if cube != self._cube:
            self._cube = cube
            for tab in self._built.values():
                tab.set_cube(cube)

    def shutdown(self) -> None:
        for status in self.findChildren(Status):
            status.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self._build_current()

    def _build_current(self) -> Tab:
        name = list(_TABS)[self.tabs.currentIndex()]
        if name not in self._built:
            tab = self._built[name] = _TABS[name]()
            tab.guide_requested.connect(self.guide_requested)
            tab.set_cube(self._cube)
            holding(column(tab), self.tabs.currentWidget(), margin=10)
        return self._built[name]
