"""The one chart: dots, lines and bars in the theme's colours.

It is painted here, since a chart library takes longer to import than a page may take to open.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import GAP, TIGHT, WIDE, colours, faded, font, mixed, px

Point = tuple[float, float]
Tick = tuple[float, str]

_LEFT, _TOP, _BOTTOM, _REACH = 46, 30, 26, 16
_FEW_DOTS = 100
_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}
_MIDDLE, _RIGHT = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignRight


class Dot(NamedTuple):
    x: float
    y: float
    note: str
    """Shown while it is pointed at."""


class Curve(NamedTuple):
    name: str
    points: Sequence[Point]


class Block(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float
    colour: QColor


class Plot(NamedTuple):
    title: str = ""
    across: Point = (0, 1)
    up: Point = (0, 1)
    dots: Sequence[Dot] = ()
    curves: Sequence[Curve] = ()
    """The first is the one that matters most."""
    blocks: Sequence[Block] = ()
    ticks: Sequence[Tick] = ()
    """Along the bottom, in place of round numbers. Any that would overlap are left out."""


def round_numbers(low: float, high: float, most: int, least_step: float = 0) -> list[Tick]:
    """Evenly spaced, by 1, 2 or 5 times a power of ten."""
    wanted = max((high - low) / max(1, most), least_step, 0.01)
    power = 10.0 ** math.floor(math.log10(wanted))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= wanted)
    values = (step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, f"{value:,.2f}".rstrip("0").rstrip(".")) for value in values]


class Chart(QWidget):
    """A dot is chosen by a click, or by the arrows and Enter."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.plot = Plot()
        self.current: int | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if plot.dots else Qt.FocusPolicy.NoFocus)
        self._point_at(None)
        self.update()

    def pixel(self, x: float, y: float) -> QPointF:
        """Of a point, which is kept within the axes."""
        width, height = self.width() - px(_LEFT + GAP), self.height() - px(_TOP + _BOTTOM)
        across, up = _share(x, self.plot.across), _share(y, self.plot.up)
        return QPointF(px(_LEFT) + width * across, px(_TOP) + height * (1 - up))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font("small"))
            self._paint_axes(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_blocks_and_dots(painter)
            self._paint_curves(painter)
            if self.current is not None:
                self._paint_note(painter, self.plot.dots[self.current])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        distances = [QLineF(at, self.pixel(dot.x, dot.y)).length() for dot in self.plot.dots]
        nearest = min(distances, default=math.inf)
        self._point_at(distances.index(nearest) if nearest <= px(_REACH) else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self.current is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last = len(self.plot.dots) - 1
        if (step := _STEPS.get(event.key())) and last >= 0:
            self._point_at(last if self.current is None else min(max(self.current + step, 0), last))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current is not None:
            self.chosen.emit(self.current)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self.plot.dots:
            self._point_at(len(self.plot.dots) - 1)
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Leave):
            self._point_at(None)
        return super().event(event)

    def _point_at(self, dot: int | None) -> None:
        self.setAccessibleDescription(self.plot.title if dot is None else self.plot.dots[dot].note)
        if dot != self.current:
            self.current, shapes = dot, Qt.CursorShape
            self.setCursor(shapes.ArrowCursor if dot is None else shapes.PointingHandCursor)
            self.update()

    def _paint_axes(self, painter: QPainter) -> None:
        c, plot, metrics = colours(), self.plot, painter.fontMetrics()
        painter.setPen(c.muted)
        painter.drawText(0, metrics.ascent(), plot.title)
        whole = 1 if plot.up[0] == 0 and plot.up[1] > 1 else 0
        for value, text in round_numbers(*plot.up, self.height() // px(48), whole):
            y = round(self.pixel(0, value).y())
            painter.fillRect(px(_LEFT), y, self.width() - px(_LEFT + GAP), 1, c.border)
            box = QRectF(0, y - metrics.height() / 2, px(_LEFT - TIGHT), metrics.height())
            painter.drawText(box, _RIGHT, text)
        taken = -math.inf
        for value, text in plot.ticks or round_numbers(*plot.across, self.width() // px(80), 1):
            width = metrics.horizontalAdvance(text) + 2
            left = min(max(0, self.pixel(value, 0).x() - width / 2), self.width() - width)
            if left > taken:
                box = QRectF(left, self.height() - metrics.height(), width, metrics.height())
                painter.drawText(box, _MIDDLE, text)
                taken = box.right() + px(WIDE)

    def _paint_blocks_and_dots(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for left, right, bottom, top, colour in self.plot.blocks:
            painter.setBrush(colour)
            box = QRectF(self.pixel(left, top), self.pixel(right, bottom))
            painter.drawRoundedRect(box, px(2), px(2))
        is_sparse = len(self.plot.dots) < _FEW_DOTS
        radius = px(8 if is_sparse else 5) / 2
        painter.setBrush(faded(colours().primary, 0.6 if is_sparse else 0.38))
        for dot in self.plot.dots:
            painter.drawEllipse(self.pixel(dot.x, dot.y), radius, radius)

    def _paint_curves(self, painter: QPainter) -> None:
        """With their names, from the top right corner leftwards."""
        c, metrics, right = colours(), painter.fontMetrics(), self.width() - px(GAP)
        for at, curve in reversed(list(enumerate(self.plot.curves))):
            points = [self.pixel(*point) for point in curve.points]
            # As separate lines, which are far quicker to draw than one that zigzags.
            lines = [QLineF(*ends) for ends in pairwise(points)]
            if curve.name:
                right -= metrics.horizontalAdvance(curve.name)
                painter.setPen(c.muted)
                painter.drawText(right, metrics.ascent(), curve.name)
                y = metrics.height() / 2
                lines.append(QLineF(right - px(WIDE + TIGHT), y, right - px(2 * TIGHT), y))
                right -= px(2 * WIDE + TIGHT)
            ink, width = (
                (mixed(c.series[at], c.surface, 0.3), px(3) / 2) if at else (c.primary, px(3))
            )
            painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(lines)

    def _paint_note(self, painter: QPainter, dot: Dot) -> None:
        c, at = colours(), self.pixel(dot.x, dot.y)
        painter.setPen(QPen(c.surface, px(2)))
        painter.setBrush(c.text)
        painter.drawEllipse(at, px(6), px(6))
        width, height = painter.fontMetrics().horizontalAdvance(dot.note) + px(2 * GAP), px(_BOTTOM)
        left = min(max(0, at.x() - width / 2), self.width() - width)
        box = QRectF(left, max(0, at.y() - px(GAP) - height), width, height)
        painter.drawRoundedRect(box, px(8), px(8))
        painter.drawText(box, _MIDDLE, dot.note)


def _share(value: float, within: Point) -> float:
    low, high = within
    return min(1, max(0, (value - low) / (high - low))) if high > low else 0.5
