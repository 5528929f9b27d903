"""A 2D shape, drawn and playable."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import colours, ink_on
from smartcube.cube import Permutation
from smartcube.lab.shapes import SQUARE, Shape, Word
from smartcube.lab.shapes.drawing import centre, draw

_MS_A_TURN, _MS_AT_MOST = 260, 12_000
_DISCS_ACROSS = 12
"""A disc is no larger than would fit this many across the board."""
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Board(QWidget):
    """Each edge has the colour of the piece that belongs on it."""

    turned = Signal(int)
    """A polygon's number, negative for a turn back."""
    playing = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(lambda: self.update())
        self._animation.finished.connect(lambda: self.playing.emit(False))
        self.set_shape(SQUARE)
        self.setAccessibleName("Shape")
        self.setAccessibleDescription("Left and Right choose a polygon, and Space turns it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 200)

    def set_shape(self, shape: Shape) -> None:
        self._shape, self._drawing, self._chosen = shape, draw(shape), 0
        self.play(Permutation(), ())

    def play(self, start: Permutation, word: Word) -> None:
        self._animation.stop()
        turns = map(self._shape.turns.__getitem__, word)
        self._positions = list(accumulate(turns, Permutation.__mul__, initial=start))
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(float(len(word)))
        self._animation.setDuration(min(_MS_A_TURN * len(word), _MS_AT_MOST))
        self._animation.start()
        self.playing.emit(bool(word))
        self.update()

    @property
    def reached(self) -> Permutation:
        """The position nearest to what is drawn."""
        turns: int = round(self._animation.currentValue() or 0)
        return self._positions[min(turns, len(self._positions) - 1)]

    def outline(self, polygon: int) -> QPolygonF:
        """Of the polygon with this index, in pixels."""
        return QPolygonF([self._pixel(point) for point in self._drawing.outlines[polygon]])

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = max(7, min(self._largest_radius, 0.42 * self._drawing.spacing * self._scale))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setPixelSize(round(0.5 * radius + 4))
            font.setBold(True)
            painter.setFont(font)
            self._paint_polygons(painter, radius)
            self._paint_pieces(painter, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at in range(len(self._shape.polygons)):
            if self.outline(at).containsPoint(event.position(), Qt.FillRule.OddEvenFill):
                self._chosen = at
                self._turn(event, back=event.button() == Qt.MouseButton.RightButton)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            self._chosen = (self._chosen + step) % len(self._shape.polygons)
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._turn(event)
        else:
            super().keyPressEvent(event)

    def _turn(self, event: QKeyEvent | QMouseEvent, back: bool = False) -> None:
        back = back or Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        self.turned.emit((self._chosen + 1) * (-1 if back else 1))

    def _paint_polygons(self, painter: QPainter, radius: float) -> None:
        c = colours()
        for at, points in enumerate(self._drawing.outlines):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(c.selection if self.hasFocus() and at == self._chosen else c.surface)
            painter.drawPolygon(self.outline(at))
            _write(painter, self._pixel(centre(points)), f"{at + 1}", c.muted)
        for edge, line in self._drawing.lines.items():
            painter.setPen(QPen(self._fill(edge), radius / 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([self._pixel(point) for point in line])

    def _paint_pieces(self, painter: QPainter, radius: float) -> None:
        turns, share = divmod(self._animation.currentValue() or 0.0, 1)
        last = len(self._positions) - 1
        before, after = (self._positions[min(int(turns) + n, last)] for n in (0, 1))
        middles = self._drawing.middles
        for piece in self._shape.edges:
            at = self._pixel(middles[before(piece)] * (1 - share) + middles[after(piece)] * share)
            painter.setPen(QPen(colours().window, 2))
            painter.setBrush(self._fill(piece))
            painter.drawEllipse(at, radius, radius)
            _write(painter, at, f"{piece}", ink_on(self._fill(piece)))

    def _fill(self, edge: int) -> QColor:
        kinds = sorted({self._shape.colour(each) for each in self._shape.edges})
        kind, series = kinds.index(self._shape.colour(edge)), colours().series
        if len(kinds) <= len(series):
            return series[kind]
        return QColor.fromHsvF(kind / len(kinds), 0.65, 0.95 if kind % 2 else 0.75)

    @property
    def _largest_radius(self) -> float:
        return min(self.width(), self.height()) / _DISCS_ACROSS / 2

    @property
    def _scale(self) -> float:
        size, margin = self._drawing.size, self._largest_radius + 6
        across, down = self.width() - 2 * margin, self.height() - 2 * margin
        return min(across / size.real, down / size.imag)

    def _pixel(self, point: complex) -> QPointF:
        return QRectF(self.rect()).center() + QPointF(point.real, point.imag) * self._scale


def _write(painter: QPainter, at: QPointF, text: str, colour: QColor) -> None:
    painter.setPen(colour)
    painter.drawText(QRectF(at, at).adjusted(-99, -99, 99, 99), Qt.AlignmentFlag.AlignCenter, text)
