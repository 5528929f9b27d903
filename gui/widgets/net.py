"""The cube unfolded, so that all 54 stickers show at once."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.cube.painting import paint_badge, paint_initial, sticker_fills
from gui.theme import colours, ink_on
from smartcube.cube.geometry import COLOURS, FACES, sticker_name
from smartcube.cube.marks import Marks

_FACE_AT = {"U": (1, 0), "L": (0, 1), "F": (1, 1), "R": (2, 1), "B": (3, 1), "D": (1, 2)}
_CELLS = [
    (3 * _FACE_AT[face][0] + column, 3 * _FACE_AT[face][1] + row)
    for face in FACES
    for row in range(3)
    for column in range(3)
]
_GAP = 0.3
"""Between faces, in stickers."""
_WIDTH, _HEIGHT = 12 + 4 * _GAP, 9 + 3 * _GAP
_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class NetView(QWidget):
    """Given a focus policy, it also has a cursor, which the arrows move and Space clicks."""

    sticker_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.current = 0
        """The sticker under the keyboard's cursor."""
        self._facelets: str | None = None
        self.marks = Marks()
        self.setAccessibleName("Unfolded cube")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_facelets(self, facelets: str | None) -> None:
        """54 letters in URFDLB order. None is a grey cube."""
        if facelets != self._facelets:
            self._facelets = facelets
            self.update()

    def mark(self, marks: Marks) -> None:
        """Arrows are not drawn on a net."""
        self.marks = marks
        self.update()

    def set_current(self, sticker: int) -> None:
        self.current = sticker
        colour = COLOURS.get(self._facelets[sticker], "") if self._facelets else ""
        self.setAccessibleDescription(f"Sticker {sticker_name(sticker)} {colour}")
        self.update()

    def sticker_rect(self, sticker: int) -> QRectF:
        size = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        column, row = _CELLS[sticker]
        return QRectF(
            self.width() / 2 + (column + (column // 3 + 0.5) * _GAP - _WIDTH / 2) * size,
            self.height() / 2 + (row + (row // 3 + 0.5) * _GAP - _HEIGHT / 2) * size,
            size,
            size,
        )

    def sizeHint(self) -> QSize:
        return QSize(280, 210)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 90)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        size = self.sticker_rect(0).width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(c.plastic)
            for first in range(0, 54, 9):
                face = self.sticker_rect(first).united(self.sticker_rect(first + 8))
                _rounded(painter, face, 0.05 * size, 0.24 * size)
            for sticker, fill in enumerate(sticker_fills(self._facelets, self.marks)):
                box, ink = self.sticker_rect(sticker), ink_on(fill.colour)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill.colour)
                _rounded(painter, box, -0.05 * size, 0.15 * size)
                if fill.is_ringed:
                    painter.setPen(QPen(ink, max(1.5, 0.1 * size)))
                    painter.drawEllipse(box.center(), 0.3 * size, 0.3 * size)
                if fill.number:
                    paint_badge(painter, box.center(), 0.36 * size, str(fill.number))
                elif fill.initial:
                    paint_initial(painter, box.center(), max(7, 0.4 * size), fill.initial, ink)
            if self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for colour, width in ((c.window, 0.2 * size), (c.accent, 0.1 * size)):
                    painter.setPen(QPen(colour, width))
                    _rounded(painter, self.sticker_rect(self.current), 0, 0.2 * size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        sticker = self._sticker_at(event.position())
        if sticker is not None and event.button() == Qt.MouseButton.LeftButton:
            self.set_current(sticker)
            self.sticker_clicked.emit(sticker)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            column, row = _CELLS[self.current]
            if (cell := (column + step[0], row + step[1])) in _CELLS:
                self.set_current(_CELLS.index(cell))
        elif event.key() == Qt.Key.Key_Space:
            self.sticker_clicked.emit(self.current)
        else:
            super().keyPressEvent(event)

    def _sticker_at(self, point: QPointF) -> int | None:
        return next((at for at in range(54) if self.sticker_rect(at).contains(point)), None)


def _rounded(painter: QPainter, box: QRectF, grown: float, radius: float) -> None:
    painter.drawRoundedRect(box.adjusted(-grown, -grown, grown, grown), radius, radius)
