"""How many hints each of the latest whole solves took."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import GAP, TIGHT, colours, font, px
from gui.widgets.layouts import sized
from smartcube.storage.progress import HintCount

_BARS, _WIDEST_BAR, _HEIGHT = 10, 38, 96


class HintsChart(QWidget):
    """A bar for each solve. The chart hides until there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: list[int] = []
        self.setAccessibleName("Hints used")
        sized(self, height=_HEIGHT).hide()

    def show_solves(self, solves: Sequence[HintCount]) -> None:
        self.counts = [solve.hints for solve in solves[-_BARS:]]
        self.setAccessibleDescription(", ".join(map(str, self.counts)))
        self.setVisible(bool(solves))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, gap = colours(), px(TIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font("small"))
            line = painter.fontMetrics().height()
            pitch = min(self.width() / _BARS, px(_WIDEST_BAR))
            room = self.height() - 2 * line - gap - px(GAP)
            painter.setPen(c.muted)
            painter.drawText(self.rect(), "Hints in your latest solves")
            for at, count in enumerate(self.counts):
                height = gap + room * count / max(1, *self.counts)
                bar = QRectF(at * pitch, self.height() - height, pitch - gap, height)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(c.primary if count else c.good)
                painter.drawRoundedRect(bar, gap, gap)
                painter.setPen(c.text)
                above = QRectF(bar.left() - gap, bar.top() - line, bar.width() + 2 * gap, line)
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(count))
