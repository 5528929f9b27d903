"""Charts in the theme's colours. pyqtgraph is slow to import, so the first chart imports it."""

from types import ModuleType
from typing import Any

from gui.theme import colours, on_theme_change


def pyqtgraph() -> ModuleType:
    """The library, for its items: `pyqtgraph().BarGraphItem(...)`."""
    import pyqtgraph as library

    module: ModuleType = library
    return module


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
    if item.legend is not None:
        item.legend.setLabelTextColor(c.text)
        for _, name in item.legend.items:
            name.setText(name.text)  # Only this applies the new colour.
