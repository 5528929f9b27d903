"""A place for charts that draws them only once they can be seen."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget


class LazyCharts(QWidget):
    """The rest of the page is painted before pyqtgraph is imported, and hidden charts are free."""

    def __init__(self) -> None:
        super().__init__()
        self.drawn = False
        self._draw: Callable[[], None] | None = None
        self.rows = QVBoxLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)

    def draw_when_seen(self, draw: Callable[[], None]) -> None:
        self._draw, self.drawn = draw, False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.drawn:
            QTimer.singleShot(0, self, self._draw_now)

    def _draw_now(self) -> None:
        if self._draw and not self.drawn:
            self.drawn = True
            self._draw()
