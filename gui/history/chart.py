"""A place for charts that draws them only once they can be seen."""

from collections.abc import Callable

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.charts import preload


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
