"""Charts in the theme's colours. pyqtgraph is slow and large, so it is imported when needed."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QHoverEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QTabBar, QVBoxLayout, QWidget

from gui.theme import colours, on_theme_change
from gui.work import run

_NAMES_AT_A_TIME = 25


def pyqtgraph() -> ModuleType:
    """The library, for its items: `pyqtgraph().BarGraphItem(...)`."""
    import pyqtgraph as library

    module: ModuleType = library
    return module


def preload(owner: QObject, then: Callable[[], object] = lambda: None) -> None:
    """Import pyqtgraph while the window stays live. `then` is called unless `owner` has gone.

    pyqtgraph touches every Qt class, and PySide builds each on first touch, which two threads must
    not do at once. So they are built here first, a few at a time, and a thread does the rest.
    """
    modules = () if "pyqtgraph" in sys.modules else (QtCore, QtGui, QtWidgets)
    names = [(module, name) for module in modules for name in dir(module)]

    def build_some() -> None:
        for module, name in names[:_NAMES_AT_A_TIME]:
            getattr(module, name)
        del names[:_NAMES_AT_A_TIME]
        if names:
            QTimer.singleShot(0, owner, build_some)
        else:
            run(pyqtgraph, owner, on_result=lambda _: then())

    build_some()


class PreloadOnHover(QObject):
    """Starts the import as the pointer reaches a tab with charts, a moment ahead of the click."""

    def __init__(self, tabs: QTabBar, index: int) -> None:
        super().__init__(tabs)
        self._tabs, self._index = tabs, index
        tabs.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent):
            tab = self._tabs.tabAt(event.position().toPoint())
            if tab == self._index:
                self._tabs.removeEventFilter(self)
                preload(self)
        return False


def plot(name: str, x_label: str = "", y_label: str = "", *, legend: bool = False) -> Any:
    """An empty `PlotWidget` that the mouse cannot pan or zoom. `name` is its accessible name.

    Its axes follow the theme. Draw in `colours().series`, which suit both light and dark.
    """
    library = pyqtgraph()
    library.setConfigOptions(antialias=True)
    widget = library.PlotWidget(background=None, enableMenu=False)
    widget.setAccessibleName(name)
    widget.setStyleSheet("QGraphicsView { background: transparent; }")
    item = widget.getPlotItem()
    item.setMouseEnabled(x=False, y=False)
    item.hideButtons()
    item.showGrid(y=True, alpha=0.15)
    for side, text in (("bottom", x_label), ("left", y_label)):
        item.getAxis(side).enableAutoSIPrefix(False)
        item.getAxis(side).setStyle(maxTickLevel=1)
        if text:
            item.setLabel(side, text)
    if legend:
        item.addLegend(offset=(-8, 4))
    _restyle(item)
    on_theme_change(widget, lambda: _restyle(item))
    return widget


def _restyle(item: Any) -> None:
    c = colours()
    for side in ("bottom", "left"):
        axis = item.getAxis(side)
        axis.setPen(c.border)
        axis.setTickPen(c.muted)
        axis.setTextPen(c.muted)
        axis.label.setFont(QApplication.font())
        axis.setTickFont(QApplication.font())
    if item.legend is not None:
        item.legend.setLabelTextColor(c.text)
        item.legend.setLabelTextSize(f"{QApplication.font().pointSizeF():.0f}pt")
        for _, name in item.legend.items:
            name.setText(name.text)  # Only this applies the new look.


class LazyCharts(QWidget):
    """The rest of the page works while pyqtgraph is imported, and hidden charts are free."""

    def __init__(self) -> None:
        super().__init__()
        self.drawn = False
        self._is_loading = False
        self._draw: Callable[[], None] | None = None
        self.rows = QVBoxLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)

    def draw_when_seen(self, draw: Callable[[], None]) -> None:
        self._draw, self.drawn = draw, False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.drawn and not self._is_loading:
            self._is_loading = True
            preload(self, self._draw_now)

    def _draw_now(self) -> None:
        self._is_loading = False
        if self._draw and not self.drawn:
            self.drawn = True
            self._draw()
