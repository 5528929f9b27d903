"""Small things that the Practise page and the coach's panels share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QWidget

from gui.theme import colours, on_theme_change, px
from gui.widgets.basics import label
from gui.widgets.layouts import holding
from smartcube.solver.scramble import Scrambled
from smartcube.solves.statistics import MEAN_OF_THREE, Statistics
from smartcube.solves.text import format_rate, format_time
from smartcube.storage.progress import HintCount

SCRAMBLES = {
    Scrambled.WHOLE: "Whole cube",
    Scrambled.CORNERS: "Corners only",
    Scrambled.EDGES: "Edges only",
}
_BARS = 10


def scrolling(layout: QLayout) -> QScrollArea:
    """For words of any length, on a card."""
    area, inside = QScrollArea(), holding(layout)
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setMinimumHeight(1)
    for layer in (area.viewport(), inside):
        layer.setAutoFillBackground(False)
    return area


class HintsChart(QWidget):
    """A bar for the hints used in each of the latest solves. It hides until there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: list[int] = []
        self.setAccessibleName("Hints used")
        self._resize()
        on_theme_change(self, self._resize)
        self.hide()

    def show_solves(self, solves: Sequence[HintCount]) -> None:
        self.counts = [solve.hints for solve in solves[-_BARS:]]
        self.setAccessibleDescription(", ".join(map(str, self.counts)))
        self.setVisible(bool(solves))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = colours(), self.fontMetrics().height()
        width, room = min(self.width() / _BARS, px(38)), self.height() - 2 * line - 3
        with QPainter(self) as painter:
            painter.setPen(theme.muted)
            painter.drawText(self.rect(), "Hints used, from solve to solve")
            painter.setPen(theme.text)
            for at, count in enumerate(self.counts):
                height = 2 + room * count / max(1, *self.counts)
                bar = QRectF(at * width, self.height() - height, width - px(6), height)
                painter.fillRect(bar, theme.primary if count else theme.good)
                above = QRectF(bar.left(), bar.top() - line, bar.width(), line)
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(count))

    def _resize(self) -> None:
        self.setFixedHeight(px(76))


class BlindfoldFigures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values = {name: label("–", "heading") for name in ("success", "best", "mean of 3")}
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for at, (name, value) in enumerate(self.values.items()):
            grid.addWidget(label(name, "muted"), 0, at)
            grid.addWidget(value, 1, at)
        holding(grid, self)

    def show_statistics(self, statistics: Statistics) -> None:
        success, best, mean = self.values.values()
        count = f"  ({len(statistics.finished)}/{len(statistics.singles)})"
        success.setText(
            format_rate(statistics.success_rate) + (count if statistics.singles else "")
        )
        best.setText(format_time(statistics.best))
        mean.setText(format_time(statistics.current_average(MEAN_OF_THREE)))
