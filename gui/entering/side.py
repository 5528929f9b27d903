"""One side of the cube, flat: large to fill in, small to go to, and the colours to fill it with."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.cube.painting import paint_badge, paint_initial, sticker_fills
from gui.entering.stickers import BLANK, stickers_in_front
from gui.theme import RADIUS, colours, font, ink_on, px
from gui.widgets.basics import Button
from gui.widgets.layouts import sized
from smartcube.cube import Frame
from smartcube.cube.geometry import CENTRES, COLOURS

CELLS = (0, 1, 2, 3, 5, 6, 7, 8)
"""Those of a side that can be coloured, in reading order."""
_NEIGHBOURS = {"U": (0, -1), "R": (90, -1), "D": (0, 1), "L": (-90, -1)}
"""The angle at which each is written, and whether it is then above the side or below."""
_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, 1),
    Qt.Key.Key_Left: (-1, 0),
}
_SPAN = 4.3
"""Of a side with its neighbours, in stickers."""


class SideView(QWidget):
    """With the four neighbouring centres round it. A click or an arrow key moves its cursor."""

    cursor_moved = Signal()

    def __init__(self, grip: Frame) -> None:
        super().__init__()
        self.grip, self.facelets = grip, BLANK
        self.flagged: frozenset[int] = frozenset()
        self.cell: int | None = None
        """Where the cursor is. It is nowhere once the last sticker has been coloured."""
        self.setAccessibleName("The side that faces you")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_stickers(self, facelets: str, flagged: frozenset[int]) -> None:
        self.facelets, self.flagged = facelets, flagged
        if self.cell is not None:
            colour = COLOURS.get(facelets[stickers_in_front(self.grip)[self.cell]], "blank")
            row, column = divmod(self.cell, 3)
            self.setAccessibleDescription(f"Row {row + 1}, column {column + 1}: {colour}")
        self.update()

    def cell_rect(self, cell: int) -> QRectF:
        return _cell_rect(QRectF(self.rect()).center(), self._size, cell)

    @property
    def _size(self) -> float:
        return min(self.width(), self.height()) / _SPAN

    def paintEvent(self, event: QPaintEvent) -> None:
        c, size, middle = colours(), self._size, QRectF(self.rect()).center()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for side in _NEIGHBOURS:
                _paint_neighbour(painter, middle, size, side, self.grip.centre_at(side))
            _paint_side(painter, middle, size, self.grip, self.facelets)
            for cell, sticker in enumerate(stickers_in_front(self.grip)):
                box = self.cell_rect(cell)
                if sticker in self.flagged and cell in CELLS:
                    corner = box.center() + QPointF(1, -1) * 0.24 * size
                    paint_badge(painter, corner, 0.14 * size, "!")
                if cell == self.cell:
                    for ink, width in (c.window, 0.13 * size), (c.primary, 0.07 * size):
                        painter.setPen(QPen(ink, width))
                        painter.setBrush(Qt.BrushStyle.NoBrush)
                        painter.drawRoundedRect(box, 0.17 * size, 0.17 * size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell in CELLS:
            if self.cell_rect(cell).contains(event.position()):
                self._move_to(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _STEPS.get(event.key())) is None:
            super().keyPressEvent(event)
        elif self.cell is None:
            self._move_to(CELLS[-1])
        else:
            row, column = divmod(self.cell, 3)
            reach = 2 if (column + step[0], row + step[1]) == (1, 1) else 1
            column, row = column + reach * step[0], row + reach * step[1]
            if 0 <= column < 3 and 0 <= row < 3:
                self._move_to(3 * row + column)

    def _move_to(self, cell: int) -> None:
        self.cell = cell
        self.cursor_moved.emit()


class SideButton(Button):
    """A side in small. A badge says that it has something to look at."""

    def __init__(self, grip: Frame, on_click: Callable[[], object]) -> None:
        super().__init__("", "icon", on_click)
        self._grip, self._facelets, self.is_flagged = grip, BLANK, False
        self.setAccessibleName(f"{COLOURS[grip.front].capitalize()} side")
        self.setToolTip(self.accessibleName())
        self.setCheckable(True)
        self.setAutoExclusive(True)
        sized(self, 48, 48)

    def show_stickers(self, facelets: str, flagged: frozenset[int]) -> None:
        self._facelets = facelets
        self.is_flagged = not flagged.isdisjoint(stickers_in_front(self._grip))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        c, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            _paint_side(painter, box.center(), px(11), self._grip, self._facelets)
            if self.isChecked():
                painter.setPen(QPen(c.primary, px(2)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box.adjusted(2, 2, -2, -2), px(9), px(9))
            if self.is_flagged:
                paint_badge(painter, box.topRight() + QPointF(-px(9), px(9)), px(8), "!", c.error)


class Swatch(Button):
    def __init__(self, face: str, keys: str, on_click: Callable[[], object]) -> None:
        super().__init__("", "icon", on_click)
        self._face = face
        self.setAccessibleName(COLOURS[face].capitalize())
        self.setToolTip(f"Key {' or '.join(keys)}")
        sized(self, 80, 58)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, is_lit = colours(), self.isEnabled() and (self.hasFocus() or self.underMouse())
        box, fill = QRectF(self.rect()).adjusted(2, 2, -2, -2), c.stickers[self._face]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            painter.setPen(QPen(c.text, px(3)) if is_lit else QPen(c.disabled, 1))
            painter.setBrush(fill)
            painter.drawRoundedRect(box, px(RADIUS), px(RADIUS))
            painter.setPen(ink_on(fill))
            painter.setFont(font("strong"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.accessibleName())


def _cell_rect(middle: QPointF, size: float, cell: int) -> QRectF:
    box = QRectF(0, 0, 0.9 * size, 0.9 * size)
    box.moveCenter(middle + QPointF(cell % 3 - 1, cell // 3 - 1) * size)
    return box


def _paint_side(
    painter: QPainter, middle: QPointF, size: float, grip: Frame, facelets: str
) -> None:
    body = QRectF(0, 0, 3.14 * size, 3.14 * size)
    body.moveCenter(middle)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _fill(painter, body, 0.26 * size, colours().plastic)
    fills = sticker_fills(facelets)
    for cell, sticker in enumerate(stickers_in_front(grip)):
        box, fill = _cell_rect(middle, size, cell), fills[sticker]
        _fill(painter, box, (0.28 if sticker in CENTRES.values() else 0.15) * size, fill.colour)
        if fill.initial:
            paint_initial(
                painter, box.center(), max(7, size / 3), fill.initial, ink_on(fill.colour)
            )


def _fill(painter: QPainter, box: QRectF, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def _paint_neighbour(painter: QPainter, middle: QPointF, size: float, side: str, face: str) -> None:
    """Its centre, as a tab that peeps out from behind."""
    c, (angle, outwards) = colours(), _NEIGHBOURS[side]

    def box(reach: float, width: float, height: float) -> QRectF:
        top = outwards * reach - height / 2
        return QRectF(-width / 2 * size, top * size, width * size, height * size)

    painter.save()
    painter.translate(middle)
    painter.rotate(angle)
    _fill(painter, box(1.57, 1.06, 0.54), 0.17 * size, c.plastic)
    _fill(painter, box(1.57, 0.9, 0.4), 0.11 * size, c.stickers[face])
    painter.setPen(c.muted)
    painter.setFont(font("body"))
    painter.drawText(box(1.97, 3, 0.3), Qt.AlignmentFlag.AlignCenter, f"{COLOURS[face]} centre")
    painter.restore()
