"""A plain permutation, drawn as one ring of arrows for each cycle."""

import cmath
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import colours, ink_on
from smartcube.cube import Permutation

_SMALLEST_LABELLED = 7
"""A point's radius, in pixels."""


class Rings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cycles: list[tuple[int, ...]] = []
        self.setAccessibleName("Cycles")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_permutation(self, permutation: Permutation) -> None:
        self.cycles = permutation.cycles()
        self.setAccessibleDescription(str(permutation))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.cycles:
                painter.setPen(colours().muted)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Nothing moves.")
                return
            across = max(range(1, len(self.cycles) + 1), key=self._cell)
            cell, down = self._cell(across), math.ceil(len(self.cycles) / across)
            first = complex(self.width() - cell * (across - 1), self.height() - cell * (down - 1))
            series = colours().series
            for at, cycle in enumerate(self.cycles):
                centre = first / 2 + cell * complex(at % across, at // across)
                _paint_ring(painter, cycle, centre, 0.34 * cell, series[at % len(series)])

    def _cell(self, across: int) -> float:
        """The side of each ring's square, with this many in a row."""
        return min(self.width() / across, self.height() / math.ceil(len(self.cycles) / across))


def _paint_ring(
    painter: QPainter, cycle: tuple[int, ...], centre: complex, radius: float, colour: QColor
) -> None:
    step = math.tau / len(cycle)
    dot = radius * min(0.26, step / 4)
    clear = 1.25 * dot / radius  # The angle that an arrow keeps from a point.

    def place(angle: float, out: float = 0) -> QPointF:
        point = centre + cmath.rect(radius + out, angle - math.tau / 4)
        return QPointF(point.real, point.imag)

    font = painter.font()
    font.setPixelSize(max(1, round(0.9 * dot)))
    font.setBold(True)
    painter.setFont(font)
    for at, point in enumerate(cycle):
        start, tip = at * step + clear, (at + 1) * step - clear
        neck = tip - clear / 2
        painter.setPen(QPen(colour, dot / 8))
        painter.drawPolyline([place(start + (neck - start) * n / 24) for n in range(25)])
        painter.setBrush(colour)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon(QPolygonF([place(tip), place(neck, dot / 3), place(neck, -dot / 3)]))
        middle = place(at * step)
        painter.drawEllipse(middle, dot, dot)
        if dot >= _SMALLEST_LABELLED:
            painter.setPen(ink_on(colour))
            box = QRectF(middle, middle).adjusted(-dot, -dot, dot, dot)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(point))
